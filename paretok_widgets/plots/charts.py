"""The three charts that explain any result: the clusters, the Pareto front and the evidence."""

import numpy as np

from ..methods.auto.steps import AutoRun
from ..objectives.pareto import pareto_mask
from ..summaries.clustering import Clustering
from ..summaries.wording import counted
from .drawing import (
    Axis,
    Drawing,
    Layer,
    Tag,
    axis,
    cluster_dots,
    dashed,
    dots,
    line,
    numbering,
    segments,
    spaced,
)
from .palette import ACCENT, FAINT, INK, MUTED, PAPER
from .scene import Plane, Scene

_DISC = 20  # pixels: room for two digits
_USUAL_K = _FURTHER_K = 5
# Places for a cluster's number, in shares of the frame
_TAG_ROOM = 0.06
_MOST_TRIED = 300
_ABOVE_POINT = np.array([0, 0.035])  # which may be its cluster's only one
_ANYWHERE = np.mgrid[0.03:0.98:0.03, 0.03:0.98:0.03].reshape(2, -1).T


def clusters(scene: Scene, k: int, plane: Plane | None = None) -> Drawing:
    """The rows coloured by cluster, with outliers ringed and each cluster numbered."""
    xy = scene.xy_on(plane, k) if plane else scene.xy
    labels = scene.labels(k)
    title = counted(k, "cluster")
    if k != scene.result.k:
        title += " (not the answer)"
    elif scene.result.by_hand:
        title += " (chosen by hand)"
    drawing = scene.canvas(title, xy, plane).under(
        *outlier_rings(xy[scene.outliers], scene.dot_size), cluster_dots(xy, labels, scene.dot_size)
    )
    return numbered(drawing, xy, labels)


def outlier_rings(xy: np.ndarray, size: float) -> list[Layer]:
    """Layers that ring dots of `size` drawn on top of them."""
    return [dots(xy, INK, size + 6, "outlier")._replace(kind="rings"), dots(xy, PAPER, size + 3)]


def numbered(drawing: Drawing, xy: np.ndarray, labels: np.ndarray) -> Drawing:
    """Write every cluster's label by its most central point that leaves room for the others'.

    That way colour is not the only cue.
    """
    present, sizes = np.unique(labels, return_counts=True)
    if len(present) == 1:
        return drawing
    unit = drawing.to_unit(xy)
    places = np.full((len(present), 2), np.inf)
    for i in np.argsort(sizes, kind="stable"):  # the smallest has the fewest places to offer
        members = unit[labels == present[i]]
        own = _nearest_first(members, members.mean(axis=0))[:_MOST_TRIED] + _ABOVE_POINT
        tried = np.vstack([own, _nearest_first(_ANYWHERE, own[0])])
        room = np.linalg.norm(tried[:, None] - places, axis=2).min(axis=1)
        places[i] = tried[np.minimum(room, _TAG_ROOM).argmax()]
    low, high = drawing.corners
    tags = [Tag(low + at * (high - low), str(c)) for at, c in zip(places, present, strict=True)]
    return drawing._replace(tags=tags)


def _nearest_first(points: np.ndarray, to: np.ndarray) -> np.ndarray:
    return points[np.hypot(*(points - to).T).argsort(kind="stable")]


def objective_plane(title: str, pairs: np.ndarray) -> Drawing:
    """An empty drawing around some (connectivity, ss_within) pairs."""
    x, y = np.reshape(pairs, (-1, 2)).T
    return Drawing(title, axis("Connectivity", np.append(x, [0, 1])), axis("Sum of squares", y))


