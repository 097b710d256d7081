"""Numbers as people type them: 1,234.5 or 1.234,5, $12, 5 %, (7), 3 kg, and "NA" for none."""

import re
import unicodedata

# The patterns below run both in `re` and in Arrow's RE2.
MISSING = (
    r"(?i)^(|[-–—.?]+|#?n[./]?a\.?|n\.?d\.?|<na>|-?nan|nat|null|none|nil|missing|unknown|\\n"
    r"|#(div/0|value|ref|num|null)!|#name\?)$"
)
SYMBOL = r"R\$|US\$|[$€£¥₹%]"
BOUND = r"^([<>]=?|[≤≥]) *|(\d) *\+$"  # as in <0.5 and 90+
TIDYING = (
    (r"^'|^=\"|\"$", ""),  # spreadsheet ways of saying "keep this as text"
    (rf" *({SYMBOL}) *", ""),
    (r"[−–]", "-"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^(.*\d)-$", r"-\1"),
)
OTHER_MARK = {".": ",", ",": "."}
GROUPING = {mark: f"[{other}'’ ]" for mark, other in OTHER_MARK.items()}
NUMBER = {
    mark: rf"(?i)^[+-]?(((\d+|[1-9]\d{{0,2}}({group}\d\d\d)+|[1-9]\d?({group}\d\d)+{group}\d\d\d)"
    rf"([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?|inf|infinity)$"
    for mark, group in GROUPING.items()
}
EITHER_WAY = r"^[+-]?[1-9]\d{0,2}[.,]\d\d\d$"
CODE = r"^(0\d+|\d{16,})$"  # a float would lose the zeros or the last digits
WITH_UNIT = re.compile(r"(.*\d)\s((?:[^\W\d_]|°)\S{0,11})")
ANY_UNIT = r"[\s\pZ]+[\pL°]\S{0,11}"
NINES = frozenset(
    sign * value
    for nines in (10**digits - 1 for digits in range(2, 10))
    for value in (nines, nines - 1, nines - 2, float(f"{nines}.9"))
    for sign in (1, -1)
)  # may stand for "missing"; surveys give the reason in the last digit


def is_missing(cell: str) -> bool:
    return re.match(MISSING, cell.strip()) is not None


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark.

    >>> [is_number(cell) for cell in ("1.234,5", "$ 12", "1.2.3", "NA")]
    [True, True, False, False]
    """
    if cell.replace(".", "", 1).removeprefix("-").isdecimal():
        return True
    if not re.search(r"\d|(?i:inf)", cell):
        return False
    cell = unicodedata.normalize("NFKC", cell).strip()
    for pattern, replacement in TIDYING:
        cell = re.sub(pattern, replacement, cell)
    return any(re.match(pattern, cell) for pattern in NUMBER.values())


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_missing(cell))
