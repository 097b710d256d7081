"""The tabs under the charts. Only the open one is kept up to date."""

from html import escape
from typing import Any

import ipywidgets as w

from ...methods.simulation import Progress
from ...plots import charts
from ...plots.figure import render
from ...plots.scene import Scene
from ...plots.summary import summary_drawings
from ...tables import export_labels
from ..state import State
from ..views.chart import Chart
from ..views.controls import METHODS, set_options
from ..views.html import download_link, reveal, row, styled, text
from ..views.status import Status
from ..worker import Job, Worker
from .data_view import DataView
from .report import html_report
from .scene import code_for, profile_table

_DOWNLOAD_DPI = 180
_TABLE_FORMATS = {"csv": "CSV", "tsv": "TSV", "xlsx": "XLSX", "parquet": "Parquet"}


class Details(w.Box):
    def __init__(self, state: State, data_view: DataView) -> None:
        self._state, self._data_view = state, data_view
        self._pages = {
            "Clusters": self._show_profiles,
            "Compare methods": self._show_comparison,
            "Show code": self._show_code,
            "Download": self._show_downloads,
        }
        self.worker = Worker(state.lock)
        self.tabs = styled(w.ToggleButtons(options=list(self._pages)), "tabs")
        self.format = w.Dropdown(description="Table format")
        self.page = text("scroll", "page")
        self._status = Status(self.worker, self._update)
        self.sides = row(kind="pair")
        self._rival: tuple[Any, Any] = (None, None)  # a scene, and the other method's for its data
        content = styled(row(self._status, self.page, self.sides, kind="stack"), "tab-content")
        super().__init__([self.tabs, self.format, content])
        styled(self, "stack", "details")

        for menu in (self.tabs, self.format, *data_view.axes):
            state.on(menu, lambda _: self._update())
        state.watch(self._update)

    def _update(self) -> None:
        self.worker.forget()
        reveal(self.sides, False)
        reveal(self.format, False)
        self._pages[self.tabs.value]()

    def _code(self) -> str:
        return code_for(self._state.shown, self._state.scene.result, self._state.k)

    def _show_profiles(self) -> None:
        self.page.value = profile_table(self._state.scene, self._state.k)

    def _show_code(self) -> None:
        self.page.value = f"<pre>{escape(self._code())}</pre>"

    def _show_downloads(self) -> None:
        scene, k, code = self._state.scene, self._state.k, self._code()
        result, drawings = scene.result, summary_drawings(scene, k, self._data_view.plane)
        self._state.draw(lambda: self._offer_formats(result.data.cells.format))
        format = self.format.value

        def links(progress: Progress) -> str:
            table, note = export_labels(result.data, result.labels_at(k), format)
            progress(1, 3)
            figure = render(drawings, result.verdict).png(_DOWNLOAD_DPI)
            progress(2, 3)
            report = html_report(scene, k, render(drawings), code).encode()
            title = f"Labelled table ({_TABLE_FORMATS[format]})"
            return (
                download_link(title, f"clusters-k{k}.{format}", table, "application/octet-stream")
                + download_link("Figure (PNG)", f"clusters-k{k}.png", figure, "image/png")
                + download_link("Report (HTML)", f"clusters-k{k}.html", report, "text/html")
                + (f'<p class="pk-hint">{escape(note)}</p>' if note else "")
            )

        self.page.value = ""  # never offer the files of an earlier k
        self.worker.start(Job(links, lambda markup: setattr(self.page, "value", markup)))

    def _offer_formats(self, first: str) -> None:
        """Start at the input's format, and keep the user's choice until that changes."""
        formats = sorted(_TABLE_FORMATS, key=lambda format: format != first)
        options = tuple((_TABLE_FORMATS[format], format) for format in formats)
        if tuple(self.format.options) != options:
            set_options(self.format, options, first)
        reveal(self.format, True)

    def _show_comparison(self) -> None:
        scene = self._state.scene
        self.page.value = ""
        if self._rival[0] is scene:
            self._compare(self._rival[1])
            return
        other = "thesis" if scene.result.method == "auto" else "auto"
        request = self._state.with_method(other, self._state.shown)
        self.worker.start(Job(lambda progress: Scene(request.run(progress)), self._compare))

    def _compare(self, rival: Scene) -> None:
        ours = self._state.scene
        self._rival = (ours, rival)
        if not self.sides.children:
            self.sides.children = [row(Chart(m), text(), kind="stack") for _, m in METHODS]
        for (name, method), side in zip(METHODS, self.sides.children, strict=True):
            scene = ours if ours.result.method == method else rival
            result, plane = scene.result, self._data_view.plane
            fits = max(plane) < len(scene.axis_names)
            drawing = charts.clusters(scene, result.k, plane if fits else None)
            chart, verdict = side.children
            chart.show(drawing._replace(title=f"{name} method: k = {result.k}"))
            verdict.value = escape(result.verdict)
        reveal(self.sides, True)
