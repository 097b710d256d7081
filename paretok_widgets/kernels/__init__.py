"""Compiled hot loops.

Kernels spell out their loops and use no NumPy array functions beyond `empty`, `zeros` and `dot`,
which keeps the one-off compilation short. numba checks only a kernel's own file for
changes, so delete this folder's `__pycache__` after editing one that another file calls.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np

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
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        compiled.enable_caching()
    return compiled
