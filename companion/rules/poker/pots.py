"""Chips: side pots, exact splits, and who pays whom at the end of the night."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

from companion.errors import IllegalMoveError

_MOST_SEARCHED = 12
"""Players. The search for the fewest payments doubles with each one more."""


@dataclass(frozen=True, slots=True)
class Pot:
    chips: int
    seats: tuple[int, ...]
    """Who may win it."""


@dataclass(frozen=True, slots=True)
class Stakes:
    """What each player put in, sorted into the main pot and the side pots."""

    pots: tuple[Pot, ...]
    returned: tuple[int, ...]
    """By seat, the part of a bet that nobody called."""


def build_pots(put_in: Sequence[int], still_in: Collection[int]) -> Stakes:
    """A player can win from each other player as much as they put in themselves."""
    called = sorted(put_in)[-2]
    staked = [min(chips, called) for chips in put_in]
    levels = sorted({staked[seat] for seat in still_in})
    if levels[-1] < called:
        raise IllegalMoveError(
            "Players who folded put in more than anyone still in, so nobody could win those chips."
        )
    pots = []
    for floor, level in zip([0, *levels], levels, strict=False):
        chips = sum(min(stake, level) - min(stake, floor) for stake in staked)
        pots.append(Pot(chips, tuple(seat for seat in sorted(still_in) if staked[seat] >= level)))
    returned = tuple(chips - stake for chips, stake in zip(put_in, staked, strict=True))
    return Stakes(tuple(pots), returned)


def split_pot(
    chips: int, parts: Sequence[Sequence[int]], precedence: Sequence[int]
) -> list[dict[int, int]]:
    """For each equal part of a pot (a half, a board), what each of its winners takes.

    A player's exact shares are added up before they are rounded, so that equal hands get equal pay.
    The chips left go to the largest remainders, and among equal ones by `precedence`.
    """
    part = Fraction(chips, len(parts))
    exact = {
        seat: sum(part / len(winners) for winners in parts if seat in winners)
        for seat in precedence
    }
    due = Counter({seat: int(share) for seat, share in exact.items()})
    due.update(sorted(exact, key=lambda seat: due[seat] - exact[seat])[: chips - due.total()])
    paid = [dict.fromkeys(winners, part // len(winners)) for winners in parts]
    for seat in precedence:
        won = [shares for shares in paid if seat in shares]
        for _ in range(due[seat] - sum(shares[seat] for shares in won)):
            min(won, key=lambda shares: sum(shares.values()))[seat] += 1
    return paid


def apportion(total: int, weights: Sequence[int], whole: int) -> list[int]:
    """Each weight's share of `total` per `whole`, rounded so that the shares keep their sum."""
    exact = [Fraction(weight * total, whole) for weight in weights]
    shares = [math.floor(share) for share in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: shares[at] - exact[at])
    for at in by_remainder[: round(sum(exact)) - sum(shares)]:
        shares[at] += 1
    return shares


def settle_up(net: Sequence[int]) -> list[tuple[int, int, int]]:
    """Payments that clear a ledger, as (payer, payee, chips): the fewest, for up to 12 players."""
    plain, seats = _pay_largest_first(net), [seat for seat, chips in enumerate(net) if chips]
    if len(seats) > _MOST_SEARCHED:
        return plain
    apart = [
        payment
        for circle in _circles(net, seats)
        for payment in _pay_largest_first([chips * (at in circle) for at, chips in enumerate(net)])
    ]
    return min(plain, apart, key=len)


def _circles(net: Sequence[int], seats: Sequence[int]) -> list[set[int]]:
    """As many groups as can each settle among themselves. Every one saves a payment."""

    @cache
    def best(left: frozenset[int]) -> tuple[frozenset[int], ...]:
        """The longest chain of subsets of `left`, each inside the next, that sum to nothing."""
        chain = max((best(left - {seat}) for seat in sorted(left)), key=len, default=())
        return (*chain, left) if sum(net[seat] for seat in left) == 0 else chain

    return [set(outer - inner) for inner, outer in pairwise(best(frozenset(seats)))]


def _pay_largest_first(net: Sequence[int]) -> list[tuple[int, int, int]]:
    left = list(net)
    payments = []
    while any(left):
        pairs = [
            (payer, payee)
            for payer, debt in enumerate(left)
            for payee, credit in enumerate(left)
            if debt < 0 < credit
        ]
        # A debt that equals a credit clears two players with one payment.
        payer, payee = max(
            pairs, key=lambda pair: (left[pair[0]] == -left[pair[1]], left[pair[1]] - left[pair[0]])
        )
        chips = min(-left[payer], left[payee])
        left[payer] += chips
        left[payee] -= chips
        payments.append((payer, payee, chips))
    return payments
