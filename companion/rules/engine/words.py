"""Small pieces of English that the games share."""

from collections.abc import Iterable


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
