"""`paretok FILE`, as a user runs it."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import paretok_widgets as pk
from paretok_widgets.cli import analyse, main
from paretok_widgets.cli.terminal import say

X, Y = pk.datasets.blobs(90)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame({"id": [f"{i:03}" for i in range(90)], "a": X[:, 0], "b, cm": X[:, 1]})
    frame.to_csv("data.csv", index=False)
    return frame


@pytest.fixture
def paretok(capsys):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def files():
    return sorted(path.name for path in Path().iterdir())


def test_by_default_it_prints_the_verdict_and_draws_a_picture(paretok):
    status, out, _ = paretok("data.csv")
    assert status == 0
    assert out.startswith("3 separated clusters of 30, 30 and 30 rows")
    result = pk.find_k("data.csv")
    sentences = [each.sentence for each in result.describe()]
    lines = [result.verdict, *sentences, *result.notes, "Picture: data.paretok.png"]
    assert out.splitlines() == lines
    assert Path("data.paretok.png").read_bytes().startswith(b"\x89PNG")


def test_json_counts_the_rows_and_writes_nothing(paretok, data):
    data.assign(a=data.a.mask(data.index == 0)).to_csv("data.csv", index=False)
    answer = json.loads(paretok("data.csv", "--json")[1])
    assert (answer["k"], answer["n_rows"], answer["n_rows_used"]) == (3, 90, 89)
    assert sorted(answer["sizes"]) == [29, 30, 30]
    assert answer["columns"] == ["a", "b, cm"]
    assert answer["p_value"] == pk.find_k("data.csv").p_value
    assert files() == ["data.csv"]


def test_labels_follow_the_users_own_rows(paretok, data):
    answer = json.loads(paretok("data.csv", "--json", "--labels", "o.csv", "--plot", "o.svg")[1])
    written = pd.read_csv(answer["labels"], dtype=str)
    assert written.id.tolist() == data.id.tolist()
    assert pd.factorize(written.cluster)[0].tolist() == Y.tolist()
    assert "<svg" in Path(answer["plot"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "read", "first", "warning"),
    [
        ("o.csv", pd.read_csv, "'=A1", "paretok: 90 cells got an apostrophe"),
        ("o.xlsx", lambda name: pd.read_excel(name, engine="openpyxl"), "=A1", ""),
        ("o.parquet", pd.read_parquet, "=A1", ""),
    ],
)
def test_labels_in_each_format(paretok, data, name, read, first, warning):
    data.assign(id="=A1").to_csv("data.csv", index=False)
    status, _, err = paretok("data.csv", "--json", "--labels", name)
    assert (status, read(name).id[0]) == (0, first)
    assert pd.factorize(read(name).cluster)[0].tolist() == Y.tolist()
    assert "".join(re.findall(".*apostrophe", err)) == warning


def test_options_reach_find_k(paretok, monkeypatch):
    seen = {}

    def spy(table, **options):
        seen.update(options, columns=table.columns)
        raise ValueError("enough")

    monkeypatch.setattr(analyse, "find_k", spy)
    options = "--method thesis --k-max 4 --n-neighbors 5 --n-sim 9 --scale no --metric cosine"
    more = "--alpha 0.1 --seed 7 --n-jobs 1"
    paretok("data.csv", *options.split(), *more.split(), "--columns", '"b, cm",id')
    assert seen == {
        "method": "thesis",
        "k_max": 4,
        "n_neighbors": 5,
        "n_sim": 9,
        "scale": False,
        "metric": "cosine",
        "alpha": 0.1,
        "random_state": 7,
        "n_jobs": 1,
        "progress": False,
        "columns": ("b, cm", "id"),
    }


def test_sheet_and_decimal_reach_the_reader(paretok):
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"first": X[:, 0]}).to_excel(book, sheet_name="one")
        pd.DataFrame({"second": ["1,234", "2,345", "9,876"]}).to_excel(book, sheet_name="two")
    assert "could mean" in paretok("book.xlsx", "--sheet", "two")[2]
    _, out, _ = paretok("book.xlsx", "--json", "--sheet", "two", "--decimal", "comma")
    assert json.loads(out)["columns"] == ["second"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required: FILE"),
        ("absent.csv", "No such file"),
        ("data.csv --k-max many", "invalid int"),
        ("data.csv --k-max 0", "k_max must be"),
        ("data.csv --n-sim 1000000", "n_sim must be at most"),
        ("data.csv --columns c", "no column 'c'"),
        ("data.csv --labels ./data.csv", "input file"),
        ("data.csv --plot data.csv", "input file"),
        ("data.csv --labels absent/out.csv", "folder does not exist"),
        ("data.csv --labels out.xls", "ending in .csv"),
        ("data.csv --k-m 3", "unrecognized arguments: --k-m"),
        ("lab --no-b", "unrecognized arguments: --no-b"),
        ("data.csv --plot out.doc", "ending in .png"),
    ],
)
def test_a_mistake_gets_one_line_before_any_answer(paretok, arguments, cause):
    status, out, err = paretok(*arguments.split())
    assert status != 0
    assert out == ""
    assert cause in err
    assert len(err.splitlines()) == 1
    assert files() == ["data.csv"]


def test_no_place_for_the_default_picture_does_not_lose_the_answer(paretok):
    Path("data.paretok.png").mkdir()
    status, out, err = paretok("data.csv")
    assert (status, out[:20]) == (0, "3 separated clusters")
    assert "No picture" in err


def test_ctrl_c_exits_cleanly(paretok, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(analyse, "find_k", interrupted)
    assert paretok("data.csv") == (130, "", "paretok: Stopped.\n")


@pytest.mark.filterwarnings("ignore:Glyph")
def test_control_characters_do_not_reach_the_terminal(paretok, data):
    data.rename(columns={"a": "\x1b[2Ja"}).to_csv("data.csv", index=False)
    _, out, err = paretok("data.csv")
    assert r"\x1b[2Ja" in out
    assert "\x1b" not in out + err


def test_an_ascii_terminal_gets_escapes():
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    say("é", stream)
    assert stream.buffer.getvalue().strip() == rb"\xe9"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"numpy"}), (["data.csv", "--json"], {"sklearn", "matplotlib", "ipywidgets"})],
)
def test_a_new_process_imports_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "paretok_widgets", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & unwanted
