"""How the clusters differ in what happened to their rows: churn, revenue or recovery.

References
----------
Wilson (1927), Probable inference, the law of succession, and statistical inference, JASA 22(158).
Kruskal and Wallis (1952), Use of ranks in one-criterion variance analysis, JASA 47(260).
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtri, stdtrit

from ..tables.columns.choice import find_positions
from ..tables.messages import quote
from .association import ALPHA, association, p_text
from .clustering import Clustering
from .forms import Form
from .readable import with_pooled_columns
from .roles import repeat_note
from .variables import FILLED, MISSING, NO_WORDS, YES_WORDS, Variable
from .wording import PLAIN_TEXT, counted, listed, percent

_UPPER = 0.975  # the quantile at which a 95% interval ends
_NO = NO_WORDS | {"none"}
_OUTSIZED = 1.5  # times its share of the rows; a smaller share of a total surprises nobody


class Outcome(NamedTuple):
    """A numeric column, or one category of a column. Arrays have an entry for each cluster."""

    name: str
    column: str
    statistic: Literal["rate", "mean"]
    rows: np.ndarray  # that have a value
    estimate: np.ndarray
    low: np.ndarray  # the 95% interval
    high: np.ndarray
    median: np.ndarray  # NaN for a rate
    share: np.ndarray  # of the total; NaN if any value is negative
    overall: float
    spread: float
    p_value: float  # of the whole column, against having nothing to do with the clusters
    used: bool  # whether it helped to make them
    form: Form = Form()
    remarks: str = ""  # on how the column was read

    def text(self, value: float) -> str:
        return percent(value) if self.statistic == "rate" else self.form.text(value, self.spread)

    def to_frame(self) -> pd.DataFrame:
        columns = {self.statistic: self.estimate, "low": self.low, "high": self.high}
        columns |= {"median": self.median} if self.statistic == "mean" else {}
        return pd.DataFrame(columns).assign(share=self.share, rows=self.rows, p_value=self.p_value)


class Outcomes(pd.DataFrame):
    """By cluster. Under each outcome: its `rate` or `mean`, `low`, `high`, `median` and `share`."""

    _metadata: ClassVar[list[str]] = ["verdict"]
    verdict: str

    def __repr__(self) -> str:
        return f"{self.verdict}\n{pd.DataFrame(self).round(3)}"

    def _repr_html_(self) -> str:
        table = pd.DataFrame(self).round(3).to_html()
        return f'<div class="{PLAIN_TEXT}"><p>{escape(self.verdict)}</p>{table}</div>'


def measure_outcomes(result: Clustering, columns: Sequence[Any] = ()) -> list[Outcome]:
    """Measure some columns in each cluster: by default, those with the role "outcome"."""
    data = result.data
    positions = find_positions(data.names, data.cells.labels, columns)
    positions = positions or [field.position for field in data.fields if field.role == "outcome"]
    found: list[Outcome] = []
    for position in dict.fromkeys(positions):
        variable = result.variables[position].take(np.flatnonzero(data.kept))
        variable, remark = _with_blanks_as_no(variable)
        measure = _rates if variable.levels else _means
        for outcome in measure(variable, result.labels[data.kept], result.k):
            lacking = len(variable.values) - outcome.rows.sum()
            remarks = [remark]
            if lacking:
                remarks.append(f"Left out {counted(lacking, 'row')} without a value.")
            remarks.append(repeat_note(data, data.names[position]))
            found.append(outcome._replace(remarks=" ".join(filter(None, remarks))))
    return found


def _with_blanks_as_no(variable: Variable) -> tuple[Variable, str]:
    """A column with a single answer and blanks, as in a list of ticks, has the blanks for no."""
    name = variable.name
    values = variable.values
    levels = variable.levels
    if levels[1:] == (MISSING,) and levels[0] != FILLED and levels[0].casefold() not in _NO:
        ticks = values == 0
    elif not levels and np.isnan(values).any() and (values[~np.isnan(values)] == 1).all():
        ticks = values == 1
    else:
        return variable, ""
    if not ticks.any():
        return variable, ""
    return Variable(name, ticks.astype(float), (), variable.used), "A blank counts as no."


def outcome_table(result: Clustering, found: list[Outcome]) -> Outcomes:
    if not found:
        raise ValueError(
            'No column has the role "outcome". Name one, as in outcomes("churn"), or give '
            'find_k roles={"churn": "outcome"}, so that it has no say in the clusters.'
        )
    parts = {outcome.name: outcome.to_frame() for outcome in found}
    table = Outcomes(pd.concat(parts, axis=1).rename_axis("cluster"))
    table.verdict = " ".join(findings(result, found))
    return table


def _rates(variable: Variable, labels: np.ndarray, k: int) -> Iterator[Outcome]:
    """Of two answers, the rate of the yes, or else of the rarer. Of more, the rate of each."""
    counts = np.zeros((k, len(variable.levels)), int)
    np.add.at(counts, (labels, variable.values), 1)
    table = pd.DataFrame(counts, columns=variable.levels).drop(columns=MISSING, errors="ignore")
    if list(table) == [FILLED]:
        raise ValueError(f"{quote(variable.name)} holds neither numbers nor a few categories.")
    if table.shape[1] > 2:
        table = with_pooled_columns(table)
    p_value = association(table.to_numpy())
    rows = table.sum(axis=1).to_numpy()
    if len(table.columns) == 1 and table.columns[0].casefold() in _NO:
        table["yes"] = 0
    names = {level: f"{variable.name}: {level}" for level in table}
    if len(names) <= 2:
        yes = [level for level in table if level.casefold() in YES_WORDS]
        rarer = table.sum().idxmin()
        names = {yes[0]: variable.name} if yes else {rarer: names[rarer]}
    for level, name in names.items():
        yield _rate(name, variable, table[level].to_numpy(), rows, p_value)


def _rate(name: str, variable: Variable, hits: np.ndarray, rows: np.ndarray, p: float) -> Outcome:
    """With Wilson's interval, which stays between 0 and 1 and is not empty at either."""
    z = ndtri(_UPPER)
    with np.errstate(invalid="ignore", divide="ignore"):
        rate = hits / rows
        share = hits / hits.sum()
        centre = (hits + z**2 / 2) / (rows + z**2)
        reach = z * np.sqrt(rows * rate * (1 - rate) + z**2 / 4) / (rows + z**2)
    low = np.where(hits > 0, centre - reach, rate)
    high = np.where(hits < rows, centre + reach, rate)
    return Outcome(
        name, variable.name, "rate", rows, rate, low, high, np.full(len(rows), np.nan), share,
        hits.sum() / rows.sum(), 0.0, p, variable.used,
    )  # fmt: skip


