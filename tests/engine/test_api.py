"""What `find_k`, `Result` and `ParetoK` promise."""

import dataclasses
import pickle
import subprocess
import sys
import threading

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks
from threadpoolctl import threadpool_info, threadpool_limits

import paretok_widgets as pk
from paretok_widgets.methods import simulation
from paretok_widgets.progress import simulating

POINTS, _ = pk.datasets.thesis("1")
both_methods = pytest.mark.parametrize("method", ["auto", "thesis"])


@both_methods
def test_neither_workers_nor_row_order_change_anything(method):
    shuffle = np.random.default_rng(0).permutation(len(POINTS))
    serial = pk.find_k(POINTS, method=method, n_jobs=1)
    parallel = pk.find_k(POINTS[shuffle], method=method, n_jobs=3)
    pd.testing.assert_frame_equal(serial.table, parallel.table, check_exact=True)
    np.testing.assert_array_equal(serial.labels[shuffle], parallel.labels)
    assert serial.p_value == parallel.p_value


def test_row_order_does_not_change_the_sample():
    points, _ = pk.datasets.moons(15_000)
    forward, backward = (pk.find_k(points[::step], n_sim=19) for step in (1, -1))
    np.testing.assert_array_equal(forward.strength, backward.strength[::-1])
    assert forward.graph.number_of_edges() == 14_999


@both_methods
def test_the_graph_is_the_spanning_tree_and_its_cuts_give_the_labels(method):
    result = pk.find_k(POINTS, method=method)
    graph = result.graph
    assert nx.is_tree(graph)
    points = POINTS if method == "thesis" else result.run.points
    assert graph.size("length") == pytest.approx(minimum_spanning_tree(cdist(points, points)).sum())
    graph.remove_edges_from(
        [(a, b) for a, b, rank in graph.edges(data="cut_rank") if rank in (1, 2)]
    )
    parts = {frozenset(part) for part in nx.connected_components(graph)}
    assert parts == {frozenset(np.flatnonzero(result.labels == c).tolist()) for c in range(3)}


def test_a_result_cannot_be_changed_and_survives_pickling():
    result = pk.find_k(POINTS)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.k = 9
    for kept in (result, pickle.loads(pickle.dumps(result))):
        for array in (kept.labels, kept.strength, kept.outliers, kept.run.partitions):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0
        assert str(kept) == str(result)
    with pytest.raises(ValueError, match="from 1 to"):
        result.labels_at(1000)


def test_the_verdict_names_what_was_used():
    frame = pd.DataFrame(POINTS, columns=["mass", "width"]).assign(site="north")
    result = pk.find_k(frame)
    assert result.verdict.startswith(
        "3 separated clusters of 22, 22 and 22 rows. One cloud would seldom"
    )
    assert result.notes[:2] == (
        "Used 66 rows and 2 columns: mass and width.",
        "Left out site (text).",
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "elbow"}, "'auto' or 'thesis'"),
        ({"metric": "manhattan"}, "metric must be"),
        ({"scale": "yes"}, "scale must be"),
        ({"k_max": 1}, "k_max must be a whole number of at least 2"),
        ({"n_neighbors": 2.5}, "n_neighbors must be a whole number"),
        ({"n_sim": 10**9}, "at most 100,000"),
        ({"n_sim": 10}, "at least 19 simulations"),
        ({"alpha": 5}, "alpha must be"),
        ({"random_state": -1}, "random_state must be"),
        ({"n_jobs": 0}, "n_jobs must be"),
    ],
)
def test_impossible_options_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        pk.find_k(POINTS, **options)


def test_numbers_too_large_to_square_are_refused():
    with pytest.raises(ValueError, match="Rescale"):
        pk.find_k(POINTS * 1e200)


@both_methods
def test_progress_is_reported_and_an_interrupt_stops_the_run(method, capsys):
    seen = []
    pk.find_k(POINTS, method=method, n_sim=50, progress=lambda *counts: seen.append(counts))
    assert seen == sorted(seen)
    assert seen[0][0] == 0 < len(seen) / 2 <= seen[-1][0] == seen[-1][1]
    assert all(done < total for done, total in seen[:-1])

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pk.find_k(POINTS, method=method, n_sim=100_000, progress=interrupt)
    pk.find_k(POINTS, method=method, progress=True)
    assert "Clustering" in capsys.readouterr().err


def test_finding_k_loads_no_plotting_or_widget_library():
    code = (
        "import sys, paretok_widgets as pk; pk.find_k([[i % 7, i % 3] for i in range(40)]);"
        "print({'matplotlib', 'bqplot', 'ipywidgets', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@parametrize_with_checks([pk.ParetoK(n_sim=19), pk.ParetoK(method="thesis", n_sim=19)])
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


def test_a_pickled_pipeline_predicts_new_points():
    frame = pd.DataFrame(POINTS, columns=["x", "y"]).assign(constant=1.0)[["constant", "x", "y"]]
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), pk.ParetoK())
    labels = pipeline.fit_predict(frame)
    new = pd.DataFrame({"constant": 1.0, "x": [3, -3, 0, np.nan], "y": [3, -3, 0, np.nan]})
    assert pickle.loads(pickle.dumps(pipeline)).predict(new).tolist() == [*labels[::22], -1]
    assert pipeline[-1].result_.data.columns == ("constant", "x", "y")


@pytest.mark.parametrize("names", [["target", "id"], ["latitude", "longitude"]])
def test_the_estimator_uses_every_feature_whatever_its_name(names):
    rng = np.random.default_rng(0)
    array = np.column_stack([np.repeat([0, 30], 40) + rng.integers(0, 5, 80), rng.permutation(80)])
    named, plain = (pk.ParetoK(n_sim=19).fit(X) for X in (pd.DataFrame(array, None, names), array))
    assert named.result_.data.columns == tuple(names)
    np.testing.assert_array_equal(named.result_.data.coordinates, array)
    np.testing.assert_array_equal(named.labels_, plain.labels_)


def test_the_thesis_method_refuses_neighbour_lists_that_would_not_fit_in_memory():
    points = np.random.default_rng(0).normal(size=(400_000, 1))
    with pytest.raises(ValueError, match="n_neighbors must be at most 500"):
        pk.find_k(points, method="thesis", n_neighbors=1000)


def test_a_context_of_one_job_keeps_simulations_on_the_calling_thread():
    def threads(n_jobs):
        with joblib.parallel_config(n_jobs=n_jobs):
            simulate = simulation.Simulator(0, None, lambda *_: None)
            return set(simulate(lambda _: threading.get_ident(), 8))

    assert threads(1) == {threading.get_ident()} != threads(2)


def test_overlapping_analyses_give_blas_its_threads_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    first, second = (simulating(0, 1, False) for _ in range(2))
    pk.find_k([1, 2, 9], method="thesis", n_sim=3)  # so that every library is loaded
    with threadpool_limits(2, "blas"):
        before = threads()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in threads()
        second.__exit__(None, None, None)
        assert threads() == before
