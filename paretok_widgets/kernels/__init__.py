"""Compiled hot loops.

Three habits keep the one-off compilation short and the loops fast.

- Kernels spell out their loops, and use no NumPy function beyond `empty`, `zeros` and `dot`.
- A kernel takes a whole *stack* of partitions, one in each row, where a search has many. So threads
  seldom wait for the GIL.
- An index is cast to `np.uint64` where numba would otherwise check whether it is negative. That
  check keeps a loop from using SIMD.

With `NUMBA_DISABLE_JIT=1`, all run as plain Python.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np

type Function = Callable[..., Any]

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",  # divide by zero as NumPy does
    "fastmath": False,  # stated, or a kernel would take over its caller's choice
    "no_cfunc_wrapper": True,  # one entry point less to compile
}


def kernel(function: Function) -> Function:
    """Compile `function` on first use, cache it on disk if possible and run it without the GIL."""
    return _cached(_compile(function))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates no array.

    It needs no entry point for Python and no reference counts, so it compiles sooner.
    Its sums may be taken in any order, so that they run on SIMD.
    """
    return _compile(function, no_cpython_wrapper=True, _nrt=False, fastmath={"reassoc", "contract"})


def inlined(function: Function) -> Function:
    """Make a `kernel` that is compiled as a part of the one kernel that calls it.

    A caller optimises all that it calls once more, so a long chain of kernels is slow to compile.
    """
    return _cached(_compile(function, inline="always"))


def is_kernel(dispatcher: Any) -> bool:
    """Tell whether what numba is compiling belongs to this package."""
    return dispatcher.py_func.__module__.startswith(__name__)


def _cached(compiled: Any) -> Function:
    if not numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        compiled.py_func.__qualname__ += f"_{_fingerprint()}"  # numba names its files after this
        with suppress(RuntimeError):  # neither the package's folder nor a user's cache is writable
            compiled.enable_caching()
    return compiled


@cache
def _fingerprint() -> str:
    """Return a name for this version of all kernels, so that no other shares its cache files.

    numba's own check misses a change in another file that a kernel calls. It also updates a file's
    index before the file, so a process that is stopped in between leaves the old code in use.
    """
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return sha256(b"".join([numba.__version__.encode(), *sources])).hexdigest()[:8]


def _compile(function: Function, **options: Any) -> Any:
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return np.errstate(all="ignore")(function)
    return numba.njit(**_OPTIONS | options)(function)
