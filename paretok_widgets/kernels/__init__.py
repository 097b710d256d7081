"""Compiled hot loops.

Kernels fill arrays that their callers allocate and use no NumPy functions beyond
`np.empty`, which keeps the one-off compilation short.
"""

import sys
from collections.abc import Callable
from typing import Any

import numba
from numba.core import event


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` on first use, cache it on disk and run it without the GIL."""
    return numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)


class _CompileNotice(event.Listener):
    """Explains the pause, once, when a kernel is not in the cache yet."""

    shown = False

    def on_start(self, compiling: Any) -> None:
        if not self.shown and compiling.data["dispatcher"].py_func.__module__.startswith(__name__):
            self.shown = True
            print("paretok: compiling for this machine (first run only)…", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
