"""The part of a `Result` that draws it. matplotlib loads only when it is first needed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..summaries.reasons import Reasons
from .evidence import Evidenced

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Pictured(Evidenced):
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
