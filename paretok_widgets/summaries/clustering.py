"""A run, mapped back to the user's rows. This is all that a picture needs of a `Result`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..graph.neighbours import nearest_known
from ..methods.run import Run
from ..methods.space import first_copies
from ..options import Options
from ..tables import Table
from . import membership, verdict


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Arrays have one entry for each input row, and are read-only."""

    data: Table
    options: Options
    run: Run

    def __post_init__(self) -> None:
        _freeze(tuple(vars(self.run).values()))

    def __reduce__(self) -> tuple[type, tuple[Table, Options, Run]]:
        """Pickle without the cached arrays, and come back read-only."""
        return type(self), (self.data, self.options, self.run)

    @property
    def method(self) -> str:
        return self.options.method

    @property
    def k(self) -> int:
        """The number of clusters; 1 means no cluster structure."""
        return self.run.k

    @property
    def p_value(self) -> float | None:
        """Against "one cluster". None for the thesis method, which has no test."""
        return self.run.p_value

    @property
    def alternatives(self) -> list[int]:
        """Other k that a resample chose, best first."""
        return list(self.run.alternatives)

    @property
    def clear(self) -> bool | None:
        """Whether k survived every resample and the data beat every reference.

        None for the thesis method.
        """
        return self.run.clear

    @property
    def at_edge(self) -> bool:
        """Whether k is the largest that was searched, so that there may be more clusters."""
        return self.run.at_edge

    @cached_property
    def labels(self) -> np.ndarray:
        """0…k-1, and -1 for a row that was left out for lacking half of its values."""
        return self.labels_at(self.k)

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of rows in each cluster, by label."""
        sizes = np.bincount(self.labels[self.data.kept])
        _freeze(sizes)
        return sizes

    @cached_property
    def strength(self) -> np.ndarray:
        """How firmly each row belongs to its cluster, from 0 to 1."""
        by_point = membership.strength(self.run.points, self.run.partitions[self.k - 1])
        return self._by_row(np.where(self._far, 0.0, by_point[self._matches[0]]), missing=0.0)

    @cached_property
    def outliers(self) -> np.ndarray:
        """Marks the rows that lie far from their cluster. They still carry its label."""
        return self._by_row(self._far, missing=False)

    def labels_at(self, k: int) -> np.ndarray:
        """Return the labels of the candidate with `k` clusters."""
        largest = len(self.run.partitions)
        if k not in range(1, largest + 1):
            raise ValueError(f"k must be a whole number from 1 to {largest}, not {k!r}.")
        by_point = self.run.partitions[int(k) - 1].astype(np.int64)
        return self._by_row(by_point[self._matches[0]], missing=-1)

    @property
    def verdict(self) -> str:
        """The answer in one sentence."""
        return verdict.sentence(self.run, self.sizes)

    @property
    def notes(self) -> tuple[str, ...]:
        """Further sentences: the columns and rows used, scaling, outliers and caps."""
        return verdict.notes(self.data, self.options, self.run, int(self._far.sum()))

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.notes])

    __repr__ = __str__

    @cached_property
    def _matches(self) -> tuple[np.ndarray, np.ndarray]:
        """For each labelled row, the analysed point that stands for it and how far away it is."""
        n = len(self.data.values)
        points, distances = np.full(n, -1), np.zeros(n)
        points[self.run.rows] = first_copies(self.data.coordinates[self.run.rows])
        if (rest := points < 0).any():
            points[rest], distances[rest] = self._match(self.data.coordinates[rest])
        return points, distances

    @cached_property
    def _far(self) -> np.ndarray:
        points, distances = self._matches
        return np.maximum(self.run.radius[points], distances) > self.run.fence[points]

    def _match(self, coordinates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        indices, squared = nearest_known(self.run.anchors, self.run.space.transform(coordinates))
        return indices[:, 0], np.sqrt(squared[:, 0])

    def _by_row(self, complete: np.ndarray, missing: float) -> np.ndarray:
        by_row = np.full(self.data.n_rows, missing, complete.dtype)
        by_row[self.data.kept] = complete
        _freeze(by_row)
        return by_row


def _freeze(value: object) -> None:
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple):
        for part in value:
            _freeze(part)
