"""How the same rows changed cluster in a later table."""

from html import escape
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..model.model import Labelling
from ..summaries.clustering import Clustering
from ..summaries.matching import BY_POSITION, as_keys, check_lengths, is_count
from ..summaries.wording import PLAIN_TEXT, counted, listed, percent
from ..tables.cells import Cells, unique_names
from ..tables.columns.choice import find_positions
from ..tables.messages import no_such_column, quote
from ..tables.schema import match_names


class Moves(pd.DataFrame):
    """Rows by their cluster `before`, downwards, and `after`, across."""

    _metadata: ClassVar[list[str]] = ["verdict", "rows"]
    verdict: str
    rows: pd.DataFrame = None  # by key: `before` and `after`, which are missing for an absent row

    def __repr__(self) -> str:
        return f"{self.verdict}\n{pd.DataFrame(self)}"

    def _repr_html_(self) -> str:
        table = pd.DataFrame(self).to_html()
        return f'<div class="{PLAIN_TEXT}"><p>{escape(self.verdict)}</p>{table}</div>'


def find_moves(result: Clustering, later: Labelling, key: Any) -> Moves:
    """Match the rows by the column `key`: by default that of their names, or else the index."""
    data = result.data
    if key is None or (key == data.dense.index.name and key not in data.names):
        key = key or data.name_column or data.dense.index.name
    else:
        key = data.names[find_positions(data.names, data.cells.labels, [key])[0]]
    by_position = key is None and is_count(data.dense.index) and is_count(later.cells.frame.index)
    if by_position:
        check_lengths(data.n_rows, len(later.labels))
    before = _by_key(data.cells, result.labels, key, "first")
    after = _by_key(later.cells, later.labels, key, "later")
    rows = pd.concat({"before": before, "after": after}, axis=1).astype("Int64").rename_axis(key)
    if rows.dropna().empty:
        raise ValueError(f"The two tables have no {quote(key or 'index label')} in common.")

    both = rows.dropna().to_numpy(int)
    counts = np.zeros((result.k, result.k), int)
    np.add.at(counts, tuple(both[both.min(axis=1) >= 0].T), 1)
    table = Moves(pd.DataFrame(counts).rename_axis(index="before", columns="after"))
    table.rows = rows
    table.verdict = _verdict(result, counts, rows)
    if by_position:
        table.verdict += f" {BY_POSITION}"
    return table


def _by_key(cells: Cells, labels: np.ndarray, key: str | None, which: str) -> pd.Series:
    frame = cells.frame
    names = unique_names(cells.frame.columns)
    if key is not None and (found := match_names([key], names)):
        keys = frame.iloc[:, found[key]]
    elif key in (None, frame.index.name):
        keys = frame.index
    else:
        raise no_such_column(key, names)
    texts = as_keys(keys)
    labelled = pd.Series(labels, texts)[texts != ""]
    if len(repeated := labelled.index[labelled.index.duplicated()]):
        raise ValueError(
            f"In the {which} table, several rows have the key {quote(repeated[0])}. Each needs "
            "its own."
        )
    return labelled


def _verdict(result: Clustering, counts: np.ndarray, rows: pd.DataFrame) -> str:
    moved = counts - np.diag(counts.diagonal())
    total = int(counts.sum())
    stayed = percent(counts.trace() / (total or np.nan))
    text = f"Of {counted(total, 'row')} in both tables, {stayed} stayed in their cluster."
    if moved.any():
        start, end = (result.title(int(c)) for c in np.unravel_index(moved.argmax(), moved.shape))
        text += f" The largest move is of {counted(moved.max(), 'row')}, from {start} to {end}."
    others = {
        "only in the first table": int(rows["after"].isna().sum()),
        "only in the later one": int(rows["before"].isna().sum()),
        "with too many gaps for a cluster": len(rows.dropna()) - total,
    }
    uncounted = [f"{counted(count, 'row')} {where}" for where, count in others.items() if count]
    return f"{text} Not counted: {listed(uncounted)}." if uncounted else text
