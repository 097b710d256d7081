"""The answer, with everything that led to it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import verdict
from .methods.run import Run
from .options import Options
from .stages.neighbours import nearest_known
from .stages.scaling import apply_metric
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
        return self._by_row(self.run.strength, missing=0.0)

    @cached_property
    def outliers(self) -> np.ndarray:
        """Marks the rows that lie far from their cluster. They still carry its label."""
        return self._by_row(self.run.outliers, missing=False)

    def labels_at(self, k: int) -> np.ndarray:
        """Return the labels of the candidate with `k` clusters."""
        largest = len(self.run.partitions)
        if k not in range(1, largest + 1):
            raise ValueError(f"k must be a whole number from 1 to {largest}, not {k!r}.")
        return self._by_row(self.run.partitions[int(k) - 1].astype(np.int64), missing=-1)

    def predict(self, values: np.ndarray) -> np.ndarray:
        """Label new rows, given in the columns that were used, like their nearest known row."""
        return self.run.partitions[self.k - 1, self._nearest_points(values)].astype(np.int64)

    @property
    def table(self) -> pd.DataFrame:
        """The candidates by k: both objectives, Pareto optimality and the evidence."""
        run = self.run
        columns = {
            "connectivity": run.objectives[:, 0],
            "ss_within": run.objectives[:, 1],
            "pareto": run.pareto,
            "score": run.scores,
        }
        return pd.DataFrame(columns, index=pd.Index(run.ks, name="k"))

    @property
    def graph(self) -> nx.Graph:
        """The spanning tree, built anew. Nodes are row positions."""
        raise NotImplementedError

    @property
    def verdict(self) -> str:
        """The answer in one sentence."""
        return verdict.sentence(self.run)

    @property
    def notes(self) -> tuple[str, ...]:
        """Further sentences: the columns and rows used, scaling, outliers and caps."""
        return verdict.notes(self.data, self.options, self.run)

    def plot(self, k: int | None = None) -> Figure:
        """Draw the clusters, the Pareto front and the evidence, for the answer or another `k`."""
        from .plots import summary_figure

        return summary_figure(self, self.k if k is None else k)

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.notes])

    __repr__ = __str__

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from .plots import notebook_bundle

        return notebook_bundle(self)

    @cached_property
    def _sources(self) -> np.ndarray:
        """For each complete row, the analysed point that stands for it."""
        sources = np.full(len(self.data.values), -1)
        sources[self.run.rows] = np.arange(len(self.run.rows))
        if (rest := sources < 0).any():
            sources[rest] = self._nearest_points(self.data.values[rest])
        return sources

    def _nearest_points(self, values: np.ndarray) -> np.ndarray:
        queries = self.run.space.transform(apply_metric(values, self.options.metric))
        return nearest_known(self.run.points, queries).indices[:, 0]

    def _by_row(self, by_point: np.ndarray, missing: float) -> np.ndarray:
        by_row = np.full(self.data.n_rows, missing, by_point.dtype)
        by_row[self.data.kept] = by_point[self._sources]
        _freeze(by_row)
        return by_row


def _freeze(value: object) -> None:
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple):
        for part in value:
            _freeze(part)
