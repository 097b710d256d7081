"""Work that runs on several threads."""

import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

import paretok_widgets as pk
from paretok_widgets.methods.simulation import Simulator


def silent(done, total):
    pass


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_job_on_the_side_gets_the_same_random_streams(n_jobs):
    simulate = Simulator(7, n_jobs, silent)
    with simulate.meanwhile(lambda aside: [*aside(lambda rng: rng.random(), 3)]) as outcome:
        assert outcome() == [np.random.default_rng([7, i]).random() for i in (1, 2, 3)]


def test_an_error_on_the_side_reaches_the_caller():
    simulate = Simulator(0, 2, silent)
    with simulate.meanwhile(lambda _: 1 / 0) as outcome, pytest.raises(ZeroDivisionError):
        outcome()


def test_a_job_on_the_side_stops_when_the_analysis_is_cancelled():
    ends = []

    def endless(aside):
        try:
            return [*aside(lambda rng: None, 10**12)]
        except CancelledError:
            ends.append("cancelled")

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Simulator(0, 2, cancel).meanwhile(endless) as outcome:
        outcome()
    assert ends == ["cancelled"]


def test_threads_change_no_answer_and_only_the_callers_reports_progress():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(90_000, 8)) + 6 * np.eye(8)[rng.integers(3, size=90_000)]
    reporters = set()
    alone = pk.find_k(points, n_jobs=1)
    shared = pk.find_k(points, n_jobs=3, progress=lambda *_: reporters.add(threading.get_ident()))
    assert reporters == {threading.get_ident()}
    assert shared.table.equals(alone.table) and shared.p_value == alone.p_value
    np.testing.assert_array_equal(shared.labels, alone.labels)
