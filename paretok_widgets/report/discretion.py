"""What a page that is passed on must not give away: values that only a few rows have."""

import re

import numpy as np
import pandas as pd

from ..summaries.clustering import Clustering
from ..summaries.outcomes import Outcome, measure_outcomes
from ..summaries.readable import FEWEST_ROWS, with_pooled_columns
from ..tables.messages import quote

PROMISE = (
    f"Categories of fewer than {FEWEST_ROWS} rows are pooled as “other”. Of a cluster with fewer, "
    "only the columns that were used are shown."
)
_QUOTED = re.compile(r"""(?<!\w)('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?!\w)""")


def outcomes(result: Clustering) -> tuple[list[Outcome], list[str]]:
    """Return the outcomes, blank where a cluster has too few values, and the columns withheld."""
    shown: list[Outcome] = []
    withheld = []
    for field in (field for field in result.data.fields if field.role == "outcome"):
        variable = result.readable.get(field.name)
        has_values = variable and not np.isnan(variable.values[result.data.kept]).all()
        found = measure_outcomes(result, [field.name]) if has_values else []
        if found and np.count_nonzero(found[0].rows >= FEWEST_ROWS) >= min(result.k, 2):
            shown += map(_blanked, found)
        else:
            withheld.append(field.name)
    return shown, withheld


def _blanked(outcome: Outcome) -> Outcome:
    numbers = outcome.estimate, outcome.low, outcome.high, outcome.median, outcome.share
    estimate, low, high, median, share = np.where(outcome.rows >= FEWEST_ROWS, numbers, np.nan)
    return outcome._replace(estimate=estimate, low=low, high=high, median=median, share=share)


def crosstab(counts: pd.DataFrame) -> pd.DataFrame:
    """Pool the rare labels, and drop the small clusters. One common label leaves nothing."""
    totals = counts.sum().to_numpy()
    if np.count_nonzero(totals >= FEWEST_ROWS) < 2:
        return counts.iloc[:0, :0]
    counts = with_pooled_columns(counts)
    return counts[counts.sum(axis=1) >= FEWEST_ROWS]


def notes(result: Clustering) -> list[str]:
    """Return the notes without the cells that they quote. Titles and columns' names stay."""
    data = result.data
    names = {quote(name) for name in data.names}

    def without_cells(note: str) -> str:
        return _QUOTED.sub(lambda match: match[0] if match[0] in names else "“…”", note)

    return [note if note in data.cells.notes else without_cells(note) for note in result.notes]
