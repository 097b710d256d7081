"""Labels an upload of new rows with the clusters on show."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import ipywidgets as w
import numpy as np

from ....plots.names import abridged
from ....report.markup import bullets, paragraph, table
from ....result import Result
from ....result.moves import Moves, find_moves
from ....summaries.wording import counted, listed, percent
from ....tables import Upload, sheet_names
from ....tables.columns.coding import Field
from ...origin import Origin, file_origin
from ...state import State
from ...views.controls import set_options
from ...views.html import row, text
from ..exporting import file_name, table_link
from ..reading import decimal_menu, encoding_menu, sheet_options
from ..upload import UploadButton
from .page import Page

_MOST_PROBLEMS = 5  # that are shown
_ABOUT = (
    "Sort other rows into these clusters, with no new search. The file needs the columns that "
    "were used. Rows unlike any seen here are marked as novel. If they are the same rows at a "
    "later time, choose the column that tells them apart to see who changed cluster."
)


class NewRowsPage(Page):
    title = "New rows"

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._file = Origin()
        self._labelled = False
        self._table: Origin | None = None  # the data that the file was uploaded for
        self.upload = UploadButton(state, "Upload new rows", self._receive, self.worker)
        self.sheet = w.Dropdown(description="Sheet")
        self.decimal = decimal_menu("Decimal mark")
        self.encoding = encoding_menu()
        self.key = w.Dropdown(description="Same rows by")
        self.words = text("article")
        about = text("article")
        about.value = paragraph(_ABOUT)
        self._tools = row(self.upload)
        self.children = [about, self._tools, self.status, self.words]
        state.on(self.sheet, lambda name: self._read(sheet=name or None))
        state.on(self.decimal, lambda mark: self._read(decimal=mark or None))
        state.on(self.key, lambda _: self.redraw())
        state.on(self.encoding, lambda name: self._read(encoding=name or None))

    def draw(self) -> None:
        file = self._file
        result = self.segments.result
        self.words.value = ""
        set_options(self.sheet, sheet_options(file, file.sheet), file.sheet or "")
        self.decimal.value = file.decimal or ""
        self.encoding.value = file.encoding or ""
        menus = [self.sheet] if len(file.sheets) > 1 else []
        if file.upload:
            menus.append(self.decimal)
        if file.upload and not file.sheets:
            menus.append(self.encoding)
        keys = [field.name for field in result.data.fields if _may_be_key(field)]
        key = self.key.value if self.key.value in keys else ""
        set_options(self.key, [("no column", ""), *zip(abridged(keys), keys, strict=True)], key)
        if file.upload and keys:
            menus.append(self.key)
        self._tools.children = [self.upload, *menus]
        if file.upload:
            self.start(lambda _: _label(result, file, key), self._write)

    def outdate(self) -> None:
        super().outdate()
        self._labelled = False
        if self._table is not self.state.shown.origin:
            self._file = Origin()
            self._table = self.state.shown.origin

    def code(self) -> list[str]:
        if not self._labelled:
            return []
        file = file_origin(self._file.name, **self._file.reading)
        key = self.key.value
        moves = [f"moves = result.moves({file.code}, key={key!r})"] if key else []
        return [f"new_rows = result.apply({file.code})  # or its path", *moves]

    def _receive(self, file: Upload) -> None:
        self._file = Origin(name=file.name, upload=file, sheets=tuple(sheet_names(file)))
        self.redraw()

    def _read(self, **reading: Any) -> None:
        self._file = replace(self._file, **reading)
        self.redraw()

    def _write(self, markup: str) -> None:
        self.words.value = markup
        self._labelled = True


def _may_be_key(field: Field) -> bool:
    return field.is_id or field.finding == "text"


def _label(result: Result, file: Origin, key: str) -> str:
    assert file.upload is not None
    found = result.model.label(file.upload, **file.reading)
    rows = found.cells
    labels = found.labels
    novel = found.novel
    problems = found.sentences
    name = file_name(PurePath(file.name).stem, result, rows.format)
    more = {"problem": problems, "novel": novel}
    link, note = table_link("Labelled new rows", name, result, rows, labels, more)
    return (
        paragraph(_summary(file.name, labels, novel), "lead")
        + _problems(problems)
        + _by_cluster(result, labels, novel)
        + (_moves(result, find_moves(result, found, key)) if key else "")
        + paragraph(" ".join(rows.notes), "hint")
        + link
        + note
    )


def _summary(name: str, labels: np.ndarray, novel: np.ndarray) -> str:
    places = np.flatnonzero(novel) + 1
    unlabelled = int((labels < 0).sum())
    numbers = [str(place) for place in places]
    if len(numbers) > 1:
        novelty = f"{len(numbers)} are novel: data rows {listed(numbers)}"
    elif numbers:
        novelty = f"1 is novel: data row {numbers[0]}"
    else:
        novelty = "none is novel"
    text = f"{name} has {counted(len(labels), 'row')}, of which {novelty}."
    if unlabelled:
        text += f" Too many gaps leave {counted(unlabelled, 'row')} in no cluster (−1)."
    return text


def _moves(result: Result, moves: Moves) -> str:
    rows = (
        [f"From {result.title(c)}", *(f"{n:,}" for n in counts)] for c, counts in moves.iterrows()
    )
    return paragraph(moves.verdict, "lead") + table(["", *(f"To {c}" for c in moves)], rows)


def _problems(problems: np.ndarray) -> str:
    if not len(rows := np.flatnonzero(problems)):
        return ""
    lines = [f"Data row {row + 1:,}: {problems[row]}" for row in rows[:_MOST_PROBLEMS]]
    rest = " The download says it for every row." if len(rows) > _MOST_PROBLEMS else ""
    return paragraph(f"{counted(len(rows), 'row')} had a problem.{rest}", "lead") + bullets(lines)


def _by_cluster(result: Result, labels: np.ndarray, novel: np.ndarray) -> str:
    sizes, novelties = (
        np.bincount(labels[rows], minlength=result.k) for rows in (labels >= 0, novel)
    )
    now = sizes / (sizes.sum() or 1)
    before = result.sizes / result.sizes.sum()
    rows = (
        [
            result.title(c, "").strip(),
            f"{sizes[c]:,}",
            percent(now[c]),
            percent(before[c]),
            f"{novelties[c]:,}",
        ]
        for c in range(result.k)
    )
    return table(["Cluster", "New rows", "Share", "Share before", "Novel"], rows)
