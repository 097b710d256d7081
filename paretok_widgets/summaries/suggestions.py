"""A short name for each cluster, from what sets it apart in the columns used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from .facts import Fact, side_word
from .portraits import Portrait
from .variables import MISSING, NO_WORDS, YES_WORDS

_LONGEST = 24  # characters of a column's name or of a category, so that two fit in a legend
_NEARLY_ALL = 0.8  # of a cluster's rows: a category with this many needs no "mostly"
_MAJORITY = 0.5  # of them, above which "mostly" is true
_TERMS = 2  # in a name, which is to be taken in at a glance
_FLAGS = ({"yes", "no"}, {"y", "n"}, {"true", "false"}, {"1", "0"})
_TRIMMINGS = re.compile(r"^distance to |[_ ](mm|cm|km|kg|g|mg|ml|pct|usd|eur|\(.{1,5}\))$")
_OWN_WORDS = {
    ("word", "high"): "{}",
    ("word", "low"): "less {}",
    ("distance", "low"): "near {}",
    ("distance", "high"): "far from {}",
}


def suggest_names(portraits: Sequence[Portrait], used: Sequence[str]) -> list[str]:
    """Name each by two facts. Clusters that share those get a third, or else a median."""
    if len(portraits) == 1:
        return ["All rows"]
    spoken = [fact.variable.name for each in portraits for v in each.views for fact in v.facts]
    columns = _short_names([*spoken, *(name for name in used if len(name) > _LONGEST)])
    terms = [_terms(portrait, columns, _TERMS) for portrait in portraits]
    for count, by_number in ((_TERMS + 1, False), (_TERMS, True)):
        uses = Counter(map(frozenset, terms))
        terms = [
            _terms(portrait, columns, count, by_number) if uses[frozenset(own)] > 1 else own
            for portrait, own in zip(portraits, terms, strict=True)
        ]
    return [_capitalised(", ".join(own)) or "Mixed" for own in terms]


def _terms(
    portrait: Portrait, columns: dict[str, str], count: int, by_number: bool = False
) -> list[str]:
    """Speak of the widest view's first column, and then of the closest view's."""
    facts = [fact for view in portrait.views for fact in view.facts]
    closest_first = [fact for view in portrait.views[::-1] for fact in view.facts]
    names = list(dict.fromkeys(fact.variable.name for fact in facts[:1] + closest_first))
    terms = []
    for name in names[:count]:
        fact, *closer = (fact for fact in facts if fact.variable.name == name)
        is_torn = {each.side for each in (fact, *closer)} >= {"low", "high"}  # as the lower of two
        is_decisive = fact.side == "medium" or any(each.is_close for each in (fact, *closer))
        if ((by_number and is_decisive) or is_torn) and fact.about:
            terms.append(f"{columns[name]} about {fact.about}")
        else:
            terms.append(_term(fact, columns[name]))
    return terms


def _term(fact: Fact, column: str) -> str:
    form = fact.variable.form
    if words := _OWN_WORDS.get((form.kind, fact.side)):
        return words.format(column)
    if fact.level or (fact.value and not form.answers and fact.share > _MAJORITY):
        return _hedge(fact.share) + _category(fact, column)
    return f"{side_word(fact.variable, fact.side, fact.is_close)} {column}"


def _hedge(share: float) -> str:
    if share >= _NEARLY_ALL:
        return ""
    return "mostly " if share > _MAJORITY else "often "


def _category(fact: Fact, column: str) -> str:
    value = fact.value.casefold()
    levels = {level.casefold() for level in fact.variable.levels} - {MISSING}
    is_flag = levels in _FLAGS or levels > _FLAGS[0]
    if value in YES_WORDS and is_flag:
        return column.removeprefix("is ")
    if value in NO_WORDS and (is_flag or fact.variable.form.kind == "count"):
        if column.startswith("is "):
            return f"not {column.removeprefix('is ')}"
        return f"no {column.removeprefix('has ')}"
    return f"{column} {'missing' if value == MISSING else _cut(fact.value)}"


def _short_names(names: list[str]) -> dict[str, str]:
    """Part the words of each column's name. Long ones that start alike lose what they share."""
    words = {name: _TRIMMINGS.sub("", name).replace("_", " ").split() for name in names}
    families = defaultdict(list)
    for name, each in words.items():
        if len(" ".join(each)) > _LONGEST:
            families[*each[:2]].append(name)
    for family in (family for family in families.values() if len(family) > 1):
        start = _shared(words[name] for name in family)
        end = _shared(words[name][::-1] for name in family)
        words |= {name: words[name][start : -end or None] or words[name] for name in family}
    return {name: _cut(" ".join(each) or name) for name, each in words.items()}


def _shared(texts: Iterable[list[str]]) -> int:
    """Count the words that all start with."""
    return len(list(takewhile(lambda nth: len(set(nth)) == 1, zip(*texts, strict=False))))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1].rstrip()}…"


def _capitalised(name: str) -> str:
    """Leave a first word such as pH or x1 as it is."""
    first = name.partition(" ")[0].rstrip(",")
    is_plain = first.isalpha() and first.islower() and len(first) > 1
    return name[0].upper() + name[1:] if is_plain else name
