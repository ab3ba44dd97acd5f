"""Players' names, as people type them."""

from collections.abc import Sequence

from companion.errors import UnreadableError
from companion.rules.engine.words import tidy

MAX_NAME = 40


def clean_name(typed: str, bearer: str = "player") -> str:
    """The name with its spacing tidied. Any script, emoji or sign is welcome."""
    if len(typed) > 4 * MAX_NAME or len(typed.strip()) > MAX_NAME:
        raise UnreadableError(f"A name takes at most {MAX_NAME} characters.")
    if not (name := tidy(typed)):
        raise UnreadableError(f"Every {bearer} needs a name.")
    return name


def clean_names(typed: Sequence[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        if name.casefold() in names:
            raise UnreadableError(f"Two players are called {name}. Give one another name.")
        names[name.casefold()] = name
    return tuple(names.values())
