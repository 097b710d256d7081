"""What each column is taken for, and how the user overrules that."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import paretok_widgets as pk
from paretok_widgets.tables import Upload, as_table, export_labels

N = 120
X = np.random.default_rng(0).normal(size=(N, 2))
GROUP = np.arange(N) % 2
WORDS = ["id", "zip", "code", "no", "phone", "cluster", "target", "key", "row", "by"]
QUICK = {"n_sim": 19, "k_max": 6}


def frame(**extra):
    return pd.DataFrame({"a": X[:, 0], "b": X[:, 1], **extra})


def draws(low, high, seed=0):
    return np.random.default_rng(seed).integers(low, high, N)


def going_with_a(*answers):
    """Answers that rise with column a, but not in step."""
    noisy = X[:, 0] + np.random.default_rng(1).normal(size=N)
    return np.array(answers, object)[pd.qcut(noisy, len(answers), labels=False)]


def field(table, name):
    return table.fields[table.names.index(name)]


CODE = "a code or flag that is unrelated to the other columns"


@pytest.mark.parametrize(
    ("name", "cells", "role", "reason"),
    [
        ("kind", ["u", "v"] * 60, "category", "categories"),
        ("kind", pd.Categorical([1, 2] * 60), "category", "categories"),
        ("who", [f"person {i}" for i in range(N)], "name", "row names"),
        ("mail", [f"p{i}@example.org" for i in range(N)], "ignored", "text"),
        ("when", pd.date_range("2020", periods=N), "ignored", "dates"),
        ("when", ["31/01/2024", "01.02.2024"] * 60, "ignored", "dates"),
        ("order_date", 45_000 + 3 * np.arange(N), "ignored", "dates"),
        ("signup", 20240101 + draws(0, 28), "ignored", "dates"),
        ("timestamp", 1.1e9 + 1e8 * abs(X[:, 0]), "ignored", "dates"),
        ("t", 1.7e12 + 1e9 * X[:, 0], "ignored", "dates"),
        ("flag", [True, False] * 60, "category", "true/false"),
        ("flag", [True, False, None] * 40, "category", "true/false"),
        ("flag", [0, 1] * 60, "category", CODE),
        ("room", [1, 2, 3] * 40, "category", CODE),
        ("same", [np.nan] + [7.5] * (N - 1), "ignored", "constant"),
        ("blank", np.nan, "ignored", "empty"),
        ("blank", None, "ignored", "empty"),
        ("again", X[:, 1], "measurement", "copy of b"),
        ("pounds", (150 + 22.05 * X[:, 1]).round(1), "measurement", "copy of b in another unit"),
        ("decade", np.floor(X[:, 0]), "measurement", "follows from a"),
        (
            "band",
            pd.cut(X[:, 0], [-9, 0, 1, 9], labels=False).astype(str),
            "measurement",
            "follows from a",
        ),
        ("CustomerID", 7 * np.arange(N) % 50, "category", "id codes"),
        ("CUSTID", np.r_[10_001:19_000:150, 50_001:59_000:150], "name", "row id"),
        ("kundennummer", np.r_[10_001:10_061, 50_001:50_061], "ignored", "row number"),
        ("product code", [12, 40, 7] * 40, "category", "id codes"),
        ("Order No.", 1000 + 7 * np.arange(N), "name", "row id"),
        ("Unnamed: 0", 3 * np.arange(N), "name", "row id"),
        ("anything", np.random.default_rng(0).permutation(N), "ignored", "row number"),
        ("zip", ["01234", "98765"] * 60, "category", "id codes"),
        ("cluster", [-1, 0, 1] * 40, "category", "labels"),
        ("Segment", [10, 20, 30] * 40, "category", "labels"),
        ("Segment", ["Low", "Medium", "High"] * 40, "ordered", "labels"),
        ("rare", [1.5, 2.5] + [np.nan] * (N - 2), "measurement", "118 of 120 values missing"),
        (
            "ticket",
            ["12", "34", "PC 56"] * 40,
            "ignored",
            "numbers mixed with text such as 'PC 56'",
        ),
    ],
)
def test_a_column_that_measures_nothing_new_changes_nothing(name, cells, role, reason):
    table = as_table(frame(**{name: cells}))
    assert table.left_out == ((name, reason),) and field(table, name).role == role
    assert_array_equal(table.values, X)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, draws(10_000, 73_000)) for name in ("amount_borrowed", "speed", "units_shipped")),
        *((name, draws(20_000, 60_000)) for name in ("sales_to_date", "time", "COVID", "fluid")),
        *((name, draws(0, 40)) for name in ("calls_by_phone", "lines_of_code", "level_1")),
        ("calls_by_phone", draws(100, 999)),
        ("income", 100 + 7 * np.arange(N)),
        ("cell number", 3 * np.arange(N)),
        ("body mass index", 3 * np.arange(N)),
        ("AMOUNT PAID", 100 + 7 * np.arange(N)),
        ("age", np.sort(draws(18, 90))),
        ("rank", np.random.default_rng(0).permutation(N) + 1),
        ("target", draws(20, 90)),
        *((name, draws(0, 40)) for name in ("lines_code", "ID_mm")),
        ("revenue", draws(14 * 10**8, 18 * 10**8)),
        ("wait", ["1 day", *(f"{n} days" for n in draws(2, 365)[1:])]),
        ("revenue", draws(20_240_100, 20_249_999)),
        ("strength", np.linspace(0, 1, N)),
        ("slip", ["05", *draws(5, 200)[1:].astype(str)]),
    ],
)
def test_a_real_measurement_is_kept(name, cells):
    assert as_table(frame(**{name: cells})).columns == ("a", "b", name)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.sampled_from(WORDS),
        min_size=1,
        max_size=3,
    )
)
def test_no_name_drops_a_column_with_fractions(words):
    assert len(as_table(frame(**{"_".join(words): draws(10_000, 73_000) / 7})).columns) == 3


def test_shuffled_ranks_are_no_row_numbers():
    ranks = np.random.default_rng(0).permutation(10) + 1
    table = as_table({"n": np.arange(1, 11), "judge": ranks, "score": X[:10, 0]})
    assert table.left_out == (("n", "row number"),)


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet", "frame"])
def test_our_own_export_gives_the_same_clusters_again(format):
    data = frame(strength=30 + 5 * X[::-1, 0]).assign(a=X[:, 0] + 9 * (np.arange(N) % 3))
    data.loc[5, ["a", "b"]] = np.nan
    first = pk.find_k(data, k=3, **QUICK)
    more = {"k_chosen_by_hand": 3, "strength": first.strength, "outlier": first.outliers}
    export = first.labelled()
    if format != "frame":
        export = Upload("again", export_labels(first.data, first.labels, format, more).content)
    again = pk.find_k(export, k=3, **QUICK)
    assert again.data.columns == ("a", "b", "strength") and first.labels[5] == -1
    assert_array_equal(again.labels, first.labels)


@pytest.mark.parametrize(
    "answers",
    [
        ("0", "1", "2", "3+"),
        (0, 1, 2, "3 or more"),
        ("None", "1", "2", ">2"),
        ("Never", "Rarely", "Sometimes", "Often", "Always"),
        ("Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"),
        ("none", "mild", "severe"),
        ("Under 18", "18-24", "25–64", "65+"),
        ("Less than $25,000", "$25,000 to $99,999", "$100,000+"),
        ("1 - awful", "2", "3 - splendid"),
    ],
)
def test_ordered_answers_keep_their_order_and_all_their_rows(answers):
    cells = going_with_a(*answers)
    table = as_table(frame(answer=cells))
    assert field(table, "answer").role == "ordered" and not table.filled.any()
    assert_array_equal(table.values[:, 2], [answers.index(cell) for cell in cells])


@pytest.mark.parametrize(
    "answers",
    [
        ("low", "medium", "high", "critical"),
        ("1 week", "6 months", "2 years"),
        ("1-0", "2-1", "3-0"),
    ],
)
def test_no_order_is_made_up(answers):
    assert field(as_table(frame(answer=going_with_a(*answers))), "answer").role == "category"


def test_an_order_can_be_given_and_is_described_in_that_order():
    order = ["bronze", "silver", "gold"]
    cells = going_with_a(*order)
    stated = pk.find_k(frame(tier=cells), roles={"tier": order}, **QUICK)
    typed = as_table(frame(tier=pd.Categorical(cells, order, ordered=True)))
    assert_array_equal(stated.data.values, typed.values)
    assert list(stated.profile().index[2:]) == [f"tier: {each}" for each in order]
    assert stated.roles.reason["tier"].startswith("bronze < silver < gold")


def test_an_ordered_answer_is_no_code_even_if_it_is_unrelated():
    assert not as_table(frame(children=np.array(["0", "1", "2", "3+"])[draws(0, 4)])).left_out


def test_a_refusal_to_answer_is_a_gap_and_an_open_end_is_a_number():
    cells = going_with_a("never", "sometimes", "often")
    cells[:30] = "Don't know"
    ages = draws(18, 100)
    table = as_table(frame(answer=cells, age=np.where(ages >= 90, "90+", ages.astype(str))))
    assert table.filled.sum(axis=0).tolist() == [0, 0, 30, 0]
    assert_array_equal(table.values[:, 3], np.minimum(ages, 90))


@pytest.mark.parametrize("roles", [None, {"q": [0, 1, 2, "3+"]}, {"q": [0, 1, 2]}])
def test_a_placeholder_is_no_answer(roles):
    cells = going_with_a("0", "1", "2", "3+" if not roles or len(roles["q"]) > 3 else "2")
    cells[:9] = "999"
    table = as_table(frame(q=cells), roles=roles)
    assert table.filled.sum() == 9 and "'999' in data row 1" in table.notes[0]


@pytest.mark.parametrize(
    ("usual", "odd"), [("{}%", "70"), ("${}", "¥10500"), ("{} kg", "150 lb"), ("{}", "70%")]
)
def test_a_cell_in_another_unit_is_a_gap(usual, odd):
    cells = [odd] * 10 + [usual.format(n) for n in draws(50, 90)[10:]]
    table = as_table(frame(amount=cells))
    assert np.flatnonzero(table.filled).tolist() == list(range(2, 30, 3)) and odd in table.notes[0]


def test_durations_and_numbers_among_categories_can_be_measurements():
    hours = draws(1, 99)
    data = frame(t=pd.to_timedelta(hours, "h"), n=pd.Categorical(draws(0, 500, 1).astype(str)))
    table = as_table(data, roles={"t": "measurement", "n": "measurement"})
    assert_array_equal(table.values[:, 2:].T, [3600 * hours, draws(0, 500, 1)])


def test_the_columns_of_an_export_are_known_in_any_order():
    rows = pk.find_k(frame(), **QUICK).labelled()
    assert as_table(rows[["strength", "a", "outlier", "b"]]).columns == ("a", "b")


def survey(seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame({name: rng.choice(["x", "y", "z"], N) for name in "pqrs"}).assign(
        age=draws(18, 80)
    )


def test_a_band_or_another_wording_of_a_column_counts_once():
    plain = survey()
    band = np.select([plain.age < 30, plain.age < 60], ["young", "middle"], "old")
    table = as_table(plain.assign(band=band, p_again=plain.p.map({"x": "k", "y": "j", "z": "i"})))
    assert table.left_out == (("band", "follows from age"), ("p_again", "copy of p"))
    assert_array_equal(table.values, as_table(plain).values)


def test_a_fact_that_several_columns_state_counts_once():
    rng, offline = np.random.default_rng(0), np.arange(N) < 40
    extras = {
        f"extra {i}": np.where(offline, "No internet", rng.choice(["Yes", "No"], N))
        for i in range(6)
    }
    data = pd.DataFrame({**extras, "net": np.where(offline, "No", rng.choice(["DSL", "Fibre"], N))})
    table = as_table(data)
    gap = table.values[offline].mean(axis=0) - table.values[~offline].mean(axis=0)
    assert table.columns == tuple(data)
    assert [name for name, by in zip(table.features, gap, strict=True) if abs(by) > 1e-9] == [
        "net: dsl",
        "net: fibre",
        "net: no",
    ]


@pytest.mark.parametrize("code", [9999, -999, 999.9])
def test_a_placeholder_is_missing_unless_a_role_says_otherwise(code):
    ages = np.where(np.arange(N) < 12, code, draws(20, 80))
    data = frame(age=ages, later=ages)
    result = pk.find_k(data, roles={"later": "outcome"}, **QUICK)
    assert result.k == 1 and result.data.filled.sum() == 12
    assert_allclose(result.profile().loc[["age", "later"], "all"], ages[12:].mean())
    assert any(f"holds {code} in 12 of 120 rows" in note for note in result.notes)
    assert_array_equal(as_table(data, roles={"age": "measurement"}).values[:, 2], ages)


@pytest.mark.parametrize(
    "prices",
    [
        [0, 9, 19, 99] * 30,
        [9.99, 15, 99.99] * 40,
        [*draws(20, 50)[:60], *draws(97, 100)[:60]],
        [999, *draws(5, 50)[1:]],
        [999, 999, *draws(5, 900)[2:]],
    ],
)
def test_real_nines_stay(prices):
    assert_array_equal(as_table({"price": prices}).values[:, 0], prices)


@pytest.fixture(scope="module")
def customers():
    return frame(
        a=X[:, 0] + 8 * GROUP,
        b=X[:, 1] + 8 * GROUP,
        state=[f"State {i}" for i in range(N)],
        channel=draws(1, 4),
        churn=(draws(0, 9, 1) < 2 + 5 * GROUP).astype(int),
        year=2020 + draws(0, 2, 2),
    )


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_roles_notes_and_profile_agree(customers, method):
    roles = {"channel": "category", "churn": "outcome"}
    result = pk.find_k(customers, roles=roles, method=method, **QUICK)
    found, profile = result.roles, result.profile()
    assert found.role.tolist() == ["measurement"] * 2 + ["name", "category", "outcome", "category"]
    assert list(found.index[found.used]) == ["a", "b", "channel"] == list(result.model.columns)
    assert ((found.weight > 0) == found.used).all()
    columns = profile.index.str.partition(":").get_level_values(0)
    assert_array_equal(profile.left_out, ~found.used[columns])
    assert all((f"{name} (" in result.notes[1]) != used for name, used in found.used.items())


def test_an_outcome_has_no_say(customers):
    with_it = pk.find_k(customers, roles={"churn": "outcome"}, **QUICK)
    assert_array_equal(
        with_it.points(), pk.find_k(customers.drop(columns="churn"), **QUICK).points()
    )
    assert "proves nothing" not in with_it.compare("churn").verdict
    assert "churn was itself used" in pk.find_k(customers, **QUICK).compare("churn").verdict


def test_a_column_that_is_asked_for_has_a_say(customers):
    numbers = customers[["a", "b", "year"]]
    estimator = pk.ParetoK(**QUICK).fit(numbers.assign(again=numbers.a))
    for result in (pk.find_k(numbers, columns=list(numbers), **QUICK), estimator.result_):
        assert result.roles.used.all() and result.points().shape[1] == len(result.roles)


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_a_weight_multiplies_a_columns_differences(customers, method):
    plain, heavy = (
        pk.find_k(customers[["a", "b"]], weights=weights, method=method, **QUICK)
        for weights in (None, {"b": 3})
    )
    ratios = np.sort(heavy.points().std(axis=0) / plain.points().std(axis=0))
    assert_allclose(ratios, [1, 3])
    assert heavy.roles.weight.tolist() == [1, 3]
    assert_array_equal(heavy.predict(customers), heavy.labels)
    assert as_table(customers, weights={"b": 0}).left_out[0] == ("b", "weight of 0")


def test_names_or_the_index_name_the_rows(customers):
    for data in (customers, customers.set_index("state")):
        first = pk.find_k(data, **QUICK).describe()[0]
        names = customers.state[first.typical.index] if data is customers else first.typical.index
        assert first.typical_names == tuple(names) and names.tolist()[0] in repr(first)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"roles": {"a": "target"}}, "must be one of 'measurement'"),
        ({"roles": {"c": "name"}}, "no column 'c'"),
        ({"roles": ["a"]}, "dict by column"),
        ({"roles": {"kind": "measurement"}}, "'kind' holds categories"),
        ({"roles": {"kind": "ordered"}}, "order of 'kind' is not known"),
        ({"roles": {"kind": ["s", "t"]}}, "none of the answers"),
        ({"roles": {"a": "category"}}, "120 different values"),
        ({"roles": {"a": "name", "kind": "name"}}, "Only one column"),
        ({"weights": {"a": -1}}, "weight of 'a'"),
        ({"weights": {"a": float("nan")}}, "weight of 'a'"),
    ],
)
def test_an_impossible_role_or_weight_is_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        as_table(frame(kind=["u", "v"] * 60), **keywords)
