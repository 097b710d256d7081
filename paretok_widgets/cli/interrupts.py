"""Ctrl-C, even where an import would hide it."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .terminal import stopped


@contextmanager
def interruptible() -> Iterator[None]:
    """End in `KeyboardInterrupt` after Ctrl-C, which compiled modules turn into other errors."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:  # as in a background job
        yield
        return
    was_pressed = False
    usual_hook = sys.unraisablehook

    def on_signal(*_: object) -> None:
        nonlocal was_pressed
        was_pressed = True
        raise KeyboardInterrupt

    def on_unraisable(lost: Any) -> None:
        if lost.exc_type is KeyboardInterrupt:  # a finaliser cannot raise it, so work would go on
            os._exit(stopped())
        usual_hook(lost)

    signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_unraisable
    try:
        yield
    except Exception as error:
        if was_pressed:
            raise KeyboardInterrupt from error
        raise
    finally:
        sys.unraisablehook = usual_hook
        signal.signal(signal.SIGINT, signal.default_int_handler)
