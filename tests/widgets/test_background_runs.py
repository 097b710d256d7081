import gc
import threading
import weakref

import numpy as np
import pytest
from ipywidgets import IntText
from ipywidgets.widgets.widget import _instances as open_widgets

import paretok_widgets as pk
from paretok_widgets.widgets import state as state_module
from paretok_widgets.widgets.worker import Job, Worker

X, _ = pk.datasets.blobs(60)
QUICK = {"method": "thesis", "n_sim": 5}


@pytest.fixture
def gate(monkeypatch):
    """Holds runs just before they end, past their last chance to notice a cancel."""
    reached, opened = threading.Event(), threading.Event()

    def held(*arguments, **keywords):
        result = pk.find_k(*arguments, **keywords)
        reached.set()
        assert opened.wait(60)
        return result

    def close():
        monkeypatch.setattr(state_module, "find_k", held)
        return reached, opened

    yield close
    opened.set()


def test_a_stale_run_never_lands(gate):
    explorer = pk.Explorer(X, **QUICK).wait()
    seen = []
    explorer.observe(lambda change: seen.append(change.new.options.n_neighbors), "result")
    reached, opened = gate()
    explorer.configure(n_neighbors=3)
    assert reached.wait(60)
    explorer.configure(n_neighbors=4)
    opened.set()
    explorer.wait()
    assert seen == [4]


def test_cancel_keeps_the_last_result_and_its_controls(gate):
    walkthrough = pk.Walkthrough(X, stage=3, **QUICK).wait()
    before, neighbours = walkthrough.result, walkthrough.stages[2][0].controls[0]
    _, opened = gate()
    neighbours.value = 20
    assert "still running" in repr(walkthrough)
    with pytest.raises(TimeoutError):
        walkthrough.wait(timeout=0.01)
    walkthrough.state.worker.cancel()
    opened.set()
    assert walkthrough.wait().result is before
    assert neighbours.value == 8 and "<i>L</i> = 8" in walkthrough.page.prose


def test_cancel_stops_the_job_at_its_next_report():
    worker, started, stopped = Worker(threading.Condition()), threading.Event(), threading.Event()

    def endless(progress):
        try:
            while True:
                progress(1, 2)
                started.set()
        finally:
            stopped.set()

    worker.start(Job(endless, pytest.fail))
    assert started.wait(60) and worker.share_done == 0.5
    worker.cancel()
    assert stopped.wait(60) and not worker.error


def test_a_failed_run_is_reported_and_leaves_the_last_good_state():
    explorer = pk.Explorer(X, **QUICK).wait()
    before = explorer.result
    explorer.configure(columns=[])
    with pytest.raises(ValueError, match="at least one column"):
        explorer.wait()
    assert explorer.result is before
    assert explorer.configure(n_neighbors=4).wait().result.data.columns == ("x0", "x1")


@pytest.mark.parametrize("widget", [pk.Explorer, pk.Walkthrough, pk.Sandbox])
class TestEveryWidget:
    def test_gives_the_answer_of_find_k_without_being_told_to_wait(self, widget):
        expected = pk.find_k(X, scale=False, **QUICK)
        np.testing.assert_array_equal(widget(X, scale=False, **QUICK).labels, expected.labels)

    def test_displays_its_verdict_and_a_small_picture(self, widget):
        shown = widget(X, **QUICK)
        bundle = shown._repr_mimebundle_()
        assert bundle["text/plain"] == f"{widget.__name__}: {shown.result.verdict}"
        assert bundle["image/png"].startswith("iVBOR") and len(bundle["image/png"]) < 80_000
        assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == shown.model_id

    def test_k_can_be_set_and_observed_without_a_new_run(self, widget, monkeypatch):
        shown, seen = widget(X, **QUICK).wait(), []
        shown.k = 2
        monkeypatch.delattr(state_module, "find_k")
        shown.observe(lambda _: seen.append((shown.k, len(set(shown.labels)))), "labels")
        shown.k = 5
        assert seen == [(5, 5)]
        with pytest.raises(ValueError, match="from 1 to 5"):
            shown.k = 6
        assert shown.wait().k == 5

    def test_closing_frees_its_parts_and_its_result_but_nothing_of_the_users(self, widget):
        mine, before = IntText(), set(open_widgets)
        shown = widget(X, **QUICK).wait()
        shown.observe(mine.send_state, "result")
        result = weakref.ref(shown.result)
        for thread in threading.enumerate():
            if thread.name == "paretok":
                thread.join()
        shown.close()
        del shown
        gc.collect()
        assert set(open_widgets) == before and result() is None

    @pytest.mark.filterwarnings("error")
    def test_mistakes_raise_in_the_callers_cell(self, widget):
        with pytest.raises(ValueError, match="k_max"):
            widget(X, k_max=0)
        with pytest.raises(TypeError, match="n_neighbours"):
            widget(X, n_neighbours=3)
        with pytest.raises(ValueError, match="no column of numbers or categories"):
            widget({"word": list("abcdef")})
