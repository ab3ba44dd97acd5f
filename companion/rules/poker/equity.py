"""All-in odds: each hand's share of the pot, over the cards that may still come."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from random import Random

from companion.errors import IllegalMoveError
from companion.pieces import DECK, RANKS, Card, Suit
from companion.rules.poker.ranking import best_hand
from companion.rules.poker.showdown import (
    GRID_LINES,
    Cards,
    Deal,
    check_deal,
    eight_or_under,
    removed_boards,
    sum_of,
)
from companion.rules.poker.variants import Variant

_EXACT_WORK = 400_000
"""Hands to rank, up to which every run-out is counted: about a third of a second."""
_SAMPLES = 1000, 5000
"""The fewest and the most run-outs that are drawn otherwise."""
_OUT = -math.inf

_PRIMES = dict(zip(RANKS, (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41), strict=True))
_PRIME = {card: _PRIMES[card.rank] for card in DECK}
_SUIT = {card: 1 << 8 * list(Suit).index(card.suit) for card in DECK if card.suit}
"""A byte for each suit, so that a sum counts all four."""
_FIVE_UP, _FLUSH = 0x7B7B7B7B, 0x80808080
_KEPT_UP_TO = 7
_strengths: dict[int, float] = {}
"""By the product of the ranks' primes, negated for a flush of just five cards."""


@dataclass(frozen=True, slots=True)
class Equity:
    shares: dict[int, float]
    """By seat. They add up to 1."""
    run_outs: int
    exact: bool
    """Otherwise the run-outs are a seeded sample, or there is `hindsight`."""
    hindsight: bool = False
    """A hand with discards still to make played whichever two were best in each run-out."""

    @property
    def margin(self) -> float:
        """A share is within this of the truth, at least 19 times in 20, `hindsight` apart."""
        return 0 if self.exact else 1 / math.sqrt(self.run_outs)


def equity(variant: Variant, deal: Deal, dead: Cards = ()) -> Equity:
    """A grid's cards come in the order that they are dealt. Any card but the `dead` may come."""
    check_deal(variant, deal, unfinished=True)
    rows = [*deal.boards, *[deal.magnet] * variant.magnet]
    seen = {card for cards in (*rows, *map(deal.hole, deal.hands)) for card in cards}
    unseen = [card for card in DECK if card not in seen.union(dead, *deal.hands.values())]
    each = variant.board_size - len(rows[0]) if rows else 0
    wanted, ordered = each * len(rows), len(rows) > 1 or variant.grid
    if wanted > len(unseen):
        raise IllegalMoveError("The deck has too few cards left to finish that deal.")
    ways = (math.perm if ordered else math.comb)(len(unseen), wanted)
    affordable = _EXACT_WORK // _work(variant, deal)
    run_outs: Iterable[Sequence[Card]]
    if exact := ways <= max(affordable, _SAMPLES[0]):
        run_outs = (permutations if ordered else combinations)(unseen, wanted)
    else:
        random, ways = Random(" ".join(unseen)), min(max(affordable, _SAMPLES[0]), _SAMPLES[1])
        run_outs = (random.sample(unseen, wanted) for _ in range(ways))
    judge, totals = _Judge(variant, deal), [0.0] * len(deal.hands)
    for cards in run_outs:
        full = [(*row, *cards[n * each : (n + 1) * each]) for n, row in enumerate(rows)]
        contests = [each for each in judge.contests(full) if max(each) > _OUT]
        for strengths in contests or [[0.0] * len(totals)]:
            best = max(strengths)
            share = 1 / (strengths.count(best) * max(1, len(contests)))
            totals = [t + share * (s == best) for t, s in zip(totals, strengths, strict=True)]
    shares = {seat: total / ways for seat, total in zip(deal.hands, totals, strict=True)}
    hindsight = variant.kept < variant.hole and max(map(len, deal.hands.values())) > variant.kept
    return Equity(shares, ways, exact and not hindsight, hindsight)


def _work(variant: Variant, deal: Deal) -> int:
    """For one run-out, in the time that one hand of five takes."""
    held = [len(deal.hole(seat)) for seat in deal.hands]
    if variant.omaha:
        return max(1, variant.boards) * sum(20 + 10 * math.comb(count, 2) for count in held)
    return sum(4 * math.comb(count, 2) if count < 5 else 4 * count for count in held) or 1


class _Judge:
    """The contests of `show_down`, as bare numbers, with all that repeats remembered."""

    def __init__(self, variant: Variant, deal: Deal) -> None:
        self._variant, self._holes = variant, [deal.hole(seat) for seat in deal.hands]
        self._high, self._low = cache(_omaha_high), cache(_low)

    def contests(self, rows: list[Cards]) -> Iterator[list[float]]:
        variant, holes = self._variant, self._holes
        if variant.magnet:
            pulled = {card.rank for card in rows.pop()}
            holes = [tuple(card for card in hole if card.rank not in pulled) for hole in holes]
            dead = variant.empty_is_dead
            yield [_OUT if dead and not hole else sum_of(hole).strength[0] for hole in holes]
        removed = removed_boards(tuple(rows))
        for board in [row for n, row in enumerate(rows) if n not in removed] or [()]:
            if not variant.omaha:
                yield [max(_strength(own + board) for own in self._kept(hole)) for hole in holes]
                continue
            threes = self._threes(board)
            yield [max(self._high(hole, three) for three in threes) for hole in holes]
            if variant.low == "eight":
                lows = [three for three in threes if all(map(_is_low, three))]
                yield [max((self._low(hole, t) for t in lows), default=_OUT) for hole in holes]

    def _kept(self, hole: Cards) -> Iterable[Cards]:
        variant = self._variant
        return combinations(hole, variant.kept) if variant.kept < variant.hole else (hole,)

    def _threes(self, board: Cards) -> list[Cards]:
        if not self._variant.grid:
            return list(combinations(board, 3))
        laid = dict(zip(self._variant.dealing_order, board, strict=True))
        return [tuple(laid[place] for place in line) for line in GRID_LINES]


def _is_low(card: Card) -> bool:
    return not 8 < card.rank < RANKS[-1]


def _omaha_high(hole: Cards, three: Cards) -> float:
    return max((_strength(two + three) for two in combinations(hole, 2)), default=_OUT)


def _low(hole: Cards, three: Cards) -> float:
    entry = eight_or_under(hole, three)
    return _number(entry.strength) if entry else _OUT


def _strength(cards: Cards) -> float:
    ranks, suits = 1, _FIVE_UP
    for card in cards:
        ranks *= _PRIME[card]
        suits += _SUIT[card]
    if suits & _FLUSH:
        ranks = -ranks if len(cards) == 5 else 0
    if (known := _strengths.get(ranks)) is None:
        hand = best_hand(cards)
        known = _number((hand.category, *hand.ranks))
        if ranks and len(cards) <= _KEPT_UP_TO:
            _strengths[ranks] = known
    return known


def _number(digits: Sequence[int]) -> float:
    return sum(digit << 4 * (6 - place) for place, digit in enumerate(digits))
