"""The partitions on offer, their Pareto front, and the shortlist that goes on to be scored."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ... import tuning
from ...graph.valleys import Hierarchy
from ...objectives.pareto import pareto_mask
from ...objectives.scores import score_partitions, ss_within
from .mixtures import fit_mixture
from .segments import TOPPED_UP, Rows, segments

CUT, MIXTURE = "cut", "mixture"


class Candidates(NamedTuple):
    """Distinct partitions into two or more clusters. Arrays have an entry for each."""

    labels: np.ndarray  # (c, n)
    ks: np.ndarray
    kinds: np.ndarray  # how each was first made
    objectives: np.ndarray  # (c, 2) connectivity and the sum of squares
    pareto: np.ndarray  # whether no other candidate dominates it
    far_behind: np.ndarray  # whether it left the shortlist for lying far from that front
    shortlisted: np.ndarray


def find_candidates(
    points: np.ndarray,
    hierarchy: Hierarchy,
    kmeans: np.ndarray,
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
    rows : Rows
        Says which partitions the user's rows allow.
    neighbours : array of shape (n, L)
        Those that connectivity counts.
    """
    cuts = hierarchy.partitions(len(kmeans))
    starts = [*cuts[1 : tuning.FEW_CLUSTERS], *kmeans[1 : tuning.FEW_CLUSTERS]]
    mixtures = (fit_mixture(points, labels) for labels in _distinct(starts))
    offered = [
        *((CUT, labels) for labels in rows.allowed(cuts)),
        *segments(points, kmeans, rows),
        *((MIXTURE, labels) for labels in rows.allowed(mixtures)),
    ]
    first: dict[bytes, tuple[str, np.ndarray]] = {}
    for kind, labels in offered:
        numbered = _numbered(labels)
        if numbered.any():
            first.setdefault(numbered.tobytes(), (kind, numbered))

    kinds = np.array([kind for kind, _ in first.values()], str)
    labels = np.array([each for _, each in first.values()], np.int16).reshape(-1, len(points))
    ks = labels.max(axis=1).astype(np.int64) + 1
    objectives = score_partitions(points, neighbours, labels)
    follows_shapes = (kinds == CUT) & _cuts_of_shapes(points, hierarchy, cuts, kmeans)[ks]
    at_valley = (kinds == CUT) & np.isin(ks, _valley_ks(hierarchy))
    far_behind = ~_are_near_the_front(objectives) & ~at_valley
    shortlisted = (
        ~far_behind
        & (_tighten(ks, objectives[:, 1], points) | at_valley | follows_shapes)
        & (2 * ks < len(points))  # any two points look like a cluster
        & (kinds != TOPPED_UP)
    )
    return Candidates(
        labels, ks, kinds, objectives, pareto_mask(objectives), far_behind, shortlisted
    )


def _are_near_the_front(objectives: np.ndarray) -> np.ndarray:
    """Mark the candidates that no other beats by the `TOLERANCE` on both objectives.

    >>> _are_near_the_front(np.array([[10.0, 100], [11, 110], [20, 200]])).tolist()
    [True, True, False]
    """
    ours, theirs = objectives[:, None], objectives[None]
    return ~(theirs < (1 - tuning.TOLERANCE) * ours).all(axis=2).any(axis=1)


def _tighten(ks: np.ndarray, squares: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Mark the candidates that are tighter than any with one cluster fewer."""
    tightest = np.full(ks.max(initial=1) + 1, ss_within(points, np.zeros(len(points), np.int64)))
    np.minimum.at(tightest, ks, squares)
    return squares < tightest[ks - 1]


def _valley_ks(hierarchy: Hierarchy) -> np.ndarray:
    """Return the k whose cut is at a real valley. Shapes need do well on neither objective."""
    return np.flatnonzero(hierarchy.weakest_valleys() > tuning.CHANCE_DEPTH) + 2


def _cuts_of_shapes(
    points: np.ndarray, hierarchy: Hierarchy, cuts: np.ndarray, kmeans: np.ndarray
) -> np.ndarray:
    """Mark, by k, the cuts that divide shapes further: those after a loose cut at a valley."""
    marked, ks = np.zeros(len(kmeans) + 1, bool), _valley_ks(hierarchy)
    for k in ks[ks <= len(cuts)]:
        if ss_within(points, kmeans[k - 1]) < tuning.LOOSE * ss_within(points, cuts[k - 1]):
            marked[k:] = True
            break
    return marked


def _numbered(labels: np.ndarray) -> np.ndarray:
    """Number clusters in the order that they first appear, so that equal partitions are equal."""
    return pd.factorize(labels)[0]


def _distinct(partitions: list[np.ndarray]) -> list[np.ndarray]:
    return [*{each.tobytes(): each for each in map(_numbered, partitions)}.values()]