def _means(variable: Variable, labels: np.ndarray, k: int) -> Iterator[Outcome]:
    """With Student's interval. A column of 0 and 1 is a rate."""
    values = pd.Series(variable.values)
    if values.isna().all():
        raise ValueError(f"None of the clustered rows has a value in {quote(variable.name)}.")
    groups = values.groupby(pd.Categorical(labels, range(k)), observed=False)
    rows = groups.count().to_numpy()
    sums = groups.sum().to_numpy()
    if values.dropna().isin((0, 1)).all():
        p_value = association(np.column_stack([sums, rows - sums]).astype(int))
        yield _rate(variable.name, variable, sums, rows, p_value)
        return
    mean = groups.mean().to_numpy()
    median = groups.median().to_numpy()
    reach = stdtrit(rows - 1, _UPPER) * groups.sem().to_numpy()
    share = sums / sums.sum() if values.min() >= 0 else np.full(k, np.nan)
    yield Outcome(
        variable.name, variable.name, "mean", rows, mean, mean - reach, mean + reach, median, share,
        values.mean(), values.std(ddof=0), _kruskal_wallis(values, labels), variable.used,
        variable.form,
    )  # fmt: skip


def _kruskal_wallis(values: pd.Series, labels: np.ndarray) -> float:
    """The share of the ranks' variance that lies between the clusters, as a chi-squared."""
    ranks = values.rank()
    between = ranks.groupby(labels).transform("mean")[ranks.notna()]
    freedom = len(np.unique(labels[ranks.notna()])) - 1
    if not (freedom and ranks.var() > 0):
        return 1.0
    return float(chdtrc(freedom, (ranks.count() - 1) * between.var() / ranks.var()))


def findings(result: Clustering, found: list[Outcome]) -> list[str]:
    """Write a few sentences on each column."""
    return [f"{_finding(result, outcome)} {outcome.remarks}".strip() for outcome in leading(found)]


def leading(found: list[Outcome]) -> list[Outcome]:
    """Return each column's outcome that differs most between the clusters."""
    by_column: dict[str, list[Outcome]] = {}
    for outcome in found:
        by_column.setdefault(outcome.column, []).append(outcome)
    return [max(each, key=_range) for each in by_column.values()]


def _range(outcome: Outcome) -> float:
    return float(np.nanmax(outcome.estimate) - np.nanmin(outcome.estimate))


def _finding(result: Clustering, outcome: Outcome) -> str:
    subject = f"The {outcome.statistic} of {outcome.name}"
    if result.k == 1 or not _range(outcome):
        where = " in every cluster" if result.k > 1 else ""
        return f"{subject} is {outcome.text(outcome.overall)}{where}."
    ends = int(np.nanargmin(outcome.estimate)), int(np.nanargmax(outcome.estimate))
    low, high = (f"{outcome.text(outcome.estimate[c])} in {result.title(c)}" for c in ends)
    text = f"{subject} runs from {low} to {high}"
    if outcome.used:
        return f"{text}. {circularity([outcome.column])}"
    if outcome.p_value > ALPHA:
        return f"{text}, which may be chance ({p_text(outcome.p_value)})."
    return f"{text}, more than chance explains ({p_text(outcome.p_value)}).{_lead(result, outcome)}"


def _lead(result: Clustering, outcome: Outcome) -> str:
    """Point out a cluster that holds far more of the total than of the rows."""
    of_rows = outcome.rows / outcome.rows.sum()
    is_notable = (outcome.share >= _OUTSIZED * of_rows) & (outcome.rows > 0)
    if not is_notable.any():
        return ""
    c = int(np.where(is_notable, outcome.share - of_rows, -1).argmax())
    whole = "cases" if outcome.statistic == "rate" else "total"
    rows = percent(of_rows[c])
    share = percent(outcome.share[c])
    return f" {result.title(c, 'Cluster')} has {rows} of the rows and {share} of the {whole}."


def circularity(columns: Sequence[str]) -> str:
    return (
        f"Warning: {listed(columns)} helped to make the clusters, so a difference proves nothing. "
        "For a fair test, use the role “outcome”."
    )
