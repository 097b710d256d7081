"""Which columns are measurements, and why the others are not."""

import re
from collections import defaultdict

import numpy as np

from .categories import MAX_LEVELS
from .cells import quote
from .columns import Column
from .numerals import are_whole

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
_TIME = re.compile(
    r"(.* )?(date|(date)?time|timestamp|ts|epoch|\w+ed( at| on)?)|(date|timestamp) .*"
)
_PLACEHOLDERS = {10**digits - 1 for digits in range(2, 10)}
_NO_CHANCE = 20  # values that fit a pattern


def choose_measurements(columns: list[Column]) -> list[Column]:
    """The columns worth clustering on; the others are given their reason."""
    for column in _remaining(columns):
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
                if column.reason == last_resort and column.values.size:
                    column.reason = None
    _leave_out_copies([column for column in _remaining(columns) if not column.levels])
    return _remaining(columns)


def _remaining(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.reason is None]


def _why_not_measured(column: Column) -> str | None:
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    if not low < high:
        return "constant" if low == high else "empty"
    if low < 0 or np.isinf(high):
        return None
    name = "" if _QUANTITY.fullmatch(column.words) else column.words
    if _are_times(column.values, low, high, bool(_TIME.fullmatch(name))):
        return "dates"
    if not are_whole(column.values):
        return None
    values = np.sort(column.values[~np.isnan(column.values)])
    steps, n = np.diff(values), len(values)
    # Measurements that lie this close together would also coincide.
    is_count = np.count_nonzero(steps == 1) >= (
        min(n - 1, _NO_CHANCE) if low <= 1 < n // 5 else _NO_CHANCE
    )
    if steps.all() and (_KEY.fullmatch(name) or _CODE.fullmatch(name)):
        return "row id"
    if steps.all() and is_count:
        return "row number"
    n_levels = np.count_nonzero(steps) + 1
    if n_levels <= min(n / 2, MAX_LEVELS) and _LABEL.fullmatch(name):
        return "labels"
    is_fixed_width = len(f"{values[n // 2]:.0f}") == len(f"{high:.0f}") > 2
    return "id codes" if (is_fixed_width or 2 * n_levels <= n) and _CODE.fullmatch(name) else None


def _are_times(values: np.ndarray, low: float, high: float, named: bool) -> bool:
    """Whether these are days such as 20240131, Unix times, or a spreadsheet's serial days."""
    if low > 1900_00_00 and high < 2100_00_00 and are_whole(values):
        month, day = np.divmod(values[~np.isnan(values)] % 10_000, 100)
        return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
    first, last = (1e8, 4.1e9) if named else (1.26e9, 2.05e9)  # 1973 to 2100; 2010 to 2035
    is_unix = any(first <= low / unit and high / unit <= last for unit in (1, 1e3, 1e6, 1e9))
    return (is_unix and (named or len(values) >= _NO_CHANCE)) or (named and 1e4 < low < high < 73e3)


def placeholder_note(column: Column) -> str | None:
    """Point out a far-off value such as -999, which may stand for "missing" or may be real."""
    values = column.values
    if column.levels:
        return None
    for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
        if abs(end) not in _PLACEHOLDERS:
            continue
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
    if len(family) < 2 or any(np.fmax.reduce(column.values) != 1 for column in family):
        return False
    values = np.nan_to_num([column.values for column in family])
    return bool(np.isin(values, (0, 1)).all() and values.sum(axis=0).max() == 1)


def _leave_out_copies(columns: list[Column]) -> None:
    originals: dict[int, list[Column]] = defaultdict(list)
    for column in columns:
        values = column.values
        if np.fmin.reduce(values) == np.fmax.reduce(values):
            continue
        alike = originals[hash((values + 0.0).tobytes())]  # adding 0 turns -0.0 into 0.0
        for original in alike:
            if np.array_equal(original.values, values, equal_nan=True):
                column.reason = f"copy of {original.name}"
                break
        else:
            alike.append(column)


def _leave_out_gappy(columns: list[Column]) -> None:
    """Give up the columns that have at most half as many values as the fullest."""
    counts = [np.count_nonzero(~np.isnan(column.values)) for column in columns]
    fullest = max(counts, default=0)
    for column, count in zip(columns, counts, strict=True):
        if 2 * count <= fullest:
            column.reason = (
                f"{len(column.values) - count:,} of {len(column.values):,} values missing"
            )
