"""Keeps a drawing with its cell, so that running the cell again does not lose it.

The drawing is saved in the metadata of the cell's output. A new kernel reads it from the
notebook's file.
"""

import json
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from html import escape

import numpy as np

from ...frontend import Message
from ...frontend.saved_drawings import FIELD, saved_drawings
from ..saved_output import Extras
from .points import checked

_latest: dict[str, np.ndarray | None] = {}  # this kernel's drawings, which are newer than the file
_sandboxes_shown: Counter[str] = Counter()  # by each run of a cell


class Keeper:
    """The place of one Sandbox's drawing. Other points to start from make it another place."""

    def __init__(self, message: Message, start: np.ndarray) -> None:
        _sandboxes_shown[message.id] += 1
        # Single precision, as the last digits of computed points may differ between machines.
        digest = sha256(start.astype(np.float32).tobytes()).hexdigest()[:12]
        self._key = f"{message.cell} {_sandboxes_shown[message.id]} {digest}"
        self._start = start
        if self._key not in _latest:
            _latest[self._key] = _from_file(self._key)

    @property
    def drawing(self) -> np.ndarray | None:
        """What was drawn by hand, if anything."""
        return _latest[self._key]

    def keep(self, points: np.ndarray) -> None:
        _latest[self._key] = None if np.array_equal(points, self._start) else points

    def extras(self) -> Extras:
        if self.drawing is None:
            return Extras()
        points = self.drawing.tolist()
        html = (
            "<details><summary>Your drawing is kept, and comes back when the cell runs. "
            f"Here it is as code.</summary><pre>{escape(f'pk.Sandbox({points})')}</pre></details>"
        )
        return Extras(html, {FIELD: {self._key: json.dumps(points)}})  # a list would fill pages


def _from_file(key: str) -> np.ndarray | None:
    with suppress(KeyError, TypeError, ValueError):  # no drawing, or a damaged one
        return checked(json.loads(saved_drawings()[key]))
    return None
