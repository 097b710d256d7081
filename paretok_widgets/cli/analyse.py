"""`paretok FILE`. The libraries load only once the arguments are known to be valid."""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from .arguments import SCALES, build_parser, reading, split_names
from .outputs import TITLES, check_outputs, write_outputs
from .terminal import progress, say

if TYPE_CHECKING:
    from ..result import Result


def run(arguments: list[str]) -> None:
    given = build_parser().parse_args(arguments)
    check_outputs(given)
    result = _find_k(given)
    if not given.json:  # first, so that no failure to write a file loses the answer
        for line in (result.verdict, *_sentences(result), *result.notes):
            say(line)
    written: dict[str, str | None] = dict.fromkeys(TITLES)
    try:
        for kind, path in write_outputs(result, given):
            written[kind] = path
            if not given.json:
                say(f"{TITLES[kind]}: {path}")
    finally:
        if given.json:
            say(json.dumps(_summary(result) | written, allow_nan=False))


def _find_k(given: Namespace) -> Result:
    from ..api import find_k
    from ..options import Options
    from ..pacing import listening
    from ..progress import simulating
    from ..tables import as_table

    chosen = {f.name: getattr(given, f.name) for f in fields(Options) if f.name in given}
    if "scale" in chosen:
        chosen["scale"] = SCALES[chosen["scale"]]
    Options(**chosen)  # an impossible option is refused before a large file is read
    with simulating(0, None, progress()) as bar, listening(bar.pulse):
        table = as_table(
            given.file,
            given.columns and split_names(given.columns),
            exclude=given.exclude and split_names(given.exclude),
            roles=dict(given.role),
            weights=dict(given.weight),
            metric=chosen.get("metric"),
            scale=chosen.get("scale"),
            **reading(given),
        )
    return find_k(table, n_jobs=getattr(given, "n_jobs", None), progress=progress(), **chosen)


def _sentences(result: Result) -> list[str]:
    from ..summaries.descriptions import sentences

    return sentences(result.contrasts) if result.k > 1 else []


def _summary(result: Result) -> dict[str, Any]:
    table = result.data
    return {
        "k": int(result.k),
        "best_k": int(result.best_k),
        "by_hand": result.by_hand,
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
        "roles": {field.name: field.role for field in table.fields},
        "n_filled": int(table.filled.sum()),
        "metric": table.metric,
        "method": result.method,
        "verdict": result.verdict,
        "descriptions": _sentences(result),
        "notes": result.notes,
    }
