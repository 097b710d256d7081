"""Runs simulations through joblib, each on a random stream of its own."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

T = TypeVar("T")
Progress = Callable[[int, int], None]

_ROUND_SECONDS = 0.2  # how often progress is reported and a cancel is noticed


def stream(seed: int, number: int) -> np.random.Generator:
    """Return the generator of simulation `number`, the same on whichever worker it runs."""
    return np.random.default_rng([seed, number + 1])


def simulate(
    task: Callable[[np.random.Generator], T],
    count: int,
    seed: int,
    n_jobs: int | None,
    progress: Progress,
) -> Iterator[T]:
    """Yield `count` results of `task` in a fixed order. Stop iterating to stop simulating."""
    done, batch = 0, 1
    with Parallel(n_jobs=n_jobs or -1, prefer="threads") as parallel:
        workers = effective_n_jobs(parallel.n_jobs)
        while done < count:
            progress(done, count)
            started = time.perf_counter()
            numbers = range(done, min(done + batch * workers, count))
            batches = [numbers[i : i + batch] for i in range(0, len(numbers), batch)]
            for results in parallel(delayed(_run)(task, seed, part) for part in batches):
                yield from results
            done = numbers.stop
            if time.perf_counter() - started < _ROUND_SECONDS:
                batch *= 2
    progress(count, count)


def _run(task: Callable[[np.random.Generator], T], seed: int, numbers: range) -> list[T]:
    return [task(stream(seed, number)) for number in numbers]
