"""A student with a calculator: each number of the default course, from the text on screen alone."""

import re
from functools import cache
from html import unescape
from itertools import chain, combinations, count
from math import comb, exp, log, sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist, mahalanobis
from scipy.stats import gmean
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets import tuning
from paretok_widgets.methods.auto import scorecards, significance
from paretok_widgets.methods.auto.measures import MEASURES
from paretok_widgets.methods.auto.rating import Rating
from paretok_widgets.widgets.walkthrough.p_value import p_sum
from paretok_widgets.widgets.walkthrough.sheets import Sheet

from .test_walkthrough import turn_to
from .test_walkthrough_wording import course as odd_course
from .test_walkthrough_wording import plain

TABLES = {
    "wine": pk.datasets.wine()[0],
    "iris": pk.datasets.iris()[0],
    "penguins": Path(__file__).parents[2] / "notebooks" / "data" / "penguins.csv",
    "cloud": pk.datasets.no_clusters(150)[0],
    "moons": pk.datasets.moons()[0],
    "set 13": pk.datasets.thesis("13")[0],
}
NUMBER = r"-?\d+(?:\.\d+)?"
every_table = pytest.mark.parametrize("name", TABLES)


@cache
def course(name):
    return pk.Walkthrough(TABLES[name], method="auto", n_sim=19).wait()


def typed(markup):
    """Text as it would go into a calculator."""
    return re.sub(r"(?<=\d),(?=\d{3})", "", plain(markup)).replace("−", "-").replace("×", "*")


def text(walkthrough):
    assert not walkthrough.state.worker.error
    return typed(f"{walkthrough.page.prose} {walkthrough.page.aside}")


def read(walkthrough, pattern):
    """The numbers at each # of a pattern."""
    found = re.search(pattern.replace("#", f"({NUMBER})"), text(walkthrough))
    return [*map(float, found.groups())]


def sheet(walkthrough):
    (found,) = (each for each in walkthrough.page.panels if isinstance(each, Sheet))
    return found


def table(walkthrough):
    """The sheet's rows by their names. An empty cell is NaN."""
    lines = unescape(sheet(walkthrough).body).split("<tr>")[2:]
    rows = [re.findall("<(?:td|div)>(.*?)</(?:td|div)>", line) for line in lines]
    return {
        name: np.array([typed(cell).strip("<>%") or "nan" for cell in cells], float)
        for name, *cells in rows
    }


def calculated(expression):
    assert re.fullmatch(r"[-+*/(). \d]+", expression)
    return eval(expression)


def silhouette(run, labels):
    points, sizes = run.points, np.bincount(labels)
    centres = np.array([points[labels == each].mean(axis=0) for each in range(len(sizes))])
    pooled = np.cov(points - centres[labels], rowvar=False)
    far = cdist(points, centres, "mahalanobis", VI=np.linalg.inv(pooled))
    is_own = labels[:, None] == np.arange(len(sizes))
    own = far[is_own] * sizes[labels] / (sizes[labels] - 1)
    other = np.where(is_own, np.inf, far).min(axis=1)
    return np.mean((other - own) / np.maximum(own, other))


def separation(run, labels):
    distances = []
    for pair in combinations([run.points[labels == each] for each in set(labels)], 2):
        pooled = sum(np.cov(each, rowvar=False, bias=True) for each in pair) / 2
        centres = (each.mean(axis=0) for each in pair)
        distances.append(mahalanobis(*centres, np.linalg.inv(pooled)))
    return min(distances)


def agreement(run, labels):
    every = run.search.candidates
    panel = every.labels[(every.kinds != "mixture") & (every.ks <= 12)]
    return np.mean([adjusted_rand_score(labels, each) for each in panel])


# Each recipe, and the range of the method's value over it. Separation is said to be lowered.
OVER_ALL_POINTS = {
    "silhouette": (silhouette, 0.97, 1.03),
    "separation": (separation, 0.7, 1.01),
    "agreement": (agreement, 0.998, 1.002),
}


