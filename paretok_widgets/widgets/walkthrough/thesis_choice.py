"""How the thesis method chooses: clouds of chance scores, and the data's distance from them."""

import numpy as np

from ...methods.thesis.steps import ThesisRun
from ...objectives.pareto import MIN_CLOUD, mahalanobis
from ...plots import charts
from ...plots.drawing import Drawing, Layer, Tag, dashed, dots, segments, spaced
from ...plots.palette import ACCENT, INK, MUTED, PAPER, colour
from ...plots.projection import covariance_ellipse
from ...plots.scene import MAX_DRAWN
from ...summaries.wording import counted
from .decision import DecisionStep
from .objective_steps import own_disc, with_own
from .scenes import ThesisScene
from .step import K, Page, PartitionStep, SweepStep

_DISC = 20


class Clouds(SweepStep[ThesisScene, ThesisRun]):
    title = "Repeat that many times"
    counts, least = "Reference sets", 1

    def span(self) -> tuple[int, int]:
        return len(self.run.simulated), len(self.run.simulated)

    def page(self) -> Page:
        run, done = self.run, self.done
        pairs, kept = run.simulated[:done], run.survivors[:done]
        alone = charts.objective_plane(f"Reference set {done:,}", pairs[-1])
        alone = charts.with_candidates(alone, run.ks, pairs[-1], kept[-1], None, pairs[-1])

        everything = np.vstack([run.simulated[run.survivors], run.objectives])
        pile = charts.objective_plane(f"{counted(done, 'set')}, and the data", everything)
        drawn = slice(0, max(2 * MAX_DRAWN // max(len(run.ks), 1), MIN_CLOUD))
        clouds = [pairs[drawn][kept[drawn, i], i] for i in range(len(run.ks))]
        pile = pile.under(Layer("dots", clouds, [colour(k - 2) for k in run.ks], 5, opacity=0.6))
        if done > drawn.stop:
            pile = pile._replace(note=f"Showing the first {drawn.stop:,}.")
        prose = (
            "Each reference set has a Pareto front of its own, as on the left. The scores on it "
            f"are kept, so far {kept.sum():,} of {kept.size:,}. On the right they pile up into a "
            f"<dfn>cloud</dfn> for each {K}, in a colour of its own: what chance alone scores. "
            f"The ringed disc of that colour is the data at the same {K}."
        )
        return Page([alone, self._with_data(pile)], prose)

    def _with_data(self, pile: Drawing) -> Drawing:
        """Add a disc for each k, or a dot where discs would clash. The answer's comes first."""
        ks, pairs = self.run.ks, self.run.objectives
        order = np.lexsort((ks, ks != self.run.k))
        discs = order[spaced(pile, pairs[order], 0.12)]
        rest = np.setdiff1d(order, discs)
        for which, size, name in ((rest, 6, ""), (discs, _DISC, "the data")):
            tints = [colour(k - 2) for k in ks[which]]
            pile = pile.under(
                dots(pairs[which], INK, size + 4, name)._replace(kind="rings"),
                Layer("dots", list(pairs[which, None]), tints, size),
            )
        return pile._replace(tags=[Tag(pairs[i], str(ks[i])) for i in discs])


def _cloud(run: ThesisRun, k: int) -> np.ndarray:
    return run.cloud(k) if k in run.ks else np.empty((0, 2))


def _distances(step: PartitionStep[ThesisScene, ThesisRun]) -> Drawing:
    """The distance of each of the method's partitions, and of the reader's."""
    run, shown = step.run, step.state.partition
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
                "Of the partitions on the Pareto front, the one with the largest <i>D</i> wins: "
                f"{', ahead of '.join(ranked[:2])}. This method never asks whether there are "
                "clusters at all, so it would cut a reference set too."
            )
        return self.conclude(_distances(self), reasons)
