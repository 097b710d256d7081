"""How the default method chooses: round groups, the reference, the test and the votes."""

from html import escape
from math import isclose

import ipywidgets as w
import numpy as np

from ...methods.auto import tuning
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, axis, dots
from ...plots.palette import ACCENT, FAINT, INK, MUTED
from ...summaries.wording import counted
from ..views import controls
from ..views.html import number
from .auto_scene import AutoScene
from .shared_stages import COMPONENTS
from .stage import Moves, Page, Stage, StageByK, count_up, sweep


class RoundGroups(Stage[AutoScene, AutoRun]):
    name, title = "Round", "Try round groups too"

    def build(self) -> list[w.Widget]:
        self._k = self.redrawing(controls.slider("Groups, k", "round", low=2))
        return [self._k]

    def reset(self) -> None:
        self._start = max(self.run.k, 2)
        controls.set_range(self._k, len(self.run.partitions), self._start)

    def moves(self) -> Moves:
        return count_up(self._k, self._start)

    def page(self) -> Page:
        k = self._k.value
        cut, kmeans, finalist = self.scene.candidates(k)
        drawings = [
            self._panel("The tree’s cut", cut),
            self._panel("k-means", kmeans),
            self._panel("The finalist", finalist),
        ]
        prose = (
            "Groups that overlap leave hardly a valley, so two more kinds of candidate are tried. "
            "<b>k-means</b> gives each point to the nearest of <i>k</i> centres. A <b>mixture</b> "
            "refits a candidate as bell-shaped clouds, which may be stretched. Candidates can be "
            "dropped for not being round or for going against the valleys. At each promising "
            "<i>k</i>, the tightest and best parted one left is the <b>finalist</b>. "
        )
        if finalist is None:
            return Page(drawings, prose + self._why_none(k))
        sources = {"the tree’s cut": cut, "k-means": kmeans}
        same = [
            name
            for name, labels in sources.items()
            if labels is not None and np.array_equal(labels, finalist)
        ]
        origin = f"the same as {' and '.join(same)}" if same else "a mixture"
        best = self.run.search.k
        rank = "the best of all" if k == best else f"and the best of all is at <i>k</i> = {best}"
        return Page(drawings, f"{prose}At <i>k</i> = {k} it is <b>{origin}</b>, {rank}.")

    def _panel(self, title: str, labels: np.ndarray | None) -> Drawing:
        if labels is None:
            return self.scene.blank(f"{title}: none").under(self.scene.plain_dots(FAINT))
        return self.scene.coloured(title, labels)

    def _why_none(self, k: int) -> str:
        if ks := sorted(self.run.search.finalists):
            others = ", ".join(map(str, ks))
            return f"There is <b>none at <i>k</i> = {k}</b>, only at <i>k</i> = {others}."
        return (
            "Here there is <b>none at any <i>k</i></b>: every split into round groups was "
            "dropped, so only the valleys can suggest a <i>k</i>."
        )


class Reference(Stage[AutoScene, AutoRun]):
    name, title = "Reference", "Make data that is one cloud"

    def build(self) -> list[w.Widget]:
        return [controls.button(self.state, "Draw another", self._another)]

    def reset(self) -> None:
        self._index = 0

    def _another(self) -> None:
        self._index = (self._index + 1) % len(self.run.test.simulated)
        self.redraw()

    def page(self) -> Page:
        test = self.run.test
        n, width = len(test.cloud.quantiles), test.points.shape[1]
        some = "all" if n == len(self.scene.result.data.values) else "some"
        prose = (
            "Any data can be split, so we need to know how data without clusters would fare. On "
            f"the left are {some} of the data’s rows, <b>{n:,}</b> of them. A <b>reference set</b> "
            "is as many rows, drawn at random as one cloud. "
        )
        if len(test.points) < n:
            prose += "Repeated rows count once. "
        if len(test.cloud.spreads) < width:
            prose += "Most of the data’s points lie along curves, so the cloud is a line. "
        else:
            prose += "The cloud copies the data’s spread"
            prose += ", and how its columns rise and fall together. " if width > 1 else ". "
        if width > 1:
            prose += f"Both are drawn on {COMPONENTS}."
        return Page(self.scene.comparison(self._index), prose)


