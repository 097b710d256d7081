"""Both courses read as a student would, on every kind of table."""

import re
from functools import cache
from html import unescape

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import paretok_widgets as pk
from paretok_widgets import tuning
from paretok_widgets.summaries.reasons import PARTS
from paretok_widgets.summaries.wording import percent
from paretok_widgets.widgets import state as state_module
from paretok_widgets.widgets.snapshot import snapshot
from paretok_widgets.widgets.walkthrough.sheets import Sheet

rng = np.random.default_rng(0)
BLOBS = pk.datasets.blobs(45)[0]
GAPS = pd.DataFrame(rng.normal(size=(45, 3)) + BLOBS[:, :1], columns=["ab", "cd", "ef"])
GAPS.iloc[0], GAPS.iloc[1:4, 1] = np.nan, np.nan
CASES = {
    "one column": (np.r_[rng.normal(0, 1, 30), rng.normal(9, 1, 30)][:, None], {}),
    "13 columns": (pk.datasets.wine()[0][::2], {}),
    "wide": (rng.normal(size=(6, 20)), {}),
    "three rows": (np.array([[0.5, 1], [2.5, 1.5], [9.5, 7]]), {}),
    "equal rows": (np.ones((9, 2)), {}),
    "copies": (np.repeat(rng.normal(size=(4, 2)), 10, axis=0), {}),
    "gaps": (GAPS.assign(note=[f"row {i}" for i in range(45)]), {}),
    "categories": (pd.DataFrame(rng.choice(["aa", "bb"], (40, 3)), columns=["uu", "vv", "ww"]), {}),
    "far row": (np.vstack([[900, 900], BLOBS]), {}),
    "distances": (cdist(BLOBS, BLOBS), {"metric": "precomputed"}),
    "one cloud": (pk.datasets.no_clusters(80)[0], {}),
    "one cloud, k by hand": (pk.datasets.no_clusters(80)[0], {"k": 4}),
    "k by hand": (BLOBS, {"k": 4}),
    "edge of the range": (BLOBS, {"k_max": 2}),
    "least size": (BLOBS, {"min_size": 16}),
}
# What a first course in statistics does not teach. The last few belong to neither course.
TERMS = [
    *("point", "cluster", "standardi[sz]", "component", "edge", "tree", "neighbour", "degree"),
    *("(?<!interesting )link", "partition", "centroid", "sum of squares", "connectivity"),
    *("objective", "dominat", "front", "uniform", "reference", "cloud", "fragment", "valley"),
    *("depth", "k-means", "mixture", "candidate", "shortlist", "favourite", "rating", "vote"),
    *("outlier", "segment", "k_max", "firm", "uncertain", "weak", "separated", "overlapping"),
    *("shapes", "scorecard", "silhouette", "knee", "resample", "peak", "covariance", "merit"),
]
EVERYDAY = {
    "even",
    "round",
    "score",
    "likely",
    "measures",
    "expected",
    "contrast",
    "odds",
    "border",
    "jump",
    *PARTS,
}  # may be used loosely before they are defined
SYMBOL = r"(?<![\w’-])(?![aA]\b)[A-Za-z\u0391-\u03c9](?![\w’]|-means)"


@cache
def course(case, method):
    data, keywords = CASES[case]
    return pk.Walkthrough(data, method=method, n_sim=19, **keywords).wait()


def tour(walkthrough):
    for stage, steps in enumerate(walkthrough.stages, start=1):
        for number, step in enumerate(steps, start=1):
            walkthrough.stage, walkthrough.step = stage, number
            yield step


def plain(markup):
    return unescape(re.sub("<[^>]*>", "", markup))


def text_of(walkthrough):
    return plain(f"{walkthrough.page.prose} {walkthrough.page.aside}")


def labels_of(step, page):
    labels = [control.description for control in step.controls]
    labels += [
        plain(each.markup.replace("<", " <")) for each in page.panels if isinstance(each, Sheet)
    ]
    for each in page.drawings:
        labels += [each.title, each.x.label, each.y.label, each.note]
        labels += [layer.name for layer in each.legend()]
    return " | ".join(labels)


def terms_in(text):
    words = {term for term in TERMS if re.search(rf"\b{term}", text, re.IGNORECASE)}
    return words | set(re.findall(SYMBOL, text))


def page_of(walkthrough, name):
    next(step for step in tour(walkthrough) if type(step).__name__ == name)
    return text_of(walkthrough)


