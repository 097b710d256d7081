"""How well the choice of k survives losing some of the rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import tuning
from .preparation import Prepared
from .selection import Search

Merits = dict[int, float]  # by k, relative to the best


class Votes(NamedTuple):
    choices: tuple[int, ...]  # the best k of all rows, then of each resample
    shares: np.ndarray  # of the searches that voted for k = 1, 2, …; one may vote for several
    k: int
    alternatives: tuple[int, ...]
    unanimous: bool  # whether k was every search's best, give or take one for each ten


def resample_merits(
    values: np.ndarray,
    preparing: Callable[[np.ndarray], Prepared],
    k_max: int,
    k: int,
    share: float,
    rng: np.random.Generator,
) -> Merits:
    """Prepare and search nine tenths of the rows, for round groups up to well past `k`."""
    kept = np.sort(rng.permutation(len(values))[len(values) // 10 :])
    reach = min(k_max, 2 * (k + tuning.FINALISTS))
    return Search(preparing(values[kept]).points, k_max, reach, share).merits


def count_votes(searches: list[Merits], pareto: np.ndarray, settled: bool = False) -> Votes:
    """Let each search vote for its best k, and for any that scores nearly as well.

    The k with the most votes wins or, if that is off the Pareto front, the next one on it;
    `pareto` starts at k = 1. Ties go to the higher mean merit. With no vote, the answer is 1.
    The alternatives are up to three other k on the front that were best in some search.
    If the first search has `settled` k, the others only show how firm it is.
    """
    merits = np.zeros((len(searches), len(pareto)))
    for row, search in zip(merits, searches, strict=True):
        for k, merit in search.items():
            row[min(k, len(row)) - 1] = merit
    merits = merits[merits.any(axis=1)]
    if not len(merits):
        return Votes((), np.eye(len(pareto))[0], 1, (), False)
    choices = tuple((merits.argmax(axis=1) + 1).tolist())
    shares = (merits >= tuning.NEAR_TIE).mean(axis=0)
    ranked = (np.lexsort((-merits.mean(axis=0), -shares)) + 1).tolist()
    first = choices[0] if settled else ranked[0]
    k = first + int(pareto[first - 1 :].argmax())
    others = (other for other in ranked if other != k and other in choices and pareto[other - 1])
    agreeing = sum(abs(choice - k) <= k // 10 for choice in choices)
    return Votes(choices, shares, k, tuple(others)[:3], agreeing == len(searches))
