"""Puts the Sandbox together, and turns the pointer's doings into edits."""

from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from ...frontend import Message
from ...plots.drawing import canvas
from ...plots.scene import MAX_DRAWN
from ..base import ResultWidget
from ..saved_output import Extras
from ..state import State
from ..views import controls
from ..views.chart import FRAME, Chart
from ..views.handles import Handles
from ..views.html import download_link, reveal, row, styled, text
from ..views.linked import LinkedCharts
from ..views.status import Status
from .answer import Answer
from .brush import Brush
from .keeping import Keeper
from .picture import picture
from .points import PRESETS, SIDE, checked, preset

_USUAL_CANVAS = canvas("", "xy", np.eye(2) * SIDE)
_FEWEST_POINTS = 8
_MOST_LISTED = 6
_MOST_UNDOS = 100
# bqplot reports a drag only on an element, so the brushes work over a grid of unseen ones.
_PAD = (np.indices((32, 32)).reshape(2, -1).T + 0.5) / 32 * FRAME
_PAD_PIXELS = 20
_GRIP_PIXELS = 12

_HINTS = {
    "Add": "Click to add a point.",
    "Spray": "Click or drag to spray points.",
    "Move": "Drag a point.",
    "Erase": "Click or drag to rub points out.",
}


class Sandbox(ResultWidget):
    """Add, spray, move and erase points, and watch the tree, the clusters and k follow.

    `data` is a drawing to start from, in two columns; by default, three blobs. `tool` is the one
    in hand at first. Other keywords go to `find_k`, and `scale` is False unless given. `points`
    reads and sets the drawing. In a notebook, the drawing and the choice of Method come back
    when the cell is run again.
    """

    def __init__(self, data: Any = None, *, tool: str = "Spray", **keywords: Any) -> None:
        if tool not in _HINTS:
            raise ValueError(f"tool must be one of {', '.join(_HINTS)}, not {tool!r}.")
        super().__init__(state := State(), {"scale": False, **keywords, "columns": [0, 1]})
        self._start = preset("Three blobs") if data is None else checked(data)
        self._points = self._settled = self._start  # they differ only during a stroke
        self._history: list[np.ndarray] = []
        self._keeper: Keeper | None = None  # until a notebook displays it
        self._pointer: np.ndarray | None = None  # its last place in the stroke under way
        self._rng = np.random.default_rng(0)
        own_frame = data is not None and len(self._start) > 1
        self._canvas = canvas("", "xy", self._start) if own_frame else _USUAL_CANVAS

        self.chart = styled(Chart("data"), "canvas")
        self.chart.on_click(state.handler(self._click))
        self._handles = Handles(self.chart)
        self._handles.on_drag(state.handler(self._drag))
        self._linked = LinkedCharts(state)
        self.tool = w.ToggleButtons(options=list(_HINTS), value=tool)
        state.on(self.tool, lambda _: self._arm())
        self.presets = w.Dropdown(description="Start from", options=["…", *PRESETS, "Nothing"])
        state.on(styled(self.presets, "unsaved"), self._load)
        self._undo = controls.button(state, "Undo", self.undo)
        self._download = text()
        self._new = text("new")
        reset = controls.button(state, "Reset", self.reset)
        self._method = controls.method_menu(state)
        state.on(self._method, self._keep_method)
        self._answer = Answer(state)

        edits = row(self._undo, reset, kind="group")
        tools = row(self.tool, edits, self.presets, self._method, self._download)
        drawing = row(self.chart, self._answer, kind="stack")
        main = row(drawing, row(self._linked, self._new, kind="stack"), kind="board")
        self._lay_out(styled(tools, "tools"), main, Status.of(state))
        styled(self, "sandbox")
        state.watch(self._draw)
        self._run()

    @property
    def points(self) -> np.ndarray:
        """The drawing, shape (n, 2). Setting it can be undone."""
        return self._points.copy()

    @points.setter
    def points(self, points: Any) -> None:
        self._replace(checked(points), by_hand=False)

    @property
    def added(self) -> np.ndarray:
        """The points that the first drawing does not have, shape (n, 2)."""
        return self._points[~np.isin(self._points @ [1, 1j], self._start @ [1, 1j])]

    def undo(self) -> None:
        """Take back the last edit."""
        with self.state.lock:
            if self._history:
                self._points = self._settled = self._history.pop()
                self._keep()
                self._run()

    def reset(self) -> None:
        """Return to the first drawing. This can be undone."""
        self._replace(self._start)

    def _load(self, name: str) -> None:
        if name in PRESETS:
            self._canvas = _USUAL_CANVAS
        self._replace(preset(name) if name in PRESETS else np.empty((0, 2)))
        self.state.draw(lambda: setattr(self.presets, "index", 0))

    def _click(self, at: np.ndarray) -> None:
        if self.tool.value == "Add":
            self._replace(np.vstack([self._points, self._brush.placed(at)])[:MAX_DRAWN])

    def _drag(self, handle: int, at: np.ndarray, released: bool) -> None:
        brush = self._brush
        points = self._points
        first = self._pointer is None
        if self.tool.value == "Move":
            self._points = points.copy()
            self._points[handle] = brush.placed(at.clip(*brush.corners))
        elif self.tool.value != "Add":
            since = self.chart.from_frame(_PAD[handle]) if self._pointer is None else self._pointer
            if self.tool.value == "Erase":
                self._points = brush.erase(points, since, at)
            else:
                click = first and released
                new = brush.puff(at, self._rng) if click else brush.spray(since, at, self._rng)
                self._points = np.vstack([points, new])[:MAX_DRAWN]
        self._pointer = None if released else at
        if released:
            self._replace(self._points)
        else:
            self._draw()

    @property
    def _brush(self) -> Brush:
        return Brush(self._canvas.corners)

    def _enter_notebook(self, message: Message) -> None:
        if self._keeper is not None:
            return
        self._keeper = keeper = Keeper(message, self._points, self.state.request.method)
        if keeper.method:
            self.state.configure(method=keeper.method)
            self.state.draw(lambda: setattr(self._method, "value", keeper.method))  # if none runs
        if keeper.drawing is not None:
            self._replace(keeper.drawing, by_hand=False)

    def _extras(self) -> Extras:
        return self._keeper.extras() if self._keeper else Extras()

    def _keep(self) -> None:
        if self._keeper:
            self._keeper.keep(self._points)

    def _keep_method(self, method: str) -> None:
        if self._keeper:
            self._keeper.keep_method(method)

    def _replace(self, points: np.ndarray, by_hand: bool = True) -> None:
        with self.state.lock:
            if np.array_equal(points, self._settled):
                self._points = self._settled
                return
            self._history = [*self._history, self._settled][-_MOST_UNDOS:]
            self._points = self._settled = points
            if by_hand:  # code that sets the points will do so again
                self._keep()
            self._run()

    def _run(self) -> None:
        state = self.state
        frame = pd.DataFrame(self._points, columns=["x", "y"])
        with state.lock:
            if not self._brush.covers(self._points).all():
                self._canvas = canvas("", "xy", self._points)
            if len(frame) >= _FEWEST_POINTS:
                state.start(state.request._replace(data=frame))
            else:
                state.clear()
            self._undo.disabled = not self._history
            csv = frame.to_csv(index=False).encode()
            self._download.value = download_link("Download CSV", "points.csv", csv, "text/csv")
            self._arm()

    def _arm(self) -> None:
        """Put the handles where the tool needs them."""
        self._draw()
        if self.tool.value == "Move":
            self._handles.place(self._points, _GRIP_PIXELS)
        else:
            pad = _PAD[:0] if self.tool.value == "Add" else _PAD
            self._handles.place(self.chart.from_frame(pad), _PAD_PIXELS)

    def _draw(self) -> None:
        state = self.state
        points = self._points
        note = _HINTS[self.tool.value]
        if len(points) < _FEWEST_POINTS:
            note += f" The method starts at {_FEWEST_POINTS} points."
        if len(points) == MAX_DRAWN:
            note += " The canvas is full."
        self.chart.show(picture(self._canvas._replace(note=note), points, state.scene, state.k))
        self._new.value = self._coordinates()
        reveal(self._new, bool(self._new.value))
        reveal(self._linked, state.scene is not None)

    def _coordinates(self) -> str:
        """List the new points, while they are few."""
        new = self.added
        pairs = ", ".join(str(point) for point in new[:_MOST_LISTED].tolist())
        return f"New: {pairs}" if 0 < len(new) <= _MOST_LISTED else ""
