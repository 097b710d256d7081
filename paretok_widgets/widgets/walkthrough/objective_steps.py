"""The two objectives by which both methods judge a partition, and the trade-off between them."""

import numpy as np

from ...methods.auto.steps import AutoRun
from ...methods.run import Run
from ...objectives.pareto import pareto_mask
from ...objectives.scores import centroids, link_penalties
from ...plots import charts
from ...plots.drawing import Drawing, Layer, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, PAPER, colour
from ...plots.scene import MAX_DRAWN
from ...summaries.wording import counted, listed
from ..views.html import number
from .scenes import CourseScene
from .step import CuttingStep, K, Page, PartitionStep

OWN = colour(1)  # of the reader's partition
_MOST_LISTED = 3


def own_disc(xy: np.ndarray, size: float) -> Layer:
    return dots(xy, OWN, size, "your cuts")


def with_own(stems: Drawing, ks: np.ndarray, values: np.ndarray, own: np.ndarray) -> Drawing:
    """Add the reader's k and value to a chart of the method's, widening it to hold them."""
    x = stems.x if own[0] in ks else axis(stems.x.label, np.append(ks, own[0]), whole=True)
    y = axis(stems.y.label, np.r_[0, values, own[1]])
    return stems._replace(x=x, y=y).over(own_disc(own, 18))


class _ObjectiveStep(PartitionStep[CourseScene, Run]):
    @property
    def last_k(self) -> int:
        """The largest k that is worth drawing."""
        near = charts.window(self.scene.result, self.state.partition.k)
        return int(self.run.ks[near].max(initial=1))

    def by_k(self, name: str, column: int) -> Drawing:
        """One objective for each of the method's partitions, and for the reader's."""
        shown, ks = self.state.partition, np.arange(1, self.last_k + 1)
        values, ours = self.scene.objectives[ks - 1, column], shown.objectives[column]
        title = f"{name}: {number(ours)}"
        if not shown.own:
            return charts.stems(title, name, ks, values, shown.k)
        own = np.array([shown.k, ours])
        return with_own(charts.stems(title, name, ks, values, 0), ks, values, own)


class Squares(_ObjectiveStep):
    title = "Ask how tight the clusters are"

    def page(self) -> Page:
        scene, view, shown = self.scene, self.scene.view, self.state.partition
        centres, labels = centroids(scene.all_xy, shown.labels), shown.labels[view.shown]
        spokes = [segments(centres[label], view.xy[labels == label]) for label in range(shown.k)]
        faint = float(np.clip(8 / len(labels) ** 0.5, 0.2, 0.6))
        fans = Layer("line", spokes, [*map(colour, range(shown.k))], 1, opacity=faint)
        clusters = view.coloured(self.heading, shown.labels, fans).under(
            dots(centres, PAPER, 13), dots(centres, INK, 9, "centroid")
        )
        prose = (
            "A line runs from each point to the mean of its cluster, the <dfn>centroid</dfn>. "
            "Square the lengths and add them up, and you have the <dfn>sum of squares</dfn>: here "
            f"<b>{number(shown.objectives[1])}</b>. Lower means tighter. "
        )
        first, last = scene.objectives[[0, self.last_k - 1], 1]
        if last < first and number(last) != number(first):
            prose += (
                f"It is {number(first)} at {K} = 1 and {number(last)} at {K} = {self.last_k}. "
                f"Small clusters are tight whether or not they are real, so it cannot choose {K}."
            )
        aside = "The lengths are measured in all components, not only the two drawn."
        return Page([clusters, self.by_k("Sum of squares", 1)], prose, aside * scene.projected)


