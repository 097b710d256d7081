"""Fit the scorecards, cross-validate them by source, and write weights.toml.

python -m benchmarks.fit --tables FOLDER --suite FOLDER [--write]

The folders are those of `benchmarks.accuracy`. The weights maximise the expected worth of a
candidate that is drawn with the odds that the scores give. One factor, set on sources that were
held out, then calibrates the shares. What is reported is `find_k` as a whole, run on each source
with weights that were fitted without it.
"""

import argparse
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.optimize import minimize, minimize_scalar
from scipy.special import softmax
from sklearn.model_selection import GroupKFold

from paretok_widgets.methods.auto import scorecards
from paretok_widgets.methods.auto.gathering import gather
from paretok_widgets.methods.auto.measures import MEASURES, on_score_scale
from paretok_widgets.methods.auto.scorecards import Scorecards
from paretok_widgets.methods.auto.steps import search_all_rows
from paretok_widgets.methods.search import settled
from paretok_widgets.methods.simulation import Simulator
from paretok_widgets.options import Options
from paretok_widgets.summaries.comparison import adjusted_rand
from paretok_widgets.summaries.flow import overlaps
from paretok_widgets.tables import as_table

from . import accuracy, shapes, training

GROUPS = {"evenness": 1, "silhouette": 1, "roundness": 1, "separation": 1, "agreement": 1}
BY_K = {"tightness": 1, "clusters": 0, "valley left": -1}
CARDS = {  # each card's measures, with the weights that the fit starts from, whose signs they keep
    "even": GROUPS | BY_K | {"evenness": 3, "separation": 3, "isolation": 1, "elbow": 1},
    "shapes": BY_K | {"roundness": 0, "gap": 1, "isolation": 1, "agreement": 1, "valley": 3},
    "round": GROUPS | BY_K | {"silhouette": 3, "roundness": 3, "elbow": 1},
}
EXACT = 0.25  # a candidate is worth its ARI, and this much more if its k is right
FEW_SEGMENTS = 0.1  # in one cloud, it loses this much for each step in log k
SEGMENTS, GIVEN_K = 8, 0.05  # each k up to here is also asked for by itself, with this weight
TIGHT = 1  # and there, a candidate is worth its ARI and this times its tightness
NEAR_BEST, RISK = 0.08, 0.05  # the loss also charges the log odds of coming this near to the best
SHRINKAGE = 2e-5  # of the squared weights, on standardised measures
FOLDS = 5
REPORTED = "tables", "draws", "components", "suite"
HEADING = """# Written by `python -m benchmarks.fit`. docs/method.md defines the measures.
# A card gives its base, plus weight × (measure − typical) for each measure that it lists.
# For a ratio, the difference is that of the logs. A candidate's score is its best card's."""


class Exam(NamedTuple):
    """A case's shortlist."""

    measures: np.ndarray
    worth: np.ndarray
    ari: np.ndarray
    exact: np.ndarray

    def column(self, name: str) -> np.ndarray:
        return self.measures[:, [*MEASURES].index(name)]


def examine(case: shapes.Case) -> Exam:
    """Search all rows, as `find_k` does before its vote and its test."""
    table, silent = as_table(case[1]), Simulator(0, 1, lambda *_: None)
    options = settled(Options(), table)
    gathered = gather(table.coordinates, table.weighing, options.scale)
    found, _ = search_all_rows(gathered, gathered.prepared.neighbours.indices, options, 1, silent)
    shortlisted, known = found.candidates.shortlisted, [each[table.kept] for each in case[2]]
    ari = [
        max(adjusted_rand(overlaps(labels[each > 0], each[each > 0])) for each in known)
        for labels in found.candidates.labels[shortlisted][:, gathered.nearest].astype(int)
    ]
    ks = found.candidates.ks[shortlisted]
    exact = np.isin(ks, [each.max() for each in known])
    worth = np.array(ari) + EXACT * exact
    if max(each.max() for each in known) == 1:  # one cloud is best served by a few segments
        worth = -FEW_SEGMENTS * np.log(ks)
    return Exam(found.measures[shortlisted], worth, np.array(ari), exact)


def at_each_k(exam: Exam) -> list[Exam]:
    """Ask for the best partition at a k that is given, which should be tight as well as true."""
    exam = exam._replace(worth=exam.ari + TIGHT * exam.column("tightness"))
    rivals = (exam.column("clusters") == k for k in range(2, SEGMENTS + 1))
    return [Exam(*(part[same] for part in exam)) for same in rivals if same.sum() > 1]


