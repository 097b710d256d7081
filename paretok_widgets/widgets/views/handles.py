"""Invisible targets on a chart, for hovering and dragging."""

from collections.abc import Callable
from typing import Any

import bqplot as bq
import numpy as np

from .chart import Chart


class Handles:
    """One transparent element at each of some points. They stay where Python puts them."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._places = np.empty((0, 2))
        self.mark = bq.Scatter(
            scales=chart.scales, marker="square", colors=["transparent"], drag_size=1.0
        )
        self.mark.observe(lambda _: self._restore(), ["x", "y"])
        self._moving = False
        chart.figure.marks = [*chart.figure.marks, self.mark]

    def place(self, xy: np.ndarray, pixels: int) -> None:
        self._places = self._chart.to_frame(xy)
        self.mark.default_size = pixels**2
        self._restore()

    def on_hover(self, callback: Callable[[int], None]) -> None:
        self.mark.on_hover(lambda _, event: callback(event["data"]["index"]))

    def on_drag(self, callback: Callable[[int, np.ndarray, bool], None]) -> None:
        """Report a handle's index and position as it moves, and whether it was let go."""

        def dragged(_: Any, event: dict[str, Any]) -> None:
            at = self._chart.from_frame([event["point"]["x"], event["point"]["y"]])
            callback(event["index"], at, event["event"] == "drag_end")

        self.mark.enable_move = True
        self.mark.on_drag(dragged)
        self.mark.on_drag_end(dragged)

    def _restore(self) -> None:
        if not self._moving:
            self._moving = True
            with self.mark.hold_sync():
                self.mark.x, self.mark.y = self._places.T
            self._moving = False
