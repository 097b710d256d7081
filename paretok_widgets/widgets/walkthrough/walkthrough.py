"""Puts the Walkthrough together, and moves it from stage to stage."""

import threading
from collections.abc import Sequence
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets

from ... import datasets
from ...plots.drawing import Drawing
from ..base import ResultWidget
from ..state import State
from ..views import controls
from ..views.chart import Chart
from ..views.html import flag, reveal, row, styled, text
from ..views.status import Status
from .courses import COURSES
from .scenes import TreeScene
from .stage import Page, Stage

_READING_SECONDS = 4.0


class Walkthrough(ResultWidget):
    """A method one stage at a time, with this data's own numbers.

    `data` and the keywords are those of `find_k`, but `method` is "thesis" unless given.
    Without data it shows the thesis's first data set. `stage` counts from 1, and may be set.
    """

    stage = traitlets.Int(1)

    def __init__(self, data: Any = None, *, stage: int = 1, **keywords: Any) -> None:
        state = State(lambda result: COURSES[result.method].prepare(result))
        super().__init__(state, {"method": "thesis", **keywords})
        self.stages: Sequence[Stage] = ()
        self.page = Page((), "")
        self._courses: dict[str, list[Stage]] = {}
        self._scene: TreeScene | None = None
        self._paused = threading.Event()
        self._paused.set()
        self._on_close = [*self._on_close, lambda: self._paused.set()]

        self.charts = (Chart("left"), Chart("right"))
        self.charts[0].on_click(state.handler(self._click))
        self._pair, self._panels = row(*self.charts, kind="pair"), row(kind="panels")
        self._tabs = styled(w.ToggleButtons(), "tabs", "stages")
        state.on(self._tabs, lambda number: setattr(self, "stage", number))
        self._back = controls.button(state, "Back", lambda: self._step(-1))
        self._next = styled(controls.button(state, "Next", lambda: self._step(1)), "primary")
        self._play = controls.button(state, "Play", self._play_or_pause)
        self._title, self._prose, self._formula = text("grow"), text("prose"), text("formula")
        self._controls = styled(row(), "tools")

        buttons = row(self._back, self._play, self._next, kind="group")
        self._body = row(
            self._tabs,
            row(self._title, buttons),
            self._pair,
            self._panels,
            self._controls,
            self._prose,
            self._formula,
            kind="stack",
        )
        reveal(self._body, False)
        self._lay_out(row(controls.method_menu(state), Status.of(state)), self._body)
        state.watch(self._follow)
        self.stage = stage
        self._open(datasets.thesis("1")[0] if data is None else data)

    @traitlets.validate("stage")
    def _check_stage(self, proposal: Any) -> int:
        count = len(self.stages or COURSES[self.state.request.method].stages)
        if not 1 <= proposal.value <= count:
            raise ValueError(f"stage must be from 1 to {count}, not {proposal.value}.")
        return proposal.value

    @traitlets.observe("stage")
    def _redraw(self, _: Any = None) -> None:
        if self.stages and self._scene is self.state.scene:
            self.state.draw(self._draw)

    def _follow(self) -> None:
        scene, before = self.state.scene, self._scene
        if scene is not before:
            self._adopt(scene.result.method)
            if before is not None and before.result.method != scene.result.method:
                self._paused.set()
                self.stage = 1
            self._scene = scene
        self._draw()

    def _adopt(self, method: str) -> None:
        if method not in self._courses:
            self._courses[method] = [
                kind(self.state, self._redraw) for kind in COURSES[method].stages
            ]
        self.stages = self._courses[method]
        for stage in self.stages:
            stage.reset()
        self._tabs.options = [(f"{i} {stage.name}", i) for i, stage in enumerate(self.stages, 1)]

    def _draw(self) -> None:
        stage = self.stages[self.stage - 1]
        self.page = page = stage.page()
        small = len(page.drawings) > len(self.charts)
        while small and len(self._panels.children) < len(page.drawings):
            self._panels.children += (Chart("panel"),)
        for chart, drawing in zip(
            self._panels.children if small else self.charts, page.drawings, strict=False
        ):
            chart.show(drawing)
        for i, chart in enumerate(self._panels.children):
            reveal(chart, i < len(page.drawings) or not small)
        for box, visible in ((self._body, True), (self._pair, not small), (self._panels, small)):
            reveal(box, visible)
        flag(self.charts[0], "clickable", stage.clickable)

        self._tabs.value = self.stage
        self._back.disabled, self._next.disabled = self.stage == 1, self.stage == len(self.stages)
        self._controls.children = stage.controls
        self._title.value = f"<h3>{stage.title}</h3>"
        self._prose.value = page.prose
        self._formula.value = " ".join(f"<span>{formula}</span>" for formula in page.formulas)

    def _click(self, at: np.ndarray) -> None:
        self.stages[self.stage - 1].click(self.charts[0], at)

    def _step(self, by: int) -> None:
        self.stage = min(max(self.stage + by, 1), len(self.stages))

    def _play_or_pause(self) -> None:
        if self._paused.is_set():
            self._paused, self._play.description = threading.Event(), "Pause"
            if self.stage == len(self.stages):
                self.stage = 1
            threading.Thread(target=self._perform, args=[self._paused], daemon=True).start()
        else:
            self._paused.set()
            self._play.description = "Play"

    def _perform(self, paused: threading.Event) -> None:
        """Work each stage's controls and turn the page, until the reader pauses or turns it."""

        def still_on(number: int, seconds: float) -> bool:
            return not paused.wait(seconds) and self.stage == number

        def play(number: int) -> bool:
            for control, value, seconds in self.stages[number - 1].moves():
                self.state.handler(setattr)(control, "value", value)
                if not still_on(number, seconds):
                    return False
            return number < len(self.stages) and still_on(number, _READING_SECONDS)

        while play(self.stage):
            self.state.handler(self._step)(1)
        with self.state.lock:
            paused.set()
            if paused is self._paused:
                self._play.description = "Play"

    def _drawings(self) -> Sequence[Drawing]:
        return self.page.drawings[-3:]
