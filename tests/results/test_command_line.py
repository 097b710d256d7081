import json
from unittest.mock import patch

import pytest

import paretok_widgets as pk
from paretok_widgets.cli import main
from paretok_widgets.model.stage import Stage
from paretok_widgets.tables import Schema

QUICK = ["old.csv", "--exclude", "salary", "--method", "thesis", "--n-sim", "3"]


@pytest.fixture(autouse=True)
def folder(shoppers, result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shoppers.to_csv("old.csv")
    result.save("saved.paretok")
    return tmp_path


def test_one_command_describes_reports_and_saves(folder, capsys):
    assert main([*QUICK, "--k", "4", "--report", "r.html", "--save", "m.paretok"]) == 0
    printed = capsys.readouterr().out
    same = pk.find_k("old.csv", exclude=["salary"], method="thesis", n_sim=3, k=4)
    assert all(each.sentence in printed for each in same.describe())
    assert "by hand" in printed and "by hand" in (folder / "r.html").read_text("utf-8")
    assert pk.load("m.paretok").predict("old.csv").tolist() == same.labels.tolist()

    assert main([*QUICK, "--k", "4", "--json", "--labels", "out.csv"]) == 0
    assert set(pk.read_table("out.csv")["k_chosen_by_hand"]) == {4}
    summary = json.loads(capsys.readouterr().out)
    assert summary["by_hand"] and len(summary["descriptions"]) == summary["k"] == 4


def test_k_takes_a_range(folder, capsys):
    assert main(["old.csv", "--exclude", "salary", "--n-sim", "19", "--k", "4-6", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    same = pk.find_k("old.csv", exclude=["salary"], n_sim=19, k=range(4, 7))
    assert (summary["k"], summary["best_k"], summary["verdict"]) == (same.k, same.k, same.verdict)
    with pytest.raises(SystemExit):
        main(["old.csv", "--k", "4..6"])
    assert "a range such as 3-8" in capsys.readouterr().err


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_apply_labels_new_rows_and_marks_the_novel(result, newcomers, kind, count, capsys):
    new = newcomers[:count].reset_index()
    new.loc[0, "spend"] = 90_000.5
    form = {"xlsx": "excel"}.get(kind, kind)
    getattr(new, f"to_{form}")(f"new.{kind}", index=False)
    assert (
        main(["apply", "saved.paretok", f"new.{kind}", "--labels", f"out.{kind}", "--k", "4"]) == 0
    )
    written = pk.read_table(f"out.{kind}")
    assert list(written) == [*new, "k_chosen_by_hand", "problem", "novel", "cluster"]
    assert written["cluster"].tolist() == result.predict(new, 4).tolist()
    assert [*map(str, written["novel"])] == [*map(str, result.novel(new))]
    assert str(written["novel"][0]) == "True"
    assert "k = 4, chosen by hand" in capsys.readouterr().out


def test_apply_reads_and_matches_the_rows_once():
    with (
        patch.object(Schema, "read", autospec=True, side_effect=Schema.read) as read,
        patch.object(Stage, "match", autospec=True, side_effect=Stage.match) as match,
    ):
        assert main(["apply", "saved.paretok", "old.csv", "--labels", "out.csv"]) == 0
    assert read.call_count == match.call_count == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*QUICK, "--k", "0"], "k must be"),
        ([*QUICK, "--save", "old.csv"], "never overwritten"),
        ([*QUICK, "--report", "r.pdf"], ".html"),
        ([*QUICK, "--save", "a.csv", "--labels", "./a.csv"], "same name"),
        (["apply", "old.csv", "saved.paretok", "--labels", "a.csv"], "not a paretok model"),
        (["apply", "saved.paretok", "old.csv", "--labels", "old.csv"], "never overwritten"),
        (["apply", "saved.paretok", "old.csv", "--k", "40"], "from 1 to 6"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(folder, arguments, message, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
