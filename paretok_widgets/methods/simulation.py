"""Runs simulations through joblib, each on a random stream of its own."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import ceil

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import ThreadingBackend, get_active_backend

Progress = Callable[[int, int], None]

_ROUND_SECONDS = 0.2  # how often progress is reported and a cancel is noticed
_ALONE_SECONDS = 0.1  # by default; threads only slow down an analysis that is over so soon
_USUAL_STEPS = 50  # that are taken to lie ahead until a plan is announced


def stream(seed: int, number: int) -> np.random.Generator:
    """Return the generator of simulation `number`, the same on whichever worker it runs."""
    return np.random.default_rng([seed, number + 1])


class Simulator:
    """Runs the batches of simulations of one analysis, and reports on them as one job."""

    def __init__(self, seed: int, n_jobs: int | None, progress: Progress) -> None:
        self._seed, self._n_jobs, self._progress = seed, n_jobs, progress
        self._done = self._total = self._unplanned = 0
        self._has_plan = False
        self._alone_until = time.perf_counter() + _ALONE_SECONDS * (not n_jobs and _are_threads())

    def expect(self, total: int) -> None:
        """Announce how many simulations and other steps are planned. More may follow."""
        self._has_plan = True
        self._total = self._unplanned + total
        self._progress(self._done, self._total)

    def step(self) -> None:
        """Report a piece of other work as done. The listener may raise to stop the analysis."""
        if not self._has_plan:  # a large table is still being read
            self._unplanned += 1
            self._total = self._unplanned + _USUAL_STEPS
        self._done += 1
        self._total = max(self._total, self._done + 1)
        self._progress(self._done, self._total)

    def finish(self) -> None:
        self._progress(self._total, self._total)

    def __call__[T](
        self,
        task: Callable[[np.random.Generator], T],
        count: int,
        seed: int | None = None,
        stops: Iterable[int] = (),
    ) -> Iterator[T]:
        """Yield `count` results of `task` in a fixed order. Stop iterating to stop simulating.

        Nothing is computed past one of the `stops` before it is asked for.
        """
        seed = self._seed if seed is None else seed
        start, batch, stops = 0, 1, {*stops, count}
        with Parallel(n_jobs=self._n_jobs or _default_jobs(), prefer="threads") as parallel:
            workers = effective_n_jobs(parallel.n_jobs)
            while start < count:
                stop = min(each for each in stops if each > start)
                self._total = max(self._total, self._done + stop - start)
                self._progress(self._done, self._total)
                began = time.perf_counter()
                if began < self._alone_until:
                    numbers, size = range(start, start + 1), 1
                    results = [_run(task, seed, numbers)]
                else:
                    numbers = range(start, min(start + batch * workers, stop))
                    size = ceil(len(numbers) / workers)
                    parts = (numbers[i : i + size] for i in range(0, len(numbers), size))
                    results = parallel(delayed(_run)(task, seed, part) for part in parts)
                batch = ceil(size * _ROUND_SECONDS / (time.perf_counter() - began))
                self._done, start = self._done + len(numbers), numbers.stop
                yield from chain.from_iterable(results)


def _default_jobs() -> int:
    """Return what `joblib.parallel_config` has set, or else -1 for all cores."""
    return get_active_backend()[1] or -1


def _are_threads() -> bool:
    """Tell whether the workers are threads, rather than a backend that the user chose."""
    return isinstance(get_active_backend(prefer="threads")[0], ThreadingBackend)


def _run[T](task: Callable[[np.random.Generator], T], seed: int, numbers: range) -> list[T]:
    return [task(stream(seed, number)) for number in numbers]
