"""`paretok app`: the Explorer as a web page, served by Voilà."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from . import serving
from .arguments import add_reading, reading
lazy from ..tables import as_table
lazy from ..widgets import Explorer
lazy from ..widgets.origin import file_origin
lazy from ..widgets.state import Request
lazy from .app_server import serve


def run(arguments: list[str]) -> None:
    parser = serving.server_parser("app", "Serve the Explorer as a web page.", port=8866)
    parser.add_argument("file", metavar="FILE", nargs="?", help="a table to open at the start")
    add_reading(parser.add_argument)
    given = parser.parse_args(arguments)
    if given.file is None and any(reading(given).values()):
        parser.error("--sheet, --decimal and --encoding need a FILE")
    if not find_spec("voila"):
        raise ValueError('The app needs Voilà: pip install "paretok-widgets[app]".')

    path = None
    stated = reading(given)
    if given.file is not None:
        as_table(given.file, **stated)  # an unusable file is reported here, not in the page
        path = str(Path(given.file).expanduser().absolute())

    with tempfile.TemporaryDirectory(prefix="paretok-") as folder:
        code = f"from {__name__} import page\npage({path!r}, **{stated!r})"
        serve(code, Path(folder), given.port, not given.no_browser)


def page(path: str | None, **stated: Any) -> Explorer:
    """Return what a visitor sees: the upload and the examples, with `path` open if given."""
    explorer = Explorer()
    if path:
        origin = file_origin(Path(path).name, **stated)  # the server's folders stay private
        explorer.state.start(Request(lambda _: as_table(path, **stated), {}, origin))
    return explorer
