"""Run the notebooks and store their outputs: `python notebooks/regenerate.py [NOTEBOOK ...]`."""

import argparse
import io
import time
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from paretok_widgets import datasets
from paretok_widgets.lessons.replication import outcomes_by_seed

FOLDER = Path(__file__).parent
SEEDS = range(10)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_LIVE_VIEW = "application/vnd.jupyter.widget-view+json"


def regenerate(path: Path) -> None:
    """Run one notebook, and keep only what reads well without a kernel."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = {"kernelspec": _KERNEL}
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    client.execute(cwd=path.parent)
    notebook.metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_still(out) for out in cell.outputs if out.get("name") != "stderr"]
    nbformat.write(notebook, path)


def _still(output: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Drop a widget's live view, which would hide its picture, and shrink pictures."""
    data = output.get("data", {})
    data.pop(_LIVE_VIEW, None)
    if "image/png" in data:
        picture, small = Image.open(io.BytesIO(b64decode(data["image/png"]))), io.BytesIO()
        picture = picture.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
        picture.save(small, "png", optimize=True)
        data["image/png"] = b64encode(small.getvalue()).decode()
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    parser.add_argument("--seeds", action="store_true", help="first redo data/thesis-seeds.csv")
    given = parser.parse_args()
    if given.seeds:
        table = outcomes_by_seed(datasets.published().index, SEEDS)
        table.to_csv(FOLDER / "data" / "thesis-seeds.csv")
    everything = [*FOLDER.glob("*.ipynb"), *FOLDER.glob("solutions/*.ipynb")]
    for path in given.notebooks or sorted(everything):
        started = time.perf_counter()
        regenerate(path)
        print(f"{path.name}: {time.perf_counter() - started:.0f} s, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
