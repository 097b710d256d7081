"""The mishaps of a class, none of which may cost a Sandbox its drawing."""

import json
from pathlib import Path

from playwright.sync_api import expect

from .lab import chosen
from .notebooks import opened

# Commit 0e0a80b wrote it, in JupyterLab. One cell imports, and the next shows a Sandbox.
RELEASED = json.loads(
    (Path(__file__).parents[1] / "widgets/fixtures/drawing-in-output.json").read_text("utf-8")
)
IMPORTS, TYPO = "import json, paretok_widgets as pk", "improt paretok_widgets"
_UPLOAD = """([path, content]) =>
  jupyterapp.serviceManager.contents.save(path, {type: 'notebook', content})"""
_SAVE_AND_DOWNLOAD = """async () => {
  const {context} = jupyterapp.shell.currentWidget;
  await context.save();
  return (await jupyterapp.serviceManager.contents.get(context.path)).content;
}"""
_RUN_ALL = """async code => {
  jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code);
  await jupyterapp.commands.execute('notebook:run-all-cells');
}"""
_RESTART = "jupyterapp.shell.currentWidget.sessionContext.restartKernel()"


def fail_run_all_and_save(lab):
    lab.page.evaluate(_RUN_ALL, TYPO)
    saved = lab.page.evaluate(_SAVE_AND_DOWNLOAD)
    first, second = (cell["outputs"] for cell in saved["cells"][:2])
    assert first[0]["ename"] == "SyntaxError" and second == []
    return saved


def test_unsaved_strokes_outlive_a_restart_a_failed_run_all_and_a_download(lab):
    blank = RELEASED | {"cells": [cell | {"outputs": []} for cell in RELEASED["cells"]]}
    lab.page.evaluate(_UPLOAD, ["class.ipynb", blank])
    with opened(lab, "class.ipynb", kernel=True) as notebook:
        lab.page.evaluate(_RUN_ALL, IMPORTS)
        sandbox = notebook.locator(".pk-sandbox")
        lab.settle(sandbox)
        sandbox.get_by_label("Method", exact=True).select_option(label="Default")
        sandbox.locator(".pk-data .plotarea_events").click(position={"x": 30, "y": 30})
        expect(sandbox).to_contain_text("151 points")
        drawing = lab.value("sandbox.points.tolist()")
        lab.page.evaluate(_RESTART)
        downloaded = fail_run_all_and_save(lab)

    lab.page.evaluate(_UPLOAD, ["at home.ipynb", downloaded])
    with opened(lab, "at home.ipynb", kernel=True) as notebook:
        lab.page.evaluate(_RUN_ALL, IMPORTS)
        assert lab.value("sandbox.points.tolist()") == drawing
        lab.until(lambda: chosen(notebook, "Method") == "Default")


def test_a_notebook_of_the_first_release_outlives_a_failed_run_all(lab):
    lab.page.evaluate(_UPLOAD, ["released.ipynb", RELEASED])
    with opened(lab, "released.ipynb", kernel=True):
        fail_run_all_and_save(lab)
        lab.page.evaluate(_RUN_ALL, IMPORTS)
        assert lab.value("sandbox.added.tolist()") == [[0.03, 10.0], [1.49, 10.0]]
