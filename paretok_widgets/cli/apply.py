"""`paretok apply MODEL FILE`: label new rows with saved clusters."""

from .arguments import DECIMAL_MARKS, Parser
from .outputs import complaining
from .terminal import say


def build_parser() -> Parser:
    parser = Parser(prog="paretok apply", description="Label new rows with saved clusters.")
    add = parser.add_argument
    add("model", metavar="MODEL", help="what --save or Result.save wrote")
    add("file", metavar="FILE", help="the new rows: CSV, TSV, plain text, xlsx, parquet or npy")
    add("--labels", metavar="OUT.csv", help="the rows, with novel and cluster columns")
    add("--k", type=int, metavar="N", help="another number of clusters than the saved one")
    add("--sheet", metavar="NAME", help="a workbook's sheet (default: the first with a table)")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where 1,234 is ambiguous")
    return parser


def run(arguments: list[str]) -> None:
    given = build_parser().parse_args(arguments)

    from ..model import load
    from ..summaries.wording import counted, hand_mark
    from ..tables import export_format, write_labels
    from ..tables.files.reading import read_cells

    if given.labels is not None:
        for protected in (given.model, given.file):
            export_format(given.labels, protected)
    model = load(given.model)
    decimal = DECIMAL_MARKS.get(given.decimal, model.schema.decimal)
    cells = read_cells(given.file, given.sheet, decimal)
    labels, novel = model.predict_with_novel(cells, given.k)

    k = given.k or model.k
    say(f"Saved: {model.verdict}")
    if k != model.k:
        say(f"Using k = {k}, chosen by hand.")
    for note in cells.notes:
        say(note)
    for cluster in range(k):
        say(f"Cluster {cluster}: {counted(int((labels == cluster).sum()), 'row')}")
    say(f"Novel, that is unlike any row seen: {counted(int(novel.sum()), 'row')}")
    if unlabelled := int((labels < 0).sum()):
        say(f"Labelled -1, for lacking half or more of the values: {counted(unlabelled, 'row')}")
    if given.labels:
        mark = hand_mark(k, model.by_hand or k != model.k)
        with complaining():
            write_labels(cells, labels, given.labels, {**mark, "novel": novel})
        say(f"Labels: {given.labels}")
