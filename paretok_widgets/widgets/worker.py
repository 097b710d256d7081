"""Background jobs, of which only the newest may finish."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from traitlets import Bool, Float, HasTraits, Instance, Unicode

from ..methods.simulation import Progress

_REPORT_SECONDS = 0.1  # JupyterLab drops messages that come too fast


class _Superseded(Exception):
    """Raised inside a job that was cancelled or replaced."""


class Job(NamedTuple):
    compute: Callable[[Progress], Any]  # runs without the lock
    deliver: Callable[[Any], None]  # runs under it


def explain(error: Exception) -> str:
    """Word an error for the screen. A ValueError is already written for the user."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


class Worker(HasTraits):
    """Runs one job at a time on a thread. Its traits change only under `lock`."""

    job = Instance(Job, allow_none=True)  # the one under way
    busy = Bool(False)
    share_done = Float(0.0)
    error = Unicode("")
    cancelled = Bool(False)

    def __init__(self, lock: threading.Condition) -> None:
        super().__init__()
        self._lock = lock
        self._wanted: Job | None = None
        self._running = False

    def start(self, job: Job) -> None:
        """Run `job` in place of any earlier one."""
        with self._lock:
            self._wanted = job
            self.error = ""
            self.cancelled = False
            self.share_done = 0.0
            self.busy = True
            self.job = job
            if not self._running:
                self._running = True
                threading.Thread(target=self._work, name="paretok", daemon=True).start()

    def cancel(self) -> None:
        with self._lock:
            if self.busy:
                self.cancelled = True
                self._settle()

    def forget(self) -> None:
        """Drop any job, and any news of the last one."""
        with self._lock:
            self.dismiss()
            self._settle()

    def dismiss(self) -> None:
        """Drop the news of the last job, and leave the one under way alone."""
        with self._lock:
            self.error = ""
            self.cancelled = False

    def wait(self, timeout: float | None = None) -> None:
        with self._lock:
            if not self._lock.wait_for(lambda: self._wanted is None, timeout):
                raise TimeoutError(f"The run is still going after {timeout} seconds.")

    def _work(self) -> None:
        while True:
            with self._lock:
                job = self._wanted
                if job is None:
                    self._running = False
                    return
            try:
                outcome = job.compute(self._reporter(job))
                failure = None
            except Exception as error:
                outcome = None
                failure = error
            with self._lock:
                if job is self._wanted:
                    self._finish(job, outcome, failure)

    def _finish(self, job: Job, outcome: Any, failure: Exception | None) -> None:
        self._wanted = None  # so that an observer of the outcome may wait, or start another job
        try:
            if failure:
                raise failure
            job.deliver(outcome)
        except Exception as error:
            self.error = explain(error)
        if self._wanted is None:
            self._settle()

    def _settle(self) -> None:
        self._wanted = None
        self._lock.notify_all()
        self.busy = False
        self.job = None

    def _reporter(self, job: Job) -> Progress:
        last = 0.0

        def report(done: int, total: int) -> None:
            nonlocal last
            with self._lock:
                if job is not self._wanted:
                    raise _Superseded
                if time.monotonic() - last >= _REPORT_SECONDS:
                    last = time.monotonic()
                    self.share_done = done / max(total, 1)

        return report
