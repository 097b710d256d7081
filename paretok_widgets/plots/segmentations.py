"""Several k side by side: how each divides the rows, how it scored, and how well it comes back."""

import numpy as np
import pandas as pd

from .bars import cluster_areas, rectangles
from .charts import rule, stems
from .drawing import Axis, Drawing, Tag, axis, dots, line, numbering
from .palette import ACCENT, INK, MUTED

_HALF_WIDTH = 0.38  # of a bar
_SEAM = 0.2  # between its parts, in percent
_TALL_ENOUGH = 5  # percent, for a part to have room for its share
_MOST_WRITTEN = 10  # bars that have room for those
_STABLE = 0.75


def segmentation_charts(table: pd.DataFrame, score_name: str) -> list[Drawing]:
    """`table` has the columns of `Result.segmentations`."""
    ks = table.index.to_numpy()
    best = int(table["recommended"].idxmax())
    x = _k_axis(ks)
    scores = _scores(table["score"], score_name, best)._replace(x=x)
    return [_sizes(table["sizes"], x, best), scores, _stability(table, x, best)]


def _k_axis(ks: np.ndarray) -> Axis:
    plain = numbering("Number of clusters, k", ks)
    ticks = {k: str(k) for k in ks} if np.ptp(ks) < 12 else plain.ticks
    return Axis(plain.label, ks.min() - 0.6, ks.max() + 0.6, ticks)


def _sizes(sizes: pd.Series, x: Axis, best: int) -> Drawing:
    """A stacked bar for each k, in the clusters' own colours."""
    outlines: list[list[np.ndarray]] = [[] for _ in range(sizes.index.max())]
    tags = []
    for k, counts in sizes.items():
        shares = 100 * np.array(counts) / sum(counts)
        for cluster, (top, share) in enumerate(zip(shares.cumsum(), shares, strict=True)):
            low = top - share + min(_SEAM, share / 4)
            high = top - min(_SEAM, share / 4)
            outlines[cluster].append(rectangles(k - _HALF_WIDTH, k + _HALF_WIDTH, low, high))
            if share >= _TALL_ENOUGH and x.high - x.low <= _MOST_WRITTEN + 1:
                tags.append(Tag(np.array([k, top - share / 2]), f"{share:.0f}"))
    y = axis("Share of the rows, %", np.array([0, 100]))._replace(low=0)
    return Drawing("Sizes", x, y, tags=tags).under(
        cluster_areas([np.vstack(each) for each in outlines]),
        dots(np.array([best, 104]), ACCENT, 14, f"recommended, k = {best}"),
    )


def _scores(scores: pd.Series, name: str, best: int) -> Drawing:
    is_share = name.startswith("Share")
    values = scores.to_numpy() * (100 if is_share else 1)
    label = f"{name}, %" if is_share else name
    chart = stems("Score", label, scores.index.to_numpy(), values, best)
    unscored = "A k without a stem has no score." if scores.isna().any() else ""
    layers = [layer._replace(name="") for layer in chart.layers]  # the first chart has the key
    return chart._replace(layers=layers, note=unscored)


def _stability(table: pd.DataFrame, x: Axis, best: int) -> Drawing:
    ks = table.index.to_numpy()
    mean, weakest = (np.column_stack([ks, table[name]]) for name in ("stability", "weakest"))
    drawing = Drawing("Stability", x, axis("Overlap in reruns", np.array([0, 1])))
    if np.isnan(mean[:, 1]).all():
        return drawing._replace(note="It was not measured.")
    return drawing.under(
        line(weakest, MUTED, 1),
        line(mean, INK, 1.5),
        dots(mean, INK, 10, "mean"),
        dots(mean[ks == best], ACCENT, 14),
        dots(weakest, MUTED, 6, "weakest cluster"),
        rule(x, _STABLE, MUTED, "stable"),
    )
