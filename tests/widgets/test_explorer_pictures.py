import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk

from .driving import QUICK, code_on_show, open_tab


@pytest.fixture
def explorer():
    """Four groups, two of which differ only in a direction of little spread."""
    points = np.random.default_rng(0).normal(size=(160, 8))
    points[:, :3] += np.array([[0, 0, 0], [0, 0, 14], [90, 0, 7], [0, 60, 7]]).repeat(40, axis=0)
    frame = pd.DataFrame(points).add_prefix("it's ")
    return pk.Explorer(frame, k=3, scale=False, **QUICK).wait()


def on_show(page):
    panels = [panel for panel in page.panels if panel.layout.display != "none"]
    return [panel.children[0].drawing.title for panel in panels]


def test_columns_are_paged_and_found_and_the_code_draws_the_same(explorer):
    page = open_tab(explorer, "Pictures")
    first = on_show(page)
    page.next.click()
    explorer.wait()
    assert len(first) == 6 and sorted(first + on_show(page)) == list(explorer.result.data.names)
    page.search.value = "S 5"
    explorer.wait()
    assert on_show(page) == ["it's 5"]
    (call,) = [line for line in code_on_show(explorer).splitlines() if "plot_" in line]
    figure = eval(call, {"result": explorer.result})
    assert [axes.get_title("left") for axes in figure.axes] == ["it's 5"]


def test_a_picture_follows_k(explorer):
    page = open_tab(explorer, "Pictures")
    page.chooser.value = "Silhouettes"
    for k in (2, 4):
        explorer.k = k
        explorer.wait()
        assert len(page.single.children[0].drawing.layers[0].parts) == k
    assert "result.plot_silhouettes()" in code_on_show(explorer)


def test_the_map_follows_the_clusters_until_an_axis_is_chosen(explorer):
    view = explorer.data_view
    assert view.chart.drawing.x.label.startswith("Component 1")
    explorer.k = 4
    assert view.chart.drawing.x.label == view.axes[0].label == "Discriminant 1"
    rows = view.chart.drawing.layers[-1].parts[3]
    corners = view.chart.to_frame([rows.min(axis=0) - 0.01, rows.max(axis=0) + 0.01])
    view.brush.selected_x, view.brush.selected_y = corners.T
    fourth = np.flatnonzero(explorer.labels == 3).tolist()
    assert explorer.selection.index.tolist() == fourth
    explorer.k = 3
    assert view.brush.selected_x is None and explorer.selection.index.tolist() == fourth
    view.axes[0].index = 0
    explorer.k = 4
    assert view.chart.drawing.x.label == "it's 0"


def test_a_name_reaches_the_pictures_and_keeps_the_selection(explorer):
    view = explorer.data_view
    view.brush.selected_x, view.brush.selected_y = [0, 5_000], [0, 10_000]
    selected = len(explorer.selection)
    explorer.tabs.pages["Clusters"].editor.rename(1, "Loyal")
    assert len(explorer.wait().selection) == selected > 0
    page = open_tab(explorer, "Pictures")
    page.chooser.value = "Dendrogram"
    explorer.wait()
    for chart in (view.chart, page.single.children[0]):
        assert "1: Loyal" in [layer.name for layer in chart.drawing.legend()]
