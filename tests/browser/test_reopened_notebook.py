"""Save a notebook, and open it under a kernel that knows nothing of its widgets."""

import io
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from paretok_widgets.plots.palette import colour

from .lab import press
from .notebooks import opened

CODE = """import json, paretok_widgets as pk
quick = dict(data=pk.datasets.blobs(90)[0], method="thesis", n_sim=5)
explorer, walk = pk.Explorer(**quick), pk.Walkthrough(**quick)
sandbox = pk.Sandbox(tool="Add", **quick)
display(explorer, walk, sandbox)"""
_SAVE_AS = """async ([path, trusted]) => {
  const {context} = jupyterapp.shell.currentWidget, {contents} = jupyterapp.serviceManager;
  await context.save();
  const {content} = await contents.get(context.path);
  if (!trusted) {  // as after a download and an upload: the server has not signed it
    content.metadata.title = 'from elsewhere';
    content.cells[0].metadata.trusted = false;
  }
  await contents.save(path, {type: 'notebook', content});
}"""


def clusters_in(output):
    source = output.locator("img").get_attribute("src")
    pixels = Image.open(io.BytesIO(b64decode(source.split(",")[1]))).convert("RGB")
    present = {f"#{bytes(rgb).hex()}" for _, rgb in pixels.getcolors(1 << 24)}
    return sum(colour(label).lower() in present for label in range(10))


@pytest.fixture(scope="module")
def seen(lab):
    """Work in each widget, and save. Returns the drawing and the Walkthrough's heading."""
    lab.run(CODE)
    sandbox, saved = lab.page.locator(".pk-sandbox"), lab.page.locator(".pk-saved")
    first = lab.page.locator(".pk").nth(1).locator("h3").first.inner_text()
    lab.value("setattr(explorer, 'k', 5) or setattr(walk, 'stage', 3)")
    sandbox.scroll_into_view_if_needed()
    lab.settle(sandbox)
    sandbox.locator(".pk-data .plotarea_events").click(position={"x": 20, "y": 20})
    expect(sandbox).to_contain_text("91 points in")
    heading = lab.page.locator(".pk").nth(1).locator("h3").first.inner_text()
    assert heading != first

    expect(saved.nth(0)).to_contain_text("k: 5")
    expect(saved.nth(1)).to_contain_text(heading)
    expect(saved.nth(2).locator("img[alt^='91 points in']")).to_be_attached()
    assert not any(output.is_visible() for output in saved.all())
    lab.page.evaluate(_SAVE_AS, ["mine.ipynb", True])
    lab.page.evaluate(_SAVE_AS, ["uploaded.ipynb", False])
    return lab.value("sandbox.points.tolist()"), heading


def assert_pictures_as_last_seen(notebook, heading):
    saved = notebook.locator(".pk-saved")
    expect(saved.locator("img").filter(visible=True)).to_have_count(3)
    assert all("Run All Cells" in output.inner_text() for output in saved.all())
    assert clusters_in(saved.nth(0)) == 5 and heading in saved.nth(1).inner_text()
    assert saved.nth(2).locator("img").get_attribute("alt").startswith("91 points")
    assert "model not found" not in notebook.inner_text()
    assert "Loading widget" not in notebook.inner_text()


def test_it_shows_each_picture_and_running_it_restores_the_drawing(lab, seen):
    drawing, heading = seen
    with opened(lab, "mine.ipynb", kernel=True) as notebook:
        expect(notebook.get_by_text("model not found")).to_have_count(3)  # there, but hidden
        assert_pictures_as_last_seen(notebook, heading)
        lab.run("import paretok_widgets")  # clears the outputs, as Run All does
        lab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")  # an autosave meanwhile
        lab.run(CODE.replace("explorer, walk, sandbox)", "sandbox)"))
        assert lab.value("sandbox.points.tolist()") == drawing
        press(notebook, "Reset")
        expect(notebook.locator(".pk-sandbox")).to_contain_text("90 points")


def test_an_untrusted_copy_shows_them_too_and_has_the_drawing_as_code(lab, seen):
    drawing, heading = seen
    with opened(lab, "uploaded.ipynb", kernel=False) as notebook:
        assert_pictures_as_last_seen(notebook, heading)
        expect(notebook.locator(".pk-saved style")).to_have_count(0)  # so it is untrusted
        code = notebook.locator(".pk-saved pre").text_content()
    np.testing.assert_array_equal(lab.value(f"{code}.points.tolist()"), drawing)


def test_notices_of_a_wait_pass_and_are_not_saved(lab):
    lab.run("""
from paretok_widgets import kernels
def twice(x): return 2 * x
twice.__module__ = kernels.__name__
kernels.numba.njit(twice)(1)
_ = pk.find_k(pk.datasets.blobs(30)[0], method="thesis", n_sim=5, progress=True)""")
    outputs = "jupyterapp.shell.currentWidget.content.widgets[0].model.outputs.toJSON()"
    assert [output.get("data") for output in lab.page.evaluate(outputs)] == [{"text/plain": ""}]
