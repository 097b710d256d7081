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

    @property
    def unanimous(self) -> bool:
        """Whether every choice was k, give or take one for each ten."""
        return self.k > 1 and all(abs(k - self.k) <= self.k // 10 for k in self.choices)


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
    """Give each search's vote to its best Pareto-optimal k. Without any, the answer is 1.

    `merits` start at k = 0 and `pareto` at k = 1. The alternatives are the other k with a vote,
    and the runner-up.
    """
    eligible = [each[1 : len(pareto) + 1] * pareto for each in merits]
    choices = tuple(int(each.argmax()) + 1 for each in eligible if each.any())
    if not choices:
        return Votes((), np.eye(len(pareto))[0], 1, ())
    shares = np.bincount(choices, minlength=len(pareto) + 1)[1:] / len(choices)
    merit = np.mean(eligible, axis=0)
    k, *others = (np.lexsort((-merit, -shares)) + 1).tolist()
    voted = max(np.count_nonzero(shares) - 1, 1)
    return Votes(choices, shares, k, tuple(o for o in others[: min(voted, 3)] if merit[o - 1]))
