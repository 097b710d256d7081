"""The options of `paretok FILE`."""

import argparse
import re
from typing import Any, NoReturn

from .terminal import complain

SCALES = {"auto": "auto", "yes": True, "no": False, "true": True, "false": False}
METRICS = ["auto", "euclidean", "cosine", "correlation", "haversine", "precomputed"]
DECIMAL_MARKS = {"point": ".", "comma": ","}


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
    add("--sheet", metavar="NAME", help="a workbook's sheet (default: the first with a table)")
    add("--columns", metavar="A,B", nargs="+", help="the columns to use (default: measurements)")
    add("--exclude", metavar="A,B", nargs="+", help="columns to leave out")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where 1,234 is ambiguous")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON, and draw no picture without --plot")
    add("--labels", metavar="OUT.csv", help="your rows and clusters, as csv, tsv, xlsx or parquet")
    add("--plot", metavar="OUT.png", help="png, svg or pdf (default: ./<FILE's stem>.paretok.png)")
    add("--report", metavar="OUT.html", help="the whole analysis as one page, with its stability")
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
