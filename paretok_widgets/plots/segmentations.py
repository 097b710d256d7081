"""Several k side by side: how each divides the rows, how it scored, and how well it comes back."""

import numpy as np
import pandas as pd

from .charts import rule, stems
from .drawing import Drawing, Layer, axis, dots, line, numbering
from .palette import ACCENT, INK, MUTED, colour

_HALF_WIDTH = 0.35  # of a bar
_STABLE = 0.75


def segmentation_charts(table: pd.DataFrame, score_name: str) -> list[Drawing]:
    """`table` has the columns of `Result.segmentations`."""
    ks, best = table.index.to_numpy(), int(table["recommended"].idxmax())
    scores = stems("Score", score_name, ks, table["score"].to_numpy(), best)
    return [_sizes(table["sizes"], best), scores, _stability(table, best)]


def _sizes(sizes: pd.Series, best: int) -> Drawing:
    """A stacked bar for each k, in the clusters' own colours."""
    outlines, tints = [], []
    for k, counts in sizes.items():
        edges = 100 * np.cumsum([0, *counts]) / sum(counts)
        across = k + _HALF_WIDTH * np.array([-1, 1, 1, -1, -1])
        for cluster in range(k):
            outlines.append(np.column_stack([across, edges[cluster + np.array([0, 0, 1, 1, 0])]]))
            tints.append(colour(cluster))
    x = numbering("Number of clusters, k", sizes.index.to_numpy())
    y = axis("Share of the rows, %", np.array([0, 104]))
    mark = dots(np.array([best, 105]), ACCENT, 10, "recommended")
    return Drawing("Sizes", x, y).under(Layer("areas", outlines, tints, 0), mark)


def _stability(table: pd.DataFrame, best: int) -> Drawing:
    ks = table.index.to_numpy()
    mean, weakest = (np.column_stack([ks, table[name]]) for name in ("stability", "weakest"))
    x, y = numbering("Number of clusters, k", ks), axis("Overlap in reruns", np.array([0, 1]))
    return Drawing("Stability", x, y).under(
        rule(x, _STABLE, MUTED, "stable"),
        line(weakest, MUTED, 1),
        dots(weakest, MUTED, 6, "weakest"),
        line(mean, INK, 1.5),
        dots(mean, INK, 9, "mean"),
        dots(mean[ks == best], ACCENT, 14),
    )
