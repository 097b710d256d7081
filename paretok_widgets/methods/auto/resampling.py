"""How well the choice of k survives losing some of the rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import tuning
from .preparation import Prepared
from .selection import search


class Votes(NamedTuple):
    choices: tuple[int, ...]  # the k that all rows chose, then each resample's
    shares: np.ndarray  # of those choices, for k = 1, 2, …
    k: int
    alternatives: tuple[int, ...]
    unanimous: bool  # whether every search voted for k, give or take one for each ten


def resample_merits(
    values: np.ndarray,
    preparing: Callable[[np.ndarray], Prepared],
    k_max: int,
    k: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Prepare and search nine tenths of the rows, for round groups up to well past `k`."""
    kept = np.sort(rng.permutation(len(values))[len(values) // 10 :])
    reach = min(k_max, 2 * k + tuning.FINALISTS)
    return search(preparing(values[kept]).points, k_max, reach).merits


def count_votes(merits: list[np.ndarray], pareto: np.ndarray) -> Votes:
    """Count each search's best k, or the next on the Pareto front. Without any, the answer is 1.

    `merits` start at k = 0 and `pareto` at k = 1. Ties go to the higher mean merit.
    The alternatives are up to three other k with a vote.
    """
    eligible = [each[1 : len(pareto) + 1] for each in merits]
    best = [int(each.argmax()) for each in eligible if each.any()]
    choices = tuple(i + int(pareto[i:].argmax()) + 1 for i in best)
    if not choices:
        return Votes((), np.eye(len(pareto))[0], 1, (), False)
    shares = np.bincount(choices, minlength=len(pareto) + 1)[1:] / len(choices)
    merit = np.mean(eligible, axis=0)
    k, *others = (np.lexsort((-merit, -shares)) + 1).tolist()
    alternatives = tuple(other for other in others[:3] if shares[other - 1])
    agreeing = sum(abs(choice - k) <= k // 10 for choice in choices)
    return Votes(choices, shares, k, alternatives, agreeing == len(merits))
