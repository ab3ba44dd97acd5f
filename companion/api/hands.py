"""Which of any poker hands wins."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.api.doubts import Held, as_read, question_about
from companion.api.given import Cards, Given, check_number, several
from companion.api.verdict import Verdict
from companion.errors import UnreadableError
from companion.rules.poker import Hand, best_hand, winners


@dataclass(frozen=True)
class HandsVerdict(Verdict):
    winners: tuple[int, ...]
    """Positions in `hands`, from 0. Several mean a tie."""
    hands: tuple[Hand, ...]
    """The best five of each, with its `name` and `cards`."""


def judge_hands(
    hands: Iterable[Given], *, board: Given = "", each: int | None = None, board_size: int = 5
) -> HandsVerdict:
    """Compare hands of any size, from any number of decks. Jokers are wild, and all share `board`.

    A verdict on readings is sure only with `each`, the number of cards that a hand should hold.
    """
    check_number(each, "each", 1)
    check_number(board_size, "board_size", 0)
    given = {f"Hand {n}": cards for n, cards in enumerate(several(hands, "hands", "Hand"), 1)}
    if len(given) < 2:
        raise UnreadableError("Give at least two hands.")
    for name, cards in given.items():
        if cards.typed and not cards.seen:
            raise UnreadableError(f"{name} names no cards.")
    groups = {name: (cards, each) for name, cards in given.items()}
    groups["Board"] = Cards.of(board, "board"), board_size

    def ranked(held: Held) -> tuple[Hand, ...]:
        return tuple(best_hand((*held[name], *held["Board"])) for name in given)

    best = ranked(as_read(groups))
    question = question_about(groups, lambda held: winners(ranked(held)))
    return HandsVerdict(winners(best), best, question=question)
