"""Outcomes by cluster against scipy, and how rows move in a later table."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import paretok_widgets as pk
from paretok_widgets.cli import main
from paretok_widgets.summaries.association import association

GROUP = np.repeat([0, 1, 2], [500, 350, 50])
ROLES = dict.fromkeys(["churn", "revenue", "left", "plan"], "outcome")


@pytest.fixture(scope="module")
def customers():
    rng = np.random.default_rng(0)
    churn = rng.random(900) < np.array([0.33, 0.07, 0.25])[GROUP]
    frame = pd.DataFrame(rng.normal(12 * GROUP[:, None], 1, (900, 2)), columns=["x", "y"]).assign(
        customer_id=np.arange(900) * 7 + 1000,
        churn=np.where(churn, "Yes", "No"),
        left=churn.astype(int),
        revenue=rng.gamma(4, np.array([10, 10, 120])[GROUP]),
        plan=rng.choice(["basic", "gold", "trial"], 900),
    )
    frame.loc[::9, "revenue"] = np.nan
    frame.loc[3, "plan"] = "made for one"
    return frame


@pytest.fixture(scope="module")
def found(customers):
    result = pk.find_k(customers, roles=ROLES, n_sim=19, k_max=4)
    assert result.labels.tolist() == GROUP.tolist()
    return result


@pytest.mark.parametrize("name", ["churn", "left"])
def test_a_rate_has_wilsons_interval_and_pearsons_test(found, customers, name):
    table, hits = found.outcomes()[name], customers.left.groupby(GROUP)
    tests = [stats.binomtest(h, n) for h, n in zip(hits.sum(), hits.size(), strict=True)]
    assert_allclose(table.rate, hits.mean())
    assert_allclose(table[["low", "high"]], [test.proportion_ci(method="wilson") for test in tests])
    assert_allclose(
        table.p_value, stats.chi2_contingency(pd.crosstab(GROUP, customers.left)).pvalue
    )


def test_a_mean_has_students_interval_a_median_and_a_share(found, customers):
    outcomes = found.rename({2: "Big"}).outcomes("revenue")
    table, groups = (
        outcomes["revenue"],
        [part.dropna() for _, part in customers.revenue.groupby(GROUP)],
    )
    assert_allclose(
        table[["low", "high"]], [stats.ttest_1samp(g, 0).confidence_interval() for g in groups]
    )
    assert_allclose(table["median"], [g.median() for g in groups])
    assert_allclose(table.share, [g.sum() / customers.revenue.sum() for g in groups])
    assert_allclose(table.p_value, stats.kruskal(*groups).pvalue)
    assert (
        f"Cluster 2 (Big) has 6% of the rows and {table.share[2]:.0%} of the total"
        in outcomes.verdict
    )


def test_an_unrelated_category_is_called_chance_and_a_rare_one_is_pooled(found):
    outcomes = found.outcomes("plan")
    assert "may be chance" in outcomes.verdict and "made for one" not in repr(outcomes)
    assert_allclose(outcomes.xs("rate", axis=1, level=1).sum(axis=1), 1)


def test_blanks_none_constants_and_copies_are_read_as_they_are_meant(customers):
    left = customers.left.astype(bool)
    odd = {
        "ticked": np.where(left, "Yes", None),
        "ones": np.where(left, 1, np.nan),
        "complaint": np.where(left, np.tile(["Minor", "Major"], 450), "None"),
        "never": "No",
        "gappy": customers.revenue,
    }
    table = customers[["x", "y"]].assign(**odd, again=customers.x)
    result = pk.find_k(table, roles=dict.fromkeys(odd, "outcome"), k=3, method="thesis", n_sim=3)
    outcomes, rates = result.outcomes(), left.groupby(result.labels).mean()
    for found in (
        outcomes["ticked"].rate,
        outcomes["ones"].rate,
        1 - outcomes["complaint: None"].rate,
    ):
        assert_allclose(found, rates)
    assert "never is 0% in every cluster" in outcomes.verdict
    assert "A blank counts as no" in outcomes.verdict and "Left out 100 rows" in outcomes.verdict
    assert "can be worked out from x" in result.outcomes("again").verdict


def test_a_thin_table_is_tested_by_shuffling():
    counts = np.array([[4, 0], [1, 5]])
    assert association(counts) == pytest.approx(stats.fisher_exact(counts).pvalue, abs=0.01)


def test_a_column_that_made_the_clusters_is_no_fair_judge(found):
    with pytest.warns(UserWarning, match="x helped to make the clusters"):
        assert "proves nothing" in found.outcomes("x").verdict


def test_compare_does_not_call_a_related_column_chance(found):
    assert "but related" in found.compare("churn").verdict
    assert "no better than chance" in found.compare("plan").verdict


def test_outcomes_that_cannot_be_measured_are_refused(found, cloud):
    for call, message in (
        (cloud.outcomes, "No column has the role"),
        (lambda: found.outcomes("customer_id"), "neither"),
    ):
        with pytest.raises(ValueError, match=message):
            call()


@pytest.fixture(scope="module")
def later(customers):
    moved = customers.copy()
    moved.loc[:39, ["x", "y"]] += 12
    moved.loc[899, "customer_id"] = 5
    return moved[:-11:-1].pipe(lambda tail: pd.concat([tail, moved[:885]]))


def test_moves_match_rows_by_their_key(found, later, tmp_path):
    later.assign(customer_id=later.customer_id.map("{:06}".format)).to_csv(
        tmp_path / "later.csv", index=False
    )
    for moves in (found.moves(later, key="customer_id"), found.moves(tmp_path / "later.csv")):
        assert moves.to_numpy().tolist() == [[460, 40, 0], [0, 350, 0], [0, 0, 44]]
        assert moves.rows.loc["1000"].tolist() == [0, 1]
        assert "6 rows only in the first table and 1 row only in the later one" in moves.verdict
    with pytest.raises(ValueError, match="several rows have the key"):
        found.moves(pd.concat([later, later]), key="customer_id")


def test_the_command_line_does_the_whole_job(customers, later, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    customers.drop(columns="left").to_csv("c.csv", index=False)
    later.to_csv("later.csv", index=False)
    options = [
        *("c.csv", "--role", "churn=outcome", "--role", "revenue=outcome", "--k", "3"),
        *("--method", "thesis", "--n-sim", "3", "--merge", "1,2", "--name", "0=Loyal"),
        *("--choices", "--moves", "later.csv", "--labels", "out.csv"),
    ]
    assert main([*options, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["sizes"] == [500, 400] and printed["names"][0] == "Loyal"
    assert printed["outcomes"]["columns"]["churn"][0]["rate"] == customers.left[:500].mean()
    assert [row["k"] for row in printed["choices"]["rows"]] == [2, 3, 4, 5]
    assert printed["moves"]["rows"][0] == {"before": 0, "0": 460, "1": 40}
    assert set(pd.read_csv("out.csv").cluster_name[:500]) == {"Loyal"}
    assert main(options) == 0
    assert printed["outcomes"]["verdict"] in capsys.readouterr().out


def test_files_are_written_even_if_nobody_reads_the_output(customers, tmp_path):
    customers[::10].to_csv(tmp_path / "c.csv")
    command = [
        sys.executable,
        "-m",
        "paretok_widgets",
        "c.csv",
        "--method",
        "thesis",
        "--n-sim",
        "3",
    ]
    with subprocess.Popen(
        [*command, "--report", "r.html", "--save", "m"], cwd=tmp_path, stdout=subprocess.PIPE
    ) as running:
        running.stdout.close()
    assert (tmp_path / "r.html").exists() and pk.load(tmp_path / "m").k > 1
