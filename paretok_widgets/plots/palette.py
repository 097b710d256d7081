"""Colours. A drawing names a cluster's colour by value, and any other by its role."""

INK = "ink"
MUTED = "muted"
FAINT = "faint"
PAPER = "paper"
ACCENT = "accent"
ON_WHITE = {INK: "#22262b", MUTED: "#757d87", FAINT: "#d3d7dc", PAPER: "#ffffff", ACCENT: "#c2185b"}

# Six of Okabe and Ito's colour-blind-safe set, then four of Paul Tol's, for light and dark pages.
_HUES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#999933", "#aa4499", "#44aa99", "#ddcc77"),
)
_SHADES = ((0, 0.0), (0, 0.3), (255, 0.35))  # (the grey mixed in, how much of it)


def colour(label: int) -> str:
    """Return a cluster's colour. Past the tenth the hues return, darker and then lighter.

    >>> colour(0), colour(10)
    ('#0072b2', '#00507d')
    """
    turn, hue = divmod(int(label), len(_HUES))
    grey, share = _SHADES[turn % len(_SHADES)]
    channels = bytes.fromhex(_HUES[hue][1:])
    return "#" + bytes(round(value + share * (grey - value)) for value in channels).hex()
