"""How the default method picks a favourite: a shortlist by the front, and then a score."""

import numpy as np

from ... import tuning
from ...methods.auto.candidates import CUT, MIXTURE
from ...methods.auto.measures import MEASURES
from ...methods.auto.scorecards import SCORECARDS
from ...methods.auto.segments import HALVED, KMEANS, TOPPED_UP
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, dashed, dots, line
from ...plots.palette import ACCENT, INK, MUTED, PAPER
from ...plots.reasons import reasons_chart
from ...summaries.reasons import PARTS, Reasons, has_reasons
from ...summaries.wording import counted, listed, percent
from .auto_round import CandidateStep, candidate_panel
from .auto_scene import AutoScene
from .step import K, Page, Step

_ORIGINS = {
    CUT: "the joins",
    KMEANS: "k-means",
    MIXTURE: "a mixture",
    HALVED: "halving a group",
    TOPPED_UP: "filling up k-means",
}


def _panel(scene: AutoScene, candidate: int) -> Drawing:
    every = scene.run.search.candidates
    title = f"k = {every.ks[candidate]}, from {_ORIGINS[every.kinds[candidate]]}"
    return candidate_panel(scene, title, scene.candidate(candidate))


def _points(score: float) -> str:
    return f"{score:z.1f}".replace("-", "−")


class Shortlist(Step[AutoScene, AutoRun]):
    title = "Drop those far behind the front"

    def page(self) -> Page:
        every = self.run.search.candidates
        behind, dropped = np.flatnonzero(every.far_behind), np.flatnonzero(~every.shortlisted)
        pool = behind if len(behind) else dropped
        example = pool[every.ks[pool].argsort(kind="stable")][:1]
        if len(example):
            panel = _panel(self.scene, example[0])
        else:
            panel = candidate_panel(self.scene, "Dropped", None)
        others = len(dropped) - len(behind)
        aside = (
            "The other rules drop a candidate with too few points for its groups, or one that is "
            "no tighter than a candidate with a group fewer. Joins that follow valleys need not "
            "be tighter."
        )
        if TOPPED_UP in every.kinds:
            aside += " They also drop one whose groups had to be filled up to the least size."
        prose = self._prose(len(behind), others)
        return Page([panel, self._plane(example)], prose, aside if others else "")

    def _prose(self, behind: int, others: int) -> str:
        run, every = self.run, self.run.search.candidates
        prose = (
            f"A candidate is dropped if another is more than {percent(tuning.TOLERANCE)} lower on "
            "both objectives, unless it is a join at a real valley. That removes "
            f"<b>{behind or 'none'}</b> of the {counted(len(every.ks), 'candidate')}"
        )
        shown = ", such as the one that is ringed and drawn on the left. "
        prose += shown if behind else ". "
        if others:
            prose += f"Other rules remove {others:,}{'. ' if behind else shown}"
        is_off = self.scene.result.k in run.ks[1:][~run.pareto[1:]]
        return prose + (
            f"That leaves <b>{every.shortlisted.sum() or 'none'}</b> on the <dfn>shortlist</dfn>. "
            "Near the front is good enough, so the answer may lie off it"
            f"{', as it does here' if is_off else ''}."
        )

    def _plane(self, example: np.ndarray) -> Drawing:
        """The candidates with few clusters, by their fate. The `example` has a ring."""
        run, every = self.run, self.run.search.candidates
        behind = every.far_behind
        last = max([*run.ks[charts.window(self.scene.result, 1)], *every.ks[example]])
        pairs, near = every.objectives, every.ks <= last
        plane = charts.objective_plane("The candidates", pairs[near])
        front = pairs[every.pareto]
        front = front[front[:, 0].argsort()]
        inside = (front == front.clip(*plane.corners)).all(axis=1)
        limit = _staircase(front / (1 - tuning.TOLERANCE), plane)
        return plane._replace(note="" if near.all() else f"Up to k = {last}.").under(
            line(front[inside], MUTED, 1.5),
            dashed(limit, ACCENT, 1.2, "limit"),
            dots(pairs[example], ACCENT, 15)._replace(kind="rings"),
            dots(pairs[example], PAPER, 11),
            dots(pairs[near & every.shortlisted], INK, 6, "kept"),
            dots(pairs[near & behind], ACCENT, 6, "far behind"),
            dots(pairs[near & ~behind & ~every.shortlisted], MUTED, 4, "other rules"),
        )


