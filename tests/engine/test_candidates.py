"""The candidates and their front are shown as they are, whatever the answer."""

from unittest.mock import patch

import numpy as np
import pytest
from sklearn.cluster import KMeans

import paretok_widgets as pk
from benchmarks import continua, shapes
from paretok_widgets import tuning
from paretok_widgets.methods.auto import scorecards
from paretok_widgets.plots import charts
from paretok_widgets.summaries.reasons import standing
from tests import oracle

IRIS = pk.datasets.iris()[0]


@pytest.fixture(scope="module")
def iris():
    return pk.find_k(IRIS, n_sim=19)


def pairs_of(frame):
    return frame[["connectivity", "ss_within"]].to_numpy()


def is_dominated(pair, others):
    return any((other <= pair).all() and (other < pair).any() for other in others)


def test_the_table_holds_the_objectives_of_the_labels_that_it_offers():
    points, _ = shapes.gaussians(np.random.default_rng(0), [150] * 3, np.ones(3), 4.5)
    result = pk.find_k(points, scale=False, k_max=12)
    neighbours = np.linalg.norm(points - points[:, None], axis=2).argsort(axis=1)[:, 1:11]
    for k, row in result.table.iterrows():
        labels = result.labels_at(k)
        assert set(labels) == set(range(k))
        expected = oracle.objectives(points, labels, neighbours)
        assert (row.connectivity, row.ss_within) == pytest.approx(expected)


def test_the_front_is_that_of_all_candidates(iris):
    offered = pairs_of(iris.candidates)
    for frame in (iris.table, iris.candidates):
        assert frame.pareto.tolist() == [
            not is_dominated(each, offered) for each in pairs_of(frame)
        ]
    assert not iris.table.pareto.all()


def test_the_shortlist_leaves_out_what_is_far_from_the_front(iris):
    offered = pairs_of(iris.candidates)
    beaten = [(offered < (1 - tuning.TOLERANCE) * pair).all(axis=1).any() for pair in offered]
    at_valley = (iris.candidates.kind == "cut") & (iris.candidates.valley > 0)
    dropped = iris.candidates[~at_valley & np.array(beaten)]
    assert len(dropped) and not dropped.shortlisted.any()
    assert iris.candidates.points.notna().equals(iris.candidates.shortlisted)


def test_another_answer_changes_no_candidate_and_shows_when_it_is_off_the_front(iris):
    cards = scorecards.SCORECARDS
    with patch.object(scorecards, "SCORECARDS", cards._replace(weights=-cards.weights)):
        contrary = pk.find_k(IRIS, n_sim=19, k_max=len(iris.table))
    assert contrary.k != iris.k
    for part in ("labels", "objectives", "pareto", "shortlisted"):
        ours, theirs = (getattr(each.run.search.candidates, part) for each in (iris, contrary))
        np.testing.assert_array_equal(ours, theirs)
    off = iris.at(iris.table.index[~iris.table.pareto][0])
    assert "off the front" in standing(off) and "off the front" in charts.front(off, off.k).note


def lowest_sum_of_squares(result, k):
    return KMeans(k, n_init=10, random_state=0).fit(result.run.points).inertia_


def test_a_k_that_is_not_the_answer_gets_a_tight_partition(iris):
    assert iris.table.ss_within[4] < 1.03 * lowest_sum_of_squares(iris, 4)


@pytest.mark.parametrize("kind", ["customers", "gradient", "budget shares", "tilted box"])
def test_segments_of_a_continuum_are_compact_and_tighten_as_k_grows(kind):
    result = pk.find_k(continua.KINDS[kind](np.random.default_rng(10), 600, 3), n_sim=19)
    assert (result.table.ss_within.diff().dropna() < 0).all()
    for k in range(2, 9):
        assert result.table.ss_within[k] < 1.1 * lowest_sum_of_squares(result, k)


def test_a_larger_k_divides_the_rings_rather_than_cutting_across_them():
    points, rings = pk.datasets.rings()
    result = pk.find_k(points, n_sim=19, k_max=12)
    for k in range(result.k, result.k + 3):
        assert len({*zip(result.labels_at(k), rings, strict=True)}) == k
