"""Play: acts out a script on a thread, at the speed that the reader chooses."""

import re
import threading
from collections.abc import Callable, Iterator

import ipywidgets as w

from ..state import State
from ..views import controls
from ..views.html import styled

type Script = Iterator[float]  # acts, then yields the seconds to wait at normal speed

_SPEEDS = [("½×", 0.5), ("1×", 1), ("2×", 2), ("4×", 4), ("8×", 8)]
_WORDS_A_MINUTE = 180
_TICK = 0.05  # seconds; a new speed takes effect within this


def reading_seconds(markup: str) -> float:
    """Return the time that it takes to read a text with care.

    >>> reading_seconds("An <dfn>edge</dfn> joins " * 60)
    60.0
    """
    return len(re.sub("<[^>]*>", "", markup).split()) * 60 / _WORDS_A_MINUTE


class Player:
    def __init__(self, state: State, script: Callable[[], Script]) -> None:
        self._state = state
        self._script = script
        self._thread: threading.Thread | None = None  # the one that may act
        self._wake = threading.Event()
        self.button = styled(controls.button(state, "Play", self._play_or_pause), "play")
        self.speed = w.Dropdown(description="Speed", options=_SPEEDS, value=1)
        styled(self.speed, "speed", "unsaved")

    def pause(self) -> None:
        with self._state.lock:
            self._thread = None
            self.button.description = "Play"
            self._wake.set()

    def interrupt(self) -> None:
        """Pause, unless it is the script itself that acts."""
        if threading.current_thread() is not self._thread:
            self.pause()

    def _play_or_pause(self) -> None:
        if self._thread:
            self.pause()
            return
        self._wake = threading.Event()
        self.button.description = "Pause"
        self._thread = threading.Thread(target=self._perform, args=[self._wake], daemon=True)
        self._thread.start()

    def _perform(self, paused: threading.Event) -> None:
        script = self._script()
        left = 0.0

        def act() -> None:
            nonlocal left
            seconds = None if paused.is_set() else next(script, None)
            if seconds is not None:
                left = seconds
            elif not paused.is_set():
                self.pause()

        while not paused.wait(_TICK):
            left -= _TICK * self.speed.value
            if left <= 0:
                self._state.handler(act)()
