"""The step that says how each measure of a candidate is worked out."""

import ipywidgets as w
import numpy as np

from ...methods.auto.measures import MEASURES
from ...plots import charts
from ...plots.drawing import Drawing
from .candidate_steps import ScoredStep, candidate_panel
from .sheets import fixed
from .step import K, Page
from .workings import RECIPES, working


class Measures(ScoredStep):
    title = "Measure each candidate"

    def build(self) -> list[w.Widget]:
        self._name = self.redrawing(w.Dropdown(description="Measure", options=[*MEASURES]))
        return [self._name, *super().build()]

    def reset(self) -> None:
        """Open on the measure that does most for the favourite."""
        super().reset()
        first, *others = self.run.search.points[self.scene.ranking[:2], 1:-1]
        self._name.index = int((first - sum(others)).argmax())

    def page(self) -> Page:
        name = self._name.value
        shown = self.shown
        search = self.run.search
        k = int(search.candidates.ks[shown])
        about = MEASURES[name]
        value = fixed(search.measures[shown, self._name.index], 3)
        prose = (
            f"The shortlist is judged on {len(MEASURES)} <dfn>measures</dfn>, all in the menu. "
            f"<dfn>{name.capitalize()}</dfn> is {about.meaning}. {RECIPES[name]} "
            f"Here it is <b>{value}</b>."
        )
        aside = working(self.scene, name, shown)
        if np.isfinite(about.high):
            aside += f" It is held between {about.low:g} and {about.high:g}.".replace("-", "−")
        aside += f" {self.instead}Each {K} shows the candidate that will score best there."
        return Page([candidate_panel(self.scene, shown), self._by_k(k)], prose, aside)

    def _by_k(self, k: int) -> Drawing:
        search = self.run.search
        name = self._name.value.capitalize()
        best = search.best[: self.scene.last_scored_k - 1]
        values = search.measures[best, self._name.index]
        return charts.stems(f"{name} at each k", name, search.candidates.ks[best], values, k)