class Connectivity(_ObjectiveStep):
    title = "Ask how cleanly they part"

    def page(self) -> Page:
        view, xy, shown = self.scene.view, self.scene.all_xy, self.state.partition
        neighbours = self.run.neighbours
        start, rank = np.nonzero(link_penalties(neighbours, shown.labels))
        crossing = segments(xy[start], xy[neighbours[start, rank]])[: 3 * MAX_DRAWN]
        some = neighbours[view.shown, : max(MAX_DRAWN // len(view.shown), 1)]
        links = line(segments(view.xy[:, None], xy[some]), FAINT, 1, "to a neighbour")
        clusters = view.coloured(self.heading, shown.labels, links)
        clusters = clusters.under(line(crossing, ACCENT, 1.5, "in another cluster"))
        prose = (
            f"Lines run from each point to the {counted(neighbours.shape[1], 'point')} nearest to "
            "it, its <dfn>neighbours</dfn>. A neighbour in another cluster costs 1 if it is the "
            "nearest, ½ if the second, ⅓ if the third, and so on. The total is the "
            f"<dfn>connectivity</dfn>: here <b>{number(shown.objectives[0])}</b>, from "
            f"{counted(len(start), 'such neighbour')}. Lower is better again. A single cluster "
            f"always gets 0, so this cannot choose {K} either."
        )
        return Page([clusters, self.by_k("Connectivity", 0)], prose)


class Front(CuttingStep[CourseScene, Run]):
    title = "Weigh the one against the other"

    def page(self) -> Page:
        run, shown = self.run, self.state.partition
        own = np.reshape([shown.objectives] if shown.own else [], (-1, 2))
        offered = np.vstack([run.offered, own])
        pareto = pareto_mask(np.vstack([run.objectives, offered]))[: len(run.ks)]
        near = charts.window(self.scene.result, shown.k)
        pairs, k = run.objectives[near], None if shown.own else shown.k
        plane = charts.objective_plane("Both objectives", np.vstack([pairs, own]))
        plane = charts.with_candidates(plane, run.ks[near], pairs, pareto[near], k, offered)
        front, *marks = plane.layers
        plane = plane._replace(layers=[front, own_disc(own, 30), *marks])

        if isinstance(run, AutoRun):
            prose = (
                "On the right each candidate is a dot, placed by its two <dfn>objectives</dfn>. "
                f"The best for each {K} is numbered if there is room. "
            )
        else:
            prose = (
                "On the right each partition is placed by its two scores, or "
                f"<dfn>objectives</dfn>, and shows its {K} if there is room. "
            )
        prose += (
            "One is <dfn>dominated</dfn> if another is as low on both and lower on one. The rest "
            "form the <dfn>Pareto front</dfn>. "
        )
        prose += self._judge_own(pareto) if shown.own else self._example(near, plane)
        strays = self.scene.tree.parted(shown.labels).sum() >= shown.k
        aside = "These clusters do not follow the tree, so it has extra cuts. " if strays else ""
        return Page([self.cutter.drawing(self.heading), plane], prose, aside + self.how_to_cut)

    def _beaten_by(self, pair: np.ndarray) -> tuple[str, np.ndarray]:
        """Name one on the front that dominates a `pair` of objectives, and return its own pair."""
        run = self.run
        numbered = np.flatnonzero(run.pareto & (run.objectives <= pair).all(axis=1))
        if len(numbered):
            return f"{K} = {run.ks[numbered[0]]}", run.objectives[numbered[0]]
        first = (pareto_mask(run.offered) & (run.offered <= pair).all(axis=1)).argmax()
        return f"another candidate with {K} = {self.scene.offered_ks[first]}", run.offered[first]

    def _example(self, near: np.ndarray, plane: Drawing) -> str:
        """Name one that is dominated: the answer if it is, or else one that shows its k."""
        run, answer = self.run, self.scene.result.k
        beaten = run.ks[near & ~run.pareto].tolist()
        if not beaten:
            return "Here every numbered one is on it."
        marked = [int(tag.text) for tag in plane.tags]
        k = min(beaten, key=lambda each: (each != answer, each not in marked))
        pair = self.scene.objectives[k - 1]
        better, theirs = self._beaten_by(pair)
        if [*map(number, pair)] == [*map(number, theirs)]:
            better += ", if only just"
        if k == answer:
            return f"Here <b>the answer lies off the front</b>: {K} = {k} is dominated by {better}."
        hidden = "" if k in marked else ", which is not numbered,"
        return f"Here {K} = {k}{hidden} is dominated by {better}."

    def _judge_own(self, pareto: np.ndarray) -> str:
        run, pair = self.run, self.state.partition.objectives
        graded = pareto_mask(np.vstack([pair, run.offered]))
        if not graded[0]:
            return f"<b>Yours is dominated</b> by {self._beaten_by(pair)[0]}."
        count = int((pareto_mask(run.offered) & ~graded[1:]).sum())
        if not count:
            return "<b>Yours is on the front.</b>"
        ousted = [str(k) for k in run.ks[run.pareto & ~pareto]]
        all_named = len(ousted) == count <= _MOST_LISTED
        others = f"{K} = {listed(ousted)}" if all_named else counted(count, "other")
        return f"<b>Yours is on the front</b>, and pushes {others} off it."
