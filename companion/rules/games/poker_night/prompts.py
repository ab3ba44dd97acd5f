"""The moves of a ledger that is kept hand by hand. `only` is the variant, if there is but one."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules.engine.inputs import (
    Choice,
    Field,
    Number,
    Option,
    Prompt,
    Several,
    seat_options,
)
from companion.rules.games.poker_night.reading import Reading
from companion.rules.games.poker_night.state import Hand, State
from companion.rules.poker.variants import VARIANTS

_PUT_IN_HINT = "Count the whole hand, blinds and antes too. Whoever is left blank is out of it."


def prompts(state: State, only: str | None) -> Sequence[Prompt]:
    hand = state.hand
    if hand is None:
        finish = Prompt(
            "finish", "End the night and settle up", minor=True, confirm="End the night?"
        )
        return [_deal_prompt(state, only), finish]
    variant = state.variant(hand.variant)
    seats = seat_options(state.players, state.still_in(hand))
    fold = Prompt("fold", "Fold", (Choice("player", "Who folds?", seats),), minor=True)
    folds = [fold] if len(seats) > 1 else []
    void = Prompt("void", "Misdeal", minor=True)
    if hand.phase == "showdown":
        fields = Reading(state, hand).fields
        muck = replace(fold, label="Muck a hand")
        return [Prompt("showdown", "Showdown", fields, submit="Judge"), muck, void]
    if hand.phase == "pot":
        stakes = _pot_prompt(state, hand)
        blank_calls = replace(stakes, action="pot", unlisted=True)
        return [stakes, blank_calls, *(folds if variant.passes_folds else ()), void]
    later = variant.streets[hand.street + 1 :]
    onward = [Prompt("street", f"Deal the {street.name}") for street in later[:1]]
    return [*onward, Prompt("close", "Count the pot", minor=bool(later)), *folds, void]


def _deal_prompt(state: State, only: str | None) -> Prompt:
    if only:
        return Prompt("deal", "Deal the next hand")
    return Prompt("deal", "Pick the game", (variant_choice(state),))


def variant_choice(state: State) -> Choice:
    options = []
    for variant in map(state.variant, VARIANTS):
        crowded = len(state.dealt_in) > variant.most_players
        hint = f"Up to {variant.most_players} players" if crowded else ""
        options.append(Option(variant.id, variant.name, hint=hint, disabled=crowded))
    return Choice("variant", "Variant", tuple(options))


def _pot_prompt(state: State, hand: Hand) -> Prompt:
    seats = state.still_in(hand)
    fields: list[Field] = [
        Number(
            f"put-{seat}", name, optional=True, hint="" if seat in seats else "Folded", blank="…"
        )
        for seat, name in enumerate(state.players)
        if seat in state.dealt_in
    ]
    # Where folded hands are dealt out, the order of the folds matters, so each is a move.
    if len(seats) > 1 and not state.variant(hand.variant).passes_folds:
        fields.append(Several("folded", "Who folded?", seat_options(state.players, seats)))
    return Prompt("stakes", "What did each put in?", tuple(fields), (), "Next", _PUT_IN_HINT)
