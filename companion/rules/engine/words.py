"""Small pieces of English that the games share, and text as people type it."""

import unicodedata
from collections.abc import Iterable

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian, of Indic scripts and of emoji."""
_FLAG_TAGS = range(0xE0020, 0xE0080)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs that are drawn as nothing."""


def counted(number: int, one: str, many: str = "") -> str:
    """`1 card`, `3 cards`, `2 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cy`."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def who_does(names: Iterable[str], verb: str) -> str:
    """`Ann wins`, `Ann and Bob win`."""
    subjects = list(names)
    return f"{listed(subjects)} {verb}{'s' if len(subjects) == 1 else ''}"


def tidy(typed: str) -> str:
    """Typed text on one line, with single spaces. Empty if it would be drawn as nothing."""
    words = " ".join(unicodedata.normalize("NFC", typed).split())
    text = " ".join("".join(filter(_is_kept, words)).strip(_JOINERS + " ").split())
    return "" if all(unicodedata.category(sign)[0] in "CMZ" for sign in text) else text


def _is_kept(sign: str) -> bool:
    """Control and format characters go: one of them can reverse the rest of a line."""
    if sign in _JOINERS or ord(sign) in _FLAG_TAGS:
        return True
    return unicodedata.category(sign) not in ("Cc", "Cf", "Cs") and sign not in _BLANKS
