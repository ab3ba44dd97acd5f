"""The moves that Draw offers."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules.engine.inputs import Part, Pieces, Prompt, Zone
from companion.rules.games.draw.state import BOTH, State


def prompts(state: State) -> Sequence[Prompt]:
    acting = state.acting
    if acting == BOTH:
        label = "Both turn a card" if state.opening else "Both draw"
        field, played = cards_field(state), sum(len(s.hand + s.discards) for s in state.sides)
        parts = tuple(Part(zone.name, (seat,)) for seat, zone in enumerate(field.zones))
        subject = f"card {played + 1}"
        return (Prompt("draw", label, (field,), submit="Play", subject=subject, parts=parts),)
    side, rival = state.sides[acting[0]], state.sides[1 - acting[0]]
    rule = f"The worse hand acts, and that is {side.name}'s."
    fold = Prompt("fold", f"Fold: a point to {rival.name}", seats=acting, rule=rule)
    if not side.deck:
        return (fold,)
    draw = Prompt("draw", f"{side.name} draws", (cards_field(state),), acting, "Play", rule=rule)
    return draw, fold


def cards_field(state: State) -> Pieces:
    def zone(seat: int) -> Zone:
        side, expected = state.sides[seat], 1 if state.may_play(seat) == 1 else None
        return Zone(f"seat-{seat}", side.name, expected, seat=seat, known=side.hand)

    zones = tuple(map(zone, state.acting))
    if len(zones) == 1:
        # Only one player adds cards, so whatever is new on the whole table is theirs.
        known = state.sides[0].hand + state.sides[1].hand
        zones = (replace(zones[0], seat=None, known=known),)
    hint = ""
    if state.variant != "classic" and not state.opening:
        play = "one" if state.variant == "a" else "one, two or three"
        hint = f"Look at three, play {play}, and put the rest on the side pile."
    labels = tuple(card for seat in state.acting for card in state.unseen(seat))
    return Pieces("cards", "The cards played", "cards", zones, labels, hint=hint)
