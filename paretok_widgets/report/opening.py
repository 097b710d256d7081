"""The report's first screen: which table, its clusters, their sizes and their outcomes."""

from html import escape

from ..methods.auto.steps import AutoRun
from ..plots.palette import colour
from ..summaries.clustering import Clustering
from ..summaries.edits import Merge, Split
from ..summaries.outcomes import Outcome, findings, leading
from ..summaries.readable import FEWEST_ROWS
from ..summaries.stability import Stability
from ..summaries.wording import counted, hand_note, listed, percent
from .markup import Markup, bullets, paragraph, swatch, table
from .outcomes import interval

_MOST_OUTCOMES = 4  # side by side; their own section has all
_SLICES = "The search found no natural groups here, so these may be mere slices of one cloud."


def default_title(result: Clustering) -> str:
    found = counted(result.k, "cluster") if result.k > 1 else "No clusters"
    return f"{found} in {result.data.title or counted(result.data.n_rows, 'row')}"


def first_screen(result: Clustering, found: list[Outcome], stability: Stability | None) -> str:
    shown = leading(found)[:_MOST_OUTCOMES]
    key = "Beside each outcome is its 95% interval." if shown else ""
    if any(each.rows.min() < FEWEST_ROWS for each in shown):
        key += f" A dash stands for fewer than {FEWEST_ROWS} values."
    if stability is not None:
        key += " A stable cluster came back when the analysis was repeated on parts of the table."
    parts = [paragraph(_source(result), "hint"), paragraph(_lead(result), "lead")]
    if result.k > 1:
        parts += [_table(result, shown, stability), paragraph(key.strip(), "hint")]
    parts += [bullets(findings(result, found))] if found else []
    return f'<section class="findings">{"".join(parts)}</section>\n'


def _source(result: Clustering) -> str:
    data = result.data
    sheet = result.data.cells.sheet
    name = data.title or "A table"
    place = f"{name}, sheet {sheet.name}" if sheet else name
    return f"{place}: {counted(data.n_rows, 'row')} and {counted(len(data.names), 'column')}."


def _lead(result: Clustering) -> str:
    """State the present clusters, and what a reader must know before relying on them."""
    if result.k == 1 and not (result.origin or result.by_hand):
        return result.verdict
    rows = result.sizes.sum()
    n_rows = result.data.n_rows
    subject = f"The {rows:,} rows" if rows == n_rows else f"The {rows:,} rows with enough values"
    sentences = [
        f"{subject} are in {counted(result.k, 'cluster')}{_edits(result)}.",
        hand_note(result.k, result.by_hand),
        _caveat(result),
    ]
    return " ".join(filter(None, sentences))


def _edits(result: Clustering) -> str:
    splits = sum(isinstance(edit, Split) and edit.inner.k > 1 for edit in result.edits)
    merges = sum(isinstance(edit, Merge) for edit in result.edits)
    made = [counted(count, noun) for count, noun in ((splits, "split"), (merges, "merge")) if count]
    return f", after {listed(made)}" if made else ""


def _caveat(result: Clustering) -> str:
    if result.k > 1 and result.whole.run.is_one_cloud and not result.origin:
        return _SLICES
    if any(each.run.is_one_cloud and each.k > 1 for _, each in result.steps):
        return "Some may be mere slices of one cloud, in which the search found no natural groups."
    if result.at_edge:
        return "There may be more, as the search went no further."
    run = result.run
    is_answer = not result.origin and result.k == run.k
    is_open = isinstance(run, AutoRun) and not run.votes.is_firm
    return "The count is not firm." if is_answer and is_open else ""


def _table(result: Clustering, outcomes: list[Outcome], stability: Stability | None) -> str:
    total = result.sizes.sum()
    rows = []
    heads = ["Rows", *(f"{each.name} ({each.statistic})" for each in outcomes)]
    overall = [f"{total:,}", *(each.text(each.overall) for each in outcomes)]
    for c, (name, size) in enumerate(zip(result.names, result.sizes, strict=True)):
        bar = f'<span class="bar" style="width:{size / total:.1%};background:{colour(c)}"></span>'
        head = Markup(f"{swatch(c)}&nbsp;{c}: {escape(name)}{bar}")
        cells: list[str] = [head, _pair(f"{size:,}", percent(size / total))]
        cells += [_pair(each.text(each.estimate[c]), interval(each, c)) for each in outcomes]
        if stability is not None:
            cells.append(stability["rating"][c])
        rows.append(cells)
    if stability is not None:
        heads.append("Stability")
        overall.append("")
    return table(["Cluster", *heads], rows, "summary", foot=["All", *overall])


def _pair(main: str, aside: str) -> Markup:
    small = f" <small>({escape(aside)})</small>" if aside else ""
    return Markup(escape(main) + small)
