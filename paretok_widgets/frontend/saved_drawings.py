"""The Sandbox drawings that the kernel's notebook holds.

`labextension/` keeps each in its cell's metadata. Where that extension is missing, they are only
in the outputs, and are read from the file that Jupyter names in JPY_SESSION_NAME. Run All clears
every output at once, so the file is also read as soon as the package is imported.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

lazy from IPython.display import display

from .messages import Message

FIELD = "paretok_drawings"  # in the metadata of a cell or an output


def _in_file() -> dict[str, Any]:
    drawings: dict[str, Any] = {}
    with suppress(AttributeError, KeyError, OSError, TypeError, ValueError):  # none, or damaged
        text = Path(os.environ["JPY_SESSION_NAME"]).read_text("utf-8")
        for cell in json.loads(text)["cells"] if FIELD in text else ():
            for output in cell.get("outputs", ()):
                drawings |= output.get("metadata", {}).get(FIELD, {})
    return drawings


_AT_IMPORT = _in_file()


def in_outputs(key: str) -> Any:
    """Return what the notebook's file holds under `key`, or None."""
    return (_AT_IMPORT | _in_file()).get(key)


def in_cell(message: Message, place: str) -> Any:
    """Return what the running cell's metadata holds under `place`, or None."""
    drawings = message.metadata.get(FIELD)
    return drawings.get(place) if isinstance(drawings, dict) else None


def send_to_page(metadata: dict[str, Any]) -> None:
    """Hand drawings to the extension. No output has this id, so all else ignores the message."""
    display({}, raw=True, metadata=metadata, display_id=FIELD, update=True)
