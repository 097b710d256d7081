"""Each cluster's mean or share in every column: the numbers of the profile."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..pacing import paced
from .longitudes import joined, wrapped
from .variables import MISSING, SparseVariable, Variable

_MOST_COLUMNS_IN_FULL = 40  # up to here, a closer look at every column is still quick
_SHORTLIST = 10  # traits of each kind in a wider table: several times as many as are told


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
    squares: np.ndarray  # (k,) of the distances from the overall mean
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
    squares: np.ndarray  # the mean square of the rows' distances from it, in the same units

    @property
    def explained(self) -> np.ndarray:
        """The share of each trait's variance that lies between the clusters (eta squared)."""
        return (self.counts * self.effects**2).sum(axis=1) / np.maximum(self.counts.sum(axis=1), 1)

    def shortlists(self, wanted: np.ndarray, group: Sequence[int]) -> list[list[str]]:
        """For each cluster of a group, name the columns that may tell it from the rest.

        Of the traits marked as `wanted`, those that differ most come first. A wide table gives only
        the highest, the lowest, and those that explain most, where it may lie in the middle.
        """
        traits = np.flatnonzero(wanted)
        differences = self._against_rest(np.ix_(traits, group))
        is_wide = len({self.traits[trait].column for trait in traits}) > _MOST_COLUMNS_IN_FULL
        count = _SHORTLIST if is_wide else len(traits)
        telling = _largest(self.explained[traits], count)
        lists = []
        for own in differences.T:
            some = np.unique(np.r_[_largest(own, count), _largest(-own, count), telling])
            some = some[np.argsort(-np.abs(own[some]).round(9), kind="stable")]
            lists.append(list(dict.fromkeys(self.traits[trait].column for trait in traits[some])))
        return lists

    def _against_rest(self, part: tuple[np.ndarray, ...]) -> np.ndarray:
        """Return each mean less that of the other clusters, in units of both sides' scatter."""
        counts = self.counts[part]
        own = np.array([self.effects[part], self.squares[part]])
        sums = own * counts
        others = counts.sum(axis=1, keepdims=True) - counts
        rest = (sums.sum(axis=2, keepdims=True) - sums) / np.maximum(others, 1)
        scatter = own[1] - own[0] ** 2 + rest[1] - rest[0] ** 2
        return (own[0] - rest[0]) / np.sqrt(np.maximum(scatter, 1e-9))

    def ranked(self, used: bool) -> list[int]:
        """Order the traits that were used, or the others, by how much the clusters explain."""
        order = np.argsort(-self.explained.round(9), kind="stable").tolist()
        return [trait for trait in order if self.traits[trait].used == used]

    def to_frame(self) -> pd.DataFrame:
        names = pd.Index([trait.name for trait in self.traits], name="column")
        return pd.DataFrame(self.means, names).assign(
            all=self.overall,
            statistic=["mean" if trait.level is None else "share" for trait in self.traits],
            explained=self.explained,
            left_out=[not trait.used for trait in self.traits],
        )


def _largest(merits: np.ndarray, count: int) -> np.ndarray:
    return (
        np.argpartition(-merits, count)[:count] if len(merits) > count else np.arange(len(merits))
    )


def contrast(variables: Sequence[Variable], labels: np.ndarray) -> Contrasts:
    """Set each cluster against all rows. Rows labelled -1 do not count.

    >>> mass = Variable("mass", np.array([1.0, 3.0, 8.0, 99.0]), (), True)
    >>> found = contrast([mass], np.array([0, 0, 1, -1]))
    >>> found.means.tolist(), found.overall.tolist()
    ([[2.0, 8.0]], [4.0])
    """
    rows = np.flatnonzero(labels >= 0)
    labels = labels[rows]
    sizes = np.bincount(labels)
    sparse = _tally_sparse([v for v in variables if isinstance(v, SparseVariable)], rows, labels)
    found: list[_Tally] = []
    for variable in paced(variables):
        is_sparse = isinstance(variable, SparseVariable)
        found += [next(sparse)] if is_sparse else _tally(variable.take(rows), labels, sizes)
    traits, *numbers = zip(*found, strict=True)
    counts, sums, squares, spread, meridians = map(np.array, numbers)
    unit = np.where(spread > 0, spread, np.inf)[:, None]
    with np.errstate(invalid="ignore"):
        means = sums / counts
        overall = sums.sum(axis=1) / counts.sum(axis=1)
    effects = np.nan_to_num((means - overall[:, None]) / unit)
    squares = squares / np.maximum(counts, 1) / unit / unit
    means = wrapped(means, meridians[:, None])
    overall = wrapped(overall, meridians)
    return Contrasts(list(traits), sizes, counts, means, overall, spread, effects, squares)


def _tally_sparse(
    variables: list[SparseVariable], rows: np.ndarray, labels: np.ndarray
) -> Iterator[_Tally]:
    """Tally columns of one matrix, at the same rows, from their stored values alone."""
    first = variables[0]
    k = labels.max() + 1
    matrix = first.column.matrix[:, [variable.column.slot for variable in variables]]
    cells = matrix[first.rows[rows] if first.rows is not None else rows].tocoo()
    d = len(variables)
    known = ~np.isnan(cells.data)
    places = cells.col * k + labels[cells.row]
    values = cells.data[known]
    counts = np.bincount(labels) - np.bincount(places[~known], minlength=d * k).reshape(d, k)
    sums = np.bincount(places[known], values, d * k).reshape(d, k)
    n = np.maximum(counts.sum(axis=1), 1)
    mean = (sums.sum(axis=1) / n)[:, None]
    squares = np.bincount(places[known], values**2, d * k).reshape(d, k)
    squares = np.maximum(squares - 2 * mean * sums + counts * mean**2, 0)
    traits = (Trait(variable.name, None, variable.used) for variable in variables)
    spread = np.sqrt(squares.sum(axis=1) / n)
    yield from map(_Tally, traits, counts, sums, squares, spread, strict=True)


def _tally(variable: Variable, labels: np.ndarray, sizes: np.ndarray) -> Iterator[_Tally]:
    """Yield each trait of a column."""
    name = variable.name
    values = variable.values
    levels = variable.levels
    used = variable.used
    k = len(sizes)
    meridian = variable.form.meridian
    if levels:
        tallies = np.bincount(values * k + labels, minlength=len(levels) * k).reshape(-1, k)
    else:
        known = ~np.isnan(values)
        values = values[known]
        labels = labels[known]
        if meridian:
            values = joined(values, labels, meridian)
        counts = np.bincount(labels, minlength=k)
        sums = np.bincount(labels, values, k)
        varies = len(values) and np.ptp(values)
        squares = (
            np.bincount(labels, np.square(values - values.mean()), k) if varies else np.zeros(k)
        )
        spread = np.sqrt(squares.sum() / max(len(values), 1))
        yield _Tally(Trait(name, None, used), counts, sums, squares, spread, meridian or np.nan)
        levels = (MISSING,)
        tallies = (sizes - counts)[None]
    for level, tally in zip(levels, tallies, strict=True):
        if share := tally.sum() / sizes.sum():
            squares = tally * (1 - share) ** 2 + (sizes - tally) * share**2
            spread = np.sqrt(share * (1 - share))
            yield _Tally(Trait(name, level, used), sizes, tally, squares, spread)
