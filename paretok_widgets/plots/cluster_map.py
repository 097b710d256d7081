"""The map of the rows, with all that a reader needs: names, and what its axes are made of."""

import numpy as np

from ..summaries.blends import blend
from ..summaries.clustering import Clustering
from ..summaries.joins import SMALL_TABLE
from ..summaries.wording import percent
from . import charts
from .drawing import SIDE, Drawing
from .lettering import cluster_key
from .names import abridged
from .point_names import with_point_names
from .scene import Plane, Scene

_ROOMY = 480  # pixels of a map that has many names, where there is room
_NAMES_THAT_FIT = 15  # on a map of the usual size
_FITTED = "These axes were fitted to show the clusters apart."


def cluster_map(
    scene: Scene, shown: Clustering, plane: Plane | None = None, roomy: bool = False
) -> Drawing:
    """Draw `shown`, which is the scene's result at some k: by default on a plane that parts it."""
    plane = plane or scene.plane_at(shown.k)
    drawing = charts.clusters(scene, shown.k, plane)
    *rings, rows = drawing.layers
    key = cluster_key(shown)
    names = [key[cluster] for cluster in np.unique(scene.labels(shown.k))] if key else []
    notes = [
        *(_recipe(scene, axis, shown.k) for axis in dict.fromkeys(plane)),
        _FITTED if scene.moves_with_k(plane) else "",
        drawing.note,
    ]
    drawing = drawing._replace(
        layers=[*rings, rows._replace(part_names=names)], note="\n".join(filter(None, notes))
    )
    data = shown.data
    has_names = data.name_column or data.dense.index.dtype.kind not in "iu"
    if not has_names or len(scene.positions) > SMALL_TABLE:
        return drawing
    if roomy and len(scene.positions) > _NAMES_THAT_FIT:
        drawing = drawing._replace(size=(_ROOMY, _ROOMY))
    xy = scene.xy_on(plane, shown.k)
    side = drawing.size[0] if drawing.size else SIDE
    return with_point_names(drawing, xy, data.row_names(scene.positions), side)


def _recipe(scene: Scene, axis: int, k: int) -> str:
    """Say which columns make a component or a discriminant axis."""
    if axis < scene.width or scene.width == 1:
        return ""
    if not (found := blend(scene.result, scene.shown, scene.weights(axis, k))):
        return ""
    terms = zip(found.rising, abridged(found.names, 30), strict=True)
    columns = ", ".join(f"{'+' if rising else '−'}{name}" for rising, name in terms)
    name = scene.axis_names[axis].partition(" (")[0]
    return f"{name}: {percent(found.share)} from {columns}."
