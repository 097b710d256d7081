"""`paretok FILE`. The libraries load only once the arguments are known to be valid."""

from __future__ import annotations

import csv
import io
import json
import sys
import warnings
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .arguments import DECIMAL_MARKS, SCALES, build_parser
from .terminal import complain, say

if TYPE_CHECKING:
    from ..result import Result

_PICTURES = (".png", ".svg", ".pdf")


def run(arguments: list[str]) -> None:
    given = build_parser().parse_args(arguments)
    _check_outputs(given)
    result = _find_k(given)
    if not given.json:  # first, so that no failure to write a file loses the answer
        for line in (result.verdict, *result.notes):
            say(line)
    written: dict[str, str | None] = {"labels": None, "plot": None}
    try:
        if given.labels:
            written["labels"] = _write_labels(result, given)
        if given.plot or not given.json:
            written["plot"] = _write_picture(result, given)
    finally:
        if given.json:
            say(json.dumps(_summary(result) | written, allow_nan=False))
        else:
            for title, path in (("Labels", written["labels"]), ("Picture", written["plot"])):
                if path:
                    say(f"{title}: {path}")


def _check_outputs(given: Namespace) -> None:
    from ..tables import check_destination, export_format

    if given.labels is not None:
        export_format(given.labels, protect=given.file)
    if given.plot is not None:
        check_destination(given.plot, protect=given.file)
        if Path(given.plot).suffix.lower() not in _PICTURES:
            raise ValueError(f"--plot needs a name ending in {' or '.join(_PICTURES)}.")


def _find_k(given: Namespace) -> Result:
    from ..api import find_k
    from ..options import Options
    from ..tables import as_table

    chosen = {f.name: getattr(given, f.name) for f in fields(Options) if f.name in given}
    if "scale" in chosen:
        chosen["scale"] = SCALES[chosen["scale"]]
    Options(**chosen)  # an impossible option is refused before a large file is read
    table = as_table(
        given.file,
        given.columns and _column_names(given.columns),
        exclude=given.exclude and _column_names(given.exclude),
        metric=chosen.get("metric"),
        sheet=given.sheet,
        decimal=DECIMAL_MARKS.get(given.decimal),
    )
    progress = None if sys.stderr.isatty() else False
    return find_k(table, n_jobs=getattr(given, "n_jobs", None), progress=progress, **chosen)


def _column_names(words: list[str]) -> list[str]:
    """Split at commas, but not at those inside double quotes.

    >>> _column_names(["a, b", '"mass, kg"'])
    ['a', 'b', 'mass, kg']
    """
    rows = csv.reader([" ".join(word.split()) for word in words], skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def _write_labels(result: Result, given: Namespace) -> str:
    from ..tables import write_labels

    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        write_labels(result.data, result.labels, given.labels)
    for warning in caught:
        complain(str(warning.message))
    return str(given.labels)


def _write_picture(result: Result, given: Namespace) -> str | None:
    from ..tables import check_destination, write_file

    path = given.plot or f"{Path(given.file).stem}.paretok.png"
    try:
        check_destination(path, protect=given.file)
        picture = io.BytesIO()
        result.plot().savefig(picture, format=Path(path).suffix[1:].lower())
        write_file(path, picture.getvalue(), protect=given.file)
    except ValueError as error:
        if given.plot:
            raise
        complain(f"No picture. {error} Choose a place with --plot.")
        return None
    return str(path)


def _summary(result: Result) -> dict[str, Any]:
    table = result.data
    return {
        "k": int(result.k),
        "p_value": result.p_value,
        "clear": result.clear,
        "at_edge": bool(result.at_edge),
        "alternatives": [int(k) for k in result.alternatives],
        "sizes": result.sizes.tolist(),
        "n_outliers": int(result.outliers.sum()),
        "n_rows": table.n_rows,
        "n_rows_used": len(table.values),
        "columns": table.columns,
        "left_out": dict(table.left_out),
        "n_filled": int(table.filled.sum()),
        "metric": table.geometry.metric,
        "method": result.method,
        "verdict": result.verdict,
        "notes": result.notes,
    }
