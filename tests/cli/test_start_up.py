"""The command before it has loaded its libraries."""

import subprocess
import sys

import numpy as np
import pytest

import paretok_widgets as pk

INTERRUPTED = """
import signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            {action}

def interrupt():
    signal.raise_signal(signal.SIGINT)

def as_an_extension_does():
    try:
        interrupt()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None

class Finalised:
    def __del__(self):
        interrupt()

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
sys.meta_path.insert(0, Interrupter())
from paretok_widgets.cli import main
sys.exit(main())
"""


def run(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("module", "action"),
    [
        ("json", "interrupt()"),
        ("argparse", "interrupt()"),
        ("paretok_widgets.cli.terminal", "interrupt()"),
        ("pandas", "interrupt()"),
        ("numpy", "as_an_extension_does()"),
        ("numpy", "Finalised()"),
    ],
)
def test_ctrl_c_during_an_import_exits_cleanly(module, action, tmp_path):
    done = run(INTERRUPTED.format(module=module, action=action), tmp_path / "data.csv")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "paretok: Stopped.\n")


def test_apply_loads_neither_the_methods_nor_the_pictures(tmp_path):
    points, _ = pk.datasets.blobs(45)
    pk.find_k(points, n_sim=19).save(tmp_path / "model.paretok")
    np.save(tmp_path / "new.npy", points)
    code = "import sys; from paretok_widgets.cli import main; main(); print(*sys.modules)"
    printed = run(code, "apply", tmp_path / "model.paretok", tmp_path / "new.npy").stdout
    assert "Cluster 0" in printed
    unneeded = {"paretok_widgets.methods", "joblib", "matplotlib", "networkx", "sklearn"}
    assert not unneeded & set(printed.split())
