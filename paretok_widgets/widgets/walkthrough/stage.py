"""What a stage of the Walkthrough is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import ipywidgets as w
import numpy as np

from ...methods.run import Run
from ...plots.drawing import Drawing
from ..state import State
from ..views.chart import Chart
from ..views.controls import k_slider
from .scenes import TreeScene

W = TypeVar("W", bound=w.Widget)
S = TypeVar("S", bound=TreeScene)
R = TypeVar("R", bound=Run)

Moves = Iterator[tuple[w.Widget, Any, float]]  # a control, its value, and seconds to stay on it
_SWEEP_STEPS, _SWEEP_SECONDS = 30, 0.12
_MOST_STEPS, _STEP_SECONDS = 6, 1.0


class Page(NamedTuple):
    """Two drawings or up to six small ones, then prose and formulas as markup."""

    drawings: Sequence[Drawing]
    prose: str
    formulas: Sequence[str] = ()


class Stage(Generic[S, R]):
    """One page, for a kind of scene and the kind of run that it shows."""

    name = ""  # on its tab
    title = ""
    clickable = False

    def __init__(self, state: State, redraw: Callable[[], None]) -> None:
        self.state, self.redraw = state, redraw
        self.controls = self.build()

    @property
    def scene(self) -> S:
        return self.state.scene

    @property
    def run(self) -> R:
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


def count_up(slider: w.IntSlider, last: int) -> Moves:
    """Step a slider through the few values up to `last`."""
    for value in range(max(slider.min, last - _MOST_STEPS + 1), last + 1):
        yield slider, value, _STEP_SECONDS


class StageByK(Stage[S, R]):
    """A stage with a slider for k, which Play leaves on the answer."""

    def build(self) -> list[w.Widget]:
        self._k = k_slider(self.state)
        return [self._k]

    def moves(self) -> Moves:
        return count_up(self._k, self.run.k)
