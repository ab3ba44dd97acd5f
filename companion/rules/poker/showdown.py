"""One showdown engine for every variant.

A variant turns the cards into contests (the high, the low, each board). Each pot is shared equally
among the contests that one of its own players has entered.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from companion.errors import IllegalMoveError
from companion.pieces import ACE, JOKER, Card, Suit, rank_sign
from companion.rules.engine.words import listed
from companion.rules.poker.pots import Stakes, split_pot
from companion.rules.poker.ranking import best_hand
from companion.rules.poker.variants import Variant

Cards: TypeAlias = tuple[Card, ...]

GRID_LINES = (
    (0, 1, 2),
    (3, 4, 5),
    (6, 7, 8),
    (0, 3, 6),
    (1, 4, 7),
    (2, 5, 8),
    (0, 4, 8),
    (2, 4, 6),
)


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards on the table. Seats run clockwise."""

    names: tuple[str, ...]
    hands: Mapping[int, Cards]
    """The own cards of each seat still in."""
    boards: tuple[Cards, ...] = ()
    magnet: Cards = ()
    shared: Mapping[int, Cards] | None = None
    """By seat, the card between that player and the next."""

    def hole(self, seat: int) -> Cards:
        """The cards that a seat may play: its own and those beside it, less the magnet's ranks."""
        shared = self.shared or {}
        beside = (*shared.get((seat - 1) % len(self.names), ()), *shared.get(seat, ()))
        pulled = {card.rank for card in self.magnet}
        return tuple(card for card in (*self.hands[seat], *beside) if card.rank not in pulled)


@dataclass(frozen=True, slots=True)
class Entry:
    """A player's best in one contest."""

    strength: tuple[int, ...]
    name: str
    cards: Cards


@dataclass(frozen=True, slots=True)
class Contest:
    name: str
    """`High`, `Low` or `Board 2`; empty where it is the only one."""
    entries: Mapping[int, Entry]
    """By seat. A player with no low is not in the low."""

    def winners(self, seats: Sequence[int]) -> tuple[int, ...]:
        """The best of `seats`, in the order given."""
        strengths = {seat: self.entries[seat].strength for seat in seats if seat in self.entries}
        best = max(strengths.values(), default=None)
        return tuple(seat for seat, strength in strengths.items() if strength == best)


@dataclass(frozen=True, slots=True)
class Award:
    pot: int
    """0 for the main pot, then the side pots."""
    contest: str
    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Showdown:
    contests: tuple[Contest, ...]
    removed: tuple[int, ...]
    """The boards that their rivers took out."""
    awards: tuple[Award, ...]
    payouts: tuple[int, ...]
    """By seat, with any uncalled bet."""


def show_down(variant: Variant, deal: Deal, stakes: Stakes, button: int = -1) -> Showdown:
    """Judge the cards and split the pots. By default, seat 0 is the first left of the button."""
    check_deal(variant, deal)
    removed = removed_boards(deal.boards)
    contests = tuple(_contests(variant, deal, removed))

    def from_button(seat: int) -> int:
        return (seat - button - 1) % len(deal.names)

    awards = []
    for number, pot in enumerate(stakes.pots):
        seats = sorted(pot.seats, key=from_button)
        won = [(c.name, winners) for c in contests if (winners := c.winners(seats))]
        won = won or [("", tuple(seats))]  # every hand in it is dead
        high = dict(won).get("High", ())
        precedence = sorted(seats, key=lambda seat: seat not in high)
        paid = split_pot(pot.chips, [winners for _, winners in won], precedence)
        for (name, _), shares in zip(won, paid, strict=True):
            awards += [Award(number, name, seat, chips) for seat, chips in shares.items()]
    payouts = list(stakes.returned)
    for award in awards:
        payouts[award.seat] += award.chips
    return Showdown(contests, removed, tuple(awards), tuple(payouts))


def _contests(variant: Variant, deal: Deal, removed: tuple[int, ...]) -> Iterator[Contest]:
    def contest(name: str, enter: Callable[[Cards], Entry | None]) -> Contest:
        entries = {seat: enter(deal.hole(seat)) for seat in deal.hands}
        return Contest(name, {seat: entry for seat, entry in entries.items() if entry})

    def high(name: str, board: Cards) -> Contest:
        return contest(name, lambda hole: _high(hole, board, variant.omaha, variant.grid))

    if variant.boards > 1:
        for number, board in enumerate(deal.boards):
            if number not in removed:
                yield high(f"Board {number + 1}", board)
        return
    yield high("High" if variant.low else "", deal.boards[0] if deal.boards else ())
    if variant.low == "eight":
        yield contest("Low", lambda hole: eight_or_under(hole, deal.boards[0]))
    elif variant.low == "sum":
        yield contest(
            "Low", lambda hole: sum_of(hole) if hole or not variant.empty_is_dead else None
        )


@lru_cache(maxsize=512)  # weighing a doubt judges the same table again with one card changed
def _high(hole: Cards, board: Cards, omaha: bool, grid: bool) -> Entry | None:
    choices = _omaha_hands(hole, board, grid) if omaha else [hole + board]
    hand = max(map(best_hand, choices), default=None)
    return Entry((hand.category, *hand.ranks), hand.name, hand.cards) if hand else None


