"""The example data, against values from R, the thesis's figures and plain geometry."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from paretok_widgets import datasets
from paretok_widgets.datasets.r_random import RRandom
from paretok_widgets.tables import as_table

SHAPES = [datasets.blobs, datasets.moons, datasets.rings, datasets.outliers, datasets.no_clusters]


def test_the_random_stream_is_that_of_r():
    assert_allclose(RRandom(1984).runif(3), [0.65880473, 0.43697503, 0.37333816], atol=1e-8)
    assert_allclose(RRandom(1984).rnorm(3), [0.40920322, -0.32302497, 0.63585233], atol=1e-8)


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("1", (3.4092, 2.3514), (0.4262, 0.6863)),
        ("6", (1.4092, 6.2420), (5.6257, 9.6563)),
        ("13", (0.4092, 2.6131), (4.9388, 0.7948)),
        ("14", (0.0818, 0.5226), (4.0601, -0.0266)),
        ("16", (-1.3247, -1.1742), (5.8661, 0)),
        ("17", (-0.1121, -0.1430), (2.0227, 3.5806)),
    ],
)
def test_exact_sets_begin_and_end_as_in_the_thesis(name, first, last):
    assert_allclose(datasets.thesis(name)[0][[0, -1]], [first, last], atol=1e-4)


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"15a.*demo"):
        datasets.thesis("19")


def test_the_published_table():
    table = datasets.published()
    right = table.answer == "k = " + table.true_k.astype(str)
    assert (len(table), right.sum()) == (27, 14)
    assert table.index[table.published_k.isna()].tolist() == ["6", "9", "12b"]
    assert table.index[table.k_max == 6].tolist() == ["11a", "11b", "11c", "14b"]
    sizes = table.groupby("dataset").n_points.first()
    assert sizes[["2", "8", "9", "10", "11", "12"]].tolist() == [236, 315, 520, 633, 383, 838]
    assert set(table.dataset) == set(datasets.THESIS_SETS) - {"demo"}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_have_the_size_asked_for_and_follow_their_seed(shape):
    X, y = shape(101)
    assert (X.shape, y.shape) == ((101, 2), (101,))
    assert_array_equal(X, shape(101)[0])
    assert not np.array_equal(X, shape(101, random_state=1)[0])


@pytest.mark.parametrize("k", [2, 3, 7])
def test_neighbouring_blobs_are_eight_apart(k):
    centres, _ = datasets.blobs(k, k, spread=0)
    assert_allclose(np.sort(cdist(centres, centres))[:, 1], 8)


def test_rings_and_moons_lie_on_their_circles():
    X, y = datasets.rings(k=3, noise=0)
    assert_allclose(np.linalg.norm(X, axis=1), y + 1)
    X, y = datasets.moons(noise=0)
    assert_allclose(np.linalg.norm(X - np.outer(y, [1, 0.5]), axis=1), 1)


def test_outliers_are_far_from_every_blob():
    X, y = datasets.outliers()
    assert (y == -1).sum() == 6
    assert cdist(X[y == -1], X[y >= 0]).min() > 3


@pytest.mark.parametrize(
    ("load", "shape", "k"),
    [
        (datasets.iris, (150, 4), 3),
        (datasets.wine, (178, 13), 3),
        (datasets.breast_cancer, (569, 30), 2),
        (datasets.digits, (1797, 64), 10),
    ],
)
def test_real_tables(load, shape, k):
    frame, y = load()
    assert (frame.shape, len(y), len(set(y))) == (shape, shape[0], k)


@pytest.mark.parametrize("title", datasets.EXAMPLES)
def test_every_example_is_ready_to_cluster(title):
    table = as_table(datasets.EXAMPLES[title]())
    assert table.kept.all()
    assert {reason for _, reason in table.left_out} <= {"constant"}


def test_the_example_file_is_iris():
    saved = pd.read_csv(Path(__file__).parents[2] / "examples" / "iris.csv")
    frame, y = datasets.iris()
    assert_array_equal(saved.iloc[:, :4], frame)
    assert_array_equal(pd.factorize(saved.species)[0], y)
