"""The sum behind a valley's depth, worked again from the windows that the method compared."""

from typing import NamedTuple

import numpy as np

from ... import tuning
from ...graph.valleys import Valley
from ...kernels.valley import densest_runs
from .auto_scene import AutoScene


class DepthSum(NamedTuple):
    """Arrays of two are for the fuller stretch on the left, and that on the right."""

    found: int  # points in the valley
    width: float  # of the valley
    spacing: float  # taken off that width
    beside: np.ndarray  # points in each stretch
    widths: np.ndarray  # of the stretches, as they count
    layers: float = 0  # spacings that the valley spans, if the allowance for drift applies

    @property
    def expected(self) -> np.ndarray:
        """The valley's points, were it as crowded as each stretch."""
        room = self.width - self.spacing
        return (self.found + self.beside) * room / (room + self.widths)

    @property
    def expected_beside(self) -> np.ndarray:
        return self.found + self.beside - self.expected

    @property
    def contrasts(self) -> np.ndarray:
        inside = self.found * np.log(self.found / self.expected)
        outside = self.beside * np.log(self.beside / self.expected_beside)
        return np.sqrt(2 * (inside + outside))


def window_counts(valley: Valley) -> np.ndarray:
    """Return the points that the method counted in each window of a valley whose depth is not 0."""
    on_left = np.signbit(valley.positions)
    left, across, right = valley.windows
    before, left_count = _side_counts(-valley.positions[on_left][::-1], -across[0], -left[::-1])
    after, right_count = _side_counts(valley.positions[~on_left], across[1], right)
    return np.array([left_count, before + after + 1, right_count])


def _side_counts(distances: np.ndarray, edge: float, stretch: np.ndarray) -> tuple[int, int]:
    """Count one side's points short of the valley's `edge`, and those in its `stretch`.

    The method counts in steps along a ladder, so it may take only some of the points that tie.
    """
    rungs, spans = densest_runs(distances)
    at_edge = np.searchsorted(distances[rungs], edge)
    return rungs[at_edge], rungs[(spans[at_edge] == stretch).all(axis=1)].max()


def depth_sum(scene: AutoScene, valley: Valley) -> DepthSum:
    """Count and measure the windows of a valley whose depth is not 0."""
    counts = window_counts(valley)
    spans = np.diff(valley.windows)[:, 0]
    widths = np.maximum(spans[::2], tuning.PEAK_WIDTH * spans[1])
    worked = DepthSum(int(counts[1]), spans[1], 0, counts[::2], widths)
    if valley.straight:
        return worked
    sides = valley.small, valley.large
    spacing = tuning.SLACK * sum(scene.run.radius[side].mean() for side in sides)
    if any(_is_round(scene, side) for side in sides):
        return worked._replace(spacing=spacing)
    return worked._replace(spacing=spacing, layers=min(worked.found, worked.width / spacing))


def _is_round(scene: AutoScene, members: np.ndarray) -> bool:
    doubt = len(members) ** -0.5  # the standard error of a correlation
    return scene.roundness(members) + doubt >= tuning.ROUNDNESS
