"""Generated tables with the faults of real ones. Each kind returns a table and its true labels."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from .shapes import Case, Rng, arc, gaussians, stack

Kind = Callable[[Rng], tuple[pd.DataFrame | np.ndarray, np.ndarray]]


def normals(rng: Rng, centres: list, sizes: list[int]) -> tuple[np.ndarray, np.ndarray]:
    pairs = zip(centres, sizes, strict=True)
    return stack([rng.normal(centre, 1, (size, len(centre))) for centre, size in pairs])


def shoppers(rng: Rng):
    """Whole-number incomes and scores: a dense middle and four sparse corners."""
    corners = [(x, y) for x in (20, 80) for y in (18, 82)]
    parts = [rng.uniform(-15, 15, (30, 2)) + corner for corner in corners]
    points, labels = stack([rng.normal(50, 6, (80, 2)), *parts])
    return pd.DataFrame(points.round(), columns=["income", "score"]), labels


def small_group(rng: Rng):
    return normals(rng, [(0, 0, 0), (20, 0, 0), (0, 25, 0)], [400, 150, 12])


def few_rows(rng: Rng):
    return normals(rng, [(0, 0), (25, 0), (0, 25), (25, 25)], [5] * 4)


def few_patterns(rng: Rng):
    labels = np.repeat([1, 2, 3], 60)
    return np.array([[1, 0, 0, 1, 5], [0, 1, 0, 1, 1], [0, 0, 1, 0, 9.0]])[labels - 1], labels


def noise_columns(rng: Rng):
    points, labels = gaussians(rng, [90] * 3, np.ones(3), 9)
    return np.c_[points, rng.normal(0, 20, (270, 12))], labels


def unrelated_codes(rng: Rng):
    points, labels = gaussians(rng, [100] * 3, np.ones(3), 7, 3)
    codes = {
        "a": rng.integers(2015, 2019, 300),
        "b": (rng.random(300) < 0.15) * 1,
        "c": rng.choice([10, 20, 70], 300),
    }
    return pd.DataFrame(points * [1, 30, 900], columns=list("xyz")).assign(**codes), labels


def money(rng: Rng):
    points, labels = gaussians(rng, [250, 120, 80], np.ones(3), 6, 3)
    return np.exp(7 + 0.7 * points).round(2), labels


def overlapping(rng: Rng):
    return normals(rng, [(0, 0, 0), (4, 0, 0), (2, 3.5, 0)], [130] * 3)


def differing_in_shape(rng: Rng):
    """Two kinds of animal, each of many sizes."""
    points, labels = normals(rng, [(0, 0, 0, 0, 0), (3, -3, 2, -2, 0)], [80, 80])
    return points + rng.normal(0, 3, (160, 1)), labels


def answers(rng: Rng):
    labels = np.repeat([1, 2, 3], 90)
    typical = np.array([np.roll(np.arange(12) % 3, shift) for shift in range(3)])[labels - 1]
    given = np.where(rng.random(typical.shape) < 0.7, typical, rng.integers(3, size=typical.shape))
    return pd.DataFrame(np.array(["yes", "no", "unsure"])[given]).add_prefix("q"), labels


def documents(rng: Rng):
    """TF-IDF of short texts, a third of whose words belong to their topic."""
    labels, zipf = np.repeat([1, 2, 3, 4], 60), 1 / np.arange(1, 201)
    topical = [np.outer(labels == topic, 1.7 * zipf) for topic in range(1, 5)]
    counts = rng.poisson(np.hstack([np.outer(labels > 0, 3.4 * zipf), *topical]))
    weights = counts * np.log(240 / (1 + np.count_nonzero(counts, axis=0)))
    return weights / np.linalg.norm(weights, axis=1, keepdims=True), labels


GROUPS: list[Kind] = [
    *(shoppers, small_group, few_rows, few_patterns, noise_columns, unrelated_codes),
    *(money, overlapping, differing_in_shape, answers, documents),
]


def with_binned_copy(rng: Rng) -> np.ndarray:
    points = rng.normal(60, 15, (350, 2))
    return np.c_[points, points[:, 0] // 15]


def bent(rng: Rng) -> np.ndarray:
    along = rng.normal(size=400)
    return np.c_[along, 0.4 * along**2] + rng.normal(0, 0.35, (400, 2))


CLOUDS: dict[str, Callable[[Rng], pd.DataFrame | np.ndarray]] = {
    "floored": lambda rng: rng.normal(0.3, 1, (600, 3)).clip(0),
    "wild tails": lambda rng: rng.standard_t(1, (350, 3)),
    "rating": lambda rng: np.c_[rng.normal(size=(250, 3)), rng.integers(1, 8, 250)],
    "flag": lambda rng: np.c_[rng.normal(size=(300, 2)), rng.random(300) < 0.2],
    "binned copy": with_binned_copy,
    "one attitude": lambda rng: rng.normal(rng.normal(4, 1, (350, 1)), 1, (350, 8)).round(),
    "categories": lambda rng: pd.DataFrame(rng.choice(list("abc"), (250, 6))),
    "sparse": lambda rng: rng.exponential(size=(300, 60)) * (rng.random((300, 60)) < 0.04),
    "ring": lambda rng: arc(rng, 80, 1, 0.03),
    "bent": bent,
    "odd rows": lambda rng: normals(rng, [(0, 0, 0), (12, 12, 0)], [300, 6])[0],
}


def groups(rng: Rng) -> Iterator[Case]:
    for kind in GROUPS:
        table, labels = kind(rng)
        yield kind.__name__, table, [labels]


def clouds(rng: Rng) -> Iterator[Case]:
    for name, draw in CLOUDS.items():
        table = draw(rng)
        yield name, table, [np.ones(len(table), int)]
