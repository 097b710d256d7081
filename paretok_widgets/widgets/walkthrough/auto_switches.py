"""The step in which the reader switches measures off, and the shortlist is scored again."""

from functools import partial

import ipywidgets as w
import numpy as np

from ...methods.auto.search import Search
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, axis, dots
from ...plots.palette import MUTED, PAPER
from ...summaries.wording import listed
from ..views.html import styled
from .auto_scene import AutoScene
from .candidate_steps import candidate_panel, origin
from .rescoring import BONUS, SWITCHES, without
from .sheets import fixed
from .step import K, Moves, Page, Step

_SECONDS = 3.0  # that Play stays on each switch


class Switches(Step[AutoScene, AutoRun]):
    title = "Switch a measure off"

    @property
    def applies(self) -> bool:
        return len(self.scene.ranking) > 1

    def build(self) -> list[w.Widget]:
        self._boxes = {
            name: styled(w.Checkbox(True, description=name, indent=False), "switch")
            for name in SWITCHES
        }
        return [*map(self.redrawing, self._boxes.values())]

    def reset(self) -> None:
        for box in self._boxes.values():
            box.value = True

    def moves(self) -> Moves:
        yield self.reset, _SECONDS
        for name in self.scene.upsetting:
            yield partial(setattr, self._boxes[name], "value", False), _SECONDS
        yield self.reset, 0

    def page(self) -> Page:
        off = [name for name, box in self._boxes.items() if not box.value]
        search = without(self.run, off)
        prose = f"Clear a box, and that measure weighs 0. {self._outcome(search, off)}"
        if search.k == self.run.search.k:
            prose += self._hint()
        aside = (
            f"<dfn>{BONUS.capitalize()}</dfn> is a bonus for round groups far apart. "
            "Later steps use all measures."
        )
        panel = candidate_panel(self.scene, search.best[search.k - 2])
        return Page([panel, self._by_k(search)], prose, aside)

    def _hint(self) -> str:
        names = self.scene.upsetting
        if not names:
            return " No one measure decides, and no two."
        opening = "Another" if len(names) == 1 else "No one measure decides, but another"
        return f" {opening} {K} wins without <b>{listed(names)}</b>."

    def _outcome(self, search: Search, off: list[str]) -> str:
        scores = search.scores_by_k
        before = self.run.search.k
        if np.isclose(scores, scores.max()).sum() > 1:
            return f"Now several {K} tie at {fixed(scores.max())}, and the smallest is drawn."
        winner = f"<b>{K} = {search.k}</b>, from {origin(self.run, search.best[search.k - 2])}"
        scored = f"{winner}, with {fixed(scores.max())}"
        if search.k != before:
            fallen = f"{K} = {before} has {fixed(scores[before - 1])}"
            return f"Now the favourite is {scored}, and {fallen}."
        return f"The favourite is {'still ' if off else ''}{scored}."

    def _by_k(self, search: Search) -> Drawing:
        ks = np.arange(2, max(self.scene.last_scored_k, search.k) + 1)
        now = search.scores_by_k[ks - 1]
        before = self.run.search.scores_by_k[ks - 1]
        chart = charts.stems("The best at each k", "Score", ks, now, search.k)
        moved = np.column_stack([ks, before])[~np.isclose(now, before)]
        return chart._replace(y=axis("Score", np.r_[0, now, before])).over(
            dots(moved, MUTED, 9, "with every measure")._replace(kind="rings"),
            dots(moved, PAPER, 6),
        )
