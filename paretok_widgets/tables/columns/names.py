"""The column that names the rows."""

import pandas as pd

from ..messages import listing
from ..text_column import sample
from .column import Column

_LONGEST = 40  # characters of a usual name; longer texts are remarks
_DISTINCT = 0.95  # of the rows have a name of their own, as two people can share one


def choose_names(columns: list[Column], index: pd.Index) -> None:
    """Unless the user or the index names the rows, take the first distinct texts, or else ids."""
    stated = [column.name for column in columns if column.role == "name"]
    if len(stated) > 1:
        raise ValueError(f"Only one column can name the rows, not {listing(stated)}.")
    if stated or index.name is not None or index.dtype.kind not in "iu":
        return
    for reasons in (("text",), ("row id", "id codes")):
        for column in columns:
            if column.reason in reasons and _are_names(column.cells):
                column.leave_out("row names" if column.reason == "text" else column.reason, "name")
                return


def _are_names(cells: pd.Series) -> bool:
    """E-mail addresses are passed over, so that no report shows them unasked."""
    examples = sample(cells)
    if not examples or len(examples) < _DISTINCT * examples.total():
        return False
    is_short = sorted(map(len, examples))[len(examples) // 2] <= _LONGEST
    if not is_short or any("@" in text for text in examples):
        return False
    return bool(cells.astype("string").nunique() >= _DISTINCT * len(cells))
