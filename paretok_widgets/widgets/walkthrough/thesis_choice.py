"""The thesis method against structureless data: the reference, its clouds and the decision."""

import ipywidgets as w
import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...objectives.pareto import MIN_CLOUD
from ...plots import charts
from ...plots.drawing import (
    Drawing,
    Layer,
    Tag,
    canvas,
    cluster_dots,
    dashed,
    dots,
    line,
    segments,
    spaced,
)
from ...plots.palette import ACCENT, FAINT, INK, MUTED, PAPER, colour
from ...plots.projection import covariance_ellipse, two_columns
from ...plots.scene import MAX_DRAWN
from ...summaries.wording import counted
from ..views import controls
from ..views.html import number, reveal
from .scenes import ThesisScene
from .stage import Moves, Page, Stage, StageByK, sweep

_ROTATE, _FILL, _BACK, _CUT = _STEPS = ("Rotate", "Fill the box", "Rotate back", "Cut")
_STEP_SECONDS = 2.0
_MOST_PANELS = 5
_SIMULATED = colour(4)


class Reference(Stage[ThesisScene, ThesisRun]):
    name, title = "Reference", "Make data without clusters"

    def build(self) -> list[w.Widget]:
        self._step = self.redrawing(w.ToggleButtons(options=_STEPS, value=_CUT))
        self._k = controls.k_slider(self.state)
        return [self._step, controls.button(self.state, "Draw another", self._another), self._k]

    def reset(self) -> None:
        self._replay = self.scene.first_replay

    def moves(self) -> Moves:
        return ((self._step, step, _STEP_SECONDS) for step in _STEPS)

    def _another(self) -> None:
        self._replay = self.scene.replay((self._replay.number + 1) % len(self.run.simulated))
        self.redraw()

    def page(self) -> Page:
        scene, run, replay, step, k = (
            self.scene,
            self.run,
            self._replay,
            self._step.value,
            self.state.k,
        )
        reveal(self._k, step == _CUT)
        data, size = run.raw[scene.sketch.points], scene.dot_size
        ours, outline = two_columns(data), scene.box_outline(rotated=False)
        frame = scene.canvas("The data", outline, (0, 1))
        left = frame.under(dashed(outline, MUTED, 1.5, "the box"))
        right = left._replace(title=f"Reference set {replay.number + 1}")
        if step in (_ROTATE, _FILL):
            outline = scene.box_outline(rotated=True)
            names = scene.box_axis_names
            right = canvas(right.title, names, outline, scene.width > 1).under(
                dashed(outline, MUTED, 1.5)
            )

        if step == _CUT:
            theirs, labels = two_columns(replay.raw), run.partitions[k - 1, scene.sketch.points]
            frame = frame.under(line(outline, FAINT, 1.5, "the box"))
            left = frame.under(*scene.sketch.cut_layers(ours, run.cut_order[: k - 1]))
            left = left.under(cluster_dots(ours, labels, size))
            right = frame._replace(title=right.title).under(
                *replay.sketch.cut_layers(theirs, replay.cut_order[: k - 1]),
                cluster_dots(theirs, replay.partitions[k - 1], size),
            )
            return Page([left, right], self._compare())
        if step == _ROTATE:
            right = right._replace(title="The data, rotated")
            right = right.under(dots(two_columns(run.box.rotate(data)), INK, size * 0.8))
        else:
            filled = run.box.rotate(replay.raw) if step == _FILL else replay.raw
            right = right.under(dots(two_columns(filled), _SIMULATED, size * 0.8))
        return Page([left.under(dots(ours, INK, size * 0.8)), right], self._explain(step))

    def _explain(self, step: str) -> str:
        sides = self.run.box.high - self.run.box.low
        size = " × ".join(map(number, sides[:3])) + " × …" * (len(sides) > 3)
        return {
            _ROTATE: "Any data can be cut, so a score means little until we know what cutting "
            "<em>nothing</em> scores. First the data is rotated onto its principal axes, where the "
            f"box around it fits closely: it measures <b>{size}</b>.",
            _FILL: f"The box is filled with <b>{counted(len(self.run.raw), 'uniform point')}</b>, "
            "as many as the data has. Any clump that you see in them is chance.",
            _BACK: "Rotated back, they make a <b>reference set</b>. It has the data’s size, extent "
            "and direction, and none of its clusters.",
        }[step]

    def _compare(self) -> str:
        k = self.state.k
        prose = (
            "A <b>reference set</b> fills the data’s bounding box with uniform points, and goes "
            "through the same tree and the same cuts. "
        )
        if k == 1:
            return prose + "Raise <i>k</i> to cut both."
        ours, theirs = self.run.objectives[k - 2], self.run.simulated[self._replay.number, k - 2]
        return prose + (
            f"At <i>k</i> = {k} its connectivity is <b>{number(theirs[0])}</b> against the data’s "
            f"{number(ours[0])}, and its sum of squares <b>{number(theirs[1])}</b> against "
            f"{number(ours[1])}. If the data’s clusters are real, the two should differ."
        )


