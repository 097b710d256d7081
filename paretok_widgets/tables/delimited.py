"""Delimited text, split into cells that stay exactly as they were typed."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from statistics import mode
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv
from charset_normalizer import from_bytes

from ..limits import check_shape
from .cells import Cells
from .layout import HEAD_COLUMNS, HEAD_ROWS, Row, find_layout, tidy
from .numerals import is_number

_DELIMITERS = "\t;|, "  # on a tie, the earlier wins
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_TEXT = pd.StringDtype("pyarrow")


def read_delimited(file: BinaryIO) -> Cells:
    text = _read_text(file)
    lines = [line[0] for line in islice(re.finditer(".*\n", text), HEAD_ROWS)]
    delimiter = max(_DELIMITERS, key=lambda candidate: _plausibility(lines, candidate))
    if delimiter == " ":
        text = re.sub(r"(?m)^[ #%]+| +$", "", text.replace("\t", " "))
    check_shape(1, max(line.count(delimiter) for line in lines) if delimiter != " " else 1)

    head = list(islice(_rows(text, delimiter), HEAD_ROWS))
    layout = find_layout([row for _, row in head])
    rows = [row for _, row in head[layout.start :] if row]
    widths = [len(row) for row in rows] or [1]
    width = mode(widths)
    if layout.header:
        if set(widths) == {len(layout.header) + 1} and _have_row_names(rows):
            layout.header.insert(0, "")
        width = len(layout.header)
    n_above = head[layout.start - 1][0] if layout.start else 0
    n_lines = text.count("\n") - n_above
    check_shape(n_lines, width)

    body = _split_quickly(text, delimiter, width, n_above)
    if body is None or len(body) != n_lines:
        body = _split_carefully(text, delimiter, width, layout.start)
    return tidy(body, layout, delimiter)


def _read_text(file: BinaryIO) -> str:
    """The file's text, every line ending in a line feed."""
    n_lines = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    check_shape(n_lines - HEAD_ROWS if n_lines > HEAD_ROWS else 1, 1)
    file.seek(0)
    match = from_bytes(file.read(), cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or re.search("[\x01-\x08]", (text := str(match))[:4096]):
        raise ValueError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 CSV.")
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<html|<table)', text):
        raise ValueError("It looks like JSON, XML or HTML. Save the table as CSV.")
    return text.lstrip("\ufeff").rstrip("\n\x1a") + "\n"


def _plausibility(lines: list[str], delimiter: str) -> tuple[float, ...]:
    """How table-like the lines are when split this way; larger is better.

    In order: rows hold numbers, a header of their width precedes them, few cells are anything
    but numbers, and rows agree in width. A delimiter that never occurs stands for one column.
    """
    starts = (line[:2000].strip(" \n") for line in lines if line.strip())
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in starts]
    numbers = [[is_number(cell) for cell in row[:HEAD_COLUMNS]] for row in rows]
    data = [index for index, found in enumerate(numbers) if any(found)]
    if 3 * len(data) <= len(rows) - 1 or not data:
        return (0, bool(rows) and len(rows[-1]) > 1 and delimiter != " ", len(data))
    width = mode(len(numbers[index]) for index in data)
    regular = [index for index in data if len(numbers[index]) == width]
    has_header = regular[0] > 0 and len(numbers[regular[0] - 1]) == width
    share = sum(sum(numbers[index]) for index in regular) / (width * len(regular))
    splits = width > 1
    return (1, has_header, share, has_header and splits, len(regular), splits)


def _have_row_names(rows: list[Row]) -> bool:
    """R writes each row's name first, and no header cell above it."""
    names = [row[0] for row in rows]
    counts = names == [str(n + 1) for n in range(len(names))] or not any(map(is_number, names))
    return counts and len(set(names)) == len(names) and any(row[-1].strip() for row in rows)


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, Row]]:
    """Each row, with the number of the line that it ends on."""
    lines = (line[0] for line in re.finditer(".*\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    last_good = 0
    try:
        for row in reader:
            last_good = reader.line_num
            yield last_good, row
    except csv.Error as error:
        raise ValueError(
            f'Line {last_good + 1:,} has an unmatched quote (") or an overlong cell: {error}.'
        ) from error


def _split_quickly(text: str, delimiter: str, width: int, n_above: int) -> pd.DataFrame | None:
    """Arrow's parser, or None where rows differ in length or quotes are padded."""
    if '"' in text and f'{delimiter} "' in text:
        return None
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            io.BytesIO(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names, skip_rows=n_above, block_size=1 << 23),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    return table.to_pandas(types_mapper=lambda _: _TEXT).set_axis(range(width), axis="columns")


def _split_carefully(text: str, delimiter: str, width: int, start: int) -> pd.DataFrame:
    """Pad short rows, and refuse those whose cells cannot be matched to the columns."""

    def fitted() -> Iterator[Row]:
        for line, row in islice(_rows(text, delimiter), start, None):
            if len(row) != width:
                if row and row[0].startswith("# "):
                    continue
                if any(cell.strip() for cell in row[width:]):
                    raise ValueError(
                        f"Line {line:,} has {len(row)} cells, but the table has {width} columns. "
                        f"Put quotes around any value that contains {delimiter!r}."
                    )
                row = (row + [""] * width)[:width]
            yield row

    rows = fitted()
    blocks = iter(lambda: list(islice(rows, 1 + 500_000 // width)), [])  # bounds the memory
    frames = [pd.DataFrame(block, dtype=_TEXT) for block in blocks]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
