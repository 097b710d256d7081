"""The report, the tables and the charts say what the verdict says."""

import numpy as np
import pytest

import paretok_widgets as pk
from paretok_widgets.plots import charts


def page(result, tmp_path):
    result.report(tmp_path / "report.html", stability=False)
    return (tmp_path / "report.html").read_text("utf-8")


@pytest.fixture(scope="module")
def held_back():
    """Two plain groups, one of which is too small. No candidate is shortlisted."""
    points = np.random.default_rng(0).normal(size=(115, 2))
    points[100:] += 15
    return pk.find_k(points, min_size=30)


def test_a_firm_count_stays_firm_although_a_reference_reached_the_data(tmp_path):
    points = np.random.default_rng(4).normal(size=(80, 2))
    points[40:, 0] += 3.5
    result = pk.find_k(points)
    assert "The count is firm" in result.verdict and not result.clear
    assert "not firm" not in page(result, tmp_path)


def test_a_count_that_is_only_likely_is_called_not_firm(tmp_path):
    result = pk.find_k(pk.datasets.iris()[0])
    assert "The count is likely" in result.verdict
    assert "The count is not firm." in page(result, tmp_path)


def test_rows_that_passed_the_test_are_never_called_one_cloud(held_back, tmp_path):
    assert held_back.k == 1 and "not one cloud" in held_back.verdict
    assert "one cloud" not in held_back.segmentations([2, 3], 2).verdict
    assert "no natural groups" not in page(held_back.at(2), tmp_path)
    assert "one cloud" not in held_back.at(2).stability(2).verdict


def test_a_vote_that_was_never_cast_has_no_shares(held_back):
    assert "has no score" in held_back.verdict
    assert held_back.table["score"].isna().all()
    assert "no vote" in charts.evidence(held_back, 2).note
    assert "none of these has a score" in held_back.segmentations([2, 3], 2).verdict


def test_outcomes_take_the_same_lists_of_columns_as_their_plot():
    frame = pk.datasets.iris()[0]
    judged = frame.columns[:2]
    result = pk.find_k(frame, exclude=[*judged], method="thesis", n_sim=3)
    assert result.outcomes(judged).equals(result.outcomes(*judged))
