"""The exercises' checks, and their cells as a student runs them."""

import re
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import power_divergence
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.lessons import exercises

NOTEBOOK = Path(__file__).parents[2] / "notebooks/6-exercises.ipynb"
BLOBS, _ = pk.datasets.blobs(150)
BRIDGES = [[1.2, 2], [1.2, -2]]


@pytest.fixture
def feedback(capsys):
    def check(number, *answer):
        exercises.check(number, *answer)
        return capsys.readouterr().out

    return check


def per_cluster(measure):
    return lambda X, labels: sum(measure(X[labels == label]) for label in set(labels))


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, ..., "Not answered"),
        (1, 9, "too short"),
        (1, "24", "one number"),
        (1, [2, 5, 6, 8, 3], "one number"),
        (1, np.nan, "one number"),
        (2, 2, "only 1/j"),
        (2, 1, "not mutual"),
        (3, [2, 3, 4, 6], "k = 2 again"),
        (3, pd.Series([3, 6], index=[4, 6]), "One is missing"),
        (3, [3], "2 are missing"),
        (3, [3, 4.5, 6], "a list"),
        (3, exercises.CANDIDATES, "a list"),
        (4, per_cluster(lambda X: ((X - X.mean()) ** 2).sum()), "axis=0"),
        (4, per_cluster(lambda X: X.var(axis=0) * len(X)), "one number"),
        (4, lambda X, _: ((X - X.mean(axis=0)) ** 2).sum(), "own mean"),
        (4, lambda X, _: 1 / 0, "ZeroDivisionError"),
        (4, 3.5, "function itself"),
        (5, [[0, 0]], "still answers k = 3"),
        (5, [[-3, 1], [-3, 0]], "still answers k = 3"),  # one point of a blob changes sides
        (5, [[0, 0]] * 6, "Five are enough"),
        (5, [[1, 2], [3]], "list of points"),
        (5, [], "list of points"),
        (6, 4, "not only its k"),
        (7, 4.2, "one side's depth"),
        (7, 3.3, "average"),
        (7, 6.3, "square root"),
        (7, 1.8, "Double"),
        (7, 1.65, "natural"),
        (7, 2.3, "one side at a time"),
        (8, 2.0, "check(8, lead, measure)"),
    ],
)
def test_a_check_names_the_mistake(number, answer, words, feedback):
    text = feedback(number, answer)
    assert text.startswith("Not") and words in text


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, 24),
        (1, np.array(24.0)),
        (1, pd.Series([24])),
        (2, Fraction(3, 2)),
        (2, np.array([1.5], np.float32)),
        (3, {6, 4, 3}),
        (3, np.array([3.0, 4.0, 6.0])),
        (3, pd.Series([3, 4, 6])),
        (3, exercises.CANDIDATES.index[[1, 2, 4]]),
        (4, per_cluster(lambda X: X.var(axis=0).sum() * len(X))),
        (4, per_cluster(lambda X: X.var(axis=0).sum(keepdims=True) * len(X))),
        (5, BRIDGES),
        (5, pd.Series(BRIDGES)),
        (5, pd.DataFrame(BRIDGES, columns=["x", "y"])),
        (5, np.vstack([BLOBS, BRIDGES])),
        (7, 2.5),
        (7, np.sqrt(power_divergence([6, 18], lambda_="log-likelihood").statistic)),
    ],
)
def test_a_right_answer_counts_in_any_container(number, answer, feedback):
    assert feedback(number, answer).startswith("Correct")


def test_three_clusters_break_the_method_if_one_holds_two_blobs(feedback, monkeypatch):
    added = [*BRIDGES, [-2.3, 0], [6, 6], [6, -6]]
    joined = pk.find_k(np.vstack([BLOBS, added]), method="thesis", k=3, n_sim=5)
    assert joined.k == 3 and joined.sizes.max() > 100
    monkeypatch.setattr(exercises, "find_k", lambda *_, **__: joined)
    assert "more than one blob" in feedback(5, added)


def test_the_check_reads_the_sandbox_and_agrees_with_it(feedback):
    sandbox = pk.Sandbox(BLOBS, method="thesis", scale="auto")
    assert "Add points" in feedback(5, sandbox)
    sandbox.points = np.vstack([BLOBS[1:], BRIDGES])
    assert "moved or erased" in feedback(5, sandbox)
    sandbox.points = np.vstack([BLOBS, BRIDGES])
    shown = sandbox.wait().result
    assert f"answers k = {shown.k}, with sizes {shown.sizes.tolist()}" in feedback(5, sandbox)


