"""How the default method checks its clusters against chance."""

import ipywidgets as w
import numpy as np

from ... import tuning
from ...methods.auto.sequential import looks
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, axis, dots
from ...plots.palette import ACCENT, INK, MUTED
from ...summaries.wording import counted, listed, percent
from ..views import controls
from .auto_scene import AutoScene
from .p_value import early_passes, landslide, p_sum, reached
from .sheets import Sheet, fixed
from .step import K, Page, Step, SweepStep


class _ReferenceStep(Step[AutoScene, AutoRun]):
    """Shows one of the reference sets that the method drew."""

    def build(self) -> list[w.Widget]:
        return [controls.button(self.state, "Draw another", self._another)]

    def reset(self) -> None:
        self._index = 0

    def _another(self) -> None:
        self._index = (self._index + 1) % len(self.run.test.simulated)
        self.redraw()


class Reference(_ReferenceStep):
    title = "Make data without clusters"

    def page(self) -> Page:
        test = self.run.test
        rows = len(self.scene.result.data.values)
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


class Rating(_ReferenceStep):
    title = "Add up the signs of gaps"

    def page(self) -> Page:
        test = self.run.test
        both = test.rating, self.scene.reference_rating(self._index)
        rows = [
            ["valley", *(fixed(each.valley) for each in both)],
            ["border", *(fixed(each.borders) for each in both)],
            ["jump", *(fixed(each.gap, 3) for each in both)],
            ["rating", *(fixed(each.total) for each in both)],
        ]
        sheet = Sheet.of("Two ratings", ["", "the data", f"set {self._index + 1}"], rows)
        if test.mixtures:
            ks = listed([*map(str, tuning.BORDER_KS)])
            border = (
                f"that of a mixture’s deepest valley: the mean over {K} = {ks}, or that at 2 if "
                "it is more"
            )
        else:
            border = "0 for data along curves, where a bend would pass for a valley"
        prose = (
            f"Each set gets a <dfn>rating</dfn>: {tuning.TREE_WEIGHT:g} × valley + border + "
            f"{tuning.GAP_WEIGHT:g} × ln(jump / {tuning.CHANCE_GAP:g}), where the last term is at "
            "least 0. <dfn>Valley</dfn> is the greatest depth at the joins. <dfn>Border</dfn> is "
            f"{border}. <dfn>Jump</dfn> is the largest ratio of a long edge between groups to the "
            "next longest."
        )
        aside = (
            "The tested points get a tree of their own, so depths can differ from those before. "
            f"One of up to {tuning.CHANCE_DEPTH:g} counts as no more than the {K} before it does."
        )
        return Page([self.scene.comparison(self._index)[1], sheet], prose, aside)


def _ratings(run: AutoRun, done: int) -> Drawing:
    """The ratings of the first reference sets, against the data's."""
    test = run.test
    total = len(run.test.simulated)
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
    counts = "Reference sets"
    least = 1

    def span(self) -> tuple[int, int]:
        return len(self.run.test.simulated), len(self.run.test.simulated)

    def page(self) -> Page:
        run = self.run
        test = self.run.test
        done = self.done
        latest = self.scene.comparison(done - 1)[1]
        latest = latest._replace(title=f"Set {done:,}: rating {fixed(test.simulated[done - 1])}")
        alpha = self.scene.result.options.alpha
        side, clouds = ("within", "more than one") if run.has_groups else ("above", "one")
        prose = (
            f"The data’s rating is {fixed(test.observed)}, and <b>{reached(run) or 'none'}</b> of "
            f"the {counted(len(test.simulated), 'reference set')} reached that. "
            f"{landslide(run)}The "
            "<dfn><i>p</i>-value</dfn> estimates how often one cloud would rate as high, with the "
            f"data as one more set: <i>p</i> = {p_sum(run)}. That is {side} the limit of "
            f"{alpha:g}, so the data counts as <b>{clouds} cloud</b>."
        )
        aside = ""
        if not reached(run) and not test.skipped:
            aside = "Beating so many sets is a pass, so no more were drawn. "
        elif not run.has_groups:
            aside = "No more sets are drawn once so many have reached it that it cannot pass. "
        share = test.share
        if early := early_passes(run):
            first = looks(len(test.simulated), alpha * share)[1]
            aside += (
                f"Beating the first {first:,} would have been a pass. So each lower set counts by "
                f"the chance that all above it are drawn later: together {fixed(early)}. "
            )
        if share < 1:
            aside += (
                f"A table of over {tuning.TEST_ROWS} rows gets two tries, with a sample and with "
                f"all. This one has {percent(share)} of the limit, hence the {share:.2g}."
            )
        return Page([latest, _ratings(run, done)], prose, aside)
