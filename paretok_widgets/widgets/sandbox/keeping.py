"""Keeps a drawing and its Method with their cell, so that running the cell again loses neither.

There are copies in the kernel, in the cell's metadata and in its output. The most edited counts.
"""

import json
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from html import escape
from typing import Any, NamedTuple, Self

import numpy as np

from ...frontend import Message
from ...frontend.saved_drawings import FIELD, in_cell, in_outputs, send_to_page
from ..saved_output import Extras
from ..views.controls import METHODS
from .points import checked


class Kept(NamedTuple):
    """What was changed by hand. Notebooks hold these fields under these names."""

    edits: int = 0
    points: str | None = None  # as JSON, since a list would fill pages of the file
    method: str | None = None
    method_in_code: str | None = None  # at the time of that choice

    @classmethod
    def read(cls, saved: Any) -> Self:
        """Take a notebook's copy. One that is missing or damaged holds nothing."""
        with suppress(TypeError, ValueError):
            is_old = isinstance(saved, str)  # the first release saved the points alone
            kept = cls(1, saved) if is_old else cls(**saved)
            if kept.points is not None:
                checked(np.array(json.loads(kept.points), float))
            if isinstance(kept.edits, int) and kept.method in (None, *dict(METHODS).values()):
                return kept
        return cls()


_latest: dict[str, Kept] = {}  # this kernel's copies
_sandboxes_shown: Counter[str] = Counter()  # by each run of a cell


class Keeper:
    """The place of one Sandbox's drawing. Other points to start from make it another place."""

    def __init__(self, message: Message, start: np.ndarray, method: str) -> None:
        _sandboxes_shown[message.id] += 1
        # Single precision, as the last digits of computed points may differ between machines.
        digest = sha256(start.astype(np.float32).tobytes()).hexdigest()[:12]
        place = f"{_sandboxes_shown[message.id]} {digest}"
        self._key = key = f"{message.cell} {place}"
        self._start = start
        self._method_in_code = method
        saved = Kept.read(in_cell(message, place)), Kept.read(in_outputs(key))
        _latest[key] = max(_latest.get(key, Kept()), *saved, key=lambda copy: copy.edits)

    @property
    def drawing(self) -> np.ndarray | None:
        """What was drawn by hand, if anything."""
        points = _latest[self._key].points
        return None if points is None else checked(json.loads(points))

    @property
    def method(self) -> str | None:
        """The menu's last choice, unless the cell's code has named another method since."""
        kept = _latest[self._key]
        return kept.method if kept.method_in_code == self._method_in_code else None

    def keep(self, points: np.ndarray) -> None:
        untouched = np.array_equal(points, self._start)
        self._change(points=None if untouched else json.dumps(points.tolist()))

    def keep_method(self, method: str) -> None:
        self._change(method=method, method_in_code=self._method_in_code)

    def extras(self) -> Extras:
        kept = _latest[self._key]
        html = (
            "<details><summary>Your drawing is kept, and comes back when the cell runs. "
            f"Here it is as code.</summary><pre>pk.Sandbox({escape(kept.points)})</pre></details>"
            if kept.points
            else ""
        )
        return Extras(html, self._metadata() if kept.edits else None)

    def _change(self, **fields: Any) -> None:
        kept = _latest[self._key]
        _latest[self._key] = kept._replace(edits=kept.edits + 1, **fields)
        send_to_page(self._metadata())  # at once: the output waits for the run and its picture

    def _metadata(self) -> dict[str, Any]:
        return {FIELD: {self._key: _latest[self._key]._asdict()}}