class Test(Stage[AutoScene, AutoRun]):
    name, title = "Test", "Could one cloud look like this?"

    def build(self) -> list[w.Widget]:
        self._done = self.redrawing(controls.slider("Reference sets", "simulations", low=1))
        return [self._done]

    def reset(self) -> None:
        controls.set_range(self._done, len(self.run.test.simulated), len(self.run.test.simulated))

    def moves(self) -> Moves:
        return sweep(self._done)

    def page(self) -> Page:
        test, total = self.run.test, len(self.run.test.simulated)
        done = min(self._done.value, total)
        scores = np.column_stack([np.arange(total) + 1, test.simulated])[:done]
        matched = test.simulated >= test.observed
        x = axis("Reference set", np.array([1, total]), whole=True)
        y = axis("Score", np.r_[0, test.simulated, test.observed])
        chance = Drawing(f"{done:,} of {counted(total, 'reference set')}", x, y).under(
            charts.rule(x, test.observed, ACCENT, "the data"),
            dots(scores[~matched[:done]], MUTED, 5, "lower", opacity=0.7),
            dots(scores[matched[:done]], INK, 7, "as high"),
        )
        latest = self.scene.comparison(done - 1)[1]
        latest = latest._replace(title=f"{latest.title}: score {number(scores[-1, 1])}")

        signs = "its deepest valley"
        signs += " or the tightness of its round groups, whichever is more striking," * test.compact
        count = int(matched.sum())
        prose = (
            f"Each set gets a <b>score</b>: how far {signs} stands out from the other sets. The "
            f"data scores <b>{number(test.observed)}</b>, and <b>{count:,}</b> of the "
            f"{counted(total, 'reference set')} scored as high. The <b><i>p</i>-value</b> "
            f"estimates how often one cloud would: <b><i>p</i> = {test.p_value:.2g}</b>. "
        )
        share = (1 + count) / (1 + total)
        formula = f"(1 + {count:,}) / (1 + {total:,}) = {share:.2g}"
        if not isclose(test.p_value, share, abs_tol=1e-8):
            prose += "That is more than the share below, as a table this large may get two tries. "
        return Page([chance, latest], prose + self._outcome(), [formula])

    def _outcome(self) -> str:
        alpha = self.scene.result.options.alpha
        if self.run.test.p_value <= alpha:
            return f"<i>p</i> is within the limit of {alpha:g}, so “one cloud” is rejected."
        return (
            f"<i>p</i> is over the limit of {alpha:g}, so “one cloud” stands. The drawing of sets "
            "stops early when the data falls too far behind."
        )


class Decision(StageByK[AutoScene, AutoRun]):
    name, title = "Decision", "Count the votes"

    def page(self) -> Page:
        result, k = self.scene.result, self.state.k
        drawings = [
            charts.front(result, k),
            charts.evidence(result, k),
            charts.clusters(self.scene.whole, k),
        ]
        prose = (
            "A partition is <b>dominated</b> if another is no worse on both objectives and better "
            "on one. The rest form the <b>Pareto front</b>. "
        )
        prose += charts.why_no_votes(result) or self._votes()
        return Page(drawings, f"{prose}<p><strong>{escape(result.verdict)}</strong></p>")

    def _votes(self) -> str:
        choices, k = self.run.votes.choices, self.run.k
        prose = (
            f"The search is run on the data and on {tuning.RESAMPLES} <b>resamples</b>, random "
            "subsets of its rows. Each run votes for its best <i>k</i> on the front: "
            f"{', '.join(map(str, choices))}. So <b><i>k</i> = {k}</b> has {choices.count(k)} of "
            f"{counted(len(choices), 'vote')}"
        )
        if any(choices.count(other) == choices.count(k) for other in set(choices) - {k}):
            prose += ", and wins the tie by doing better on average"
        return (
            f"{prose}. Evidence is called clear only if the votes all but agree and no reference "
            "set scored as high as the data."
        )
