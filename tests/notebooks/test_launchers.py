"""What `paretok lab` and `paretok app` do before they serve."""

import shutil
from pathlib import Path

import pytest

from paretok_widgets.cli import app, lab, main

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def test_copying_again_restores_what_is_missing_and_keeps_edits(tmp_path):
    total, kept = lab.copy_lessons(tmp_path)
    assert kept == 0 and not list(tmp_path.glob("*.py"))
    edited, deleted = tmp_path / lab.FIRST_LESSON, "data/flowers.csv"
    edited.write_text("my work")
    (tmp_path / deleted).unlink()

    assert lab.copy_lessons(tmp_path) == (1, total - 1)
    assert edited.read_text() == "my work"
    assert (tmp_path / deleted).read_bytes() == (NOTEBOOKS / deleted).read_bytes()


def test_students_get_no_solutions_and_earlier_ones_are_named_but_left(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(lab, "_serve", lambda *_: None)
    students = ["lab", str(tmp_path), "--students"]
    assert main(students) == 0 and "Solutions" not in capsys.readouterr().out
    assert (tmp_path / "6-exercises.ipynb").exists() and not (tmp_path / "solutions").exists()
    assert main(["lab", str(tmp_path)]) == main(students) == 0
    assert "Solutions from before" in capsys.readouterr().out
    assert (tmp_path / "solutions/6-solutions.ipynb").exists()


def test_a_failed_copy_leaves_no_half_file(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full_disk)
    with pytest.raises(ValueError, match="No space left"):
        lab.copy_lessons(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lab", "words.csv"], "Cannot copy the lessons"),
        (["lab", "--port", "70000"], "not a port"),
        (["app", "absent.csv"], "absent.csv"),
        (["app", "words.csv"], "no column of numbers"),
        (["app", "--sheet", "2024"], "need a FILE"),
    ],
)
def test_a_mistake_gets_one_line_and_no_server(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("words.csv").write_text("a,b\nx,y\nz,w\nu,v\n")
    with pytest.raises(SystemExit) as stop:
        raise SystemExit(main(arguments))
    [line] = capsys.readouterr().err.splitlines()
    assert stop.value.code and message in line


def test_the_app_says_how_to_get_voila(monkeypatch, capsys):
    monkeypatch.setattr(app, "find_spec", lambda _: None)
    assert main(["app"]) == 1
    assert "paretok-widgets[app]" in capsys.readouterr().err
