"""One search of one set of points: make the candidates, shortlist them, and score the shortlist."""

from typing import NamedTuple

import numpy as np

from ... import tuning
from ...graph.valleys import Hierarchy
from ...objectives.scores import sums_of_squares
from . import scorecards
from .candidates import Candidates, find_candidates
from .measures import MEASURES, measure
from .mixtures import kmeans_partitions
from .plain import plain_bonus
from .segments import Rows


class Search(NamedTuple):
    """The last three arrays have a row for each candidate. Off the shortlist they hold nothing."""

    hierarchy: Hierarchy
    kmeans: np.ndarray  # (K, n) the labels for k = 1, 2, …
    candidates: Candidates
    measures: np.ndarray  # (c, measures)
    points: np.ndarray  # (c, measures + 2) the card's base, what each measure adds, and any bonus
    cards: np.ndarray  # (c,) the name of the scorecard

    @property
    def scores(self) -> np.ndarray:
        """Of each candidate; minus infinity off the shortlist."""
        return np.where(self.candidates.shortlisted, self.points.sum(axis=1), -np.inf)

    @property
    def best(self) -> np.ndarray:
        """The position of the best candidate for k = 2, 3, …, as far as every k has one.

        That is the one with the highest score or, if none was shortlisted, the tightest.
        """
        ks = self.candidates.ks
        ranked = np.lexsort((self.candidates.objectives[:, 1], -self.scores, ks))
        present, firsts = np.unique(ks[ranked], return_index=True)
        return ranked[firsts[present == np.arange(len(present)) + 2]]

    @property
    def scores_by_k(self) -> np.ndarray:
        """The score of the best candidate for k = 1, 2, …. A single cluster has none."""
        return np.append(-np.inf, self.scores[self.best])

    @property
    def k(self) -> int:
        """The k with the highest score, or 1 if nothing was shortlisted."""
        return int(self.scores_by_k.argmax()) + 1


def search(
    points: np.ndarray,
    hierarchy: Hierarchy,
    reach: int,
    rows: Rows,
    neighbours: np.ndarray | None = None,
) -> Search:
    """Score the ways to divide some points.

    The candidates are cuts of the tree, k-means and mixtures. Those near the Pareto front of the
    two objectives are measured, and the scorecards turn their measures into points.

    Parameters
    ----------
    points : array of shape (n, d)
    hierarchy : Hierarchy
        Of those points.
    reach : int
        The most clusters that a candidate may have.
    rows : Rows
        Says which partitions the user's rows allow.
    neighbours : array of shape (n, L), optional
        Those that connectivity counts, if they are not the hierarchy's.

    Returns
    -------
    Search

    Examples
    --------
    >>> from paretok_widgets.graph.valleys import build_hierarchy
    >>> points = np.random.default_rng(0).normal(size=(90, 2)) + 10 * np.eye(3, 2).repeat(30, 0)
    >>> search(points, build_hierarchy(points), 8, Rows.of(points)).k
    3
    """
    neighbours = hierarchy.neighbours if neighbours is None else neighbours
    kmeans = kmeans_partitions(points, reach + tuning.ELBOW_STEPS)
    squares = sums_of_squares(points, kmeans)
    candidates = find_candidates(points, hierarchy, kmeans[:reach], squares, rows, neighbours)
    measures = np.full((len(candidates.ks), len(MEASURES)), np.nan)
    measures[candidates.shortlisted] = measure(points, hierarchy, squares, candidates)
    cards, added = scorecards.SCORECARDS.points(measures)
    bonus = plain_bonus(candidates, measures, added.sum(axis=1), points.shape[1])
    added = np.column_stack([added, bonus])
    names = np.where(candidates.shortlisted, np.take(scorecards.SCORECARDS.names, cards), "")
    return Search(hierarchy, kmeans[:reach].astype(np.int16), candidates, measures, added, names)
