"""Kernels are cached where that is possible, and run where it is not."""

import os
import subprocess
import sys

import pytest

import paretok_widgets as pk

PROGRAM = "from paretok_widgets.kernels import kernel\nprint(kernel(lambda x: 2 * x)(21))\n"


@pytest.mark.parametrize("writable", [True, False])
def test_a_kernel_runs_with_or_without_a_place_for_its_cache(tmp_path, writable):
    (tmp_path / "program.py").write_text(PROGRAM)
    cache = tmp_path / "__pycache__"
    if not writable:
        cache.touch()  # unlike permissions, a file in the folder's place stops root too
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(cache))
    command = [sys.executable, tmp_path / "program.py"]
    assert subprocess.check_output(command, env=os.environ | places, text=True) == "42\n"
    assert any(tmp_path.rglob("*.nbc")) == writable


def test_the_kernels_run_as_plain_python():
    code = "import paretok_widgets as pk; print(pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k)"
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert int(printed) == pk.find_k(pk.datasets.blobs(45)[0], n_sim=19).k
