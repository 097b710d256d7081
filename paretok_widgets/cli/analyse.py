"""`paretok FILE`. The libraries load only once the arguments are known to be valid."""

import json
from argparse import Namespace
from dataclasses import fields

from .arguments import SCALES, build_parser, reading, split_names
from .findings import Findings
from .outputs import TITLES, check_outputs, write_outputs
from .terminal import progress, say, workers
lazy from ..api import find_k
lazy from ..options import Options
lazy from ..pacing import listening
lazy from ..progress import simulating
lazy from ..result import Result
lazy from ..tables import as_table


def run(arguments: list[str]) -> None:
    parser = build_parser()
    given = parser.parse_args(arguments)
    for option, needed in {"title": "report", "key": "moves"}.items():
        if getattr(given, option) is not None and getattr(given, needed) is None:
            parser.error(f"--{option} needs --{needed}")
    check_outputs(given)
    result = _edited(_find_k(given), given)
    findings = Findings(result)
    written: dict[str, str | None] = dict.fromkeys(TITLES)
    try:  # files first, as a reader that stops early ends the program
        for kind, path in write_outputs(result, given):
            written[kind] = path
        findings.gather(given)
    finally:  # no failure loses the answer
        paths = [f"{TITLES[kind]}: {path}" for kind, path in written.items() if path]
        summary = [json.dumps(findings.summary() | written, allow_nan=False)] if given.json else []
        for line in summary or [*findings.lines(), *paths]:
            say(line)


def _edited(result: Result, given: Namespace) -> Result:
    for method, *arguments in given.edits:
        keywords = workers(given) if method == "split" else {}
        result = getattr(result, method)(*arguments, **keywords)
    return result


def _find_k(given: Namespace) -> Result:
    chosen = {f.name: getattr(given, f.name) for f in fields(Options) if f.name in given}
    if "scale" in chosen:
        chosen["scale"] = SCALES[chosen["scale"]]
    Options(**chosen)  # an impossible option is refused before a large file is read
    with simulating(0, None, progress()) as bar, listening(bar.step):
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
    return find_k(table, **workers(given), **chosen)
