"""The measures against their definitions, the score against its file, and the vote."""

import tomllib
from itertools import cycle, islice
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from benchmarks import fit
from paretok_widgets import tuning
from paretok_widgets.graph.valleys import build_hierarchy
from paretok_widgets.methods.auto.measures import MEASURES
from paretok_widgets.methods.auto.resampling import count_votes, hold_vote
from paretok_widgets.methods.auto.scorecards import SCORECARDS, WEIGHTS_FILE
from paretok_widgets.methods.auto.search import search
from paretok_widgets.methods.auto.segments import Rows
from paretok_widgets.plots.reasons import reasons_chart
from paretok_widgets.summaries.reasons import Reasons


@pytest.fixture(scope="module")
def wine():
    return pk.find_k(pk.datasets.wine()[0], n_sim=19, k_max=12)


def squares(points, labels):
    return sum(points[labels == j].var(axis=0).sum() * np.sum(labels == j) for j in set(labels))


def silhouette(points, labels):
    sizes, (n, d) = np.bincount(labels), points.shape
    centres = np.array([points[labels == j].mean(axis=0) for j in range(len(sizes))])
    scatter = n * np.cov((points - centres[labels]).T, ddof=0)
    inverse = np.linalg.inv(scatter + np.trace(scatter) / n * np.eye(d))
    distances = cdist(points, centres, "mahalanobis", VI=inverse)
    own = np.eye(len(sizes), dtype=bool)[labels]
    a = distances[own] * (sizes / np.maximum(sizes - 1, 1))[labels]
    b = np.where(own, np.inf, distances).min(axis=1)
    return np.mean((b - a) / np.maximum(a, b))


def way_out_over(inside, points, labels):
    tree, ratios = minimum_spanning_tree(cdist(points, points)).tocoo(), []
    for j in set(labels):
        ends = (labels[tree.row] == j).astype(int) + (labels[tree.col] == j)
        edges = tree.data[ends == 2]
        ratio = tree.data[ends == 1].min() / inside(edges) if len(edges) else 8
        ratios.append(np.clip(ratio, 0.5, 8) if np.sum(labels == j) >= 3 else 0.5)
    return stats.gmean(ratios)


@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_the_measures_follow_their_definitions(seed):
    rng = np.random.default_rng(seed)
    points = (rng.normal(size=(60, 4)) + 2 * rng.integers(3, size=(60, 1))) @ rng.normal(
        size=(4, 4)
    )
    found = search(points, build_hierarchy(points), 8, Rows.of(points))
    candidates, best = found.candidates, found.scores.argmax()
    labels, k = candidates.labels[best], candidates.ks[best]
    falls = -np.diff(np.log([squares(points, each) for each in found.kmeans]))
    same_k, simple = candidates.labels[candidates.ks == k], candidates.kinds != "mixture"
    expected = {
        "evenness": stats.entropy(np.bincount(labels), base=k),
        "silhouette": silhouette(points, labels),
        "tightness": min(squares(points, each) for each in same_k) / squares(points, labels),
        "gap": way_out_over(np.mean, points, labels),
        "isolation": way_out_over(np.max, points, labels),
        "agreement": np.mean([adjusted_rand_score(labels, o) for o in candidates.labels[simple]]),
        "clusters": k,
    }
    if k <= 5:
        expected["elbow"] = falls[k - 2] / falls[k - 1 : k + 2].max()
    measured = dict(zip(MEASURES, found.measures[best], strict=True))
    for name, value in expected.items():
        within = np.clip(value, MEASURES[name].low, MEASURES[name].high)
        assert measured[name] == pytest.approx(within, rel=1e-5), name


def test_separation_is_the_distance_between_the_closest_clusters_in_standard_deviations():
    points = np.random.default_rng(0).normal(np.repeat([[0, 0], [5, 0], [20, 0]], 190, axis=0))
    candidates = pk.find_k(points, scale=False, n_sim=19, k_max=4).candidates
    assert candidates[candidates.k == 3].separation.iloc[0] == pytest.approx(5, abs=0.3)


def test_a_student_can_work_out_every_score_from_the_file_of_weights(wine):
    cards = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    typical = cards.pop("typical")

    def points(row, name, weight):
        if name == "base":
            return weight
        is_ratio = MEASURES[name].is_ratio
        return weight * (
            np.log(row[name] / typical[name]) if is_ratio else row[name] - typical[name]
        )

    for _, row in wine.candidates.query("shortlisted").iterrows():
        totals = {
            name: sum(points(row, *it) for it in card.items()) for name, card in cards.items()
        }
        assert row.points == pytest.approx(max(totals.values()) + row["plain groups"])
        assert row.scorecard == max(totals, key=totals.get)


