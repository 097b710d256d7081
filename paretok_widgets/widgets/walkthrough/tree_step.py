"""The step in which the tree of both methods grows."""

import numpy as np

from ...methods.run import Run
from ...methods.thesis.steps import ThesisRun
from ...plots.drawing import Drawing, axis, dots, line
from ...plots.palette import ACCENT, FAINT, INK, MUTED
from ...plots.scene import SHARE_AXIS
from ...summaries.wording import counted
from ..views.html import number
from .scenes import CourseScene
from .step import Page, SweepStep


class Tree(SweepStep[CourseScene, Run]):
    title = "Connect the points by short lines"
    counts = "Edges added"

    def span(self) -> tuple[int, int]:
        return len(self.run.tree.edges), len(self.run.tree.edges)

    def page(self) -> Page:
        view = self.scene.tree
        lengths = self.run.tree.lengths
        added = self.done
        done = view.edges < added
        newest = view.edges == added - 1
        tree = view.blank(f"{added:,} of {counted(len(lengths), 'edge')}").under(
            line(view.lines(done), MUTED, 1.4),
            line(view.lines(newest), ACCENT, 3, "newest edge"),
            view.plain_dots(),
        )
        curve = np.column_stack([view.edges + 1, view.lengths])
        x = axis("Order of adding", np.array([1, len(lengths)]), whole=True)
        growth = Drawing("Their lengths", x, axis("Length", np.append(lengths, 0))).under(
            dots(curve[~done], FAINT, 5, "to come"),
            dots(curve[done], INK, 5, "added"),
            dots(curve[newest], ACCENT, 11, "newest edge"),
        )
        prose = (
            "The two closest points are joined by a line, or <dfn>edge</dfn>, then the next "
            "closest two, skipping pairs that edges connect already. This ends in the "
            "<dfn>minimum spanning tree</dfn>, the shortest way to connect all. Its median edge "
            f"is {number(np.median(lengths))} long and its longest {number(lengths[-1])}. An edge "
            "that has to cross a gap comes late."
        )
        if added < len(lengths):
            prose += f" So far there are <b>{len(lengths) + 1 - added:,} separate parts</b>."
        aside = ""
        if isinstance(self.run, ThesisRun):
            aside = "This method measures the tree on the columns as given, not scaled. "
        if view.unfolded:
            aside += "The tree is laid flat, like a string: lengths are true, directions are not."
        elif SHARE_AXIS in self.scene.point_names:
            aside += "Only the distance across counts in a length."
        return Page([tree, growth], prose, aside)
