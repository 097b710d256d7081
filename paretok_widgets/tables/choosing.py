"""Which columns are clustered on, and why the others are not."""

import re
from collections import defaultdict
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import listing, quote
from .columns import Column
from .numerals import are_whole

# These are matched against a name's lower-case words, and only for whole numbers.
_ID_NAME = re.compile(r"(.* )?(id|uid|uuid)( \d+)?|id .*|unnamed 0( \d+)?|level \d")
_COUNTER_NAME = re.compile(
    r"(.* )?(no|nr|num|number|key|code)|index|idx|row|obs|record|case|serial|sample|subject|"
    r"(row|user|customer|sample|patient|order|item|object)id|"
)
_CODE_NAME = re.compile(r"(.* )?(zip|zipcode|postcode|(tele)?phone( no| number)?|sku|isbn)|.* code")
_DATE_NAME = re.compile(r"(.* )?(date|datetime|timestamp)|date .*|.*ed (at|on)")
_LABEL_NAME = re.compile(r"(cluster|label|class|target)s?( \d+)?")
_PLACEHOLDERS = {10**digits - 1 for digits in range(2, 10)}


def choose_named(columns: list[Column], labels: Iterable[Any], wanted: Any) -> list[Column]:
    """The columns that the user asked for, by label, name or position."""
    wanted = list(wanted) if np.iterable(wanted) and not isinstance(wanted, str) else [wanted]
    if not wanted:
        raise ValueError("columns is empty: name at least one column.")
    known = dict(zip(labels, columns, strict=True)) | {column.name: column for column in columns}
    chosen: dict[int, Column] = {}
    for key in wanted:
        if isinstance(key, bool | np.bool_ | list):
            raise ValueError(f"columns takes names or positions, not {key!r}.")
        if key in known:
            column = known[key]
        elif isinstance(key, Integral) and -len(columns) <= int(key) < len(columns):
            column = columns[int(key)]
        else:
            names = listing((column.name for column in columns), most=20)
            raise ValueError(f"There is no column {quote(key)}. The columns are {names}.")
        if not (column.values.size or column.levels):
            raise ValueError(
                f"Column {quote(column.name)} holds {column.reason}, not numbers or a few "
                "repeated categories."
            )
        chosen[column.position] = column
    for column in columns:
        column.reason = None if column.position in chosen else column.reason or "not chosen"
    return list(chosen.values())


def choose_measurements(columns: list[Column]) -> list[Column]:
    """The columns worth clustering on; the others are given their reason."""
    for column in _remaining(columns):
        column.reason = _why_not_measured(column)
    _leave_out_dummies(_remaining(columns))
    categorical = [c for c in columns if c.reason == "true/false" or c.levels]
    categorical = [c for c in categorical if not _LABEL_NAME.fullmatch(c.name.lower())]
    if len(categorical) > len(_remaining(columns)):
        for column in categorical:
            column.reason = None
    # With nothing better, these are the data: equal rows, evenly spaced points.
    for last_resort in ("constant", "row number"):
        if not _remaining(columns):
            for column in columns:
                column.reason = None if column.reason == last_resort else column.reason
    if not _remaining(columns):
        found = ", ".join(f"{quote(column.name)} ({column.reason})" for column in columns[:8])
        raise ValueError(
            f"There is no column of numbers or categories to cluster on. Found: {found}."
        )
    for leave_out in (_leave_out_copies, _leave_out_gappy):
        if numeric := [column for column in _remaining(columns) if not column.levels]:
            leave_out(numeric)
    return _remaining(columns)


def _remaining(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.reason is None]


def _why_not_measured(column: Column) -> str | None:
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    if np.isnan(low):
        return "empty"
    if low == high:
        return "constant"
    if not (np.isfinite([low, high]).all() and are_whole(column.values)):
        return None
    words = " ".join(
        re.findall(r"[^\W_]+", re.sub("([a-z])([A-Z])", r"\1 \2", column.name))
    ).lower()
    if _ID_NAME.fullmatch(words):
        return "row id"
    if _DATE_NAME.fullmatch(words) and low > 10_000:  # serial days or seconds
        return "dates"
    if low > 1900_00_00 and high < 2100_00_00 and _are_days(column.values):
        return "dates"
    if _LABEL_NAME.fullmatch(words):
        return "labels"
    if _COUNTER_NAME.fullmatch(words) and _are_distinct(column.values):
        return "row id"
    if _CODE_NAME.fullmatch(words):
        return "id codes"
    # Without a telling name, only an unbroken count gives it away, in whatever order.
    n = len(column.values)
    counts_rows = (low in (0, 1) and n >= 10) or (column.position == 0 and low > 0 and n >= 100)
    if counts_rows and high == low + n - 1 and _are_distinct(column.values):
        return "row number"
    return None


def _are_distinct(values: NDArray[np.float64]) -> bool:
    return bool(np.diff(np.sort(values)).all())


def _are_days(values: NDArray[np.float64]) -> bool:
    """Whether all values end in a month and a day, as 20240131 does."""
    month, day = np.divmod(values[~np.isnan(values)] % 10_000, 100)
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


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
    """Give up the emptiest columns until most of the rows that hold anything are complete."""
    gaps = np.array([np.isnan(column.values) for column in columns])
    gaps_in_row = gaps.sum(axis=0, dtype=np.int32)
    n_filled = np.count_nonzero(gaps_in_row < len(columns))
    for index in np.argsort(-gaps.sum(axis=1), kind="stable")[:-1]:
        if 2 * np.count_nonzero(gaps_in_row == 0) > n_filled:
            return
        columns[index].reason = f"{gaps[index].sum():,} of {gaps.shape[1]:,} values missing"
        gaps_in_row -= gaps[index]
