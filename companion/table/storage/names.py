"""Players' names, as people type them."""

import unicodedata
from collections.abc import Sequence

from companion.errors import UnreadableError

MAX_NAME = 40
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian, of Indic scripts and of emoji."""
_FLAG_TAGS = range(0xE0020, 0xE0080)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs that are drawn as nothing."""


def clean_name(typed: str, bearer: str = "player") -> str:
    """The name with its spacing tidied. Any script, emoji or sign is welcome."""
    if len(typed) > 4 * MAX_NAME or len(typed.strip()) > MAX_NAME:
        raise UnreadableError(f"A name takes at most {MAX_NAME} characters.")
    words = " ".join(unicodedata.normalize("NFC", typed).split())
    name = " ".join("".join(filter(_is_kept, words)).strip(_JOINERS + " ").split())
    if all(unicodedata.category(sign)[0] in "CMZ" for sign in name):
        raise UnreadableError(f"Every {bearer} needs a name.")
    return name


def _is_kept(sign: str) -> bool:
    """Control and format characters go: one of them can reverse the rest of a line."""
    if sign in _JOINERS or ord(sign) in _FLAG_TAGS:
        return True
    return unicodedata.category(sign) not in ("Cc", "Cf", "Cs") and sign not in _BLANKS


def clean_names(typed: Sequence[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if name.casefold() in names:
            raise UnreadableError(f"Two players are called {name}. Give one another name.")
        names[name.casefold()] = name
    return tuple(names.values())
