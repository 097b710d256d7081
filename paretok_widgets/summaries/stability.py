"""Whether the clusters, and their number, come back when the analysis is run on other rows.

References
----------
Hennig (2007), Cluster-wise assessment of cluster stability, Computational Statistics & Data
Analysis 52(1), which R's `fpc::clusterboot` implements.
"""

from html import escape
from typing import ClassVar

import numpy as np
import pandas as pd

from ..methods.simulation import Simulator
from .clustering import Clustering
from .reruns import rerun
from .wording import counted, listed

_LOST = 0.5
_RATINGS = {0.85: "very stable", 0.75: "stable", 0.6: "doubtful", -np.inf: "unstable"}


class Stability(pd.DataFrame):
    """By cluster: `size`, the mean `jaccard`, the share of reruns that `lost` it, a `rating`."""

    _metadata: ClassVar[list[str]] = ["k_counts", "verdict", "k_verdict"]
    k_counts: dict[int, int]  # how many reruns found each k, the commonest first
    verdict: str  # on the clusters
    k_verdict: str  # on their number

    def __repr__(self) -> str:
        return f"{self.verdict} {self.k_verdict}\n{pd.DataFrame(self).round(2)}"

    def _repr_html_(self) -> str:
        words = escape(f"{self.verdict} {self.k_verdict}")
        return f"<p>{words}</p>{pd.DataFrame(self).round(2).to_html()}"


def rating(jaccard: float) -> str:
    fitting = (words for least, words in _RATINGS.items() if np.round(jaccard, 2) >= least)
    return next(fitting, "too small to tell")


def measure_stability(result: Clustering, reruns: int, simulate: Simulator) -> Stability:
    ks, scores, size = rerun(result, reruns, simulate)
    means = scores.mean()
    ratings = list(map(rating, means))
    lost = (scores <= _LOST).sum() / scores.count()
    columns = {"size": result.sizes, "jaccard": means, "lost": lost, "rating": ratings}
    table = Stability(pd.DataFrame(columns).rename_axis("cluster"))
    table.k_counts = dict(sorted(ks.items(), key=lambda item: (-item[1], item[0])))
    table.verdict = _on_clusters(result, ratings)
    times = {1: "once", ks.total(): "every time"}
    found = [
        f"{counted(k, 'cluster')} {times.get(n, f'{n} times')}" for k, n in table.k_counts.items()
    ]
    table.k_verdict = (
        f"In {counted(ks.total(), 'rerun')} on {size:,} of the {result.sizes.sum():,} rows, the "
        f"search found {listed(found)}."
    )
    return table


def _on_clusters(result: Clustering, ratings: list[str]) -> str:
    if result.k == 1:
        return "A single cluster has no border that could move."
    groups = {
        rating: [str(c) for c, each in enumerate(ratings) if each == rating]
        for rating in dict.fromkeys([*_RATINGS.values(), *ratings])
        if rating in ratings
    }
    phrases = [
        f"cluster {names[0]} is {rating}"
        if len(names) == 1
        else f"clusters {listed(names)} are {rating}"
        for rating, names in groups.items()
    ]
    text = f"every cluster is {ratings[0]}" if len(groups) == 1 else "; ".join(phrases)
    by_hand = f" at k = {result.k}, chosen by hand" * result.by_hand
    sliced = result.by_hand and any(
        each.run.is_one_cloud and each.k > 1 for _, each in result.steps
    )
    caveat = " Slices of one cloud can come back alike without being natural groups."
    return f"When the analysis is repeated on parts of the table{by_hand}, {text}.{caveat * sliced}"
