"""The part of a `Result` that draws it. matplotlib loads only when it is first needed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pandas.api.types import is_list_like
lazy from IPython.display import display
lazy from matplotlib.figure import Figure

from ..summaries.reasons import Reasons
from .evidence import Evidenced
lazy from ..plots import (
    columns_figure,
    dendrogram_figure,
    evidence_figure,
    notebook_bundles,
    reasons_figure,
    silhouette_figure,
    summary_figure,
)


@dataclass(frozen=True, eq=False, repr=False)
class Pictured(Evidenced):
    def plot(self, k: int | None = None) -> Figure:
        """Draw the clusters and what sets them apart, for the answer or another `k`."""
        return summary_figure(self if k is None or k == self.k else self.at(k))

    def plot_columns(self, *columns: Any) -> Figure:
        """Draw each column by cluster: boxes for numbers, and bars of shares for categories.

        By default it draws up to 24: the outcomes, then those in which the clusters differ most.
        """
        return columns_figure(self, column_keys(columns))

    def plot_silhouettes(self) -> Figure:
        """Draw how much nearer each row lies to its own cluster than to the next."""
        return silhouette_figure(self)

    def plot_dendrogram(self) -> Figure:
        """Draw how the clusters join, by the mean distance between their rows.

        In a table of up to 60 rows, the leaves are the rows by name.
        """
        return dendrogram_figure(self)

    def plot_evidence(self) -> Figure:
        """Draw the Pareto front, the evidence by k, the reasons, and how rows move as k grows."""
        return evidence_figure(self)

    def plot_why(self, k: int | None = None, rival: int | None = None) -> Figure:
        """Draw which measures speak for `k` and which for its `rival`. See `why`."""
        return reasons_figure(Reasons.of(self, k, rival))

    def _ipython_display_(self) -> None:
        display(*notebook_bundles(self), raw=True)


def column_keys(columns: Iterable[Any]) -> list[Any]:
    """Unpack any lists among the columns. A tuple may be one label."""
    keys: list[Any] = []
    for each in columns:
        keys.extend(each if is_list_like(each) and not isinstance(each, tuple) else [each])
    return keys
