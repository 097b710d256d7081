import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from paretok_widgets.cli.lab import FIRST_LESSON

ROOT = Path(__file__).parents[2]
BINDER = ROOT / "binder"
LOCK = tomllib.loads((ROOT / "uv.lock").read_text())
STALE = "Run the command at the top of binder/pins.txt."


def pins():
    lines = (BINDER / "pins.txt").read_text().splitlines()
    requirements = [Requirement(line) for line in lines if not line.startswith("#")]
    return {(canonicalize_name(r.name), str(r.specifier).removeprefix("==")) for r in requirements}


def test_every_pin_is_the_locked_version():
    assert pins() <= {(p["name"], p["version"]) for p in LOCK["package"]}, STALE


def test_everything_that_the_package_needs_is_pinned():
    pinned = {name for name, _ in pins()}
    needed = {
        dependency["name"]
        for package in LOCK["package"]
        if package["name"] in {*pinned, "paretok-widgets"}
        for dependency in package.get("dependencies", [])
    }
    assert needed <= pinned, STALE


def test_the_python_is_one_that_the_lock_covers():
    [version] = re.findall(r"python=(\S+)", (BINDER / "postBuild").read_text())
    assert version in SpecifierSet(LOCK["requires-python"])


def test_the_workspace_opens_the_first_lesson():
    layout = json.loads((BINDER / "workspace.json").read_text())["data"]
    path = layout[layout["layout-restorer:data"]["main"]["current"]]["data"]["path"]
    assert (ROOT / path).samefile(ROOT / "notebooks" / FIRST_LESSON)


def test_start_hands_its_settings_to_the_session():
    assert os.access(BINDER / "postBuild", os.X_OK)
    command = [BINDER / "start", "printenv", "NUMBA_CPU_NAME"]
    assert subprocess.check_output(command, text=True) == "generic\n"


def test_start_runs_the_server_of_the_environment_that_was_built(tmp_path):
    [place] = re.findall(r"prefix=\$CONDA_DIR/(\S+)", (BINDER / "postBuild").read_text())
    server = tmp_path / place / "bin/jupyter-lab"
    server.parent.mkdir(parents=True)
    server.symlink_to(shutil.which("echo"))
    env = os.environ | {"CONDA_DIR": str(tmp_path)}
    command = [BINDER / "start", "bash", "-c", "command -v jupyter-lab"]
    assert subprocess.check_output(command, env=env, text=True) == f"{server}\n"


def test_only_binders_copy_of_a_lesson_warns_that_work_is_lost(tmp_path):
    lessons = sorted(shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks").glob("*.ipynb"))
    assert not [path.name for path in lessons if "not kept" in path.read_text("utf-8")]
    subprocess.run([sys.executable, BINDER / "add_notice.py"], cwd=tmp_path, check=True)
    assert all("not kept" in nbformat.read(path, 4).cells[0].source for path in lessons)
