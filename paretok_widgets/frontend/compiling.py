"""Explains the pause while numba compiles a kernel. Importing this turns the notice on."""

from typing import Any

from numba.core import event

from ..kernels import is_kernel
from .messages import PassingLine, notice_stream


class CompileNotice(event.Listener):
    """A terminal is told once. In a notebook, the line is there for as long as the pause."""

    _stream: Any = None
    _depth = 0  # a kernel compiles those that it calls

    def on_start(self, compiling: Any) -> None:
        if not _is_ours(compiling):
            return
        self._depth += 1
        if self._depth == 1 and (stream := notice_stream()) is not self._stream:
            self._stream = stream
            stream.write(f"paretok: compiling for this machine ({_advice(compiling)})…\n")

    def on_end(self, compiling: Any) -> None:
        if not _is_ours(compiling):
            return
        self._depth -= 1
        if not self._depth and isinstance(self._stream, PassingLine):
            self._stream.write("")


def _is_ours(compiling: Any) -> bool:
    return is_kernel(compiling.data["dispatcher"])


def _advice(compiling: Any) -> str:
    if compiling.data["dispatcher"].stats.cache_path:
        return "first run only"
    return "set NUMBA_CACHE_DIR to a writable folder to do it only once"


event.register("numba:compile", CompileNotice())
