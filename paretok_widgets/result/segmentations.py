"""What `Result.segmentations` returns: several k side by side."""

from html import escape
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..methods.simulation import Simulator
from ..options import check_k
from ..summaries.clustering import Clustering
from ..summaries.reruns import jaccards_by_k
from ..summaries.stability import rating
lazy from ..plots.drawing import Drawing
lazy from ..plots.figure import Picture, render
lazy from ..plots.segmentations import segmentation_charts

_USUAL = range(2, 9)


class Segmentations(pd.DataFrame):
    """By k: `sizes`, `score`, `stability`, that of the `weakest` cluster, and `recommended`."""

    _metadata: ClassVar[list[str]] = ["verdict", "score_name"]
    verdict: str
    score_name: str

    def drawings(self) -> list[Drawing]:
        return segmentation_charts(pd.DataFrame(self), self.score_name)

    def plot(self) -> Picture:  # in place of pandas' own
        """Draw each k's sizes, score and stability, with the recommended one marked."""
        return render(self.drawings(), self.verdict)

    def __repr__(self) -> str:
        return f"{self.verdict}\n{pd.DataFrame(self).round(2).to_string()}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.verdict)}</p>{pd.DataFrame(self).round(2).to_html()}"


def compare_segmentations(
    result: Clustering, ks: Any, reruns: int, simulate: Simulator
) -> Segmentations:
    """Set the search's own partitions side by side, whatever was split or merged afterwards."""
    whole = result.whole
    run = result.run
    ks = _checked(whole, ks)
    scores = pd.Series(run.scores, run.ks).reindex(ks)
    jaccards = jaccards_by_k(whole, ks, reruns, simulate)
    sizes = [np.bincount(whole.labels_at(k)[whole.data.kept]) for k in ks]
    best = run.best_of(ks)
    columns = {
        "sizes": [tuple(each.tolist()) for each in sizes],
        "score": scores,
        "stability": [each.mean() for each in jaccards],
        "weakest": [each.min() for each in jaccards],
        "recommended": np.equal(ks, best),
    }
    table = Segmentations(pd.DataFrame(columns, ks).rename_axis("k"))
    table.score_name = (
        "Share of the vote" if whole.method == "auto" else "Distance from the reference"
    )
    table.verdict = _verdict(whole, table, best)
    return table


def _checked(whole: Clustering, ks: Any) -> list[int]:
    if ks is None:
        ks = whole.options.k_range or {*_USUAL, whole.best_k}
    if not np.iterable(ks) or isinstance(ks, str):
        raise ValueError(f"Give several k, such as range(3, 9), not {ks!r}.")
    if isinstance(ks, range | set):  # it may reach past what the rows allow
        ks = [k for k in range(1, whole.largest_k + 1) if k in ks]
    found = sorted({check_k(k, whole.largest_k) for k in ks})
    if not found:
        raise ValueError(f"None of these k is among those searched, 1 to {whole.largest_k}.")
    return found


def _verdict(whole: Clustering, table: pd.DataFrame, best: int) -> str:
    if best == whole.run.k:
        reason = "it is the search's answer"
    elif table["score"].isna().all():
        reason = "none of these has a score, and it is the smallest"
    else:
        reason = "it has the best score of these"
    text = f"k = {best} is recommended: {reason}."
    if best > 1 and not np.isnan(weakest := table["weakest"][best]):
        text += f" Its weakest cluster is {rating(weakest)}."
    if whole.run.is_one_cloud and best > 1:
        text += " The rows form one cloud, so any of these only slices it."
    elif whole.run.k != best:
        text += f" The search's answer is k = {whole.run.k}."
    return text
