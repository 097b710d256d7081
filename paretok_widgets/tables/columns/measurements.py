"""Columns of numbers that measure nothing: constants, dates, ids, labels and our own exports."""

import re
from itertools import groupby

import numpy as np

from ...pacing import paced
from ..text_column import are_whole
from .coding import Kind
from .column import Column

# Whole numbers can be counts or codes. Only a name that no quantity has settles which.
_THING = (
    "(cust|customer|client|user|member|patient|subject|student|employee|account|order|invoice|"
    "ticket|product|item|record|case|sample|serial|row)"
)
_KEY = re.compile(rf"{_THING} ?(no|nr|num|number|key)?|no|nr|id .*|index|idx|obs|unnamed 0( \d+)?")
_CODE = re.compile(
    rf"(.* )?(u?u?id|zip|(zip|post) ?code|sku|isbn)( \d+)?|id {_THING}|"
    rf"{_THING}id|(tele)?phone (no|number)|"
    rf"(({_THING}|postal|area|country|region|state|store|branch|category) )?code"
)
_LABEL = re.compile(r"((\w+ )?(cluster|segment|label)( id)?|class|target|labels)( \d+)?")
_GROUPING = re.compile(rf"({_THING} )?(cluster|segment|label)( id)?( \d+)?")  # in any numbers
_DAY = re.compile(r"(\w+ )?date|date of \w+")
_MOMENT = re.compile(r"(\w+ )?(timestamp|datetime)|\w+ed at")
_TIME = re.compile(r"(.* )?(t|ts|time|epoch|unix|date|when|created|updated)( .*)?")
_RANK = re.compile(r"(.* )?rank(ing)?( .*)?")
_EXPORTED = re.compile(
    r"(cluster|cluster name|strength|outlier|novel|problem|k chosen by hand)( \d+)?"
)
_KINDS: dict[str, Kind] = {
    "dates": "date",
    "labels": "category",
    "id codes": "category",
    "row id": "text",
    "row number": "text",
}
_LOWEST_CODE = -1  # the label of noise; a column that goes lower measures something
_HIGHEST_FIRST_LABEL = 2  # labels count from 0 or 1, and the first may be absent
_NUMBERS_PER_LABEL = 2  # at most, as a numbering skips few
_MOST_GROUPS = 20  # more values under a name like "segment" may be a quantity
_UNIT_STEPS = 20  # between values that never repeat, which chance would not give
_SHORTEST_COUNT = 10  # rows; fewer may go 1, 2, 3 by chance
_SERIAL_DAYS = 10_000, 73_000  # a spreadsheet's 1927 to 2099; all other forms of date are larger
_DIGIT_DAYS = 1900_00_00, 2100_00_00  # days written as 20240131
_UNIX_TIMES = 1e8, 4.1e9  # seconds: 1973 to 2100, for a column that is named as a date
_RECENT_UNIX_TIMES = 1.26e9, 2.05e9  # 2010 to 2035, for one whose name only hints at it
_TICKS = 1, 1e3, 1e6, 1e9  # in a second


def leave_out_unmeasured(columns: list[Column]) -> None:
    """Give its reason to each of these numeric columns that is no measurement."""
    for column in paced(columns):
        low, high = column.glance[:2]
        if not low < high:
            column.leave_out("constant" if low == high else "empty", "ignored")
        elif low >= _LOWEST_CODE and high < np.inf and (reason := _why_not(column, low, high)):
            column.read(column.coding._replace(kind=_KINDS[reason]))
            column.leave_out(reason)


def _why_not(column: Column, low: float, high: float) -> str | None:
    if low > _SERIAL_DAYS[0] and _are_times(column, low, high):
        return "dates"
    if not column.glance.starts_whole:
        return None
    name = column.words
    is_code = _CODE.fullmatch(name)
    is_label = _LABEL.fullmatch(name)
    if not ((column.glance.starts_distinct or is_code or is_label) and are_whole(column.values)):
        return None
    given = column.values[~np.isnan(column.values)]
    steps = np.diff(np.sort(given))
    n_levels = np.count_nonzero(steps) + 1
    if not steps.all():
        is_numbering = low <= _HIGHEST_FIRST_LABEL and high <= _NUMBERS_PER_LABEL * n_levels
        if (is_label and is_numbering) or (_GROUPING.fullmatch(name) and n_levels <= _MOST_GROUPS):
            return "labels"
        return "id codes" if is_code else None
    if low >= 0 and (is_code or _KEY.fullmatch(name)):
        return "row id"
    counts_up = low in (0, 1) and len(given) >= _SHORTEST_COUNT and (np.diff(given) == 1).all()
    # Measurements that lie this close together would also coincide, unless they are ranks.
    is_count = counts_up or np.count_nonzero(steps == 1) >= _UNIT_STEPS
    return "row number" if is_count and low >= 0 and not _RANK.fullmatch(name) else None


def _are_times(column: Column, low: float, high: float) -> bool:
    """Tell whether these are days such as 20240131, Unix times, or a spreadsheet's serial days."""
    if low > _DIGIT_DAYS[0] and high < _DIGIT_DAYS[1] and are_whole(column.values):
        month, day = np.divmod(column.values[~np.isnan(column.values)] % 10_000, 100)
        return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
    is_named = bool(_DAY.fullmatch(column.words) or _MOMENT.fullmatch(column.words))
    first, last = _UNIX_TIMES if is_named else _RECENT_UNIX_TIMES
    is_unix = any(first <= low / unit and high / unit <= last for unit in _TICKS)
    is_serial = is_named and high < _SERIAL_DAYS[1]
    return is_serial or (is_unix and (is_named or bool(_TIME.fullmatch(column.words))))


def leave_out_exported(columns: list[Column]) -> None:
    """Leave out what an export added beside its `cluster`, which would only find itself again."""
    suspects = (c for c in columns if "cluster" in c.name or "outlier" in c.name)
    if not (marks := [column for column in suspects if _is_exported(column)]):
        return
    for is_exported, group in groupby(columns, _is_exported):
        neighbours = list(group)
        if is_exported and any(each.words.startswith("cluster") for each in neighbours):
            _leave_out(neighbours)
    # Wherever they were moved, `strength` and `outlier` come as a pair.
    flags = [column for column in marks if column.words.startswith("outlier")]
    strengths = [c for c in columns if c.name.startswith("strength") and _is_exported(c)]
    if flags and strengths:
        _leave_out([*flags, *strengths[-len(flags) :]])


def _leave_out(exported: list[Column]) -> None:
    for column in exported:
        if not (column.stated or column.reason == "labels"):
            column.leave_out("from an earlier export", "ignored")


def _is_exported(column: Column) -> bool:
    if not (match := _EXPORTED.fullmatch(column.words)):
        return False
    if match[1] == "strength":
        return column.is_numeric and column.glance.low >= 0 and column.glance.high <= 1
    if match[1] == "cluster":
        return column.reason in ("labels", "constant") or column.stated
    return (
        column.reason == "empty" or match[1] == "k chosen by hand" or column.coding.kind != "number"
    )


def is_named_as_labels(column: Column) -> bool:
    pattern = _GROUPING if column.coding.kind == "ordered" else _LABEL
    return column.coding.kind != "number" and bool(pattern.fullmatch(column.words))
