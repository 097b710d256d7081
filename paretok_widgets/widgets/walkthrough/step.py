"""What a step of the Walkthrough is made of. A stage has one step for each of its ideas."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from ...methods.run import Run
from ...plots.drawing import Drawing
from ...summaries.wording import counted
from ..views import controls
from ..views.chart import Chart
from .cutter import Cutter
from .scenes import CourseScene
from .sheets import Sheet
from .state import CourseState

K = "<i>k</i>"
type Moves = Iterator[tuple[Callable[[], Any], float]]  # an action, and the seconds to stay on it
_SWEEP_STEPS = 30
_SWEEP_SECONDS = 0.2
_MOST_STEPS = 5
_STEP_SECONDS = 2.0


class Page(NamedTuple):
    """Two panels, then markup. The prose wraps a term in <dfn> where it defines it."""

    panels: Sequence[Drawing | Sheet]
    prose: str
    aside: str = ""  # in small print

    @property
    def drawings(self) -> list[Drawing]:
        return [panel for panel in self.panels if isinstance(panel, Drawing)]


class Step[S: CourseScene, R: Run]:
    """One page, for a kind of scene and the kind of run that it shows."""

    title = ""  # in everyday words, since it is read before the picture
    clickable = False

    def __init__(self, state: CourseState, cutter: Cutter, redraw: Callable[[], None]) -> None:
        self.state = state
        self.cutter = cutter
        self.redraw = redraw
        self.controls = self.build()

    @property
    def scene(self) -> S:
        return self.state.scene

    @property
    def run(self) -> R:
        return self.state.scene.run

    @property
    def applies(self) -> bool:
        """Whether this run has anything to show here."""
        return True

    def build(self) -> list[w.Widget]:
        """Make the step's controls."""
        return []

    def reset(self) -> None:
        """Fit the controls to a new result."""

    def page(self) -> Page:
        raise NotImplementedError

    def click(self, chart: Chart, at: np.ndarray) -> None:
        """Respond to a click on the first chart."""

    def moves(self) -> Moves:
        """Yield what Play does with the controls."""
        return iter(())

    def redrawing[W: w.Widget](self, control: W) -> W:
        self.state.on(control, lambda _: self.redraw())
        return control


class SweepStep[S: CourseScene, R: Run](Step[S, R]):
    """A step whose slider counts how much is done. Play moves it smoothly to where it opens."""

    counts = ""  # the slider's label
    least = 0  # its lowest value

    def span(self) -> tuple[int, int]:
        """Return the slider's highest value, and the one that it opens at."""
        raise NotImplementedError

    def build(self) -> list[w.Widget]:
        self._done = self.redrawing(controls.slider(self.counts, "done", low=self.least))
        return [self._done]

    def reset(self) -> None:
        controls.set_range(self._done, *self.span())

    @property
    def done(self) -> int:
        return min(self._done.value, self.span()[0])

    def moves(self) -> Moves:
        for value in np.unique(np.linspace(self.least, self.span()[1], _SWEEP_STEPS).round()):
            yield partial(setattr, self._done, "value", int(value)), _SWEEP_SECONDS


def count_up(choose: Callable[[int], Any], first: int, last: int) -> Moves:
    """Choose each of the few values up to `last`."""
    for value in range(max(first, last - _MOST_STEPS + 1), last + 1):
        yield partial(choose, value), _STEP_SECONDS


class PartitionStep[S: CourseScene, R: Run](Step[S, R]):
    """A step about the partition on show, which Play leaves on the answer."""

    def build(self) -> list[w.Widget]:
        return [self.cutter.k, self.cutter.undo]

    def moves(self) -> Moves:
        return count_up(self.state.choose, 1, self.scene.result.k)

    @property
    def heading(self) -> str:
        """The title of a chart of that partition."""
        shown = self.state.partition
        if shown.own:
            return f"{counted(shown.k, 'cluster')} (your cuts)"
        return self.scene.titled(shown.k)


class CuttingStep[S: CourseScene, R: Run](PartitionStep[S, R]):
    """One whose first chart is the tree, to be cut by hand."""

    clickable = True
    how_to_cut = "Click an edge to cut it, or a cross to restore it. The button does the same."

    def build(self) -> list[w.Widget]:
        return [self.cutter.k, self.cutter.edge, self.cutter.cut, self.cutter.undo]

    def click(self, chart: Chart, at: np.ndarray) -> None:
        self.cutter.click(chart, at)