def _omaha_hands(hole: Cards, board: Cards, grid: bool = False) -> list[Cards]:
    places = GRID_LINES if grid else combinations(range(len(board)), 3)
    threes = [tuple(board[place] for place in three) for three in places]
    return [two + three for two in combinations(hole, 2) for three in threes]


def _ace_low(card: Card) -> int:
    return 1 if card.rank == ACE else card.rank


def eight_or_under(hole: Cards, board: Cards) -> Entry | None:
    entries = []
    hole, board = (tuple(card for card in cards if _ace_low(card) <= 8) for cards in (hole, board))
    for five in _omaha_hands(hole, board):
        if len({card.rank for card in five}) == 5:
            cards = tuple(sorted(five, key=_ace_low, reverse=True))
            name = "-".join(rank_sign(card.rank) for card in cards)
            entries.append(Entry(tuple(-_ace_low(card) for card in cards), f"{name} low", cards))
    return max(entries, key=lambda entry: entry.strength, default=None)


def sum_of(hole: Cards) -> Entry:
    total = sum(min(_ace_low(card), 10) for card in hole)
    return Entry((-total,), f"sum of {total}", hole)


def removed_boards(boards: tuple[Cards, ...]) -> tuple[int, ...]:
    if len(boards) < 2:
        return ()
    rivers = [board[-1] for board in boards]
    lowest = min(river.rank for river in rivers)
    removed = [number for number, river in enumerate(rivers) if river.rank == lowest]
    if len(removed) == len(boards):
        suits: list[Suit | None] = list(Suit)
        removed.remove(min(removed, key=lambda number: suits.index(rivers[number].suit)))
    return tuple(removed)


def check_deal(variant: Variant, deal: Deal, *, unfinished: bool = False) -> None:
    """Refuse a table that this variant cannot have dealt by the showdown, or by some street."""
    if len(deal.boards) != variant.boards:
        boards = {0: "no board", 1: "one board"}.get(variant.boards, f"{variant.boards} boards")
        raise IllegalMoveError(f"{variant.name} has {boards}, not {len(deal.boards)}.")
    if unfinished:
        _check_stage(variant, deal)
    for board in deal.boards:
        if len(board) != variant.board_size and not unfinished:
            raise IllegalMoveError(
                f"A board in {variant.name} has {variant.board_size} cards, not {len(board)}."
            )
    if deal.magnet and not variant.magnet:
        raise IllegalMoveError(f"{variant.name} has no magnet.")
    if variant.magnet and not unfinished and not 1 <= len(deal.magnet) <= variant.board_size:
        raise IllegalMoveError(
            f"Magnet needs its magnet board, of up to {variant.board_size} cards."
        )
    if deal.shared and not variant.shared:
        raise IllegalMoveError(f"{variant.name} has no shared cards.")
    for seat in deal.hands:
        _check_hand(variant, deal, seat, unfinished)
    groups = [*deal.boards, deal.magnet, *deal.hands.values(), *(deal.shared or {}).values()]
    copies = Counter(card for group in groups for card in group)
    if JOKER in copies:
        raise IllegalMoveError(f"{variant.name} is played without jokers.")
    if variant.shared and deal.shared is None:  # each hand is given with the cards beside it
        holders = Counter(card for hand in deal.hands.values() for card in set(hand))
        both = {card for card, count in holders.items() if count == 2}
        if all(len(both.intersection(hand)) <= 2 for hand in deal.hands.values()):
            copies -= Counter(both)
    if twice := next((card for card, count in copies.items() if count > 1), None):
        raise IllegalMoveError(f"The {twice.spoken} ({twice}) is there twice, in one deck.")


def _check_stage(variant: Variant, deal: Deal) -> None:
    lengths = {len(row) for row in (*deal.boards, *[deal.magnet] * variant.magnet)}
    if len(lengths) > 1:
        raise IllegalMoveError(f"The rows in {variant.name} grow together, and these differ.")
    if odd := lengths - set(variant.stages):
        stages = listed(map(str, variant.stages[1:]), "or")
        raise IllegalMoveError(f"A board in {variant.name} has {stages} cards, not {odd.pop()}.")


def _check_hand(variant: Variant, deal: Deal, seat: int, unfinished: bool) -> None:
    held = len(deal.hands[seat])
    if variant.shared:
        held = len(deal.hole(seat))
        fits = held == 4 and (deal.shared is None or len(deal.hands[seat]) == 2)
        rule = "two cards and the two beside them"
    elif variant.magnet:
        fits, rule = held <= variant.hole, f"at most {variant.hole} cards"
    elif variant.passes_folds:
        fits, rule = held >= variant.hole, f"at least {variant.hole} cards"
    else:
        fits = variant.kept <= held <= (variant.hole if unfinished else variant.kept)
        rule = f"{variant.kept} cards"
        rule += " after the discards" if variant.kept < variant.hole else ""
    if not fits:
        raise IllegalMoveError(
            f"A hand in {variant.name} is {rule}, but {deal.names[seat]} has {held}."
        )
