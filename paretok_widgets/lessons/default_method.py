"""The exercises on the default method: a valley, the score and the test for gaps."""

from functools import cache
from typing import Any

import numpy as np

from .. import datasets
from ..api import find_k
from ..result import Result
from .answers import Miss, one_number, require

# Points in three windows of equal width
_LEFT = 30
_BORDER = 6
_RIGHT = 18
_RATING = 2.4
RATINGS = np.array(
    [1.1, 0.8, 2.9, 1.4, 1.7, 0.6, 1.2, 2.4, 1.9, 1.0, 1.5, 0.9, 2.2, 1.3, 2.6, 0.7, 1.6, 2.0, 1.8]
)
"""Invented ratings of 19 reference sets."""


def _near(value: float, target: float) -> bool:
    """Allow for rounding to one decimal."""
    return abs(value - target) <= 0.06


def _depth(a: int, b: int) -> float:
    expected = (a + b) / 2
    return np.sqrt(2 * (a * np.log(a / expected) + b * np.log(b / expected)))


def valley_depth(answer: Any) -> str:
    value = one_number(answer)
    weaker = _depth(_BORDER, _RIGHT)
    stronger = _depth(_BORDER, _LEFT)
    slips = {
        "That is one side's depth. Work out the other too: which of them counts?": stronger,
        "Do not average the two sides. Only one of them counts.": (weaker + stronger) / 2,
        "Take the square root at the end.": weaker**2,
        "Double the sum before you take its root.": weaker / np.sqrt(2),
        "Use the natural logarithm, np.log.": weaker / np.sqrt(np.log(10)),
    }
    if _near(value, weaker):
        return "That is just beyond the 2.3 that chance often leaves. The weaker side decided it."
    nearest = min(slips, key=lambda hint: abs(value - slips[hint]))
    require(not _near(value, slips[nearest]), nearest)
    raise Miss("Take one side at a time. E is the mean of the border's count and that side's.")


@cache
def _wines() -> Result:
    return find_k(datasets.wine()[0], progress=False)


def score_lead(lead: Any, measure: Any) -> str:
    why = _wines().why(3, 2)
    value = one_number(lead, "Give the lead as one number.")
    right = why["lead"].sum()
    require(not _near(value, -right), "Subtract the score of k = 2 from that of k = 3.")
    require(
        _near(value, right),
        "A k scores what its best candidate does. Compare the highest `points` of each k.",
    )
    require(
        isinstance(measure, str) and measure.strip().lower() in why.index,
        "The lead is right. Give the measure as a name from result.why(3, 2), in quotes.",
    )
    named = measure.strip().lower()
    require(
        named == why["lead"].idxmax(),
        f"The lead is right. But {named} gives {why['points at 3'][named]:z.1f} points to k = 3 "
        f"and {why['points at 2'][named]:z.1f} to k = 2. Look for the largest difference.",
    )
    return f"Of the lead of {right:.1f} points, {why['lead'][named]:.1f} come from {named}."


def gap_test(p: Any, k: Any) -> str:
    value = one_number(p, "Give p as one number.")
    as_high = np.sum(RATINGS >= _RATING) + 1
    sets = len(RATINGS) + 1
    require(0 <= value <= 1, "p is a share, from 0 to 1.")
    require(value < 0.5, "Count the sets that rate as high as the data, not those below it.")
    require(
        not np.isclose(value, (as_high - 1) / sets, atol=0.003),
        "You are one set short. A tie counts, and so does the data itself.",
    )
    require(
        np.isclose(value, as_high / sets, atol=0.003),
        "The data is one of the sets: count it among those as high, and among all.",
    )
    require(
        one_number(k, "p is right. Give k as one number.") == 1,
        "p is right. Is it low enough to rule out one cloud? The vote says only how to divide.",
    )
    return "One cloud often shows such gaps, so k is 1. The vote's 3 is still offered as best_k."
