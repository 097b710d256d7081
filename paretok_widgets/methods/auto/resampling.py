"""How well the choice of k survives losing some of the rows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..simulation import Simulator
from . import tuning
from .gathering import Gathered
from .preparation import Prepared
from .selection import Search

Merits = dict[int, float]  # by k, relative to the best


class Votes(NamedTuple):
    searches: int
    choices: tuple[int, ...]  # the best k of all rows, then of each resample
    shares: np.ndarray  # the mean vote for k = 1, 2, …, from 0 to 1
    k: int
    alternatives: tuple[int, ...]
    unanimous: bool  # whether k was every search's best, give or take one for each ten


def resampled_merits(
    found: Search, table: Gathered, k_max: int, share: float, simulate: Simulator
) -> list[Merits]:
    """Return the merits in all rows and in as many resamples as the vote needs."""
    first, usual, most = tuning.RESAMPLES
    task = partial(_merits, table.to_resample, table.preparing, k_max, found.k, share)
    searches = [found.merits]
    resamples = simulate(task, most, seed=0, stops=[first, *range(usual, most, usual)])
    for done, merits in enumerate(resamples, start=1):
        searches.append(merits)
        votes = _votes(_as_array(searches, k_max))
        if done == first and _has_no_rival(found, votes):
            break
        if done % usual == 0 and (found.settles_k or not _is_close(votes)):
            break
    return searches


def _has_no_rival(found: Search, votes: np.ndarray) -> bool:
    """Tell whether every vote went to the winner, and its round groups are sizeable."""
    if not found.winner or found.winner.sizes.min() < tuning.FEW:
        return False
    return bool(votes[:, found.k - 1].all() and np.count_nonzero(votes) == len(votes))


def _is_close(votes: np.ndarray) -> bool:
    """Tell whether the leader is less than a standard error ahead."""
    second, leader = votes.mean(axis=0).argsort(kind="stable")[-2:]
    lead = votes[:, leader] - votes[:, second]
    return bool(lead.mean() < lead.std(ddof=1) / np.sqrt(len(lead)))


def _merits(
    values: np.ndarray,
    preparing: Callable[[np.ndarray], Prepared] | None,
    k_max: int,
    k: int,
    share: float,
    rng: np.random.Generator,
) -> Merits:
    """Prepare and search nine tenths of the rows, for round groups up to well past `k`."""
    points, neighbours = values[np.sort(rng.permutation(len(values))[len(values) // 10 :])], None
    if preparing:
        prepared = preparing(points)
        points, neighbours = prepared.points, prepared.neighbours
    reach = min(k_max, 2 * (k + tuning.FINALISTS))
    return Search(points, k_max, reach, share, neighbours).merits


def _as_array(searches: list[Merits], k_max: int) -> np.ndarray:
    """Return a row of merits for each search, from k = 1. `k_max` stands for all larger k too."""
    merits = np.zeros((len(searches), k_max))
    for row, search in zip(merits, searches, strict=True):
        for k, merit in search.items():
            place = min(k, k_max) - 1
            row[place] = max(row[place], merit)
    return merits


def _votes(merits: np.ndarray) -> np.ndarray:
    return np.maximum(1 - (1 - merits) / tuning.SLIGHT, 0)


def count_votes(searches: list[Merits], pareto: np.ndarray, settled: bool = False) -> Votes:
    """Give a whole vote to each search's best k, and part of one to any that scores slightly less.

    The k with the most votes wins or, if that is off the Pareto front, the next one on it;
    `pareto` starts at k = 1. Ties go to the smaller k. With no vote, the answer is 1.
    The alternatives are up to three other k on the front that were best in some search.
    If the first search has `settled` k, the others only show how firm it is.
    """
    merits = _as_array(searches, len(pareto))
    merits = merits[merits.any(axis=1)]
    if not len(merits):
        return Votes(len(searches), (), np.eye(len(pareto))[0], 1, (), False)
    choices = tuple((merits.argmax(axis=1) + 1).tolist())
    shares = _votes(merits).mean(axis=0)
    ranked = (np.argsort(-shares, kind="stable") + 1).tolist()
    first = choices[0] if settled else ranked[0]
    k = first + int(pareto[first - 1 :].argmax())
    others = (other for other in ranked if other != k and other in choices and pareto[other - 1])
    agreeing = sum(abs(choice - k) <= k // 10 for choice in choices)
    return Votes(len(searches), choices, shares, k, tuple(others)[:3], agreeing == len(searches))
