"""The committed notebooks as files, and the strictness of the check that runs them."""

import re
import subprocess
import sys
from pathlib import Path
from shutil import copy, copytree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from paretok_widgets.cli import main

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "notebooks"
NOTEBOOKS = sorted([*FOLDER.glob("*.ipynb"), *FOLDER.glob("solutions/*.ipynb")])


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
class TestEveryNotebook:
    def test_has_every_cell_run_and_none_excused(self, path):
        cells = code_cells(path)  # nbval compares nothing for a cell that was stored unrun
        assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
        assert "nbval" not in "".join(f"{c.source}{c.metadata}" for c in cells).lower()

    def test_is_small_and_shows_pictures_without_a_kernel(self, path):
        text = path.read_text("utf-8")
        assert len(text) < 300_000
        assert '"image/png"' in text and "vnd.jupyter.widget" not in text
        assert "still running" not in text

    def test_links_to_files_that_exist(self, path):
        links = re.findall(r"\]\(([^)]+\.ipynb)\)", path.read_text("utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_solutions_solve_every_exercise():
    def feedback(path):
        cells = [cell for cell in code_cells(path) if "check(" in cell.source]
        return [cell.outputs[0].text.split()[0] for cell in cells]

    assert feedback(FOLDER / "solutions/6-solutions.ipynb") == ["Correct."] * 11
    assert feedback(FOLDER / "6-exercises.ipynb") == ["Not"] * 10


@pytest.mark.parametrize("pattern", [r"lead\s+measure\s+elbow ", r" 60 +0\.(4[5-9]|5[0-5]) "])
def test_the_stored_solutions_are_those_that_their_prose_explains(pattern):
    cells = code_cells(FOLDER / "solutions/6-solutions.ipynb")
    shown = [output.data["text/plain"] for c in cells for output in c.outputs if "data" in output]
    assert any(re.search(pattern, text) for text in shown), "Read the solution's prose again."


@pytest.mark.parametrize(
    ("lesson", "pattern"),
    [
        (1, r"^3 (overlapping groups|separated clusters)"),
        (1, r"\n0 +(0 +)*59( +0)*\n1 +(?=.*\b66\b).*\n2 +(0 +)*48( +0)*$"),
        (2, r"\n2 +0.0 .* False\n3 +0.0 .* True"),
        (3, r"Truth: k = 3\nThesis method: k = [^3]\nDefault method: k = 3"),
        (3, r"Truth: k = 2\nThesis method: k = 3\nDefault method: k = 2"),
        (3, r"\ndefault +(18|19|20) "),
        (4, r"overlapping blobs +4 +4 +4 +1 +[^4] +4\n"),
        (4, r"by\nmerged blobs +4 +1 +elbow\na group of three +3 +2 +\w+\niris +3 +2 +\w+$"),
        (5, r"^3 .* The count is (likely|uncertain)"),
        (5, r"the search found (?=.*2 clusters)(?=.*3 clusters)"),
        (5, r"island: .* more than chance explains.* sex.* may be chance"),
        (5, r"made-up 2: .* is missing.*\nmade-up 3: .*'19B'.*\nmade-up 4: .*Novel!"),
        (5, r"Inside it: .* no cluster structure"),
        (7, r"Spread 1: 3 separated.*\s+Spread 2.2: 3 overlapping.*\s+Spread 4: No cluster"),
        (7, r"Spread 4: .* To divide the rows anyway, choose k = "),
        (7, r"of the table, every cluster is (very )?stable(?=.* 3 clusters)(?=.* 1 cluster)"),
        (7, r"at k = 3, .*(doubtful|unstable)"),
        (7, r"at k = 2, .* every cluster is (very )?stable.* search found 1 cluster every time"),
    ],
)
def test_the_stored_results_are_those_that_the_prose_explains(lesson, pattern):
    (path,) = FOLDER.glob(f"{lesson}-*.ipynb")
    outputs = [output for cell in code_cells(path) for output in cell.outputs]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    assert any(re.search(pattern, text) for text in texts), "Read the lesson's prose again."


def test_a_changed_number_or_a_warning_fails_and_a_timing_notice_does_not(tmp_path):
    cells = code_cells(FOLDER / "1-start-here.ipynb")[:2]
    table = cells[1].outputs[0].data
    table["text/html"] = re.sub(r"<td>(\d+)", r"<td>1\1", table["text/html"], count=1)
    for number, source in enumerate(
        [
            "import warnings; warnings.warn('careful')",
            "_ = pk.find_k(wines, progress=True)",
            "from types import SimpleNamespace\n"
            "from paretok_widgets.frontend.compiling import CompileNotice\n"
            "from paretok_widgets.kernels.forest import root\n"
            "CompileNotice().on_start(SimpleNamespace(data={'dispatcher': root}))",
        ],
        start=3,
    ):
        cells.append(new_code_cell(source, execution_count=number))
    nbformat.write(new_notebook(cells=cells), tmp_path / "changed.ipynb")
    copy(FOLDER / "conftest.py", tmp_path)

    command = [sys.executable, "-m", "pytest", "-v", "-c", "pyproject.toml", tmp_path]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    outcomes = re.findall(r"Cell \d (?:<- \S+ )?(PASSED|FAILED)", report)
    assert outcomes == ["PASSED", "FAILED", "FAILED", "PASSED", "PASSED"], report


def test_the_commands_of_lesson_5_run_as_they_stand(tmp_path, monkeypatch):
    text = "\n".join(
        cell.source for cell in nbformat.read(FOLDER / "5-your-own-data.ipynb", 4).cells
    )
    commands = re.findall(r"^paretok (.*)", text, re.MULTILINE)
    copytree(FOLDER / "data", tmp_path / "data")
    (tmp_path / "results").mkdir()  # as the lesson has by then
    monkeypatch.chdir(tmp_path)
    assert [main(command.split()) for command in commands] == [0, 0]
