"""`paretok app`: the Explorer as a web page, served by Voilà."""

from __future__ import annotations

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import serving
from .arguments import DECIMAL_MARKS

if TYPE_CHECKING:
    from ..widgets import Explorer


def run(arguments: list[str]) -> None:
    parser = serving.server_parser("app", "Serve the Explorer as a web page.", port=8866)
    parser.add_argument("file", metavar="FILE", nargs="?", help="a table to open at the start")
    parser.add_argument("--sheet", metavar="NAME", help="FILE's sheet, if it is a workbook")
    parser.add_argument("--decimal", choices=DECIMAL_MARKS, help="FILE's decimal mark")
    given = parser.parse_args(arguments)
    if given.file is None and (given.sheet or given.decimal):
        parser.error("--sheet and --decimal need a FILE")
    if not find_spec("voila"):
        raise ValueError('The app needs Voilà: pip install "paretok-widgets[app]".')

    path, reading = None, {"sheet": given.sheet, "decimal": DECIMAL_MARKS.get(given.decimal)}
    if given.file is not None:
        from ..tables import as_table

        as_table(given.file, **reading)  # an unusable file is reported here, not in the page
        path = str(Path(given.file).expanduser().absolute())

    from .app_server import serve

    with tempfile.TemporaryDirectory(prefix="paretok-") as folder:
        code = f"from {__name__} import page\npage({path!r}, **{reading!r})"
        serve(code, Path(folder), given.port, not given.no_browser)


def page(path: str | None, **reading: Any) -> Explorer:
    """Return what a visitor sees: the upload and the examples, with `path` open if given."""
    from ..tables import as_table
    from ..widgets import Explorer
    from ..widgets.origin import file_origin
    from ..widgets.state import Request

    explorer = Explorer()
    if path:
        origin = file_origin(Path(path).name, **reading)  # the server's folders stay private
        explorer.state.start(Request(lambda _: as_table(path, **reading), {}, origin))
    return explorer
