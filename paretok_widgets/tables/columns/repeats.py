"""Columns and categories that only repeat another, and would count twice."""

from collections import Counter, defaultdict
from hashlib import sha256

import numpy as np
import pandas as pd

from ...pacing import paced
from .categories import MISSING
from .column import Column

_HEAD = 300  # rows that rule out nearly every pair, before all rows are asked
_FEWEST_ROWS = 5  # of a category; smaller ones can match by chance
_STRAIGHT = 0.999  # a squared correlation from which rounding may be all that parts two columns
_ROUNDING = 1e-9  # of a column's largest value, by which floats alone may leave that line
_MOST_COMPARED = 200  # columns, as the pairs grow with their square
_ROWS_TO_COMPARE = 30  # in fewer, two columns can line up by chance
_MANY_VALUES = 30  # a column with so many is a fine measurement, and no set of bands


def leave_out_repeats(columns: list[Column], any_unit: bool) -> None:
    """Give its reason to each column that adds nothing to another.

    With `any_unit`, that includes the same measurement in another unit, or in bands.
    """
    _leave_out_copies(columns)
    columns = [column for column in columns if not column.reason]
    if len(columns) > _MOST_COMPARED or not columns:
        return
    if any_unit and len(columns[0].values) >= _ROWS_TO_COMPARE:
        numeric = [
            c for c in columns if c.coding.kind == "number" and np.isfinite(c.glance[:2]).all()
        ]
        _leave_out_conversions(numeric)
        _leave_out_bands(columns, [column for column in numeric if not column.reason])


def _leave_out_copies(columns: list[Column]) -> None:
    """Equal numbers, and categories that differ only in their names."""
    numeric = [c for c in columns if not c.coding.levels and c.glance.low < c.glance.high]
    alike = Counter(column.glance for column in numeric)
    contents = {c: c.content for c in numeric if alike[c.glance] > 1}
    contents |= {c: pd.factorize(c.values)[0].tobytes for c in columns if c.coding.levels}
    originals: dict[bytes, Column] = {}
    for column in paced(sorted(contents, key=lambda c: (not c.stated, c.coding.kind != "number"))):
        original = originals.setdefault(sha256(contents[column]()).digest(), column)
        if original is not column and not column.stated:
            column.leave_out(f"copy of {original.name}", source=original.name)


def _leave_out_conversions(columns: list[Column]) -> None:
    """Pounds beside kilograms: a straight line, but for rounding. The finer column stays."""
    heads = pd.DataFrame({i: column.values[:_HEAD] for i, column in enumerate(columns)})
    is_unknown = heads.nunique().to_numpy() < 2  # as at the start of a sorted table
    suspects = (heads.corr().to_numpy() ** 2 > _STRAIGHT) | np.outer(is_unknown, is_unknown)
    for i, j in paced(zip(*np.nonzero(np.triu(suspects, 1)), strict=True)):
        pair = columns[i], columns[j]
        if not any(column.reason for column in pair) and _are_in_line(*(c.values for c in pair)):
            kept, other = sorted(pair, key=lambda c: (not c.stated, -len(pd.unique(c.values))))
            if not other.stated:
                other.leave_out(f"copy of {kept.name} in another unit", source=kept.name)


def _are_in_line(x: np.ndarray, y: np.ndarray) -> bool:
    if (np.isnan(x) != np.isnan(y)).any():
        return False
    x, y = (each[~np.isnan(each)] - np.nanmean(each) for each in (x, y))
    if not (x.any() and y.any()):
        return False
    x, y = x / np.abs(x).max(), y / np.abs(y).max()
    slope = x @ y / (x @ x)
    if slope * (x @ y) < _STRAIGHT * (y @ y):
        return False
    step_x, step_y = (np.diff(np.unique(each)).min() for each in (x, y))
    return bool(np.abs(y - slope * x).max() <= step_y + abs(slope) * step_x + _ROUNDING)


def _leave_out_bands(columns: list[Column], numeric: list[Column]) -> None:
    """A decade beside an age: each of its values covers a stretch of the finer column."""
    if not numeric:
        return
    heads = np.column_stack([column.values[:_HEAD] for column in numeric])
    for column in paced(c for c in columns if not (c.stated or c.reason)):
        is_number = column.coding.kind == "number"
        if is_number and len(pd.unique(column.values[:_HEAD])) > _MANY_VALUES:
            continue
        bands = _bands(column)
        sizes = np.bincount(bands[bands >= 0])
        if np.count_nonzero(sizes >= _FEWEST_ROWS) < 2 or (
            is_number and len(sizes) >= _MANY_VALUES
        ):
            continue
        for i in np.flatnonzero(_are_apart(bands[:_HEAD], heads)):
            finer = numeric[i]
            if finer is column or finer.reason or np.isnan(finer.values[bands >= 0]).mean() > 0.5:
                continue
            is_finer = not is_number or len(pd.unique(finer.values)) >= _MANY_VALUES
            if is_finer and _are_apart(bands, finer.values[:, None])[0]:
                column.leave_out(f"follows from {finer.name}", source=finer.name)
                break


def _bands(column: Column) -> np.ndarray:
    """Number a column's values, with -1 for a gap."""
    if MISSING in (levels := column.coding.levels):
        return np.where(column.values == levels.index(MISSING), -1, column.values)
    return pd.factorize(column.values)[0]


def _are_apart(bands: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Mark the columns of `values` in which no two bands overlap."""
    grouped = pd.DataFrame(values[bands >= 0]).groupby(bands[bands >= 0])
    lows, highs = (np.sort(ends.to_numpy(), axis=0) for ends in (grouped.min(), grouped.max()))
    return ~(lows[1:] <= highs[:-1]).any(axis=0)


def mute_echoes(columns: list[Column]) -> None:
    """Count once a fact that several columns of categories state, such as "No internet service".

    The column with the fewest categories keeps it or, among those, one that words it differently,
    or more briefly.
    """
    stating: dict[bytes, list[tuple[Column, str]]] = defaultdict(list)
    for column in paced(columns):
        for code, level in enumerate(column.coding.levels):
            if np.count_nonzero(rows := column.values == code) >= _FEWEST_ROWS:
                stating[sha256(np.packbits(rows).tobytes()).digest()].append((column, level))
    echoes: dict[Column, list[str]] = defaultdict(list)
    for facts in stating.values():
        uses = Counter(level for _, level in facts)
        facts.sort(
            key=lambda fact: (fact[0].coding.width, uses[fact[1]], len(fact[1]), fact[0].name)
        )
        for column, level in facts[1:]:
            echoes[column].append(level)
    for column, muted in echoes.items():
        counts = dict(zip(column.coding.levels, np.bincount(column.values).tolist(), strict=True))
        levels = tuple(level for level in counts if level not in muted)
        if len(levels) > 1:
            shares = tuple(counts[level] / sum(map(counts.__getitem__, levels)) for level in levels)
            column.read(column.coding._replace(levels=levels, echoes=tuple(muted), shares=shares))
        elif not column.stated:
            column.leave_out("follows from other categories")


def leave_out_dummies(columns: list[Column]) -> None:
    """Treat city_Rome, city_Oslo, … like the column of categories that they were made from."""
    families: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        families[column.name.rpartition("_")[0]].append(column)
    families.pop("", None)
    dummies = [column for family in families.values() if _are_one_hot(family) for column in family]
    if len(dummies) < len(columns):
        for column in dummies:
            if not column.stated:
                column.leave_out("one-hot categories", "category")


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
