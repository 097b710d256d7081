"""The files that a command writes."""

import io
import os
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .terminal import complain, workers
lazy from ..model import check_model_destination
lazy from ..result import Result, check_report_destination
lazy from ..summaries.wording import hand_mark, name_mark
lazy from ..tables import check_destination, export_format, write_file, write_labels

TITLES = {"labels": "Labels", "model": "Model", "plot": "Picture", "report": "Report"}
_PICTURES = (".png", ".svg", ".pdf")
_DPI = 150


def check_outputs(given: Namespace) -> None:
    checks = {
        "labels": export_format,
        "save": check_model_destination,
        "plot": _check_picture,
        "report": check_report_destination,
    }
    paths = {name: path for name in checks if (path := getattr(given, name)) is not None}
    for name, path in paths.items():
        checks[name](path, given.file)
    if len({os.path.realpath(Path(path).expanduser()) for path in paths.values()}) < len(paths):
        raise ValueError("Two outputs have the same name, so one would replace the other.")


def write_outputs(result: Result, given: Namespace) -> Iterator[tuple[str, str]]:
    """Write the quick files first, and yield the kind and path of each."""
    if given.labels:
        mark = hand_mark(result.k, result.by_hand) | name_mark(result.labels, result.own_names)
        with complaining():
            write_labels(result.data, result.labels, given.labels, mark)
        yield "labels", given.labels
    if given.save:
        result.save(given.save)
        yield "model", given.save
    if (given.plot or not given.json) and (path := _write_picture(result, given)):
        yield "plot", path
    if given.report:
        result.report(given.report, title=given.title, **workers(given))
        yield "report", given.report


@contextmanager
def complaining() -> Iterator[None]:
    """Turn each warning into one line."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield
    for warning in caught:
        complain(str(warning.message))


def _check_picture(path: str, protect: str) -> None:
    check_destination(path, protect, _PICTURES)


def _write_picture(result: Result, given: Namespace) -> str | None:
    path = given.plot or f"{Path(given.file).stem}.paretok.png"
    try:
        _check_picture(path, given.file)
        picture = io.BytesIO()
        result.plot().savefig(picture, format=Path(path).suffix[1:].lower(), dpi=_DPI)
        write_file(path, picture.getvalue(), protect=given.file)
    except ValueError as error:
        if given.plot:
            raise
        complain(f"No picture. {error} Choose a place with --plot.")
        return None
    return str(path)
