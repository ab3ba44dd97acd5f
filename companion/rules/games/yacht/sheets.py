"""The two score sheets, and what five dice score on each row."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from companion.game import IllegalMoveError

Dice: TypeAlias = Sequence[int]

DICE = 5
BONUS, BONUS_FROM = 35, 63
_NUMBERS = ("ones", "twos", "threes", "fours", "fives", "sixes")


class Category(NamedTuple):
    """One row of a sheet."""

    name: str
    score: Callable[[Dice], int]
    rule: str


def _alike(dice: Dice) -> int:
    return max(Counter(dice).values())


def _is_full_house(dice: Dice) -> bool:
    return sorted(Counter(dice).values()) == [2, 3]


def _has_run(dice: Dice, length: int) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in dice)


def _upper(number: int) -> Category:
    name = _NUMBERS[number - 1]
    return Category(name.capitalize(), lambda d: number * d.count(number), f"The sum of the {name}")


_UPPER = {name: _upper(number) for number, name in enumerate(_NUMBERS, 1)}
_YACHT = Category("Yacht", lambda d: 50 * (_alike(d) == 5), "50 for five alike")

SHEETS: Mapping[str, Mapping[str, Category]] = {
    "12": {
        **_UPPER,
        "full-house": Category(
            "Full house", lambda d: sum(d) * _is_full_house(d), "All five dice, for three and two"
        ),
        "four-of-a-kind": Category(
            "Four of a kind", lambda d: 4 * sorted(d)[2] * (_alike(d) >= 4), "Those four dice"
        ),
        "little-straight": Category(
            "Little straight", lambda d: 30 * (sorted(d) == [1, 2, 3, 4, 5]), "30 for 1 to 5"
        ),
        "big-straight": Category(
            "Big straight", lambda d: 30 * (sorted(d) == [2, 3, 4, 5, 6]), "30 for 2 to 6"
        ),
        "choice": Category("Choice", sum, "All five dice"),
        "yacht": _YACHT,
    },
    "13": {
        **_UPPER,
        "three-of-a-kind": Category(
            "Three of a kind", lambda d: sum(d) * (_alike(d) >= 3), "All five dice"
        ),
        "four-of-a-kind": Category(
            "Four of a kind", lambda d: sum(d) * (_alike(d) >= 4), "All five dice"
        ),
        "full-house": Category(
            "Full house", lambda d: 25 * _is_full_house(d), "25 for three and two"
        ),
        "small-straight": Category(
            "Small straight", lambda d: 30 * _has_run(d, 4), "30 for a run of four"
        ),
        "large-straight": Category(
            "Large straight", lambda d: 40 * _has_run(d, 5), "40 for a run of five"
        ),
        "yacht": _YACHT,
        "chance": Category("Chance", sum, "All five dice"),
    },
}


def five_dice(dice: Sequence[int | str]) -> tuple[int, ...]:
    """From low to high."""
    if len(dice) != DICE:
        raise IllegalMoveError(f"Yacht is played with five dice, not {len(dice)}.")
    return tuple(sorted(map(int, dice)))


def scores_for(sheet: str, dice: Dice) -> dict[str, int]:
    return {row: category.score(five_dice(dice)) for row, category in SHEETS[sheet].items()}


def upper_total(scored: Mapping[str, int]) -> int:
    return sum(scored.get(row, 0) for row in _NUMBERS)


def bonus(sheet: str, scored: Mapping[str, int]) -> int:
    return BONUS * (sheet == "13" and upper_total(scored) >= BONUS_FROM)
