"""The drawing, coloured by the last result even while it is being edited."""

import numpy as np

from ...graph.neighbours import nearest_known
from ...plots.charts import outlier_rings
from ...plots.drawing import Drawing, cluster_dots, dashed, dots, line, segments
from ...plots.palette import ACCENT, MUTED
from ...plots.scene import Scene
from ...summaries.wording import counted

_LONE_DOT = 9  # pixels, before there is a result
_NO_TREE = [dots(np.empty((0, 2)), MUTED, 1)] * 4  # dots that changed layers would flicker


def picture(canvas: Drawing, points: np.ndarray, scene: Scene | None, k: int) -> Drawing:
    """Draw the points, and their tree and outliers too if `scene` is of these very points."""
    canvas = canvas._replace(title=counted(len(points), "point"))
    if scene is None or not len(points):
        return canvas.under(*_NO_TREE, dots(points, MUTED, _LONE_DOT))
    result = scene.result
    labels = scene.result.labels_at(k)
    size = scene.dot_size
    if not np.array_equal(result.data.values, points):
        nearest = nearest_known(result.data.values, points).indices[:, 0]
        return canvas.under(*_NO_TREE, cluster_dots(points, labels[nearest], size))
    a, b = result.run.rows[result.run.tree.edges].T
    cut = labels[a] != labels[b]
    mark = " (by hand)" if k != result.k or result.by_hand else ""
    return canvas._replace(title=f"{canvas.title} in {counted(k, 'cluster')}{mark}").under(
        line(segments(points[a[~cut]], points[b[~cut]]), MUTED, 1, "tree"),
        dashed(segments(points[a[cut]], points[b[cut]]), ACCENT, 1.5, "between clusters"),
        *outlier_rings(points[result.outliers], size),
        cluster_dots(points, labels, size),
    )
