"""The class exercises' data, and checks that say what is wrong without giving the answer."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from .. import datasets
from ..api import find_k
from ..result import Result
from ..widgets.sandbox import Sandbox
from .answers import Miss, numbers, one_number, require
from .default_method import RATINGS, gap_test, score_lead, valley_depth
from .segments import riskiest_segment, subscribers

__all__ = ["CANDIDATES", "LINE", "RATINGS", "check", "mystery", "subscribers", "summary"]

LINE = np.array([0.0, 2.0, 7.0, 13.0, 21.0, 24.0])
"""Six points on a line, few enough to work by hand."""

CANDIDATES = pd.DataFrame(
    {"connectivity": [0.0, 0.0, 4.0, 9.0, 7.0], "ss_within": [90.0, 40.0, 31.0, 28.0, 25.0]},
    index=pd.Index([2, 3, 4, 5, 6], name="k"),
)
"""Invented objectives of five cuts."""

_BLOBS, _BLOB_LABELS = datasets.blobs(150)
_MOST_ADDED = 5
_SIZES, _SIZE_LABELS = datasets.blobs(240, k=4, spread=0.8)
_SAME_PARTITION = 0.95  # an adjusted Rand index that forgives a few rows
_passed: set[int] = set()


def mystery() -> pd.DataFrame:
    """Simulated parcels, with two columns that are no measurements.

    `find_k` would ignore either code alone. Together they are related, and so they count.
    """
    depots = np.random.default_rng(0).choice([1200, 4700, 8300], len(_SIZES))
    return pd.DataFrame(
        {
            "length": 40 + _SIZES[:, 0],
            "width": 25 + _SIZES[:, 1],
            "depot": depots,
            "dock": pd.Series(depots).map({1200: 7, 4700: 2, 8300: 9}),
        }
    ).round(1)


def check(number: int, answer: Any, *more: Any) -> None:
    """Print whether an answer, in one part or `more`, solves an exercise, and a hint if not.

    >>> check(1, 30)
    Not yet. That is more than the tree needs. Can you drop an edge and keep all points joined?
    """
    if number not in _EXERCISES:
        raise ValueError(f"The exercises are numbered 1 to {len(_EXERCISES)}, not {number!r}.")
    parts = (answer, *more)
    _, judge = _EXERCISES[number]
    if any(part is ... or part is None for part in parts):
        print("Not answered yet: put your answer in place of the three dots.")
        return
    names = signature(judge).parameters
    try:
        require(len(parts) == len(names), f"Call it as check({number}, {', '.join(names)}).")
        print(f"Correct. {judge(*parts)}")
        _passed.add(number)
    except Miss as hint:
        print(f"Not yet. {hint}")


def summary() -> None:
    """Print which exercises have been passed since the kernel started."""
    print(f"Passed {len(_passed)} of {len(_EXERCISES)}.")
    for number, (title, _) in _EXERCISES.items():
        print(f"{number:>2}. {title:<31}{'passed' if number in _passed else 'not yet'}")


def _tree_length(answer: Any) -> str:
    excess = one_number(answer) - np.ptp(LINE)
    require(
        excess < 1e-6,
        "That is more than the tree needs. Can you drop an edge and keep all points joined?",
    )
    require(excess > -1e-6, "That is too short to join all six points, which takes five edges.")
    return "On a line, the tree joins each point to the next, so its length is the range."


def _connectivity(answer: Any) -> str:
    sides = LINE > 10
    nearest = np.abs(LINE[:, None] - LINE).argsort(axis=1)[:, 1:3]
    across = sides[nearest] != sides[:, None]
    value = one_number(answer)
    require(value != across.sum(), "You counted the neighbours. The j-th nearest costs only 1/j.")
    require(
        np.isclose(value, (across / [1, 2]).sum()),
        "List each point's two nearest neighbours. Only those across the cut cost anything, and "
        "being a neighbour is not mutual.",
    )
    return "Only 7 and 13 pay. A cut is cheap when few points have near neighbours across it."


def _front(answer: Any) -> str:
    form = "Give a list of values of k from the table, such as [2, 5]."
    chosen = set(numbers(answer, form).ravel())
    require(chosen and chosen <= set(CANDIDATES.index), form)
    missing = 0
    for k, pair in CANDIDATES.iterrows():
        beaten = ((pair >= CANDIDATES).all(axis=1) & (pair > CANDIDATES).any(axis=1)).any()
        hint = f"Look at k = {k} again: is another cut as good on one count, better on the other?"
        require(not (beaten and k in chosen), hint)
        if not beaten and k not in chosen:
            missing += 1
    how_many = "One is" if missing == 1 else f"{missing} are"
    require(not missing, f"{how_many} missing. A cut stays unless another beats it outright.")
    return "The front narrows the choice but does not make it. That takes the reference data."


def _sum_of_squares(answer: Any) -> str:
    require(callable(answer), "Pass the function itself, without brackets.")
    points, labels = datasets.blobs(30)
    try:
        value = answer(points.copy(), labels.copy())
    except Exception as error:
        raise Miss(f"On 30 points it raised {type(error).__name__}: {error}") from error
    require(value is not ..., "Write your code in place of the three dots.")
    value = one_number(value, "The function should return one number.")
    centres = pd.DataFrame(points).groupby(labels).transform("mean").to_numpy()
    squares = np.square(points - centres).sum(axis=1)
    slips = {
        "Measure from each cluster's own mean, not the overall one.": points.var(0).sum() * 30,
        "Square the distances before you add them.": np.sqrt(squares).sum(),
        "Add the squared distances; do not average them.": squares.mean(),
        "A centroid has one mean for each column: use mean(axis=0).": sum(
            points[labels == label].var() * points[labels == label].size for label in set(labels)
        ),
    }
    for hint, slip in slips.items():
        require(not np.isclose(value, slip), hint)
    require(
        np.isclose(value, squares.sum()),
        f"It gave {value:.1f} where {squares.sum():.1f} is right. Try a case that you can work "
        "by hand: ss_within(np.array([[0, 0], [4, 0], [9, 9]]), np.array([0, 0, 1])) is 8.",
    )
    return "This is the objective that k-means minimises. It always falls when a cluster is split."


def _added_points(answer: Any) -> np.ndarray:
    """Return what a Sandbox, or a list of points, has beside the three blobs."""
    form = "Pass the Sandbox, or a list of points such as [[0, 0], [1, 2]]."
    drawn = isinstance(answer, Sandbox)
    points = np.atleast_2d(numbers(answer.points if drawn else answer, form))
    require(points.shape[1:] == (2,), form)
    same = (points[:, None] == _BLOBS).all(axis=2)
    require(
        not drawn or same.any(axis=0).all(),
        "Some of the blobs' points were moved or erased. Press Reset, and only add points.",
    )
    return points[~same.any(axis=1)]


def _break_the_thesis(answer: Any) -> str:
    """The method is broken if k is not 3, or if the greater parts of two blobs share a cluster."""
    added = _added_points(answer)
    require(len(added), "Add points with a click on the canvas, then run this cell again.")
    require(len(added) <= _MOST_ADDED, f"That is {len(added)} points. Five are enough.")
    result = find_k(np.vstack([_BLOBS, added]), method="thesis", progress=False)
    homes = pd.crosstab(_BLOB_LABELS, result.labels[: len(_BLOBS)]).idxmax(axis="columns")
    require(
        result.k != 3 or not homes.is_unique,
        "The method still answers k = 3, with a cluster for each blob. It cuts weak links first, "
        "then the longest edges. What would make a weak link ordinary?",
    )
    joined = "" if homes.is_unique else " One cluster holds more than one blob."
    return f"The method now answers k = {result.k}, with sizes {result.sizes.tolist()}.{joined}"


def _parcels(answer: Any) -> str:
    require(isinstance(answer, Result), "Pass what pk.find_k returns, not only its k.")
    require(len(answer.labels) == len(_SIZES), "Use all the rows of `parcels`.")
    right = adjusted_rand_score(_SIZE_LABELS, answer.labels) >= _SAME_PARTITION
    if right and answer.k == answer.run.k == 4:
        return "A code stored as a number makes wide gaps that say nothing about a parcel's size."
    require(
        not right,
        "These are the sizes, but you chose their number, and the carrier does not know it. Read "
        "the line that begins with 'Used', and let the search find k.",
    )
    used = set(answer.data.columns)
    require(
        not used & {"depot", "dock"},
        "Read the line that begins with 'Used'. Does a difference mean a distance in each column?",
    )
    require(len(used) > 1, "Keep both measurements.")
    raise Miss(
        f"These {answer.k} clusters are not the sizes. Give find_k only the measurements, with "
        "the rows in their order, and leave its other settings alone."
    )


_EXERCISES: dict[int, tuple[str, Callable[..., str]]] = {
    1: ("A tree by hand", _tree_length),
    2: ("The price of a cut", _connectivity),
    3: ("The Pareto front", _front),
    4: ("Write an objective", _sum_of_squares),
    5: ("Break the published method", _break_the_thesis),
    6: ("Do not trust the first answer", _parcels),
    7: ("How deep is the valley?", valley_depth),
    8: ("Why three wines?", score_lead),
    9: ("The test for gaps", gap_test),
    10: ("Judge segments by an outcome", riskiest_segment),
}
