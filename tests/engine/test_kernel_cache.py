"""Kernels are cached where that is possible, and run where it is not."""

import os
import shutil
import subprocess
import sys

import pytest
from numba.core import event

import paretok_widgets as pk
from paretok_widgets import kernels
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


class TestAfterAnUpdate:
    """A copy of the package's decorators, with a kernel that calls into another file."""

    @pytest.fixture(autouse=True)
    def package(self, tmp_path):
        self.folder = tmp_path / "copied"
        self.folder.mkdir()
        shutil.copy(kernels.__file__, self.folder)
        self.write("inner", "subroutine", "1")
        self.write("outer", "kernel", "inner()", imports="from .inner import inner")
        assert self.run() == (1, "compiled")

    def write(self, name, decorator, value, imports=""):
        source = f"{imports}\nfrom . import {decorator}\n@{decorator}\ndef {name}(): return {value}"
        (self.folder / f"{name}.py").write_text(source)

    def run(self):
        code = "from copied.outer import outer; print(outer(), len(outer.stats.cache_hits))"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(self.folder / "cache")}
        command = [sys.executable, "-B", "-c", code]
        printed = subprocess.check_output(command, cwd=self.folder.parent, env=environment)
        value, hits = map(int, printed.split())
        return value, "loaded" if hits else "compiled"

    def test_a_kernel_follows_a_change_to_one_that_it_calls(self):
        self.write("inner", "subroutine", "2")
        assert self.run() == (2, "compiled")
        assert self.run() == (2, "loaded")

    def test_a_process_that_ends_between_index_and_code_leaves_no_old_code_in_use(self):
        old = {path: path.read_bytes() for path in self.folder.rglob("*.nbc")}
        self.write("outer", "kernel", "inner() + 2", imports="from .inner import inner")
        self.run()
        for path in [*self.folder.rglob("*.nbc")]:
            path.unlink()
        for path, code in old.items():
            path.write_bytes(code)
        assert self.run() == (3, "compiled")


def test_the_kernels_run_as_plain_python():
    code = "import paretok_widgets as pk; print(pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k)"
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert int(printed) == pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k


def test_the_second_process_compiles_each_kernel_as_a_search_calls_it():
    """With any other types, its work would be lost."""
    later = [borders.measure_borders, borders.measure_roundness, borders.adjacent, em.fit_clouds]
    later += [measures.silhouettes, measures.shared_pairs, measures.edge_lengths]
    later += [objectives.broken_links, objectives.within_squares, valley.deepest_valley]
    call_later_kernels()
    pk.find_k(pk.datasets.iris()[0])
    assert [len(each.signatures) for each in later] == [1] * len(later)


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
