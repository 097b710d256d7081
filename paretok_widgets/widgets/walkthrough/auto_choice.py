"""How the default method checks its favourite: against chance, and against losing rows."""

from math import isclose

import ipywidgets as w
import numpy as np

from ...methods.auto import tuning
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, axis, dots
from ...plots.palette import ACCENT, INK, MUTED
from ...summaries.wording import counted, percent
from ..views import controls
from ..views.html import number
from .auto_scene import AutoScene
from .decision import DecisionStep
from .step import K, Page, Step, SweepStep


class Reference(Step[AutoScene, AutoRun]):
    title = "Make data without clusters"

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
        rows = len(self.scene.result.data.values)
        some = f"all {rows:,}" if n == rows else f"{n:,} of the {rows:,}"
        prose = (
            f"What would the method find if there were nothing to find? On the left are {some} "
            "rows. On the right as many are drawn at random as a single crowd, or "
            "<dfn>cloud</dfn>. Such made-up data is a <dfn>reference set</dfn>. "
        )
        if len(test.cloud.spreads) < width:
            prose += "Most of the data’s points lie along curves, so the cloud is a line."
        else:
            prose += "It copies the data’s spread"
            prose += ", and how the columns rise and fall together." if width > 1 else "."
        aside = "Both are turned so that their widest direction runs across. " * (width > 1)
        if not test.cloud.continuous.all():
            aside += (
                "Columns with many ties keep their values, so a reference set can have clumps. "
            )
        aside += "Repeated rows count once." * (len(test.points) < n)
        return Page(self.scene.comparison(self._index), prose, aside)


def _rating(value: float) -> str:
    return number(round(value, 2) + 0)


def _ratings(run: AutoRun, done: int) -> Drawing:
    """The ratings of the first reference sets, against the data's."""
    test, total = run.test, len(run.test.simulated)
    ratings = np.column_stack([np.arange(total) + 1, test.simulated])[:done]
    matched = ratings[:, 1] >= test.observed
    x = axis("Reference set", np.array([1, total]), whole=True)
    y = axis("Rating", np.r_[0, test.simulated, test.observed])
    return Drawing(f"{done:,} of {counted(total, 'reference set')}", x, y).under(
        charts.rule(x, test.observed, ACCENT, "the data"),
        dots(ratings[~matched], MUTED, 5, "lower", opacity=0.7),
        dots(ratings[matched], INK, 7, "at least as high"),
    )


class Test(SweepStep[AutoScene, AutoRun]):
    title = "Could chance do as well?"
    counts, least = "Reference sets", 1

    def span(self) -> tuple[int, int]:
        return len(self.run.test.simulated), len(self.run.test.simulated)

    def page(self) -> Page:
        test, total = self.run.test, len(self.run.test.simulated)
        done, alpha = self.done, self.scene.result.options.alpha
        latest = self.scene.comparison(done - 1)[1]
        latest = latest._replace(title=f"Set {done:,}: rating {_rating(test.simulated[done - 1])}")
        kinds = ["its valleys,"] * test.valleys + ["how tight its round groups are,"] * test.compact
        signs = " or for ".join(kinds)
        count = int((test.simulated >= test.observed).sum())
        prose = (
            f"Each set gets a <dfn>rating</dfn> for {signs} in standard deviations above the "
            f"others’ average. The data’s is {_rating(test.observed)}, and "
            f"<b>{count or 'none'}</b> of the {counted(total, 'reference set')} reached that. "
            "The <dfn><i>p</i>-value</dfn> "
            f"estimates how often one cloud would: <b><i>p</i> = {test.p_value:.2g}</b>. "
        )
        side, clouds = ("above", "one") if test.p_value > alpha else ("within", "more than one")
        prose += f"That is {side} the limit of {alpha:g}, so the data counts as "
        prose += f"<b>{clouds} cloud</b>."
        share = (1 + count) / (1 + total)
        aside = f"With the data as one more set, ({count:,} + 1) / ({total:,} + 1) = {share:.2g}. "
        if not isclose(test.p_value, share, abs_tol=1e-8):
            aside += "<i>p</i> is higher, as the data gets more than one try at passing. "
        aside += "Sets are drawn only until the outcome is plain."
        if test.valleys and 0 < self.scene.hierarchy.depths.max(initial=0) <= tuning.CHANCE_DEPTH:
            aside += " If no valley passes the limit of chance, only the last join’s is rated."
        return Page([latest, _ratings(self.run, done)], prose, aside)


