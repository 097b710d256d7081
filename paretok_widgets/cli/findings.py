"""What `paretok FILE` prints, as lines or as JSON."""

import json
from argparse import Namespace
from typing import Any

lazy import pandas as pd

from .arguments import reading
from .terminal import workers
lazy from ..result import Result
lazy from ..summaries.descriptions import sentences
lazy from ..summaries.wording import amount


class Findings:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._tables: dict[str, pd.DataFrame] = {}  # each has a `verdict`

    def gather(self, given: Namespace) -> None:
        """Work out the tables that were asked for."""
        result = self._result
        if any(field.role == "outcome" for field in result.data.fields):
            self._tables["outcomes"] = result.outcomes()
        if given.choices:
            self._tables["choices"] = result.segmentations(**workers(given))
        if given.moves:
            stated = reading(given) | {"sheet": None}
            self._tables["moves"] = result.moves(given.moves, given.key, **stated)

    def lines(self) -> list[str]:
        tables = (line for table in self._tables.values() for line in _lines(table))
        return [self._result.verdict, *self._sentences(), *tables, *self._result.notes]

    def summary(self) -> dict[str, Any]:
        result = self._result
        table = self._result.data
        return {
            "k": int(result.k),
            "best_k": int(result.best_k),
            "by_hand": result.by_hand,
            "p_value": result.p_value,
            "clear": result.clear,
            "at_edge": bool(result.at_edge),
            "alternatives": [int(k) for k in result.alternatives],
            "sizes": result.sizes.tolist(),
            "names": result.names,
            "n_outliers": int(result.outliers.sum()),
            "n_rows": table.n_rows,
            "n_rows_used": len(table.values),
            "columns": table.columns,
            "left_out": dict(table.left_out),
            "roles": {field.name: field.role for field in table.fields},
            "n_filled": int(table.filled.sum()),
            "metric": table.metric,
            "method": result.method,
            "verdict": result.verdict,
            "descriptions": self._sentences(),
            "notes": result.notes,
            **{name: _plain(each) for name, each in self._tables.items()},
        }

    def _sentences(self) -> list[str]:
        return sentences(self._result) if self._result.k > 1 else []


def _lines(table: pd.DataFrame) -> list[str]:
    """A table with a heading for each outcome becomes one narrow table for each."""
    if table.columns.nlevels == 1:
        return [table.verdict, *_text(table)]
    names = table.columns.unique(0)
    parts = (table[name].drop(columns="p_value").rename_axis(columns=name) for name in names)
    return [table.verdict, *(line for part in parts for line in _text(part))]


def _text(table: pd.DataFrame) -> list[str]:
    return [f"  {line}" for line in table.to_string(float_format=amount).split("\n")]


def _plain(table: pd.DataFrame) -> dict[str, Any]:
    """Return its verdict and its rows, with null for what JSON has no number for."""

    def rows(part: pd.DataFrame) -> Any:
        return json.loads(part.reset_index().to_json(orient="records", double_precision=15))

    if table.columns.nlevels == 1:
        return {"verdict": table.verdict, "rows": rows(table)}
    by_name = {name: rows(table[name]) for name in table.columns.unique(0)}
    return {"verdict": table.verdict, "columns": by_name}
