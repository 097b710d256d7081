"""What the pointer does to the points. A quick drag is reported only here and there."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

_RADIUS = 0.05  # as a share of the canvas
_STRIDE = 0.3  # between the stops along a drag, in radii
_NIB = 0.5  # how far a stroke reaches to each side, in radii
_CLICK_PUFF = 12
_DRAG_PUFF = 2
_DIGITS = 3  # a pointer can tell no more places apart on the canvas


class Brush(NamedTuple):
    corners: np.ndarray  # of the canvas

    @property
    def radius(self) -> np.ndarray:
        return _RADIUS * np.ptp(self.corners, axis=0)

    def placed(self, points: np.ndarray) -> np.ndarray:
        """Round points, so that the coordinates which are shown are their exact ones."""
        decimals = _DIGITS - int(np.log10(np.ptp(self.corners, axis=0).min()) // 1)
        return points.round(decimals) + 0.0  # which turns −0 into 0

    def covers(self, points: np.ndarray) -> np.ndarray:
        return (points == points.clip(*self.corners)).all(axis=1)

    def stops(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Return evenly spaced places from `start` to `end`, both included."""
        return np.linspace(start, end, max(int(np.ceil(self._strides(start, end))), 1) + 1)

    def erase(self, points: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Return the points that a drag leaves."""
        distances = cdist(points / self.radius, self.stops(start, end) / self.radius)
        return points[distances.min(axis=1) > 1]

    def spray(self, start: np.ndarray, end: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Return the points that a drag adds: as many for each length, however slow it is."""
        count = int(_DRAG_PUFF * self._strides(start, end) + rng.random())  # rounded by lot
        centres = np.linspace(start, end, count + 1)[1:]
        return self._on_canvas(centres + self.offsets(count, rng) * self.radius)

    def offsets(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return how far points land from the pointer, in radii.

        They fill a disc evenly, as stray points would tie a stroke to the one beside it.
        """
        distances = _NIB * np.sqrt(rng.random((count, 1)))
        angles = rng.uniform(0, 2 * np.pi, count)
        return distances * np.column_stack([np.cos(angles), np.sin(angles)])

    def puff(self, at: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Return the points that a click adds: a small normal cloud."""
        return self._on_canvas(rng.normal(at, self.radius / 2, (_CLICK_PUFF, 2)))

    def _strides(self, start: np.ndarray, end: np.ndarray) -> float:
        return float(np.hypot(*((end - start) / self.radius)) / _STRIDE)

    def _on_canvas(self, points: np.ndarray) -> np.ndarray:
        points = self.placed(points)
        return points[self.covers(points)]
