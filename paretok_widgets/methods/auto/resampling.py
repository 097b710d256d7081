"""The vote: the search is repeated on parts of the rows, and each search shares out one vote."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ... import tuning
from ...graph.neighbours import find_neighbours
from ...graph.valleys import build_hierarchy
from ..simulation import Simulator
from .gathering import Gathered
from .points import Prepared
from .search import Search, search
from .segments import Rows

_ROUNDING = 1e-9  # so that a share which is meant to give a whole number does


class Votes(NamedTuple):
    """The first search is that of all rows."""

    scores: tuple[np.ndarray, ...]  # each search's score for k = 1, 2, …
    ballots: np.ndarray  # (searches, K) each search's shares of its vote

    @property
    def shares(self) -> np.ndarray:
        """The mean ballot. It sums to 1."""
        return self.ballots.mean(axis=0)

    @property
    def choices(self) -> tuple[int, ...]:
        """The k that got the most from each search."""
        return tuple((self.ballots.argmax(axis=1) + 1).tolist())

    @property
    def k(self) -> int:
        """The k with the largest share. A tie goes to the smaller."""
        return int(self.shares.argmax()) + 1

    @property
    def alternatives(self) -> tuple[int, ...]:
        return self.near(self.k)

    def near(self, k: int) -> tuple[int, ...]:
        """Return the other k that are near a tie with this one or ahead of it, best first."""
        ranked = np.argsort(-self.shares, kind="stable")
        near = self.shares[ranked] > tuning.NEAR_TIE * self.shares[k - 1]
        return tuple(other for other in (ranked[near] + 1).tolist() if other != k)

    @property
    def were_cast(self) -> bool:
        """Whether anything was scored. If not, the shares only stand for the fewest clusters."""
        return bool(np.isfinite(self.scores[0]).any())

    @property
    def is_firm(self) -> bool:
        """Whether k has a large share, and was the choice of every search."""
        is_large = bool(self.shares.max() >= tuning.FIRM)
        return self.were_cast and is_large and set(self.choices) == {self.k}


def count_votes(scores: list[np.ndarray], k_max: int) -> Votes:
    """Share out each search's vote in proportion to e to the power of its `scores`.

    `k_max` takes the best score from there on. A search that scored nothing favours the fewest
    clusters that divide the rows.

    >>> count_votes([np.array([-np.inf, np.log(3), 0])], k_max=3).shares.round(2).tolist()
    [0.0, 0.75, 0.25]
    """
    ballots = np.zeros((len(scores), k_max))
    for ballot, by_k in zip(ballots, scores, strict=True):
        best = np.full(k_max, -np.inf)
        np.maximum.at(best, np.minimum(np.arange(len(by_k)), k_max - 1), by_k)
        if np.isfinite(best).any():
            ballot[:] = softmax(best)
        else:
            ballot[min(1, k_max - 1)] = 1
    return Votes(tuple(scores), ballots)


def hold_vote(
    found: Search,
    table: Gathered,
    k_max: int,
    wanted: int,
    least_share: float,
    n_neighbors: int | None,
    simulate: Simulator,
) -> Votes:
    """Search resamples, a few at a time, until one k is plainly ahead.

    Parameters
    ----------
    found : Search
        That of all rows, which casts the first ballot.
    table : Gathered
    k_max : int
        The largest k on offer.
    wanted : int
        Resamples look a little past this k, and past each that all rows left in the running.
    least_share : float
        Of a resample's rows, that each cluster must have.
    n_neighbors : int or None
        That connectivity counts, if the user chose it.
    simulate : Simulator
    """
    scores = [found.scores_by_k]
    if not np.isfinite(scores[0]).any():
        return count_votes(scores, k_max)
    last = int(np.flatnonzero(softmax(scores[0]) >= tuning.CONTENDER).max(initial=found.k - 1)) + 1
    reach = max(ceil(tuning.HEADROOM * max(last, wanted)), tuning.FEW_CLUSTERS)
    task = partial(_scores, table.to_resample, table.preparing, reach, least_share, n_neighbors)
    stops = tuning.COUNTS_AFTER
    for by_k in simulate(task, stops[-1], seed=0, stops=stops):
        scores.append(by_k)
        if len(scores) - 1 in stops and _is_decided(count_votes(scores, k_max).ballots):
            break
    return count_votes(scores, k_max)


def _is_decided(ballots: np.ndarray) -> bool:
    """Tell whether the leader is `DECISIVE` standard errors ahead of the second.

    A few ballots can agree by chance, so they count as if one more had made a usual swing.

    >>> _is_decided(np.array([[0.7, 0.3]] * 3)), _is_decided(np.array([[0.52, 0.48]] * 3))
    (True, False)
    """
    second, leader = ballots.mean(axis=0).argsort(kind="stable")[-2:]
    leads = ballots[:, leader] - ballots[:, second]
    swing = tuning.SWING * (ballots[:, leader] + ballots[:, second]).mean()
    variance = leads.var() + swing**2 / len(leads)
    return bool(leads.mean() >= tuning.DECISIVE * np.sqrt(variance / len(leads)))


def _scores(
    values: np.ndarray,
    preparing: Callable[[np.ndarray], Prepared] | None,
    reach: int,
    least_share: float,
    n_neighbors: int | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """Prepare and search nine tenths of the rows."""
    left_out = len(values) // tuning.RESAMPLE_PARTS
    points = values[np.sort(rng.permutation(len(values))[left_out:])]
    neighbours = None
    if preparing:
        prepared = preparing(points)
        points, neighbours = prepared.points, prepared.neighbours
    least = fewest_points(least_share, points)
    hierarchy = build_hierarchy(points, neighbours, least=least)
    counted = find_neighbours(points, n_neighbors).indices if n_neighbors else None
    return search(points, hierarchy, reach, Rows.of(points, least), counted).scores_by_k


def fewest_points(share: float, points: np.ndarray) -> int:
    """Return how many `points` make up at least this `share` of them."""
    return max(ceil(share * len(points) - _ROUNDING), 1)
