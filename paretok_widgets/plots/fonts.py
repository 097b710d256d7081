"""Installed fonts for the characters that matplotlib's own font lacks, such as Japanese."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


def add_fallback_fonts(text: Text) -> None:
    """Let `text` fall back on installed fonts that have the characters which its own has not."""
    if text.get_text().isascii():
        return
    own = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
    lacking = {c for c in text.get_text() if c.isprintable() and not own.get_char_index(ord(c))}
    families = [*text.get_fontfamily(), *_families_with(frozenset(lacking))]
    text.set_fontfamily(list(dict.fromkeys(families)))


@cache
def _families_with(characters: frozenset[str]) -> tuple[str, ...]:
    for path in _installed() if characters else ():
        font = FT2Font(path)
        if found := {c for c in characters if font.get_char_index(ord(c))}:
            return _register(path), *_families_with(characters - found)
    return ()


@cache
def _register(path: str) -> str:
    """Return a font's family. matplotlib lists only what was installed before its first use."""
    font_manager.fontManager.addfont(path)
    return FT2Font(path).family_name


@cache
def _installed() -> list[str]:
    """The files of the system's fonts: regular ones first, and among those the fullest."""
    ranked = []
    for path in font_manager.findSystemFonts():
        with suppress(OSError, RuntimeError):  # it is damaged, or matplotlib cannot draw it
            font = FT2Font(path)
            # macOS's LastResort has a box for every character.
            if font.scalable and "LastResort" not in font.postscript_name:
                ranked.append((font.style_name != "Regular", -font.num_glyphs, path))
    return [path for *_, path in sorted(ranked)]
