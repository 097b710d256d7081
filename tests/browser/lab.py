"""Drives JupyterLab in Chromium, for the browser tests and for the scripts in benchmarks/."""

import ast
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

import nbformat
import numpy as np
from playwright.sync_api import expect, sync_playwright

from paretok_widgets.plots.palette import colour

from .fonts import write_font

PATIENCE = 90  # seconds; only a failure waits this long
expect.set_options(timeout=PATIENCE * 1000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, **popen_options):
    """Run a server until the block ends, entering it once the server listens on `port`."""
    with subprocess.Popen(command, **popen_options) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert server.poll() is None, f"{command} exited with {server.returncode}"
                assert time.monotonic() < deadline, f"{command} never listened"
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    # Without one on PATH, Playwright's own is used.
    with sync_playwright() as driver, driver.chromium.launch(executable_path=path) as browser:
        yield browser


@contextmanager
def jupyter_lab(folder):
    """Serve one empty notebook from `folder`, apart from the user's settings. Yields its URL."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(notebook, folder / "widgets.ipynb")
    port, token = free_port(), secrets.token_hex(16)
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = os.environ | {name: str(folder / name) for name in homes} | {"JUPYTER_TOKEN": token}
    env["XDG_DATA_HOME"] = str(folder)
    write_font(folder / "fonts" / "bars.ttf")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
        *("--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    settings = folder / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
    for plugin, values in {
        "apputils-extension/notification": {"fetchNews": "false"},
        "docmanager-extension/plugin": {"autosave": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        path = settings / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with (
        (folder / "server.log").open("w") as log,
        serving(command, port, cwd=folder, env=env, stdout=log, stderr=log),
    ):
        yield f"http://127.0.0.1:{port}/lab/tree/widgets.ipynb?token={token}"


_RUN_CELL = """async code => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = 0;
  notebook.activeCell.model.sharedModel.setSource(code);
  await jupyterapp.commands.execute('notebook:run-cell');
  return notebook.widgets[0].model.outputs.toJSON().find(output => output.traceback)?.traceback;
}"""
_EVALUATE = """async expression => {
  const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = {code: '', silent: true, user_expressions: {value: expression}};
  return (await kernel.requestExecute(request).done).content.user_expressions.value;
}"""


class Lab:
    """A notebook in a window 900 pixels wide, with its side panel closed."""

    def __init__(self, browser, url, **context_options):
        context = browser.new_context(viewport={"width": 900, "height": 1400}, **context_options)
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.add_style_tag(content=".jp-Cell-inputWrapper { display: none !important }")
        self._shown = count()
        self.run("import json, numpy as np, pandas as pd, paretok_widgets as pk")

    def run(self, code):
        """Run `code` as the notebook's only cell."""
        traceback = self.page.evaluate(_RUN_CELL, code)
        assert not traceback, "\n".join(traceback)

    def show(self, code):
        """Run code that names a widget `w`, display it, and return its element."""
        name = f"shown-{next(self._shown)}"
        self.run(f"{code}\nw.add_class({name!r})\nw")
        widget = self.page.locator(f".{name}")
        expect(widget).to_be_visible()
        return widget

    def value(self, expression):
        """Evaluate a Python expression in the kernel. It must give something that JSON holds."""
        reply = self.page.evaluate(_EVALUATE, f"json.dumps({expression})")
        assert reply["status"] == "ok", reply
        return json.loads(ast.literal_eval(reply["data"]["text/plain"]))

    def theme(self, name):
        command = "name => jupyterapp.commands.execute('apputils:change-theme', {theme: name})"
        self.page.evaluate(command, f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    @contextmanager
    def window(self, width, height):
        """Resize the window until the block ends."""
        before = self.page.viewport_size
        self.page.set_viewport_size({"width": width, "height": height})
        try:
            self.until(lambda: self.page.locator(".jp-Notebook").bounding_box()["width"] <= width)
            yield
        finally:
            self.page.set_viewport_size(before)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=10)
        mouse.up()

    def until(self, condition):
        """Poll until `condition()` gives something true, and return that."""
        deadline = time.monotonic() + PATIENCE
        while not (outcome := condition()):
            assert time.monotonic() < deadline, "the page never got there"
            self.page.wait_for_timeout(50)
        return outcome

    def settle(self, widget):
        """Wait until every visible figure fills its box, and the picture has stopped changing."""
        self.value("None")  # the kernel has sent everything
        before = None

        def still():
            nonlocal before
            last, before = before, widget.evaluate(_SNAPSHOT)
            return before and before == last

        self.until(still)


def press(widget, label):
    widget.get_by_role("button", name=label).filter(visible=True).click()


def chosen(widget, label):
    """What a menu shows; nothing if it is blank."""
    menu = widget.get_by_label(label, exact=True)
    return menu.evaluate("menu => menu.selectedOptions[0]?.text.replaceAll('\\xa0', ' ')")


def upload(widget, name, content, label="Upload a table"):
    with widget.page.expect_file_chooser() as chooser:
        press(widget, label)
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def download(widget, label):
    with widget.page.expect_download() as started:
        widget.get_by_role("link", name=label).click()
    return started.value.path().read_bytes()


_SNAPSHOT = """async widget => {
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const fitted = [...widget.querySelectorAll('.bqplot')].filter(e => e.offsetParent).every(e => {
    const area = e.querySelector('.plotarea_events')?.getBoundingClientRect();
    return e.querySelector('path.line') && Math.abs(area.width + 72 - e.clientWidth) < 2;
  });
  return fitted && widget.innerHTML;
}"""
_STROKES = """chart => [...chart.querySelectorAll('path.line')].map(path => {
  const {e, f} = path.getScreenCTM(), style = getComputedStyle(path);
  return {d: path.getAttribute('d') ?? '', origin: [e, f], colour: style.stroke,
          dashed: style.strokeDasharray !== 'none'};
})"""


class Drawn:
    """What a chart really shows, read back from its SVG, in pixels of the page."""

    def __init__(self, chart):
        self.dots, self.lines, self.dashes = {}, [], []  # dots by CSS colour; lines as (n, 2)
        for stroke in chart.evaluate(_STROKES):
            for curve in stroke["d"].split("M")[1:]:
                xy = np.array(re.split("[,L]", curve.rstrip("Z")), float).reshape(-1, 2)
                xy += stroke["origin"]
                if len(xy) == 1:
                    self.dots.setdefault(stroke["colour"], []).append(xy[0])
                else:
                    (self.dashes if stroke["dashed"] else self.lines).append(xy)

    def cluster(self, label):
        red, green, blue = bytes.fromhex(colour(label)[1:])
        return np.array(self.dots.get(f"rgb({red}, {green}, {blue})", []))

    @property
    def sizes(self):
        """How many dots each cluster has, up to the last that has any."""
        return np.trim_zeros([len(self.cluster(label)) for label in range(30)], "b")
