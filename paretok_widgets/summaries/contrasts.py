"""Each cluster against the whole, column by column.

References
----------
The test values are those of Lebart, Morineau and Piron, as in `catdes` of R's FactoMineR.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ..pacing import paced
from .longitudes import joined, wrapped
from .variables import MISSING, SparseVariable, Variable
from .wording import amount, percent

_NOTABLE = 0.3  # standard deviations; a smaller difference is not worth a word, however certain
_CHANCE = 0.05  # that any trait of a cluster is called notable by luck


class Trait(NamedTuple):
    """A numeric column, or one category of a column."""

    column: str
    level: str | None
    used: bool

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column}: {self.level}"


class _Tally(NamedTuple):
    trait: Trait
    counts: np.ndarray  # (k,)
    sums: np.ndarray  # (k,)
    spread: float
    meridian: float = np.nan  # of a longitude


class Contrasts(NamedTuple):
    """Arrays have a row for each trait and a column for each cluster. Gaps do not count."""

    traits: list[Trait]
    sizes: np.ndarray  # (k,)
    counts: np.ndarray  # of the cells that are filled in
    means: np.ndarray  # a category's mean is its share
    overall: np.ndarray  # (traits,)
    spread: np.ndarray  # (traits,) the standard deviation over all rows
    effects: np.ndarray  # how far the mean lies from the overall one, in those units

    @property
    def explained(self) -> np.ndarray:
        """The share of each trait's variance that lies between the clusters (eta squared)."""
        return (self.counts * self.effects**2).sum(axis=1) / np.maximum(self.counts.sum(axis=1), 1)

    @property
    def notable(self) -> np.ndarray:
        """Mark the differences that are large, and that random groups of that size would lack."""
        n = self.counts.sum(axis=1, keepdims=True)
        test_values = self.effects * np.sqrt(self.counts * (n - 1) / np.maximum(n - self.counts, 1))
        used = np.array([trait.used for trait in self.traits])[:, None]
        # The clusters were made to differ in the columns used, so no test applies to those.
        critical = -ndtri(_CHANCE / 2 / max(int((~used).sum()), 1))
        return (np.abs(self.effects) >= _NOTABLE) & (used | (np.abs(test_values) > critical))

    def marks(self, used: bool, clusters: Sequence[int]) -> list[list[int]]:
        """For each cluster, its notable traits: the strongest first, and one for each column.

        A category marks the cluster that has more of it, the more so the more of its rows have it.
        """
        is_level = np.array([trait.level is not None for trait in self.traits])[:, None]
        wanted = np.array([trait.used == used for trait in self.traits])[:, None]
        strength = np.where(is_level, self.effects * self.means, np.abs(self.effects))
        strength = np.where(self.notable & wanted, strength, 0)
        marks = []
        for column in strength.T[list(clusters)]:
            firsts: dict[str, int] = {}
            for i in np.argsort(-column, kind="stable")[: np.count_nonzero(column > 0)]:
                firsts.setdefault(self.traits[i].column, int(i))
            marks.append(list(firsts.values()))
        return marks

    def telling(self, used: bool, clusters: Sequence[int], count: int) -> list[int]:
        """Choose traits to show: every cluster's strongest, then those that tell most about all."""
        marks, ranked = self.marks(used, clusters), self.ranked(used)
        firsts, others = [each[0] for each in marks if each], set().union(*marks)
        filler = [trait for trait in ranked if used and self.traits[trait].level != MISSING]
        wanted = [*firsts, *(trait for trait in ranked if trait in others), *filler]
        # Of a column's two categories, one says it all.
        columns = [trait.column for trait in self.traits]
        are_two = Counter(trait.column for trait in self.traits if trait.level is not None)
        chosen: dict[str | int, int] = {}
        for trait in wanted:
            chosen.setdefault(columns[trait] if are_two[columns[trait]] == 2 else trait, trait)
        places = {name: i for i, name in enumerate(dict.fromkeys(columns[t] for t in ranked))}
        return sorted(list(chosen.values())[:count], key=lambda t: (places[columns[t]], t))

    def ranked(self, used: bool) -> list[int]:
        """Order the traits that were used, or the others, by how much the clusters explain."""
        order = np.argsort(-self.explained.round(9), kind="stable").tolist()
        return [trait for trait in order if self.traits[trait].used == used]

    def text(self, trait: int, cluster: int | None = None) -> str:
        """Write a trait's mean or share in one cluster, or in all rows."""
        value = self.overall[trait] if cluster is None else self.means[trait, cluster]
        is_number = self.traits[trait].level is None
        return amount(value, self.spread[trait]) if is_number else percent(value)

    def to_frame(self) -> pd.DataFrame:
        names = pd.Index([trait.name for trait in self.traits], name="column")
        return pd.DataFrame(self.means, names).assign(
            all=self.overall,
            statistic=["mean" if trait.level is None else "share" for trait in self.traits],
            explained=self.explained,
            left_out=[not trait.used for trait in self.traits],
        )


