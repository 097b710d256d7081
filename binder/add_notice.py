"""Put what students must know about Binder at the top of each lesson, in Binder's copy only."""

from pathlib import Path

import nbformat

NOTICE = (
    "> **On Binder your work is not kept.** The session and all its files are discarded when you "
    "leave, or after about ten idle minutes. To keep a notebook, save it and choose "
    "**File ▸ Download**. To go on later, drag it into the file list of a new session. Memory "
    "holds two lessons at once, so **close each tab** when you have finished with it. Binder is a "
    "public service: upload no confidential data."
)

for path in Path("notebooks").glob("*.ipynb"):
    notebook = nbformat.read(path, as_version=4)
    if notebook.cells[0].source != NOTICE:
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(NOTICE))
        nbformat.write(notebook, path)