@pytest.mark.parametrize("method", ["thesis", "auto"])
@pytest.mark.parametrize("case", CASES)
class TestEveryKindOfTable:
    def test_no_term_or_symbol_comes_before_its_definition(self, case, method):
        walkthrough, known = course(case, method), set()
        for step in tour(walkthrough):
            page = walkthrough.wait().page
            assert terms_in(step.title) <= known, step.title
            # A verdict is quoted whole, so the small print may explain it afterwards.
            prose, _, verdict = page.prose.partition('<p role="status">')
            for i, part in enumerate(re.split("</?dfn>", f"{prose} {page.aside}{verdict}")):
                found = terms_in(plain(part))
                assert (found or part.lower() in EVERYDAY) if i % 2 else found <= known, (
                    found - known,
                    part,
                )
                known |= found
            if "<dfn>measures</dfn>" in prose:  # its menu leads to the definition of each
                known |= terms_in(" ".join(step.controls[0].options))
            assert terms_in(labels_of(step, page)) <= known, step.title

    @pytest.mark.filterwarnings("error")
    def test_play_shows_every_step_and_ends_on_the_answer(self, case, method, monkeypatch):
        walkthrough = course(case, method)
        result, seen = walkthrough.result, set()
        monkeypatch.delattr(state_module, "find_k")
        monkeypatch.setattr("paretok_widgets.widgets.walkthrough.step._SWEEP_STEPS", 3)
        walkthrough.k, walkthrough.stage = result.largest_k, len(walkthrough.stages)
        for _ in walkthrough._script():
            seen.add((walkthrough.stage, walkthrough.step))
            text = text_of(walkthrough.wait()).replace(result.verdict, "")
            assert not re.search(r"\b(nan|inf|None|True|False)\b", text)
            for drawing in walkthrough.page.drawings:
                assert np.isfinite(drawing.corners).all()
                if count := re.match(r"(\d+) (cluster|group)", drawing.title):
                    assert ("not the answer" in drawing.title) == (int(count[1]) != result.k)
        assert len(seen) == sum(map(len, walkthrough.stages))
        clusters = walkthrough.page.panels[1].layers[-1]
        assert sorted(map(len, clusters.parts)) == sorted(result.sizes)
        assert walkthrough.k == result.k and result.verdict in text_of(walkthrough)


@pytest.mark.parametrize("method", ["thesis", "auto"])
def test_what_was_left_out_or_filled_is_said_first_and_last(method):
    walkthrough = course("gaps", method)
    for name in ("Decision", "Rows"):
        text = page_of(walkthrough, name)
        assert (
            "Left out: 1 row with half or more of the values missing, and 1 column (note)" in text
        )
    assert "44 rows and 3 columns" in text and "3 empty cells" in text
    assert len(walkthrough.page.drawings[0].legend()[0].parts[0]) == 3
    assert "Left out" not in page_of(course("far row", method), "Rows")


@pytest.mark.parametrize("method", ["thesis", "auto"])
def test_every_step_can_be_saved_with_its_notebook(method):
    walkthrough = course("13 columns", method)
    for step in tour(walkthrough):
        seen = snapshot(walkthrough)
        assert len(seen.picture(2).axes) == len(walkthrough.page.drawings)
        above, below = map(plain, seen.html("PICTURE").split("PICTURE"))
        assert above.startswith(step.title)
        assert plain(walkthrough.page.prose) in below.replace("\xa0", " ")
        sheets = [each for each in walkthrough.page.panels if isinstance(each, Sheet)]
        assert all(plain(sheet.markup) in above + below for sheet in sheets)


def test_other_kinds_of_table_are_called_what_they_are():
    assert "distances between 45 rows" in page_of(course("distances", "auto"), "Rows")
    assert "Each category of uu, vv and 1 more" in page_of(course("categories", "auto"), "Rows")
    assert "set aside 1 row" in page_of(course("far row", "auto"), "Scale")
    for case in ("distances", "categories"):
        assert "no column is divided" in page_of(course(case, "auto"), "Scale")


