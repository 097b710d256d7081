"""The default method on tables with the faults of real ones."""

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk
from benchmarks import shapes, tables

WINE, CULTIVARS = pk.datasets.wine()


@pytest.fixture(scope="module")
def wine():
    return pk.find_k(WINE, n_sim=19)


def test_neither_order_nor_units_change_anything(wine):
    rng = np.random.default_rng(0)
    rows, columns = rng.permutation(len(WINE)), rng.permutation(WINE.columns)
    other = pk.find_k(WINE.assign(proline=WINE.proline / 1000).iloc[rows][columns], n_sim=19)
    np.testing.assert_array_equal(other.labels, wine.labels[rows])
    np.testing.assert_array_equal(other.outliers, wine.outliers[rows])
    np.testing.assert_allclose(other.strength, wine.strength[rows])
    np.testing.assert_allclose(other.table.score, wine.table.score, atol=1e-6)
    assert other.verdict == wine.verdict


def test_the_order_of_rounded_columns_changes_nothing():
    frame, _ = tables.shoppers(np.random.default_rng(0))
    ahead, back = pk.find_k(frame, n_sim=19), pk.find_k(frame.iloc[::-1, ::-1], n_sim=19)
    np.testing.assert_array_equal(ahead.labels, back.labels[::-1])
    np.testing.assert_array_equal(ahead.strength, back.strength[::-1])


def test_a_clear_answer_survives_the_loss_of_rows(wine):
    assert (wine.k, wine.clear) == (3, True)
    for fewer in (WINE.drop(index=28), WINE.sample(frac=0.95, random_state=0)):
        assert pk.find_k(fewer, n_sim=19).k == 3


def test_data_and_references_are_compared_at_one_size():
    test = pk.find_k(pk.datasets.blobs(900)[0], n_sim=19).run.test
    assert test.cloud.draw(np.random.default_rng(0)).shape == test.points.shape == (400, 2)


@pytest.mark.parametrize(
    ("centres", "sizes", "words"),
    [
        ([(0, 0), (12, 0)], [70, 30], "2 separated clusters of 70 and 30 rows"),
        ([(0, 0), (40, 0), (0, 40)], [4] * 3, "3 separated clusters of 4, 4 and 4 rows"),
        ([(0, 0), (2.6, 2.6)], [180, 180], "2 overlapping groups of"),
        ([(0, 0)], [200], "No cluster structure (k = 1): the rows form one cloud"),
        ([(0, 0)], [12], "Too few rows to tell"),
    ],
)
def test_the_verdict_names_the_kind_of_answer(centres, sizes, words):
    points, _ = tables.normals(np.random.default_rng(0), centres, sizes)
    assert pk.find_k(points).verdict.startswith(words)


def test_a_handful_of_odd_rows_are_outliers():
    result = pk.find_k(tables.CLOUDS["odd rows"](np.random.default_rng(0)))
    assert result.k == 1
    assert result.outliers[-6:].all()
    assert "set aside 6 rows" in str(result)


def test_one_skewed_cloud_has_sizeable_segments_that_keep_their_labels():
    result = pk.find_k(np.random.default_rng(0).lognormal(5, 1, (2000, 3)))
    assert result.k == 1
    assert np.bincount(result.labels_at(4)).min() > 300
    for k in range(2, 61):
        assert set(result.labels_at(k)) == set(range(k))
    assert np.mean(result.labels_at(7) == result.labels_at(8)) > 0.5


def test_the_notes_say_what_was_done_to_each_column():
    rng = np.random.default_rng(0)
    points, _ = shapes.gaussians(rng, [100] * 3, np.ones(3), 7)
    frame = pd.DataFrame(
        {"x": points[:, 0], "spend": np.exp(points[:, 1]), "y": points.sum(axis=1)}
    )
    frame = frame.assign(
        u=rng.normal(size=300), v=rng.normal(size=300), w=rng.integers(3, size=300)
    )
    notes = str(pk.find_k(frame, n_sim=19))
    for words in ("w (a code or flag", "less weight to u and v:", "logs of spend ", "standardised"):
        assert words in notes


def test_a_lone_category_counts_only_when_named():
    rng = np.random.default_rng(0)
    kind = np.repeat(["Oak", "ash "], 100)
    frame = pd.DataFrame(rng.normal(size=(200, 2)), columns=["x", "y"]).assign(species=kind)
    assert pk.find_k(frame).data.columns == ("x", "y")
    named = pk.find_k(frame, columns=["x", "species"], n_sim=19)
    assert named.data.features == ["x", "species: ash", "species: oak"]
    assert "Counted species as categories" in str(named)


def test_predict_matches_columns_by_name(wine):
    shuffled = WINE[sorted(WINE)].assign(note="text")
    np.testing.assert_array_equal(wine.predict(shuffled), wine.labels)
    np.testing.assert_array_equal(wine.predict(WINE.to_numpy()), wine.labels)
    with pytest.raises(ValueError, match="no column 'proline'"):
        wine.predict(WINE.drop(columns="proline"))


def test_predict_takes_categories():
    frame, _ = tables.answers(np.random.default_rng(0))
    result = pk.find_k(frame, n_sim=19, k_max=5)
    np.testing.assert_array_equal(result.predict(frame.iloc[:7, ::-1]), result.labels[:7])