class Votes(Step[AutoScene, AutoRun]):
    title = "Would other rows agree?"

    @property
    def applies(self) -> bool:
        return self.run.k > 1

    def page(self) -> Page:
        run, choices = self.run, np.array(self.run.votes.choices)
        picks = np.column_stack([np.arange(len(choices)) + 1, choices])
        x = axis("Search", picks[:, 0], whole=True)
        y = axis("Its favourite k", np.r_[1, choices, choices.max() + 1], whole=True)
        favourites = Drawing("Each search’s favourite", x, y).under(
            dots(picks[:1], ACCENT, 12, "the first"), dots(picks[1:], INK, 10, "with rows left out")
        )
        prose = (
            "Real clusters should survive the loss of a few rows. So the search for a favourite is "
            f"run {run.votes.searches - 1} more times, each without a random tenth of the rows. "
            f"Every search gives a whole <dfn>vote</dfn> to its favourite, and part of one to any "
            f"{K} whose merit is less than {percent(tuning.SLIGHT)} behind. The average "
            f"vote for a {K} is its <dfn>support</dfn>. {self._outcome()}"
        )
        silent = run.votes.searches - len(choices)
        aside = f"{silent} of the searches found nothing to divide, and cast no vote."
        support = charts.evidence(self.scene.result, run.k)
        return Page([favourites, support], prose, aside * bool(silent))

    def _outcome(self) -> str:
        run, shares, settled = self.run, self.run.scores, self.run.search.settles_k
        first = run.votes.choices[0]
        leader = first if settled else shares.argmax() + 1
        ours = f"<b>{K} = {run.k}</b>"
        backing = f"{percent(shares[run.k - 1])} support"
        if leader != run.k:
            return f"{K} = {leader} leads but is dominated, so the next on the front wins: {ours}."
        if settled:
            return f"But with valleys this plain the first search decides: {ours}, with {backing}."
        if np.count_nonzero(shares == shares.max()) > 1:
            return f"{ours} wins with {backing}; a tie goes to the smaller {K}."
        upset = f", although the first search favoured {first}" * (first != run.k)
        return f"{ours} wins with {backing}{upset}."


class Decision(DecisionStep[AutoScene, AutoRun]):
    def page(self) -> Page:
        run, shown = self.run, self.state.partition
        if run.k == 1:
            if run.test.p_value > self.scene.result.options.alpha:
                reasons = "Reference sets do as well as the data too often, so no split is trusted."
            else:
                reasons = "The data is unlike one cloud, but no candidate divides it."
            return self.conclude(_ratings(run, len(run.test.simulated)), reasons)
        reasons = (
            f"The evidence is <dfn>clear</dfn> if all searches favour {'about ' * (run.k >= 10)}"
            f"the same {K} and no reference set reaches the data’s rating, and otherwise "
            "<dfn>weak</dfn>. "
        )
        if not run.votes.unanimous:
            reasons += "Here the searches disagree. "
        elif not run.test.beats_all:
            reasons += "Here a reference set reaches it. "
        if run.separated:
            reasons += "<dfn>Separated</dfn> clusters have valleys or wide gaps between them."
        else:
            reasons += "With <dfn>overlapping</dfn> groups, some rows could belong to either side."
        support = charts.evidence(self.scene.result, 0 if shown.own else shown.k)
        return self.conclude(support, reasons)
