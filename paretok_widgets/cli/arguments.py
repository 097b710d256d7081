"""The options of `paretok FILE`."""

import argparse
import csv
import re
from collections.abc import Callable
from typing import Any, NoReturn

from .terminal import complain

SCALES = {"auto": "auto", "yes": True, "no": False, "true": True, "false": False}
METRICS = ["auto", "euclidean", "cosine", "correlation", "haversine", "precomputed"]
DECIMAL_MARKS = {"point": ".", "comma": ","}
_ROLES = (
    "measurement, ordered, category, name, outcome or ignored; or the column's answers from "
    "lowest to highest, as in size=S,M,L"
)


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the whole usage."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)  # a new option would change what they mean

    def error(self, message: str) -> NoReturn:
        complain(f"{message}. See {self.prog} --help.")
        self.exit(2)


def _k(text: str) -> int | range:
    """Read a number, or a range with both of its ends included.

    >>> _k("4"), _k("3-8")
    (4, range(3, 9))
    """
    if not (match := re.fullmatch(r"(\d+)(?:[-–](\d+))?", text.replace(" ", ""))):
        raise argparse.ArgumentTypeError(f"give a number or a range such as 3-8, not {text!r}")
    if not match[2]:
        return int(match[1])
    low, high = sorted(map(int, match.groups()))
    return range(low, high + 1)


def _setting(text: str, example: str) -> tuple[str, str]:
    column, _, value = text.rpartition("=")
    if not (column.strip() and value.strip()):
        raise argparse.ArgumentTypeError(
            f"give a column, = and a value, as in {example}, not {text!r}"
        )
    return " ".join(column.split()), value.strip()


def _role(text: str) -> tuple[str, str | list[str]]:
    """Read a column's role, or its answers in order.

    >>> _role("churn=outcome"), _role("size=S, M, L")
    (('churn', 'outcome'), ('size', ['S', 'M', 'L']))
    """
    column, role = _setting(text, "churn=outcome")
    return column, split_names([role]) if "," in role else role


def _weight(text: str) -> tuple[str, float]:
    column, weight = _setting(text, "recency=2")
    try:
        return column, float(weight.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"a weight is a number, not {weight!r}") from None


def _cluster(text: str) -> int | str:
    return int(text) if text.strip().isdecimal() else text.strip()


def _split(text: str) -> tuple[Any, ...]:
    """Like the next two, return the name of a `Result`'s method and its arguments."""
    cluster, _, parts = text.partition("=")
    return "split", _cluster(cluster), _k(parts) if parts else None


def _merge(text: str) -> tuple[Any, ...]:
    return "merge", [_cluster(each) for each in split_names([text])]


def _name(text: str) -> tuple[Any, ...]:
    cluster, equals, name = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(
            f"give a cluster, = and a name, as in 0=Loyal, not {text!r}"
        )
    return "rename", {_cluster(cluster): name}


def split_names(words: list[str]) -> list[str]:
    """Split at commas, but not at those inside double quotes.

    >>> split_names(["a, b", '"mass, kg"'])
    ['a', 'b', 'mass, kg']
    """
    rows = csv.reader([" ".join(word.split()) for word in words], skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def add_reading(add: Callable[..., Any]) -> None:
    """Add the options that say how FILE is read."""
    add("--sheet", metavar="NAME", help="a workbook's sheet (default: the first with a table)")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where 1,234 is ambiguous")
    add("--encoding", metavar="NAME", help="that of a text file, such as shift_jis or cp1251")


def reading(given: argparse.Namespace) -> dict[str, Any]:
    """Return those options as the keywords of `read_table`."""
    decimal = DECIMAL_MARKS.get(given.decimal)
    return {"sheet": given.sheet, "decimal": decimal, "encoding": given.encoding}


def build_parser() -> Parser:
    parser = Parser(
        prog="paretok",
        usage="""%(prog)s FILE [options]
       %(prog)s apply MODEL FILE --labels OUT    label new rows with saved clusters
       %(prog)s lab [FOLDER]    the lessons, in JupyterLab
       %(prog)s app [FILE]      the Explorer, as a web page""",
        description="Find how many clusters a table holds, and show why.",
    )
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, plain text, xlsx, parquet or npy")

    add = parser.add_argument_group("input").add_argument
    add("--columns", metavar="A,B", nargs="+", help="the columns to use (default: measurements)")
    add("--exclude", metavar="A,B", nargs="+", help="columns to leave out")
    add("--role", metavar="COLUMN=ROLE", type=_role, action="append", default=[], help=_ROLES)
    add(
        "--weight",
        metavar="COLUMN=2",
        type=_weight,
        action="append",
        default=[],
        help="how much a column counts",
    )
    add_reading(add)

    add = parser.add_argument_group("editing", "Done in the order given.").add_argument
    edit: dict[str, Any] = {"dest": "edits", "action": "append", "default": []}
    add("--split", metavar="N[=PARTS]", type=_split, help="divide a cluster again", **edit)
    add("--merge", metavar="2,3", type=_merge, help="join some clusters", **edit)
    add("--name", metavar="0=Loyal", type=_name, help="name a cluster", **edit)

    add = parser.add_argument_group("output").add_argument
    add("--choices", action="store_true", help="print each k's sizes, score and stability")
    add("--moves", metavar="LATER", help="print how the rows changed cluster in a later file")
    add("--key", metavar="COLUMN", help="tells which rows are the same (default: their names)")
    add("--json", action="store_true", help="print JSON, and draw no picture without --plot")
    add("--labels", metavar="OUT.csv", help="your rows and clusters, as csv, tsv, xlsx or parquet")
    add("--plot", metavar="OUT.png", help="png, svg or pdf (default: ./<FILE's stem>.paretok.png)")
    add("--report", metavar="OUT.html", help="the whole analysis as one page, with its stability")
    add("--title", metavar="TEXT", help="the report's title")
    add("--save", metavar="MODEL", help="the clusters, for paretok apply")

    add = parser.add_argument_group("method", argument_default=argparse.SUPPRESS).add_argument
    add("--k", type=_k, metavar="N", help="the number of clusters, or a range such as 3-8")
    add("--min-size", type=int, metavar="N", help="the fewest rows that a cluster may have")
    add("--method", choices=["auto", "thesis"], help="thesis is the method as published in 2018")
    add("--k-max", type=int, metavar="N", help="the largest k to consider")
    add("--n-neighbors", type=int, metavar="N", help="the neighbours that connectivity counts")
    add("--n-sim", type=int, metavar="N", help="the reference sets to simulate")
    add("--scale", choices=SCALES, metavar="{auto,yes,no}", help="standardise the columns")
    add("--metric", choices=METRICS, metavar="NAME", help=f"one of {', '.join(METRICS)}")
    add("--alpha", type=float, metavar="P", help="the accepted chance of splitting one cluster")
    add("--seed", type=int, metavar="N", dest="random_state", help="seeds the simulations")
    add("--n-jobs", type=int, metavar="N", help="workers (default: all cores)")
    return parser