class Clouds(Stage[ThesisScene, ThesisRun]):
    name, title = "Clouds", "Repeat, and keep each Pareto front"

    def build(self) -> list[w.Widget]:
        self._done = self.redrawing(controls.slider("Simulations", "simulations", low=1))
        return [self._done]

    def reset(self) -> None:
        controls.set_range(self._done, len(self.run.simulated), len(self.run.simulated))

    def moves(self) -> Moves:
        return sweep(self._done)

    def page(self) -> Page:
        run, done = self.run, self._done.value
        pairs, kept = run.simulated[:done], run.survivors[:done]
        alone = charts.objective_plane(f"Simulation {done:,}", pairs[-1])
        alone = charts.with_candidates(alone, run.ks, pairs[-1], kept[-1], None)

        everything = np.vstack([run.simulated.reshape(-1, 2), run.objectives])
        pile = charts.objective_plane(f"{counted(done, 'simulation')} and the data", everything)
        drawn = slice(0, max(2 * MAX_DRAWN // max(len(run.ks), 1), MIN_CLOUD))
        clouds = [pairs[drawn][kept[drawn, i], i] for i in range(len(run.ks))]
        pile = pile.under(
            dots(pairs[drawn][~kept[drawn]], FAINT, 5),
            Layer("dots", clouds, [colour(k - 2) for k in run.ks], 6, opacity=0.65),
        )
        filled = [i for i, cloud in enumerate(clouds) if len(cloud)]
        middles = np.reshape([clouds[i].mean(axis=0) for i in filled], (-1, 2))
        tags = [Tag(middles[i], f"k = {run.ks[filled[i]]}") for i in spaced(pile, middles, 0.1)]
        pile = charts.with_candidates(
            pile._replace(tags=tags), run.ks, run.objectives, run.pareto, None
        )
        if done > drawn.stop:
            pile = pile._replace(note=f"Showing the first {drawn.stop:,}.")
        prose = (
            "A partition is <b>dominated</b> when another is no worse on both objectives and "
            "better on one; the rest form the <b>Pareto front</b>. Each simulation keeps only its "
            f"front, so far {kept.sum():,} of {counted(kept.size, 'partition')}, and these pile up "
            "into one coloured cloud for each <i>k</i>. The discs beside them are the data."
        )
        return Page([alone, pile], prose)


def _ellipses(cloud: np.ndarray) -> list[np.ndarray]:
    return [covariance_ellipse(cloud, d) for d in (1, 2)] if len(cloud) >= MIN_CLOUD else []


class Decision(StageByK[ThesisScene, ThesisRun]):
    name, title = "Decision", "Choose the k that is least like chance"

    def page(self) -> Page:
        run, k = self.run, self.state.k
        last = min(max(k + 1, _MOST_PANELS + 1), len(run.partitions))
        ks = range(max(2, last - _MOST_PANELS + 1), last + 1)
        pairs = np.vstack([run.objectives[ks.start - 2 : ks.stop - 2], *map(run.cloud, ks)])
        pairs = np.vstack([pairs, *(ring for each in ks for ring in _ellipses(run.cloud(each)))])
        panels = [self._panel(charts.objective_plane("", pairs), each, ks) for each in ks]
        others = [charts.evidence(self.scene.result, k), charts.clusters(self.scene, k)]
        formula = (
            "<i>D</i>² = (<i>x</i> − <i>μ</i>)<sup>T</sup> Σ<sup>−1</sup> (<i>x</i> − <i>μ</i>)"
            " <small>with the cloud’s mean <i>μ</i> and covariance Σ</small>"
        )
        room = _MOST_PANELS + 1 - len(panels)
        return Page([*panels, *others[-room:]], self._verdict(), [formula])

    def _panel(self, plane: Drawing, k: int, ks: range) -> Drawing:
        run, cloud, ours = self.run, self.run.cloud(k), self.run.objectives[k - 2]
        tint = ACCENT if k == run.k else INK
        plane = plane.under(dots(cloud[:MAX_DRAWN], colour(k - 2), 4, opacity=0.65))
        title = f"k = {k}: too few survive"
        if len(cloud) >= MIN_CLOUD:
            plane = plane.under(
                Layer("line", _ellipses(cloud), [INK, MUTED], 1),
                dashed(segments(cloud.mean(axis=0), ours), tint, 1.5),
            )
            fate = ", the winner" if k == run.k else ", dominated" * (not run.pareto[k - 2])
            title = f"k = {k}: D = {run.scores[k - 2]:,.1f}{fate}"
        others = sorted(ks, key=lambda each: each != k)
        places = run.objectives[np.subtract(others, 2)]
        tags = [
            Tag(places[i], str(others[i]), MUTED if i else PAPER)
            for i in spaced(plane, places, 0.08)
        ]
        return plane.under(dots(ours, tint, 20))._replace(title=title, tags=tags)

    def _verdict(self) -> str:
        run = self.run
        if run.k == 1:
            return self.scene.result.verdict
        rivals = np.flatnonzero(run.pareto & np.isfinite(run.scores) & (run.ks != run.k))
        rivals = rivals[np.argsort(-run.scores[rivals])][:2]
        ahead = " and ".join(f"<i>k</i> = {run.ks[i]} ({run.scores[i]:,.1f})" for i in rivals)
        return (
            "Each panel measures how far the data’s partition lies from the cloud of the same "
            "<i>k</i>, in that cloud’s own standard deviations; the ellipses mark one and two. Of "
            f"the partitions on the front, <b><i>k</i> = {run.k}</b> lies farthest, at "
            f"<i>D</i> = {run.scores[run.k - 2]:,.1f}{f', ahead of {ahead}' * bool(ahead)}."
            + " That is the largest <i>k</i> tried, so there may be more clusters."
            * run.at_edge
        )
