"""Where a widget's data came from: what to call it on the screen, and in code."""

import os
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from IPython import get_ipython

from ..tables import Upload


@dataclass(frozen=True, eq=False)
class Origin:
    code: str = "data"  # the data as Python's arguments to `find_k`
    remark: str = "Replace `data` with your table."  # what a reader must do for that to run
    example: str = ""  # its title
    name: str = ""  # of a file
    upload: Upload | None = None
    sheets: tuple[str, ...] = ()  # all those of an uploaded workbook
    sheet: str | None = None
    decimal: str | None = None
    encoding: str | None = None

    @property
    def reading(self) -> dict[str, Any]:
        """How the file is read, as the keywords of `read_table`."""
        return {"sheet": self.sheet, "decimal": self.decimal, "encoding": self.encoding}


def origin_of(data: Any) -> Origin:
    """Name what was passed to a widget: by its path, or by the notebook's variable for it."""
    if isinstance(data, str | os.PathLike):
        return Origin(repr(os.fspath(data)), remark="", name=PurePath(data).name)
    variables = shell.user_ns if (shell := get_ipython()) else {}
    names = [name for name, value in variables.items() if value is data and name[0] != "_"]
    return Origin(names[0], remark="") if names else Origin()


def file_origin(name: str, **reading: Any) -> Origin:
    """Name a file whose folder is unknown, or is not the reader's to know."""
    stated = "".join(f", {key}={value!r}" for key, value in reading.items() if value)
    remark = "Run this in the folder of your file, or give its path."
    return Origin(f"{name!r}{stated}", remark, name=name, **reading)
