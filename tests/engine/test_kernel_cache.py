"""Kernels are cached where that is possible, and run where it is not."""

import os
import subprocess
import sys

import pytest
from numba.core import event

import paretok_widgets as pk
from paretok_widgets.kernels import borders, em, measures, objectives, valley
from paretok_widgets.methods.auto.warm_up import call_later_kernels, compiling_ahead

PROGRAM = """
import paretok_widgets.model
from paretok_widgets.kernels import kernel

def double(x):
    return 2 * x

double.__module__ = kernel.__module__
print(kernel(double)(21))
"""


@pytest.mark.parametrize("writable", [True, False])
def test_a_kernel_runs_with_or_without_a_place_for_its_cache(tmp_path, writable):
    (tmp_path / "program.py").write_text(PROGRAM)
    cache = tmp_path / "__pycache__"
    if not writable:
        cache.touch()  # unlike permissions, a file in the folder's place stops root too
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(cache))
    command = [sys.executable, tmp_path / "program.py"]
    done = subprocess.run(command, env=os.environ | places, text=True, capture_output=True)
    assert done.stdout == "42\n"
    assert ("first run only" if writable else "set NUMBA_CACHE_DIR") in done.stderr
    assert any(tmp_path.rglob("*.nbc")) == writable


def test_the_kernels_run_as_plain_python():
    code = "import paretok_widgets as pk; print(pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k)"
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert int(printed) == pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k


def test_the_second_process_compiles_each_kernel_as_a_search_calls_it():
    """With any other types, its work would be lost."""
    kernels = [borders.measure_borders, borders.measure_roundness, borders.adjacent, em.fit_clouds]
    kernels += [measures.silhouettes, measures.shared_pairs, measures.edge_lengths]
    kernels += [objectives.broken_links, objectives.within_squares, valley.deepest_valley]
    call_later_kernels()
    pk.find_k(pk.datasets.iris()[0])
    assert [len(each.signatures) for each in kernels] == [1] * len(kernels)


def test_a_second_process_starts_only_when_a_kernel_compiles_and_ends_with_the_search(
    monkeypatch, tmp_path
):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    monkeypatch.setattr(sys, "path", [*sys.path, tmp_path])  # as notebooks often add one
    with compiling_ahead():
        assert not started
        for _ in range(2):
            event.start_event("numba:compile", {"dispatcher": em.fit_clouds})
            event.end_event("numba:compile", {"dispatcher": em.fit_clouds})
    [process] = started
    assert process.returncode is not None
