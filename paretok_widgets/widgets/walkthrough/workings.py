"""How each measure is worked out: in words, and with one candidate's own numbers."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ... import tuning
from ...methods.auto.measures import MEASURES
from ...summaries.wording import listed
from ..views.html import number
from .auto_scene import AutoScene
from .sheets import fixed
from .step import K

_MOST_TERMS = 10  # clusters, whose numbers are listed
_IN_SPREADS = "in the clusters’ standard deviations in that direction"
_WAY_OUT = (
    "For each cluster, divide the shortest edge that leaves it by its {} edge inside. Hold each "
    f"ratio between {MEASURES['gap'].low:g} and {MEASURES['gap'].high:g}, and take their "
    "geometric mean."
)
RECIPES = {
    "evenness": (
        "For each cluster’s share of the points, take −share × ln(share). Add them up, and "
        f"divide by ln {K}."
    ),
    "silhouette": (
        "For each point, take its distance from the nearest other centroid, less that from the "
        f"mean of the rest of its cluster, over the larger of the two. Both are {_IN_SPREADS}. "
        "Average them."
    ),
    "tightness": f"Find the tightest candidate with this {K}, and divide.",
    "roundness": (
        "In each cluster, correlate a point’s distance from the centroid, in standard deviations, "
        "with the ln of its mean distance to its neighbours. A hollow one gets 0. Average them, "
        "weighted by size."
    ),
    "separation": (
        "For each two bordering clusters, take the distance between their centroids in the "
        f"direction that parts them best, {_IN_SPREADS}. It is lowered for what few points show "
        "by luck. The least counts."
    ),
    "gap": _WAY_OUT.format("mean"),
    "isolation": _WAY_OUT.format("longest"),
    "agreement": (
        f"Compare it with each partition from the joins and k-means up to {K} = "
        f"{tuning.FEW_CLUSTERS}, by the pairs of points that both keep together: 1 if the same, 0 "
        "if no better than chance (the adjusted Rand index). Average them."
    ),
    "clusters": f"It is {K} itself.",
    "elbow": (
        f"Take the fall in the ln of k-means’ sum of squares on reaching {K}, and divide it by the "
        f"largest of the next {tuning.ELBOW_STEPS} falls."
    ),
    "valley": (
        f"Take the greatest depth at a larger {K} and the depth at this {K}, each as at least "
        f"{tuning.CHANCE_DEPTH:g}. Divide that limit by each, and subtract."
    ),
    "valley left": (
        f"Take the greatest depth at a larger {K}. One of up to {tuning.CHANCE_DEPTH:g} is put "
        f"down to chance, and counts as no more than the {K} before it does."
    ),
}


def working(scene: AutoScene, name: str, candidate: int) -> str:
    """Give the numbers that a recipe takes, unless they are too many to list."""
    k = int(scene.run.search.candidates.ks[candidate])
    if name in _BY_CLUSTER and k <= _MOST_TERMS:
        labels = scene.candidate(candidate)
        return _BY_CLUSTER[name](scene, [labels == label for label in np.unique(labels)])
    return _WHOLE[name](scene, candidate, k) if name in _WHOLE else ""


def _evenness(scene: AutoScene, clusters: list[np.ndarray]) -> str:
    return f"The sizes are {listed([f'{inside.sum():,}' for inside in clusters])}."


def _roundness(scene: AutoScene, clusters: list[np.ndarray]) -> str:
    members = [*map(np.flatnonzero, clusters)]
    terms = [f"{len(each):,} × {fixed(scene.roundness(each), 3)}" for each in members]
    return f"That is ({' + '.join(terms)}) / {len(scene.run.points):,}."


def _way_out(
    summary: Callable[[np.ndarray], float], scene: AutoScene, clusters: list[np.ndarray]
) -> str:
    """Set each cluster's shortest way out against a `summary` of its own edges."""
    edges, lengths = scene.run.tree
    terms = []
    for inside in clusters:
        ends = inside[edges].sum(axis=1)
        inner = lengths[ends == 2]
        way_out = lengths[ends == 1].min()
        if inside.sum() < tuning.SMALLEST_GROUP:
            terms.append(f"{MEASURES['gap'].low:g} (too few points)")
        elif not inner.any():
            terms.append(f"{MEASURES['gap'].high:g} (no edge inside)")
        else:
            terms.append(f"{way_out:.4g} / {summary(inner):.4g}")
    return f"The ratios are {listed(terms)}."


def _tightness(scene: AutoScene, candidate: int, k: int) -> str:
    every = scene.run.search.candidates
    squares = every.objectives[:, 1]
    return f"That is {number(squares[every.ks == k].min())} / {number(squares[candidate])}."


def _elbow(scene: AutoScene, candidate: int, k: int) -> str:
    sums = [f"{each:.6g}" for each in scene.kmeans_squares(k + tuning.ELBOW_STEPS)[k - 2 :]]
    return f"From {K} = {k - 1} on, the sums are {listed(sums)}."


def _valley(scene: AutoScene, candidate: int, k: int) -> str:
    depths = np.r_[0, 0, scene.hierarchy.depths, np.zeros(k)]
    chance = tuning.CHANCE_DEPTH
    own, later = (fixed(max(depth, chance)) for depth in (depths[k], depths[k + 1 :].max()))
    return f"That is {chance:g} / {later} − {chance:g} / {own}."


def _valley_left(scene: AutoScene, candidate: int, k: int) -> str:
    later = scene.hierarchy.weakest_valleys()[k - 1 :]
    if not len(later):
        return f"The joins reach no larger {K}, which counts as 0."
    return f"The greatest counts as {fixed(later.max(), 3)}, at {K} = {k + 1 + later.argmax()}."


_BY_CLUSTER: dict[str, Callable[[AutoScene, list[np.ndarray]], str]] = {
    "evenness": _evenness,
    "roundness": _roundness,
    "gap": partial(_way_out, np.mean),
    "isolation": partial(_way_out, np.max),
}
_WHOLE = {"tightness": _tightness, "elbow": _elbow, "valley": _valley, "valley left": _valley_left}
