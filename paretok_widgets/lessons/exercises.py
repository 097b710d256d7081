"""The class exercises' data, and checks that say what is wrong without giving the answer."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .. import datasets
from ..api import find_k
from ..methods.auto.steps import AutoRun
from ..result import Result

LINE = np.array([0.0, 2.0, 7.0, 13.0, 21.0, 24.0])
"""Six points on a line, few enough to work by hand."""

CANDIDATES = pd.DataFrame(
    {"connectivity": [0.0, 0.0, 4.0, 9.0, 7.0], "ss_within": [90.0, 40.0, 31.0, 28.0, 25.0]},
    index=pd.Index([2, 3, 4, 5, 6], name="k"),
)
"""Invented objectives of five cuts."""


def mystery() -> pd.DataFrame:
    """Simulated parcels, with two columns that are no measurements.

    `find_k` would ignore either code alone. Together they are related, and so they count.
    """
    sizes, _ = datasets.blobs(240, k=4, spread=0.8)
    depots = np.random.default_rng(0).choice([1200, 4700, 8300], len(sizes))
    return pd.DataFrame(
        {
            "length": 40 + sizes[:, 0],
            "width": 25 + sizes[:, 1],
            "depot": depots,
            "dock": pd.Series(depots).map({1200: 7, 4700: 2, 8300: 9}),
        }
    ).round(1)


class _Miss(Exception):
    """Carries the hint for a wrong answer."""


def check(number: int, answer: Any) -> None:
    """Print whether `answer` solves an exercise, and a hint if it does not.

    >>> check(1, 30)
    Not yet. That is more than the tree needs. Can you drop an edge and keep all points joined?
    """
    if number not in _CHECKS:
        raise ValueError(f"The exercises are numbered 1 to {len(_CHECKS)}, not {number!r}.")
    if answer is ... or answer is None:
        print("Not answered yet: put your answer in place of the three dots.")
        return
    try:
        print(f"Correct. {_CHECKS[number](answer)}")
    except _Miss as hint:
        print(f"Not yet. {hint}")


def _require(condition: Any, hint: str) -> None:
    if not condition:
        raise _Miss(hint)


def _number(answer: Any) -> float:
    _require(isinstance(answer, Real) and np.isfinite(float(answer)), "Give one number.")
    return float(answer)


def _tree_length(answer: Any) -> str:
    excess = _number(answer) - np.ptp(LINE)
    _require(
        excess < 1e-6,
        "That is more than the tree needs. Can you drop an edge and keep all points joined?",
    )
    _require(excess > -1e-6, "That is too short to join all six points, which takes five edges.")
    return "On a line, the tree joins each point to the next, so its length is the range."


def _connectivity(answer: Any) -> str:
    sides = LINE > 10
    nearest = np.abs(LINE[:, None] - LINE).argsort(axis=1)[:, 1:3]
    across = sides[nearest] != sides[:, None]
    value = _number(answer)
    _require(value != across.sum(), "You counted the neighbours. The j-th nearest costs only 1/j.")
    _require(
        np.isclose(value, (across / [1, 2]).sum()),
        "List each point's two nearest neighbours. Only those across the cut cost anything, and "
        "being a neighbour is not mutual.",
    )
    return "Only 7 and 13 pay. A cut is cheap when few points have near neighbours across it."


def _front(answer: Any) -> str:
    listed = isinstance(answer, list | tuple | set | np.ndarray | pd.Index)
    _require(
        listed and all(isinstance(k, Integral) and k in CANDIDATES.index for k in answer),
        "Give a list of values of k from the table, such as [2, 5].",
    )
    for k, pair in CANDIDATES.iterrows():
        beaten = ((pair >= CANDIDATES).all(axis=1) & (pair > CANDIDATES).any(axis=1)).any()
        if beaten:
            hint = (
                f"Look at k = {k} again: is another cut as good on one count, better on the other?"
            )
            _require(k not in answer, hint)
        else:
            _require(k in answer, "One is missing. A cut stays unless another beats it outright.")
    return "The front narrows the choice but does not make it. That takes the reference data."


def _sum_of_squares(answer: Any) -> str:
    _require(callable(answer), "Pass the function itself, without brackets.")
    points, labels = datasets.blobs(30)
    try:
        value = answer(points.copy(), labels.copy())
    except Exception as error:
        raise _Miss(f"On 30 points it raised {type(error).__name__}: {error}") from error
    _require(value is not ..., "Write your code in place of the three dots.")
    _require(isinstance(value, Real), "The function should return one number.")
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
        _require(not np.isclose(value, slip), hint)
    _require(
        np.isclose(value, squares.sum()),
        f"It gave {value:.1f} where {squares.sum():.1f} is right. Try it on datasets.blobs(30).",
    )
    return "This is the objective that k-means minimises. It always falls when a cluster is split."


def _break_the_thesis(answer: Any) -> str:
    try:
        extra = np.array(answer, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        extra = np.empty(0)
    _require(
        extra.shape[1:] == (2,) and np.isfinite(extra).all(),
        "Give a list of points, such as [[0, 0], [1, 2]].",
    )
    _require(len(extra) <= 5, f"That is {len(extra)} points. Five are enough.")
    points, truth = datasets.blobs(150)
    result = find_k(np.vstack([points, extra]), method="thesis", progress=False)
    found = result.labels[: len(points)]
    _require(
        len(set(zip(truth, found, strict=True))) > 3 or len(set(found)) != 3,
        f"The method answers k = {result.k} and still tells the three blobs apart. "
        "It cuts weak links first, then the longest edges. What would make a weak link ordinary?",
    )
    return (
        f"The method now answers k = {result.k}, with sizes {np.bincount(result.labels).tolist()}."
    )


def _parcels(answer: Any) -> str:
    _require(isinstance(answer, Result), "Pass what pk.find_k returns, not only its k.")
    _require(answer.data.n_rows == len(mystery()), "Use all the rows of `parcels`.")
    used = set(answer.data.columns)
    if isinstance(answer.run, AutoRun):  # a code that got no weight does no harm
        used = {answer.data.features[column] for column in answer.run.space.columns}
    _require(
        not used & {"depot", "dock"},
        "Read the line that begins with 'Used'. Does a difference mean a distance in each column?",
    )
    _require(used == {"length", "width"}, "Keep both measurements.")
    _require(answer.k == 4, f"The columns are right, but k = {answer.k} is not. Try the defaults.")
    return "A code stored as a number makes wide gaps that say nothing about a parcel's size."


_CHECKS: dict[int, Callable[[Any], str]] = {
    1: _tree_length,
    2: _connectivity,
    3: _front,
    4: _sum_of_squares,
    5: _break_the_thesis,
    6: _parcels,
}
