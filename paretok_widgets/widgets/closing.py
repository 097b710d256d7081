"""Finds all that a widget is made of. ipywidgets keeps each part alive until it is closed."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as w


def parts_of(whole: w.Widget) -> list[w.Widget]:
    """Return the widgets that `whole` holds, on show or not, however deep."""
    seen = {id(whole): whole}
    waiting = [whole]
    while waiting:
        for part in _held_by(waiting.pop()):
            if id(part) not in seen:
                seen[id(part)] = part
                waiting.append(part)
    return [part for part in seen.values() if isinstance(part, w.Widget) and part is not whole]


def _held_by(holder: Any) -> Iterable[Any]:
    """Callbacks are not followed, so a user's own widgets are never reached through them."""
    if isinstance(holder, dict):
        return holder.values()
    if isinstance(holder, list | tuple):
        return holder
    if isinstance(holder, w.Widget) or type(holder).__module__.startswith(__package__):
        return vars(holder).values()
    return ()
