"""Keeps a drawing with its cell, so that running the cell again does not lose it.

The drawing is saved in the metadata of the cell's output. A new kernel reads it from the
notebook's file, which Jupyter's server names in JPY_SESSION_NAME.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from html import escape
from pathlib import Path

import numpy as np

from ...frontend import Message
from ..saved_output import Extras
from .points import checked

_FIELD = "paretok_drawings"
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
        return Extras(html, {_FIELD: {self._key: json.dumps(points)}})  # a list would fill pages


def _from_file(key: str) -> np.ndarray | None:
    with suppress(KeyError, OSError, ValueError, TypeError):  # no notebook, or no drawing in it
        notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
        for cell in notebook["cells"]:
            for output in cell.get("outputs", ()):
                if kept := output.get("metadata", {}).get(_FIELD, {}).get(key):
                    return checked(json.loads(kept))
    return None