def test_a_sample_is_called_one_and_its_cuts_label_every_row(monkeypatch):
    monkeypatch.setattr(tuning, "SAMPLE_ROWS", 150)
    monkeypatch.setattr(tuning, "TEST_ROWS", 100)
    walkthrough = pk.Walkthrough(pk.datasets.blobs(600)[0], method="auto", n_sim=19).wait()
    assert "600 rows" in page_of(walkthrough, "Rows")
    assert "A sample of 150 rows" in page_of(walkthrough, "Scale")
    assert "of the 150 points" in page_of(walkthrough, "KMeans")
    text = page_of(walkthrough, "Reference")
    tested = len(walkthrough.page.drawings[0].layers[-1].parts[0])
    assert 100 <= tested <= 150 and f"{tested} of the 600 rows" in text
    assert "gets two tries" in page_of(walkthrough, "Test")
    walkthrough.k = 1
    walkthrough.state.toggle(walkthrough.state.scene.edge_order[5])
    assert len(walkthrough.labels) == 600 and set(walkthrough.labels) == {0, 1}


@pytest.mark.parametrize("case", ["one cloud", "13 columns", "one column"])
def test_one_step_alone_names_the_deepest_valley(case):
    walkthrough = course(case, "auto")
    claims = [
        re.findall(r"deepest valley, .*?(\d+\.\d\d)", text_of(walkthrough))
        for _ in tour(walkthrough)
    ]
    deepest = walkthrough.result.run.search.hierarchy.depths.max()
    assert [depth for page in claims for depth in page] == [f"{deepest:.2f}"] * bool(deepest)


@pytest.mark.parametrize("case", CASES)
def test_the_test_counts_the_dots_that_it_draws(case):
    walkthrough = course(case, "auto")
    text, p_value = page_of(walkthrough, "Test"), walkthrough.result.p_value
    matched, total = map(int, re.search(r"p = \((\d+) \+ 1.*? / \((\d+) \+ 1", text).groups())
    dots = [len(layer.parts[0]) for layer in walkthrough.page.drawings[1].layers[1:]]
    undrawn = sum(map(int, re.findall(r"(\d+) more sets count as lower", text)))
    assert dots == [total - matched - undrawn, matched]
    assert ("more than one cloud" in text) == (p_value <= 0.05)


@pytest.mark.parametrize("case", [case for case in CASES if case != "equal rows"])
def test_the_vote_names_its_winner_whatever_the_test_says(case):
    walkthrough = course(case, "auto")
    run, text = walkthrough.result.run, page_of(walkthrough, "Votes")
    if run.search.candidates.shortlisted.any():
        assert f"k = {run.best_k} wins with {percent(run.scores.max())}" in text
        assert f"run {len(run.votes.ballots) - 1} more times" in page_of(walkthrough, "Ballot")
        assert ("although" in text) == (run.search.k != run.best_k)
    else:
        assert f"divide the rows: k = {run.best_k}" in text


def test_the_edge_of_the_range_is_said_to_take_the_scores_beyond_it():
    assert "k = 2 is the largest on offer" in page_of(course("edge of the range", "auto"), "Ballot")
    assert "largest on offer" not in page_of(course("one column", "auto"), "Ballot")


@pytest.mark.parametrize(
    ("case", "reason"),
    [("edge of the range", "takes the scores past it"), ("least size", "the fewest groups win")],
)
def test_the_decision_says_why_a_k_wins_without_the_best_score(case, reason):
    walkthrough = course(case, "auto")
    page_of(walkthrough, "Decision")
    recap = plain(walkthrough.page.panels[0].body)
    assert reason in recap and "It gains" not in recap


@pytest.mark.parametrize("case", CASES)
def test_the_reference_and_the_rating_are_described_as_they_were_made(case):
    walkthrough = course(case, "auto")
    test = walkthrough.result.run.test
    assert ("fills a line" in page_of(walkthrough, "Reference")) == test.cloud.is_curve
    assert ("mixture" in page_of(walkthrough, "Rating")) == test.mixtures


def test_the_sum_of_squares_is_not_said_to_fall_where_it_does_not():
    assert "at k = 1" not in page_of(course("equal rows", "thesis"), "Squares")
    walkthrough = course("13 columns", "thesis")
    last, k = re.search(r"and (\S+) at k = (\d+)", page_of(walkthrough, "Squares")).groups()
    expected = walkthrough.result.table.ss_within[int(k)]
    assert float(last.replace(",", "")) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("method", ["thesis", "auto"])
def test_column_names_stay_text(method):
    frame = pd.DataFrame(BLOBS, columns=["<img src=x>", "b"]).assign(**{"<img src=y>": 1})
    walkthrough = pk.Walkthrough(frame, method=method, n_sim=19).wait()
    markup = "".join(walkthrough.page.prose + walkthrough.page.aside for _ in tour(walkthrough))
    assert "&lt;img src=x&gt;" in markup and "&lt;img src=y&gt;" in markup and "<img" not in markup
