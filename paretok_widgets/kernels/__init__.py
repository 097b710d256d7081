"""Compiled hot loops.

Kernels spell out their loops and use no NumPy array functions beyond `empty`, `zeros` and `dot`,
which keeps the one-off compilation short. numba checks only a kernel's own file for
changes, so delete this folder's `__pycache__` after editing one that another file calls.
"""

import sys
from collections.abc import Callable
from typing import Any

import numba
from numba.core import event

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",  # divide by zero as NumPy does
    "no_cfunc_wrapper": True,  # one entry point less to compile
}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` on first use, cache it on disk if possible and run it without the GIL."""
    compiled = numba.njit(**_OPTIONS)(function)
    try:
        compiled.enable_caching()
    except RuntimeError:  # neither the package's folder nor the user's cache is writable
        _CompileNotice.advice = "set NUMBA_CACHE_DIR to a writable folder to do it only once"
    return compiled


class _CompileNotice(event.Listener):
    """Explains the pause, once, when a kernel is not in the cache yet."""

    shown = False
    advice = "first run only"

    def on_start(self, compiling: Any) -> None:
        if not self.shown and compiling.data["dispatcher"].py_func.__module__.startswith(__name__):
            self.shown = True
            print(f"paretok: compiling for this machine ({self.advice})…", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
