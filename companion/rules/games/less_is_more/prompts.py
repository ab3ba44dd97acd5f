"""The moves that Less Is More offers."""

from __future__ import annotations

from collections.abc import Sequence

from companion.rules.engine.inputs import Part, Pieces, Prompt, Zone
from companion.rules.games._dice import roll_field
from companion.rules.games.less_is_more.state import State


def prompts(state: State) -> Sequence[Prompt]:
    roller = state.waiting[0]
    name = state.players[roller]
    several = len(state.waiting) > 1
    alone = Prompt(
        "roll",
        f"{name} rolls" if several and state.together else f"{name}'s roll",
        (dice_field(state, "roll"),),
        seats=(roller,),
        submit="Score it",
        rule=f"Players roll in turn, and {name} is next.",
        minor=several and state.together,
    )
    together = Prompt(
        "roll-all",
        "Everyone rolls at once",
        (dice_field(state, "roll-all"),),
        submit="Score them",
        minor=not (several and state.together),
        habit=True,
        subject=f"throw {state.throws + 1}",
        parts=tuple(Part(f"seat-{seat}", (seat,)) for seat in state.waiting),
    )
    return (together, alone) if several and state.together else (alone, together)


def dice_field(state: State, action: str) -> Pieces:
    if action == "roll":
        held = state.held[state.waiting[0]]
        label = f"{state.players[state.waiting[0]]}'s roll"
        return roll_field(state.dice, label, Zone("roll", label, held.total, area="tray"))
    zones = (
        Zone(f"seat-{seat}", state.players[seat], state.held[seat].total, seat=seat)
        for seat in state.waiting
    )
    return roll_field(state.dice, "The rolls", *zones)
