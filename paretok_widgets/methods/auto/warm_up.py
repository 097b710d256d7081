"""Shares the one-off compilation between two cores.

numba compiles one kernel at a time. So while a first search compiles those that build the tree, a
second process compiles those that come after it. They meet in the cache on disk.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np
from numba.core import event

from ...kernels import is_kernel
from ...kernels.axis import project, roundness
from ...kernels.measures import edge_lengths, shared_pairs, silhouettes
from ...kernels.valley import Allowances, deepest_valley
from ...objectives.scores import score_partitions
from .borders import Clusters
from .mixtures import fit_mixtures


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """Start the second process if a kernel turns out to be missing from the cache, and end it."""
    with ExitStack() as stack, event.install_listener("numba:compile", _Starter(stack)):
        yield


class _Starter(event.Listener):
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._has_started = stack, False

    def on_start(self, compiling: Any) -> None:
        dispatcher = compiling.data["dispatcher"]
        if self._has_started or not is_kernel(dispatcher) or not dispatcher.stats.cache_path:
            return
        self._has_started = True
        with suppress(OSError):  # whatever stops that process, this one compiles the rest
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            self._stack.enter_context(process)
            self._stack.callback(process.kill)

    def on_end(self, compiling: Any) -> None:
        pass


def is_warm() -> bool:
    """Tell whether this process has loaded the kernels, up to the last that a search needs."""
    return bool(getattr(shared_pairs, "signatures", True))  # plain Python has none to load


def call_later_kernels() -> None:
    """Call them on a few points, in an order that has each ready before the search needs it."""
    points, neighbours = np.arange(12.0).reshape(6, 2), np.zeros((6, 1), np.int64)
    stack, ks = np.repeat([[0, 1]], 3, axis=1), np.array([2])
    roundness(points, np.ones(6), np.arange(6))  # the tree's valleys need these three as well
    deepest_valley(np.ones(1), np.ones(1), Allowances(*[0.0] * 5), np.empty((3, 2)))
    project(points, np.arange(3), np.arange(3, 6))
    fit_mixtures(points, stack)
    shared_pairs(stack, ks, stack, 2)
    clusters = Clusters(points, neighbours, stack)
    clusters.separation()
    clusters.roundness(radius=np.ones(6))
    silhouettes(points, stack, ks)
    edge_lengths(np.array([[0, 1]]), np.ones(1), stack, 2)
    score_partitions(points, neighbours, stack)


if __name__ == "__main__":
    call_later_kernels()
