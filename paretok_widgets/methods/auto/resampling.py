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
    """Search as many resamples as the vote needs.

    They look a little past each k that all rows left in the running, and past the `wanted` k.
    No cluster may have less than the `least_share` of their rows.
    """
    scores = [found.scores_by_k]
    if not np.isfinite(scores[0]).any():
        return count_votes(scores, k_max)
    last = int(np.flatnonzero(softmax(scores[0]) >= tuning.RARE).max(initial=found.k - 1)) + 1
    reach = max(ceil(tuning.HEADROOM * max(last, wanted)), tuning.FEW_CLUSTERS)
    task = partial(_scores, table.to_resample, table.preparing, reach, least_share, n_neighbors)
    first, usual, most = tuning.RESAMPLES
    for by_k in simulate(task, most, seed=0, stops=[first, *range(usual, most, usual)]):
        scores.append(by_k)
        votes, done = count_votes(scores, k_max), len(scores) - 1
        if done == first and votes.ballots[:, votes.k - 1].min() >= 1 - tuning.SLIGHT:
            break
        if done % usual == 0 and not _is_close(votes.ballots):
            break
    return votes


def _is_close(ballots: np.ndarray) -> bool:
    """Tell whether the leader is less than a standard error ahead."""
    second, leader = ballots.mean(axis=0).argsort(kind="stable")[-2:]
    lead = ballots[:, leader] - ballots[:, second]
    return bool(lead.mean() < lead.std(ddof=1) / np.sqrt(len(lead)))


def _scores(
    values: np.ndarray,
    preparing: Callable[[np.ndarray], Prepared] | None,
    reach: int,
    least_share: float,
    n_neighbors: int | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """Prepare and search nine tenths of the rows."""
    points, neighbours = values[np.sort(rng.permutation(len(values))[len(values) // 10 :])], None
    if preparing:
        prepared = preparing(points)
        points, neighbours = prepared.points, prepared.neighbours
    least = fewest_points(least_share, points)
    hierarchy = build_hierarchy(points, neighbours, least=least)
    counted = find_neighbours(points, n_neighbors).indices if n_neighbors else None
    return search(points, hierarchy, reach, Rows.of(points, least), counted).scores_by_k


def fewest_points(share: float, points: np.ndarray) -> int:
    return max(ceil(share * len(points) - 1e-9), 1)
