"""How the default method checks its favourite against the loss of some rows."""

import ipywidgets as w
import numpy as np

from ... import tuning
from ...methods.auto.steps import AutoRun
from ...plots import charts
from ...plots.drawing import Drawing, Layer, numbering
from ...plots.palette import ACCENT, INK
from ...summaries.wording import percent
from ..views import controls
from .auto_scene import AutoScene
from .candidate_steps import candidate_panel
from .sheets import Sheet, fixed
from .step import K, Page, Step

_BAR = 0.45 * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1], [np.nan] * 2])  # a whole vote
_MOST_ROWS = 8


def _ballots(scene: AutoScene, marked: int | None) -> Drawing:
    """A column for each search, with a bar as high as its share for each k."""
    run = scene.run
    ks = run.ks[1 : scene.last_k]
    searches = np.arange(len(run.votes.ballots)) + 1
    x = numbering("Search", searches)
    y = numbering("Number of clusters, k", ks)
    outlines = [
        np.vstack([[search, k] + _BAR * [1, ballot[k - 1]] for k in ks])
        for search, ballot in zip(searches, run.votes.ballots, strict=True)
    ]
    bars = Layer("areas", outlines, [ACCENT if each == marked else INK for each in searches], 0)
    return Drawing("How each search voted", x, y, [bars], note="Search 1 leaves no rows out.")


class Ballot(Step[AutoScene, AutoRun]):
    title = "Would other rows agree?"

    @property
    def applies(self) -> bool:
        return self.run.best_k > 1 and self.run.votes.were_cast

    def build(self) -> list[w.Widget]:
        self._search = self.redrawing(controls.slider("Search", "search", low=1))
        return [self._search]

    def reset(self) -> None:
        controls.set_range(self._search, len(self.run.votes.ballots), 1)

    def page(self) -> Page:
        votes = self.run.votes
        number = self._search.value
        last = len(self.run.ks)
        scores = votes.scores[number - 1]
        ballot = votes.ballots[number - 1]
        prose = (
            "Real clusters should survive the loss of a few rows. So the search for a favourite is "
            f"run {len(votes.ballots) - 1} more times, each without a random tenth of the rows. "
            f"Every search shares out one <dfn>vote</dfn>. A {K} has the <dfn>odds</dfn> "
            "exp(score − best score), and its share is its odds over their total. "
        )
        aside = ""
        if not np.isfinite(scores).any():
            prose += f"This search has an empty shortlist, so it votes for {K} = 2."
        elif scores.argmax() >= last:
            aside = (
                f"{K} = {last} is the largest on offer, so it takes the best score from there on."
            )
        sheet = Sheet.of(f"Search {number}", ["k", "score", "odds", "share"], _rows(scores, ballot))
        return Page([_ballots(self.scene, number), sheet], prose, aside)


def _rows(scores: np.ndarray, ballot: np.ndarray) -> list[list[str]]:
    """The k with the largest shares of a ballot, then the rest together, and the total."""
    scores = np.append(scores[: len(ballot) - 1], scores[len(ballot) - 1 :].max(initial=-np.inf))
    ranked = np.argsort(-ballot, kind="stable")[: np.count_nonzero(ballot)]

    def row(name: str, score: str, share: float) -> list[str]:
        return [name, score, fixed(share / ballot.max(), 3), percent(share)]

    named = ranked[:_MOST_ROWS]
    rest = ranked[_MOST_ROWS:]
    scored = np.isfinite(scores).any()
    rows = [row(f"{i + 1}", fixed(scores[i]) if scored else "", ballot[i]) for i in named]
    if len(rest):
        rows.append(row(f"{len(rest)} more", "", ballot[rest].sum()))
    return [*rows, row("total", "", 1)]


class Votes(Step[AutoScene, AutoRun]):
    title = "Count all the searches"

    @property
    def applies(self) -> bool:
        return self.run.best_k > 1

    def page(self) -> Page:
        run = self.run
        k = self.run.best_k
        if run.votes.were_cast:
            upset = f", although the favourite was {run.search.k}" if run.search.k != k else ""
            prose = (
                f"On the right, each {K} has the mean of its shares. <b>{K} = {k}</b> wins with "
                f"{percent(run.scores[k - 1])}{upset}. It led {run.votes.choices.count(k)} of the "
                f"{len(run.votes.ballots)} searches."
            )
            terms = " + ".join(fixed(100 * share, 1) for share in run.votes.ballots[:, k - 1])
            mean = fixed(100 * run.scores[k - 1], 1)
            aside = f"In percent, ({terms}) / {len(run.votes.ballots)} = {mean}."
            prose += (
                f" A winner is <dfn>firm</dfn> if it has {percent(tuning.FIRM)} or more and led "
                "every search. Short of that it is <dfn>likely</dfn> with over half, or else "
                "<dfn>uncertain</dfn>."
            )
            left = _ballots(self.scene, None)
        else:
            prose, aside = self._by_default(), ""
            left = candidate_panel(self.scene, run.search.best[k - 2])
        return Page([left, charts.evidence(self.scene.result, k)], prose, aside)

    def _by_default(self) -> str:
        return (
            "A search shares out one <dfn>vote</dfn> among the candidates on its shortlist. Here "
            "that list is empty, so no vote is cast. The method takes the fewest groups that "
            f"divide the rows: <b>{K} = {self.run.best_k}</b>. That count is "
            "<dfn>uncertain</dfn>."
        )
