"""The analysis, run again on subsamples of the rows."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..methods.auto.significance import Test
from ..methods.auto.steps import AutoRun
from ..methods.search import search_points, settled
from ..methods.simulation import Progress, Simulator
from ..options import MAX_K, Options
from ..preparation.scaling import Weighing
from ..tables.table import MIN_ROWS
from .clustering import Clustering
from .edits import Merge, divided, merged
from .flow import overlaps

RERUNS = 20  # enough to know a mean Jaccard index to a few hundredths
_MOST_RERUNS = 10_000
_SHARE = 2 / 3  # about as many distinct rows as a bootstrap sample has, without its copies
_MOST_ROWS = 2_000  # in a rerun, unless that leaves the smallest cluster too few
_SMALLEST = 30  # rows that it should keep, to be found again
_VERY_MOST_ROWS = 10_000  # even then; a search would take a sample of any more
_POOL = 10  # subsamples' worth of rows are sent to the workers, and the rest of a table is not
_SPARE_KS = 6  # that a rerun may find beyond twice the k in question
_REFERENCES = 20  # tell whether there are groups, though with no fine p-value


class _Step(NamedTuple):
    """The search of all rows, or of one cluster that was split, or a merge."""

    options: Options | None  # none for a merge
    k: int
    members: np.ndarray  # marks the rows that it was run on
    test: Test | None = None  # that the default method made of them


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


def rerun(
    result: Clustering, reruns: int, simulate: Simulator
) -> tuple[Counter[int], pd.DataFrame, int]:
    """Rerun every search behind `result` on subsamples, and match its clusters at the same k.

    Returns how often each k was found, the Jaccard indices by rerun and cluster, and the size of
    a subsample.
    """
    rows, size = _rows_to_rerun(result, reruns, int(result.sizes.min()))
    data, share = result.data, size / len(result.data.values)
    everyone = np.ones(len(rows), bool)
    steps = [_Step(_quick(result.whole, share), result.whole.k, everyone, _test(result.whole))]
    for edit in result.edits:
        before = edit.outer.labels[data.kept][rows]
        if isinstance(edit, Merge):
            steps.append(_Step(None, 1, np.isin(before, edit.clusters)))
        else:
            inner, members = edit.inner, before == edit.cluster
            steps.append(_Step(_quick(inner, share), inner.k, members, _test(inner)))
    labels = result.labels[data.kept][rows]
    task = partial(_rerun, data.coordinates[rows], data.weighing, steps, labels, result.k, size)
    ks, scores = zip(*_repeat(task, reruns, simulate), strict=True)
    return Counter(ks), pd.DataFrame(scores), size


def jaccards_by_k(
    whole: Clustering, ks: list[int], reruns: int, simulate: Simulator
) -> list[pd.Series]:
    """Return for each of `ks` its clusters' mean Jaccard index. One set of reruns serves all."""
    data, finest = whole.data, whole.at(max(ks))
    rows, size = _rows_to_rerun(whole, reruns, int(finest.sizes.min()))
    options = _quick(finest, size / len(data.values))
    labels = {k: whole.labels_at(k)[data.kept][rows] for k in ks}
    task = partial(
        _rerun_at, data.coordinates[rows], data.weighing, options, _test(whole), labels, size
    )
    return [
        pd.DataFrame(by_k).mean() for by_k in zip(*_repeat(task, reruns, simulate), strict=True)
    ]


def _rows_to_rerun(result: Clustering, reruns: int, smallest: int) -> tuple[np.ndarray, int]:
    """Return the rows that subsamples are drawn from, and a subsample's size."""
    rows = np.flatnonzero(result.data.searched)
    if not can_rerun(result):
        raise ValueError(f"{len(rows)} rows are too few to rerun the analysis on a part of them.")
    if isinstance(reruns, bool) or reruns not in range(1, _MOST_RERUNS + 1):
        raise ValueError(
            f"reruns must be a whole number from 1 to {_MOST_RERUNS:,}, not {reruns!r}."
        )
    needed = ceil(_SMALLEST * result.sizes.sum() / smallest)
    size = min(round(_SHARE * len(rows)), max(_MOST_ROWS, needed), _VERY_MOST_ROWS)
    return np.sort(np.random.default_rng(0).permutation(rows)[: _POOL * size]), size


def _repeat[T](task: Callable[..., T], reruns: int, simulate: Simulator) -> list[T]:
    simulate.expect(reruns)
    found = list(simulate(partial(task, _Relay(partial(simulate.expect, reruns))), int(reruns)))
    simulate.finish()
    return found


def _test(result: Clustering) -> Test | None:
    return result.run.test if isinstance(result.run, AutoRun) else None


def _quick(result: Clustering, share: float) -> Options:
    """Spare what a rerun does not report: a fine p-value, and k far beyond those in question."""
    options = settled(result.options, result.data)
    return replace(
        options,
        k=None,
        k_max=min(options.k_max or MAX_K, 2 * max(result.k, result.run.k) + _SPARE_KS),
        n_sim=max(ceil(1 / options.alpha), _REFERENCES),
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
    for options, parts, members, test in steps:
        if options is None:
            are_members = np.bincount(again, members[rows]) > np.bincount(again) / 2
            if are_members.any():
                again = merged(again, np.flatnonzero(are_members).tolist(), len(are_members))
            continue
        cluster = int(np.bincount(again, members[rows]).argmax())
        inside = points[rows[again == cluster]]
        if len(inside) < MIN_ROWS:
            continue
        run = search_points(inside, weighing, options, simulate, test)
        count = int(again.max()) + 1
        again = divided(again, cluster, run.partitions[:parts][-1, run.nearest], count)
        found += run.k - 1
    return found, jaccard(labels[rows], again, k)


def _rerun_at(
    points: np.ndarray,
    weighing: Weighing,
    options: Options,
    test: Test | None,
    labels: dict[int, np.ndarray],
    size: int,
    progress: Progress,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    rows = rng.choice(len(points), size, replace=False)
    simulate = Simulator(int(rng.integers(2**31)), 1, progress)
    run = search_points(points[rows], weighing, options, simulate, test)
    return [
        jaccard(each[rows], run.partitions[:k][-1, run.nearest], k) for k, each in labels.items()
    ]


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
