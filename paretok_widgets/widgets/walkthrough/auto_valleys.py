"""How the default method measures the valley at a join."""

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
from .depth_sum import DepthSum, depth_sum, window_counts
from .pictures import bars, bins_axis, histogram, sizes_chart
from .sheets import Sheet, fixed
from .step import K, Moves, Page, Step, count_up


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
        last_deep = np.flatnonzero(depths > tuning.CHANCE_DEPTH).max(initial=0).item() + 2
        self.last = min(max(self.scene.last_k, self._first, last_deep + 1), self.scene.n_fragments)
        controls.set_range(self._left, self.last, self._first)

    def moves(self) -> Moves:
        return count_up(partial(setattr, self._left, "value"), 2, self._first)

    @property
    def k(self) -> int:
        return min(self._left.value, self.last)


class OneValley(_JoinStep):
    title = "Look between two groups"

    def page(self) -> Page:
        scene = self.scene
        view = self.scene.view
        k = self.k
        named = (
            "A dip at the border, with a fuller stretch on each side, is a <dfn>valley</dfn>. Its "
            "<dfn>depth</dfn> says how unlikely so few points there are to be luck. "
        )
        if k == 1:
            whole = view.blank("One fragment").under(view.plain_dots())
            prose = f"Before two groups are joined, their points are counted. {named}"
            return Page(
                [whole, sizes_chart("Fragment", scene.groups(1))],
                prose + "Here there is a single fragment, so there is nothing to measure.",
            )
        valley = scene.valley(k)
        groups = scene.groups(k)
        sides = groups[[valley.small[0], valley.large[0]]]
        shown = groups[view.shown]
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
            prose += f"This one’s depth is <b>{valley.depth:.2f}</b>."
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
    x = bins_axis("Distance from the border", tops, width)
    crowding = bars([tops[tops[:, 0] < 0], tops[tops[:, 0] > 0]], width, tints)
    heights = np.empty(0)
    marks = []
    if valley.depth:
        widths = np.diff(valley.windows)[:, 0]
        narrowest = tuning.PEAK_WIDTH * widths[1]  # however tightly a stretch is packed
        heights = window_counts(valley) / np.maximum(widths, narrowest)
        starts, ends = (np.column_stack([end, heights]) for end in valley.windows.T)
        marks = [
            line(segments(starts[::2], ends[::2]), INK, 3.5, "fuller stretch"),
            line(segments(starts[1], ends[1]), ACCENT, 3.5, "valley"),
        ]
    y = axis("Points per unit of distance", np.r_[0, tops[:, 1], heights])
    return Drawing(f"Depth {valley.depth:.2f}", x, y).under(crowding, *marks)


class Depth(_JoinStep):
    title = "Work out the depth"

    @property
    def applies(self) -> bool:
        return bool(self.scene.hierarchy.depths.any())

    def page(self) -> Page:
        valley = self.scene.valley(self.k)
        groups = self.scene.groups(self.k)
        profile = _profile(valley, [*map(colour, groups[[valley.small[0], valley.large[0]]])])
        prose = (
            "If the valley were as crowded as a fuller stretch, the two would share their points "
            "by their widths, as <dfn>expected</dfn>. For each, take found × ln(found / expected). "
            "Add the two and double that: the square root is this side’s <dfn>contrast</dfn>. "
        )
        if not valley.depth:
            sheet = Sheet("No valley", "<p>The border is not emptier than both of its sides.</p>")
            return Page([profile, sheet], prose + "Here there is no dip, so the depth is <b>0</b>.")
        worked = depth_sum(self.scene, valley)
        prose += "The depth is the smaller contrast"
        aside = (
            "Each count includes the point at one end. A stretch counts as at least "
            f"{tuning.PEAK_WIDTH:g} × the valley’s width"
        )
        if not valley.straight:
            terms = f"1 + {tuning.UNEVENNESS:g} × {worked.found:,}"
            if worked.layers:
                terms += f" + {tuning.DRIFT:g} × {fixed(worked.layers)}"
            prose += f", over √({terms}) for the unevenness of any group"
            aside += f", {worked.width:.4g}, of which {worked.spacing:.4g} is the usual spacing"
        aside += ". "
        if worked.layers:
            aside += "As neither group is round, the last term counts the spacings across the "
            aside += "valley, or its points if fewer."
        prose += f": <b>{valley.depth:.2f}</b>."
        return Page([profile, _depth_sheet(worked)], prose, aside)


def _depth_sheet(worked: DepthSum) -> Sheet:
    room = worked.width - worked.spacing
    rows = [
        ["valley: width", *[f"{room:.4g}"] * 2],
        ["valley: found", *[f"{worked.found:,}"] * 2],
        ["valley: expected", *map(fixed, worked.expected)],
        ["stretch: width", *(f"{width:.4g}" for width in worked.widths)],
        ["stretch: found", *(f"{count:,}" for count in worked.beside)],
        ["stretch: expected", *map(fixed, worked.expected_beside)],
        ["contrast", *map(fixed, worked.contrasts)],
    ]
    return Sheet.of("The valley against each side", ["", "left", "right"], rows)


class Depths(_JoinStep):
    title = "Tell real gaps from chance"

    @property
    def applies(self) -> bool:
        return self.scene.n_fragments > 1

    def page(self) -> Page:
        scene = self.scene
        k = self.k
        depths = self.scene.hierarchy.depths
        ks = np.arange(len(depths)) + 2
        deep = depths > tuning.CHANCE_DEPTH
        deepest = ks[depths.argmax()]
        drawn = ks <= max(self.last, deepest)
        chart = charts.stems("The valley at each join", "Depth", ks[drawn], depths[drawn], k)
        chart = chart._replace(
            x=chart.x._replace(label="Groups left, k"),
            y=axis("Depth", np.r_[0, depths, tuning.CHANCE_DEPTH]),
            note=f"Showing the last {drawn.sum()} joins." if not drawn.all() else "",
        ).over(charts.rule(chart.x, tuning.CHANCE_DEPTH, MUTED, "limit of chance"))
        prose = (
            "Randomly scattered points can leave shallow valleys too, so the method puts any depth "
            f"up to {tuning.CHANCE_DEPTH:g} down to chance. Only a deeper valley makes a pair "
            f"wait. That happens at <b>{deep.sum() or 'none'}</b> of the "
            f"{counted(len(depths), 'join')} here. "
        )
        if depths.any():
            prose += f"The deepest valley, at {K} = {deepest}, is {depths.max():.2f} deep."
        aside = (
            f"A valley speaks for its {K}, but does not decide. The joins can miss a border "
            "between groups that touch, so the next stage makes other partitions too."
        )
        groups = scene.view.coloured(scene.titled(k, "group"), scene.groups(k))
        return Page([groups, chart], prose, aside)
