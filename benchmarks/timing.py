"""The clock that all speed benchmarks use."""

import time
from collections.abc import Callable

import numpy as np

Job = Callable[[], object]


def once(job: Job, clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    job()
    return clock() - start


def seconds(job: Job, budget: float = 0.2, clock: Callable[[], float] = time.perf_counter) -> float:
    """The median of up to five runs, or one run of a job that takes longer than `budget`."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < budget:
        times.append(once(job, clock))
    return float(np.median(times))
