"""The words in a picture: how much room they take, and what the clusters are called."""

from unicodedata import east_asian_width

from ..summaries.clustering import Clustering

# In ems of matplotlib's font. A browser's is narrower.
_WIDTHS = dict.fromkeys(" .,:;'()-Ifijlrt", 0.35) | dict.fromkeys("%@MWmw…", 0.97)


def text_width(text: str, size: float) -> float:
    """Estimate a text's width, in the unit of its letters' `size`."""
    return size * sum(map(_ems, text))


def fitted(text: str, size: float, width: float) -> str:
    """Put a text on one line, and cut it to `width`.

    >>> fitted("New\\nYork", 10, 60), fitted("North Carolina", 10, 60)
    ('New York', 'North Car…')
    """
    text = " ".join(text.split())
    if text_width(text, size) <= width:
        return text
    text = text[: int(width / size / min(_WIDTHS.values()))]
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def cluster_key(result: Clustering) -> list[str]:
    """Return each cluster's entry for a legend, or none until the user has named any."""
    return [f"{cluster}: {name}" for cluster, name in enumerate(result.own_names)]


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.0
    return _WIDTHS.get(letter, 0.7 if letter.isupper() else 0.61)
