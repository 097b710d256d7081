"""How well the choice of k survives losing some of the rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import tuning
from .selection import Search

Merits = dict[int, float]  # by k, relative to the best


class Votes(NamedTuple):
    choices: tuple[int, ...]  # the best k of all rows, then of each resample
    shares: np.ndarray  # the mean vote for k = 1, 2, …, from 0 to 1
    k: int
    alternatives: tuple[int, ...]
    unanimous: bool  # whether k was every search's best, give or take one for each ten


def resample_merits(
    values: np.ndarray,
    points_of: Callable[[np.ndarray], np.ndarray],
    k_max: int,
    k: int,
    share: float,
    rng: np.random.Generator,
) -> Merits:
    """Prepare and search nine tenths of the rows, for round groups up to well past `k`."""
    kept = np.sort(rng.permutation(len(values))[len(values) // 10 :])
    reach = min(k_max, 2 * (k + tuning.FINALISTS))
    return Search(points_of(values[kept]), k_max, reach, share).merits


def count_votes(searches: list[Merits], pareto: np.ndarray, settled: bool = False) -> Votes:
    """Give a whole vote to each search's best k, and part of one to any that scores slightly less.

    The k with the most votes wins or, if that is off the Pareto front, the next one on it;
    `pareto` starts at k = 1. Ties go to the smaller k. With no vote, the answer is 1.
    The alternatives are up to three other k on the front that were best in some search.
    If the first search has `settled` k, the others only show how firm it is.
    """
    merits = np.zeros((len(searches), len(pareto)))
    for row, search in zip(merits, searches, strict=True):
        for k, merit in search.items():
            place = min(k, len(row)) - 1
            row[place] = max(row[place], merit)
    merits = merits[merits.any(axis=1)]
    if not len(merits):
        return Votes((), np.eye(len(pareto))[0], 1, (), False)
    choices = tuple((merits.argmax(axis=1) + 1).tolist())
    shares = np.maximum(1 - (1 - merits) / tuning.SLIGHT, 0).mean(axis=0)
    ranked = (np.argsort(-shares, kind="stable") + 1).tolist()
    first = choices[0] if settled else ranked[0]
    k = first + int(pareto[first - 1 :].argmax())
    others = (other for other in ranked if other != k and other in choices and pareto[other - 1])
    agreeing = sum(abs(choice - k) <= k // 10 for choice in choices)
    return Votes(choices, shares, k, tuple(others)[:3], agreeing == len(searches))
