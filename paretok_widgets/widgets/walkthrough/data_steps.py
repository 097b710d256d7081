"""The steps that both courses open with: from a table to points."""

from collections.abc import Sequence
from html import escape

import ipywidgets as w
import numpy as np

from ...methods.auto.steps import AutoRun
from ...methods.run import Run
from ...methods.thesis.steps import ThesisRun
from ...plots.drawing import Drawing, axis, dots, line, numbering, segments
from ...plots.names import abridged
from ...plots.palette import ACCENT, FAINT, INK, MUTED
from ...plots.projection import two_columns
from ...plots.scene import SHARE_AXIS
from ...summaries.notes import sampling_notes
from ...summaries.roles import discounted
from ...summaries.wording import counted, listed, percent
from ...tables import Table
from ..views import controls
from ..views.html import number, reveal
from .pictures import bars, bins_axis, frame_for, histogram, to_scale
from .scenes import NAME_WIDTH, CourseScene, widest_pair
from .step import Page, Step

_MOST_NAMED = 2


def few(names: Sequence[str]) -> str:
    """Name the first columns and count the rest, as markup."""
    short = [f"<em>{escape(name)}</em>" for name in abridged(names, NAME_WIDTH)]
    rest = len(short) - _MOST_NAMED
    return listed([*short[:_MOST_NAMED], f"{rest:,} more"] if rest > 0 else short)


def omissions(data: Table) -> str:
    """Say which rows and columns have no say, if any."""
    rows = data.n_rows - len(data.values)
    names = [name for name, _ in data.left_out]
    parts = [f"{counted(rows, 'row')} with half or more of the values missing"] if rows else []
    if names:
        parts.append(f"{counted(len(names), 'column')} ({few(names)})")
    return f"Left out: {', and '.join(parts)}. " if parts else ""


class _PairStep(Step[CourseScene, Run]):
    """Shows two columns that the reader chooses, at first the two that spread most."""

    def build(self) -> list[w.Widget]:
        self._menus = [self.redrawing(w.Dropdown(description=name)) for name in ("Across", "Up")]
        return [*self._menus]

    def offer(self, names: Sequence[str], values: np.ndarray) -> None:
        self._names = [*names, SHARE_AXIS][: max(len(names), 2)]
        options = tuple((name, i) for i, name in enumerate(self._names))
        for menu, column in zip(self._menus, widest_pair(values), strict=True):
            if menu.options != options:
                controls.set_options(menu, options, column)
            reveal(menu, len(names) > 2)

    @property
    def pair(self) -> tuple[int, int]:
        return self._menus[0].value, self._menus[1].value

    @property
    def names(self) -> list[str]:
        return [self._names[i] for i in self.pair]

    def scatter(self, frame: Drawing, xy: np.ndarray) -> Drawing:
        shown = len(xy)
        rows = len(self.scene.positions)
        note = frame.note
        if shown < rows:
            note = f"Showing {shown:,} of {rows:,} rows. {note}"
        return frame._replace(note=note.strip()).under(dots(xy, INK, self.scene.dot_size * 0.8))


class Rows(_PairStep):
    title = "Draw each row as a dot"

    def reset(self) -> None:
        self._values = self.scene.result.data.coordinates[self.scene.shown]
        self.offer(self.scene.coordinate_names, self._values)

    def page(self) -> Page:
        scene = self.scene
        data = self.scene.result.data
        width = self._values.shape[1]
        xy = two_columns(self._values, self.pair)
        rows = self.scatter(frame_for(xy, self.names)._replace(title="The rows"), xy)
        filled = data.filled[scene.shown].any(axis=1)
        rows = rows.under(dots(xy[filled], ACCENT, scene.dot_size * 0.8, "had an empty cell"))
        tops, step = histogram(data.coordinates[:, self.pair[0]])
        x = bins_axis(self.names[0], tops, step)
        y = axis("Rows", np.append(tops[:, 1], 0), whole=True)
        counts = Drawing("One column’s histogram", x, y, [bars([tops], step, [MUTED])])

        size = f"<b>{counted(len(data.values), 'row')}</b>"
        if data.geometry.metric == "precomputed":
            prose = (
                f"The table holds the distances between {size}. They are turned into "
                f"{counted(width, 'coordinate')}, like those of a map, which serve as columns. "
            )
        else:
            prose = f"The method reads {size} and {counted(len(data.columns), 'column')}. "
        placed = {1: "its value; the height only spreads the dots out", 2: "its two values"}
        prose += (
            f"Each row is a <dfn>point</dfn>, placed by {placed.get(width, 'two of its values')}. "
            "Alike rows lie close together. A <dfn>cluster</dfn> is a crowd of points that stands "
            "apart from the rest, and may show as a hump in a histogram. How many do you see?"
        )
        return Page([rows, counts], prose, self._changes(data))

    def _changes(self, data: Table) -> str:
        aside = omissions(data)
        if count := int(data.filled.sum()):
            aside += f"Filled in from the most alike rows: {counted(count, 'empty cell')}. "
        if names := [name for name, each in zip(data.columns, data.levels, strict=True) if each]:
            aside += (
                f"Each category of {few(names)} has a column of its own, with 1 for its rows and "
                "0 for the others, so many dots can share a spot. "
            )
        if data.geometry.place:
            aside += "Latitude and longitude are converted, to follow distances on the globe. "
        if data.metric in ("cosine", "correlation"):
            aside += "Each row is rescaled, so that only the pattern of its values counts. "
        if data.reduction:
            aside += "The columns are mostly zeros, so a few blends of them serve in their place. "
        return aside


