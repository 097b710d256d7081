"""The `paretok` command. Each thing it does is a module with a `run(arguments)` function."""

import os
import sys
from collections.abc import Sequence

from . import analyse, app, apply, lab
from .terminal import complain

_COMMANDS = {"app": app, "apply": apply, "lab": lab}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. A user's mistake never shows a traceback."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        if arguments and arguments[0] in _COMMANDS:
            _COMMANDS[arguments[0]].run(arguments[1:])
        else:
            analyse.run(arguments)
    except ValueError as error:
        complain(str(error))
        return 1
    except MemoryError:
        complain("Out of memory. Use a sample of the rows or fewer columns.")
        return 1
    except KeyboardInterrupt:
        complain("Stopped.")
        return 130
    except BrokenPipeError:  # as after `| head`; spare the flush at exit the same error
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
