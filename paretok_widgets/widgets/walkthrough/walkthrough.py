"""Puts the Walkthrough together, and moves it from step to step."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets

from ... import datasets
from ..base import ResultWidget
from ..views import controls
from ..views.chart import Chart
from ..views.html import flag, reveal, row, style_sheet, styled, text
from ..views.status import Status
from .courses import COURSES
from .cutter import Cutter
from .player import Player, Script, reading_seconds
from .scenes import CourseScene
from .sheets import Sheet
from .state import CourseState
from .step import Page, Step

_LOST_CUTS = "<b>This run has another tree, so your cuts are gone.</b> "


class Walkthrough(ResultWidget):
    """A method one idea at a time, with this data's own numbers.

    `data` and the keywords are those of `find_k`, but `method` is "thesis" unless given.
    Without data it shows the thesis's first data set. `stage`, and `step` within it, count from 1
    and may be set. While the reader's own cuts are on show, `k` and `labels` are theirs.
    """

    state: CourseState
    stage = traitlets.Int(1)

    def __init__(self, data: Any = None, *, stage: int = 1, **keywords: Any) -> None:
        state = CourseState(lambda result: COURSES[result.method].prepare(result))
        super().__init__(state, {"method": "thesis", **keywords})
        self.stages: Sequence[Sequence[Step]] = ()  # the steps that apply to the result
        self.page = Page((), "")
        self._place = (1, 1)
        self._courses: dict[str, list[list[Step]]] = {}
        self._scene: CourseScene | None = None
        self._cutter = Cutter(state, self._respond)
        self._player = Player(state, self._script)
        self._on_close = [*self._on_close, self._player.pause]

        self.charts = (Chart("left"), Chart("right"))
        self.charts[0].on_click(state.handler(lambda at: self._shown.click(self.charts[0], at)))
        self._tabs = styled(w.ToggleButtons(), "tabs", "stages")
        state.on(self._tabs, lambda number: self._go(number, 1))
        self._back = controls.button(state, "Back", lambda: self._turn(-1))
        self._next = styled(controls.button(state, "Next", lambda: self._turn(1)), "primary")
        self._title = text("heading")
        self._prose = text("prose")
        self._controls = styled(row(), "tools")

        buttons = row(self._back, self._player.button, self._next, kind="group")
        self._transport = row(self._player.speed, buttons, kind="transport")
        self._sheets = (text("sheet"), text("sheet"))
        pair = row(self._sheets[0], *self.charts, self._sheets[1], kind="pair")
        self._body = row(self._tabs, self._title, pair, self._controls, self._prose, kind="stack")
        for hidden in (self._body, self._transport):
            reveal(hidden, False)
        top = row(controls.method_menu(state), self._transport)
        self._lay_out(style_sheet(__package__), top, Status.of(state), self._body)
        styled(self, "walkthrough")
        state.watch(self._follow)
        self.stage = stage
        self._open(datasets.thesis("1")[0] if data is None else data)

    @property
    def step(self) -> int:
        """The page within the stage. Setting it waits for the run, on which the pages depend."""
        return self._place[1]

    @step.setter
    def step(self, number: int) -> None:
        count = len(self.wait().stages[self.stage - 1])
        if number not in range(1, count + 1):
            raise ValueError(f"step must be from 1 to {count} in this stage, not {number!r}.")
        self._go(self.stage, int(number))

    @property
    def _shown(self) -> Step:
        return self.stages[self.stage - 1][self.step - 1]

    @property
    def _places(self) -> list[tuple[int, int]]:
        stages = enumerate(self.stages, start=1)
        return [(stage, i + 1) for stage, steps in stages for i in range(len(steps))]

    @traitlets.validate("stage")
    def _check_stage(self, proposal: Any) -> int:
        count = len(self.stages or COURSES[self.state.request.method].stages)
        if not 1 <= proposal.value <= count:
            raise ValueError(f"stage must be from 1 to {count}, not {proposal.value}.")
        return proposal.value

    @traitlets.observe("stage")
    def _follow_stage(self, _: Any) -> None:
        if self.stage != self._place[0]:
            self._go(self.stage, 1)

    def _go(self, stage: int, step: int) -> None:
        with self.state.lock:
            self._place = (stage, step)
            self.stage = stage
            self._respond()

    def _turn(self, by: int) -> None:
        places = self._places
        self.state.lost_own = False
        self._go(*places[min(max(places.index(self._place) + by, 0), len(places) - 1)])

    def _respond(self) -> None:
        """Draw again. Whatever the reader does pauses Play, which would only undo it."""
        self._player.interrupt()
        if self.stages and self._scene is self.state.scene:
            self.state.draw(self._draw)

    def _follow(self) -> None:
        scene = self.state.scene
        before = self._scene
        if scene is not before:
            self._adopt(scene.result.method)
            if before is not None and before.result.method != scene.result.method:
                self._go(1, 1)
            self._place = self.stage, min(self.step, len(self.stages[self.stage - 1]))
            self._scene = scene
        self._respond()

    def _adopt(self, method: str) -> None:
        stages = COURSES[method].stages
        if method not in self._courses:
            self._courses[method] = [
                [kind(self.state, self._cutter, self._respond) for kind in kinds]
                for kinds in stages.values()
            ]
        self.stages = [[step for step in steps if step.applies] for steps in self._courses[method]]
        self._cutter.reset()
        for steps in self.stages:
            for step in steps:
                step.reset()
        self._tabs.options = [(f"{i} {name}", i) for i, name in enumerate(stages, start=1)]
        self._tabs.tooltips = list(stages)

    def _draw(self) -> None:
        step = self._shown
        count = len(self.stages[self.stage - 1])
        self._cutter.update()
        self.page = page = step.page()
        for chart, sheet, panel in zip(self.charts, self._sheets, page.panels, strict=True):
            if isinstance(panel, Sheet):
                sheet.value = panel.markup
            else:
                chart.show(panel)
            reveal(sheet, isinstance(panel, Sheet))
            reveal(chart, not isinstance(panel, Sheet))
        flag(self.charts[0], "clickable", step.clickable)
        self._tabs.value = self.stage
        self._back.disabled = self._place == self._places[0]
        self._next.disabled = self._place == self._places[-1]
        self._controls.children = step.controls
        reveal(self._controls, any(each.layout.display != "none" for each in step.controls))
        part = f" <small>{self.step} of {count}</small>" if count > 1 else ""
        self._title.value = f"<h3>{step.title}{part}</h3>"
        aside = _LOST_CUTS + page.aside if self.state.lost_own else page.aside
        prose = page.prose
        if aside:
            prose += f'<p class="pk-hint">{aside}</p>'
        self._prose.value = prose.replace("</i> = ", "</i>&nbsp;=&nbsp;")
        for box in (self._body, self._transport):
            reveal(box, True)
        flag(self, "drawn", True)

    def _script(self) -> Script:
        """Work each step's controls, leave time to read it, and turn the page."""
        if self._place == self._places[-1]:
            self._go(1, 1)
        while True:
            for action, seconds in self._shown.moves():
                action()
                yield seconds
            if self._place == self._places[-1]:
                return
            yield reading_seconds(f"{self.page.prose} {self.page.aside}")
            self._turn(1)

    def _current(self) -> dict[str, Any]:
        current = super()._current()
        if self.state.shows_own:
            result = current["result"]
            own = self.state.partition
            labels = np.full(result.data.n_rows, -1)
            labels[result.data.kept] = own.labels[result.run.nearest]
            labels.flags.writeable = False
            current |= {"k": own.k, "labels": labels}
        return current

    def _is_own(self, k: int | None) -> bool:
        return self.state.shows_own and k == self.state.partition.k

    @traitlets.validate("k")
    def _check_k(self, proposal: Any) -> int | None:
        return int(proposal.value) if self._is_own(proposal.value) else super()._check_k(proposal)

    @traitlets.observe("k")
    def _follow_k(self, _: Any) -> None:
        with self.state.lock:
            if self.k and not self._is_own(self.k):
                self.state.choose(self.k)
