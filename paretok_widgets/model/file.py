"""A `Model` as a file. docs/model-file.md specifies it; a change of meaning needs a new version."""

import os
import struct
import zipfile
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from ..limits import check_bytes
from ..tables.columns.coding import Field
from ..tables.files.destination import PathLike, check_destination, write_file
from .archive import Archive, pack
from .checking import field
from .migration import upgraded
from .model import Model
from .reading import read_model

FORMAT = "paretok-model"
VERSION = 2
SUFFIX = ".paretok"
_SCALING = ("features", "floor", "offset", "fences", "centre", "spread", "axes")
# What zipfile, json and numpy raise for bytes that they cannot read.
_DAMAGE = (
    *(zipfile.BadZipFile, struct.error, EOFError, OSError, RuntimeError),
    *(ValueError, KeyError, TypeError, OverflowError, TokenError, SyntaxError),
)


def save(model: Model, path: PathLike, protect: PathLike | None = None) -> None:
    check_model_destination(path, protect)
    write_file(path, to_bytes(model), protect)


def to_bytes(model: Model) -> bytes:
    return pack(_document(model), _arrays(model))


def check_model_destination(path: PathLike, protect: PathLike | None = None) -> None:
    """Refuse to replace a file of another kind, which may be data that another library read."""
    target = check_destination(path, protect)
    if target.suffix.lower() == SUFFIX or not target.exists() or not target.stat().st_size:
        return
    try:
        load(target)
    except ValueError:
        raise ValueError(
            f"Cannot write {os.fspath(path)!r}. It is not a model, and would be lost. Choose a "
            f"name ending in {SUFFIX}."
        ) from None


def load(path: PathLike) -> Model:
    """Read a model that `Result.save` wrote, to `predict` with. No code in the file is ever run.

    Raises
    ------
    ValueError
        If the file is missing, damaged, too large, or from a newer release.
    """
    source = Path(path).expanduser()
    refusal = f"Cannot load {os.fspath(path)!r}."
    if not os.path.isfile(source):  # noqa: PTH113, as Path.is_file can raise
        raise ValueError(f"{refusal} There is no such file.")
    check_bytes(source.stat().st_size, f"{refusal} It")
    try:
        with zipfile.ZipFile(source) as file:
            archive = Archive(file, source)
            document = archive.document()
            if field(document, "format", str) != FORMAT or field(document, "version", int) < 1:
                raise ValueError("its format is unknown")
            if document["version"] <= VERSION:
                return read_model(upgraded(document, archive), archive)
    except PermissionError as error:
        raise ValueError(f"{refusal} {error.strerror}.") from None
    except _DAMAGE as error:
        cause = str(error).strip("\"'. ")[:200]
        raise ValueError(f"{refusal} It is damaged, or is not a paretok model: {cause}.") from None
    raise ValueError(
        f"{refusal} It has version {document['version']} of the format, which is newer than this "
        f"release reads ({VERSION}). Upgrade paretok-widgets."
    )


def _document(model: Model) -> dict[str, Any]:
    schema = model.schema
    geometry = model.schema.geometry
    reduction = model.schema.reduction
    document = {
        "format": FORMAT,
        "version": VERSION,
        "k": model.k,
        "by_hand": model.by_hand,
        "verdict": model.verdict,
        "names": model.names,
        "columns": [_column(each) for each in schema.fields],
        "width": schema.width,
        "named": schema.named,
        "delimiter": schema.delimiter,
        "geometry": {
            "metric": geometry.metric,
            "place": geometry.place,
            "west": geometry.west,
            "centre": geometry.centre,
            "step": geometry.step,
        },
        "stages": [
            {
                "parent": stage.parent,
                "parts": stage.parts,
                "merges": stage.merges,
                "projected": stage.scaling.axes is not None,
                "residual": stage.limits.residual,
            }
            for stage in model.stages
        ],
    }
    if reduction:
        scalars = ("metric", "directions", "longest")
        document["reduction"] = {name: getattr(reduction, name) for name in scalars}
    return document


def _column(column: Field) -> dict[str, Any]:
    """Parts of the coding that are empty are not written."""
    coding = {name: value for name, value in column.coding._asdict().items() if value}
    return {"name": column.name, "position": int(column.position), **coding}


def _arrays(model: Model) -> dict[str, np.ndarray]:
    geometry = model.schema.geometry
    arrays = {"donors": model.schema.filling.donors}
    if reduction := model.schema.reduction:
        arrays = {
            f"reduction/{name}": getattr(reduction, name)
            for name in ("means", "spread", "axes", "centre")
        }
    if geometry.metric == "precomputed":
        arrays["distances/landmarks"] = geometry.landmarks
        arrays["distances/mean_squares"] = geometry.mean_squares
        arrays["distances/axes"] = geometry.axes
    for i, stage in enumerate(model.stages):
        own = {
            **{name: getattr(stage.scaling, name) for name in _SCALING},
            "anchors": stage.anchors,
            "labels": stage.partitions,
            "reach": stage.limits.reach,
            "bounds": stage.limits.bounds,
        }
        for name, array in own.items():
            if array is not None:
                arrays[f"stage{i}/{name}"] = array
    return arrays
