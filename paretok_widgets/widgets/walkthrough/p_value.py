"""The default method's p-value, written as a sum."""

from ...methods.auto.sequential import landslide_lead
from ...methods.auto.steps import AutoRun
from .sheets import fixed

_UNBROKEN = '<span class="pk-term">({})</span>'


def reached(run: AutoRun) -> int:
    """Count the reference sets that rate as high as the data."""
    return int((run.test.simulated >= run.test.observed).sum())


def _counted_sets(run: AutoRun) -> int:
    return len(run.test.simulated) + run.test.skipped


def landslide(run: AutoRun) -> str:
    """Say why the sum counts sets that were never drawn, if it does."""
    test = run.test
    if not test.skipped:
        return ""
    lead = test.observed - test.simulated.max()
    enough = landslide_lead(_counted_sets(run), test.cloud.n)
    return (
        f"The data is {fixed(lead)} ahead of them all. Chance seldom gives a lead over "
        f"{fixed(enough)}, so {test.skipped:,} more sets count as lower without being drawn. "
    )


def early_passes(run: AutoRun) -> float:
    """Return how many lower sets the p-value counts, for their chance of passing early."""
    counted = run.test.p_value * run.test.share * (_counted_sets(run) + 1)
    return max(round(counted - reached(run) - 1, 2), 0)


def p_sum(run: AutoRun) -> str:
    count = reached(run)
    total = _counted_sets(run)
    share = run.test.share
    early = early_passes(run)
    terms = f"{count:,} + 1 + {fixed(early)}" if early else f"{count:,} + 1"
    working = f"{_UNBROKEN.format(terms)} / {_UNBROKEN.format(f'{total:,} + 1')}"
    if share < 1:
        working += f" / {share:.2g}"
    is_capped = (count + 1) / (total + 1) > share
    return f"{working}{', at most 1, so' if is_capped else ' ='} <b>{run.test.p_value:.2g}</b>"
