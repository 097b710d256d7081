"""Voilà, narrowed to one page.

Left to itself it asks for no token, hands the pictures in the notebook's folder to anyone, and
runs a `voila.py` found in the current folder. It does already keep visitors from running code:
only widget messages reach the kernel. Its pages fetch an icon font from a CDN; ours do not.
"""

import threading
import webbrowser
from html import escape
from pathlib import Path

import nbformat
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

from . import serving

_ABANDONED_SECONDS = 600  # after which a kernel with no open page is stopped
_TEMPLATES = Path(__file__).with_name("templates")
# The browser then refuses any other host, whatever a later Voilà or an extension may ask for.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"


class _Server(Voila):
    show_page = True

    def load_config_file(self, *_: object, **__: object) -> None:
        """Read no settings, so that none can widen what is served."""

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(_TEMPLATES))

    def launch_browser(self) -> None:
        """Voilà calls this once it listens. Its own version leaves the token out."""
        address = serving.announce(self.port, "/", self.token)
        if self.show_page:
            # Through a private file, since other users can read a browser's command line.
            redirect = Path(self.root_dir) / "open.html"
            redirect.write_text(f'<meta http-equiv="refresh" content="0;url={escape(address)}">')
            threading.Thread(target=webbrowser.open, args=[redirect.as_uri()], daemon=True).start()


def _set_xsrf_cookie(request: RequestHandler, **_: object) -> None:
    """Without this cookie, a closing page's request to stop its kernel is refused."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)


def serve(code: str, folder: Path, port: int, open_browser: bool) -> None:
    """Serve the output of `code` until stopped. `folder` must be private and empty."""
    notebook = folder / "paretok.ipynb"
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "title": "How many clusters?",
    }
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), notebook)

    serving.share_upload_limit()
    config = Config(
        VoilaConfiguration={
            "file_allowlist": [],
            "allow_template_override": "NO",
            "prelaunch_hook": _set_xsrf_cookie,
        },
        MappingKernelManager={"cull_idle_timeout": _ABANDONED_SECONDS},
    )
    server = _Server(
        config=config,
        notebook_path=str(notebook),
        connection_dir_root=str(folder),
        ip=serving.HOST,
        port=port,
        token=serving.new_token(),
        tornado_settings={
            **serving.TORNADO_SETTINGS,
            "allow_remote_access": False,
            "headers": {"Content-Security-Policy": _POLICY},
        },
        log_level="WARN",
    )
    server.show_page = open_browser
    server.initialize([])
    server.start()
