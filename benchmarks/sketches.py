"""Figures drawn as in the Sandbox. Strokes that touch make one cluster."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product

import numpy as np

from paretok_widgets.widgets.sandbox.brush import Brush

from .shapes import Case, Labelled, Rng, stack


class SoftBrush(Brush):
    """Its strokes fray at the edges, so they are harder to follow than the Sandbox's."""

    def offsets(self, count: int, rng: Rng) -> np.ndarray:
        return rng.normal(0, 0.5, (count, 2))


BRUSH = SoftBrush(np.array([[0.0, 0], [10, 10]]))


def dab(rng: Rng, x: float, y: float, clicks: int = 1) -> np.ndarray:
    return np.vstack([BRUSH.puff(np.array([x, y]), rng) for _ in range(clicks)])


def stroke(rng: Rng, path: np.ndarray | list, passes: int = 1) -> np.ndarray:
    legs = [*pairwise(np.array(path, float))] * passes
    return np.vstack([BRUSH.spray(start, end, rng) for start, end in legs])


def curve(radii: np.ndarray | float, start: float, end: float, count: int = 40) -> np.ndarray:
    """Return a path round the middle of the canvas, with its ends given in whole turns."""
    places = radii * np.exp(2j * np.pi * np.linspace(start, end, count))
    return np.c_[places.real, places.imag] + 5


def face(rng: Rng) -> Labelled:
    eyes = [dab(rng, x, rng.uniform(6.5, 7.5), rng.integers(1, 3)) for x in (3.2, 6.8)]
    mouth = curve(rng.uniform(2.8, 3.8), 0.57, 0.93, rng.integers(15, 50))
    return stack([*eyes, stroke(rng, mouth, rng.integers(1, 3))])


def dotted_rule(rng: Rng) -> Labelled:
    dots = [dab(rng, x, rng.uniform(6, 8)) for x in np.linspace(1.5, 8.5, rng.integers(2, 5))]
    return stack([*dots, stroke(rng, [(1, 2.5), (9, rng.uniform(2, 3.5))], rng.integers(1, 3))])


def dumbbell(rng: Rng) -> Labelled:
    """Two crowds with a bridge that is no thinner than they are, and a third crowd apart."""
    left, right, apart = (rng.normal(at, 0.5, (45, 2)) for at in [(2, 3), (8, 3), (5, 8)])
    bridge = stroke(rng, [(2, 3), (8, 3)], rng.integers(2, 5))
    return stack([np.vstack([left, bridge, right]), apart])


def bullseye(rng: Rng) -> Labelled:
    rim = stroke(rng, curve(rng.uniform(3, 4.2), 0, 1), rng.integers(1, 3))
    return stack([dab(rng, 5, 5, rng.integers(2, 6)), rim])


def letters(rng: Rng) -> Labelled:
    vee, ell = [(0.8, 8), (2.4, 2), (4, 8)], [(6.5, 8), (6.5, 2), (9.3, 2)]
    return stack([stroke(rng, path, rng.integers(1, 3)) for path in (vee, ell)])


FIGURES = [face, dotted_rule, dumbbell, bullseye, letters]
UNBROKEN: dict[str, Callable[[Rng], np.ndarray]] = {
    "loop": lambda rng: stroke(rng, curve(rng.uniform(2.5, 4), 0, 1)),
    "coil": lambda rng: stroke(rng, curve(np.linspace(0.8, 4.4, 90), 0, 1.9, 90)),
    "cross": lambda rng: np.vstack([stroke(rng, [(1, y), (9, 10 - y)]) for y in (2, 8)]),
    "zigzag": lambda rng: stroke(rng, [(1, 2), (3.5, 8), (6, 2), (9, 8)]),
}


def figures(rng: Rng) -> Iterator[Case]:
    for draw, figure in product(range(4), FIGURES):
        points, labels = figure(rng)
        yield f"{figure.__name__}-{draw}", points, [labels]


def strokes(rng: Rng) -> Iterator[Case]:
    for draw, name in product(range(4), UNBROKEN):
        points = UNBROKEN[name](rng)
        yield f"{name}-{draw}", points, [np.ones(len(points), int)]
