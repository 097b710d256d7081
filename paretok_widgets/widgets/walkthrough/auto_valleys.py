"""How the default method finds groups of any shape: fragments, joins and valleys."""

from functools import partial

import ipywidgets as w
import numpy as np

from ... import tuning
from ...graph.valleys import Valley
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, axis, cluster_dots, dots, line, segments
from ...plots.palette import ACCENT, FAINT, INK, MUTED, colour
from ...summaries.wording import counted
from ..views import controls
from .auto_scene import AutoScene
from .pictures import bars, bins_axis, histogram, sizes_chart
from .step import K, Moves, Page, Step, SweepStep, count_up

_MOST_JOINS = 30  # in the chart of depths, unless a deep valley lies further on


class Fragments(Step[AutoScene, AutoRun]):
    title = "Break the tree into small pieces"

    def page(self) -> Page:
        count = self.scene.n_fragments
        labels = self.scene.groups(count)
        sizes = np.bincount(labels)
        tree = self.scene.tree.cut(counted(count, "fragment"), labels, name="removed edge")
        prose = (
            "Clusters come from cutting the tree, but a long edge may lead only to a lone point. "
            "So the tree is grown again, and an edge is crossed out whenever the parts at "
            "both of its ends already hold several points. Each piece that is left, drawn in one "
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
        scene, made = self.scene, self.done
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


class _JoinStep(Step[AutoScene, AutoRun]):
    """Looks at one join."""

    def build(self) -> list[w.Widget]:
        self._left = self.redrawing(controls.slider("Groups left, k", "groups", low=2))
        return [self._left]

    def reset(self) -> None:
        """Start at the deepest valley or, if all are chance, at that between the fewest groups."""
        depths = np.append(self.scene.hierarchy.depths, 0)
        telling = depths if depths.max() > tuning.CHANCE_DEPTH else depths > 0
        self._first = int(telling.argmax()) + 2
        controls.set_range(self._left, self.scene.n_fragments, self._first)

    def moves(self) -> Moves:
        return count_up(partial(setattr, self._left, "value"), 2, self._first)

    @property
    def k(self) -> int:
        return min(self._left.value, self.scene.n_fragments)


class OneValley(_JoinStep):
    title = "Look between two groups"

    def page(self) -> Page:
        scene, view, k = self.scene, self.scene.view, self.k
        named = (
            "A dip at the border, with a fuller stretch on each side, is a <dfn>valley</dfn>. Its "
            "<dfn>depth</dfn> says how many points are missing from it, in standard deviations: "
            "the deeper, the less likely to be luck. "
        )
        if k == 1:
            whole = view.blank("One fragment").under(view.plain_dots())
            prose = f"Before two groups are joined, their points are counted. {named}"
            return Page(
                [whole, sizes_chart("Fragment", scene.groups(1))],
                prose + "Here there is a single fragment, so there is nothing to measure.",
            )
        valley, groups = scene.valley(k), scene.groups(k)
        sides, shown = groups[[valley.small[0], valley.large[0]]], groups[view.shown]
        parted = np.isin(shown, sides)
        pair = view.blank(f"The next join, at k = {k}").under(
            dots(view.xy[~parted], FAINT, view.dot_size),
            cluster_dots(view.xy[parted], shown[parted], view.dot_size),
        )
        prose = (
            f"The two coloured groups, of {len(valley.small):,} and {len(valley.large):,} points, "
            "are the next to be joined. The bars show how crowded it is on the way from one to the "
            f"other. {named}"
        )
        if valley.depth:
            prose += f"This one’s depth is <b>{valley.depth:.1f}</b>."
        else:
            prose += "Here the method finds no valley, so the depth is <b>0</b>."
        route = "along a straight line" if valley.straight else "along paths through close points"
        aside = f"For this pair, the distance from the border is measured {route}."
        return Page([pair, _profile(valley, [*map(colour, sides)])], prose, aside)


def _profile(valley: Valley, tints: list[str]) -> Drawing:
    """A histogram across the border, with each window at the height of its own density."""
    positions = valley.positions[np.isfinite(valley.positions)]
    tops, width = histogram(positions)
    tops = tops / [1, width]
    windows = (
        valley.windows[np.diff(valley.windows)[:, 0] > 0] if valley.depth else np.empty((0, 2))
    )
    inside = ((positions > windows[:, :1]) & (positions <= windows[:, 1:])).sum(axis=1)
    is_valley = (windows[:, 0] < 0) & (windows[:, 1] > 0)
    widths = np.diff(windows)[:, 0]
    narrowest = tuning.PEAK_WIDTH * widths[is_valley].sum()  # however tightly a peak is packed
    heights = inside / np.maximum(widths, narrowest)
    starts, ends = (np.column_stack([end, heights]) for end in windows.T)
    x = bins_axis("Distance from the border", tops, width)
    y = axis("Points per unit of distance", np.r_[0, tops[:, 1], heights])
    return Drawing(f"Depth {valley.depth:.1f}", x, y).under(
        bars([tops[tops[:, 0] < 0], tops[tops[:, 0] > 0]], width, tints),
        line(segments(starts[~is_valley], ends[~is_valley]), INK, 3.5, "fuller stretch"),
        line(segments(starts[is_valley], ends[is_valley]), ACCENT, 3.5, "valley"),
    )


class Depths(_JoinStep):
    title = "Tell real gaps from chance"

    @property
    def applies(self) -> bool:
        return self.scene.n_fragments > 1

    def page(self) -> Page:
        scene, k, depths = self.scene, self.k, self.scene.hierarchy.depths
        ks, deep = np.arange(len(depths)) + 2, depths > tuning.CHANCE_DEPTH
        deepest = ks[depths.argmax()]
        drawn = ks <= max(_MOST_JOINS, k, deepest, *ks[deep])
        chart = charts.stems("The valley at each join", "Depth", ks[drawn], depths[drawn], k)
        chart = chart._replace(
            x=chart.x._replace(label="Groups left, k"),
            y=axis("Depth", np.r_[0, depths, tuning.CHANCE_DEPTH]),
            note=f"Showing the last {drawn.sum()} joins." * (not drawn.all()),
        ).over(charts.rule(chart.x, tuning.CHANCE_DEPTH, MUTED, "limit of chance"))
        prose = (
            "Randomly scattered points can leave shallow valleys too, so the method puts any depth "
            f"up to {tuning.CHANCE_DEPTH:g} down to chance. Only a deeper valley makes a pair "
            f"wait. That happens at <b>{deep.sum() or 'none'}</b> of the "
            f"{counted(len(depths), 'join')} here. "
        )
        if depths.any():
            prose += f"The deepest valley, at {K} = {deepest}, is {depths.max():.1f} deep."
        return Page([scene.view.coloured(scene.titled(k, "group"), scene.groups(k)), chart], prose)
