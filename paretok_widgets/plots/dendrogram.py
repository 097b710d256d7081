"""The dendrogram, on its side: leaves at the left, and each join as far right as it is high."""

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from ..summaries.clustering import Clustering
from ..summaries.joins import Joins, joins
from ..summaries.wording import counted
from .bars import cluster_areas, rectangles
from .drawing import CAPTION_SIZE, Axis, Caption, Drawing, Layer, Tag, axis, cluster_dots, line
from .lettering import cluster_key, fitted
from .palette import MUTED, colour

_HEIGHTS = (
    "A join stands at the mean distance between the rows of its two branches, in the space that "
    "the search measured in. The tree describes the clusters; it did not make them."
)
_INSIDE = "A bar is the mean distance inside a cluster."
_TURNS_BACK = "A branch turns back where it lies nearer to another than its own parts do."
# Pixels
_WIDTH = 520
_ROW = 14  # for a leaf that is a row
_CLUSTER = 36  # for one that is a cluster
_LOWEST = 110  # the frame's least height
_NAME = 115  # the widest name
_ROOM_FOR_NAMES = 0.3  # to the left of 0, as a share of the highest join


def dendrogram_chart(result: Clustering) -> Drawing:
    """The leaves are the clusters or, in a small table, its rows by name."""
    found = joins(result)
    count = len(found.linkage) + 1
    places = _places(found.linkage)
    x = axis("Mean distance", np.r_[places[:, 0], found.inside])
    x = x._replace(
        low=-_ROOM_FOR_NAMES * x.high, ticks={a: t for a, t in x.ticks.items() if a >= 0}
    )
    height = max(count * (_ROW if found.by_row else _CLUSTER), _LOWEST)
    y = Axis("", 0.3 - count, 0.6, {})
    children = found.linkage[:, :2].astype(int)
    turns_back = bool((places[children, 0] > found.linkage[:, 2:3] * (1 + 1e-9)).any())
    notes = [
        _HEIGHTS,
        "" if found.by_row else _INSIDE,
        _TURNS_BACK if turns_back else "",
        found.measured.note,
    ]
    note = " ".join(filter(None, notes))
    drawing = Drawing("How the clusters join", x, y, note=note, size=(_WIDTH, height))
    if found.by_row:
        return _of_rows(drawing, result, found, places)
    return _of_clusters(drawing, result, found, places)


def _places(linkage: np.ndarray) -> np.ndarray:
    """Return where each leaf stands, and then each join."""
    count = len(linkage) + 1
    places = np.zeros((2 * count - 1, 2))
    if count > 1:
        places[leaves_list(linkage), 1] = -np.arange(count)
    for node, (a, b, height, _) in enumerate(linkage, count):
        places[node] = height, places[[int(a), int(b)], 1].mean()
    return places


def _elbows(linkage: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Return a line from each branch to its join, shape (joins, 2, 4, 2), ending in a break."""
    starts = places[linkage[:, :2].astype(int)]
    ends = np.broadcast_to(places[len(linkage) + 1 :, None], starts.shape)
    corners = np.stack([ends[..., 0], starts[..., 1]], axis=-1)
    return np.stack([starts, corners, ends, ends * np.nan], axis=2)


def _of_rows(drawing: Drawing, result: Clustering, found: Joins, places: np.ndarray) -> Drawing:
    """Each cluster is a branch in its colour, with its number at the top."""
    labels = found.measured.labels
    k = result.k
    owners = labels.tolist()  # the cluster of each leaf and join, or k above the clusters
    for a, b in found.linkage[:, :2].astype(int):
        owners.append(owners[a] if owners[a] == owners[b] else k)
    elbows = _elbows(found.linkage, places)
    of_join = np.array(owners[len(labels) :])
    parts = [elbows[of_join == owner].reshape(-1, 2) for owner in range(k + 1)]
    roots = {owner: node for node, owner in enumerate(owners)}
    gap = np.array([drawing.x.high * 0.025, 0])
    names = result.data.row_names(found.measured.rows)
    captions = [
        Caption(place - gap, fitted(name, CAPTION_SIZE, _NAME), "end")
        for place, name in zip(places, names, strict=False)
    ]
    tags = [Tag(places[roots[cluster]] + gap, str(cluster)) for cluster in range(k)]
    leaves = cluster_dots(places[: len(labels)], labels, 7)
    return drawing._replace(captions=captions, tags=tags).under(
        line(parts[k], MUTED, 1.5),
        Layer("line", parts[:k], [*map(colour, range(k))], 1.8),
        leaves._replace(part_names=cluster_key(result)),
    )


def _of_clusters(drawing: Drawing, result: Clustering, found: Joins, places: np.ndarray) -> Drawing:
    pixel = (drawing.y.high - drawing.y.low) / max(result.k * _CLUSTER, _LOWEST)
    titles = cluster_key(result) or [f"Cluster {cluster}" for cluster in range(result.k)]
    bars = []
    captions = []
    for cluster, (_, y) in enumerate(places[: result.k]):
        bars.append(rectangles(0, found.inside[cluster], y - 9 * pixel, y + 9 * pixel))
        lines = {7: titles[cluster], -7: counted(result.sizes[cluster], "row")}
        for offset, words in lines.items():
            at = np.array([-0.02 * drawing.x.high, y + offset * pixel])
            captions.append(Caption(at, fitted(words, CAPTION_SIZE, _NAME), "end"))
    return drawing._replace(captions=captions).under(
        cluster_areas(bars, 0.75)._replace(part_names=cluster_key(result)),
        line(_elbows(found.linkage, places), MUTED, 1.5),
    )
