"""The Pareto chart with partitions that the search did not offer: an edit, or the user's labels."""

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.comparison import Agreement, objectives_of
from . import charts
from .drawing import Drawing, dots
from .palette import ACCENT, PAPER, colour


def front_with(result: Clustering, labels: Agreement | None = None) -> Drawing:
    """The candidates, with the clusters on show marked, and the user's `labels` as a ring."""
    ours = objectives_of(result, result.labels)[None] if result.origin else np.empty((0, 2))
    theirs = labels.objectives[None] if labels else np.empty((0, 2))
    drawing = charts.front(result, None if result.origin else result.k, np.vstack([ours, theirs]))
    if labels:  # the legend has room for three entries
        drawing = drawing._replace(
            layers=[
                each._replace(name="") if each.name == "dominated" else each
                for each in drawing.layers
            ]
        )
    # Beneath the candidates and wider than any, so that both show where they coincide.
    ring = (
        dots(theirs, colour(2), 32, "your labels")._replace(kind="rings"),
        dots(theirs, PAPER, 27),
    )
    return drawing.over(*ring[: 2 * len(theirs)]).under(dots(ours, ACCENT, 12, "edited"))
