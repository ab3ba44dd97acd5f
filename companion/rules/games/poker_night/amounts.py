"""Chips for a showdown that has been judged: a pot to split, or side pots to make."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import Choice, Number, Prompt, Words, seat_options
from companion.rules.games.poker_night.spread import deal_of, is_whole, one_pot, verdict_on
from companion.rules.games.poker_night.state import Shown
from companion.rules.poker.pots import build_pots
from companion.rules.poker.showdown import show_down
from companion.rules.poker.variants import Variant

POT = Number("pot", "Chips in the pot", 1)


def prompts(variant: Variant, shown: Shown) -> Iterator[Prompt]:
    if not is_whole(variant, shown):
        return
    deal = deal_of(variant, shown)
    hint = "An odd chip goes to the winner who is nearest on that side."
    first = Choice("first", "First on the button's left", seat_options(deal.names), "0", hint=hint)
    if len({award.seat for award in show_down(variant, deal, one_pot(shown)).awards}) > 1:
        yield Prompt("split", "Split the pot", (POT, first), submit="Split", minor=True)
    hands = (Number(f"put-{seat}", name, 1) for seat, name in enumerate(deal.names))
    folded = Words("folded", "Those who folded", hint="Each one's chips, such as 20 50")
    hint = "What each put in over the whole hand."
    yield Prompt("side-pots", "Side pots", (*hands, folded, first), (), "Pay out", hint, minor=True)


def apply(variant: Variant, shown: Shown, move: Move) -> Outcome:
    if move.action == "split":
        stakes = one_pot(shown, move.number("pot"))
        return verdict_on(variant, shown, stakes, first=move.number("first"))
    own = [move.number(f"put-{seat}") for seat in range(len(shown.hands))]
    put_in = [*own, *parse_chips(move.text("folded"))]
    return with_side_pots(variant, shown, put_in, move.number("first"))


def with_side_pots(variant: Variant, shown: Shown, put_in: Sequence[int], first: int) -> Outcome:
    hands = len(shown.hands)
    if len(put_in) < hands:
        raise IllegalMoveError(f"Side pots need what each of the {hands} hands put in.")
    stakes = build_pots(put_in, range(hands))
    if any(stakes.returned[hands:]):
        raise IllegalMoveError("A player who folded cannot have put in more than everyone else.")
    return verdict_on(variant, shown, stakes, put_in, first)


def parse_chips(typed: str) -> list[int]:
    if re.search(r"[0-9],[0-9]{3}\b", typed):
        raise UnreadableError(f"Is that comma in “{typed}” for thousands? Use spaces and no comma.")
    words = re.sub(r"[,;+]", " ", typed).split()
    if not all(re.fullmatch("[0-9]{1,10}", word) for word in words):
        raise UnreadableError(f"“{typed}” is not a list of chips, such as 20 50.")
    return [int(word) for word in words]
