"""The answer, with everything that led to it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from . import verdict
from .methods.run import Run
from .options import Options
from .stages.membership import firmness
from .stages.neighbours import nearest_known
from .stages.partitions import cut_ranks
from .stages.scaling import apply_metric, coordinate_order
from .stages.tree import observed_tree, tree_graph
from .tables import Table

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What `find_k` found. Arrays have one entry for each input row, and are read-only."""

    data: Table
    options: Options
    run: Run

    def __post_init__(self) -> None:
        _freeze(tuple(vars(self.run).values()))

    def __reduce__(self) -> tuple[type, tuple[Table, Options, Run]]:
        """Pickle without the cached arrays, and come back read-only."""
        return Result, (self.data, self.options, self.run)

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
        """Other k that pass the same test, best first."""
        return list(self.run.alternatives)

    @property
    def clear(self) -> bool | None:
        """Whether the evidence is clear rather than weak. None for the thesis method."""
        return self.run.clear

    @property
    def at_edge(self) -> bool:
        """Whether k is the largest that was searched, so that there may be more clusters."""
        return self.run.at_edge

    @cached_property
    def labels(self) -> np.ndarray:
        """0…k-1, and -1 for a row that was left out for missing values."""
        return self.labels_at(self.k)

    @cached_property
    def strength(self) -> np.ndarray:
        """How firmly each row belongs to its cluster, from 0 to 1."""
        by_point = firmness(self.run.points, self.run.partitions[self.k - 1])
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

    def predict(self, values: np.ndarray) -> np.ndarray:
        """Label new rows like their nearest known row, and those with missing values -1.

        `values` has shape (n, len(data.columns)).
        """
        values, d = np.asarray(values, dtype=np.float64), len(self.data.columns)
        if values.ndim != 2 or values.shape[1] != d or np.isinf(values).any():
            raise ValueError(f"New rows must have the {d} columns that were used, all finite.")
        labels, complete = np.full(len(values), -1), ~np.isnan(values).any(axis=1)
        labels[complete] = self.run.partitions[self.k - 1, self._match(values[complete])[0]]
        return labels

    @property
    def table(self) -> pd.DataFrame:
        """The candidates by k: both objectives, Pareto optimality and the evidence."""
        run = self.run
        columns = {
            "connectivity": run.objectives[:, 0],
            "ss_within": run.objectives[:, 1],
            "pareto": run.pareto,
            "score": run.scores,
            **run.more_columns(),
        }
        return pd.DataFrame(columns, index=pd.Index(run.ks, name="k"))

    @property
    def graph(self) -> nx.Graph:
        """The minimum spanning tree of the complete rows, built anew on each use.

        Nodes are row positions and carry their `cluster`. Edges carry their `length` and their
        `cut_rank`: r if the ends are first apart at k = r + 1, None if no candidate parts them.
        """
        run, rows, tree = self.run, self.run.rows, self.run.tree
        if len(rows) < len(self.data.values):
            rows = coordinate_order(self.data.values)
            tree = observed_tree(self._points(self.data.values[rows]))
        ranks = cut_ranks(run.partitions, self._matches[0][rows[tree.edges]])
        nodes = np.flatnonzero(self.data.kept)[rows]
        return tree_graph(tree, nodes, self.labels[nodes], ranks)

    @property
    def verdict(self) -> str:
        """The answer in one sentence."""
        return verdict.sentence(self.run)

    @property
    def notes(self) -> tuple[str, ...]:
        """Further sentences: the columns and rows used, scaling, outliers and caps."""
        return verdict.notes(self.data, self.options, self.run, int(self._far.sum()))

    def plot(self, k: int | None = None) -> Figure:
        """Draw the clusters, the Pareto front and the evidence, for the answer or another `k`."""
        from .plots import summary_figure

        return summary_figure(self, self.k if k is None else k)

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.notes])

    __repr__ = __str__

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .plots import notebook_bundles

        display(*notebook_bundles(self), raw=True)

    @cached_property
    def _matches(self) -> tuple[np.ndarray, np.ndarray]:
        """For each complete row, the analysed point that stands for it and how far away it is."""
        n = len(self.data.values)
        points, distances = np.full(n, -1), np.zeros(n)
        points[self.run.rows] = np.arange(len(self.run.rows))
        if (rest := points < 0).any():
            points[rest], distances[rest] = self._match(self.data.values[rest])
        return points, distances

    @cached_property
    def _far(self) -> np.ndarray:
        points, distances = self._matches
        return np.maximum(self.run.radius[points], distances) > self.run.fence[points]

    def _points(self, values: np.ndarray) -> np.ndarray:
        return self.run.space.transform(apply_metric(values, self.options.metric))

    def _match(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        indices, squared = nearest_known(self.run.anchors, self._points(values))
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
