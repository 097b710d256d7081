"""Compiled hot loops.

Kernels spell out their loops and use no NumPy array functions beyond `empty`, `zeros` and `dot`,
which keeps the one-off compilation short. numba checks only a kernel's own file for
changes, so delete this folder's `__pycache__` after editing one that another file calls.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core import event

from ..frontend import PassingLine, notice_stream

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",  # divide by zero as NumPy does
    "no_cfunc_wrapper": True,  # one entry point less to compile
}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile `function` on first use, cache it on disk if possible and run it without the GIL."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return np.errstate(all="ignore")(function)
    compiled = numba.njit(**_OPTIONS)(function)
    try:
        compiled.enable_caching()
    except RuntimeError:  # neither the package's folder nor the user's cache is writable
        _CompileNotice.advice = "set NUMBA_CACHE_DIR to a writable folder to do it only once"
    return compiled


class _CompileNotice(event.Listener):
    """Explains the pause when a kernel is not in the cache yet.

    A terminal is told once. In a notebook, the line is there for as long as the pause.
    """

    advice = "first run only"
    _stream: Any = None
    _depth = 0  # a kernel compiles those that it calls

    def on_start(self, compiling: Any) -> None:
        if _is_ours(compiling):
            self._depth += 1
            if self._depth == 1:
                told, self._stream = self._stream, notice_stream()
                if self._stream is not told:
                    self._stream.write(f"paretok: compiling for this machine ({self.advice})…\n")

    def on_end(self, compiling: Any) -> None:
        if _is_ours(compiling):
            self._depth -= 1
            if not self._depth and isinstance(self._stream, PassingLine):
                self._stream.write("")


def _is_ours(compiling: Any) -> bool:
    return compiling.data["dispatcher"].py_func.__module__.startswith(__name__)


event.register("numba:compile", _CompileNotice())
