"""Shapes for teaching. Each returns `n` points in the plane and their true labels."""

import numpy as np

from .groups import Labelled, labelled, polar


def blobs(n: int = 300, k: int = 3, spread: float = 1.0, *, random_state: int = 0) -> Labelled:
    """`k` round groups on a circle, each 8 units from the next.

    >>> X, y = blobs(100, k=3)
    >>> X.shape, np.bincount(y).tolist()
    ((100, 2), [34, 33, 33])
    """
    sizes = _shares(n, k)
    rng = np.random.default_rng(random_state)
    centres = polar(4 / np.sin(np.pi / k) if k > 1 else 0, 2 * np.pi * np.arange(k) / k)
    return labelled(rng.normal(c, spread, (m, 2)) for c, m in zip(centres, sizes, strict=True))


def moons(n: int = 300, noise: float = 0.05, *, random_state: int = 0) -> Labelled:
    """Two interlocking half circles, which no straight line separates."""
    upper, lower = (polar(1, np.linspace(0, np.pi, size)) for size in _shares(n, 2))
    return _blurred(labelled([upper, np.array([1, 0.5]) - lower]), noise, random_state)


def rings(n: int = 400, k: int = 2, noise: float = 0.05, *, random_state: int = 0) -> Labelled:
    """`k` circles around one centre, of radius 1, 2, …"""
    circles = (
        polar(radius, np.linspace(0, 2 * np.pi, size, endpoint=False))
        for radius, size in enumerate(_shares(n, k), start=1)
    )
    return _blurred(labelled(circles), noise, random_state)


def outliers(n: int = 300, k: int = 3, n_outliers: int = 6, *, random_state: int = 0) -> Labelled:
    """`blobs`, with `n_outliers` of the points scattered far around them and labelled -1."""
    points, labels = blobs(n - n_outliers, k, random_state=random_state)
    rng = np.random.default_rng([random_state, 1])
    radius = np.linalg.norm(points, axis=1).max() * rng.uniform(1.5, 2.2, n_outliers)
    angle = 2 * np.pi * (np.arange(n_outliers) + rng.uniform(0, 0.6, n_outliers)) / n_outliers
    return np.vstack([points, polar(radius, angle)]), np.append(labels, np.full(n_outliers, -1))


def no_clusters(n: int = 300, *, uniform: bool = False, random_state: int = 0) -> Labelled:
    """One normal cloud, or a `uniform` square: the right answer is k = 1.

    The square is much like its own reference sets, so up to one draw in twenty is split by chance.
    """
    rng = np.random.default_rng(random_state)
    return labelled([rng.uniform(size=(n, 2)) if uniform else rng.normal(size=(n, 2))])


def _shares(n: int, k: int) -> list[int]:
    if not 1 <= k <= n:
        raise ValueError(f"Cannot share {n} points among {k} groups.")
    size, n_larger = divmod(n, k)
    return [size + 1 if group < n_larger else size for group in range(k)]


def _blurred(shape: Labelled, noise: float, random_state: int) -> Labelled:
    points, labels = shape
    return np.random.default_rng(random_state).normal(points, noise), labels
