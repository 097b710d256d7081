"""The current version of the file, checked as it is read: whatever loads can also predict."""

from typing import Any

import numpy as np

from ..limits import MAX_COLUMNS, MAX_SPARSE_COLUMNS
from ..preparation.filling import Filling
from ..preparation.geometry import Geometry
from ..preparation.reduction import Reduction
from ..preparation.scaling import Scaling
from ..tables.columns.categories import MAX_LEVELS
from ..tables.columns.coding import ROLE_OF_KIND, Coding, Field
from ..tables.encoding import feature_starts
from ..tables.schema import Schema
from .archive import Archive
from .checking import LARGEST, field, finite, items, positions, require
from .model import Model
from .stage import Limits, Stage

_LISTS: dict[str, type] = {
    "placeholders": float,
    "answers": str,
    "ranks": float,
    "levels": str,
    "echoes": str,
    "shares": float,
}
_METRICS = ("euclidean", "cosine", "correlation", "haversine", "precomputed")


def read_model(document: dict[str, Any], archive: Archive) -> Model:
    schema = _schema(document, archive)
    width = schema.geometry.transform(np.zeros((1, schema.filling.donors.shape[1]))).shape[1]
    stages = []
    count = 1
    for i, entry in enumerate(items(document, "stages", dict)):
        stages.append(_stage(entry, archive, f"stage{i}", width))
        require(0 <= stages[-1].parent < count, "parent")
        count += stages[-1].parts - 1
        for clusters in stages[-1].merges:
            require(len(set(clusters) & set(range(count))) == len(clusters) > 1, "merges")
            count -= len(clusters) - 1
    names = items(document, "names", str)
    require(stages and field(document, "k", int) == count and len(names) in (0, count), "k")
    by_hand = field(document, "by_hand", bool)
    verdict = field(document, "verdict", str)
    return Model(schema, tuple(stages), count, by_hand, verdict, names)


def _schema(document: dict[str, Any], archive: Archive) -> Schema:
    fields = tuple(map(_column, items(document, "columns", dict)))
    width = field(document, "width", int)
    d = sum(each.coding.width for each in fields)
    most = MAX_SPARSE_COLUMNS if "reduction" in document else MAX_COLUMNS
    require(0 < d <= most and len({each.name for each in fields}) == len(fields), "columns")
    require(all(0 <= each.position < width for each in fields), "position")
    geometry = _geometry(field(document, "geometry", dict), archive, d)
    reduction = None
    if "reduction" in document:
        require(geometry.metric == "euclidean", "metric")
        reduction = _reduction(field(document, "reduction", dict), archive, d)
    donors = (
        np.empty((0, len(reduction.centre)))
        if reduction
        else archive.array("donors", "<f8", None, d)
    )
    require(not (np.abs(donors) > LARGEST).any(), "donors")
    named = field(document, "named", bool)
    filling = Filling(geometry.metric, donors)
    require(set(geometry.place) <= set(feature_starts(fields)), "place")
    delimiter = field(document, "delimiter", str)
    return Schema(fields, width, named, delimiter, filling, geometry, reduction)


def _column(entry: dict[str, Any]) -> Field:
    texts: dict[str, Any] = {
        name: field(entry, name, str) for name in ("kind", "mark", "unit") if name in entry
    }
    lists: dict[str, Any] = {
        name: items(entry, name, kind) for name, kind in _LISTS.items() if name in entry
    }
    coding = Coding(**lists | texts)
    categories = coding.levels + coding.echoes
    require(coding.kind in ("number", "ordered", "category"), "kind")
    require(coding.mark in ("", ".", ",") and "\\E" not in coding.unit, "mark or unit")
    require(len(coding.answers) == len(coding.ranks), "ranks")
    require(coding.kind == "number" or coding.answers or coding.levels, "answers or levels")
    require(len(set(categories)) == len(categories) <= MAX_LEVELS, "levels")
    require(not coding.levels or (coding.kind == "category" and not coding.placeholders), "levels")
    require(not coding.echoes or len(coding.shares) == len(coding.levels) > 0, "shares")
    name = field(entry, "name", str)
    position = field(entry, "position", int)
    return Field(name, position, coding, ROLE_OF_KIND[coding.kind])


def _reduction(entry: dict[str, Any], archive: Archive, d: int) -> Reduction:
    metric = field(entry, "metric", str)
    axes = finite(archive, "reduction/axes", d, None)
    means, spread = (finite(archive, f"reduction/{part}", d) for part in ("means", "spread"))
    require(metric in ("euclidean", "cosine", "correlation"), "metric")
    require((spread > 0).all(), "spread")
    centre = finite(archive, "reduction/centre", axes.shape[1])
    directions = field(entry, "directions", bool)
    longest = field(entry, "longest", float)
    return Reduction(metric, means, spread, axes, centre, directions, longest)


def _geometry(entry: dict[str, Any], archive: Archive, d: int) -> Geometry:
    metric = field(entry, "metric", str)
    step = field(entry, "step", float)
    place = items(entry, "place", int)
    centre = items(entry, "centre", float)
    require(metric in _METRICS, "metric")
    n_degrees = 2 if metric == "haversine" else 0
    require(len(place) == n_degrees and all(0 <= i < d for i in place), "place")
    require(len(centre) in (0, len(place)), "centre")
    geometry = Geometry(metric, place, field(entry, "west", float), centre, step=step)
    if metric != "precomputed":
        return geometry
    require(step > 0, "step")
    landmarks = positions(archive, "distances/landmarks", d)
    return geometry._replace(
        landmarks=landmarks,
        mean_squares=finite(archive, "distances/mean_squares", len(landmarks)),
        axes=finite(archive, "distances/axes", len(landmarks), None),
    )


def _stage(entry: dict[str, Any], archive: Archive, name: str, width: int) -> Stage:
    features = positions(archive, f"{name}/features", width)
    d = len(features)
    offset = archive.array(f"{name}/offset", "<f8", d)
    floor = archive.array(f"{name}/floor", "<f8", d)
    require((floor < LARGEST).all(), "floor")
    low, high = fences = archive.array(f"{name}/fences", "<f8", 2, d)
    centre, spread = (finite(archive, f"{name}/{part}", d) for part in ("centre", "spread"))
    axes = finite(archive, f"{name}/axes", None, d) if field(entry, "projected", bool) else None
    require(not np.isinf(offset).any(), "offset")
    require((low < high).all() and (np.isinf(low) == np.isinf(high)).all(), "fences")
    require((spread > 0).all(), "spread")

    anchors = finite(archive, f"{name}/anchors", None, d if axes is None else len(axes))
    labels = archive.array(f"{name}/labels", "<i4", None, len(anchors))
    is_whole = labels.max(axis=1) == np.arange(len(labels))
    require(labels.min() == 0 and is_whole.all(), "labels")
    reach = finite(archive, f"{name}/reach", len(anchors))
    bounds = finite(archive, f"{name}/bounds", 2, d)
    require(1 <= field(entry, "parts", int) <= len(labels), "parts")
    merges = tuple(items({"merges": each}, "merges", int) for each in items(entry, "merges", list))
    return Stage(
        field(entry, "parent", int),
        Scaling(features, floor, offset, fences, centre, spread, axes),
        anchors,
        labels,
        Limits(reach, bounds, field(entry, "residual", float)),
        entry["parts"],
        merges,
    )