def test_each_depth_follows_from_its_counts_and_widths():
    kinds = set()
    tied = odd_course("categories", "auto")  # many points lie as far from the border
    for walkthrough in [*map(course, TABLES), tied]:
        (slider,) = turn_to(walkthrough, "Depth").controls
        last = slider.max
        for slider.value in range(2, last + 1):
            if "no dip" in text(walkthrough):
                assert walkthrough.result.table.valley[slider.value] == 0
                continue
            rows = table(walkthrough)
            found = np.array([rows["valley: found"], rows["stretch: found"]])
            widths = np.array([rows["valley: width"], rows["stretch: width"]])
            expected = found.sum(axis=0) * widths / widths.sum(axis=0)
            shown = [rows["valley: expected"], rows["stretch: expected"]]
            np.testing.assert_allclose(shown, expected, rtol=0.002, atol=0.006)
            contrasts = np.sqrt(2 * (found * np.log(found / expected)).sum(axis=0))
            np.testing.assert_allclose(rows["contrast"], contrasts, atol=0.015)
            under_root = "".join(re.findall(r"over √\((.*?)\)", text(walkthrough))) or "1"
            (depth,) = read(walkthrough, r": #\. Each count")
            assert depth == pytest.approx(min(contrasts) / sqrt(calculated(under_root)), abs=0.015)
            assert depth == pytest.approx(walkthrough.result.table.valley[slider.value], abs=0.005)
            kinds.add(under_root.count("+"))
    assert kinds == {0, 1, 2}  # along a line, along paths, and between two shapes


@every_table
def test_both_objectives_are_the_sums_of_their_terms(name):
    walkthrough = course(name)
    walkthrough.k = 4
    turn_to(walkthrough, "Objectives")
    sums = re.findall(rf"By \w+, (.*?) [≈=] ({NUMBER})", text(walkthrough))
    walkthrough.k = walkthrough.result.k
    truths = walkthrough.result.table.loc[4, ["ss_within", "connectivity"]]
    for (terms, total), truth in zip(sums, truths, strict=True):
        assert [calculated(terms), float(total)] == pytest.approx([truth] * 2, rel=0.01)


def by_hand(measure, words, k):
    if measure == "evenness":
        sizes = np.array(re.findall(r"\d+", re.search(r"sizes are (.*?)\.", words)[1]), float)
        return -sum(share * log(share) for share in sizes / sizes.sum()) / log(k)
    if measure == "elbow":
        sums = re.findall(NUMBER, re.search("sums are (.*) It is held", words)[1])
        first, *later = -np.diff(np.log(np.array(sums, float)))
        return first / max(later)
    if measure in ("gap", "isolation"):
        low, high = map(float, re.search(f"between ({NUMBER}) and ({NUMBER})", words).groups())
        terms = re.search(r"ratios are (.*)\. It is held", re.sub(r"\(.*?\)", "", words))[1]
        return gmean(np.clip([*map(calculated, re.split(", | and ", terms))], low, high))
    if measure == "valley left":
        return float(re.search(f"counts as ({NUMBER})", words)[1])
    return calculated(re.search(r"That is (.*)\. It is held", words)[1])


@every_table
@pytest.mark.parametrize("measure", sorted({*MEASURES} - {*OVER_ALL_POINTS, "clusters"}))
def test_a_measure_follows_from_its_working(name, measure):
    walkthrough = course(name)
    menu, slider = turn_to(walkthrough, "Measures").controls
    menu.value = measure
    for slider.value in range(2, 6):
        k = int(re.search(r"\d+", walkthrough.page.drawings[0].title)[0])
        value, low, high = read(walkthrough, "Here it is #.*held between # and #")
        worked = np.clip(by_hand(measure, text(walkthrough), k), low, high)
        assert value == pytest.approx(worked, abs=0.008)


@every_table
@pytest.mark.parametrize("measure", OVER_ALL_POINTS)
def test_a_measure_over_all_points_follows_from_its_recipe(name, measure):
    walkthrough = course(name)
    step, (recipe, least, most) = turn_to(walkthrough, "Measures"), OVER_ALL_POINTS[measure]
    menu, slider = step.controls
    menu.value, slider.value = measure, walkthrough.result.run.search.k
    value, low, high = read(walkthrough, "Here it is #.*held between # and #")
    run = walkthrough.result.run
    worked = np.clip(recipe(run, run.search.candidates.labels[step.shown]), low, high)
    assert least <= value / worked <= most


def test_every_measure_has_a_recipe_and_the_value_that_was_scored():
    walkthrough = course("wine")
    menu, slider = turn_to(walkthrough, "Measures").controls
    slider.value, best = 4, walkthrough.result.candidates.query("k == 4").iloc[0]
    for menu.value in MEASURES:
        assert read(walkthrough, "Here it is #") == pytest.approx([best[menu.value]], abs=0.0005)


