"""The columns as a reader is to see them: no ids, flags as categories, rare categories pooled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..pacing import paced
from .forms import Form
from .variables import MISSING, SparseVariable, Variable

FEWEST_ROWS = 5  # of a category or a cluster; fewer could give one person's value away
OTHER = "other"
_HEAD = 200  # rows, which show of most columns that they are no flags


def readable(variables: Sequence[Variable], kept: np.ndarray) -> dict[str, Variable]:
    """Return the columns that may be described, by name. Only the `kept` rows count."""
    found = (_readable(variable, kept) for variable in paced(variables) if variable.described)
    return {variable.name: variable for variable in found if variable}


def pooled(levels: Sequence[object], counts: np.ndarray) -> list[str]:
    """Rename the rare categories. They join the user's own "Other", if there is one.

    >>> pooled(["Oslo", "Lima", "(missing)"], np.array([9, 4, 1]))
    ['Oslo', 'other', '(missing)']
    """
    names = [str(level) for level in levels]
    other = next((name for name in names if name.casefold() == OTHER), OTHER)
    pairs = zip(names, counts, strict=True)
    return [name if count >= FEWEST_ROWS or name == MISSING else other for name, count in pairs]


def _readable(variable: Variable, kept: np.ndarray) -> Variable | None:
    if not variable.levels and not (variable := _as_flag(variable, kept)).levels:
        return variable
    counts = np.bincount(variable.values[kept], minlength=len(variable.levels))
    is_given = np.array(variable.levels) != MISSING
    if not variable.used and np.count_nonzero(counts[is_given] >= FEWEST_ROWS) < 2:
        return None  # the share of the one common category would tell who lacks it
    names = pooled(variable.levels, counts)
    if variable.ordered:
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
    if len(np.unique(values[:_HEAD])) > 3:
        return variable
    pair, counts = np.unique(values[kept & ~np.isnan(values)], return_counts=True)
    are_codes = len(pair) == 2 and not (pair % 1).any() and counts.min() >= FEWEST_ROWS
    if not (are_codes or pair.tolist() == [0, 1]):
        return variable
    codes = np.where(np.isnan(values), 2, values == pair[1])
    levels = (*map(variable.form.exact, pair), MISSING)
    return replace(variable, values=codes, levels=levels[: codes.max() + 1])
