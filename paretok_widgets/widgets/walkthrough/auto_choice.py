"""How the default method checks its favourite: against losing rows, and against chance."""

from math import e, isclose

import ipywidgets as w
import numpy as np

from ... import tuning
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, Layer, axis, dots, numbering
from ...plots.palette import ACCENT, INK, MUTED
from ...summaries.wording import counted, listed, percent
from ..views import controls
from ..views.html import number
from .auto_scene import AutoScene
from .decision import DecisionStep
from .step import K, Page, Step, SweepStep

_BAR = 0.45 * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1], [np.nan] * 2])  # a whole vote


class Votes(Step[AutoScene, AutoRun]):
    title = "Would other rows agree?"

    @property
    def applies(self) -> bool:
        return self.run.best_k > 1

    def page(self) -> Page:
        shares = charts.evidence(self.scene.result, self.run.best_k)
        if self.run.search.k > 1:
            prose, aside = self._held(), self._small_print()
        else:
            prose, aside = self._by_default(), ""
        prose += (
            f" A winner is <dfn>firm</dfn> if it has {percent(tuning.FIRM)} or more and led every "
            "search. Short of that it is <dfn>likely</dfn> with over half, or else "
            "<dfn>uncertain</dfn>."
        )
        return Page([self._ballots(), shares], prose, aside)

    def _by_default(self) -> str:
        return (
            "A search shares out one <dfn>vote</dfn> among the candidates on its shortlist. Here "
            "that list is empty, so the whole vote goes to the fewest groups that divide the "
            f"rows: <b>{K} = {self.run.best_k}</b>."
        )

    def _held(self) -> str:
        run, k = self.run, self.run.best_k
        upset = "" if run.search.k == k else f", although the first search favoured {run.search.k}"
        return (
            "Real clusters should survive the loss of a few rows. So the search for a favourite is "
            f"run {len(run.votes.ballots) - 1} more times, each without a random tenth of the "
            f"rows. Every search shares out one <dfn>vote</dfn>: a {K} whose score is higher by 1 "
            f"gets {e:.1f} times as much, and a thicker bar on the left. The average shares, on "
            "the right, add up to 100%. "
            f"<b>{K} = {k}</b> wins with {percent(run.scores[k - 1])}{upset}."
        )

    def _small_print(self) -> str:
        run, last = self.run, len(self.run.ks)
        aside = ""
        if last in run.votes.choices and last < len(run.search.scores_by_k):
            aside += f"{K} = {last} also gets the shares of all larger {K}. "
        if empty := sum(not np.isfinite(scores).any() for scores in run.votes.scores):
            aside += f"With an empty shortlist, {empty} of the searches voted for {K} = 2."
        return aside

    def _ballots(self) -> Drawing:
        """A column for each search, with a bar as high as its share for each k."""
        run = self.run
        ks = run.ks[charts.window(self.scene.result, run.best_k)][1:]
        searches = np.arange(len(run.votes.ballots)) + 1
        x, y = numbering("Search", searches), numbering("Number of clusters, k", ks)
        outlines = [
            np.vstack([[search, k] + _BAR * [1, ballot[k - 1]] for k in ks])
            for search, ballot in zip(searches, run.votes.ballots, strict=True)
        ]
        tints = [ACCENT, *(INK for _ in searches[1:])]
        note = "Search 1 leaves no rows out."
        return Drawing(
            "How each search voted", x, y, [Layer("areas", outlines, tints, 0)], note=note
        )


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
        test, rows = self.run.test, len(self.scene.result.data.values)
        some = f"all {rows:,}" if test.cloud.n == rows else f"{test.cloud.n:,} of the {rows:,}"
        prose = (
            f"Are there clusters at all? On the left are {some} rows. On the right as many are "
            "drawn at random as a single crowd, or <dfn>cloud</dfn>. Such made-up data is a "
            "<dfn>reference set</dfn>. "
        )
        if test.cloud.is_curve:
            prose += "Most of the data’s points lie along curves, so it fills a line evenly. "
        else:
            prose += "It fills a box evenly, with the data’s spread in each direction. "
        prose += "An even crowd is a hard one to beat, as chance easily leaves gaps in it."
        aside = (
            "Any tied values in the data, as from rounding or categories, are first loosened, so "
            "that they leave no false gaps."
        )
        if test.points.shape[1] > 1:
            aside += " The data is turned so that its widest direction runs across."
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
        signs = ["valleys at its joins", "unusually long edges in its tree"]
        if test.mixtures:
            signs.insert(1, "valleys between a mixture’s groups")
        count = int((test.simulated >= test.observed).sum())
        prose = (
            f"Each set gets a <dfn>rating</dfn>, which adds up signs of gaps: {listed(signs)}. "
            f"The data’s is {_rating(test.observed)}, and "
            f"<b>{count or 'none'}</b> of the {counted(total, 'reference set')} reached that. "
            "The <dfn><i>p</i>-value</dfn> "
            f"estimates how often one cloud would: <b><i>p</i> = {test.p_value:.2g}</b>. "
        )
        side, clouds = ("within", "more than one") if self.run.has_groups else ("above", "one")
        prose += f"That is {side} the limit of {alpha:g}, so the data counts as "
        prose += f"<b>{clouds} cloud</b>."
        share = (1 + count) / (1 + total)
        aside = f"With the data as one more set, ({count:,} + 1) / ({total:,} + 1) = {share:.2g}. "
        if not isclose(test.p_value, share, abs_tol=1e-8):
            aside += "<i>p</i> is higher, as the data gets more than one try at passing. "
        aside += "Sets are drawn only until the outcome is plain."
        return Page([latest, _ratings(self.run, done)], prose, aside)


class Decision(DecisionStep[AutoScene, AutoRun]):
    def page(self) -> Page:
        run, shown = self.run, self.state.partition
        if run.k == 1:
            return self.conclude(_ratings(run, len(run.test.simulated)), self._why_whole())
        reasons = f"The test says whether there are groups, and the vote how sure {K} is. "
        if run.separated:
            reasons += "<dfn>Separated</dfn> clusters have valleys or wide gaps between them."
        else:
            reasons += "With <dfn>overlapping</dfn> groups, some rows could belong to either side."
        shares = charts.evidence(self.scene.result, 0 if shown.own else shown.k)
        return self.conclude(shares, reasons)

    def _why_whole(self) -> str:
        if not self.run.has_groups:
            return "Reference sets do as well as the data too often, so no split is trusted."
        if self.run.too_small:
            return "The data is unlike one cloud, but only one of its groups is large enough."
        return "The data is unlike one cloud, but no candidate divides it."