def fit(exams: list[Exam], weights: np.ndarray, cards: dict = CARDS) -> Scorecards:
    """Minimise the weighted mean loss over the `exams` with L-BFGS."""
    given = [at_each_k(exam) for exam in exams]
    weights = np.append(weights, GIVEN_K * weights.repeat([*map(len, given)]))
    exams = [*exams, *chain.from_iterable(given)]
    values = on_score_scale(np.vstack([exam.measures for exam in exams]))
    mean, spread = values.mean(axis=0), values.std(axis=0)
    features = np.column_stack([np.ones(len(values)), (values - mean) / spread])
    sizes = np.array([len(exam.ari) for exam in exams])
    firsts, case = sizes.cumsum() - sizes, np.arange(len(exams)).repeat(sizes)
    worth = np.concatenate([exam.worth for exam in exams])
    regret = np.maximum.reduceat(worth, firsts)[case] - worth
    nearness, say = np.exp(-regret / NEAR_BEST), weights / weights.sum()
    start = np.array([[0, *(card.get(n, np.nan) for n in MEASURES)] for card in cards.values()])
    free = ~np.isnan(start)

    def table(flat: np.ndarray) -> np.ndarray:
        full = np.zeros(start.shape)
        full[free] = flat
        return full

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table(flat) @ features.T  # the best of the cards is softened to their sum of odds
        odds = np.exp(scores - np.maximum.reduceat(scores.max(axis=0), firsts)[case])
        chances = odds / np.add.reduceat(odds.sum(axis=0), firsts)[case]
        lost, near = (np.add.reduceat(chances.sum(axis=0) * x, firsts) for x in (regret, nearness))
        slope = regret - lost[case] - RISK * (nearness - near[case]) / (near[case] + 1e-3)
        gradient = (chances * slope * say[case]) @ features
        total = say @ (lost - RISK * np.log(near + 1e-3)) + SHRINKAGE * flat @ flat
        return total, gradient[free] + 2 * SHRINKAGE * flat

    signs = [(0 if each > 0 else None, 0 if each < 0 else None) for each in start[free]]
    fitted = table(minimize(loss, start[free], jac=True, method="L-BFGS-B", bounds=signs).x)
    typical = np.where([each.is_ratio for each in MEASURES.values()], np.exp(mean), mean)
    return Scorecards(tuple(cards), typical, fitted[:, 0], fitted[:, 1:] / spread)


def folds(lessons: list[training.Lesson]) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return the positions to fit on, and those held out, for each fold."""
    splitter = GroupKFold(FOLDS, shuffle=True, random_state=0)
    return list(splitter.split(lessons, groups=[lesson.source for lesson in lessons]))


def calibrated(cards: Scorecards, factor: float) -> Scorecards:
    return cards._replace(bases=factor * cards.bases, weights=factor * cards.weights)


def calibration(exams: list[Exam], scores: list[np.ndarray], weights: np.ndarray) -> float:
    """Return the factor for the `scores` that makes a winner's share its chance to be exact."""
    by_k, exact = [], []
    for exam, points in zip(exams, scores, strict=True):
        by_k.append(pd.Series(points).groupby(exam.column("clusters")).max().to_numpy())
        exact.append(exam.exact[points.argmax()])

    def brier_score(factor: float) -> float:
        shares = np.array([softmax(factor * each).max() for each in by_k])
        return float(np.average((shares - exact) ** 2, weights=weights))

    return minimize_scalar(brier_score, bounds=(0.01, 5)).x


def answer(case: shapes.Case, cards: Scorecards) -> dict:
    with patch.object(scorecards, "SCORECARDS", cards):
        return accuracy.judge(case, "paretok", "auto", subsets=0)


def as_toml(cards: Scorecards) -> str:
    def section(name: str, entries: dict[str, float]) -> list[str]:
        keys = [f'"{key}"' if " " in key else key for key in entries]
        values = zip(keys, entries.values(), strict=True)
        return ["", f"[{name}]", *(f"{key} = {value:.2f}" for key, value in values)]

    lines = [HEADING, *section("typical", dict(zip(MEASURES, cards.typical, strict=True)))]
    for name, base, weights in zip(cards.names, cards.bases, cards.weights, strict=True):
        used = {measure: w for measure, w in zip(MEASURES, weights, strict=True) if round(w, 2)}
        lines += section(name, {"base": base, **used})
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=Path, metavar="FOLDER", required=True)
    parser.add_argument("--suite", type=Path, metavar="FOLDER", required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    given = parser.parse_args()
    lessons = list(training.lessons(given.tables, given.suite))
    exams = Parallel(-1)(delayed(examine)(lesson.case) for lesson in lessons)
    weights = np.array([lesson.weight for lesson in lessons])

    unseen: dict[int, Scorecards] = {}  # for each lesson, the cards that never met its source
    for seen, held_out in folds(lessons):
        unseen |= dict.fromkeys(held_out, fit([exams[i] for i in seen], weights[seen]))
    scores = [unseen[i].points(exam.measures)[1].sum(axis=1) for i, exam in enumerate(exams)]
    factor = calibration(exams, scores, weights * [each.has_groups for each in lessons])
    text = as_toml(calibrated(fit(exams, weights), factor))
    print(text, flush=True)
    if given.write:
        scorecards.WEIGHTS_FILE.write_text(text, encoding="utf-8")

    answers = []
    for family in REPORTED:
        places = [i for i, lesson in enumerate(lessons) if lesson.family == family]
        tasks = (delayed(answer)(lessons[i].case, calibrated(unseen[i], factor)) for i in places)
        answers.append(pd.DataFrame(Parallel(-1)(tasks)))
        accuracy.report(family, answers[-1], verbose=False)
    accuracy.report_calibration(pd.concat(answers))


if __name__ == "__main__":
    main()
