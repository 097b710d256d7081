"""Which columns are measurements, and why the others are not."""

import re
from collections import Counter, defaultdict
from hashlib import sha256

import numpy as np

from ..messages import quote
from ..numerals import are_whole
from ..pacing import paced
from .categories import MAX_LEVELS
from .column import Column

# A name only supports what the values suggest. These match its lower-case words.
_QUANTITY = re.compile(r"(?!date ).* (of|on|to|per|in|since) .*|.*(paid|acid|lipid|bid|[lq]uid)")
_KEY = re.compile(
    r".*id|(.* )?(no|nr|num|number|key)|unnamed 0.*|"
    r"index|idx|row|obs|record|case|serial|sample|subject"
)
_CODE = re.compile(
    r"(.* )?(u?u?id|(zip|post)?code|zip|(tele)?phone( no| number)?|sku|isbn)( \d+)?|id .*"
)
_LABEL = re.compile(r"(cluster|label|class|target)s?( \d+)?")
_CODE_OR_LABEL = re.compile(f"{_CODE.pattern}|{_LABEL.pattern}")
_TIME = re.compile(
    r"(.* )?(date|(date)?time|timestamp|ts|epoch|\w+ed( at| on)?)|(date|timestamp) .*"
)
_PLACEHOLDERS = {10**digits - 1 for digits in range(2, 10)}
_EARLIEST = 10_000  # 1927 as a spreadsheet's serial day, which is the smallest form of date
_NO_CHANCE = 20  # values that fit a pattern


def choose_measurements(columns: list[Column]) -> list[Column]:
    """The columns worth clustering on; the others are given their reason."""
    for column in paced(_remaining(columns)):
        column.reason = _why_not_measured(column)
    _leave_out_dummies(_remaining(columns))
    _leave_out_gappy(_remaining(columns))
    categorical = [c for c in columns if c.reason == "true/false" or c.levels]
    categorical = [c for c in categorical if not _LABEL.fullmatch(c.words)]
    if len(categorical) > len(_remaining(columns)):
        for column in categorical:
            column.reason = None
    # With nothing better, these are the data: equal rows, evenly spaced points, times.
    for last_resort in ("constant", "row number", "dates"):
        if not _remaining(columns):
            for column in columns:
                if column.reason == last_resort and column.is_numeric:
                    column.reason = None
    _leave_out_copies([column for column in _remaining(columns) if not column.levels])
    return _remaining(columns)


def _remaining(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.reason is None]


def _why_not_measured(column: Column) -> str | None:
    low, high, _, starts_whole, starts_distinct, _ = column.glance
    if not low < high:
        return "constant" if low == high else "empty"
    if low < 0 or high == np.inf:
        return None
    if low > _EARLIEST and _are_times(column.values, low, high, _is_named(column, _TIME)):
        return "dates"
    may_be_codes = starts_whole and (starts_distinct or _is_named(column, _CODE_OR_LABEL))
    if not (may_be_codes and are_whole(column.values)):
        return None
    values = np.sort(column.values[~np.isnan(column.values)])
    steps, n = np.diff(values), len(values)
    # Measurements that lie this close together would also coincide.
    is_count = np.count_nonzero(steps == 1) >= (
        min(n - 1, _NO_CHANCE) if low <= 1 < n // 5 else _NO_CHANCE
    )
    if steps.all() and (_is_named(column, _KEY) or _is_named(column, _CODE)):
        return "row id"
    if steps.all() and is_count:
        return "row number"
    n_levels = np.count_nonzero(steps) + 1
    if n_levels <= min(n / 2, MAX_LEVELS) and _is_named(column, _LABEL):
        return "labels"
    is_fixed_width = len(f"{values[n // 2]:.0f}") == len(f"{high:.0f}") > 2
    is_code = (is_fixed_width or 2 * n_levels <= n) and _is_named(column, _CODE)
    return "id codes" if is_code else None


def _is_named(column: Column, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.fullmatch(column.words)) and not _QUANTITY.fullmatch(column.words)


def _are_times(values: np.ndarray, low: float, high: float, named: bool) -> bool:
    """Whether these are days such as 20240131, Unix times, or a spreadsheet's serial days."""
    if low > 1900_00_00 and high < 2100_00_00 and are_whole(values):
        month, day = np.divmod(values[~np.isnan(values)] % 10_000, 100)
        return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
    first, last = (1e8, 4.1e9) if named else (1.26e9, 2.05e9)  # 1973 to 2100; 2010 to 2035
    is_unix = any(first <= low / unit and high / unit <= last for unit in (1, 1e3, 1e6, 1e9))
    return (is_unix and (named or len(values) >= _NO_CHANCE)) or (named and high < 73e3)


def placeholder_note(column: Column) -> str | None:
    """Point out a far-off value such as -999, which may stand for "missing" or may be real."""
    for end in () if column.levels else (column.glance.low, column.glance.high):
        if abs(end) not in _PLACEHOLDERS:
            continue
        values = column.values
        rest = values[(values != end) & ~np.isnan(values)]
        if rest.size and 0 < np.ptp(rest) < abs(rest - end).min():
            return (
                f"Column {quote(column.name)} holds {end:.0f} in {(values == end).sum():,} of "
                f"{len(values):,} rows, far from its other values. It was used as a number; "
                "if it stands for “missing”, blank it."
            )
    return None


def _leave_out_dummies(columns: list[Column]) -> None:
    """Treat city_Rome, city_Oslo, … like the column of categories that they were made from."""
    families: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        families[column.name.rpartition("_")[0]].append(column)
    families.pop("", None)
    dummies = [column for family in families.values() if _are_one_hot(family) for column in family]
    if len(dummies) < len(columns):
        for column in dummies:
            column.reason = "one-hot categories"


def _are_one_hot(family: list[Column]) -> bool:
    if len(family) < 2 or any(column.glance.high != 1 for column in family):
        return False
    taken = np.zeros(len(family[0].values), bool)
    for column in paced(family):
        marked = np.nan_to_num(column.values) != 0
        if taken[marked].any() or (column.values[marked] != 1).any():
            return False
        taken |= marked
    return True


def _leave_out_copies(columns: list[Column]) -> None:
    varying = [column for column in columns if column.glance.low < column.glance.high]
    alike = Counter(column.glance for column in varying)
    originals: dict[bytes, Column] = {}
    for column in paced(column for column in varying if alike[column.glance] > 1):
        digest = sha256(column.content()).digest()
        if (original := originals.setdefault(digest, column)) is not column:
            column.reason = f"copy of {original.name}"


def _leave_out_gappy(columns: list[Column]) -> None:
    """Give up the columns that have at most half as many values as the fullest."""
    fullest = max((column.glance.n_known for column in columns), default=0)
    for column in columns:
        if 2 * column.glance.n_known <= fullest:
            n = len(column.values)
            column.reason = f"{n - column.glance.n_known:,} of {n:,} values missing"
