"""`paretok lab`: the notebooks, in a folder of the user's own, in JupyterLab."""

import logging
import os
import shutil
import sysconfig
import warnings
from pathlib import Path
from typing import Any

lazy from jupyterlab.labapp import LabApp

from . import serving
from .terminal import say

FIRST_LESSON = "1-start-here.ipynb"
_NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"
_NOT_FOR_STUDENTS = (
    "Notebook %s is not trusted",  # as is every fresh lesson. It stays so until it has been run
    "The websocket_ping_timeout",  # Tornado, on Jupyter's own defaults
)
_SOLUTIONS = "solutions/*.ipynb"
_PACKAGE = Path(__file__).parents[1]


def run(arguments: list[str]) -> None:
    parser = serving.server_parser("lab", "Open the lessons in JupyterLab.", port=8888)
    about = "where your copies are kept (default: ./paretok-lessons)"
    parser.add_argument(
        "folder", metavar="FOLDER", nargs="?", default="paretok-lessons", help=about
    )
    parser.add_argument("--students", action="store_true", help="leave out the solutions")
    given = parser.parse_args(arguments)
    folder = Path(given.folder).expanduser()
    copied, kept = copy_lessons(folder, solutions=not given.students)
    say(f"Lessons in {folder}: {copied} files copied, {kept} already there and left as they are.")
    if given.students and any(folder.glob(_SOLUTIONS)):
        say(f"Solutions from before are still in {folder / 'solutions'}: remove them yourself.")
    _serve(folder.resolve(), given.port, not given.no_browser)


def copy_lessons(folder: Path, solutions: bool = True) -> tuple[int, int]:
    """Copy the files that `folder` lacks. Return how many were copied, and how many were there."""
    # A wheel carries the notebooks inside the package; a checkout has them beside it.
    home = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
    patterns = ["*.ipynb", "data/*.csv"]
    if solutions:
        patterns.append(_SOLUTIONS)
    names = [path.relative_to(home) for pattern in patterns for path in home.glob(pattern)]
    try:
        copied = sum(_copy_if_absent(home / name, folder / name) for name in names)
    except OSError as error:
        raise ValueError(
            f"Cannot copy the lessons to {folder}: {error.strerror}. Name another folder."
        ) from error
    return copied, len(names) - copied


def _copy_if_absent(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        shutil.copyfile(source, target)
    except BaseException:
        target.unlink()  # or half a file would pass for the student's own next time
        raise
    return True


def _serve(folder: Path, port: int, open_browser: bool) -> None:
    serving.share_upload_limit()
    token = serving.new_token()
    landing = f"/lab/tree/{FIRST_LESSON}"
    # As arguments, these outrank the user's Jupyter settings. No other process sees them.
    settings = {
        "IdentityProvider.token": token,
        "LabApp.default_url": landing,
        "LabApp.log_level": "WARN",
        "LabApp.open_browser": open_browser,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,  # one Ctrl-C stops it
        "ServerApp.ip": serving.HOST,
        "ServerApp.log_level": "WARN",
        "ServerApp.open_browser": open_browser,
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
    }
    warnings.filterwarnings("ignore", category=DeprecationWarning)  # Jupyter's, about itself
    server = LabApp.initialize_server([f"--{name}={value}" for name, value in settings.items()])
    server.web_app.settings.update(serving.TORNADO_SETTINGS, page_config_hook=_without_news)
    server.kernel_manager.transport_encryption = "auto"  # or each kernel warns that it has none
    _prepare_terminals(server, folder)
    for log in (server.log, logging.getLogger("tornado.general")):
        log.addFilter(lambda record: not str(record.msg).startswith(_NOT_FOR_STUDENTS))
    address = server.base_url.rstrip("/") + landing
    server.io_loop.add_callback(serving.announce, server.port, address, token)
    server.start()


def _prepare_terminals(server: Any, folder: Path) -> None:
    """Make them open in `folder` and find `paretok`, even if its environment is not activated."""
    schemes = sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")
    scripts = os.pathsep.join(sysconfig.get_path("scripts", scheme) for scheme in schemes)
    if command := shutil.which("paretok", path=scripts):
        os.environ["PATH"] = os.pathsep.join([str(Path(command).parent), *os.get_exec_path()])
    os.chdir(folder)
    terminals = server.web_app.settings.get("terminal_manager")
    if terminals and "shell_command" not in server.terminado_settings:
        del terminals.shell_command[1:]  # Jupyter may ask for a login shell, which resets PATH


def _without_news(_: Any, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page["disabledExtensions"], _NEWS_PLUGIN]}
