"""How the thesis method makes data without clusters, and cuts it too."""

import ipywidgets as w
import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...plots.drawing import Drawing, dashed
from ...plots.palette import INK, MUTED, colour
from ...plots.projection import two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS
from ...plots.thinning import one_of_each, thin
from ...summaries.wording import counted
from ..views import controls
from ..views.html import number
from .pictures import View, frame_for
from .scenes import TURNED_AXES, ThesisScene
from .step import K, Page, PartitionStep, Step

_SIMULATED = colour(4)


class _BoxStep(Step[ThesisScene, ThesisRun]):
    def in_box(self, raw: np.ndarray, partitions: np.ndarray, turned: bool) -> View:
        """Place some points in the box, on its own axes or on two of the columns."""
        scene = self.scene
        outline = self.scene.box_outline(turned)
        names = scene.raw_names
        if turned:
            names = [TURNED_AXES[0], SHARE_AXIS if SHARE_AXIS in names else TURNED_AXES[1]]
        frame = frame_for(outline, names).under(dashed(outline, MUTED, 1.5, "the box"))
        shown = thin(partitions[-1], MAX_DRAWN, one_of_each(partitions))
        xy = two_columns(self.run.box.rotate(raw)) if turned else two_columns(raw, scene.pair)
        return View(frame, xy[shown], shown, len(raw))

    def plain(
        self, title: str, raw: np.ndarray, partitions: np.ndarray, turned: bool, tint: str
    ) -> Drawing:
        view = self.in_box(raw, partitions, turned)
        return view.blank(title).under(view.plain_dots(tint))

    def another_button(self) -> w.Button:
        def another() -> None:
            self.scene.draw_another()
            self.redraw()

        return controls.button(self.state, "Draw another", another)

    @property
    def shadow(self) -> str:
        width = self.run.raw.shape[1]
        seen = f"The box is fitted to all {width:,} columns as given; a chart shows its shadow."
        return seen if width > 2 else ""


class Box(_BoxStep):
    title = "Put a box around the data"

    def page(self) -> Page:
        run = self.run
        drawings = [
            self.plain(title, run.raw, run.partitions, turned, INK)
            for title, turned in (("The data", False), ("The data, turned", True))
        ]
        sides = run.box.high - run.box.low
        size = " × ".join(map(number, sides[:3]))
        if len(sides) > 3:
            size += " and so on"
        prose = (
            "Any data can be cut, so a score means little until we know what data without "
            "clusters would score. To make such data, the method first turns the points until "
            "the direction with the largest standard deviation runs across, and puts the smallest "
            f"upright box around them. It measures <b>{size}</b>."
        )
        return Page(drawings, prose, self.shadow)


class Fill(_BoxStep):
    title = "Make data without clusters"

    def build(self) -> list[w.Widget]:
        return [self.another_button()]

    def page(self) -> Page:
        replay = self.scene.replay
        drawings = [
            self.plain(title, replay.raw, replay.partitions, turned, _SIMULATED)
            for title, turned in (("The box, filled", True), ("Turned back", False))
        ]
        prose = (
            f"The box is filled with <b>{counted(len(replay.raw), 'random point')}</b>, as many as "
            "the data has. They are <dfn>uniform</dfn>: every place is equally likely. Turned "
            "back, they make a <dfn>reference set</dfn>. It lies where the data lies, but any "
            f"clump that you see in it is chance. This is number {replay.number + 1}."
        )
        return Page(drawings, prose, self.shadow)


class CutBoth(_BoxStep, PartitionStep[ThesisScene, ThesisRun]):
    title = "Cut it in the same way"

    def build(self) -> list[w.Widget]:
        return [*super().build(), self.another_button()]

    def page(self) -> Page:
        run = self.run
        replay = self.scene.replay
        shown = self.state.partition
        turned = run.raw.shape[1] > 2
        k = min(shown.k, len(replay.partitions))
        ours = self.in_box(run.raw, run.partitions, turned)
        theirs = self.in_box(replay.raw, replay.partitions, turned)
        drawings = [
            ours.coloured(self.heading, shown.labels),
            theirs.coloured(f"Reference set {replay.number + 1}", replay.partitions[k - 1]),
        ]
        prose = (
            "The reference set gets a tree of its own, which is cut and scored by the same rules. "
        )
        if shown.k > k:
            return Page(drawings, f"{prose}That stops at {K} = {k}, short of your {shown.k}.")
        if k == 1:
            return Page(drawings, f"{prose}At {K} = 1 nothing is cut.")
        connectivity, squares = run.simulated[replay.number, k - 2]
        prose += (
            f"At {K} = {k} its connectivity is <b>{number(connectivity)}</b>, against "
            f"{number(shown.objectives[0])} on the left. Its sum of squares is "
            f"<b>{number(squares)}</b>, against {number(shown.objectives[1])}. Is that more than "
            "luck? One reference set cannot tell: draw another and see."
        )
        return Page(drawings, prose)
