"""Version 1 of the file, checked as it is read: whatever loads can also predict."""

from typing import Any, TypeVar

import numpy as np

from ..limits import MAX_COLUMNS, MAX_SPARSE_COLUMNS
from ..tables.features.filling import Filling
from ..tables.features.geometry import Geometry
from ..tables.features.reduction import Reduction
from ..tables.schema import Schema
from .archive import Archive
from .model import Model
from .stage import Coordinates, Limits, Stage

T = TypeVar("T")

_METRICS = ("euclidean", "cosine", "correlation", "haversine", "precomputed")
_LARGEST = 1e250  # above any square of a table's values


def field(document: Any, name: str, kind: type[T]) -> T:
    """Return an entry of a JSON object, if it is of the `kind` expected."""
    value: Any = document.get(name) if isinstance(document, dict) else None
    value = float(value) if kind is float and type(value) is int else value
    _require(not isinstance(value, float) or abs(value) < _LARGEST, name)
    _require(type(value) is kind, name)
    return value


def _items(document: Any, name: str, kind: type[T]) -> tuple[T, ...]:
    return tuple(field({name: item}, name, kind) for item in field(document, name, list))


def _require(holds: object, name: str) -> None:
    if not holds:
        raise ValueError(f"{name} is missing or invalid")


def read_model(document: dict[str, Any], archive: Archive) -> Model:
    schema = _schema(document, archive)
    width = schema.geometry.transform(np.zeros((1, schema.filling.donors.shape[1]))).shape[1]
    stages, count = [], 1
    for i, entry in enumerate(_items(document, "stages", dict)):
        stages.append(_stage(entry, archive, f"stage{i}", width))
        _require(0 <= stages[-1].parent < count, "parent")
        count += len(stages[-1].partitions) - 1
    k = field(document, "k", int)
    _require(stages and 1 <= k <= count, "k")
    by_hand, verdict = field(document, "by_hand", bool), field(document, "verdict", str)
    return Model(schema, tuple(stages), k, by_hand, verdict)


def _schema(document: dict[str, Any], archive: Archive) -> Schema:
    columns, width = _items(document, "columns", dict), field(document, "width", int)
    names = tuple(field(column, "name", str) for column in columns)
    levels = tuple(_items(column, "categories", str) for column in columns)
    positions = tuple(field(column, "position", int) for column in columns)
    d, decimal = sum(len(each) or 1 for each in levels), field(document, "decimal", str)
    most = MAX_SPARSE_COLUMNS if "reduction" in document else MAX_COLUMNS
    _require(0 < d <= most and len(set(names)) == len(names), "columns")
    _require(all(len(set(each)) == len(each) for each in levels), "categories")
    _require(all(0 <= position < width for position in positions), "position")
    _require(decimal in ("", ".", ","), "decimal")
    geometry = _geometry(field(document, "geometry", dict), archive, d)
    reduction = None
    if "reduction" in document:
        _require(geometry.metric == "euclidean", "metric")
        reduction = _reduction(field(document, "reduction", dict), archive, d)
    donors = (
        np.empty((0, len(reduction.centre)))
        if reduction
        else archive.array("donors", "<f8", None, d)
    )
    _require(not (np.abs(donors) > _LARGEST).any(), "donors")
    named, filling = field(document, "named", bool), Filling(geometry.metric, donors)
    return Schema(
        names, levels, positions, width, named, decimal or None, filling, geometry, reduction
    )


def _reduction(entry: dict[str, Any], archive: Archive, d: int) -> Reduction:
    metric, axes = field(entry, "metric", str), _finite(archive, "reduction/axes", d, None)
    means, spread = (_finite(archive, f"reduction/{part}", d) for part in ("means", "spread"))
    _require(metric in ("euclidean", "cosine", "correlation"), "metric")
    _require((spread > 0).all(), "spread")
    centre = _finite(archive, "reduction/centre", axes.shape[1])
    directions, longest = field(entry, "directions", bool), field(entry, "longest", float)
    return Reduction(metric, means, spread, axes, centre, directions, longest)


def _geometry(entry: dict[str, Any], archive: Archive, d: int) -> Geometry:
    metric, step = field(entry, "metric", str), field(entry, "step", float)
    place, centre = _items(entry, "place", int), _items(entry, "centre", float)
    _require(metric in _METRICS, "metric")
    _require(len(place) == 2 * (metric == "haversine") and all(0 <= i < d for i in place), "place")
    _require(len(centre) in (0, len(place)), "centre")
    geometry = Geometry(metric, place, field(entry, "west", float), centre, step=step)
    if metric != "precomputed":
        return geometry
    _require(step > 0, "step")
    landmarks = _positions(archive, "distances/landmarks", d)
    return geometry._replace(
        landmarks=landmarks,
        mean_squares=_finite(archive, "distances/mean_squares", len(landmarks)),
        axes=_finite(archive, "distances/axes", len(landmarks), None),
    )


def _stage(entry: dict[str, Any], archive: Archive, name: str, width: int) -> Stage:
    features = _positions(archive, f"{name}/features", width)
    d = len(features)
    offset = archive.array(f"{name}/offset", "<f8", d)
    low, high = fences = archive.array(f"{name}/fences", "<f8", 2, d)
    centre, spread = (_finite(archive, f"{name}/{part}", d) for part in ("centre", "spread"))
    axes = _finite(archive, f"{name}/axes", None, d) if field(entry, "projected", bool) else None
    _require(not np.isinf(offset).any(), "offset")
    _require((low < high).all() and (np.isinf(low) == np.isinf(high)).all(), "fences")
    _require((spread > 0).all(), "spread")

    anchors = _finite(archive, f"{name}/anchors", None, d if axes is None else len(axes))
    labels = archive.array(f"{name}/labels", "<i4", None, len(anchors))
    is_whole = labels.max(axis=1) == np.arange(len(labels))
    _require(labels.min() == 0 and is_whole.all(), "labels")
    reach = _finite(archive, f"{name}/reach", len(anchors))
    bounds = _finite(archive, f"{name}/bounds", 2, d)
    return Stage(
        field(entry, "parent", int),
        Coordinates(features, offset, fences, centre, spread, axes),
        anchors,
        labels,
        Limits(reach, bounds, field(entry, "residual", float)),
    )


def _finite(archive: Archive, name: str, *shape: int | None) -> np.ndarray:
    array = archive.array(name, "<f8", *shape)
    _require((np.abs(array) < _LARGEST).all(), name)
    return array


def _positions(archive: Archive, name: str, count: int) -> np.ndarray:
    array = archive.array(name, "<i4", None)
    _require(len(array) <= count and array.min() >= 0 and array.max() < count, name)
    return array
