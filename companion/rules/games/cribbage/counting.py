"""Counting four cards and the starter, and saying it as players do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Literal, NamedTuple

from companion.game import Card, IllegalMoveError

_JACK = 11
_WORDS = (
    *("nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_ALIKE = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}


class Combination(NamedTuple):
    kind: Literal["fifteen", "pair", "run", "flush", "nob"]
    """Three or four of a kind is one `pair`, with the points of all the pairs in it."""
    cards: tuple[Card, ...]
    points: int

    @property
    def name(self) -> str:
        return {
            "fifteen": "fifteen",
            "pair": _ALIKE.get(len(self.cards), ""),
            "run": f"a run of {_WORDS[len(self.cards)]}",
            "flush": "a flush",
            "nob": "one for his nob",
        }[self.kind]


def check_cards(hand: Sequence[Card], starter: Sequence[Card], seen: Sequence[Card] = ()) -> None:
    """`seen` are the cards of this deal that have been counted in other hands."""
    cards = [*hand, *starter]
    if any(card.is_joker for card in cards):
        raise IllegalMoveError("Cribbage is played without jokers.")
    if len(hand) != 4:
        raise IllegalMoveError(f"A hand is four cards besides the starter, not {len(hand)}.")
    if len(starter) != 1:
        raise IllegalMoveError(f"There is one starter, not {len(starter)}.")
    for card in cards:
        if cards.count(card) > 1:
            raise IllegalMoveError(f"The {card.sign} is there twice.")
        if card in seen:
            raise IllegalMoveError(f"The {card.sign} was in another hand of this deal.")


def count(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> list[Combination]:
    """In the order that they are called."""
    cards = sorted((*hand, starter), key=_order)
    found = [
        Combination(kind, tuple([cards[at] for at in places]), points)
        for kind, places, points in _by_rank(tuple(map(_order, cards)))
    ]
    if len({card.suit for card in hand}) == 1:
        flush = tuple(card for card in cards if card.suit == hand[0].suit)
        if len(flush) == 5 or not crib:
            found.append(Combination("flush", flush, len(flush)))
    for card in hand:
        if card.rank == _JACK and card.suit == starter.suit:
            found.append(Combination("nob", (card,), 1))
    return found


def total(found: Sequence[Combination]) -> int:
    return sum(each.points for each in found)


def calls(found: Sequence[Combination]) -> list[str]:
    """The words for each, with the running total: "fifteen four", "a pair is six"."""
    said, so_far = [], 0
    for each in found:
        so_far += each.points
        number = _WORDS[so_far] if so_far <= 20 else f"twenty-{_WORDS[so_far - 20]}"
        if each.kind == "fifteen":
            said.append(f"fifteen {number}")
        else:
            said.append(each.name if so_far == 1 else f"{each.name} is {number}")
    return said


def aloud(found: Sequence[Combination]) -> str:
    if not found:
        return "Nothing scores"
    *first, last = calls(found)
    joint = "and " * (bool(first) and found[-1].kind != "fifteen")
    return ", ".join((*first, joint + last)).capitalize()


def _order(card: Card) -> int:
    """The ace is low."""
    return 1 if card.rank == 14 else card.rank


_ByRank = tuple[Literal["fifteen", "pair", "run"], tuple[int, ...], int]


@cache
def _by_rank(ranks: tuple[int, ...]) -> tuple[_ByRank, ...]:
    """What five sorted ranks score, each with its places among them."""
    return tuple(_combinations(ranks))


def _combinations(ranks: tuple[int, ...]) -> Iterator[_ByRank]:
    for size in range(2, 6):
        for places in combinations(range(5), size):
            if sum(min(ranks[at], 10) for at in places) == 15:
                yield "fifteen", places, 2
    holding = {rank: tuple(at for at in range(5) if ranks[at] == rank) for rank in ranks}
    for places in holding.values():
        if len(places) > 1:
            yield "pair", places, len(places) * (len(places) - 1)
    for low in (rank for rank in holding if rank - 1 not in holding):
        length = next(n for n in range(1, 6) if low + n not in holding)
        if length >= 3:
            for places in product(*(holding[low + n] for n in range(length))):
                yield "run", places, length
