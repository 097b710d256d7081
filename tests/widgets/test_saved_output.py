"""What a notebook is sent to save, with a stand-in for the kernel's shell."""

import json
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import IPython
import numpy as np
import pytest

import paretok_widgets as pk
from paretok_widgets.frontend import messages, saved_drawings
from paretok_widgets.frontend.compiling import CompileNotice
from paretok_widgets.frontend.saved_drawings import FIELD
from paretok_widgets.kernels.forest import root
from paretok_widgets.widgets import base, saved_output
from paretok_widgets.widgets.sandbox import keeping

QUICK = {"method": "thesis", "n_sim": 5}
X = pk.datasets.blobs(30)[0]
IDS = map(str, count())
# Both were saved by JupyterLab after two clicks. The first was written by commit 0e0a80b.
FIXTURES = Path(__file__).parent / "fixtures"
IN_OUTPUT, IN_CELL = FIXTURES / "drawing-in-output.json", FIXTURES / "drawing-in-cell.json"
CLICKS = [[0.03, 10.0], [1.49, 10.0]]


class Notebook:
    def __init__(self):
        self.sent = []

    def receive(self, data, metadata=None, **_):
        self.sent.append({"data": data, "metadata": metadata or {}})

    def send(self, kind, page="first", **metadata):
        header = {"msg_id": next(IDS), "msg_type": kind, "session": page}
        self.parent_header = {"header": header, "metadata": metadata}

    def run(self, *widgets, cell="a", **metadata):
        self.send("execute_request", cellId=cell, **metadata)
        for widget in widgets:
            widget._ipython_display_()
        return widgets[0]

    def saved(self, widget):
        widget.wait()._saved.worker.wait()
        return self.sent[-1]


@pytest.fixture
def notebook(monkeypatch):
    notebook = Notebook()
    monkeypatch.setattr(IPython, "get_ipython", lambda: notebook)
    for module in (base, saved_output, messages, saved_drawings):
        monkeypatch.setattr(module, "display", notebook.receive)
    monkeypatch.setattr(keeping, "_latest", {})
    monkeypatch.setattr(saved_output, "_DPI", 20)
    monkeypatch.setattr(saved_output, "_QUIET_SECONDS", 0)
    return notebook


def drawn_in(notebook):
    sandbox = notebook.run(pk.Sandbox(X, tool="Add", **QUICK))
    sandbox._click(np.zeros(2))
    notebook.saved(sandbox)
    return sandbox


def test_changes_in_a_row_are_drawn_later_and_only_the_last(notebook):
    explorer = notebook.run(pk.Explorer(X, **QUICK))
    notebook.saved(explorer)
    notebook.sent.clear()
    with explorer.state.lock:
        last = 2 if explorer.k == 5 else 5
        for k in (3, 4, last):
            explorer.k = k
        assert not notebook.sent
    explorer.wait()
    notebook.saved(explorer)
    assert {f"k: {last}" in output["data"]["text/html"] for output in notebook.sent} == {True}


def test_names_stay_text_downloads_stay_out_and_closing_empties_it(notebook):
    explorer = notebook.run(pk.Explorer({"<b>a": X[:, 0], "b": X[:, 1]}, **QUICK))
    html = notebook.saved(explorer)["data"]["text/html"]
    assert "&lt;b&gt;a" in html and "<b>a" not in html
    explorer.close()
    assert notebook.sent[-1]["data"] == {"text/plain": ""}
    assert "download" not in notebook.saved(drawn_in(notebook))["data"]["text/html"]


def test_a_drawing_returns_only_to_its_own_place(notebook):
    drawing = drawn_in(notebook).points
    first, second = pk.Sandbox(X, **QUICK), pk.Sandbox(X, **QUICK)
    notebook.run(first, second)
    np.testing.assert_array_equal(first.points, drawing)
    assert len(second.points) == 30
    assert len(notebook.run(pk.Sandbox(X, **QUICK), cell="b").points) == 30
    assert len(notebook.run(pk.Sandbox(X + 1, **QUICK)).points) == 30
    first.reset()
    assert len(notebook.run(pk.Sandbox(X, **QUICK)).points) == 30


def test_points_that_code_sets_are_left_to_that_code(notebook):
    notebook.run(pk.Sandbox(X, **QUICK)).points = X[:20]
    assert len(notebook.run(pk.Sandbox(X, **QUICK)).points) == 30


