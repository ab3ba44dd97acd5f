"""The moves that the V5 counter offers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion._legacy.v5_counter.state import Roll, State
from companion.rules.engine.doubt import spell
from companion.rules.engine.game import Seat
from companion.rules.engine.inputs import (
    Choice,
    Number,
    Option,
    Pieces,
    Prompt,
    Several,
    Zone,
    seat_options,
)
from companion.rules.games._dice import is_hunger, kind_of, roll_field
from companion.rules.v5 import MAX_DIFFICULTY, MAX_HUNGER, MAX_POOL

_WILLPOWER_DICE = 3


def prompts(state: State, seat: Seat) -> Sequence[Prompt]:
    if state.rerolling is not None:
        roller = state.rolls[state.rerolling].seat
        field = reroll_field(state, state.rolls[state.rerolling])
        return (
            Prompt("reroll", "Willpower reroll", (field,), (roller,), "Count again"),
            Prompt("cancel", "Keep the roll as it was", minor=True),
        )
    if state.rousing:
        seats = (state.rousing.seat,)
        return (
            Prompt("rouse-die", "Rouse check", (rouse_field(state),), seats, "Check"),
            Prompt("cancel", "Call the check off", minor=True),
        )
    if state.call:
        return (
            Prompt("roll", "Roll", (pool_field(state),), (state.call.seat,), "Count"),
            Prompt("cancel", "Call the roll off", minor=True),
        )
    return tuple(open_prompts(state, seat))


def open_prompts(state: State, seat: Seat) -> Iterator[Prompt]:
    who: tuple[Choice, ...] = ()
    here = seat_options(state.players, state.present)
    if (seat is None or seat in state.away) and len(state.players) > 1:
        lately = (roll.seat for roll in reversed(state.rolls) if roll.seat in state.present)
        who = (Choice("who", "Who rolls", here, str(next(lately, state.present[0]))),)
    difficulty = Number("difficulty", "Difficulty", most=MAX_DIFFICULTY, optional=True)
    yield Prompt(
        "roll", "New roll", (*who, difficulty, pool_field(state)), submit="Count", personal=True
    )
    if (failed := state.failed_rouse) and seat in (None, failed.seat):
        yield Prompt("rouse-again", "Reroll the Rouse check", seats=(failed.seat,), minor=True)
    if (at := state.latest(seat)) is not None:
        roll = state.rolls[at]
        if not roll.rerolled and not all(map(is_hunger, roll.labels)):
            pick = _willpower_field(state, roll)
            yield Prompt("willpower", "Willpower", (pick,), (roll.seat,), "Reroll", minor=True)
        label = "Recount at a difficulty"
        yield Prompt("difficulty", label, (difficulty,), (roll.seat,), "Count again", minor=True)
    whose = (Choice("who", "Who", here),) if who else ()
    # The camera cannot see who rolled: a roll goes to whoever sent it, or who rolled last.
    if state.rolls and (who or seat not in (None, state.rolls[-1].seat)):
        yield Prompt(
            "credit", "Change who rolled" if who else "That was my roll", whose, minor=True
        )
    yield Prompt("rouse", "Rouse check", whose, minor=True, personal=True)
    yield Prompt("hunger", "Set Hunger", (_hunger_field(state),), minor=True)
    yield Prompt(
        "call",
        "Announce a roll",
        (*who, Number("pool", "Dice in the pool", 1, MAX_POOL, 5), difficulty),
        submit="Announce",
        hint="The camera then knows how many dice to expect, and counts them by itself.",
        minor=True,
        personal=True,
    )
    yield Prompt("finish", "End the night", minor=True, confirm="End the night, for everyone?")


def pool_field(state: State) -> Pieces:
    pool = state.call.pool if state.call else None
    return roll_field(state.dice, "The dice", Zone("roll", "The dice", pool, area="tray"))


def rouse_field(state: State) -> Pieces:
    return roll_field(state.dice, "One die", Zone("roll", "One die", 1, area="tray"))


def reroll_field(state: State, roll: Roll) -> Pieces:
    kept = tuple(label for at, label in enumerate(roll.labels) if at not in roll.rerolled)
    zone = Zone("roll", "The new faces", len(roll.rerolled), area="tray", known=kept)
    field = roll_field(state.dice, zone.label, zone, hint="Leave the other dice where they lie.")
    return replace(field, labels=tuple(label for label in field.offered if not is_hunger(label)))


def _willpower_field(state: State, roll: Roll) -> Several:
    options = tuple(
        Option(
            str(at), spell(label), face=f"{kind_of(state.dice)}:{label}", disabled=is_hunger(label)
        )
        for at, label in enumerate(roll.labels)
    )
    hint = "Up to three regular dice."
    return Several("dice", "Dice to reroll", options, 1, _WILLPOWER_DICE, hint=hint)


def _hunger_field(state: State) -> Choice:
    """A player, then a level: two taps. Each value is `seat:level`."""
    players = tuple(
        Option(
            str(seat),
            name,
            tuple(Option(f"{seat}:{level}", str(level)) for level in range(MAX_HUNGER + 1)),
            hint=f"{name}'s Hunger",
        )
        for seat, name in enumerate(state.players)
    )
    return Choice("level", "Hunger", players if len(players) > 1 else players[0].children)