class Scale(_PairStep):
    title = "Decide how much each column counts"

    def build(self) -> list[w.Widget]:
        return [controls.scale_menu(self.state), *super().build()]

    def reset(self) -> None:
        self.offer(self.scene.columns.names, self.scene.columns.given)

    def page(self) -> Page:
        run = self.run
        columns = self.scene.columns
        given, scaled = (two_columns(each, self.pair) for each in (columns.given, columns.scaled))
        drawings = [
            self.scatter(to_scale(title, self.names, xy), xy)
            for title, xy in (("As given", given), ("Scaled", scaled))
        ]
        if isinstance(run, AutoRun):
            has_numbers = not all(self.scene.result.data.levels)
            standardised = run.scaling.standardised and has_numbers
            each = "each column of numbers"
        else:
            standardised = isinstance(run, ThesisRun) and run.settings.standardise
            each = "each column"
        if standardised:
            done = (
                f"On the right {each} is <dfn>standardised</dfn>: its mean is subtracted, and it "
                "is divided by its standard deviation. That removes its unit."
            )
        else:
            done = "Here no column is divided by its standard deviation; each is centred on 0."
        aside = self._more(run) if isinstance(run, AutoRun) else ""
        return Page(drawings, self._spreads(given) + done, aside)

    def _spreads(self, xy: np.ndarray) -> str:
        if SHARE_AXIS in self.names:
            return "Only one column counts, so no other can drown it out. "
        across, up = (
            f"{number(spread)} for {few([name])}"
            for name, spread in zip(self.names, xy.std(axis=0, ddof=1), strict=True)
        )
        return (
            "The wider a column spreads, the more it counts in the distance between two points. "
            f"On the left the standard deviation is {across} and {up}. "
        )

    def _more(self, run: AutoRun) -> str:
        """Say what else the default method did to the columns and the rows."""
        done = run.scaling
        data = self.scene.result.data
        everything = np.arange(len(self.scene.coordinate_names))
        treatments = {
            "Ignored, as constant": np.setdiff1d(everything, done.features),
            "Shrunk, as unrelated to the other columns": discounted(data, run),
            "Replaced by its logarithm first, for a long tail": done.features[
                ~np.isnan(done.offset)
            ],
        }
        lines = [
            f"{what}: {few([self.scene.coordinate_names[i] for i in np.sort(columns)])}."
            for what, columns in treatments.items()
            if len(columns)
        ]
        unscaled = done.scale(data.coordinates[run.rows]) * done.spread + done.centre
        if ((unscaled < done.fences[0]) | (unscaled > done.fences[1])).any():
            lines.append("Extreme values are pulled in.")
        if not np.allclose(run.points, run.anchors):
            lines.append("From here on, tied values are shaken a little apart.")
        return " ".join([*lines, *sampling_notes(data, run)])


class Components(Step[CourseScene, Run]):
    title = "Fit many columns on a page"

    @property
    def applies(self) -> bool:
        return self.scene.projected

    def page(self) -> Page:
        scene = self.scene
        shares = self.scene.shares
        width = len(self.scene.columns.names)
        tops = np.column_stack([np.arange(len(shares)) + 1, 100 * shares])
        x = numbering("Component", tops[:, 0])
        y = axis("Share of variance, %", np.append(tops[:, 1], 0))
        spread = Drawing("Spread along each", x, y).under(
            line(segments(tops * [1, 0], tops), FAINT, 2),
            dots(tops[2:], MUTED, 6, "hidden"),
            dots(tops[:2], ACCENT, 10, "drawn"),
        )
        dropped = isinstance(self.run, AutoRun) and len(shares) < width
        kept = f"The method keeps the first {len(shares)}. " if dropped else ""
        prose = (
            f"The points have {width:,} scaled columns, and a page has two directions. So they are "
            "turned to show the direction in which they spread most, and the next widest at right "
            f"angles to it. Such directions are <dfn>principal components</dfn>. {kept}The two "
            f"drawn hold <b>{percent(min(shares[:2].sum().round(9), 1))}</b> of "
            f"{'their' if dropped else 'the'} variance. What they miss can put dots close "
            "together that are really far apart."
        )
        return Page(
            [scene.view.blank("The widest view").under(scene.view.plain_dots()), spread], prose
        )