def _staircase(corners: np.ndarray, plane: Drawing) -> np.ndarray:
    """Outline the part of the `plane` that lies above and right of some of the sorted `corners`."""
    corners = corners[(corners < plane.corners[1]).all(axis=1)]
    if not len(corners):
        return corners
    across = np.append(corners[:, 0].repeat(2), plane.x.high)
    up = np.append(plane.y.high, corners[:, 1].repeat(2))
    return np.column_stack([across, up]).clip(*plane.corners)


class Favourite(CandidateStep):
    title = "Pick the most promising"

    @property
    def applies(self) -> bool:
        return self.run.search.k > 1

    def span(self) -> tuple[int, int]:
        return len(self.run.search.scores_by_k), self.run.search.k

    def page(self) -> Page:
        search, k = self.run.search, self.k
        winner, shown = search.best[search.k - 2], search.best[k - 2]
        cards = listed([f"<dfn>{name}</dfn>" for name in SCORECARDS.names])
        prose = (
            f"The shortlist is judged on {len(MEASURES)} measures, such as how even the groups are "
            "in size and how far apart they lie. A <dfn>scorecard</dfn> weighs them and adds them "
            f"up. Each suits a kind of cluster: {cards}. A candidate’s <dfn>score</dfn> is "
            "its best card’s total, and the highest makes the <dfn>favourite</dfn>. Here that is "
            f"<b>{K} = {search.k}</b>, from {_ORIGINS[search.candidates.kinds[winner]]}, with "
            f"{self._earned(winner)}."
        )
        if k == search.k:
            aside = "A card’s name proves nothing: even data without clusters can have a favourite."
        elif search.candidates.shortlisted[shown]:
            aside = f"The best at {K} = {k} has {self._earned(shown)}."
        else:
            aside = f"Nothing at {K} = {k} is on the shortlist, so the tightest is shown."
        return Page([_panel(self.scene, shown), self._by_k()], prose, aside)

    def _earned(self, candidate: int) -> str:
        search = self.run.search
        *parts, bonus = search.points[candidate]
        earned = f"{_points(sum(parts))} on the card “{search.cards[candidate]}”"
        if bonus:
            earned += f", plus a bonus of {_points(bonus)} for groups that are plainly apart"
        return earned

    def _by_k(self) -> Drawing:
        search, k = self.run.search, self.k
        last = max(*self.run.ks[charts.window(self.scene.result, k)], search.k, k)
        scores = search.scores_by_k[1:last]
        marked = k if np.isfinite(scores[k - 2]) else 0
        ks = np.arange(len(scores)) + 2
        return charts.stems("The best at each k", "Score", ks, scores, marked)


class Lead(Step[AutoScene, AutoRun]):
    title = "See where the scores differ"

    @property
    def applies(self) -> bool:
        return has_reasons(self.scene.result)

    def page(self) -> Page:
        run = self.run
        favourite = run.search.k if run.search.k in run.ks else None  # it may lie past k_max
        reasons = Reasons.of(self.scene.result, favourite)
        (k, rival), (ours, theirs) = reasons.ks, reasons.points.sum(axis=1)
        prose = (
            f"A score is a sum, so it can be taken apart. <b>{K} = {k}</b> scores {_points(ours)}, "
            f"and its rival on the left, <b>{K} = {rival}</b>, scores {_points(theirs)}. Each dot "
            "shows which of them gets more from one part, and how much more."
        )
        for each, leads in ((k, reasons.leads), (rival, -reasons.leads)):
            if leads.max() > 0:
                part = str(leads.idxmax())
                prose += f" {K} = {each} gains most by <dfn>{part}</dfn>: {PARTS[part]}."
        aside = ""
        if reasons.cards[0] != reasons.cards[1]:
            aside = "Their best cards differ, so the same measure can count differently for each."
        drawings = [_panel(self.scene, run.search.best[rival - 2]), reasons_chart(reasons)]
        return Page(drawings, prose, aside)
