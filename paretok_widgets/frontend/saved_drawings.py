"""The Sandbox drawings in the kernel's notebook, whose file Jupyter names in JPY_SESSION_NAME.

Run All clears every output at once, so an autosave can empty the file before a Sandbox's turn
comes. The file is therefore also read as soon as the package is imported.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

FIELD = "paretok_drawings"  # in an output's metadata


def _in_file() -> dict[str, str]:
    drawings: dict[str, str] = {}
    with suppress(AttributeError, KeyError, OSError, TypeError, ValueError):  # none, or damaged
        text = Path(os.environ["JPY_SESSION_NAME"]).read_text("utf-8")
        for cell in json.loads(text)["cells"] if FIELD in text else ():
            for output in cell.get("outputs", ()):
                drawings |= output.get("metadata", {}).get(FIELD, {})
    return drawings


_AT_IMPORT = _in_file()


def saved_drawings() -> dict[str, str]:
    """Return each drawing's points as JSON, by its place."""
    return _AT_IMPORT | _in_file()
