"""How measures become a score, which candidate has the highest, and where its lead comes from."""

import ipywidgets as w
import numpy as np

from ... import tuning
from ...methods.auto.candidates import CUT, MIXTURE
from ...methods.auto.measures import MEASURES
from ...methods.auto.scorecards import SCORECARDS
from ...methods.auto.segments import KMEANS
from ...plots.drawing import Drawing, axis, dots, numbering
from ...plots.palette import ACCENT, MUTED, PAPER, colour
from ...report.markup import Markup
from ...summaries.reasons import PARTS
from ...summaries.wording import listed
from .candidate_steps import ORIGINS, ScoredStep, candidate_panel, origin
from .rescoring import BONUS, card_points
from .sheets import Sheet, fixed
from .step import K, Page

_KINDS = {CUT: "joins", KMEANS: "k-means", MIXTURE: "mixture"}
_SHIFT = 0.2  # of a k, between the kinds in a chart


def _values(measures: np.ndarray) -> list[str]:
    named = zip(MEASURES, measures, strict=True)
    return [fixed(value, 0 if name == "clusters" else 3) for name, value in named]


class Scorecard(ScoredStep):
    title = "Add the measures up"

    def build(self) -> list[w.Widget]:
        self._card = self.redrawing(
            w.Dropdown(description="Card", options=["its best", *SCORECARDS.names])
        )
        return [self._card, *super().build()]

    def page(self) -> Page:
        search = self.run.search
        shown = self.shown
        best = search.cards[shown]
        bonus = search.points[shown, -1]
        totals = [
            f"<dfn>{name}</dfn> gives {fixed(card_points(search.measures[shown], card).sum())}"
            for card, name in enumerate(SCORECARDS.names)
        ]
        prose = (
            "A <dfn>scorecard</dfn> starts from a base. Each measure adds weight × (value − "
            "typical) or, if it has a *, weight × ln(value / typical). There is a card for each "
            f"kind of cluster: {listed(totals)}. The best of them"
        )
        if bonus:
            prose += f", plus a bonus of {fixed(bonus)},"
        prose += f" is the candidate’s <dfn>score</dfn>: <b>{fixed(search.scores[shown])}</b>."
        aside = f"{self.instead}The weights were fitted to tables whose groups are known. "
        if bonus:
            coarser = search.scores_by_k[: search.candidates.ks[shown] - 1].max()
            aside += (
                f"The bonus for <dfn>{BONUS}</dfn>, which are round and far apart, puts them "
                f"{tuning.PLAIN_LEAD:g} ahead of the best with fewer, which has {fixed(coarser)}."
            )
        sheet = _card_sheet(search.measures[shown], self._card.value if self._card.index else best)
        return Page([candidate_panel(self.scene, shown), sheet], prose, aside)


def _muted(number: str) -> Markup:
    return Markup(f'<span class="pk-hint">{number}</span>')


def _card_sheet(measures: np.ndarray, name: str) -> Sheet:
    card = SCORECARDS.names.index(name)
    base, *points = card_points(measures, card)
    rows = [["base", "", "", "", fixed(base)]]
    for i, (measure, about) in enumerate(MEASURES.items()):
        if weight := SCORECARDS.weights[card, i]:
            numbers = fixed(weight), _values(measures)[i], fixed(SCORECARDS.typical[i])
            rows.append([f"{measure}*" if about.is_ratio else measure, *numbers, fixed(points[i])])
    rows.append(["total", "", "", "", fixed(base + sum(points))])
    return Sheet.of(f"The card “{name}”", ["", "weight", "value", "typical", "adds"], rows)


