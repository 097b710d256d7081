"""The partitions on offer, their Pareto front, and the shortlist that goes on to be scored."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from ... import tuning
from ...graph.valleys import Hierarchy
from ...kernels.stacks import renumber
from ...objectives.pareto import pareto_mask
from ...objectives.scores import score_partitions, sums_of_squares
from .mixtures import fit_mixtures
from .segments import TOPPED_UP, Rows, segments

CUT, MIXTURE = "cut", "mixture"


class Candidates(NamedTuple):
    """Distinct partitions into two or more clusters. Arrays have an entry for each."""

    labels: np.ndarray  # (c, n)
    ks: np.ndarray
    kinds: np.ndarray  # how each was first made
    objectives: np.ndarray  # (c, 2) connectivity and the sum of squares
    pareto: np.ndarray  # whether no other candidate dominates it
    shortlisted: np.ndarray


def find_candidates(
    points: np.ndarray,
    hierarchy: Hierarchy,
    kmeans: np.ndarray,
    kmeans_squares: np.ndarray,
    rows: Rows,
    neighbours: np.ndarray,
) -> Candidates:
    """Gather the candidates, and place them on the two objectives.

    Parameters
    ----------
    points : array of shape (n, d)
    hierarchy : Hierarchy
        Gives a cut for each k.
    kmeans : array of shape (K, n)
        The k-means labels for k = 1, 2, …. No candidate has more than K clusters.
    kmeans_squares : array
        Their sums of squares.
    rows : Rows
        Says which partitions the user's rows allow.
    neighbours : array of shape (n, L)
        Those that connectivity counts.
    """
    cuts = hierarchy.partitions(len(kmeans))
    few = slice(1, tuning.FEW_CLUSTERS)
    starts = np.vstack([cuts[few], kmeans[few]])
    mixtures = fit_mixtures(points, starts[_distinct(starts)])
    offered = [
        *((CUT, labels) for labels in compress(*rows.allowed(cuts))),
        *segments(points, kmeans, rows),
        *((MIXTURE, labels) for labels in compress(*rows.allowed(mixtures))),
    ]
    labels = np.array([labels for _, labels in offered], np.int64).reshape(-1, len(points))
    kept = _distinct(labels)
    labels, kinds = labels[kept], np.array([offered[row][0] for row in kept], str)

    ks = labels.max(axis=1) + 1
    objectives = score_partitions(points, neighbours, labels)
    follows_shapes = (kinds == CUT) & (
        ks >= _first_loose_cut(points, hierarchy, cuts, kmeans_squares)
    )
    at_valley = (kinds == CUT) & np.isin(ks, _valley_ks(hierarchy))
    is_useful = _tighten(ks, objectives[:, 1], kmeans_squares[0]) | follows_shapes
    shortlisted = (
        (at_valley | (_are_near_the_front(objectives) & is_useful))
        & (2 * ks < len(points))  # any two points look like a cluster
        & (kinds != TOPPED_UP)
    )
    return Candidates(
        labels.astype(np.int16),
        ks,
        kinds,
        objectives,
        pareto_mask(objectives),
        shortlisted,
    )


def _are_near_the_front(objectives: np.ndarray) -> np.ndarray:
    """Mark the candidates that no other beats by the `TOLERANCE` on both objectives.

    >>> _are_near_the_front(np.array([[10.0, 100], [11, 110], [20, 200]])).tolist()
    [True, True, False]
    """
    ours, theirs = objectives[:, None], objectives[None]
    return ~(theirs < (1 - tuning.TOLERANCE) * ours).all(axis=2).any(axis=1)


def _tighten(ks: np.ndarray, squares: np.ndarray, undivided: float) -> np.ndarray:
    """Mark the candidates that are tighter than any with one cluster fewer."""
    tightest = np.full(ks.max(initial=1) + 1, undivided)
    np.minimum.at(tightest, ks, squares)
    return squares < tightest[ks - 1]


def _valley_ks(hierarchy: Hierarchy) -> np.ndarray:
    """Return the k whose cut is at a real valley. Shapes need do well on neither objective."""
    return np.flatnonzero(hierarchy.weakest_valleys() > tuning.CHANCE_DEPTH) + 2


def _first_loose_cut(
    points: np.ndarray, hierarchy: Hierarchy, cuts: np.ndarray, kmeans_squares: np.ndarray
) -> float:
    """Return the first k whose cut is at a valley but far looser than k-means: it parts shapes."""
    ks = _valley_ks(hierarchy)
    ks = ks[ks <= len(cuts)]
    are_loose = kmeans_squares[ks - 1] < tuning.LOOSE * sums_of_squares(points, cuts[ks - 1])
    return ks[are_loose][0] if are_loose.any() else np.inf


def _distinct(stack: np.ndarray) -> list[int]:
    """Renumber the partitions in place, and list the first row of each that divides the points.

    >>> _distinct(np.array([[0, 0, 0], [0, 0, 1], [1, 1, 0], [0, 1, 1]]))
    [1, 3]
    """
    firsts: dict[bytes, int] = {}
    for row in np.flatnonzero(renumber(stack) > 1).tolist():
        firsts.setdefault(stack[row].astype(np.int16).tobytes(), row)
    return [*firsts.values()]
