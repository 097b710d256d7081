"""New rows follow the fitted schema, whatever else is in their batch."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import paretok_widgets as pk
from paretok_widgets.cli import main
from paretok_widgets.tables import Upload

N = 120
GROUP = np.arange(N) % 2
QUICK = {"n_sim": 19, "k_max": 4, "k": 2}


def text_file(frame, sep=";"):
    return Upload("new.csv", frame.to_csv(index=False, sep=sep).encode())


@pytest.fixture(scope="module")
def typed():
    """Cells as a German spreadsheet saves them."""
    rng = np.random.default_rng(0)
    mostly = np.where(rng.random((3, N)) < 0.9, GROUP, 1 - GROUP)
    return pd.DataFrame(
        {
            "Length": [f"{x:.3f}".replace(".", ",") for x in rng.normal(0.8 + 2 * GROUP, 0.2)],
            "mass": [f"{x:.0f} kg" for x in rng.normal(60 + 30 * GROUP, 4)],
            "price": [f"€{x:.0f}" for x in rng.normal(200 + 90 * GROUP, 15)],
            "member": np.array(["False", "True"])[mostly[0]],
            "store": (1 + mostly[1] + 2 * rng.integers(2, size=N)).astype(str),
            "visits": np.array(["0", "1", "2", "3+"])[2 * mostly[2] + rng.integers(2, size=N)],
        }
    )


@pytest.fixture(scope="module")
def fitted(typed):
    return pk.find_k(text_file(typed), roles={"store": "category", "member": "category"}, **QUICK)


@pytest.fixture(scope="module")
def model(fitted, tmp_path_factory):
    fitted.save(path := tmp_path_factory.mktemp("model") / "m.paretok")
    return pk.load(path)


def test_the_file_keeps_the_whole_schema(fitted, model):
    assert [each.coding for each in model.schema.fields] == [
        each.coding for each in fitted.data.used
    ]
    assert model.columns == fitted.data.names


ODD_CELLS = ["", "abc", "inf", "3.5", "1,200", "132 lb", "$5", "True", "2.0", "7", "1e300"]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.lists(st.sampled_from(ODD_CELLS), min_size=6, max_size=6), min_size=1, max_size=4)
)
def test_no_row_changes_what_another_gets(typed, model, rows):
    batch = pd.concat([typed[1:3], pd.DataFrame(rows, columns=typed.columns)])
    batch.insert(0, "n", "x")  # so that no row is blank, or passes for a header
    batch = pd.DataFrame(batch.to_numpy(), columns=batch.columns)
    together = model.apply(batch).iloc[:, -3:]
    alone = pd.concat(model.apply(batch[i : i + 1]).iloc[:, -3:] for i in range(len(batch)))
    assert together.to_numpy().tolist() == alone.to_numpy().tolist()


def test_each_known_row_alone_gets_its_label_and_has_no_problem(typed, fitted, model):
    for i in range(6):
        for row in (text_file(typed[i : i + 1]), typed.iloc[i], typed.iloc[i].to_dict()):
            found = model.apply(row)
            assert found[["cluster", "novel", "problem"]].to_numpy().tolist() == [
                [fitted.labels[i], False, ""]
            ]


def test_the_decimal_mark_is_remembered_unless_a_foreign_file_proves_another(typed, model):
    row = typed[1:2].assign(Length="3,012")
    assert model.apply(text_file(row)).Length.tolist() == [3.012]
    points = typed[:2].assign(Length=["0.812", "3.012"])
    assert model.apply(text_file(points, ",")).Length.tolist() == [0.812, 3.012]
    assert model.apply(text_file(points[1:]), decimal=".").Length.tolist() == [3.012]


@pytest.mark.parametrize("other", ["20.5", '"20,5"'])
def test_a_comma_file_has_decimal_points_whatever_its_other_rows_hold(typed, model, other):
    plain = pk.find_k(pd.DataFrame({"Length": 0.5 + GROUP + np.arange(N) / 999}), **QUICK).model
    head, rest = ",".join(typed), ",".join(typed.iloc[1, 1:])
    for each in (model, plain):
        found = each.apply(Upload("new.csv", f"{head}\n3.012,{rest}\n{other},{rest}\n".encode()))
        assert found.Length.tolist() == [3.012, 20.5]
    doubtful = plain.apply(pd.DataFrame({"Length": ["1.125", "1,125"]}))
    assert doubtful.cluster.tolist()[1] == -1 and doubtful.problem[0] == ""


def test_records_and_numbered_columns_are_matched_by_name():
    known = pd.DataFrame(pk.datasets.blobs(60)[0], columns=["x0", "x1"])
    result = pk.find_k(known, **QUICK)
    assert_array_equal(result.predict(known[["x1", "x0"]]), result.labels)
    assert result.predict({**known.iloc[0], "tags": [1, 2, 3]}).tolist() == [result.labels[0]]
    with pytest.warns(UserWarning, match="Skipped 'tbd, tbd'"):
        result.predict(Upload("new.csv", b"x0,x1\ntbd,tbd\n1.5,2\n3,4\n"))


def test_rows_are_matched_by_position_only_for_lack_of_keys_and_never_silently():
    data = pd.DataFrame(pk.datasets.blobs(90)[0], columns=["x", "y"])
    keyed = data.assign(customer_id=range(1000, 1090))
    shuffled = keyed.sample(frac=1, random_state=0, ignore_index=True)
    result, plain = pk.find_k(keyed, columns=["x", "y"], **QUICK), pk.find_k(data, **QUICK)
    assert "100% stayed" in result.moves(shuffled).verdict
    assert result.compare(pk.find_k(shuffled.set_index("customer_id"), **QUICK)).ari == 1
    assert "by their position" in plain.moves(data).verdict
    assert "by their position" in plain.compare(plain).verdict
    with pytest.raises(ValueError, match="90 and 89 rows"):
        plain.moves(data[1:].reset_index(drop=True))


def test_a_blank_among_integer_categories_spoils_no_other_row():
    rng = np.random.default_rng(0)
    known = pd.DataFrame({name: 2 * GROUP + rng.integers(3, size=N) for name in "abcde"})
    result = pk.find_k(known, roles=dict.fromkeys(known, "category"), **QUICK)
    new = known.astype(float)
    new.iloc[0] = np.nan
    for rows in (new, text_file(new.assign(n=1), ",")):
        labels, novel = result.model.predict_with_novel(rows)
        assert_array_equal(labels[1:], result.labels[1:])
        assert not novel[1:].any()


@pytest.mark.parametrize(
    ("column", "cell", "words", "novel"),
    [
        ("mass", "132 lb", "'mass' holds '132 lb', which is not a number in kg", False),
        ("price", "$290", "'price' holds '$290', which is not a number in €", False),
        ("mass", "9O", "'mass' holds '9O'", False),
        ("mass", "", "'mass' is missing. Gaps were filled", False),
        ("Length", "inf", "'Length' holds 'inf', which is out of range", True),
        ("store", "9", "'store' holds '9', a new category", True),
        ("visits", "999", "no answer of its scale", False),
    ],
)
def test_a_bad_cell_is_named_in_its_own_row(typed, fitted, model, column, cell, words, novel):
    rows = typed[:4].copy()
    rows.loc[1, column] = cell
    found = model.apply(text_file(rows))
    assert words in found.problem[1] and found.problem.drop(1).tolist() == [""] * 3
    assert found.novel.tolist() == [False, novel, False, False]
    assert_array_equal(found.cluster, fitted.labels[:4])
    assert found[column].astype(str)[1] in (cell, np.nan) or not cell


def test_a_blank_column_is_told_for_every_row(typed, model):
    found = model.apply(text_file(typed[:5].assign(price="")))
    assert found.problem.str.contains("'price' is missing").all()


def test_a_number_falls_in_its_band_and_names_match_in_any_case(typed, model):
    top = typed[typed.visits == "3+"]
    found = model.apply(top.assign(visits=7).rename(columns=str.upper))
    assert_array_equal(found.cluster, model.predict(top))
    assert not found.problem.any() and not found.novel.any() and found.index.equals(top.index)


def test_a_header_alone_is_refused(typed, model):
    with pytest.raises(ValueError, match="header but no rows"):
        model.apply(text_file(typed[:0]))


def test_a_zero_in_a_logged_column_does_not_outvote_the_others():
    rng = np.random.default_rng(0)
    known = pd.DataFrame(rng.normal(4 * GROUP[:, None], 1, (N, 4)), columns=list("abcd"))
    known["spend"] = rng.lognormal(3 + GROUP, 1)
    result = pk.find_k(known, **QUICK)
    assert "Took logs of spend (skewed)." in result.notes
    assert_array_equal(result.predict(known.assign(spend=0)), result.labels)


def test_another_result_is_matched_by_index_or_by_name():
    data = pd.DataFrame(pk.datasets.blobs(90)[0], columns=["x", "y"])
    named = data.assign(who=[f"p{i}" for i in range(90)])
    for table, reset in ((data, False), (named, True)):
        result, shuffled = (
            pk.find_k(table, n_sim=19),
            table.sample(frac=1, random_state=0, ignore_index=reset),
        )
        assert result.k > 1 and result.compare(pk.find_k(shuffled, n_sim=19)).ari == 1
        assert result.compare(pk.find_k(shuffled[:80], n_sim=19)).crosstab.sum(axis=None) == 80


def test_labelling_takes_less_memory_than_the_features_of_all_rows():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.integers(40, size=(40_000, 12))).add_prefix("q").map("level {}".format)
    model = pk.find_k(rows[:200], method="thesis", n_sim=3).model
    tracemalloc.start()
    model.predict(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000 * 480 * 8


def test_the_command_line_takes_roles_and_tells_problems(typed, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed.drop(columns="price").assign(名前=[f"顧客{i}" for i in range(N)]).to_csv(
        "known.csv", sep=";", index=False, encoding="shift_jis"
    )
    options = ["--role", "store=category", "--role", "member=outcome", "--weight", "mass=2"]
    assert main(["known.csv", "--encoding", "shift_jis", *options, "--json", "--save", "m"]) == 0
    printed = capsys.readouterr().out
    assert (
        '"store": "category"' in printed
        and '"member": "outcome"' in printed
        and "mass (2)" in printed
    )
    typed[:2].assign(mass=["60 kg", "132 lb"]).to_csv("new.csv", sep=";", index=False)
    assert main(["apply", "m", "new.csv", "--labels", "out.csv"]) == 0
    assert "Data row 2: Column 'mass' holds '132 lb'" in capsys.readouterr().out
    assert pd.read_csv("out.csv", sep=";").problem.notna().tolist() == [False, True]


@pytest.mark.parametrize(("cell", "cause"), [(b"\xff", "not UTF-8"), (10**400, "too large")])
def test_an_unreadable_cell_is_refused_only_in_a_column_that_is_used(cell, cause):
    result = pk.find_k({"a": GROUP + np.linspace(0, 0.1, N)}, **QUICK)
    with pytest.raises(ValueError, match=cause):
        result.predict({"a": cell})
    new = pd.DataFrame({"a": [0.0], "other": pd.Series([cell], dtype=object)})
    assert result.predict(new).tolist() == [result.labels[0]]
