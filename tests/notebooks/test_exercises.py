"""The exercises' checks, and their cells as a student runs them."""

from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.lessons import exercises

NOTEBOOK = Path(__file__).parents[2] / "notebooks/6-exercises.ipynb"
BLOBS, _ = pk.datasets.blobs(150)
BRIDGES = [[1.2, 2], [1.2, -2]]


@pytest.fixture
def feedback(capsys):
    def check(number, answer):
        exercises.check(number, answer)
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
        (3, pd.Series([3, 6], index=[4, 6]), "missing"),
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


@pytest.mark.parametrize("number", range(1, 7))
def test_a_student_can_start_at_any_exercise(number, capsys):
    names, inside = {"display": print}, False
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "markdown":
            inside = cell.source.startswith(f"## {number}.")
        elif inside:
            exec(cell.source, names)
    assert capsys.readouterr().out.splitlines()[-1].startswith("Not ")
    assert names["np"] is np
