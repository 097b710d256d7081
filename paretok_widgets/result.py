"""The answer, with everything that led to it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .graph.partitions import cut_ranks
from .graph.tree import observed_tree, tree_graph
from .methods.space import coordinate_order
from .summaries.clustering import Clustering

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Result(Clustering):
    """What `find_k` found. Arrays have one entry for each input row, and are read-only."""

    def predict(self, values: Any) -> np.ndarray:
        """Label new rows like their nearest known row, after filling their gaps.

        A row that lacks half or more of its values gets -1.

        Parameters
        ----------
        values : anything that `find_k` takes
            Named columns are matched by name. Unnamed ones are either the columns that were
            used or all those of the original table, in their order. After a table of distances,
            each row holds its distances to that table's rows.
        """
        features, kept = self.data.schema.read(values)
        nearest, _ = self._match(self.data.geometry.transform(features))
        labels = np.full(len(kept), -1)
        labels[kept] = self.run.partitions[self.k - 1, nearest]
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
        """The minimum spanning tree of the labelled rows, built anew on each use.

        Nodes are row positions and carry their `cluster`. Edges carry their `length` and their
        `cut_rank`: r if the ends are first apart at k = r + 1, None if no candidate parts them.
        The thesis method's clusters are the parts left by those cuts. One of the default method's
        may be several parts.
        """
        run, rows, tree = self.run, self.run.rows, self.run.tree
        if len(rows) < len(self.data.values):
            rows = coordinate_order(self.data.coordinates)
            tree = observed_tree(run.space.transform(self.data.coordinates[rows]))
        ranks = cut_ranks(run.partitions, self._matches[0][rows[tree.edges]])
        nodes = np.flatnonzero(self.data.kept)[rows]
        return tree_graph(tree, nodes, self.labels[nodes], ranks)

    def plot(self, k: int | None = None) -> Figure:
        """Draw the clusters, the Pareto front and the evidence, for the answer or another `k`."""
        from .plots import summary_figure

        return summary_figure(self, self.k if k is None else k)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .plots import notebook_bundles

        display(*notebook_bundles(self), raw=True)
