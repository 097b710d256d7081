"""The test of "one cloud": its level on every kind of single population, and its parts."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.cluster.hierarchy import fcluster, linkage

import paretok_widgets as pk
from benchmarks import continua, shapes, sketches, tables
from paretok_widgets.methods.auto.gathering import gather
from paretok_widgets.methods.auto.loosening import loosened
from paretok_widgets.methods.auto.rating import rate
from paretok_widgets.methods.auto.reference import fit_cloud
from paretok_widgets.methods.auto.sequential import landslide_lead, looks, sequential_test
from paretok_widgets.methods.auto.significance import run_test
from paretok_widgets.methods.search import settled
from paretok_widgets.options import Options
from paretok_widgets.progress import simulating
from paretok_widgets.tables import as_table

seeds = given(seed=st.integers(0, 10**6))


def at_some_size(kind, rng):
    return kind(rng, shapes.log_uniform(rng, 40, 600), shapes.log_uniform(rng, 2, 12))


SIZED = shapes.SINGLE_SHAPES | continua.KINDS
CLOUDS = {name: partial(at_some_size, kind) for name, kind in SIZED.items()}
CLOUDS |= tables.CLOUDS | sketches.UNBROKEN


def p_value(data):
    table = as_table(data)
    with simulating(0, 1, False) as simulate:
        scale = settled(Options(), table).scale
        prepared = gather(table.coordinates, table.weighing, scale).prepared
        return run_test(prepared, 99, 0.05, simulate).p_value


@pytest.mark.parametrize("kind", CLOUDS)
def test_no_kind_of_single_population_is_split_more_than_alpha_allows(kind):
    """A test that splits 5% would split three or more of ten draws once in 87 times."""
    rng = np.random.default_rng(10)
    assert sum(p_value(CLOUDS[kind](rng)) <= 0.05 for _ in range(10)) < 3


def test_a_reference_is_an_even_box_with_the_data_s_principal_spreads():
    rng = np.random.default_rng(0)
    data = shapes.turned(
        rng, np.c_[rng.normal(4 * rng.integers(2, size=2000)), rng.random(2000) * 6]
    )
    turned, cloud = fit_cloud(data)
    drawn = cloud.draw(rng)
    np.testing.assert_allclose(drawn.var(axis=0), np.linalg.eigvalsh(np.cov(data.T))[::-1], 0.05)
    np.testing.assert_allclose(turned.std(axis=0), cloud.spreads)
    assert (
        stats.kstest(drawn[:, 0], stats.uniform(drawn[:, 0].min(), np.ptp(drawn[:, 0])).cdf)[1]
        > 0.01
    )


@pytest.mark.parametrize("name", sketches.UNBROKEN)
def test_a_stroke_is_compared_with_a_line(name):
    rng = np.random.default_rng(0)
    assert fit_cloud(sketches.UNBROKEN[name](rng))[1].draw(rng).shape[1] == 1


def test_loosening_closes_the_gaps_of_rounding_floors_and_categories_but_no_other():
    rng = np.random.default_rng(0)
    two_camps = rng.integers(3, size=3000) + 8 * rng.integers(2, size=3000)
    numbers = rng.integers(5, size=3000), np.maximum(rng.normal(size=3000), 0), two_camps
    table = np.column_stack([*numbers, np.eye(2)[rng.integers(2, size=3000)]])
    loose = loosened(table, np.array([0, 1, 2, 3, 3]), rng)
    np.testing.assert_allclose(loose.std(axis=0), table.std(axis=0))
    widest_gaps = np.diff(np.sort(loose, axis=0)[30:-30], axis=0).max(axis=0) / loose.std(axis=0)
    assert (widest_gaps > 0.1).tolist() == [False, False, True, False, False]
    assert np.histogram(loose[:, 1], 20)[0].max() < 400  # of the 1,500 rows that lay at the floor


def test_tight_groups_that_a_code_names_are_not_taken_for_its_restatement():
    code = np.arange(90) % 3
    points = np.random.default_rng(0).normal(1000 * np.array([[0, 0], [1, 0], [1, 1]])[code])
    assert p_value(np.c_[points, code]) <= 0.05


@seeds
def test_the_widest_gap_is_the_largest_step_of_single_linkage_between_groups(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(rng.normal(0, 10, (4, 2)).repeat(rng.integers(2, 7, 4), axis=0))
    merges, expected = linkage(points, "single"), 1
    for k in range(2, len(points)):
        if np.bincount(fcluster(merges, k, "maxclust"))[1:].min() < 3:
            break
        expected = max(expected, merges[-k + 1, 2] / merges[-k, 2])
    assert rate(points, mixtures=False).gap == pytest.approx(expected)


def test_the_sequential_test_keeps_its_level_and_stops_early():
    """Under the null, each of 200 sets is equally likely to be the data, in any order."""
    rng, stops = np.random.default_rng(0), looks(199, 0.05)
    outcomes = [
        sequential_test(own, rng.permutation(np.delete(sets, i)), stops, 0.05, np.inf)
        for sets in rng.normal(size=(20, 200))
        for i, own in enumerate(sets)
    ]
    p_values = np.array([each.p_value for each in outcomes])
    for level in (0.025, 0.04, 0.05):
        assert np.mean(p_values <= level) == pytest.approx(level, abs=0.008)
    assert np.median([len(each.simulated) for each in outcomes]) < 25


def test_data_that_beats_the_first_39_references_needs_no_more():
    simulated, p, skipped = sequential_test(1, np.zeros(199), looks(199, 0.05), 0.05, lead=1.4)
    assert (len(simulated), p, skipped) == (39, 0.025, 0)


def test_a_landslide_gets_the_same_p_from_eight_references():
    simulated, p, skipped = sequential_test(2, np.zeros(199), looks(199, 0.05), 0.05, lead=1.4)
    assert (len(simulated), p, skipped) == (8, 0.025, 31)


@pytest.mark.parametrize("n", [30, 100])
def test_one_cloud_wins_by_a_landslide_less_often_than_its_p_value_says(n):
    """A line is the cloud whose ratings have the longest tail."""
    rng = np.random.default_rng(n)
    ratings = np.array([rate(rng.uniform(size=(n, 1)), False).total for _ in range(1_000)])
    rivals = rng.choice(ratings, (1_000, 20, 8)).max(axis=2)
    assert 0 < np.mean(ratings[:, None] > rivals + landslide_lead(39, n)) < 0.025


def test_a_tiny_table_must_beat_every_reference():
    test = pk.find_k([1, 2, 3, 4, 1001, 1002, 1003, 1004], alpha=0.01).run.test
    assert (len(test.simulated), test.skipped, test.p_value) == (199, 0, 0.005)


def test_a_reference_that_ties_with_the_data_counts_against_it():
    assert sequential_test(0, np.zeros(199), looks(199, 0.05), 0.05, 1.4).p_value == 1