def with_candidates(
    drawing: Drawing,
    ks: np.ndarray,
    pairs: np.ndarray,
    pareto: np.ndarray,
    k: int | None,
    offered: np.ndarray,
) -> Drawing:
    """Add the best candidate of each k as a numbered disc, or as a dot where discs would clash.

    All that were `offered` and lie in the frame are small dots, and the front runs through them.
    """
    order = np.lexsort((ks, ~pareto, ks != k))
    has_disc = np.isin(np.arange(len(ks)), order[spaced(drawing, pairs[order], 0.09)])
    inside = (offered == offered.clip(*drawing.corners)).all(axis=1)
    best = offered[inside & pareto_mask(offered)]
    tints = np.where(ks == k, ACCENT, np.where(pareto, INK, FAINT))
    others = offered[inside & ~(offered[:, None] == pairs).all(axis=2).any(axis=1)]
    drawing = drawing.under(
        line(best[np.argsort(best[:, 0])], MUTED, 1.5), dots(others, MUTED, 3.5)
    )
    small = dots(pairs, INK, 6)._replace(
        parts=[pairs[~has_disc & pareto], pairs[~has_disc & ~pareto]], colours=[INK, MUTED]
    )
    digits = [
        Tag(pairs[i], str(ks[i]), INK if tints[i] == FAINT else PAPER)
        for i in np.flatnonzero(has_disc)
    ]
    return drawing.under(
        small,
        dots(pairs[has_disc & (tints == INK)], INK, _DISC, "on the front"),
        dots(pairs[has_disc & (tints == FAINT)], FAINT, _DISC, "dominated"),
        dots(pairs[ks == k], ACCENT, _DISC + 3, f"k = {k}"),
    )._replace(tags=[*drawing.tags, *digits])


def window(result: Clustering, k: int) -> np.ndarray:
    """Mark the candidates worth drawing: far larger k would only squash the rest."""
    voted = result.run.votes.choices if isinstance(result.run, AutoRun) else ()
    last = max(result.k, result.run.best_k, *result.alternatives, *voted, _USUAL_K) + _FURTHER_K
    return result.run.ks <= max(last, k)


def front(result: Clustering, k: int | None, also: np.ndarray | None = None) -> Drawing:
    """The candidates on the two objectives, in a frame that holds the pairs `also`."""
    run = result.run
    near = window(result, k or 1)
    pairs = run.objectives[near]
    plane = objective_plane("Pareto front", pairs if also is None else np.vstack([pairs, also]))
    drawing = with_candidates(plane, run.ks[near], pairs, run.pareto[near], k, run.offered)
    is_off = k in run.ks[~run.pareto]
    return drawing._replace(note=f"k = {k} is off the front." if is_off else "")


def evidence(result: Clustering, k: int) -> Drawing:
    """Each k's score: a distance for the thesis method, and for the default a share of the vote."""
    run = result.run
    if result.method == "thesis":
        labels = "Evidence by k", "Standard deviations"
        return stems(*labels, run.ks, run.scores, k, out=~run.pareto, why="dominated")
    near = window(result, k)
    shares = 100 * run.scores[near]
    label = "Share of the vote, %"
    chart = stems("The vote for each k", label, run.ks[near], shares, k, run.ks[near] == 1)
    note = "The vote says how to divide, not whether." if run.k == 1 < run.best_k else ""
    if np.isnan(shares).all():
        note = "Nothing was scored, so there was no vote."
    return chart._replace(y=axis(label, np.array([0, 100])), note=note)


def stems(
    title: str,
    label: str,
    ks: np.ndarray,
    values: np.ndarray,
    k: int,
    out: np.ndarray | bool = False,
    why: str = "",
) -> Drawing:
    """One stem for each of `ks`. Those that are `out` are greyed."""
    tops = np.column_stack([ks, values])
    known = np.isfinite(values)
    x = numbering("Number of clusters, k", ks)
    y = axis(label, np.append(values, 0))
    size = 10 if len(ks) <= 20 else 5
    grey = known & out & (ks != k)
    return Drawing(title, x, y).under(
        line(segments(tops[known] * [1, 0], tops[known]), FAINT, size / 4),
        dots(tops[known & ~grey], INK, size),
        dots(tops[grey], MUTED, size * 0.6, why),
        dots(np.nan_to_num(tops[ks == k]), ACCENT, 14, f"k = {k}"),
    )


def rule(x: Axis, height: float, tint: str, name: str) -> Layer:
    """A dashed line across a drawing."""
    return dashed(np.array([[x.low, height], [x.high, height]]), tint, 1.5, name)