@pytest.mark.parametrize(("damage", "points"), [("", 31), ("[[", 30), ('"cells"', 30)])
def test_a_new_kernel_reads_the_file_unless_it_is_damaged(
    notebook, tmp_path, monkeypatch, damage, points
):
    text = json.dumps({"cells": [{}, {"outputs": [notebook.saved(drawn_in(notebook))]}]})
    (tmp_path / "saved.ipynb").write_text(text.replace(damage, "") if damage else text)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "saved.ipynb"))
    keeping._latest.clear()
    assert len(notebook.run(pk.Sandbox(X, **QUICK)).points) == points


@pytest.mark.parametrize("path", [IN_OUTPUT, IN_CELL], ids=lambda path: path.stem)
def test_without_the_extension_either_format_is_read_from_the_file(notebook, monkeypatch, path):
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    cell = json.loads(path.read_text("utf-8"))["cells"][1]
    assert notebook.run(pk.Sandbox(**QUICK), cell=cell["id"]).added.tolist() == CLICKS


def test_the_cell_s_metadata_alone_gives_back_the_drawing_and_the_method(notebook):
    metadata = json.loads(IN_CELL.read_text("utf-8"))["cells"][1]["metadata"]
    sandbox = notebook.run(pk.Sandbox(**QUICK), **metadata)
    assert sandbox.added.tolist() == CLICKS and sandbox.wait().result.method == "auto"


def last_copy(notebook):
    """Return the place and the drawing that the page was last sent."""
    [(key, copy)] = notebook.sent[-1]["metadata"][FIELD].items()
    return key.removeprefix("a "), copy


def test_the_page_is_sent_a_stroke_before_its_run_ends(notebook):
    sandbox = notebook.run(pk.Sandbox(X, tool="Add", **QUICK))
    with sandbox.state.lock:
        sandbox._click(np.zeros(2))
        assert json.loads(last_copy(notebook)[1]["points"]) == sandbox.points.tolist()


@pytest.mark.parametrize("newer", ["cell", "file"])
def test_the_later_copy_counts_even_if_it_is_a_reset(notebook, monkeypatch, newer):
    sandbox = drawn_in(notebook)
    place, drawn = last_copy(notebook)
    sandbox.reset()
    notebook.saved(sandbox)
    _, reset = last_copy(notebook)
    in_cell, in_file = (reset, drawn) if newer == "cell" else (drawn, reset)
    monkeypatch.setattr(keeping, "in_outputs", lambda _: in_file)
    keeping._latest.clear()
    assert len(notebook.run(pk.Sandbox(X, **QUICK), **{FIELD: {place: in_cell}}).points) == 30


@pytest.mark.parametrize(
    "damage", [{"points": "[[1]]"}, {"points": '"a.csv"'}, {"edits": "9"}, {"method": "other"}]
)
def test_damaged_metadata_is_passed_over(notebook, damage):
    drawn_in(notebook)
    place, copy = last_copy(notebook)
    keeping._latest.clear()
    assert len(notebook.run(pk.Sandbox(X, **QUICK), **{FIELD: {place: copy | damage}}).points) == 30


@pytest.mark.parametrize("points", [X, X[:3]], ids=["with a result", "too few to run"])
def test_the_menu_s_method_comes_back(notebook, points):
    notebook.run(pk.Sandbox(points))._method.value = "thesis"
    again = notebook.run(pk.Sandbox(points))
    assert again._method.value == again.wait().state.request.method == "thesis"


def test_a_method_that_code_names_outranks_an_earlier_choice(notebook):
    sandbox = notebook.run(pk.Sandbox(X, n_sim=19))
    sandbox._method.value = "thesis"
    sandbox._method.value = "auto"
    sandbox = notebook.run(pk.Sandbox(X, **QUICK))
    assert sandbox.wait().result.method == "thesis"
    sandbox.configure(method="auto")
    assert notebook.run(pk.Sandbox(X, **QUICK)).wait().result.method == "thesis"


def test_a_reloaded_page_is_told_that_it_saves_nothing_until_the_cell_runs(notebook):
    sandbox = drawn_in(notebook)
    warning = sandbox._saved.parts[-1]
    for page, display in (("first", "none"), ("second", None)):
        notebook.send("comm_msg", page)
        sandbox._click(np.ones(2))
        notebook.saved(sandbox)
        assert warning.layout.display == display
    assert notebook.run(sandbox) and warning.layout.display == "none"


def test_the_compile_notice_lasts_as_long_as_the_outermost_compilation(notebook, capsys):
    notebook.send("execute_request", cellId="a")
    notice = CompileNotice()
    compiling = SimpleNamespace(data={"dispatcher": root})
    for step in (notice.on_start, notice.on_start, notice.on_end):
        step(compiling)
        assert "compiling" in notebook.sent[-1]["data"]["text/plain"]
    notice.on_end(compiling)
    assert notebook.sent[-1]["data"] == {"text/plain": ""} and not capsys.readouterr().err