@every_table
def test_a_score_follows_from_the_three_cards(name):
    walkthrough = course(name)
    menu, slider = turn_to(walkthrough, "Scorecard").controls
    slider.value, totals = walkthrough.result.best_k, []
    for menu.value in scorecards.SCORECARDS.names:
        rows = table(walkthrough)
        total, added = rows.pop("total")[-1], rows.pop("base")[-1]
        for measure, (weight, value, typical, adds) in rows.items():
            offset = log(value / typical) if measure.endswith("*") else value - typical
            assert adds == pytest.approx(weight * offset, abs=0.02)
            added += weight * offset
        assert total == pytest.approx(added, abs=0.03)
        assert read(walkthrough, f"{menu.value} gives #") == [total]
        totals.append(total)
    bonus = sum(map(float, re.findall(f"a bonus of ({NUMBER})", text(walkthrough))))
    assert read(walkthrough, "score: #") == pytest.approx([max(totals) + bonus], abs=0.011)
    if bonus:
        lead, coarser = read(walkthrough, "puts them # ahead .* has #")
        assert bonus == pytest.approx(coarser + lead - max(totals), abs=0.016)


@every_table
def test_rivals_stand_side_by_side_as_in_the_result(name):
    walkthrough = course(name)
    turn_to(walkthrough, "Rivals")
    k, ours, rival, theirs = read(walkthrough, "k = #, scores #.*k = #, scores #")
    rows, why = table(walkthrough), walkthrough.result.why(int(k), int(rival))
    best = walkthrough.result.candidates.groupby("k").points.max().nlargest(2)
    assert best.index.tolist() == [k, rival]
    total, why = rows.pop("score"), why.drop(columns="meaning")
    np.testing.assert_allclose([*rows.values()], why.loc[[*rows]], atol=0.005)
    np.testing.assert_allclose(total[[1, 3, 4]], np.sum([*rows.values()], 0)[[1, 3, 4]], atol=0.04)
    assert total[[1, 3]].tolist() == [ours, theirs]


@every_table
def test_switching_off_gives_the_favourite_of_a_search_without_those_weights(name, monkeypatch):
    walkthrough = course(name)
    step, before = turn_to(walkthrough, "Switches"), walkthrough.result.run.search.k
    off = re.split(", | and ", re.search(r"wins without (.*?)\.", text(walkthrough))[1])
    for box in step.controls:
        box.value = box.description not in off
    k, score = read(walkthrough, "Now the favourite is k = #, .*? with #")
    step.reset()

    cards = scorecards.SCORECARDS
    weights = cards.weights * [each not in off for each in MEASURES]
    monkeypatch.setattr(scorecards, "SCORECARDS", cards._replace(weights=weights))
    if "plain groups" in off:
        monkeypatch.setattr(tuning, "PLAIN_ROUNDNESS", 2)
    points = pk.find_k(TABLES[name], n_sim=19).candidates.groupby("k").points.max()
    assert k == points.idxmax() != before
    assert score == pytest.approx(points.max(), abs=0.005)


@every_table
def test_the_vote_follows_from_each_searchs_scores(name):
    walkthrough = course(name)
    (slider,), shares = turn_to(walkthrough, "Ballot").controls, []
    for slider.value in range(1, len(walkthrough.result.run.votes.ballots) + 1):
        rows = table(walkthrough)
        total, best = rows.pop("total")[1], np.nanmax([row[0] for row in rows.values()])
        assert total == pytest.approx(sum(row[1] for row in rows.values()), abs=0.005)
        for score, odds, share in rows.values():
            assert np.isnan(score) or odds == pytest.approx(exp(score - best), abs=0.011)
            assert share == pytest.approx(100 * odds / total, abs=1.01)
        shares.append(100 * rows[str(walkthrough.result.best_k)][1] / total)
    turn_to(walkthrough, "Votes")
    working = re.search(r"In percent, (.*) =", text(walkthrough))[1]
    assert calculated(working) == pytest.approx(np.mean(shares), abs=0.1)
    assert read(walkthrough, "wins with >?#") == pytest.approx([np.mean(shares)], abs=1)


@every_table
def test_a_rating_follows_from_its_parts(name):
    walkthrough = course(name)
    (another,) = turn_to(walkthrough, "Rating").controls
    another.click()
    weight, factor, usual = read(walkthrough, r"# \* valley \+ border \+ # \* ln\(jump / #\)")
    rows, test = table(walkthrough), walkthrough.result.run.test
    jump = np.maximum(factor * np.log(rows["jump"] / usual), 0)
    worked = weight * rows["valley"] + rows["border"] + jump
    np.testing.assert_allclose(rows["rating"], worked, atol=0.015)
    shown = int(walkthrough.page.drawings[0].title.split()[-1])
    np.testing.assert_allclose(
        rows["rating"], [test.observed, test.simulated[shown - 1]], atol=0.005
    )


