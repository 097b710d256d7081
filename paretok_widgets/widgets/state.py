"""The one observable object behind every widget."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from traitlets import Any as AnyTrait
from traitlets import HasTraits, Int

from ..api import find_k
from ..methods.simulation import Progress
from ..pacing import listening
from ..plots.scene import Scene
from ..result import Result
from ..tables import Table
from .origin import Origin
from .worker import Job, Worker, explain

COLUMN_KEYWORDS = ("columns", "exclude", "roles", "weights")
FILE_KEYWORDS = ("sheet", "decimal", "encoding")
TABLE_KEYWORDS = (*COLUMN_KEYWORDS, *FILE_KEYWORDS, "metric", "scale")  # that `as_table` takes
_PER_METHOD = ("k_max", "n_neighbors", "n_sim")  # these mean different things to the two methods


class Request(NamedTuple):
    """A call of `find_k`."""

    data: Any  # or a function of the keywords that loads it
    keywords: Mapping[str, Any]
    origin: Origin = Origin()

    @property
    def method(self) -> str:
        return self.keywords.get("method", "auto")

    def run(self, progress: Progress) -> Result:
        with listening(lambda: progress(0, 1)):  # so that reading a file can be cancelled
            data = self.data(self.keywords) if callable(self.data) else self.data
        return find_k(data, **self.keywords, progress=progress)


class State(HasTraits):
    """The last good result, the k on show, and the run that may replace them.

    Events arrive from the browser and from background threads. All of them take `lock`.
    """

    scene = AnyTrait(None)  # None until a run has succeeded
    k = Int(1)

    def __init__(self, prepare: Callable[[Result], Scene] = Scene) -> None:
        super().__init__()
        self.lock = threading.Condition()
        self.worker = Worker(self.lock)
        self.shown = self.asked = Request(None, {})  # what made the scene; what was last started
        self.given: Mapping[str, Any] = {}  # the keywords that the widget was made with
        self._prepare = prepare
        self._remembered: dict[str, dict[str, Any]] = {}
        self._followers: list[Callable[[], None]] = []
        self._drawing = False

    @property
    def request(self) -> Request:
        """What the controls should show: the run under way, or else the last good one."""
        return self.asked if self.worker.busy or self.scene is None else self.shown

    def start(self, request: Request) -> None:
        def deliver(scene: Scene) -> None:
            loaded = request.data if isinstance(request.data, Table) else scene.result.data
            self.shown = request._replace(data=loaded)
            self.show(scene, scene.result.k)

        with self.lock:
            self.asked = request
            self.worker.start(Job(lambda progress: self._prepare(request.run(progress)), deliver))

    def show(self, scene: Scene | None, k: int) -> None:
        with self.lock, self.hold_trait_notifications():
            self.scene = scene
            self.k = k

    def abandon(self) -> None:
        """Drop any run under way, and let the controls fall back to what is on show."""
        self.worker.forget()
        for update in self._followers:
            update()

    def clear(self) -> None:
        """Drop the data and its result, and keep the keywords."""
        with self.lock:
            self.asked = self.request._replace(data=None)
            self.worker.forget()
            self.show(None, 1)

    def configure(self, **changes: Any) -> None:
        """Run again with some of `find_k`'s keywords changed."""
        with self.lock:
            request = self.with_method(changes.get("method", self.request.method), self.request)
            request = request._replace(keywords={**request.keywords, **changes})
            if request.data is None:
                self.asked = request
            else:
                self.start(request)

    def with_method(self, method: str, request: Request) -> Request:
        """Return `request` for either method. Each method keeps its own numbers."""
        own = {name: request.keywords[name] for name in _PER_METHOD if name in request.keywords}
        self._remembered[request.method] = own
        shared = {name: value for name, value in request.keywords.items() if name not in own}
        theirs = self._remembered.get(method, {})
        return request._replace(keywords={**shared, **theirs, "method": method})

    def handler(self, action: Callable[..., Any]) -> Callable[..., None]:
        """Wrap the response to a user's action. It is skipped when a view moved the control."""

        def handle(*arguments: Any) -> None:
            with self._reporting():
                if not self._drawing:
                    action(*arguments)

        return handle

    def on(self, control: HasTraits, action: Callable[[Any], Any]) -> None:
        """Call `action` with each value that the user gives a control."""
        control.observe(self.handler(lambda change: action(change.new)), "value")

    def draw(self, update: Callable[[], Any]) -> None:
        """Update a view. The controls that it moves stay silent."""
        with self._reporting():
            before = self._drawing
            self._drawing = True
            try:
                update()
            finally:
                self._drawing = before

    def subscribe(self, callback: Callable[[], Any]) -> None:
        """Call back once for each new scene or k, though a new scene changes both."""
        seen = (None, 1)

        def notice(_: Any) -> None:
            nonlocal seen
            with self._reporting():
                if seen != (self.scene, self.k):
                    seen = (self.scene, self.k)
                    callback()

        self.observe(notice, ["scene", "k"])

    def watch(self, update: Callable[[], Any]) -> None:
        """Update a view for each new scene or k."""
        self.subscribe(lambda: self.draw(update))

    def choose(self, k: int) -> None:
        """Show the candidate nearest to `k`."""
        if self.scene is not None:
            self.k = min(max(int(k), 1), self.scene.result.largest_k)

    def watch_request(self, update: Callable[[Request], Any]) -> None:
        """Update a control as runs start and end, so that it falls back when one fails."""

        def follow(*_: Any) -> None:
            self.draw(lambda: update(self.request))

        self._followers.append(follow)
        self.worker.observe(follow, "job")
        follow()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Hold the lock, and show errors in the widget: a callback has nowhere to raise them."""
        with self.lock:
            try:
                yield
            except Exception as error:
                self.worker.error = explain(error)
