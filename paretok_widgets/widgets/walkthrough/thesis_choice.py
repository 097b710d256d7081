"""How the thesis method chooses: clouds of chance scores, and the data's distance from them."""

import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...objectives.pareto import MIN_CLOUD, mahalanobis
from ...plots import charts
from ...plots.drawing import Drawing, Layer, Tag, dashed, dots, line, segments
from ...plots.palette import ACCENT, INK, MUTED, PAPER, colour
from ...plots.projection import covariance_ellipse
from ...plots.scene import MAX_DRAWN
from ...summaries.wording import counted, listed
from ...tuning import SMALLEST_GROUP
from .decision import DecisionStep
from .objective_steps import own_disc, with_own
from .pictures import clear_places
from .scenes import ThesisScene
from .step import K, Page, PartitionStep, SweepStep

_DISC = 20
_MOST_NAMED = 10  # clouds; more have no room, and no hue of their own
_MOST_SIZES = 3  # of clusters, that are listed
_CROWD = 10  # a cluster is a stray beside another with this many times its points


class Clouds(SweepStep[ThesisScene, ThesisRun]):
    title = "Repeat that many times"
    counts = "Reference sets"
    least = 1

    def span(self) -> tuple[int, int]:
        return len(self.run.simulated), len(self.run.simulated)

    def page(self) -> Page:
        run = self.run
        done = self.done
        pairs = run.simulated[:done]
        kept = run.survivors[:done]
        alone = charts.objective_plane(f"Reference set {done:,}", pairs[-1])
        alone = charts.with_candidates(alone, run.ks, pairs[-1], kept[-1], None, pairs[-1])

        everything = np.vstack([run.simulated[run.survivors], run.objectives])
        pile = charts.objective_plane(f"{counted(done, 'set')}, and the data", everything)
        drawn = slice(0, max(2 * MAX_DRAWN // max(len(run.ks), 1), MIN_CLOUD))
        clouds = [pairs[drawn][kept[drawn, i], i] for i in range(len(run.ks))]
        tints = [colour(k - 2) for k in run.ks]
        key = [f"k = {k}" for k in run.ks[:_MOST_NAMED]]
        pile = pile.under(Layer("dots", clouds, tints, 5, opacity=0.6, part_names=key))
        if done > drawn.stop:
            pile = pile._replace(note=f"Showing the first {drawn.stop:,}.")
        prose = (
            "Each reference set has a Pareto front of its own, as on the left. The scores on it "
            f"are kept, so far {kept.sum():,} of {kept.size:,}. On the right they pile up into a "
            f"<dfn>cloud</dfn> for each {K}, in a colour of its own: what chance alone scores. "
            f"The ringed disc of that colour is the data at the same {K}; where discs would clash, "
            "a line leads to the true place."
        )
        return Page([alone, self._with_data(pile)], prose)

    def _with_data(self, pile: Drawing) -> Drawing:
        """Add a dot for each k, and a numbered disc on it or near it. The answer's comes first."""
        ks = self.run.ks
        pairs = self.run.objectives
        named = np.lexsort((ks, ks != self.run.k))[:_MOST_NAMED]
        discs = clear_places(pile, pairs[named], 0.12)
        pile = pile.under(line(segments(pairs[named], discs), INK, 1))
        for places, which, size, name in (
            (pairs, ks, 5, ""),
            (discs, ks[named], _DISC, "the data"),
        ):
            pile = pile.under(
                dots(places, INK, size + 4, name)._replace(kind="rings"),
                Layer("dots", list(places[:, None]), [colour(k - 2) for k in which], size),
            )
        return pile._replace(tags=[Tag(at, str(k)) for at, k in zip(discs, ks[named], strict=True)])


def _cloud(run: ThesisRun, k: int) -> np.ndarray:
    return run.cloud(k) if k in run.ks else np.empty((0, 2))


def _distances(step: PartitionStep[ThesisScene, ThesisRun]) -> Drawing:
    """The distance of each of the method's partitions, and of the reader's."""
    run = step.run
    shown = step.state.partition
    stems = charts.evidence(step.scene.result, 0 if shown.own else shown.k)
    stems = stems._replace(title="Distance from chance", y=stems.y._replace(label="D"))
    own = mahalanobis(shown.objectives, _cloud(run, shown.k)) if shown.own else np.nan
    return stems if np.isnan(own) else with_own(stems, run.ks, run.scores, np.array([shown.k, own]))


class Distance(PartitionStep[ThesisScene, ThesisRun]):
    title = "Measure how far the data is from chance"

    def page(self) -> Page:
        k, _, ours, own = self.state.partition
        cloud = _cloud(self.run, k)
        rings = [covariance_ellipse(cloud, d) for d in (1, 2)] if len(cloud) >= MIN_CLOUD else []
        plane = charts.objective_plane(self.heading, np.vstack([cloud, ours, *rings]))
        plane = plane.under(dots(cloud[:MAX_DRAWN], colour(max(k - 2, 0)), 4, "its cloud", 0.65))
        prose = (
            f"The left chart has one {K}: its cloud, and the data’s scores as a disc. The gap "
            "between them is measured in the cloud’s standard deviations in that direction, and "
            "called <dfn><i>D</i></dfn>. "
        )
        if rings:
            plane = plane.under(
                Layer("line", rings, [INK, MUTED], 1),
                dashed(segments(cloud.mean(axis=0), ours), INK, 1.5),
            )
            prose += (
                "The rings lie at <i>D</i> = 1 and 2, and the disc at "
                f"<b><i>D</i> = {mahalanobis(ours, cloud):,.1f}</b>. The larger <i>D</i> is, "
                "the less the partition looks like chance."
            )
        else:
            prose += (
                f"That takes a cloud of {MIN_CLOUD} dots or more, and {K} = {k} has "
                f"{len(cloud) or 'none'}, so it has no <i>D</i>."
            )
        disc = own_disc(ours, _DISC) if own else dots(ours, ACCENT, _DISC, "the data")
        plane = plane.under(disc)._replace(tags=[Tag(ours, str(k), INK if own else PAPER)])
        aside = "Statisticians know <i>D</i> as the Mahalanobis distance."
        return Page([plane, _distances(self)], prose, aside)


class Decision(DecisionStep[ThesisScene, ThesisRun]):
    def page(self) -> Page:
        run = self.run
        eligible = np.flatnonzero(run.pareto & np.isfinite(run.scores))
        ranked = [
            f"{K} = {run.ks[i]} ({run.scores[i]:,.1f})"
            for i in eligible[np.argsort(-run.scores[eligible], kind="stable")]
        ]
        if run.k == 1:
            reasons = "There is nothing to cut."
        elif not ranked:
            reasons = f"No {K} on the front has a <i>D</i>, so the method falls back on {run.k}."
        else:
            reasons = (
                "On the Pareto front, the largest <i>D</i> wins: "
                f"{', ahead of '.join(ranked[:2])}. "
            )
            reasons += _failure(run) or (
                "This method never asks whether there are clusters at all, so it would cut a "
                "reference set too."
            )
        return self.conclude(_distances(self), reasons)


def _failure(run: ThesisRun) -> str:
    """Say so if the method's answer counts a point or two as a cluster."""
    sizes = np.bincount(run.partitions[run.k - 1])
    strays = np.flatnonzero((sizes < SMALLEST_GROUP) & (_CROWD * sizes <= sizes.max()))
    if not len(strays):
        return ""
    if len(strays) == 1:
        what = f"cluster {strays[0]} is only {counted(sizes[strays[0]], 'point')}"
    else:
        what = f"{len(strays)} clusters have only {sizes[strays].sum()} points among them"
    rest = [f"{size:,}" for size in np.delete(sizes, strays)]
    held = f", of {listed(rest)} points" if len(rest) <= _MOST_SIZES else ""
    return (
        f"But {what}, so <b>the method has failed here</b>. Without strays, that is "
        f"{counted(len(rest), 'cluster')}{held}."
    )
