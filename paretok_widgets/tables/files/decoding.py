"""A file's bytes as lines of text."""

import re
from typing import BinaryIO

from charset_normalizer import from_bytes

from ...limits import check_shape
from ...pacing import paced
from .layout import HEAD_ROWS

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_HEAD = 4096  # characters, among which a binary file is all but sure to have a control code
_ADVICE = (
    "Name its encoding, as in --encoding shift_jis or encoding='shift_jis', "
    "or save it as UTF-8 CSV."
)


def read_text(file: BinaryIO, encoding: str | None) -> str:
    """Return the file's text, every line ending in a line feed, and the last not blank."""
    n_lines = sum(block.count(b"\n") for block in paced(iter(lambda: file.read(1 << 20), b"")))
    check_shape(n_lines - HEAD_ROWS, 1)  # before the file is in memory
    file.seek(0)
    text = _decoded(file.read(), encoding) if encoding else _guessed(file.read())
    if re.match(r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<html|<table)', text):
        raise ValueError("It looks like JSON, XML or HTML. Save the table as CSV.")
    for odd, plain in (("\0", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")):
        text = text.replace(odd, plain) if odd[0] in text else text  # a quick search first
    return text.rstrip(" \n") + "\n"


def _decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"There is no text encoding {encoding!r}. {_ADVICE}") from None
    except UnicodeError as error:
        raise ValueError(f"It is not in the encoding {encoding!r}: {error}.") from None


def _guessed(content: bytes) -> str:
    match = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,  # a cell that says "charset=…" declares nothing
        # A table is no prose, so as little as possible is judged, and nothing is too messy.
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
    ).best()
    if match is None or re.search("[\x01-\x08]", (text := str(match))[:_HEAD]):
        raise ValueError(f"It is not text in UTF-8, UTF-16 or Windows-1252. {_ADVICE}")
    return text
