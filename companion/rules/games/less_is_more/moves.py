"""What a roll does, and who takes a die when all have rolled."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.words import listed
from companion.rules.games._dice import is_hunger
from companion.rules.games.less_is_more.prompts import dice_field
from companion.rules.games.less_is_more.state import Dice, State, standing, takes_hunger
from companion.rules.games.less_is_more.view import describe, roll_rows, worth_of


def apply(state: State, move: Move) -> tuple[State, Outcome]:
    field = dice_field(state, move.action)
    seats = dict(zip((zone.name for zone in field.zones), state.waiting, strict=False))

    def standings(read: Labels) -> list[tuple[int, int]]:
        for zone, seat in seats.items():
            _check_roll(state, seat, read[zone])
        return [standing(state, read[zone]) for zone in seats]

    settle(field, move, standings, anything=True)
    new = {seat: move.labels(zone) for zone, seat in seats.items()}
    state = replace(state, rolls=state.rolls | new)
    text = "; ".join(f"{state.players[seat]} rolls {worth_of(state, new[seat])}" for seat in new)
    if state.waiting:
        return state, Outcome(f"{text}.")
    return _close_round(state, text)


def _check_roll(state: State, seat: int, labels: Sequence[str]) -> None:
    hunger = sum(map(is_hunger, labels))
    rolled = Dice(len(labels) - hunger, hunger)
    if rolled != state.held[seat]:
        raise IllegalMoveError(
            f"A player rolls all the dice they hold: {state.players[seat]} has "
            f"{describe(state.held[seat])}, and this roll has {describe(rolled)}."
        )


def _close_round(state: State, rolled: str) -> tuple[State, Outcome]:
    standings = {seat: standing(state, state.rolls[seat]) for seat in state.rolling}
    worst = min(standings.values())
    lowest = tuple(seat for seat in state.rolling if standings[seat] == worst)
    worth = worth_of(state, state.rolls[lowest[0]])
    if len(lowest) > 1:
        after = replace(state, rolls={}, rolling=lowest, tiebreak=True)
        tie = f"{listed(state.names(lowest))} tie"
        verdict = Banner(tie, f"Each has {worth}. They roll again.", "warn")
    else:
        loser = lowest[0]
        die = "a Hunger die" if takes_hunger(state, loser) else "a die"
        after = replace(
            state, rolls={}, rolling=state.present, round=state.round + 1, tiebreak=False
        )
        after = take_die(after, loser)
        why = f"Skulls lose first: {worth}." if worst[0] else f"The lowest roll: {worth}."
        verdict = Banner(f"{state.players[loser]} takes {die}", why, "bad")
    after = replace(after, throws=state.throws + 1)
    return after, Outcome(f"{rolled}. {verdict.text}.", verdict, roll_rows(state, lowest))


def take_die(state: State, seat: int) -> State:
    die = Dice(hunger=1) if takes_hunger(state, seat) else Dice(regular=1)
    held = list(state.held)
    held[seat] = Dice(held[seat].regular + die.regular, held[seat].hunger + die.hunger)
    supply = Dice(state.supply.regular - die.regular, state.supply.hunger - die.hunger)
    return replace(state, held=tuple(held), supply=supply)
