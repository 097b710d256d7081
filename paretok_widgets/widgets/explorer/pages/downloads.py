"""The files to take away, all at the k on show."""

import ipywidgets as w

from ....methods.simulation import Progress
from ....model import to_bytes
from ....plots import summary_figure
from ....report import html_report
from ....report.markup import paragraph
from ...state import State
from ...views.controls import button, set_options
from ...views.html import download_link, hint, reveal, row, styled, text
from ...views.status import Status
from ..code import result_code
from ..data_view import DataView
from ..exporting import TABLE_FORMATS, file_name, stem_of, table_link
from .labels import LabelsPage, compare
from .page import Page
from .stability import StabilityPage

_DPI = 180
_ABOUT = (
    "Your rows, each with its cluster.",
    "The clusters and what sets them apart, on one slide.",
    "The whole analysis in one file, for a reader who is new to it.",
    "The clusters, saved so that paretok can label new rows later. It holds your values in the "
    "columns that were used.",
)


class DownloadsPage(Page):
    title = "Download"

    def __init__(
        self, state: State, data_view: DataView, stability: StabilityPage, labels: LabelsPage
    ) -> None:
        super().__init__(state)
        self._data_view = data_view
        self._labels = labels
        self.format = w.Dropdown(description="Table format")
        self.extras = w.Checkbox(description="With strength and outlier columns", indent=False)
        self.heading = styled(
            w.Text(description="Report title", continuous_update=False), "heading"
        )
        self.links = text("article", "files")
        self.check = button(state, "Add the check", stability.check)
        self._unchecked = row(hint("The report has no stability check yet."), self.check)
        checking = Status(stability.worker, state.handler(stability.check))
        options = row(self.format, self.extras, self.heading)
        self.children = [options, self.status, self.links, self._unchecked, checking]
        for control in (self.format, self.extras, self.heading):
            state.on(control, lambda _: self.redraw())
        stability.worker.observe(lambda change: self._follow_check(change.new), "busy")

    def visit(self) -> None:
        self.draw()  # other pages may have added to the report

    def draw(self) -> None:
        result = self.segments.result
        stability = self.segments.stability
        self._offer_formats(result.data.cells.format)
        format = self.format.value
        with_extras = self.extras.value
        plane = self._data_view.plane
        column = self._labels.column
        code = result_code(self.state)

        stem = stem_of(result.data, self.state.shown.origin)
        title = self.heading.value.strip() or None

        def link(label: str, suffix: str, content: bytes, media_type: str) -> str:
            return download_link(label, file_name(stem, result, suffix), content, media_type)

        def write(progress: Progress) -> str:
            name = file_name(stem, result, format)
            more = {"strength": result.strength, "outlier": result.outliers} if with_extras else {}
            table, note = table_link(
                "Labelled table", name, result, result.data, result.labels, more
            )
            progress(1, 3)
            figure = summary_figure(result, plane).png(_DPI)
            progress(2, 3)
            report = html_report(result, stability, compare(result, column), plane, code, title)
            links = (
                table,
                link("Figure (PNG)", "png", figure, "image/png"),
                link("Report (HTML)", "html", report.encode("utf-8", "replace"), "text/html"),
                link("Model", "paretok", to_bytes(result.model), "application/octet-stream"),
            )
            entries = zip(links, map(paragraph, _ABOUT), strict=True)
            return "".join(f"<div>{link}{about}</div>" for link, about in entries) + note

        self.links.value = ""  # never offer the files of an earlier k
        reveal(self._unchecked, stability is None)
        self.start(write, lambda markup: setattr(self.links, "value", markup))

    def _follow_check(self, busy: bool) -> None:
        self.check.disabled = busy
        is_open = self.layout.display != "none"
        if is_open and not busy and self.segments.stability is not None:
            self.redraw()

    def _offer_formats(self, first: str) -> None:
        """Start at the input's format, and keep the user's choice until that changes."""
        formats = sorted(TABLE_FORMATS, key=lambda format: format != first)
        options = tuple((TABLE_FORMATS[format], format) for format in formats)
        if tuple(self.format.options) != options:
            set_options(self.format, options, first)
