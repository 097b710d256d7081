"""The step that sets the two objectives against each other, in both courses."""

import numpy as np

from ... import tuning
from ...methods.auto.segments import TOPPED_UP
from ...methods.auto.steps import AutoRun
from ...methods.run import Run
from ...objectives.pareto import pareto_mask
from ...plots import charts
from ...plots.drawing import Drawing, dots
from ...plots.palette import colour
from ...summaries.wording import counted, listed, percent
from ..views.html import number
from .candidate_steps import origin
from .objective_steps import own_disc
from .scenes import CourseScene
from .step import CuttingStep, K, Page

_MOST_LISTED = 3
_CLEAR = 0.08  # of the frame, between a named point and the middle of another's disc
_HALO = 30
_MARKS = {"example": (colour(1), 13), "dominates it": (colour(2), 8)}  # both show if they coincide


class Front(CuttingStep[CourseScene, Run]):
    title = "Weigh the one against the other"

    def page(self) -> Page:
        shown = self.state.partition
        judged, named = self._judge_own() if shown.own else self._example()
        prose = (
            "One is <dfn>dominated</dfn> if another is as low on both and lower on one. The rest "
            f"form the <dfn>Pareto front</dfn>. {judged}"
        )
        if isinstance(self.run, AutoRun):
            every = self.run.search.candidates
            prose = (
                f"These two <dfn>objectives</dfn> place each candidate. {prose} The worst are "
                f"dropped, leaving a <dfn>shortlist</dfn> of <b>{every.shortlisted.sum()}</b> "
                f"out of {len(every.ks)}."
            )
            aside = f"{_dropping(self.run)} Discs are the best of their {K}. "
        else:
            prose = (
                "On the right each partition is placed by its two scores, or "
                f"<dfn>objectives</dfn>, and shows its {K} if there is room. {prose}"
            )
            aside = ""
        tree = self.cutter.drawing(self.heading)
        if self.scene.tree.parted(shown.labels).sum() >= shown.k:
            aside += "Clusters that do not follow the tree need extra cuts. "
        return Page([tree, self._plane(named)], prose, aside + self.how_to_cut)

    @property
    def _near(self) -> np.ndarray:
        return charts.window(self.scene.result, self.state.partition.k)

    def _plane(self, named: dict[str, np.ndarray]) -> Drawing:
        """The front, graded with the reader's partition. No disc hides the `named` pairs."""
        run = self.run
        shown = self.state.partition
        near = self._near
        own = np.reshape([shown.objectives] if shown.own else [], (-1, 2))
        offered = np.vstack([run.offered, own])
        k = None if shown.own else shown.k
        pareto = pareto_mask(np.vstack([run.objectives, offered]))[: len(run.ks)]
        held = np.vstack([run.objectives[near], own, *named.values()])
        plane = charts.objective_plane("Both objectives", held)
        for pair in named.values():
            gaps = np.hypot(*(plane.to_unit(run.objectives) - plane.to_unit(pair)).T)
            near &= (gaps == 0) | (gaps >= _CLEAR) | (run.ks == k)
        pairs = run.objectives[near]
        plane = charts.with_candidates(plane, run.ks[near], pairs, pareto[near], k, offered)
        front, *marks = plane.layers
        beneath = [own_disc(own, _HALO + 6)] if shown.own else []
        above = []
        for name, pair in named.items():
            tint, size = _MARKS[name]
            if any(np.array_equal(tag.at, pair) for tag in plane.tags):
                beneath.append(dots(pair, tint, _HALO, name))
            else:
                above.append(dots(pair, tint, size, name))
        return plane._replace(layers=[front, *beneath, *marks, *above])

    def _example(self) -> tuple[str, dict[str, np.ndarray]]:
        """Name one that is dominated: the answer if it is, or else the plainest case."""
        run = self.run
        answer = self.scene.result.k
        if answer in run.ks[~run.pareto]:
            pair = self.scene.objectives[answer - 1]
            subject = f"<b>the answer lies off the front</b>: {K} = {answer} (orange)"
        else:
            in_range = self.scene.offered_ks <= run.ks[self._near].max(initial=1)
            beaten = np.flatnonzero(in_range & ~pareto_mask(run.offered))
            if not len(beaten):
                return "Here every numbered one is on it.", {}
            plainest = max(beaten, key=lambda each: self._plainness(run.offered[each]).max())
            pair = run.offered[plainest]
            subject = f"{self._named(int(plainest))} (orange)"
        words, better = self._beaten_by(pair)
        return f"Here {subject} is dominated by {words}", {"example": pair, "dominates it": better}

    def _plainness(self, pair: np.ndarray) -> np.ndarray:
        """Rate how plainly each of the offered dominates a `pair` in the chart, if at all."""
        offered = self.run.offered
        frame = charts.objective_plane("", self.run.objectives[self._near])
        ours = frame.to_unit(pair)
        theirs = frame.to_unit(offered)
        are_inside = (abs(ours - 0.5) < 0.5).all() & (abs(theirs - 0.5) < 0.5).all(axis=1)
        dominates = (offered <= pair).all(axis=1) & (offered < pair).any(axis=1)
        leads = ours - theirs
        lead = np.where(are_inside, leads.min(axis=1) + leads.max(axis=1) / 10, -1)
        return np.where(dominates, lead, -np.inf)

    def _beaten_by(self, pair: np.ndarray) -> tuple[str, np.ndarray]:
        """Name one on the front that dominates a `pair` of objectives, and return its own pair."""
        offered = self.run.offered
        best = np.where(pareto_mask(offered), self._plainness(pair), -np.inf).argmax()
        ours, theirs = (" and ".join(map(number, each)) for each in (pair, offered[best]))
        margin = "if only just" if ours == theirs else f"which has {theirs} against {ours}"
        return f"{self._named(int(best))} (green), {margin}.", offered[best]

    def _named(self, offered: int) -> str:
        """Several of the default method's candidates share a k, so say where each is from."""
        name = f"{K} = {self.scene.offered_ks[offered]}"
        if isinstance(self.run, AutoRun) and offered:  # the first is the single cluster
            name += f" from {origin(self.run, offered - 1)}"
        return name

    def _judge_own(self) -> tuple[str, dict[str, np.ndarray]]:
        run = self.run
        shown = self.state.partition
        graded = pareto_mask(np.vstack([shown.objectives, run.offered]))
        same = ""
        if self.state.is_the_methods(shown.labels):
            same = f" It is the method’s own {K} = {shown.k}."
        if not graded[0]:
            words, better = self._beaten_by(shown.objectives)
            return f"<b>Yours is dominated</b> by {words}{same}", {"dominates it": better}
        count = int((pareto_mask(run.offered) & ~graded[1:]).sum())
        if not count:
            return f"<b>Yours is on the front.</b>{same}", {}
        kept = pareto_mask(np.vstack([shown.objectives, run.objectives]))[1:]
        numbered = np.isin(run.ks, [int(tag.text) for tag in self._plane({}).tags])
        ousted = [str(k) for k in run.ks[run.pareto & ~kept & numbered]]
        all_named = len(ousted) == count <= _MOST_LISTED
        others = f"{K} = {listed(ousted)}" if all_named else counted(count, "other")
        return f"<b>Yours is on the front</b>, and pushes {others} off it.", {}


def _dropping(run: AutoRun) -> str:
    every = run.search.candidates
    rules = [f"beaten by {percent(tuning.TOLERANCE)} on both"]
    rules.append("no tighter than one with a group fewer")
    if 2 * every.ks.max(initial=0) >= len(run.points) or TOPPED_UP in every.kinds:
        rules.append("short of points")
    return f"Worst means {listed(rules, 'or')}; joins at valleys are spared."
