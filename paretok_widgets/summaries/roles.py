"""Each column's role, and the reason for it."""

import numpy as np
import pandas as pd

from ..methods.run import Run
from ..tables import Table
from ..tables.columns.coding import Field
from .variables import FEW_VALUES, MISSING, Variable

_FIRST_ANSWERS = 3  # of a long scale, enough to show which way it runs
_OUTNUMBERED = "which do not outnumber the numbers"
_IN_FULL = {
    "categories": f"categories, {_OUTNUMBERED}",
    "true/false": f"true/false, {_OUTNUMBERED}",
    "labels": "labels of groups, which would only be found again",
    "outcome": "it describes the clusters, and has no say",
    "row names": "it names the rows",
    "text": "free text, or a single word",
}


def role_table(data: Table, run: Run, variables: list[Variable]) -> pd.DataFrame:
    """Return by column its `role`, whether it was `used`, its `weight` and the `reason`."""
    weights = {field.name: field.weight or 1.0 for field in data.used}
    lessened = discounted(data, run)
    shares = dict(zip(run.scaling.features.tolist(), run.scaling.weights.tolist(), strict=True))
    noise = {
        data.columns[data.sources[i]]: shares[i] for i in lessened if not data.distances_are_set
    }
    rows = []
    for field, variable in zip(data.fields, variables, strict=True):
        weight = weights.get(field.name, 0.0)
        reason = _reason(field, variable)
        if field.name in noise:
            weight = noise[field.name]
            reason += "; less weight, as unrelated to the others"
        rows.append((field.role, field.used, weight, reason))
    return pd.DataFrame(
        rows, pd.Index(data.names, name="column"), ["role", "used", "weight", "reason"]
    )


def discounted(data: Table, run: Run) -> np.ndarray:
    """Return the coordinates that the method, not the user, gave less weight."""
    scaling = run.scaling
    return scaling.features[
        (scaling.weights < 1) & np.isnan(data.weighing.weights[scaling.features])
    ]


def repeat_note(data: Table, name: str) -> str:
    """Say so if this column only repeats one that was used."""
    source = next((field.source for field in data.fields if field.name == name), "")
    if source not in data.columns:
        return ""
    return f"Note that {name} can be worked out from {source}, which helped to make the clusters."


def _reason(field: Field, variable: Variable) -> str:
    if not field.used:
        return _IN_FULL.get(field.reason, field.reason)
    coding = field.coding
    words = f"numbers in {coding.unit}" if coding.unit else "numbers"
    if coding.kind == "ordered":
        answers = [level for level in variable.levels if level != MISSING]
        if len(answers) > FEW_VALUES:
            answers = [*answers[:_FIRST_ANSWERS], "…", answers[-1]]
        words = " < ".join(answers)
    elif coding.kind == "category":
        words = f"{len(variable.levels)} categories"
    if coding.placeholders:
        words += f", with {' and '.join(f'{each:.12g}' for each in coding.placeholders)} as missing"
    if coding.echoes:
        words += f"; another column already says “{'”, “'.join(coding.echoes)}”"
    return f"{words}; you chose it" if field.stated else words
