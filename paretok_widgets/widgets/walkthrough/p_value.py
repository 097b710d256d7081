"""The default method's p-value, written as a sum."""

from math import isclose

from ... import tuning
from ...methods.auto.steps import AutoRun
from .sheets import fixed

_UNBROKEN = '<span class="pk-term">({})</span>'


def reached(run: AutoRun) -> int:
    """Count the reference sets that rate as high as the data."""
    return int((run.test.simulated >= run.test.observed).sum())


def share_of_limit(run: AutoRun) -> float:
    """Return the share of `alpha` that this try had. A large table gets two tries."""
    if len(run.points) <= tuning.TEST_ROWS:
        return 1
    test, rest = run.test, 1 - tuning.SAMPLE_ALPHA
    plain = (reached(run) + 1) / (len(test.simulated) + 1)
    is_second = test.cloud.n == len(run.points) and isclose(
        test.p_value * rest, plain, rel_tol=1e-6
    )
    return rest if is_second else tuning.SAMPLE_ALPHA


def early_passes(run: AutoRun) -> float:
    """Return how many lower sets the p-value counts, for their chance of passing early."""
    counted = run.test.p_value * share_of_limit(run) * (len(run.test.simulated) + 1)
    return max(round(counted - reached(run) - 1, 2), 0)


def p_sum(run: AutoRun) -> str:
    count, total = reached(run), len(run.test.simulated)
    share, early = share_of_limit(run), early_passes(run)
    terms = f"{count:,} + 1 + {fixed(early)}" if early else f"{count:,} + 1"
    working = f"{_UNBROKEN.format(terms)} / {_UNBROKEN.format(f'{total:,} + 1')}"
    if share < 1:
        working += f" / {share:.2g}"
    is_capped = (count + 1) / (total + 1) > share
    return f"{working}{', at most 1, so' if is_capped else ' ='} <b>{run.test.p_value:.2g}</b>"
