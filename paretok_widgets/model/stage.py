"""One clustering as plain arrays: where a new row lies, whose label it takes, and if it is novel.

Saved files depend on this arithmetic, so it stays as it is whatever becomes of the methods.
"""

from typing import NamedTuple

import numpy as np

from ..graph.neighbours import nearest_known


class Coordinates(NamedTuple):
    """What is done to the features, in this order. Arrays have an entry for each one taken."""

    features: np.ndarray  # (d,) which of them are taken
    offset: np.ndarray  # (d,) log(value + offset) replaces the value, unless this is NaN
    fences: np.ndarray  # (2, d) what lies beyond these is shrunk to its log
    centre: np.ndarray  # (d,)
    spread: np.ndarray  # (d,)
    axes: np.ndarray | None  # (r, d) orthonormal

    def scale(self, values: np.ndarray) -> np.ndarray:
        """Do everything but the projection."""
        x, logged = values[:, self.features], ~np.isnan(self.offset)
        x[:, logged] = np.log(np.maximum(x[:, logged] + self.offset[logged], 1e-300))
        inside = np.clip(x, *self.fences)
        beyond = np.nonzero(inside != x)
        excess, third = (x - inside)[beyond], (self.fences[1] - self.fences[0])[beyond[1]] / 3
        inside[beyond] += np.sign(excess) * third * np.log1p(np.abs(excess) / third)
        return (inside - self.centre) / self.spread

    def project(self, scaled: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(scaled if self.axes is None else scaled @ self.axes.T)

    def residuals(self, scaled: np.ndarray) -> np.ndarray:
        """Return the length of what the projection drops of each row."""
        if self.axes is None:
            return np.zeros(len(scaled))
        return np.linalg.norm(scaled - self.project(scaled) @ self.axes, axis=1)


class Limits(NamedTuple):
    """A row that passes any of these is novel."""

    reach: np.ndarray  # (m,) its distance from the nearest anchor
    bounds: np.ndarray  # (2, d) each of its scaled features
    residual: float


class Match(NamedTuple):
    """New rows, each with its nearest anchor."""

    scaled: np.ndarray  # (n, d)
    anchors: np.ndarray  # (n,)
    distances: np.ndarray  # (n,)


class Stage(NamedTuple):
    """The clustering of all rows, or that of one cluster which was split."""

    parent: int  # the cluster that it divides; all rows start in cluster 0
    coordinates: Coordinates
    anchors: np.ndarray  # (m, r) known rows in those coordinates
    partitions: np.ndarray  # (K, m) their labels for 1…K parts
    limits: Limits

    def match(self, values: np.ndarray) -> Match:
        scaled = self.coordinates.scale(values)
        indices, squared = nearest_known(self.anchors, self.coordinates.project(scaled))
        return Match(scaled, indices[:, 0], np.sqrt(squared[:, 0]))

    def labels(self, match: Match, parts: int) -> np.ndarray:
        """Give each row the label of its nearest anchor."""
        return self.partitions[parts - 1, match.anchors]

    def novel(self, match: Match) -> np.ndarray:
        scaled, anchors, distances = match
        reach, (low, high), residual = self.limits
        extreme = ((scaled < low) | (scaled > high)).any(axis=1)
        is_anchor = distances <= 1e-9 * reach[anchors]
        aside = (self.coordinates.residuals(scaled) > residual) & ~is_anchor
        return (distances > reach[anchors]) | extreme | aside
