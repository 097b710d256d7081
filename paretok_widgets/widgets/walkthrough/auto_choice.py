"""How the default method chooses: the reference, the test and the support for each k."""

import ipywidgets as w
import numpy as np

from ...kernels.merging import CHANCE_DEPTH
from ...plots import charts
from ...plots.drawing import Drawing, axis, canvas, cluster_dots, dots, line
from ...plots.palette import ACCENT, FAINT, INK, MUTED
from ...plots.projection import two_columns
from ...stages.search import Search
from ...summaries.verdict import counted
from ..views import controls
from .stage import Moves, Page, Stage, StageByK, sweep


class Reference(Stage):
    name, title = "Reference", "Search data that has no clusters"

    def build(self) -> list[w.Widget]:
        return [controls.button(self.state, "Draw another", self._another)]

    def reset(self) -> None:
        self._number, self._search = 0, self.lesson.first_reference

    def _another(self) -> None:
        self._number += 1
        self._search = self.lesson.reference(self._number)
        self.redraw()

    def page(self) -> Page:
        lesson, box, theirs = self.lesson, self.run.box, self._search
        ours, shown = lesson.search, lesson.sketch.points
        outline, names = lesson.box_outline(rotated=True), lesson.box_axis_names
        frame = canvas("", names, outline, len(box.axes) > 1).under(
            line(outline, FAINT, 1.5, "the box")
        )

        def side(name: str, xy: np.ndarray, search: Search, which: np.ndarray | slice) -> Drawing:
            depth, labels = _deepest_cut(search)
            drawing = frame.under(cluster_dots(xy[which], labels[which], lesson.dot_size))
            return drawing._replace(title=f"{name}: depth {depth:.1f}")

        drawings = [
            side("The data", two_columns(box.rotate(ours.points)), ours, shown),
            side("A reference set", two_columns(theirs.points), theirs, slice(None)),
        ]
        prose = (
            "Chance alone makes valleys. To learn how deep, the box around the data’s principal "
            f"axes is filled with {counted(len(theirs.points), 'uniform point')}, which go through "
            f"the same search. Their deepest valley is <b>{_deepest_cut(theirs)[0]:.1f}</b> "
            f"standard deviations, against the data’s <b>{_deepest_cut(ours)[0]:.1f}</b>."
        )
        return Page(drawings, prose + self._details())

    def _details(self) -> str:
        """Say how the simulations differ from one box with as many points as the data."""
        run, prose = self.run, ""
        if run.reference_rows < len(run.points):
            side = "far beyond" if run.test.observed > CHANCE_DEPTH else "no deeper than"
            prose += f" A small set is enough, as the data’s valley is {side} chance."
        boxes, scalings = len(run.reference_boxes), len(run.scalings)
        more = ["a box for each other scaling"] * (boxes >= scalings > 1)
        more += ["a line, since the data lies along curves"] * (boxes > scalings)
        if more:
            prose += f" Each simulation also fills {' and '.join(more)}; the deepest valley counts."
        return prose


def _deepest_cut(search: Search) -> tuple[float, np.ndarray]:
    """Return the depth of the deepest valley, and the labels once it is cut."""
    hierarchy = search.hierarchy
    depths = np.r_[0, hierarchy.weakest_valleys()]
    return depths.max(), hierarchy.piece_labels()[depths.argmax(), hierarchy.pieces]


class Test(Stage):
    name, title = "Test", "Could chance have done this?"

    def build(self) -> list[w.Widget]:
        self._done = self.redrawing(controls.slider("Simulations", "simulations", low=1))
        return [self._done]

    def reset(self) -> None:
        controls.set_range(self._done, len(self.run.test.simulated), len(self.run.test.simulated))

    def moves(self) -> Moves:
        return sweep(self._done)

    def page(self) -> Page:
        run, test, result = self.run, self.run.test, self.lesson.result
        depths = np.column_stack([np.arange(1, len(test.simulated) + 1), test.simulated])
        x = axis("Simulation", depths[:, 0], whole=True)
        y = axis("Deepest valley", np.r_[0, test.simulated, test.observed])
        depths = depths[: self._done.value]
        as_deep = depths[:, 1] >= test.observed
        chance = Drawing(counted(len(depths), "simulation"), x, y).under(
            charts.rule(x, test.bar, MUTED, "the bar"),
            charts.rule(x, test.observed, ACCENT, "the data"),
            dots(depths[~as_deep], MUTED, 5, opacity=0.7),
            dots(depths[as_deep], INK, 7, "as deep"),
        )
        ks = run.ks[charts.window(result, self.state.k)][1:]
        ours = charts.stems(
            "The data’s valleys",
            "Depth",
            ks,
            run.hierarchy.weakest_valleys()[: len(ks)],
            self.state.k,
            level=(test.bar, "the bar"),
        )._replace(y=y._replace(label="Depth"))
        prose = (
            f"Of {counted(len(depths), 'simulation')}, <b>{as_deep.sum():,}</b> had a valley as "
            f"deep as the data’s {test.observed:.1f}; depths under {CHANCE_DEPTH:g} count as "
            f"{CHANCE_DEPTH:g}. "
        )
        if test.observed > test.bar:
            prose += (
                f"All of them together give <b><i>p</i> = {test.p_value:.2g}</b>, so “one cluster” "
                f"is rejected at α = {result.options.alpha:g}. Any cut deeper than the bar of "
                f"{test.bar:.1f} would have done the same."
            )
            formula = "<i>p</i> = (1 + as deep) / (1 + simulations)"
        else:
            prose += (
                "Simulation stopped once the data could no longer pass, with "
                f"<b><i>p</i> = {test.p_value:.2g}</b>: there is no evidence of clusters."
            )
            formula = "<i>p</i> = as deep / simulations run"
        return Page([chance, ours], prose, [formula])


class Decision(StageByK):
    name, title = "Decision", "Weigh the candidates"

    def page(self) -> Page:
        run, result, k = self.run, self.lesson.result, self.state.k
        ks, support = run.ks[charts.window(result, k)][1:], run.scalings[0].support
        factors = [
            charts.stems(title, "Factor", ks, values[: len(ks)], k, level=level)
            for title, values, level in (
                ("Valleys", support.valley_range, None),
                ("× Connectivity knee", support.connectivity_knee, (1, "neutral")),
                ("× Sum of squares knee", support.ss_knee, (1, "neutral")),
            )
        ]
        outcome = [
            charts.evidence(result, k)._replace(title="= Support"),
            charts.front(result, k),
            charts.clusters(self.lesson, k),
        ]
        prose = (
            "A good <i>k</i> has deep valleys with only shallow ones left, and sits at a knee of "
            "both objectives. The three factors are multiplied, and a <i>k</i> that fails the test "
            "or is dominated by the next is set aside. "
        )
        if run.k == 1:
            prose += "No cut passed the test, so the answer is <b><i>k</i> = 1</b>."
        else:
            rivals = " and ".join(
                f"<i>k</i> = {i} ({run.scores[i - 1]:.0%})" for i in run.alternatives
            )
            prose += (
                f"<b><i>k</i> = {run.k}</b> takes {run.scores[run.k - 1]:.0%} of the support"
                f"{f', ahead of {rivals}' * bool(rivals)}."
            )
            cut = run.hierarchy.piece_labels()[run.k - 1, run.hierarchy.pieces]
            if moved := int((cut != run.partitions[run.k - 1]).sum()):
                prose += f" Last, the borders are settled, which moves {counted(moved, 'point')}."
        return Page([*factors, *outcome], prose)
