"""Delimited text, split into cells that stay exactly as they were typed."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from statistics import median, mode
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ...limits import check_shape
from ...pacing import LARGE_BLOCK, paced, row_blocks
from ..cells import Cells
from ..spelling import is_number, is_word
from .decoding import read_text
from .layout import HEAD_COLUMNS, HEAD_ROWS, Row, find_layout, skipped_note
from .tidying import tidy

_DELIMITERS = "\t;|, "  # on a tie, the earlier wins
_LINE_START = 2000  # characters of a line that are judged, so that wide files are quick too
_ROWS_PER_NUMERIC = 3  # at most, or the split has cut up the numbers or the file has few
_ROWS_PER_WORD = 10  # at least, in a single column; more words than that are prose
_TEXT = pd.StringDtype("pyarrow")


def read_delimited(file: BinaryIO, decimal: str | None, encoding: str | None) -> Cells:
    text = read_text(file, encoding)
    lines = [line[0] for line in islice(re.finditer(".*\n", text), HEAD_ROWS)]
    delimiter = max(_DELIMITERS, key=lambda candidate: _plausibility(lines, candidate, decimal))
    if delimiter == " ":
        text = "\n".join(line.strip(" ") for line in text.replace("\t", " ").split("\n"))
        text = re.sub(r"\n[#%] *", "\n", "\n" + text)[1:]  # as in numpy's "# x y"
    if delimiter == "\t" and "\t\t" in text:
        text = _without_padding(text)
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
    content = text.encode()
    n_lines = content.count(b"\n") - n_above
    check_shape(n_lines, width)

    has_padded_quotes = '"' in text and f'{delimiter} "' in text
    body = None if has_padded_quotes else _split_quickly(content, delimiter, width, n_above)
    comments: dict[int, Row] = {}
    if body is None or len(body) != n_lines:
        body, comments = _split_carefully(text, delimiter, width, layout.start)
    notes = skipped_note(list(comments.values()), "as comments")
    format = "tsv" if delimiter == "\t" else "csv"
    first = layout.start + 1
    if text.startswith("sep="):  # a spreadsheet hides that line
        first -= 1
    numbers = first + np.delete(np.arange(len(body) + len(comments)), list(comments))
    return tidy(Cells(body, notes, delimiter, decimal, format=format, row_numbers=numbers), layout)


def _plausibility(lines: list[str], delimiter: str, decimal: str | None) -> tuple[float, ...]:
    """How table-like the lines are when split this way: tests in order of weight, larger better.

    A delimiter that never occurs stands for a single column.
    """
    starts = [line[:_LINE_START].strip(" \n") for line in lines]
    rows = [
        next(csv.reader([start], delimiter=delimiter, skipinitialspace=True))[:HEAD_COLUMNS]
        for start in starts
    ]
    if delimiter == " " and any(_parts_words(starts, other) for other in ";|,"):
        return (False,)
    data = {index for index, row in enumerate(rows) if any(map(is_number, row))}
    if _ROWS_PER_NUMERIC * len(data) < sum(map(bool, rows)) or not data:
        return (False, len(rows[-1]) > 1 and delimiter != " ", len(data))
    width = mode(len(rows[index]) for index in sorted(data))
    regular = [index for index in data if len(rows[index]) == width]
    has_header = any(i and i - 1 not in data and len(rows[i - 1]) == width for i in regular)
    splits = width > 1
    lower = [row for row in rows[len(rows) // 2 :] if row]
    if splits:
        is_prose = delimiter == " " and any(len(row) != width for row in lower)
    else:
        is_prose = sum(is_word(row[0]) for row in lower) > 1 + len(lower) / _ROWS_PER_WORD
    has_padding = any(re.fullmatch(r"-?\d+,0\d+", start) for start in starts)  # as in 3,05
    cuts_numbers = delimiter == "," and (decimal == "," or (has_padding and not has_header))
    return (
        True,
        not is_prose,
        has_header,
        splits and delimiter in "\t;|",  # these seldom occur by chance
        -median(sum(map(is_word, rows[index])) / width for index in regular),
        not cuts_numbers,
        has_header and splits,
        len(regular),
        splits,
    )


def _parts_words(lines: list[str], delimiter: str) -> bool:
    """Whether a delimiter makes all lines equally wide, and is no mere decimal comma."""
    filled = [line for line in lines if line]
    widths = {
        len(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))) for line in filled
    }
    between_words = re.compile(rf"[^\d\s]{re.escape(delimiter)}")
    return len(widths) == 1 and min(widths) > 1 and any(map(between_words.search, filled))


def _without_padding(text: str) -> str:
    """One tab for each run of them, if runs line the columns up rather than stand for gaps."""
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if "\t" in line.strip()}
    if len({line.count("\t") for line in lines.values()}) < 2:
        return text
    n_runs = {n: len(re.findall("\t+", line.rstrip())) for n, line in lines.items()}
    usual = mode(n_runs.values())
    n_tabs = {lines[n].rstrip().count("\t") for n in lines if n_runs[n] == usual}
    if len(n_tabs) == 1 or max(n_runs.values()) > usual:
        return text
    for n in dropwhile(lambda n: n_runs[n] < usual, lines):  # below any titles
        if n_runs[n] < usual:
            raise ValueError(
                f"Line {n:,} is lined up with tabs, but lacks a value. Write NA there."
            )
    return re.sub("\t+", "\t", text)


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
        for row in paced(reader):
            last_good = reader.line_num
            yield last_good, row
    except csv.Error as error:
        raise ValueError(
            f'Line {last_good + 1:,} has an unmatched quote (") or an overlong cell: {error}.'
        ) from error


def _split_quickly(content: bytes, delimiter: str, width: int, n_above: int) -> pd.DataFrame | None:
    """Arrow's parser, or None where rows differ in length."""
    names = [str(position) for position in range(width)]
    try:
        batches = pyarrow.csv.open_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(column_names=names, skip_rows=n_above, block_size=1 << 23),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
        table = pa.Table.from_batches(paced(batches), batches.schema)
    except pa.ArrowInvalid:
        return None
    columns = map(pd.arrays.ArrowStringArray, table.columns)
    return pd.DataFrame(dict(enumerate(paced(columns))), copy=False)


def _split_carefully(
    text: str, delimiter: str, width: int, start: int
) -> tuple[pd.DataFrame, dict[int, Row]]:
    """The rows, with short ones padded, and the comments by position. A long row is refused."""
    comments = {}

    def fitted() -> Iterator[Row]:
        for position, (line, row) in enumerate(islice(_rows(text, delimiter), start, None)):
            if len(row) != width:
                if row and row[0].startswith("# "):
                    comments[position] = row
                    continue
                if any(cell.strip() for cell in row[width:]):
                    raise ValueError(
                        f"Line {line:,} has {len(row)} cells, but the table has {width} columns. "
                        f"Put quotes around any value that contains {delimiter!r}."
                    )
                row = (row + [""] * width)[:width]
            yield row

    rows = fitted()  # held a block at a time, as Python's strings take much room
    most = text.count("\n")  # rows
    blocks = (
        list(islice(rows, b.stop - b.start)) for b in row_blocks(most, width, LARGE_BLOCK // 4)
    )
    frames = [pd.DataFrame(block, dtype=_TEXT) for block in blocks if block]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(), comments
