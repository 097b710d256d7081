"""From groups of points to labelled data."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Labelled = tuple[Points, NDArray[np.int64]]


def labelled(groups: Iterable[Points]) -> Labelled:
    """Stack the groups, and label each point with its group's position."""
    groups = list(groups)
    return np.vstack(groups), np.repeat(np.arange(len(groups)), [len(group) for group in groups])


def polar(radius: Points | float, angle: Points) -> Points:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
