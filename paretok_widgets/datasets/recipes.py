"""The data sets of Vieira (2018), drawn again from their seeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .groups import Labelled, Points, labelled, polar
from .r_random import RRandom

Recipe = Callable[[RRandom], Iterator[Points]]


@dataclass(frozen=True)
class ThesisSet:
    """One data set of the thesis."""

    description: str
    fidelity: Literal["exact", "fitted", "invented"]
    """exact: the thesis's own points. fitted: group sizes from its figure, centres and spreads
    estimated from it. invented: only the size, dimension, kind and k are the thesis's."""
    recipe: Recipe = field(repr=False)
    seed: int = 1984


def _blob(r: RRandom, n: int, centre: Sequence[float], sd: ArrayLike) -> Points:
    """Normal points, drawn one column after another."""
    return np.asarray(centre) + np.asarray(sd) * r.rnorm(n * len(centre)).reshape(-1, n).T


def _blobs(*groups: tuple[int, Sequence[float], Any], discard: int = 0) -> Recipe:
    """Groups given as (size, centre, spread), with `discard` unused normals after each."""

    def recipe(r: RRandom) -> Iterator[Points]:
        for group in groups:
            yield _blob(r, *group)
            r.rnorm(discard)

    return recipe


def _diagonal(dimensions: int, *groups: tuple[int, float, float]) -> Recipe:
    """Blobs whose centres have the same value on every axis."""
    return _blobs(*((n, [centre] * dimensions, sd) for n, centre, sd in groups))


def _wide_and_tight(n: int) -> Recipe:
    return _diagonal(2, (n, 2, 1), (n, -2, 0.5))


def _radii_and_angles(r: RRandom) -> tuple[Points, Points]:
    return 5 + 0.15 * r.rnorm(250), 2 * np.pi * r.runif(250)


def _ring(r: RRandom) -> Iterator[Points]:
    yield _blob(r, 250, (0, 0), 1)
    yield polar(*_radii_and_angles(r))


def _curve(r: RRandom) -> Iterator[Points]:
    yield _blob(r, 250, (0, 0), 0.2)
    radius, angle = _radii_and_angles(r)
    yield np.column_stack([radius * np.sin(angle), radius * np.cos(angle / 3)])
    yield _blob(r, 250, (4, -2), 0.2)
    yield _blob(r, 250, (4, 0), (0.2, 0.1))


def _spirals(sizes: Sequence[int], noise: Sequence[float] = (0, 0, 0)) -> Recipe:
    def recipe(r: RRandom) -> Iterator[Points]:
        r.runif(3750)  # the thesis's stream had advanced this far
        for n, sd, turn in zip(sizes, noise, (1 / 3, 2 / 3, 0), strict=True):
            t = np.sqrt(np.linspace(np.pi, 4 * np.pi**2, n))
            yield polar(t + sd * r.rnorm(n), t + 2 * np.pi * turn)

    return recipe


def _bar(r: RRandom) -> Iterator[Points]:
    yield from _blobs((300, (0, 0), 0.2), (300, (4, -2), 0.2), (300, (4, 3), (0.2, 0.1)))(r)
    z, u = r.rnorm(300), r.runif(300)
    yield np.column_stack([2 + 0.1 * z, -2 + (10 + 0.2 * z) * np.sin(2 * np.pi * u)])


def _triangle(*spreads: Any) -> Recipe:
    corners = (0, 0), (-1.1, -2), (1.1, -2)
    return _blobs(*((250, corner, sd) for corner, sd in zip(corners, spreads, strict=True)))


THESIS_SETS: Mapping[str, ThesisSet] = MappingProxyType(
    {
        "1": ThesisSet(
            "Three small blobs in a row",
            "exact",
            _blobs((22, (3, 3), 1), (22, (-3, -3), 0.5), (22, (0, 0), 0.5), discard=22),
        ),
        "2": ThesisSet(
            "Two tight blobs far apart", "fitted", _diagonal(2, (77, 1, 0.03), (159, 7, 0.15))
        ),
        "3": ThesisSet("A wide and a tight blob, 30 points", "exact", _wide_and_tight(15)),
        "4": ThesisSet("A wide and a tight blob, 100 points", "exact", _wide_and_tight(50)),
        "5": ThesisSet("A wide and a tight blob, 1,050 points", "exact", _wide_and_tight(525)),
        "6": ThesisSet(
            "Three blobs of very different sizes",
            "exact",
            _blobs((20, (1, 5), 1), (100, (4, 0), 1), (500, (6, 6), 1)),
        ),
        "7": ThesisSet("Three round blobs", "exact", _triangle(0.2, 0.3, 0.35), seed=123),
        "8": ThesisSet(
            "Two blobs and three far points in 3-D",
            "fitted",
            _diagonal(3, (138, 8.7, 0.49), (174, 5.8, 1.04), (3, 0.05, 0.04)),
        ),
        "9": ThesisSet(
            "Four blobs of growing spread in 3-D",
            "fitted",
            _diagonal(3, (188, 0.14, 0.05), (111, 2.66, 0.54), (89, 5.18, 0.54), (132, 7.71, 0.91)),
        ),
        "10": ThesisSet(
            "Two pairs of blobs in 3-D",
            "fitted",
            _diagonal(
                3, (152, 0.72, 0.22), (168, 2.59, 0.48), (148, 6.23, 0.34), (165, 8.05, 0.65)
            ),
        ),
        "11": ThesisSet(
            "Four blobs of very different spreads in 3-D",
            "fitted",
            _diagonal(3, (77, 0.08, 0.03), (73, 4.95, 0.59), (159, 7.46, 0.18), (74, 9.92, 0.02)),
        ),
        "12": ThesisSet(
            "Four blobs in 10-D",
            "invented",
            _diagonal(10, (210, 1, 0.3), (210, 3.5, 0.6), (209, 6, 0.4), (209, 8.5, 0.8)),
        ),
        "13": ThesisSet("A blob inside a ring", "exact", _ring),
        "14": ThesisSet("Three blobs and a curve", "exact", _curve),
        "15": ThesisSet("Three spiral arms", "exact", _spirals([100] * 3)),
        "15a": ThesisSet("Three dense spiral arms", "invented", _spirals([334, 333, 333])),
        "16": ThesisSet("Three noisy spiral arms", "exact", _spirals([100] * 3, (0.1, 0.2, 0.3))),
        "17": ThesisSet("Three blobs and a long bar", "exact", _bar, seed=123),
        "18": ThesisSet(
            "Two stretched blobs and a round one",
            "exact",
            _triangle((0.5, 0.2), 0.3, (0.2, 0.35)),
            seed=123,
        ),
        "demo": ThesisSet(
            "The author's demonstration, three blobs in 3-D",
            "exact",
            _diagonal(3, (33, -2, 0.5), (33, 0, 0.3), (33, 3, 0.4)),
        ),
    }
)


def thesis(name: str | int) -> Labelled:
    """The points and true labels (from 0) of one of `THESIS_SETS`.

    >>> X, y = thesis("13")
    >>> X.shape, np.bincount(y).tolist()
    ((500, 2), [250, 250])
    """
    if str(name) not in THESIS_SETS:
        raise ValueError(f"There is no thesis set {name!r}. Choose from {', '.join(THESIS_SETS)}.")
    chosen = THESIS_SETS[str(name)]
    return labelled(chosen.recipe(RRandom(chosen.seed)))