class Favourite(ScoredStep):
    title = "Pick the highest score"

    def page(self) -> Page:
        run = self.run
        search = self.run.search
        winner = self.scene.ranking[0]
        shown = self.shown
        prose = (
            f"On the right is the best score that each kind of candidate gets at each {K}. The "
            f"highest of all makes the <dfn>favourite</dfn>: <b>{K} = {search.k}, from "
            f"{origin(run, winner)}</b>, with {fixed(search.scores[winner])}. "
        )
        for kind in _KINDS:
            theirs = np.where(search.candidates.kinds == kind, search.scores, -np.inf)
            if kind != search.candidates.kinds[winner] and np.isfinite(theirs.max()):
                k = search.candidates.ks[theirs.argmax()]
                prose += f"The best from {ORIGINS[kind]} has {fixed(theirs.max())}, at {K} = {k}. "
        aside = self.instead
        if shown != winner:
            aside += f"The one on the left has {fixed(search.scores[shown])}. "
        aside += (
            "A partition that several ways make counts for the first: joins, k-means, mixture. "
            "Even data without clusters has a favourite."
        )
        return Page([candidate_panel(self.scene, shown), self._by_kind()], prose, aside)

    def _by_kind(self) -> Drawing:
        search = self.run.search
        last = self.scene.last_scored_k
        kinds = search.candidates.kinds
        ks = np.arange(2, last + 1)
        shifts = np.select([kinds == MIXTURE, kinds == CUT], [_SHIFT, -_SHIFT], default=0)
        places = np.column_stack([search.candidates.ks + shifts, search.scores])
        ranked = self.pool[np.argsort(-search.scores[self.pool], kind="stable")]
        ranked = ranked[search.candidates.ks[ranked] <= last]
        drawn = ranked[np.unique(places[ranked, 0], return_index=True)[1]]
        chart = Drawing(
            "The scores", numbering("Number of clusters, k", ks), axis("Score", places[drawn, 1])
        ).under(
            dots(places[self.shown], ACCENT, 17, "on the left")._replace(kind="rings"),
            dots(places[self.shown], PAPER, 13),
            dots(places[drawn[~np.isin(kinds[drawn], [*_KINDS])]], MUTED, 7, "other"),
        )
        for i, (kind, name) in enumerate(_KINDS.items()):
            chart = chart.under(dots(places[drawn[kinds[drawn] == kind]], colour(i), 7, name))
        return chart


class Rivals(ScoredStep):
    title = "Set the favourite beside a rival"
    label = "Rival, k"

    @property
    def applies(self) -> bool:
        return len(self.scene.ranking) > 1

    def span(self) -> tuple[int, int]:
        return self.scene.last_scored_k, int(self.run.search.candidates.ks[self.scene.ranking[1]])

    @property
    def pool(self) -> np.ndarray:
        return np.setdiff1d(super().pool, self.scene.ranking[0])

    def page(self) -> Page:
        search = self.run.search
        pair = [self.scene.ranking[0], self.shown]
        k, rival = search.candidates.ks[pair]
        ours, theirs = search.scores[pair]
        leads = np.subtract(*search.points[pair])
        prose = (
            f"The favourite, <b>{K} = {k}</b>, scores {fixed(ours)}, and its rival on the left, "
            f"<b>{K} = {rival}</b>, scores {fixed(theirs)}. The last column shows where the lead "
            "comes from."
        )
        for who, gains in (("The favourite", leads), ("The rival", -leads)):
            if round(gains.max(), 2) > 0:
                part = list(PARTS)[gains.argmax()]
                prose += f" {who} gains most by <dfn>{part}</dfn>: {PARTS[part]}."
        card, other = search.cards[pair]
        if card == other:
            aside = f"Both are on the card “{card}”, which weighs only the measures listed."
        else:
            aside = f"Their cards are “{card}” and “{other}”, so equal values can add unequally."
        aside = self.instead + aside
        return Page([candidate_panel(self.scene, pair[1]), self._side_by_side(pair)], prose, aside)

    def _side_by_side(self, pair: list[int]) -> Sheet:
        search = self.run.search
        values = [["", *map(_muted, _values(each)), ""] for each in search.measures[pair]]
        ours, theirs = search.points[pair]
        rows = [
            [part, values[0][i], fixed(ours[i]), values[1][i], fixed(theirs[i]), fixed(lead)]
            for i, (part, lead) in enumerate(zip(PARTS, ours - theirs, strict=True))
            if ours[i] or theirs[i]
        ]
        totals = ours.sum(), theirs.sum(), ours.sum() - theirs.sum()
        rows.append(["score", "", fixed(totals[0]), "", *map(fixed, totals[1:])])
        k, rival = search.candidates.ks[pair]
        heads = ["", f"k = {k}", "adds", f"k = {rival}", "adds", "lead"]
        return Sheet.of("Each value, and what it adds", heads, rows)