def test_a_small_group_that_is_plainly_apart_is_kept_and_the_reason_is_shown():
    points, truth = pk.datasets.thesis("6")
    result = pk.find_k(points, n_sim=19, k_max=8)
    leads = result.why(3, 2).lead
    assert adjusted_rand_score(truth, result.labels) > 0.95
    assert leads.drop("plain groups").sum() < 0 < leads.sum() == pytest.approx(tuning.PLAIN_LEAD)


def test_the_fit_writes_the_file_in_the_form_that_is_shipped():
    assert fit.as_toml(SCORECARDS) == WEIGHTS_FILE.read_text(encoding="utf-8")


def test_the_fit_finds_the_measure_that_tells_the_best_candidate():
    rng, exams = np.random.default_rng(0), []
    for _ in range(60):
        measures = rng.uniform(0.6, 1, (10, len(MEASURES)))
        worth = measures[:, [*MEASURES].index("agreement")]
        exams.append(fit.Exam(measures, worth, worth, worth == worth.max()))
    cards = fit.fit(exams[:40], np.ones(40))
    picked = [
        each.worth[cards.points(each.measures)[1].sum(axis=1).argmax()] for each in exams[40:]
    ]
    assert np.mean(picked) > 0.95


def test_why_adds_up_to_the_scores_and_the_chart_draws_it(wine):
    why, best = wine.why(3, 2), wine.candidates.groupby("k").points.max()
    assert why[["points at 3", "points at 2"]].sum().tolist() == pytest.approx([best[3], best[2]])
    assert why.lead.sum() == pytest.approx(best[3] - best[2])
    bars = np.vstack([each.parts[0] for each in reasons_chart(Reasons.of(wine, 3, 2)).legend()])
    assert np.nansum(bars[:, 0]) == pytest.approx(why.lead.sum())
    heading = wine.plot_why(3, 2).get_suptitle().replace("\n", " ")
    assert f"k = 3 scores {why.lead.sum():.1f} points more" in heading
    assert f"points at {wine.table.score.nlargest(2).index[1]}" in wine.why()


def test_why_refuses_what_has_no_score(wine):
    with pytest.raises(ValueError, match="the test decides"):
        wine.why(3, 1)
    with pytest.raises(ValueError, match="no scorecards"):
        pk.find_k(wine.data, method="thesis", n_sim=3).why()


def test_the_shares_are_the_mean_odds_of_the_searches(wine):
    odds = np.zeros((len(wine.run.votes.scores), 12))
    for row, scores in zip(odds, wine.run.votes.scores, strict=True):
        row[:11], row[11] = np.exp(scores[:11]), np.exp(scores[11:]).max(initial=0)
    np.testing.assert_allclose(wine.table.score, (odds.T / odds.sum(axis=1)).mean(axis=1))
    assert wine.table.score.sum() == pytest.approx(1)


def scores_of(*shares):
    return np.append(-np.inf, np.log(shares))


def test_many_unlikely_k_do_not_add_up_to_a_win_for_k_max():
    assert count_votes([scores_of(0.3, *[0.07] * 10)], k_max=4).k == 2


def test_a_near_tie_is_named_even_if_it_won_no_search():
    votes = count_votes([scores_of(0.55, 0.4, 0.05)] * 3, k_max=4)
    assert (votes.choices, votes.alternatives, votes.is_firm) == ((2, 2, 2), (3,), False)


def test_a_large_share_is_not_firm_if_a_search_chose_another_k():
    votes = count_votes([scores_of(0.99, 0.01)] * 8 + [scores_of(0.4, 0.6)], k_max=3)
    assert votes.shares.max() > tuning.FIRM and not votes.is_firm


@pytest.mark.parametrize(
    ("shares", "resamples"),
    [([(0.01, 0.99)], 2), ([(0.3, 0.7)], 2), ([(0.47, 0.53)], 6), ([(0.3, 0.7), (0.7, 0.3)], 24)],
    ids=["no rival", "a steady lead", "a narrow one", "neck and neck"],
)
def test_the_vote_takes_as_many_resamples_as_it_needs(shares, resamples):
    outcomes = cycle([scores_of(*each) for each in shares])
    found = SimpleNamespace(k=3, scores_by_k=next(outcomes))
    table = SimpleNamespace(to_resample=None, preparing=None)
    votes = hold_vote(found, table, 3, 0, 0, None, lambda _, most, **__: islice(outcomes, most))
    assert len(votes.choices) == 1 + resamples
