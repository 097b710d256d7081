"""The default method's last step: the answer, beside a recap of why it won."""

import numpy as np

from ... import tuning
from ...methods.auto.candidates import CUT
from ...methods.auto.steps import AutoRun
from ...summaries.reasons import PARTS
from ...summaries.wording import counted, listed, percent
from .auto_scene import AutoScene
from .candidate_steps import origin
from .decision import DecisionStep
from .p_value import early_passes, p_sum, reached
from .sheets import Sheet, fixed
from .step import K, Page

_MOST_NAMED = 2  # parts of a lead


class Decision(DecisionStep[AutoScene, AutoRun]):
    def page(self) -> Page:
        run = self.run
        if run.k == 1:
            division = [line for line in (self._score(), self._vote()) if line]
            lead_in = "If the rows had to be divided:" if division else ""
            lines = [self._test(), lead_in, *division]
            reasons = self._why_whole()
        else:
            lines = [self._score(), self._valley(), self._vote(), self._test()]
            reasons = self._kind()
        body = "".join(f"<p>{line}</p>" for line in lines if line)
        return self.conclude(Sheet(f"Why the method finds k = {run.k}", body), reasons)

    def _score(self) -> str:
        """Set the vote's winner against the best other k, on all rows."""
        search = self.run.search
        ranking = self.scene.ranking
        k = self.run.best_k
        if k == 1:
            return ""
        ours = search.best[k - 2]
        line = f"<b>Score.</b> {K} = {k}, from {origin(self.run, ours)},"
        if ours not in ranking:
            return f"{line} has none, as it is not on the shortlist."
        line += f" scores {fixed(search.scores[ours])}"
        rival = next((each for each in ranking if each != ours), None)
        if rival is None:
            return f"{line}, and no other {K} has a score."
        line += f", against {fixed(search.scores[rival])} for {K} = {search.candidates.ks[rival]}."
        if ours != ranking[0]:
            return line
        leads = search.points[ours] - search.points[rival]
        chief = [i for i in np.argsort(-leads)[:_MOST_NAMED] if round(leads[i], 2) > 0]
        if gains := [f"{list(PARTS)[i]} (+{fixed(leads[i])})" for i in chief]:
            line += f" It gains most by {listed(gains)}."
        return line

    def _valley(self) -> str:
        """Answer the reader who expects the last deep valley to win."""
        search = self.run.search
        deep = np.flatnonzero(self.scene.hierarchy.depths > tuning.CHANCE_DEPTH) + 2
        if not len(deep) or deep[-1] in (self.run.k, search.k):
            return ""
        cut = (search.candidates.kinds == CUT) & (search.candidates.ks == deep[-1])
        score = search.scores[cut].max(initial=-np.inf)
        fate = f"scores {fixed(score)}" if np.isfinite(score) else "is not on the shortlist"
        return f"<b>Valleys</b> alone point to the joins’ {K} = {deep[-1]}, but that {fate}."

    def _vote(self) -> str:
        run = self.run
        votes = self.run.votes
        if run.best_k == 1:
            return ""
        if not votes.were_cast:
            return "<b>Vote.</b> With no score to go by, the fewest groups win."
        turned = ""
        if votes.choices[0] != run.best_k:
            turned = "The other searches overturn that. "
        elif run.search.k > run.best_k:
            turned = f"The largest {K} on offer takes the scores past it, so "
        return (
            f"<b>Vote.</b> {turned}{K} = {run.best_k} led {votes.choices.count(run.best_k)} of "
            f"{len(votes.ballots)} searches, for a mean share of "
            f"{percent(run.scores[run.best_k - 1])}."
        )

    def _test(self) -> str:
        run = self.run
        test = run.test
        skipped = ""
        if test.skipped:
            skipped = f"It is so far ahead that {test.skipped:,} more count as lower. "
        line = (
            f"<b>Test.</b> Of {counted(len(test.simulated), 'reference set')}, "
            f"{reached(run) or 'none'} reached the data’s rating of {fixed(test.observed)}. "
            f"{skipped}So <i>p</i> = {p_sum(run)}"
        )
        if reached(run):
            side = "within" if run.has_groups else "above"
            line += f", {side} the limit of {self.scene.result.options.alpha:g}."
        else:
            line += ", the lowest that so many sets can give."
        if early_passes(run) or test.share < 1:
            line += " The sum allows for more than one try at passing."
        return line

    def _kind(self) -> str:
        if self.run.separated:
            return "<dfn>Separated</dfn> clusters have valleys or wide gaps between them."
        return "With <dfn>overlapping</dfn> groups, some rows could belong to either side."

    def _why_whole(self) -> str:
        if not self.run.has_groups:
            return "Reference sets do as well as the data too often, so no split is trusted."
        if self.run.too_small:
            return "The data is unlike one cloud, but only one of its groups is large enough."
        return "The data is unlike one cloud, but no candidate divides it."
