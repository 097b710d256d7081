"""The part of a `Result` that shows how the search came to its answer."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
lazy import networkx as nx

from ..graph.partitions import cut_ranks
from ..graph.tree import observed_tree, tree_graph
from ..preparation.ordering import coordinate_order
from ..summaries.clustering import Clustering
from ..summaries.reasons import Reasons, all_candidates


@dataclass(frozen=True, eq=False, repr=False)
class Evidenced(Clustering):
    @property
    def table(self) -> pd.DataFrame:
        """The best candidate of each k: both objectives, Pareto optimality and the evidence."""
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
    def candidates(self) -> pd.DataFrame:
        """Every partition that the default method weighed, with its measures and its score."""
        return all_candidates(self.run)

    def why(self, k: int | None = None, rival: int | None = None) -> pd.DataFrame:
        """Set the measures of two k side by side, with the points that each adds to the score.

        By default these are `best_k` and the next in the vote. Only the default method has a score.
        """
        return Reasons.of(self, k, rival).to_frame()

    @property
    def graph(self) -> nx.Graph:
        """The minimum spanning tree of the labelled rows, built anew on each use.

        Nodes are row positions and carry their `cluster`. Edges carry their `length` and their
        `cut_rank`: r if the ends are first apart at k = r + 1, None if no candidate parts them.
        The thesis method's clusters are the parts left by those cuts. One of the default method's
        may be several parts.
        """
        run = self.run
        rows = self.run.rows
        tree = self.run.tree
        if len(rows) < len(self.data.values):
            rows = coordinate_order(self.data.coordinates)
            tree = observed_tree(self.points(rows))
        ranks = cut_ranks(run.partitions, self.run.nearest[rows[tree.edges]])
        nodes = np.flatnonzero(self.data.kept)[rows]
        return tree_graph(tree, nodes, self.labels[nodes], ranks)