def contrast(variables: Sequence[Variable], labels: np.ndarray) -> Contrasts:
    """Set each cluster against all rows. Rows labelled -1 do not count.

    >>> mass = Variable("mass", np.array([1.0, 3.0, 8.0, 99.0]), (), True)
    >>> found = contrast([mass], np.array([0, 0, 1, -1]))
    >>> found.means.tolist(), found.overall.tolist()
    ([[2.0, 8.0]], [4.0])
    """
    rows = np.flatnonzero(labels >= 0)
    labels, sizes = labels[rows], np.bincount(labels[rows])
    sparse = _tally_sparse([v for v in variables if isinstance(v, SparseVariable)], rows, labels)
    found: list[_Tally] = []
    for variable in paced(variables):
        is_sparse = isinstance(variable, SparseVariable)
        found += [next(sparse)] if is_sparse else _tally(variable.take(rows), labels, sizes)
    traits, *numbers = zip(*found, strict=True)
    counts, sums, spread, meridians = map(np.array, numbers)
    with np.errstate(invalid="ignore"):
        means, overall = sums / counts, sums.sum(axis=1) / counts.sum(axis=1)
    effects = (means - overall[:, None]) / np.where(spread > 0, spread, np.inf)[:, None]
    means, overall = wrapped(means, meridians[:, None]), wrapped(overall, meridians)
    effects = np.copysign(effects, means - overall[:, None])  # -179 reads as low beside 179
    return Contrasts(list(traits), sizes, counts, means, overall, spread, np.nan_to_num(effects))


def _tally_sparse(
    variables: list[SparseVariable], rows: np.ndarray, labels: np.ndarray
) -> Iterator[_Tally]:
    """Tally columns of one matrix, at the same rows, from their stored values alone."""
    first, k = variables[0], labels.max() + 1
    matrix = first.column.matrix[:, [variable.column.slot for variable in variables]]
    cells = matrix[first.rows[rows] if first.rows is not None else rows].tocoo()
    d, known = len(variables), ~np.isnan(cells.data)
    places, values = cells.col * k + labels[cells.row], cells.data[known]
    counts = np.bincount(labels) - np.bincount(places[~known], minlength=d * k).reshape(d, k)
    sums = np.bincount(places[known], values, d * k).reshape(d, k)
    n = np.maximum(counts.sum(axis=1), 1)
    variances = np.bincount(cells.col[known], values**2, d) / n - (sums.sum(axis=1) / n) ** 2
    traits = (Trait(variable.name, None, variable.used) for variable in variables)
    yield from map(_Tally, traits, counts, sums, np.sqrt(np.maximum(variances, 0)), strict=True)


def _tally(variable: Variable, labels: np.ndarray, sizes: np.ndarray) -> Iterator[_Tally]:
    """Yield each trait of a column."""
    name, values, levels, used = variable.name, variable.values, variable.levels, variable.used
    k = len(sizes)
    if levels:
        tallies = np.bincount(values * k + labels, minlength=len(levels) * k).reshape(-1, k)
    else:
        known = ~np.isnan(values)
        values, labels = values[known], labels[known]
        if variable.meridian:
            values = joined(values, labels, variable.meridian)
        counts, sums = np.bincount(labels, minlength=k), np.bincount(labels, values, k)
        spread = values.std() if len(values) and np.ptp(values) else 0.0
        yield _Tally(Trait(name, None, used), counts, sums, spread, variable.meridian or np.nan)
        levels, tallies = (MISSING,), (sizes - counts)[None]
    for level, tally in zip(levels, tallies, strict=True):
        if share := tally.sum() / sizes.sum():
            yield _Tally(Trait(name, level, used), sizes, tally, np.sqrt(share * (1 - share)))
