"""The answer, with everything that led to it and all that follows from it."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..methods.search import search_table
from ..methods.simulation import Progress
from ..model import Model, model_of, save
from ..progress import simulating
from ..summaries.clustering import Clustering
from ..summaries.comparison import closest_column
from ..summaries.descriptions import Descriptions, describe
from ..summaries.edits import Merge, Split, check_cluster, rows_of
from ..summaries.names import renamed
from ..summaries.outcomes import Outcomes, circularity, measure_outcomes, outcome_table
from ..summaries.reruns import RERUNS, can_rerun
from ..summaries.roles import role_table
from ..summaries.stability import Stability, measure_stability
from ..summaries.wording import hand_mark, hand_note, name_mark
from ..tables.export import labelled_rows
from ..tables.files.destination import PathLike, check_destination, write_file
from .comparison import Comparison
from .moves import Moves, find_moves
from .pictures import Pictured, column_keys
from .segmentations import Segmentations, compare_segmentations


@dataclass(frozen=True, eq=False, repr=False)
class Result(Pictured):
    """What `find_k` found. Arrays have one entry for each input row, and are read-only."""

    def labelled(self) -> pd.DataFrame:
        """Return the user's rows, each with its `cluster`, `strength` and `outlier` flag.

        If k was chosen by hand, a column `k_chosen_by_hand` holds it. Once a cluster has been
        renamed, `cluster_name` has every row's name.
        """
        added = {"cluster": self.labels, **name_mark(self.labels, self.own_names)}
        added |= {"strength": self.strength, "outlier": self.outliers}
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
        """Give each cluster's `name`, `sentence`, `typical` rows, and a `rule` that finds it."""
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
        with simulating(self.options.random_state, n_jobs, progress, "Checking") as simulate:
            return measure_stability(self, reruns, simulate)

    def compare(self, labels: Any) -> Comparison:
        """Set the clusters against a column, given by name, or against one label for each row."""
        return Comparison.of(self, labels)

    def split(
        self,
        cluster: int | str,
        k: int | range | None = None,
        *,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> Result:
        """Cluster one cluster again, into `k` parts or as many as it has, which may be 1.

        The result covers the whole table. One part keeps the label, and the others take new ones.
        """
        cluster = self._label_of(cluster)
        table = rows_of(self.data, self.labels, cluster)
        options = replace(self.options, k=k)
        with simulating(options.random_state, n_jobs, progress) as simulate:
            inner = Clustering(table, options, search_table(table, options, simulate))
        return self._with(origin=Split(self, cluster, inner))

    def merge(self, clusters: Iterable[int | str]) -> Result:
        """Join some clusters under the lowest of their labels. Higher labels close the gaps."""
        is_list = np.iterable(clusters) and not isinstance(clusters, str)
        labels = sorted(set(map(self._label_of, clusters))) if is_list else []
        if len(labels) < 2:
            raise ValueError(f"Give two or more clusters, as in merge([2, 3]), not {clusters!r}.")
        return self._with(origin=Merge(self, tuple(labels)))

    def rename(self, names: Mapping[Any, str | None] | Sequence[str]) -> Result:
        """Name some clusters, as in `rename({0: "Loyal"})`. None goes back to the suggestion.

        A name stays with its rows through a split, a merge or a change of k.
        """
        return self.with_names(renamed(self.given_names, self.labels, self.names, names))

    def _label_of(self, cluster: Any) -> int:
        return check_cluster(cluster, self.names if isinstance(cluster, str) else [""] * self.k)

    def segmentations(
        self,
        ks: Iterable[int] | None = None,
        reruns: int = RERUNS,
        *,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> Segmentations:
        """Set several k side by side: by default 2 to 8, or the range given to `find_k`.

        Returns a DataFrame by k with the `sizes`, `score`, `stability`, `weakest` cluster's
        stability and which is `recommended`. Its `plot()` draws them.
        """
        with simulating(self.options.random_state, n_jobs, progress, "Checking") as simulate:
            return compare_segmentations(self, ks, reruns, simulate)

    def outcomes(self, *columns: Any) -> Outcomes:
        """Judge the clusters by some columns: by default, those with the role "outcome".

        Returns a DataFrame by cluster. Under each column stand its `rate` or `mean`, a 95%
        interval from `low` to `high`, the `median`, the cluster's `share` of the total, the `rows`
        that have a value, and the `p_value` of a test of association. `verdict` says it in words.
        """
        found = measure_outcomes(self, column_keys(columns))
        if used := list(dict.fromkeys(each.column for each in found if each.used)):
            warnings.warn(circularity(used).removeprefix("Warning: "), stacklevel=2)
        return outcome_table(self, found)

    def moves(self, new: Any, key: Any = None, **reading: Any) -> Moves:
        """Count the rows that go from each cluster to each in a later table.

        `key` is the column that tells which rows are the same: by default that of their names, or
        else the index. The DataFrame also has a `verdict`, and each key's clusters as `rows`.
        """
        return find_moves(self, self.model.label(new, **reading), key)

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
        return (self if k in (None, self.k) else self.at(k)).model.apply(values, **reading)

    def save(self, path: PathLike) -> None:
        """Write the model to a file that `load` reads. It holds rows of the columns used."""
        save(self.model, path, protect=self.data.cells.path)

    def report(
        self,
        path: PathLike,
        *,
        title: str | None = None,
        compare: Any = None,
        stability: bool | Stability = True,
        n_jobs: int | None = None,
        progress: bool | Progress | None = None,
    ) -> None:
        """Write the whole analysis as one HTML file.

        Parameters
        ----------
        title : str
            By default, the number of clusters and the name of the table.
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
        page = html_report(
            self, None if isinstance(stability, bool) else stability, agreement, title=title
        )
        write_file(path, page.encode("utf-8", "replace"), protect=self.data.cells.path)


def check_report_destination(path: PathLike, protect: PathLike | None) -> None:
    """The name must be a page's, so that no table that another library read is replaced."""
    check_destination(path, protect, (".html", ".htm"))
