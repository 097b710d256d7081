"""Runs simulations in parallel, each on a random stream of its own."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, pairwise
from math import ceil

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import ThreadingBackend, get_active_backend

from ..pacing import threaded

Progress = Callable[[int, int], None]

_ROUND_SECONDS = 0.2  # how often progress is reported, and a cancel noticed, during a wait
_USUAL_STEPS = 50  # that are taken to lie ahead until a plan is announced


def stream(seed: int, number: int) -> np.random.Generator:
    """Return the generator of simulation `number`, the same on whichever worker it runs."""
    return np.random.default_rng([seed, number + 1])


class Simulator:
    """Runs the simulations of one analysis, and reports on them as one job.

    Parameters
    ----------
    seed : int
    n_jobs : int or None
        As in joblib. None takes what `joblib.parallel_config` has set, or else all cores.
    progress : callable
        Gets (done, total) in the caller's thread, and may raise to stop the analysis.

    Examples
    --------
    >>> simulate = Simulator(0, 2, lambda done, total: None)
    >>> list(simulate(lambda rng: rng.random(), 1)) == [stream(0, 0).random()]
    True
    """

    def __init__(self, seed: int, n_jobs: int | None, progress: Progress) -> None:
        self._seed, self._progress = seed, progress
        self._n_jobs = n_jobs or get_active_backend()[1] or -1
        backend, _ = get_active_backend(prefer="threads")
        self.threads = 0  # unless that is the backend: the user may have chosen another
        if isinstance(backend, ThreadingBackend):
            self.threads = backend.effective_n_jobs(self._n_jobs)
        self._done = self._total = self._unplanned = 0
        self._has_plan = False

    def spare_threads(self) -> None:
        """Keep to one thread. On a small table, several would mostly wait for the GIL."""
        self.threads = min(self.threads, 1)

    def expect(self, total: int) -> None:
        """Announce how many simulations and other steps are planned. More may follow."""
        self._has_plan = True
        self._total = self._unplanned + total
        self._progress(self._done, self._total)

    def step(self, count: int = 1) -> None:
        """Report pieces of work as done. The listener may raise to stop the analysis."""
        if not self._has_plan:  # a large table is still being read
            self._unplanned += count
            self._total = self._unplanned + _USUAL_STEPS
        self._done += count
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
        run = partial(_run, task, self._seed if seed is None else seed)
        self._has_plan = True
        for start, stop in pairwise(sorted({0, *stops, count})):
            self._total = max(self._total, self._done + stop - start)
            self._progress(self._done, self._total)
            with closing(self._map(run, range(start, stop))) as results:
                for result in results:
                    self._done += 1
                    if self._done < self._total:  # only `finish` reports the end
                        self._progress(self._done, self._total)
                    yield result

    @contextmanager
    def meanwhile[T](
        self, job: Callable[[Simulator], T], eager: bool = True
    ) -> Iterator[Callable[[], T]]:
        """Start a `job` beside the caller's own work; give a function that waits for its result.

        Without threads to spare, or unless it is `eager`, the job runs only when its result is
        asked for.
        """
        if self.threads < 2 or not eager:
            yield partial(job, self)
            return
        is_wanted = True

        def go_on(done: int, total: int) -> None:
            if not is_wanted:
                raise CancelledError

        def outcome() -> T:
            counted = 0
            while not wait([future], _ROUND_SECONDS).done:
                done, left = aside._done, aside._total - aside._done
                self._total = max(self._total, self._done + done - counted + left)
                self.step(done - counted)
                counted = done
            return future.result()

        aside = Simulator(self._seed, self.threads, go_on)
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(job, aside)
            try:
                yield outcome
            finally:
                is_wanted = False

    def _map[T](self, run: Callable[[int], T], numbers: range) -> Generator[T]:
        if self.threads:  # joblib's own threads are polled, which would double a small run
            return threaded(run, numbers, self.threads)
        return _in_rounds(run, numbers, self._n_jobs)


def _in_rounds[T](run: Callable[[int], T], numbers: range, n_jobs: int) -> Generator[T]:
    """Hand joblib's workers as many simulations at a time as take about `_ROUND_SECONDS`."""
    size, workers = 1, effective_n_jobs(n_jobs)
    with Parallel(n_jobs) as parallel:
        while numbers:
            now, numbers = numbers[: size * workers], numbers[size * workers :]
            size, began = ceil(len(now) / workers), time.perf_counter()
            parts = (now[start : start + size] for start in range(0, len(now), size))
            results = parallel(delayed(_run_all)(run, part) for part in parts)
            size = ceil(size * _ROUND_SECONDS / (time.perf_counter() - began))
            yield from chain.from_iterable(results)


def _run_all[T](run: Callable[[int], T], numbers: range) -> list[T]:
    return [run(number) for number in numbers]


def _run[T](task: Callable[[np.random.Generator], T], seed: int, number: int) -> T:
    return task(stream(seed, number))
