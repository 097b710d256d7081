"""How the default method finds groups of any shape: fragments of the tree, joined again."""

import numpy as np

from ...graph.valleys import fragment_size
from ...methods.auto.steps import AutoRun
from ...summaries.wording import counted
from .auto_scene import AutoScene
from .pictures import sizes_chart
from .step import K, Page, Step, SweepStep


class Fragments(Step[AutoScene, AutoRun]):
    title = "Break the tree into small pieces"

    def page(self) -> Page:
        count = self.scene.n_fragments
        labels = self.scene.groups(count)
        sizes = np.bincount(labels)
        tree = self.scene.tree.cut(counted(count, "fragment"), labels, name="removed edge")
        least = f"{fragment_size(len(labels))} points or more"
        if (self.scene.result.options.min_size or 1) > 1:
            least += ", and enough for the least size that you set"
        prose = (
            "Clusters come from cutting the tree, but a long edge may lead only to a lone point. "
            "So the tree is grown again, and an edge is crossed out whenever the parts at "
            f"both of its ends already hold {least}. Each piece that is left, drawn in one "
            "colour, is a <dfn>fragment</dfn>. "
        )
        if count == 1:
            prose += "Here no edge is removed, so all the points make <b>one fragment</b>."
        else:
            held = " to ".join(f"{size:,}" for size in np.unique([sizes.min(), sizes.max()]))
            prose += f"Here there are <b>{count:,}</b>, of {held} points each."
        return Page([tree, sizes_chart("Fragment", labels)], prose)


class Joins(SweepStep[AutoScene, AutoRun]):
    title = "Put the pieces together again"
    counts = "Joins made"

    def span(self) -> tuple[int, int]:
        count = self.scene.n_fragments
        return count - 1, max(count - max(self.scene.result.k, 2), 0)

    def page(self) -> Page:
        scene = self.scene
        made = self.done
        left = scene.n_fragments - made
        labels = scene.groups(left)
        prose = (
            "Fragments are joined into ever larger groups, two at a time. Those that touch most "
            "go first, and a pair with a thinly filled stretch between them waits until the end. "
            "Stop anywhere and you have a <dfn>partition</dfn>, a way of dividing the points, "
            f"whose number of groups is called <dfn>{K}</dfn>. After {counted(made, 'join')}, "
            f"<b>{K} = {left}</b>."
        )
        groups = scene.view.coloured(scene.titled(left, "group"), labels)
        return Page([groups, sizes_chart("Group", labels)], prose)
