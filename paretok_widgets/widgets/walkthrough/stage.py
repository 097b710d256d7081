"""What a stage of the Walkthrough is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import ipywidgets as w
import numpy as np

from ...plots.drawing import Drawing
from ..state import State
from ..views.chart import Chart
from ..views.controls import k_slider

W = TypeVar("W", bound=w.Widget)

Moves = Iterator[tuple[w.Widget, Any, float]]  # a control, its value, and seconds to stay on it
_SWEEP_STEPS, _SWEEP_SECONDS = 30, 0.12
_MOST_STEPS, _STEP_SECONDS = 6, 1.0


class Page(NamedTuple):
    """Two drawings or up to six small ones, then prose and formulas as markup."""

    drawings: Sequence[Drawing]
    prose: str
    formulas: Sequence[str] = ()


class Stage:
    name = ""  # on its tab
    title = ""
    clickable = False

    def __init__(self, state: State, redraw: Callable[[], None]) -> None:
        self.state, self.redraw = state, redraw
        self.controls = self.build()

    @property
    def lesson(self) -> Any:
        return self.state.scene

    @property
    def run(self) -> Any:
        return self.state.scene.run

    def build(self) -> list[w.Widget]:
        """Make the stage's controls."""
        raise NotImplementedError

    def reset(self) -> None:
        """Fit the controls to a new result."""

    def page(self) -> Page:
        raise NotImplementedError

    def click(self, chart: Chart, at: np.ndarray) -> None:
        """Respond to a click on the first chart."""

    def moves(self) -> Moves:
        """Yield what Play does with the controls."""
        return iter(())

    def redrawing(self, control: W) -> W:
        self.state.on(control, lambda _: self.redraw())
        return control


def sweep(slider: w.IntSlider, last: int | None = None) -> Moves:
    """Move a slider smoothly from its start to its end, or to `last`."""
    end = slider.max if last is None else last
    for value in np.unique(np.linspace(slider.min, end, _SWEEP_STEPS).round()):
        yield slider, int(value), _SWEEP_SECONDS


class StageByK(Stage):
    """A stage with a slider for k, which Play moves through the few values up to the answer."""

    def build(self) -> list[w.Widget]:
        self._k = k_slider(self.state)
        return [self._k]

    def moves(self) -> Moves:
        last = max(self.run.k, 2)
        for k in range(max(1, last - _MOST_STEPS + 1), last + 1):
            yield self._k, k, _STEP_SECONDS
