import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import paretok_widgets as pk
from paretok_widgets.plots import notebook_bundles
from paretok_widgets.plots.palette import colour
from paretok_widgets.plots.scene import MAX_DRAWN


def thesis(data, **keywords):
    return pk.find_k(data, method="thesis", n_sim=5, **keywords)


def dots_of(axes, tint):
    return np.vstack([line.get_xydata() for line in axes.lines if line.get_color() == tint])


@pytest.mark.parametrize("k", [1, 2, 3, 5])
def test_each_row_is_drawn_in_its_clusters_colour(k):
    X, _ = pk.datasets.blobs(90)
    result = thesis(X)
    figure = result.plot(k)
    assert isinstance(figure, Figure)
    for label in range(k):
        drawn = dots_of(figure.axes[0], colour(label))
        np.testing.assert_array_equal(drawn, X[result.labels_at(k) == label])


def test_one_unit_is_as_long_on_both_axes():
    X = pk.datasets.blobs(90)[0] * [3, 1]
    origin, corner = thesis(X).plot().axes[0].transData.transform([[0, 0], [1, 1]])
    assert corner[0] - origin[0] == pytest.approx(corner[1] - origin[1])


def test_very_different_units_are_stretched_and_it_says_so():
    X = pk.datasets.blobs(90)[0] * [1e4, 1]
    axes = thesis(X).plot().axes[0]
    assert np.ptp(axes.get_ylim()) < 2 * np.ptp(X[:, 1])
    assert "The axes differ in scale." in [text.get_text() for text in axes.texts]


@pytest.mark.parametrize("method", ["auto", "thesis"])
@pytest.mark.parametrize(
    "data",
    [
        np.random.default_rng(0).normal(size=(40, 1)),
        np.random.default_rng(0).normal(size=(40, 10)),
        np.random.default_rng(0).normal(size=(4, 30)),
        np.ones((10, 2)),
        [[0.5, 1.0], [2.5, 1.5], [9.5, 7.0]],
    ],
    ids=["1-D", "10-D", "wide", "equal rows", "three rows"],
)
@pytest.mark.filterwarnings("error")
def test_any_shape_of_data_draws(data, method):
    figure = pk.find_k(data, method=method, n_sim=19).plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert sum(len(line.get_xydata()) for line in figure.axes[0].lines) >= len(data)


def test_thinning_keeps_a_tiny_cluster_and_says_so():
    far = [[40.0, 40.0], [40.1, 40.0]]
    X = np.vstack([np.random.default_rng(0).normal(size=(12_000, 2)), far])
    axes = thesis(X).plot(2).axes[0]
    assert dots_of(axes, colour(1)).tolist() == far
    assert len(dots_of(axes, colour(0))) == MAX_DRAWN - 2
    assert "Showing 3,000 of 12,002 rows." in [text.get_text() for text in axes.texts]


def test_column_names_stay_text():
    names = [r"$\nonsense{$", "<script>alert(1)</script>"]
    frame = pd.DataFrame(pk.datasets.blobs(60)[0], columns=names)
    bundle, picture = notebook_bundles(thesis(frame))
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = words.append
    parser.feed(bundle["text/html"])
    assert picture["image/png"].startswith("iVBOR")
    assert "strong" in tags and "script" not in tags
    assert all(name in "".join(words) and name in bundle["text/plain"] for name in names)


def test_drawing_loads_neither_pyplot_nor_widgets():
    script = (
        "import sys, paretok_widgets as pk;"
        "pk.find_k(pk.datasets.blobs(30)[0], method='thesis', n_sim=3).plot().png();"
        "assert not {'matplotlib.pyplot', 'ipywidgets', 'bqplot'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
