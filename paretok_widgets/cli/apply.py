"""`paretok apply MODEL FILE`: label new rows with saved clusters."""

from .arguments import Parser, add_reading, reading
from .outputs import complaining
from .terminal import say
lazy from ..model import load
lazy from ..summaries.wording import counted, hand_mark, name_mark
lazy from ..tables import export_format, write_labels

_MOST_PROBLEMS = 10  # that are printed


def build_parser() -> Parser:
    parser = Parser(prog="paretok apply", description="Label new rows with saved clusters.")
    add = parser.add_argument
    add("model", metavar="MODEL", help="what --save or Result.save wrote")
    add("file", metavar="FILE", help="the new rows: CSV, TSV, plain text, xlsx, parquet or npy")
    add("--labels", metavar="OUT.csv", help="the rows, with problem, novel and cluster columns")
    add("--k", type=int, metavar="N", help="another number of clusters than the saved one")
    add_reading(add)
    return parser


def run(arguments: list[str]) -> None:
    given = build_parser().parse_args(arguments)

    if given.labels is not None:
        for protected in (given.model, given.file):
            export_format(given.labels, protected)
    model = load(given.model)
    found = model.label(given.file, given.k, **reading(given))
    cells = found.cells
    labels = found.labels
    novel = found.novel
    problems = found.sentences

    k = given.k or model.k
    say(f"Saved: {model.verdict}")
    if k != model.k:
        say(f"Using k = {k}, chosen by hand.")
    for note in cells.notes:
        say(note)
    for cluster in range(k):
        name = f" ({found.names[cluster]})" if found.names else ""
        say(f"Cluster {cluster}{name}: {counted(int((labels == cluster).sum()), 'row')}")
    say(f"Novel, that is unlike any row seen: {counted(int(novel.sum()), 'row')}")
    if unlabelled := int((labels < 0).sum()):
        say(f"Labelled -1, for lacking half or more of the values: {counted(unlabelled, 'row')}")
    if flawed := [row for row, problem in enumerate(problems) if problem]:
        say(f"With a problem: {counted(len(flawed), 'row')}")
    for row in flawed[:_MOST_PROBLEMS]:
        say(f"  Data row {row + 1:,}: {problems[row]}")
    if len(flawed) > _MOST_PROBLEMS:
        say("  The rest are in the problem column that --labels writes.")
    if given.labels:
        mark = hand_mark(k, model.by_hand or k != model.k)
        with complaining():
            write_labels(
                cells,
                labels,
                given.labels,
                {**mark, "problem": problems, "novel": novel, **name_mark(labels, found.names)},
            )
        say(f"Labels: {given.labels}")
