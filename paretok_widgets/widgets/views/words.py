"""Messages that were written for a program's author, reworded for someone at the controls."""

import re

_REWORDINGS = {
    r"min_size=(\d+)": r"a smallest cluster of \1 rows",
    r"\bmin_size\b": "“Smallest cluster”",
    r"\bk_max\b": "“Largest k”",
    r"\bk=(\d+)": r"k = \1",
    r"\bmetric='(\w+)'": r"The \1 distance",
    r"set the metric to euclidean": "set Distance to Euclidean",
    r"decimal mark: --decimal .*": "decimal mark with the menu.",
    r"encoding, as in --encoding .*?', ": "encoding with the menu, ",
    r"In place of the role, list its answers .*": "Number its answers, or choose Category.",
}


def without_code(message: str) -> str:
    """Name the controls in place of the keywords.

    >>> without_code("k=4 with min_size=20 needs 80 rows: lower min_size.")
    'k = 4 with a smallest cluster of 20 rows needs 80 rows: lower “Smallest cluster”.'
    """
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    return message