@pytest.mark.parametrize(
    ("rows", "references", "ending"),
    [
        (40, [], r"\(0 \+ 1\) / \(39 \+ 1\)"),
        (40, [99], r"\(1 \+ 1 \+ .*"),
        (60, [], r"\(0 \+ 1\) / .* / 0\.8"),
        (60, [99], r"\(1 \+ 1 \+ .* / 0\.8"),
        (200, [199] * 8, r".* / 0\.2"),
        (60, [99] * 8, r"\(8 \+ 1\) / \(8 \+ 1\) / 0\.8"),
    ],
)
def test_p_follows_from_its_sum_however_the_test_ends(rows, references, ending, monkeypatch):
    """Data rates as high as it has rows, and reference sets as listed and then ever lower."""
    ratings = chain(references, count(0, -0.01))
    monkeypatch.setattr(tuning, "TEST_ROWS", 40)
    monkeypatch.setattr(significance, "rate", lambda points, mixtures: Rating(0, len(points), 1))
    monkeypatch.setattr(significance, "_rate_reference", lambda *_: next(ratings))
    X = np.random.default_rng(0).uniform(size=(rows, 2))
    walkthrough = pk.Walkthrough(X, method="auto", n_jobs=1).wait()
    turn_to(walkthrough, "Test")
    words = text(walkthrough)
    working, p = re.search(rf"p = (.*?)(?: =|, at most 1, so) ({NUMBER})", words).groups()
    assert re.fullmatch(ending, working)
    assert min(calculated(working), 1) == pytest.approx(walkthrough.result.p_value, rel=0.005)
    assert float(p) == pytest.approx(walkthrough.result.p_value, rel=0.05)
    if "together" in words:
        reached, n, first, early = read(walkthrough, "and # of the # .*first # .*together #")
        above = range(int(reached) + 1, int(n) + 1)
        chances = [comb(int(n - first), many) / comb(int(n), many) for many in above]
        assert early == pytest.approx(sum(chances), abs=0.005)


@every_table
def test_the_decision_recaps_the_score_the_vote_and_p(name):
    walkthrough, result = course(name), course(name).result
    turn_to(walkthrough, "Decision")
    recap, k = typed(sheet(walkthrough).body), result.best_k
    points = result.candidates.groupby("k").points.max()
    rival = points.drop(k).idxmax()
    assert f"scores {points[k]:.2f}, against {points[rival]:.2f} for k = {rival}" in recap
    leads = result.why(k, rival).lead
    assert (f"most by {leads.idxmax()} (+{leads.max():.2f})" in recap) == (leads.sum() > 0)
    assert f"k = {k} led {result.run.votes.choices.count(k)} of" in recap
    assert f"{typed(p_sum(result.run))}," in recap
    assert recap.startswith("Test") == (result.k == 1)
    assert ("overturn" in recap) == (points.idxmax() != k)
    deep = result.table.index[result.table.valley > tuning.CHANCE_DEPTH]
    assert ("Valleys alone" in recap) == (result.k > 1 and len(deep) and deep[-1] != result.k)
    if "Valleys alone" in recap:
        (score,) = result.candidates.query(f"kind == 'cut' and k == {deep[-1]}").points
        assert f"k = {deep[-1]}, but that scores {score:.2f}" in recap


@every_table
def test_the_dominated_example_and_its_better_can_be_seen(name):
    walkthrough = course(name)
    turn_to(walkthrough, "Front")
    plane = walkthrough.page.drawings[1]
    marks = {each.name: (i, each) for i, each in enumerate(plane.layers)}
    (worse,), (better,) = (marks[each][1].parts[0] for each in ("example", "dominates it"))
    assert (better <= worse).all() and (better < worse).any()
    said = read(walkthrough, "has # and # against # and #")
    assert said == pytest.approx([*better, *worse], rel=0.01)
    kinds = {"cut": "the joins", "k-means": "k-means", "mixture": "a mixture"}
    every = walkthrough.result.candidates.set_index(["connectivity", "ss_within"]).sort_index()
    for pair, tint in ((worse, "orange"), (better, "green")):
        k, kind = every.loc[[tuple(pair)], ["k", "kind"]].iloc[0]
        is_answer = "answer lies off" in text(walkthrough) and tint == "orange"
        assert is_answer or f"k = {k} from {kinds[kind]} ({tint})" in text(walkthrough)
    shortlisted = read(walkthrough, "shortlist of # out of #")
    assert shortlisted == [every.shortlisted.sum(), len(every)]
    for i, mark in (marks["example"], marks["dominates it"]):
        at = plane.to_unit(mark.parts[0])
        assert ((at > 0) & (at < 1)).all()
        for above in plane.layers[i + 1 :]:
            gaps = 200 * np.hypot(*(plane.to_unit(np.vstack(above.parts)) - at).T)  # in pixels
            assert (gaps + mark.size / 2 > above.size / 2 + 2).all()
