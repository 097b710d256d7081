"""The answer, with everything that led to it and all that follows from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..graph.partitions import cut_ranks
from ..graph.tree import observed_tree, tree_graph
from ..methods.simulation import Progress
from ..model import Model, model_of, save
from ..preparation.ordering import coordinate_order
from ..progress import simulating
from ..summaries.clustering import Clustering, Split
from ..summaries.comparison import closest_column
from ..summaries.descriptions import Descriptions, describe
from ..summaries.reasons import Reasons, all_candidates
from ..summaries.roles import role_table
from ..summaries.search import search_table
from ..summaries.splitting import rows_of
from ..summaries.stability import RERUNS, Stability, can_rerun, measure_stability
from ..summaries.wording import hand_mark, hand_note
from ..tables.export import labelled_rows
from ..tables.files.destination import PathLike, check_destination, write_file
from .comparison import Comparison

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Result(Clustering):
    """What `find_k` found. Arrays have one entry for each input row, and are read-only."""

    def labelled(self) -> pd.DataFrame:
        """Return the user's rows, each with its `cluster`, `strength` and `outlier` flag.

        If k was chosen by hand, a column `k_chosen_by_hand` holds it.
        """
        added = {"cluster": self.labels, "strength": self.strength, "outlier": self.outliers}
        return labelled_rows(self.data, {**added, **hand_mark(self.k, self.by_hand)})

    @property
    def roles(self) -> pd.DataFrame:
        """By column: its `role`, whether it was `used`, its `weight`, and the `reason`."""
        return role_table(self.data, self.run, self.variables)

    def profile(self) -> pd.DataFrame:
        """Set each cluster against `all` rows: a column's mean, or a category's share.

        `explained` is the share of its variance that lies between the clusters, and `left_out`
        marks the columns that had no say in them.
        """
        return self.contrasts.to_frame().rename_axis(
            columns=hand_note(self.k, self.by_hand) or None
        )

    def describe(self) -> Descriptions:
        """Give each cluster's `sentence`, its `typical` rows, and a short `rule` that finds it."""
        return describe(self)

    def stability(
        self,
        reruns: int = RERUNS,
        *,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> Stability:
        """Rerun the analysis on subsamples, and see which clusters and which k come back.

        Returns a DataFrame by cluster with the mean `jaccard`, and with `k_counts` and `verdict`
        as attributes. `n_jobs` and `progress` are those of `find_k`.
        """
        with simulating(self.options.random_state, n_jobs, progress) as simulate:
            return measure_stability(self, reruns, simulate)

    def compare(self, labels: Any) -> Comparison:
        """Set the clusters against a column, given by name, or against one label for each row."""
        return Comparison.of(self, labels)

    def split(
        self,
        cluster: int,
        k: int | range | None = None,
        *,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> Result:
        """Cluster one cluster again, into `k` parts or as many as it has, which may be 1.

        The result covers the whole table. One part keeps the label, and the others take new ones.
        """
        table, options = rows_of(self.data, self.labels, cluster), replace(self.options, k=k)
        with simulating(options.random_state, n_jobs, progress) as simulate:
            inner = Clustering(table, options, search_table(table, options, simulate))
        return self._with(origin=Split(self, int(cluster), inner))

    @cached_property
    def model(self) -> Model:
        """All that it takes to label new rows, and all that `save` writes."""
        return model_of(self)

    def predict(self, values: Any, k: int | None = None) -> np.ndarray:
        """Label a frame, array or file of new rows like their nearest known rows.

        See `Model.predict`.
        """
        return self.model.predict(values, k)

    def novel(self, values: Any) -> np.ndarray:
        """Mark the new rows that are unlike any known row. See `Model.novel`."""
        return self.model.novel(values)

    def apply(self, values: Any, k: int | None = None, **reading: Any) -> pd.DataFrame:
        """Return new rows with their `cluster`, `novel` and `problem`. See `Model.apply`."""
        return self.model.apply(values, k, **reading)

    def save(self, path: PathLike) -> None:
        """Write the model to a file that `load` reads. It holds rows of the columns used."""
        save(self.model, path, protect=self.data.cells.path)

    def report(
        self,
        path: PathLike,
        *,
        compare: Any = None,
        stability: bool | Stability = True,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> None:
        """Write the whole analysis as one HTML file.

        Parameters
        ----------
        compare : what `compare` takes, or False
            By default, the left-out column of labels that agrees best with the clusters.
        stability : bool, or what `stability` returned
            False skips the reruns, which take most of the time.
        """
        from ..report import html_report

        check_report_destination(path, self.data.cells.path)
        compare = closest_column(self) if compare is None else compare
        agreement = None if compare is None or compare is False else self.compare(compare)
        if stability is True and can_rerun(self):
            stability = self.stability(n_jobs=n_jobs, progress=progress)
        page = html_report(self, None if isinstance(stability, bool) else stability, agreement)
        write_file(path, page.encode("utf-8", "replace"), protect=self.data.cells.path)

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
        run, rows, tree = self.run, self.run.rows, self.run.tree
        if len(rows) < len(self.data.values):
            rows = coordinate_order(self.data.coordinates)
            tree = observed_tree(self.points(rows))
        ranks = cut_ranks(run.partitions, self.run.nearest[rows[tree.edges]])
        nodes = np.flatnonzero(self.data.kept)[rows]
        return tree_graph(tree, nodes, self.labels[nodes], ranks)

    def plot(self, k: int | None = None) -> Figure:
        """Draw the clusters and what sets them apart, for the answer or another `k`."""
        from ..plots import summary_figure

        return summary_figure(self if k is None or k == self.k else self.at(k))

    def plot_evidence(self) -> Figure:
        """Draw the Pareto front, the evidence by k, the reasons, and how rows move as k grows."""
        from ..plots import evidence_figure

        return evidence_figure(self)

    def plot_why(self, k: int | None = None, rival: int | None = None) -> Figure:
        """Draw which measures speak for `k` and which for its `rival`. See `why`."""
        from ..plots import reasons_figure

        return reasons_figure(Reasons.of(self, k, rival))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from ..plots import notebook_bundles

        display(*notebook_bundles(self), raw=True)


def check_report_destination(path: PathLike, protect: PathLike | None) -> None:
    """The name must be a page's, so that no table that another library read is replaced."""
    check_destination(path, protect, (".html", ".htm"))