def test_the_codes_spoil_the_parcels_and_a_k_by_hand_is_no_answer(feedback):
    _, sizes = pk.datasets.blobs(240, k=4)
    first = pk.find_k(exercises.mystery())
    assert first.k > 4 and adjusted_rand_score(sizes, first.labels) < 0.6
    assert "mean a distance" in feedback(6, first)
    assert feedback(6, first.at(4)).startswith("Not yet. These are the sizes, but you chose")


@pytest.mark.parametrize(
    ("mend", "words"),
    [
        (lambda parcels: parcels[["length"]], "Keep both"),
        (lambda parcels: parcels[["width", "length"]].to_numpy(), "Correct"),
        (lambda parcels: parcels.drop(columns="depot"), "Correct"),  # a lone code gets no weight
        (lambda parcels: parcels[["width", "length"]].sort_values("width"), "in their order"),
    ],
)
def test_the_last_check_looks_at_the_clusters(mend, words, feedback):
    assert words in feedback(6, pk.find_k(mend(exercises.mystery())))


def test_the_case_in_the_hint_of_exercise_4_needs_only_what_its_cell_has(feedback):
    call, value = re.search(r"(ss_within\(.*\)) is (\d+)", feedback(4, lambda *_: 1)).groups()
    right = per_cluster(lambda X: X.var(axis=0).sum() * len(X))
    assert eval(call, {"np": np, "ss_within": right}) == int(value)


def test_the_score_s_check_agrees_with_the_candidates(feedback):
    result = pk.find_k(pk.datasets.wine()[0])
    scores, why = result.candidates.groupby("k")["points"].max(), result.why(3, 2)
    lead, chief = round(scores[3] - scores[2], 1), why["lead"].idxmax()
    assert feedback(8, lead, chief.title()).startswith("Correct")
    assert "Subtract" in feedback(8, -lead, chief)
    assert "best candidate" in feedback(8, result.table["score"][3], chief)
    assert "largest difference" in feedback(8, lead, why["points at 3"].idxmax())
    assert "in quotes" in feedback(8, lead, 3)


@pytest.mark.parametrize(
    ("p", "k", "words"),
    [
        (4 / 20, 1, "Correct"),
        (4 / 20, 3, "p is right"),
        (4 / 20, ..., "Not answered"),
        (3 / 20, 1, "one set short"),
        (3 / 19, 1, "one of the sets"),
        (4 / 19, 1, "one of the sets"),
        (16 / 20, 1, "not those below"),
        (20, 1, "from 0 to 1"),
    ],
)
def test_the_check_of_the_test_for_gaps(p, k, words, feedback):
    assert words in feedback(9, p, k)


def test_segments_are_judged_by_their_rate_of_an_outcome_that_was_left_out(feedback):
    table = exercises.subscribers()
    segments = pk.find_k(table, exclude=["churned"], n_sim=19)
    left = np.bincount(segments.labels, table["churned"])
    rates = left / segments.sizes
    worst, rate = rates.argmax(), round(rates.max(), 2)
    assert feedback(10, segments, worst, rate).startswith("Correct")
    assert "how large" in feedback(10, segments, left.argmax(), rate)
    assert "greater share" in feedback(10, segments, rates.argmin(), rate)
    assert "its own rows" in feedback(10, segments, worst, left[worst] / left.sum())
    assert "0 to 2" in feedback(10, segments, 3, rate)
    assert "let it choose k" in feedback(10, segments.at(2), worst, rate)
    for whole in (table, table.to_numpy()):
        assert "the role" in feedback(10, pk.find_k(whole, n_sim=19), worst, rate)
    by_role = pk.find_k(table, roles={"churned": "outcome"}, n_sim=19)
    assert feedback(10, by_role, worst, rate).startswith("Correct")
    assert "find_k returns" in feedback(10, table, worst, rate)


def test_the_summary_keeps_a_pass_and_counts_no_miss(feedback, monkeypatch, capsys):
    monkeypatch.setattr(exercises, "_passed", set())
    for number, answer in [(1, 24), (1, 9), (2, 2), (7, 2.5)]:
        feedback(number, answer)
    exercises.summary()
    heading, *lines = capsys.readouterr().out.splitlines()
    assert heading == "Passed 2 of 10."
    assert [line.split()[0] for line in lines if line.endswith("passed")] == ["1.", "7."]


@pytest.mark.parametrize("number", range(1, 11))
def test_a_student_can_start_at_any_exercise(number, capsys):
    names, inside = {"display": print}, False
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "markdown":
            inside = cell.source.startswith(f"## {number}.")
        elif inside:
            exec(cell.source, names)
    assert capsys.readouterr().out.splitlines()[-1].startswith("Not ")
    assert names["np"] is np
