"""Long column names, cut so that they can still be told apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile


def abridged(names: Sequence[str], width: int = 40) -> list[str]:
    """Cut distinct names to `width` characters. Those that start alike lose their middle.

    >>> abridged(["How happy are you with the price?", "How happy are you with the staff?"], 24)
    ['How happ…price?', 'How happ…staff?']
    """
    short = _without_shared_starts(names, width, head=width // 3)
    copies = Counter(short)
    return [
        name if copies[name] == 1 else _cut(f"{i}. {name}", width)
        for i, name in enumerate(short, start=1)
    ]


def _without_shared_starts(names: Sequence[str], width: int, head: int) -> list[str]:
    short = [_cut(name, width) for name in names]
    alike: dict[str, list[int]] = defaultdict(list)
    for i, name in enumerate(names):
        if len(name) > width:
            alike[name[: 2 * head]].append(i)
    for group in alike.values():
        if len(group) > 1 and head > 1:
            shared = _shared_start([names[i] for i in group])
            start = shared.rfind(" ", head) + 1 or len(shared)
            ends = [names[i][start:] for i in group]
            ends = _without_shared_starts(ends, width - head - 1, head * 2 // 3)
            for i, end in zip(group, ends, strict=True):
                short[i] = f"{shared[:head].rstrip()}…{end}"
    return short


def _shared_start(names: Sequence[str]) -> str:
    places = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in places)


def _cut(name: str, width: int) -> str:
    return name if len(name) <= width else name[: width - 1] + "…"
