"""Whether the clusters, and their number, come back when the analysis is run on other rows.

References
----------
Hennig (2007), Cluster-wise assessment of cluster stability, Computational Statistics & Data
Analysis 52(1), which R's `fpc::clusterboot` implements.
"""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from math import ceil
from typing import ClassVar, NamedTuple

import numpy as np
import pandas as pd

from ..methods.simulation import Progress, Simulator
from ..options import MAX_K, Options
from ..preparation.scaling import Weighing
from ..tables.table import MIN_ROWS
from .clustering import Clustering
from .flow import overlaps
from .search import search_points, settled
from .splitting import divided
from .wording import counted, listed

RERUNS, _MOST_RERUNS = 20, 10_000
_SHARE = 2 / 3  # about as many distinct rows as a bootstrap sample has, without its copies
_MOST_ROWS = 2_000  # in a rerun, unless that leaves the smallest cluster too few
_SMALLEST, _VERY_MOST_ROWS = 30, 10_000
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


class _Step(NamedTuple):
    """The search of all rows, or of one cluster that was split."""

    options: Options
    k: int
    members: np.ndarray  # marks the rows that it was run on


class _Relay:
    """Passes on each step of a rerun, so that a cancel need not wait for its end."""

    def __init__(self, report: Callable[[], None] = lambda: None) -> None:
        self._report, self._lock = report, threading.Lock()

    def __call__(self, done: int, total: int) -> None:
        with self._lock:
            self._report()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """In another process there is nobody to tell."""
        return _Relay, ()


def can_rerun(result: Clustering) -> bool:
    return round(_SHARE * np.count_nonzero(result.data.searched)) >= MIN_ROWS


def measure_stability(result: Clustering, reruns: int, simulate: Simulator) -> Stability:
    """Rerun every search behind `result` on subsamples, and match its clusters at the same k."""
    data, rows = result.data, np.flatnonzero(result.data.searched)
    if not can_rerun(result):
        raise ValueError(f"{len(rows)} rows are too few to rerun the analysis on a part of them.")
    if isinstance(reruns, bool) or reruns not in range(1, _MOST_RERUNS + 1):
        raise ValueError(
            f"reruns must be a whole number from 1 to {_MOST_RERUNS:,}, not {reruns!r}."
        )
    needed = ceil(_SMALLEST * result.sizes.sum() / result.sizes.min())
    size = min(round(_SHARE * len(rows)), max(_MOST_ROWS, needed), _VERY_MOST_ROWS)
    rows = np.sort(np.random.default_rng(0).permutation(rows)[: 10 * size])  # workers get no more
    steps = [
        _Step(_quick(each, size / len(data.values)), each.k, each.data.kept[data.kept][rows])
        for _, each in result.steps
    ]
    labels = result.labels[data.kept][rows]
    points, relay = data.coordinates[rows], _Relay(partial(simulate.expect, reruns))
    task = partial(_rerun, points, data.weighing, steps, labels, result.k, size, relay)
    simulate.expect(reruns)
    ks, scores = zip(*simulate(task, int(reruns)), strict=True)
    simulate.finish()
    return _summarise(result, Counter(ks), pd.DataFrame(scores), size)


def _quick(result: Clustering, share: float) -> Options:
    """Spare what a rerun does not report: a fine p-value, and k far beyond those in question."""
    options = settled(result.options, result.data)
    return replace(
        options,
        k=None,
        k_max=min(options.k_max or MAX_K, 2 * max(result.k, result.run.k) + 6),
        n_sim=max(ceil(1 / options.alpha), 20),
        min_size=options.min_size and ceil(options.min_size * share),
    )


def _rerun(
    points: np.ndarray,
    weighing: Weighing,
    steps: list[_Step],
    labels: np.ndarray,
    k: int,
    size: int,
    progress: Progress,
    rng: np.random.Generator,
) -> tuple[int, np.ndarray]:
    """Return the k that a subsample gives, and each cluster's Jaccard index with its best match."""
    rows = rng.choice(len(points), size, replace=False)
    simulate = Simulator(int(rng.integers(2**31)), 1, progress)
    again, found = np.zeros(size, np.int64), 1
    for options, parts, members in steps:
        cluster = int(np.bincount(again, members[rows]).argmax())
        inside = points[rows[again == cluster]]
        if len(inside) < MIN_ROWS:
            continue
        run = search_points(inside, weighing, options, simulate)
        count = int(again.max()) + 1
        again = divided(again, cluster, run.partitions[:parts][-1, run.nearest], count)
        found += run.k - 1
    return found, jaccard(labels[rows], again, k)


def jaccard(labels: np.ndarray, others: np.ndarray, k: int) -> np.ndarray:
    """Return how well each of `k` clusters matches one of the `others`; NaN if it has no rows.

    >>> jaccard(np.array([0, 0, 0, 0, 1]), np.array([1, 1, 1, 0, 0]), k=3).tolist()
    [0.75, 0.5, nan]
    """
    shared, scores = overlaps(labels, others), np.full(k, np.nan)
    present = np.flatnonzero(shared.any(axis=1))
    shared = shared[present]
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    scores[present] = (shared / either).max(axis=1)
    return scores


def _summarise(result: Clustering, ks: Counter[int], scores: pd.DataFrame, size: int) -> Stability:
    means = scores.mean()
    ratings = [
        next((words for least, words in _RATINGS.items() if mean >= least), "too small to tell")
        for mean in means.round(2)
    ]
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
    sliced = result.by_hand and any(each.run.k == 1 < each.k for _, each in result.steps)
    caveat = " Slices of one cloud can come back alike without being natural groups."
    return f"When the analysis is repeated on parts of the table{by_hand}, {text}.{caveat * sliced}"
