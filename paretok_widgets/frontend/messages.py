"""What a kernel can tell about the notebook in front of it, and notices that leave no trace."""

import io
import sys
from typing import Any, NamedTuple

lazy from IPython.display import display


class Message(NamedTuple):
    """The message from a front end that the kernel is answering. Outside a kernel it is blank."""

    id: str
    kind: str
    page: str  # changes when the browser's page is reloaded
    cell: str  # editors send it with a cell's code; nbconvert, nbval and Voilà do not
    metadata: dict[str, Any]  # JupyterLab sends the cell's own


def current_message() -> Message:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    parent = getattr(shell, "parent_header", None) or {}
    header = parent.get("header", {})
    name, kind, page = (header.get(field, "") for field in ("msg_id", "msg_type", "session"))
    metadata = parent.get("metadata", {})
    return Message(name, kind, page, metadata.get("cellId", ""), metadata)


def notice_stream() -> Any:
    """Return where to report a wait: standard error, but a notebook would keep that, in red."""
    message = current_message()
    by_script = message.kind == "execute_request" and not message.cell
    return PassingLine(message.id) if message.id and not by_script else sys.stderr


class PassingLine(io.TextIOBase):
    """One line under a cell, which each write replaces. Writing blanks removes it."""

    encoding = "utf-8"
    _latest = ""

    def __init__(self, message_id: str) -> None:
        self._name = f"paretok-{message_id}"
        self._shown = False

    def write(self, text: str) -> int:
        if self._shown or text.strip():
            there = self._shown or self._name == PassingLine._latest
            self._shown = True
            PassingLine._latest = self._name
            display({"text/plain": text.strip()}, raw=True, display_id=self._name, update=there)
        return len(text)
