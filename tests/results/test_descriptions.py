import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif
from sklearn.metrics import precision_score, recall_score

import paretok_widgets as pk
from paretok_widgets.summaries.contrasts import contrast
from paretok_widgets.summaries.descriptions import typical_rows
from paretok_widgets.summaries.rules import find_rules, halves, roundest
from paretok_widgets.summaries.variables import Variable, read_variables
from paretok_widgets.summaries.wording import amount
from paretok_widgets.tables import Upload, as_table


@pytest.mark.parametrize("k", [1, 3, 5])
def test_the_profile_is_what_pandas_gives(result, k):
    profile, rows = result.at(k).profile(), result.at(k).labelled().query("cluster >= 0")
    columns = {name: rows[name] for name in ("spend", "basket", "salary")} | {
        "basket: (missing)": rows["basket"].isna(),
        "plan: Gold": rows["plan"] == "Gold",
        "joined: 2021": rows["joined"].dt.year == 2021,
    }
    for name, cells in columns.items():
        expected = [*cells.groupby(rows["cluster"]).mean(), cells.mean()]
        np.testing.assert_allclose(profile.loc[name, [*range(k), "all"]].astype(float), expected)
    left_out = {name.split(":")[0] for name in profile.index[profile["left_out"]]}
    assert left_out == {"email", "plan", "joined", "salary"}
    assert profile.loc[["spend", "plan: Gold"], "statistic"].tolist() == ["mean", "share"]


def test_explained_is_that_of_an_analysis_of_variance(result):
    rows = result.labelled().query("cluster >= 0")
    (f,), _ = f_classif(rows[["spend"]], rows["cluster"])
    assert result.profile().loc["spend", "explained"] == pytest.approx(
        1 / (1 + (len(rows) - 3) / 2 / f)
    )


def test_columns_are_read_as_people_type_them():
    lines = ["size;city;day;paid", *["1,5;Oslo;2024-01-31;$3", "2,5;oslo ;2024-02-01;n/a"] * 2]
    table = as_table(Upload("a.csv", "\n".join([*lines, *["9;Lima;;$5"] * 2]).encode()), ["size"])
    profile = contrast(read_variables(table), np.zeros(6, int)).to_frame()["all"]
    assert profile[["size", "city: Oslo", "day: 2024-01-31", "paid"]].tolist() == pytest.approx(
        [13 / 3, 2 / 3, 1 / 3, 4]
    )


def test_longitudes_are_averaged_across_the_date_line():
    places = pd.DataFrame({"lat": [1.5, 2.5, 3.5, 2.0], "lon": [179.5, -179.5, 179.0, -179.0]})
    profile = contrast(read_variables(as_table(places)), np.zeros(4, int)).to_frame()
    assert profile["all"].iloc[1] == pytest.approx(180)


def test_sentences_name_what_differs_and_nothing_that_does_not(shoppers, result):
    described = result.describe()
    gold = described[result.labels[1]]
    assert "high spend" in gold.sentence and "low basket" in gold.sentence
    assert "left out, plan is Gold for 100% (against 0%)" in gold.sentence
    assert not any(name in repr(described) for name in ("salary", "joined", "email"))
    assert described.to_frame()["size"].tolist() == result.sizes.tolist()
    for each in described:
        assert (result.labelled().loc[each.typical.index, "cluster"] == each.cluster).all()
        members = shoppers[result.labels == each.cluster]["spend"]
        assert abs(each.typical["spend"].mean() - members.mean()) < members.std()


def test_a_rules_text_has_its_scores_on_the_rows_held_out_or_on_all(shoppers, result):
    segments = result.at(5)
    fitted, held = halves(segments.labels)
    assert not set(fitted) & set(held)
    assert segments.sizes.min() < 20 <= segments.sizes.max()
    for each in segments.describe():
        rows = held if each.size >= 20 else np.flatnonzero(segments.labels >= 0)
        meets = shoppers.iloc[rows].eval(str(each.rule).replace("≤", "<=").replace(",", ""))
        inside = segments.labels[rows] == each.cluster
        assert 1 <= len(each.rule.conditions) <= 3
        assert each.rule.recall == pytest.approx(recall_score(inside, meets))
        assert each.rule.precision == pytest.approx(precision_score(inside, meets))
        assert ("too few rows" in each.rule_text) == (each.size < 20)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_small_clusters_rule_is_credited_with_the_rows_that_it_finds(size):
    values = np.r_[np.random.default_rng(0).normal(size=200), np.geomspace(5, 500, size)]
    labels = (np.arange(len(values)) >= 200).astype(int)
    large, small = find_rules([Variable("x", values, (), True)], labels)
    assert (small.precision, small.recall, small.held_out, large.held_out) == (1, 1, False, True)


def test_a_planted_rule_is_found_among_noise():
    rng = np.random.default_rng(0)
    age, region = rng.integers(18, 80, 3000).astype(float), rng.integers(3, size=3000)
    variables = [Variable(f"n{i}", rng.normal(size=3000), (), True) for i in range(30)]
    variables += [Variable("age", age, (), True), Variable("region", region, (*"ABC",), True)]
    rule = find_rules(variables, ((age > 30) & (age <= 50) & (region == 1)).astype(int))[1]
    assert {*map(str, rule.conditions)} == {"age > 30", "age ≤ 50", "region is B"}
    assert rule.precision == rule.recall == 1


def test_a_rule_fitted_to_noise_scores_like_chance():
    rng = np.random.default_rng(0)
    noise = [Variable(str(i), rng.normal(size=200), (), True) for i in range(300)]
    rules = find_rules(noise, np.arange(200) % 10)
    assert np.nanmean([rule.precision for rule in rules]) < 0.25


def test_names_stay_text_in_a_notebook(nested):
    frame = pd.DataFrame(nested[1], columns=["<img src=x>", "$y$"])
    described = pk.find_k(frame, method="thesis", n_sim=3).describe()
    assert "<img" in repr(described) and "<img" not in described._repr_html_()


@given(st.floats(-1e9, 1e9), st.floats(1e-6, 1e9))
def test_a_round_threshold_parts_its_interval(low, width):
    assert low <= roundest(low, low + width) < low + width


@given(st.floats(-1e100, 1e100), st.floats(1e-100, 1e100))
def test_an_amount_reads_back_to_within_a_sliver_of_its_spread(value, spread):
    back = float(amount(value, spread).replace(",", "").replace("−", "-"))
    assert abs(back - value) <= spread / 5 + abs(value) * 1e-14


def test_typical_rows_are_complete_ones_even_if_others_lie_nearer():
    points = np.array([0.0, 0.1, -0.1, 9, -9, 2, -2, 1, -1])[:, None]
    gaps = np.array([1, 2, 1, 0, 0, 0, 0, 0, 0])
    (rows,) = typical_rows(points, np.zeros(9, int), gaps)
    assert rows.tolist() == [7, 8, 5]


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_typical_rows_do_not_depend_on_the_unit(unit):
    points = unit * np.array([[0.0], [4], [5], [9], [6]])
    (rows,) = typical_rows(points, np.zeros(5, int), np.zeros(5))
    assert rows.tolist() == [2, 1, 4]
