"""Printing that is safe for text from the user's files."""

import re
import sys
from argparse import Namespace
from typing import Any, TextIO

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(line: str, stream: TextIO | None = None) -> None:
    """Print one line, spelling out control characters and those the terminal cannot show."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    line = _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], line)
    print(line.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def complain(message: str) -> None:
    say(f"paretok: {message}", sys.stderr)


def stopped() -> int:
    """Acknowledge Ctrl-C, and return the exit status for it."""
    complain("Stopped.")
    return 130


def progress() -> bool | None:
    """The `progress` keyword: a bar once a run is slow, but only on a terminal."""
    return None if sys.stderr.isatty() else False


def workers(given: Namespace) -> dict[str, Any]:
    """The keywords of any call that may take long."""
    return {"n_jobs": getattr(given, "n_jobs", None), "progress": progress()}
