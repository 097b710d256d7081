"""Which columns are measurements, and why the others are not."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import listing, quote
from .numerals import Numerals, are_whole, sample

_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}\b|\d\d?:\d\d|\d\d? \w{3,9} \d{4}|\w{3,9} \d\d?, \d{4}"
)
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


@dataclass(eq=False)
class Column:
    """One input column. `reason` says why it is left out, if it is."""

    position: int
    name: str
    values: NDArray[np.float64]
    """Empty for a column that cannot be read as numbers."""
    reason: str | None = None
    note: str | None = None


def describe(frame: pd.DataFrame, numerals: dict[int, Numerals]) -> list[Column]:
    """Every column as numbers where possible, judged so far by its type alone."""
    columns = []
    for position, (name, cells) in enumerate(frame.items()):
        kind = cells.dtype.kind
        if position in numerals:
            column = _from_text(position, cells, numerals[position])
        elif kind == "c":
            raise ValueError(f"Complex data not supported: column {quote(name)} is complex.")
        elif kind in "biuf":
            values = cells.to_numpy(float, na_value=np.nan)
            column = Column(position, name, values, "true/false" if kind == "b" else None)
        else:
            column = _from_other(position, cells)
        columns.append(column)
    return columns


def _from_text(position: int, cells: pd.Series, numerals: Numerals) -> Column:
    reason = "id codes" if numerals.n_codes > 1 else None  # a single 05 is a slip
    column = Column(position, cells.name, numerals.values, reason)
    n_bad, n_good = len(numerals.mistyped), np.count_nonzero(~np.isnan(numerals.values))
    if not n_bad:
        return column
    if n_bad >= n_good:
        return _from_other(position, cells)
    first = numerals.mistyped[0]
    count = "1 cell that is not a number" if n_bad == 1 else f"{n_bad:,} cells that are not numbers"
    column.note = (
        f"Column {quote(cells.name)} has {count} ({quote(cells.iloc[first])} in data row "
        f"{first + 1:,}), counted as missing."
    )
    if n_bad > max(2, n_good / 4):
        column.reason = f"numbers mixed with text such as {quote(cells.iloc[first])}"
    return column


def _from_other(position: int, cells: pd.Series) -> Column:
    column = Column(position, cells.name, np.empty(0), "text")
    examples = [cell.strip().lower() for cell in sample(cells)]
    if cells.dtype.kind in "mM" or 2 * sum(bool(_DATE.match(c)) for c in examples) > len(examples):
        column.reason = "dates"
    elif set(examples) == {"true", "false"}:
        words = cells.astype(str).str.strip().str.lower()
        column.values = words.map({"true": 1.0, "false": 0.0}).to_numpy(float)
        column.reason = "true/false"
    elif isinstance(cells.dtype, pd.CategoricalDtype):
        column.reason = "categories"
        if cells.cat.categories.dtype.kind in "iuf":
            column.values = cells.astype(float).to_numpy()
    return column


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
        if not column.values.size:
            raise ValueError(f"Column {quote(column.name)} holds {column.reason}, not numbers.")
        chosen[column.position] = column
    for column in columns:
        column.reason = None if column.position in chosen else column.reason or "not chosen"
    return list(chosen.values())


def choose_measurements(columns: list[Column]) -> list[Column]:
    """The columns worth clustering on; the others are given their reason."""
    for column in _remaining(columns):
        column.reason = _why_not_measured(column)
    _leave_out_dummies(_remaining(columns))
    # With nothing better, these are the data: flags, equal rows, evenly spaced points.
    for last_resort in ("true/false", "constant", "row number"):
        if not _remaining(columns):
            for column in columns:
                column.reason = None if column.reason == last_resort else column.reason
    if not _remaining(columns):
        found = ", ".join(f"{quote(column.name)} ({column.reason})" for column in columns[:8])
        raise ValueError(f"There is no numeric column to cluster on. Found: {found}.")
    _leave_out_copies(_remaining(columns))
    _leave_out_gappy(_remaining(columns))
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
