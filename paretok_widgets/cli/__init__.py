"""The `paretok` command. Each thing it does is a module with a `run(arguments)` function.

The imports are lazy so that they happen inside `main`, which answers Ctrl-C.
"""

import atexit
import gc
import os
import sys
lazy from collections.abc import Sequence

lazy from . import analyse, app, apply, lab
lazy from .interrupts import interruptible
lazy from .terminal import complain, stopped


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. A user's mistake never shows a traceback."""
    try:
        if argv is None:  # the process is ours
            atexit.register(gc.freeze)  # spares the exit a slow sweep of the libraries' objects
            with interruptible():
                _run(sys.argv[1:])
        else:
            _run(list(argv))
    except ValueError as error:
        complain(str(error))
        return 1
    except MemoryError:
        complain("Out of memory. Use a sample of the rows or fewer columns.")
        return 1
    except KeyboardInterrupt:
        return stopped()
    except BrokenPipeError:  # as after `| head`; spare the flush at exit the same error
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _run(arguments: list[str]) -> None:
    match arguments:
        case ["app", *rest]:
            app.run(rest)
        case ["apply", *rest]:
            apply.run(rest)
        case ["lab", *rest]:
            lab.run(rest)
        case _:
            analyse.run(arguments)
