"""The best hand of each kind among cards that were turned up with no claim entered."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from companion.pieces import JOKER, Card, rank_sign
from companion.rules.engine.display import Block, Grid, Text
from companion.rules.engine.game import Seen
from companion.rules.engine.words import counted, listed
from companion.rules.poker import Category
from companion.rules.poker.claims import Claim, judge
from companion.rules.poker.ladders import Ladder

_MOST_LISTED = 8
"""Lower hands of one kind. A few jokers make dozens, which nobody reads at a glance."""


@lru_cache(maxsize=4)
def hands_made(
    ladder: Ladder, shown: tuple[Seen, ...], dealt: int, standing: int
) -> tuple[Block, ...]:
    """The kinds from high to low. A hand that rests on an unsure card has a question mark."""
    cards, sure = _cards(shown, standing), _cards(tuple(s for s in shown if s.sure), standing)
    made: dict[Category, list[Claim]] = {}
    for claim in reversed(ladder.raises()):
        if judge(claim, cards).made:
            made.setdefault(claim.category, []).append(claim)
    rows = []
    for category, claims in made.items():
        best, *lower = (_signs(c) + ("" if judge(c, sure).made else "?") for c in claims)
        more = f" and {len(lower) - _MOST_LISTED} more" if len(lower) > _MOST_LISTED else ""
        rows.append((category.spoken.capitalize(), best, ", ".join(lower[:_MOST_LISTED]) + more))
    table = Grid("", ("These are there", "Best", "Lower"), tuple(rows))
    found = table if rows else Text("These cards make no claim.")
    return (*_warnings(shown, len(cards) - standing, dealt), found)


def _cards(shown: tuple[Seen, ...], standing: int) -> list[Card]:
    """The deck has one of each card, so one that was read twice counts once."""
    cards = [Card(piece.label) for piece in shown]
    return [*sorted({*cards} - {JOKER}), *[JOKER] * (cards.count(JOKER) + standing)]


def _signs(claim: Claim) -> str:
    """`K`, `K and 9`, `K over 9`, `K♥`."""
    sign = rank_sign(claim.rank) + (claim.suit.sign if claim.suit else "")
    if claim.second is None:
        return sign
    joint = "and" if claim.category is Category.TWO_PAIR else "over"
    return f"{sign} {joint} {rank_sign(claim.second)}"


def _warnings(shown: tuple[Seen, ...], count: int, dealt: int) -> Iterator[Text]:
    if count < dealt:
        yield Text(f"I see {count} of {dealt} cards, so more may be there.", "warn")
    elif count > dealt:
        text = f"I see {counted(count, 'card')}, but {dealt} were dealt, so less may be there."
        yield Text(text, "warn")
    if unsure := [Card(piece.label).sign for piece in shown if not piece.sure]:
        yield Text(f"I am not sure of the {listed(unsure)}. Check it against the table.", "warn")
