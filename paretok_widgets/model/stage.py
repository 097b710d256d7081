"""One clustering as plain arrays: where a new row lies, whose label it takes, and if it is novel.

Saved files depend on this arithmetic, so it stays as it is whatever becomes of the methods.
"""

from typing import NamedTuple

import numpy as np

from ..frontend import compiling  # noqa: F401  (a match may have to compile)
from ..graph.neighbours import nearest_known
from ..preparation.scaling import Scaling

_SAME_ROW = 1e-9  # of an anchor's reach: a row this near differs from it by rounding alone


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
    scaling: Scaling
    anchors: np.ndarray  # (m, r) known rows as points
    partitions: np.ndarray  # (K, m) their labels for 1…K parts
    limits: Limits
    parts: int  # how many the saved clusters take
    merges: tuple[tuple[int, ...], ...]  # the clusters that were then joined, in turn

    def match(self, values: np.ndarray) -> Match:
        scaled = self.scaling.scale(values)
        indices, squared = nearest_known(self.anchors, self.scaling.project(scaled))
        return Match(scaled, indices[:, 0], np.sqrt(squared[:, 0]))

    def labels(self, match: Match, parts: int) -> np.ndarray:
        """Give each row the label of its nearest anchor."""
        return self.partitions[parts - 1, match.anchors]

    def novel(self, values: np.ndarray, match: Match) -> np.ndarray:
        """A value below the floor of its logs is labelled as if it were there, but may be novel."""
        scaled, anchors, distances = match
        if np.isfinite(floor := self.scaling.floor).any():
            scaled = self.scaling._replace(floor=np.full(len(floor), -np.inf)).scale(values)
        reach, (low, high), residual = self.limits
        extreme = ((scaled < low) | (scaled > high)).any(axis=1)
        is_anchor = distances <= _SAME_ROW * reach[anchors]
        aside = (self.scaling.residuals(match.scaled) > residual) & ~is_anchor
        return (distances > reach[anchors]) | extreme | aside
