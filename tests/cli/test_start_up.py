"""The command before it has loaded its libraries."""

import subprocess
import sys

import pytest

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
