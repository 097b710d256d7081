"""Simulations on a local cluster of worker processes."""

import os
import signal
import threading

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster

import paretok_widgets as pk

POINTS, _ = pk.datasets.thesis("7")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as c,
    ):
        yield c


def finished_tasks(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_the_default_method_matches_a_serial_run(client):
    points = np.random.default_rng(0).uniform(size=(300, 1)) + np.repeat([[0], [2]], 150, axis=0)
    with joblib.parallel_config(backend="dask"):
        spread = pk.find_k(points).run.test.simulated
    assert sum(finished_tasks(client).values()) > 0
    np.testing.assert_array_equal(spread, pk.find_k(points, n_jobs=1).run.test.simulated)


def test_stability_matches_a_serial_run(client):
    result = pk.find_k(POINTS, method="thesis", n_sim=3, k=5)
    before = sum(finished_tasks(client).values())
    with joblib.parallel_config(backend="dask"):
        spread = result.stability(2)
    assert sum(finished_tasks(client).values()) > before
    assert spread.equals(result.stability(2, n_jobs=1))


def test_a_worker_that_dies_midway_changes_nothing(client):
    victim = next(iter(client.cluster.workers.values())).process.process
    killer = threading.Timer(0.05, os.kill, (victim.pid, signal.SIGKILL))

    def kill_once_under_way(done, total):
        if done >= 20 and killer.ident is None:
            killer.start()

    options = {"method": "thesis", "n_sim": 400}
    with joblib.parallel_config(backend="dask"):
        spread = pk.find_k(POINTS, progress=kill_once_under_way, **options)
    assert not victim.is_alive()
    np.testing.assert_array_equal(spread.run.simulated, pk.find_k(POINTS, **options).run.simulated)
