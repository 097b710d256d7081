"""Generated test data with known clusters. Label 0 marks noise; clusters count from 1."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from scipy.spatial.distance import pdist

Rng = np.random.Generator
Labelled = tuple[np.ndarray, np.ndarray]
Case = tuple[str, np.ndarray, list[np.ndarray]]


def stack(parts: list[np.ndarray]) -> Labelled:
    return np.vstack(parts), np.repeat(np.arange(1, len(parts) + 1), [len(p) for p in parts])


def log_uniform(rng: Rng, low: float, high: float) -> int:
    return round(np.exp(rng.uniform(np.log(low), np.log(high))))


def turned(rng: Rng, points: np.ndarray) -> np.ndarray:
    return points @ np.linalg.qr(rng.normal(size=(points.shape[1],) * 2))[0]


def arc(rng: Rng, n: int, radius: float, sd: float, turns: float = 1) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi * turns, n)
    return radius * np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, sd, (n, 2))


def disc(rng: Rng, n: int, inner: float = 0) -> np.ndarray:
    return arc(rng, n, 1, 0) * np.sqrt(rng.uniform(inner**2, 1, (n, 1)))


def packed(rng: Rng, parts: list[np.ndarray], radii: np.ndarray) -> Labelled:
    """Move each part outwards from the origin until its ball clears those already placed."""
    centres = np.zeros((len(parts), parts[0].shape[1]))
    for i in range(1, len(parts)):
        step = rng.normal(size=centres.shape[1])
        while (np.linalg.norm(centres[:i] - centres[i], axis=1) < radii[:i] + radii[i]).any():
            centres[i] += step / np.linalg.norm(step) * radii[i] / 10
    return stack([part + centre for part, centre in zip(parts, centres, strict=True)])


def gaussians(rng: Rng, sizes: list[int], sds: np.ndarray, gap: float, dim: int = 2) -> Labelled:
    """Round clusters whose neighbours lie `gap` standard deviations apart."""
    parts = [rng.normal(0, sd, (n, dim)) for n, sd in zip(sizes, sds, strict=True)]
    return packed(rng, parts, sds * gap / 2)


def touching(rng: Rng) -> Labelled:
    k = rng.integers(2, 10)
    return gaussians(rng, [log_uniform(rng, 80, 500)] * k, np.ones(k), rng.uniform(3.5, 4.5))


def unequal_sizes(rng: Rng) -> Labelled:
    k = rng.integers(3, 7)
    sizes = [log_uniform(rng, 25, 1000) for _ in range(k)]
    return gaussians(rng, sizes, np.ones(k), rng.uniform(5, 7), rng.integers(2, 4))


def unequal_densities(rng: Rng) -> Labelled:
    k = rng.integers(3, 7)
    sizes = [log_uniform(rng, 60, 300) for _ in range(k)]
    return gaussians(rng, sizes, np.exp(rng.uniform(0, 2, k)), rng.uniform(5, 7))


def many(rng: Rng) -> Labelled:
    k = rng.integers(15, 51)
    return gaussians(rng, [log_uniform(rng, 25, 120)] * k, np.ones(k), rng.uniform(5, 8))


def tiny(rng: Rng) -> Labelled:
    k = rng.integers(2, 5)
    sizes = [max(30 // k, log_uniform(rng, 10, 25))] * k
    return gaussians(rng, sizes, np.ones(k), rng.uniform(6, 10), rng.integers(2, 5))


def large(rng: Rng) -> Labelled:
    k = rng.integers(3, 9)
    sizes = [100, *(19_900 * rng.dirichlet(np.full(k - 1, 3))).astype(int)]
    return gaussians(rng, sizes, np.ones(k), rng.uniform(7, 9), rng.integers(2, 6))


def nested_groups(rng: Rng) -> Labelled:
    """Near pairs and triples of clusters, far from the other groups."""
    groups = [rng.integers(1, 4) for _ in range(3)]
    made = [gaussians(rng, [120] * k, np.ones(k), 5) for k in groups]
    return stack([x[y == c] + 40 * i for i, (x, y) in enumerate(made) for c in np.unique(y)])


def near_and_far(rng: Rng) -> Labelled:
    """Two plain groups side by side and others well away, with a size that all columns share."""
    dim, far = rng.integers(2, 8), rng.integers(1, 3)
    sizes = [log_uniform(rng, 40, 200) for _ in range(2 + far)]
    parts = [rng.normal(size=(n, dim)) for n in sizes]
    radii = np.r_[[rng.uniform(2.5, 3.2)] * 2, rng.uniform(6, 11, far)]
    points, labels = packed(rng, parts, radii)
    return points + rng.normal(0, rng.uniform(0, 1), (len(points), 1)), labels


def ellipses(rng: Rng) -> Labelled:
    k, dim = rng.integers(3, 11), rng.choice([2, 2, 3, 10])
    sds = np.exp(rng.uniform(-1.5, 0, (k, dim)))
    parts = [turned(rng, rng.normal(size=(log_uniform(rng, 50, 400), dim)) * sd) for sd in sds]
    return packed(rng, parts, 2.1 * sds.max(axis=1))


def parallel(rng: Rng) -> Labelled:
    n, length, gap = log_uniform(rng, 80, 500), rng.uniform(5, 15), rng.uniform(5.5, 9)
    parts = [rng.normal([0, gap * i], [length, 1], (n, 2)) for i in range(rng.integers(2, 5))]
    points, labels = stack(parts)
    return turned(rng, points), labels


def rings(rng: Rng) -> Labelled:
    n, sd = log_uniform(rng, 100, 700), rng.uniform(0.02, 0.1)
    return stack([arc(rng, n, 0.4 + i, sd) for i in range(rng.integers(2, 4))])


def moons(rng: Rng) -> Labelled:
    n, sd = log_uniform(rng, 100, 1500), rng.uniform(0.03, 0.1)
    return stack([arc(rng, n, 1, sd, 0.5), [1, 0.5] - arc(rng, n, 1, sd, 0.5)])


def spirals(rng: Rng) -> Labelled:
    arms, n = rng.integers(2, 4), log_uniform(rng, 150, 800)
    t = np.sqrt(np.linspace(2**2, rng.uniform(7, 11) ** 2, n))
    curves = [t * np.exp(1j * (t + 2 * np.pi * arm / arms)) for arm in range(arms)]
    sd = rng.uniform(0, 0.15)
    return stack([np.c_[c.real, c.imag] + rng.normal(0, sd, (n, 2)) for c in curves])


def mixed_shapes(rng: Rng, least: int = 80) -> Labelled:
    """Discs, bars, rings, crescents and round clusters, each inside a unit circle."""
    makers = [
        lambda n: disc(rng, n),
        lambda n: disc(rng, n, 0.7),
        lambda n: rng.uniform(-1, 1, (n, 2)) * [0.95, 0.2],
        lambda n: rng.uniform(-0.7, 0.7, (n, 2)),
        lambda n: arc(rng, n, 0.9, 0.05, 0.6),
        lambda n: rng.normal(0, 0.35, (n, 2)),
    ]
    chosen = rng.integers(len(makers), size=rng.integers(3, 9))
    parts = [turned(rng, makers[i](log_uniform(rng, least, 6 * least))) for i in chosen]
    return packed(rng, parts, np.full(len(parts), 1.15))


def with_noise(rng: Rng, points: np.ndarray, labels: np.ndarray) -> Labelled:
    count = int(len(points) * rng.uniform(0.05, 0.25))
    noise = rng.uniform(points.min(axis=0), points.max(axis=0), (count, points.shape[1]))
    return np.vstack([points, noise]), np.r_[labels, np.zeros(count, int)]


def plain(rng: Rng, dim: int) -> Labelled:
    k = rng.integers(2, 7)
    return gaussians(rng, [log_uniform(rng, 60, 300) for _ in range(k)], np.ones(k), 7, dim)


def noisy_shapes(rng: Rng) -> Labelled:
    return with_noise(rng, *mixed_shapes(rng, 200))


def noisy_blobs(rng: Rng) -> Labelled:
    return with_noise(rng, *plain(rng, rng.integers(2, 5)))


def irrelevant_columns(rng: Rng) -> Labelled:
    points, labels = plain(rng, 2)
    extra = rng.normal(0, rng.uniform(1, 4), (len(points), rng.integers(2, 11)))
    return np.hstack([points, extra]), labels


def rounded(rng: Rng) -> Labelled:
    points, labels = plain(rng, rng.integers(1, 5))
    return np.round(points / rng.uniform(0.5, 1.5)), labels


def skewed(rng: Rng) -> Labelled:
    k, dim = rng.integers(2, 6), rng.integers(2, 6)
    parts = [
        turned(rng, rng.gamma(3, 0.58, (log_uniform(rng, 80, 500), dim)) - 1.7) for _ in range(k)
    ]
    return packed(rng, parts, np.full(k, 3.2))


KINDS: list[Callable[[Rng], Labelled]] = [
    *(touching, unequal_sizes, unequal_densities, many, tiny, large, nested_groups, ellipses),
    *(parallel, rings, moons, spirals, mixed_shapes, noisy_shapes, noisy_blobs),
    *(irrelevant_columns, rounded, skewed, near_and_far),
]


def shapes(rng: Rng) -> Iterator[Case]:
    for kind in KINDS:
        for draw in range(6):
            points, labels = kind(rng)
            yield f"{kind.__name__}-{draw}", points, [labels]


def scattered_blobs(rng: Rng, dim: int, k: int, gap: float) -> Labelled:
    """Round clusters at random centres, the nearest two of which lie `gap` apart."""
    centres = rng.normal(size=(k, dim))
    centres *= gap / pdist(centres).min()
    return stack(
        [rng.normal(c, rng.uniform(0.6, 1.1), (rng.integers(50, 250), dim)) for c in centres]
    )


def blobs(rng: Rng) -> Iterator[Case]:
    for dim, k, gap in product((5, 10, 30, 100), (3, 6, 12), (5, 8)):
        points, labels = scattered_blobs(rng, dim, k, gap)
        yield f"{dim}d-{k}k-gap{gap}", points, [labels]


def units(rng: Rng) -> Iterator[Case]:
    for dim, k in product((2, 3, 5, 8, 12), (2, 3, 4, 6)):
        points, labels = scattered_blobs(rng, dim, k, 8)
        yield f"{dim}d-{k}k", points * 10 ** rng.uniform(-2, 3, dim), [labels]


def embeddings(rng: Rng) -> Iterator[Case]:
    """Topics as directions in hundreds of dimensions, with lengths that mean nothing."""
    for dim, k in product((128, 384, 768), (3, 8, 20, 40)):
        points, labels = scattered_blobs(rng, dim, k, np.sqrt(dim) / 2 + 4)
        yield f"{dim}d-{k}k", points * rng.lognormal(0, 0.7, (len(points), 1)), [labels]


def mixed_up(rng: Rng, points: np.ndarray) -> np.ndarray:
    return points @ rng.normal(size=(points.shape[1],) * 2)


SINGLE_SHAPES: dict[str, Callable[[Rng, int, int], np.ndarray]] = {
    "uniform": lambda rng, n, d: rng.uniform(size=(n, d)),
    "normal": lambda rng, n, d: rng.normal(size=(n, d)),
    "correlated": lambda rng, n, d: mixed_up(rng, rng.normal(size=(n, d))),
    "skewed": lambda rng, n, d: rng.lognormal(0, 0.6, (n, d)),
    "heavy-tailed": lambda rng, n, d: rng.standard_t(4, (n, d)),
    "thin": lambda rng, n, d: turned(rng, rng.uniform(size=(n, d)) * 30.0 ** -np.sign(range(d))),
    "curved": lambda rng, n, d: arc(rng, n, 1, 0.01 * d, rng.choice([0.5, 1])),
    "rounded": lambda rng, n, d: np.round(rng.normal(0, rng.uniform(0.7, 4), (n, d))),
    "counts": lambda rng, n, d: rng.poisson(rng.uniform(0.5, 6, d), (n, d)),
    "mixed-units": lambda rng, n, d: rng.exponential(10 ** rng.uniform(-2, 3, d), (n, d)),
}


def single(rng: Rng) -> Iterator[Case]:
    for shape, n, dim in product(SINGLE_SHAPES, (50, 200, 1000, 4000), (1, 2, 3, 5, 20)):
        yield f"{shape} {n}x{dim}", SINGLE_SHAPES[shape](rng, n, dim), [np.ones(n, int)]
