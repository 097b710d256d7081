"""The columns as a reader is to see them: no ids, flags as categories, rare categories pooled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..pacing import paced
from .forms import Form
from .variables import GLANCE_ROWS, MISSING, SparseVariable, Variable

FEWEST_ROWS = 5  # of a category or a cluster; fewer could give one person's value away
OTHER = "other"


def readable(variables: Sequence[Variable], kept: np.ndarray) -> dict[str, Variable]:
    """Return the columns that may be described, by name. Only the `kept` rows count."""
    found = (_readable(variable, kept) for variable in paced(variables) if variable.described)
    return {variable.name: variable for variable in found if variable}


def are_common(levels: Sequence[str], counts: np.ndarray) -> np.ndarray:
    """Mark the categories that have enough rows to be shown by name. A gap is no category."""
    return (counts >= FEWEST_ROWS) & (np.array(levels) != MISSING)


def in_pool(levels: Sequence[str], is_spared: np.ndarray) -> list[int]:
    """Return the positions of the categories to pool. The user's own "Other" joins them.

    >>> in_pool(["Oslo", "Other", "Lima", "(missing)"], np.array([True, True, False, False]))
    [1, 2]
    """
    rare = {i for i, level in enumerate(levels) if not is_spared[i] and level != MISSING}
    own = {i for i, level in enumerate(levels) if level.casefold() == OTHER}
    return sorted(rare | own) if rare else []


def pooled(levels: Sequence[str], counts: np.ndarray) -> list[str]:
    """Give the rare categories one name: that of the user's own "Other", if there is one.

    >>> pooled(["Oslo", "Lima", "(missing)"], np.array([9, 4, 1]))
    ['Oslo', 'other', '(missing)']
    """
    other = next((level for level in levels if level.casefold() == OTHER), OTHER)
    names = list(levels)
    for i in in_pool(levels, are_common(levels, counts)):
        names[i] = other
    return names


def with_pooled_columns(counts: pd.DataFrame) -> pd.DataFrame:
    """Add up the columns of a cross-table that stand for rare categories."""
    names = pooled([str(level) for level in counts], counts.sum().to_numpy())
    return counts.T.groupby(np.array(names), sort=False).sum().T


def _readable(variable: Variable, kept: np.ndarray) -> Variable | None:
    if not variable.levels and not (variable := _as_flag(variable, kept)).levels:
        return variable
    counts = np.bincount(variable.values[kept], minlength=len(variable.levels))
    if not variable.used and are_common(variable.levels, counts).sum() < 2:
        return None  # the share of the one common category would tell who lacks it
    names = pooled(variable.levels, counts)
    if variable.ordered:
        is_given = np.array(variable.levels) != MISSING
        values = np.where(is_given[variable.values], variable.values, np.nan)
        return replace(variable, values=values, levels=(), form=Form(answers=tuple(names)))
    if tuple(names) == variable.levels:
        return variable
    levels = tuple(sorted(dict.fromkeys(names), key=lambda name: name in (OTHER, MISSING)))
    places = pd.Index(levels).get_indexer(names)
    return replace(variable, values=places[variable.values], levels=levels)


def _as_flag(variable: Variable, kept: np.ndarray) -> Variable:
    """Turn 0 and 1, or any two whole numbers that are common, into two categories."""
    if isinstance(variable, SparseVariable) or variable.form.kind not in ("plain", "count"):
        return variable
    values = variable.values
    if len(np.unique(values[:GLANCE_ROWS])) > 3:  # two numbers and NaN
        return variable
    pair, counts = np.unique(values[kept & ~np.isnan(values)], return_counts=True)
    are_codes = len(pair) == 2 and not (pair % 1).any() and counts.min() >= FEWEST_ROWS
    if not (are_codes or pair.tolist() == [0, 1]):
        return variable
    codes = np.where(np.isnan(values), 2, values == pair[1])
    levels = (*map(variable.form.exact, pair), MISSING)
    return replace(variable, values=codes, levels=levels[: codes.max() + 1])
