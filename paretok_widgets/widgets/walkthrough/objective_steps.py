"""The two objectives by which both methods judge a partition."""

import numpy as np

from ...methods.run import Run
from ...objectives.scores import centroids, link_penalties
from ...plots import charts
from ...plots.drawing import Drawing, Layer, axis, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, PAPER, colour
from ...plots.scene import MAX_DRAWN
from ...summaries.wording import counted
from ..views.html import number
from .scenes import CourseScene
from .step import K, Page, PartitionStep

OWN = colour(1)  # of the reader's partition
_MOST_TERMS = 10  # of a sum that is written out
_ALL_COMPONENTS = "The lengths are measured in all components, not only the two drawn."


def own_disc(xy: np.ndarray, size: float) -> Layer:
    return dots(xy, OWN, size, "your cuts")


def with_own(stems: Drawing, ks: np.ndarray, values: np.ndarray, own: np.ndarray) -> Drawing:
    """Add the reader's k and value to a chart of the method's, widening it to hold them."""
    x = stems.x if own[0] in ks else axis(stems.x.label, np.append(ks, own[0]), whole=True)
    y = axis(stems.y.label, np.r_[0, values, own[1]])
    return stems._replace(x=x, y=y).over(own_disc(own, 18))


def _spokes(step: PartitionStep[CourseScene, Run]) -> Drawing:
    scene = step.scene
    view = step.scene.view
    shown = step.state.partition
    centres = centroids(scene.all_xy, shown.labels)
    labels = shown.labels[view.shown]
    spokes = [segments(centres[label], view.xy[labels == label]) for label in range(shown.k)]
    faint = float(np.clip(8 / len(labels) ** 0.5, 0.2, 0.6))
    fans = Layer("line", spokes, [*map(colour, range(shown.k))], 1, opacity=faint)
    return view.coloured(step.heading, shown.labels, fans).under(
        dots(centres, PAPER, 13), dots(centres, INK, 9, "centroid")
    )


def _links(step: PartitionStep[CourseScene, Run]) -> Drawing:
    view = step.scene.view
    xy = step.scene.all_xy
    shown = step.state.partition
    neighbours = step.run.neighbours
    start, rank = np.nonzero(link_penalties(neighbours, shown.labels))
    crossing = segments(xy[start], xy[neighbours[start, rank]])[: 3 * MAX_DRAWN]
    some = neighbours[view.shown, : max(MAX_DRAWN // len(view.shown), 1)]
    links = line(segments(view.xy[:, None], xy[some]), FAINT, 1, "to a neighbour")
    clusters = view.coloured(step.heading, shown.labels, links)
    return clusters.under(line(crossing, ACCENT, 1.5, "in another cluster"))


class _ObjectiveStep(PartitionStep[CourseScene, Run]):
    @property
    def last_k(self) -> int:
        """The largest k that is worth drawing."""
        return min(max(self.scene.last_k, self.state.partition.k), len(self.run.partitions))

    def by_k(self, name: str, column: int) -> Drawing:
        """One objective for each of the method's partitions, and for the reader's."""
        shown = self.state.partition
        ks = np.arange(1, self.last_k + 1)
        values = self.scene.objectives[ks - 1, column]
        ours = shown.objectives[column]
        title = f"{name}: {number(ours)}"
        if not shown.own:
            return charts.stems(title, name, ks, values, shown.k)
        own = np.array([shown.k, ours])
        return with_own(charts.stems(title, name, ks, values, 0), ks, values, own)


class Squares(_ObjectiveStep):
    title = "Ask how tight the clusters are"

    def page(self) -> Page:
        scene = self.scene
        shown = self.state.partition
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
        aside = _ALL_COMPONENTS if scene.projected else ""
        return Page([_spokes(self), self.by_k("Sum of squares", 1)], prose, aside)


class Connectivity(_ObjectiveStep):
    title = "Ask how cleanly they part"

    def page(self) -> Page:
        shown = self.state.partition
        neighbours = self.run.neighbours
        crossing = int(np.count_nonzero(link_penalties(neighbours, shown.labels)))
        prose = (
            f"Lines run from each point to the {counted(neighbours.shape[1], 'point')} nearest to "
            "it, its <dfn>neighbours</dfn>. A neighbour in another cluster costs 1 if it is the "
            "nearest, ½ if the second, ⅓ if the third, and so on. The total is the "
            f"<dfn>connectivity</dfn>: here <b>{number(shown.objectives[0])}</b>, from "
            f"{counted(crossing, 'such neighbour')}. Lower is better again. A single cluster "
            f"always gets 0, so this cannot choose {K} either."
        )
        return Page([_links(self), self.by_k("Connectivity", 0)], prose)


class Objectives(PartitionStep[CourseScene, Run]):
    """Both on one page, for the default method, where they only draw up the shortlist."""

    title = "Ask how tight and how clean the groups are"

    def page(self) -> Page:
        run = self.run
        shown = self.state.partition
        connectivity, squares = map(number, shown.objectives)
        prose = (
            "On the left a line runs from each point to its cluster’s mean, the "
            "<dfn>centroid</dfn>. Their squared lengths add up to the <dfn>sum of squares</dfn>, "
            f"<b>{squares}</b>. On the right, each point’s {run.neighbours.shape[1]} nearest are "
            "its <dfn>neighbours</dfn>. One in another cluster costs 1 if it is the nearest, ½ if "
            "the second, and so on. That adds up to the <dfn>connectivity</dfn>, "
            f"<b>{connectivity}</b>. Lower is better for both."
        )
        aside = ""
        if 1 < shown.k <= _MOST_TERMS:
            members = [run.points[shown.labels == label] for label in range(shown.k)]
            terms = [number(len(each) * each.var(axis=0).sum()) for each in members]
            aside += f"By cluster, {' + '.join(terms)} ≈ {squares}. "
        counts = np.count_nonzero(link_penalties(run.neighbours, shown.labels), axis=0)
        if 0 < np.count_nonzero(counts) <= _MOST_TERMS:
            terms = [f"{count:,}/{rank}" for rank, count in enumerate(counts, start=1) if count]
            aside += f"By nearness, {' + '.join(terms)} = {connectivity}. "
        if self.scene.projected:
            aside += _ALL_COMPONENTS
        links = _links(self)._replace(title="Their neighbours")
        return Page([_spokes(self), links], prose, aside)
