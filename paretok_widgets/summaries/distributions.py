"""How each column's values are distributed in each cluster."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..tables.columns.choice import find_positions
from ..tables.columns.coding import Field
from ..tables.messages import quote
from .clustering import Clustering
from .longitudes import joined
from .readable import OTHER, are_common, in_pool
from .variables import FEW_VALUES, FILLED, MISSING, Variable

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)  # a box and its whiskers, which no stray row can stretch
_MOST_CATEGORIES = 8  # that are named, unless they have an order; more make a panel too tall
_ROWS_PER_STEP = 10  # on average; with fewer, the numbers may be few only because the rows are


class Quantiles(NamedTuple):
    """Of a column of numbers. Arrays have a row for each cluster, and a last one for all rows."""

    name: str
    field: Field
    values: np.ndarray  # (k + 1, 5) at the `LEVELS`; NaN where there are only gaps
    gaps: int


class Shares(NamedTuple):
    """Of a column of categories or ordered answers, likewise."""

    name: str
    field: Field
    values: np.ndarray  # (k + 1, categories)
    categories: list[str]
    pooled: int  # how many more are counted as `OTHER`


def telling_columns(result: Clustering) -> list[int]:
    """Return the positions of the columns worth showing: outcomes, then those that differ most."""
    explained: dict[str, float] = {}
    for trait, share in zip(result.contrasts.traits, result.contrasts.explained, strict=True):
        explained[trait.column] = max(round(share, 9), explained.get(trait.column, 0))
    fields = result.data.fields
    variables = result.variables
    wanted = [i for i, field in enumerate(fields) if _is_telling(field, variables[i])]
    return sorted(
        wanted, key=lambda i: (fields[i].role != "outcome", -explained.get(variables[i].name, 0))
    )


def named_columns(result: Clustering, keys: Sequence[Any]) -> list[int]:
    """Return the positions of the columns that the user asks for."""
    data = result.data
    positions = list(dict.fromkeys(find_positions(data.names, data.cells.labels, keys)))
    for i in positions:
        if _identifies(data.fields[i], result.variables[i]):
            raise ValueError(
                f"{quote(data.names[i])} holds ids, names or free text, which are not drawn. "
                'If they are categories, give it the role "category".'
            )
    return positions


def distribution(result: Clustering, position: int) -> Quantiles | Shares:
    """Summarise one column over all the rows that have a cluster."""
    kept = result.data.kept
    field = result.data.fields[position]
    variable = result.variables[position].take(np.flatnonzero(kept))
    labels = result.labels[kept]
    if variable.levels:
        return _shares(variable, field, labels, result.k)
    if steps := _as_steps(variable):
        return _shares(steps, field, labels, result.k)
    return _quantiles(variable, field, labels, result.k)


def _as_steps(variable: Variable) -> Variable | None:
    """Read a few whole numbers, such as marks from 1 to 5, as answers. A box would hide them."""
    codes, numbers = pd.factorize(variable.values, sort=True)
    are_few = 0 < len(numbers) <= min(FEW_VALUES, len(codes) // _ROWS_PER_STEP)
    if not are_few or (numbers % 1).any():
        return None
    levels = (*(f"{number:z.0f}" for number in numbers), MISSING)
    return Variable(variable.name, np.where(codes < 0, len(numbers), codes), levels, variable.used)


def _identifies(field: Field, variable: Variable) -> bool:
    return not field.used and (field.is_id or FILLED in variable.levels)


def _is_telling(field: Field, variable: Variable) -> bool:
    if _identifies(field, variable) or field.finding in ("constant", "empty"):
        return False
    if field.used or not variable.levels:
        return True
    return bool(_named(variable, field, np.bincount(variable.values)))  # or all would be pooled


def _quantiles(variable: Variable, field: Field, labels: np.ndarray, k: int) -> Quantiles:
    values = variable.values
    known = np.isfinite(values)
    values = values[known]
    labels = labels[known]
    if meridian := variable.form.meridian:
        values = joined(values, labels, meridian)
    groups = [*(values[labels == cluster] for cluster in range(k)), values]
    found = [np.quantile(group if len(group) else [np.nan], LEVELS) for group in groups]
    return Quantiles(variable.name, field, np.array(found), int((~known).sum()))


def _shares(variable: Variable, field: Field, labels: np.ndarray, k: int) -> Shares:
    levels = variable.levels
    cells = labels * len(levels) + variable.values
    counts = np.bincount(cells, minlength=k * len(levels)).reshape(k, -1)
    totals = counts.sum(axis=0)
    named = _named(variable, field, totals)
    gaps = [i for i, level in enumerate(levels) if level == MISSING and totals[i]]
    is_spared = totals == 0
    is_spared[named] = True
    rest = [i for i in in_pool(levels, is_spared) if totals[i]]
    parts = [(levels[i], [i]) for i in named if i not in rest]
    parts += [(name, members) for name, members in ((OTHER, rest), (MISSING, gaps)) if members]
    pooled = np.column_stack([counts[:, members].sum(axis=1) for _, members in parts])
    pooled = np.vstack([pooled, pooled.sum(axis=0)])
    shares = pooled / pooled.sum(axis=1, keepdims=True)
    return Shares(variable.name, field, shares, [name for name, _ in parts], len(rest))


def _named(variable: Variable, field: Field, totals: np.ndarray) -> list[int]:
    """Pick the categories to show by name: in their own order, or else the commonest first."""
    common = np.flatnonzero(are_common(variable.levels, totals)).tolist()
    if field.coding.kind in ("number", "ordered", "date"):
        return common
    return sorted(common, key=lambda i: -totals[i])[:_MOST_CATEGORIES]
