"""Reference data: the single cloud in which gaps are likeliest to arise by chance.

Of all distributions with one mode, the uniform one comes nearest to having two.

References
----------
Hartigan and Hartigan (1985), The dip test of unimodality, Annals of Statistics 13(1).
"""

from typing import NamedTuple

import numpy as np

from ... import tuning
from ...graph.neighbours import find_neighbours
from ...preparation.components import principal_axes


class Cloud(NamedTuple):
    """An evenly filled box with the data's spread along each of its principal axes."""

    n: int
    spreads: np.ndarray  # standard deviations
    is_curve: bool  # if so the box is a line, whose chance gaps are wider than those of a plane

    def draw(self, rng: np.random.Generator) -> np.ndarray:
        return rng.uniform(-1, 1, (self.n, len(self.spreads))) * self.spreads * np.sqrt(3)


def fit_cloud(points: np.ndarray) -> tuple[np.ndarray, Cloud]:
    """Return the points on their principal axes, and the cloud to compare them with.

    Examples
    --------
    >>> corners = np.array([[0.0, 0], [0, 6], [4, 0], [4, 6]])
    >>> fit_cloud(corners.repeat(5, axis=0))[1].spreads.tolist()
    [3.0, 2.0]
    """
    centred = points - points.mean(axis=0)
    variances, axes = principal_axes(centred, points.shape[1])
    turned = np.ascontiguousarray(centred @ axes.T)
    is_curve = len(axes) > 1 and lies_along_curves(turned)
    return turned, Cloud(len(points), np.sqrt(variances[:1] if is_curve else variances), is_curve)


def lies_along_curves(points: np.ndarray) -> bool:
    """Tell whether most neighbourhoods of some size stretch in a single direction.

    The thicker a stroke is, the more neighbours it takes to show.

    Examples
    --------
    >>> angles = np.linspace(0, 6, 100)
    >>> lies_along_curves(np.column_stack([np.cos(angles), np.sin(angles)]))
    True
    """
    n_small = sum(size < len(points) // tuning.CURVE_PARTS for size in tuning.CURVE_NEIGHBOURS)
    sizes = tuning.CURVE_NEIGHBOURS[: n_small + 1]  # larger ones span much of the table
    around = points[find_neighbours(points, sizes[-1]).indices]
    return any(_are_most_stretched(around[:, :size]) for size in sizes)


def _are_most_stretched(neighbourhoods: np.ndarray) -> bool:
    """Tell whether most of them, shape (n, size, d), have `CURVE` of their variance on a line."""
    offsets = neighbourhoods - neighbourhoods.mean(axis=1, keepdims=True)
    _, size, d = offsets.shape
    scatters = offsets.mT @ offsets if d < size else offsets @ offsets.mT  # the same eigenvalues
    needed = tuning.CURVE * np.einsum("nii->n", scatters)
    # No eigenvalue exceeds the matrix's norm, which as a rule settles it far more cheaply.
    hopeful = np.einsum("nij,nij->n", scatters, scatters) > needed**2
    if hopeful.mean() <= 0.5:
        return False
    largest = np.linalg.eigvalsh(scatters[hopeful])[:, -1]
    return bool(np.count_nonzero(largest > needed[hopeful]) > len(offsets) / 2)
