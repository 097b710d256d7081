"""Generated groups of a few rows each, far apart. Each kind gives a table and its labels."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .shapes import Case, Labelled, Rng, gaussians, log_uniform, stack


def assays(rng: Rng) -> Labelled:
    """A few samples, each measured several times in many channels."""
    k, each, width = rng.integers(3, 10), rng.integers(3, 8), log_uniform(rng, 8, 300)
    samples = rng.normal(0, rng.uniform(4, 8), (k, width))
    return stack([rng.normal(sample, 1, (each, width)) for sample in samples])


def many_samples(rng: Rng) -> Labelled:
    k, each, width = log_uniform(rng, 25, 120), rng.integers(8, 18), rng.integers(8, 16)
    return stack([rng.normal(centre, 1, (each, width)) for centre in rng.normal(0, 6, (k, width))])


def plate(rng: Rng) -> Labelled:
    """Tight spots in rows and columns."""
    rows, columns, each = rng.integers(2, 4), rng.integers(2, 7), rng.integers(6, 15)
    spots = np.argwhere(np.ones((rows, columns))) * rng.uniform(18, 40)
    return stack([rng.normal(spot, 1, (each, 2)) for spot in rng.normal(spots, rng.uniform(0, 2))])


def handfuls(rng: Rng) -> Labelled:
    k = rng.integers(2, 8)
    sizes = [rng.integers(5, 9)] * k
    return gaussians(rng, sizes, np.ones(k), rng.uniform(15, 40), rng.integers(2, 5))


def satellites(rng: Rng) -> Labelled:
    """One crowd, and two or three small groups well away from it."""
    sizes = [rng.integers(50, 100), *rng.integers(5, 13, rng.integers(2, 4))]
    return gaussians(rng, sizes, np.ones(len(sizes)), rng.uniform(8, 14), rng.integers(1, 4))


def love_or_hate(rng: Rng) -> tuple[pd.DataFrame, np.ndarray]:
    """Marks out of ten from two camps, beside columns that have nothing to do with them."""
    n = rng.integers(150, 500)
    loves, away = rng.random(n) < rng.uniform(0.35, 0.65), rng.choice(3, n, p=[0.5, 0.3, 0.2])
    others = {"height": rng.normal(170, 9, n), "minutes": rng.gamma(3, 10, n)}
    return pd.DataFrame({"mark": np.where(loves, 10 - away, away), **others}), loves + 1


KINDS = [assays, many_samples, plate, handfuls, satellites, love_or_hate]


def replicates(rng: Rng) -> Iterator[Case]:
    for kind in KINDS:
        for draw in range(4):
            table, labels = kind(rng)
            yield f"{kind.__name__}-{draw}", table, [labels]
