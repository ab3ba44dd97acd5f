"""What each move of the V5 counter does."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from companion._legacy.v5_counter.prompts import pool_field, reroll_field, rouse_field
from companion._legacy.v5_counter.state import Call, Roll, Rouse, State
from companion._legacy.v5_counter.view import roll_outcome, rouse_outcome
from companion.errors import IllegalMoveError
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import Pieces
from companion.rules.engine.words import counted
from companion.rules.games._dice import is_hunger, v5_faces
from companion.rules.v5 import MAX_HUNGER

_ROLLS_KEPT = 12
NO_HUNGER_REROLL = "Willpower never rerolls a Hunger die."


def _who(move: Move) -> int:
    return move.number("who") if "who" in move.values else move.seat or 0


def _with_hunger(state: State, seat: int, level: int) -> State:
    return replace(state, hunger=(*state.hunger[:seat], level, *state.hunger[seat + 1 :]))


def _with_roll(state: State, at: int, roll: Roll) -> State:
    return replace(state, rolls=(*state.rolls[:at], roll, *state.rolls[at + 1 :]))


def _latest(state: State, move: Move) -> tuple[int, Roll]:
    at = state.latest(move.seat)
    assert at is not None
    return at, state.rolls[at]


def _read(field: Pieces, move: Move, make: Callable[[tuple[str, ...]], Roll]) -> Roll:
    """The roll that the dice make, once no unsure die could change its count."""
    expected = field.zones[0].expected

    def figures(read: Labels) -> object:
        if expected not in (None, len(read["roll"])):
            due = counted(expected or 0, "die", "dice")
            raise IllegalMoveError(f"This roll takes {due}, not {len(read['roll'])}.")
        count = make(read["roll"]).count
        return count.headline, count.detail

    settle(field, move, figures, anything=True)
    return make(move.labels("roll"))


def _roll(state: State, move: Move) -> tuple[State, Outcome]:
    seat = _who(move)
    difficulty = state.call.difficulty if state.call else move.optional_number("difficulty")
    hunger = state.hunger[seat]
    roll = _read(pool_field(state), move, lambda labels: Roll(seat, labels, hunger, difficulty))
    rolls = (*state.rolls, roll)[-_ROLLS_KEPT:]
    after = replace(state, rolls=rolls, rolled=state.rolled + 1, call=None, failed_rouse=None)
    return after, roll_outcome(state.players[seat], "rolls", roll, state.dice)


def _call(state: State, move: Move) -> tuple[State, Outcome]:
    call = Call(_who(move), move.number("pool"), move.optional_number("difficulty"))
    text = f"{state.players[call.seat]} will roll {counted(call.pool, 'die', 'dice')}"
    against = "" if call.difficulty is None else f" against difficulty {call.difficulty}"
    return replace(state, call=call), Outcome(f"{text}{against}.")


def _difficulty(state: State, move: Move) -> tuple[State, Outcome]:
    at, roll = _latest(state, move)
    roll = replace(roll, difficulty=move.optional_number("difficulty"))
    outcome = roll_outcome(state.players[roll.seat], "recounts", roll, state.dice)
    return _with_roll(state, at, roll), outcome


def _credit(state: State, move: Move) -> tuple[State, Outcome]:
    seat = _who(move)
    roll = replace(state.rolls[-1], seat=seat, hunger=state.hunger[seat])
    outcome = roll_outcome(state.players[seat], "rolled those", roll, state.dice)
    return _with_roll(state, len(state.rolls) - 1, roll), outcome


def _willpower(state: State, move: Move) -> tuple[State, Outcome]:
    at, roll = _latest(state, move)
    picked = tuple(sorted(map(int, move.picked("dice"))))
    if any(is_hunger(roll.labels[die]) for die in picked):
        raise IllegalMoveError(NO_HUNGER_REROLL)
    state = replace(_with_roll(state, at, replace(roll, rerolled=picked)), rerolling=at)
    dice = counted(len(picked), "die", "dice")
    return state, Outcome(f"{state.players[roll.seat]} spends Willpower on {dice}.")


def _reroll(state: State, move: Move) -> tuple[State, Outcome]:
    at = state.rerolling
    assert at is not None
    first = state.rolls[at]

    def merged(labels: tuple[str, ...]) -> Roll:
        if any(map(is_hunger, labels)):
            raise IllegalMoveError(NO_HUNGER_REROLL)
        new = dict(zip(first.rerolled, labels, strict=True))
        return replace(first, labels=(*(new.get(*die) for die in enumerate(first.labels)),))

    roll = _read(reroll_field(state, first), move, merged)
    outcome = roll_outcome(state.players[roll.seat], "rerolls", roll, state.dice)
    return replace(_with_roll(state, at, roll), rerolling=None), outcome


def _cancel(state: State, move: Move) -> tuple[State, Outcome]:
    if state.rerolling is None:
        return replace(state, call=None, rousing=None), Outcome("The roll is called off.")
    roll = replace(state.rolls[state.rerolling], rerolled=())
    outcome = roll_outcome(state.players[roll.seat], "keeps", roll, state.dice)
    return replace(_with_roll(state, state.rerolling, roll), rerolling=None), outcome


def _rouse(state: State, move: Move) -> tuple[State, Outcome]:
    check = Rouse(_who(move), state.hunger[_who(move)])
    if move.action == "rouse-again" and state.failed_rouse:
        check = replace(state.failed_rouse, reroll=True)
    verb = "rerolls the" if check.reroll else "makes a"
    text = f"{state.players[check.seat]} {verb} Rouse check."
    return replace(state, rousing=check), Outcome(text)


def _rouse_die(state: State, move: Move) -> tuple[State, Outcome]:
    def passes(read: Labels) -> bool:
        if len(read["roll"]) != 1:
            raise IllegalMoveError(f"A Rouse check is one die, not {len(read['roll'])}.")
        return v5_faces(read["roll"])[0].success

    passed = settle(rouse_field(state), move, passes, anything=True)
    check = state.rousing
    assert check is not None
    level = min(MAX_HUNGER, check.hunger_before + (not passed))
    failed = None if passed or check.reroll else check
    after = replace(_with_hunger(state, check.seat, level), rousing=None, failed_rouse=failed)
    name, die = state.players[check.seat], move.labels("roll")[0]
    return after, rouse_outcome(name, die, state.dice, check.hunger_before, level)


def _hunger(state: State, move: Move) -> tuple[State, Outcome]:
    seat, level = map(int, move.text("level").split(":"))
    after = replace(_with_hunger(state, seat, level), failed_rouse=None)
    return after, Outcome(f"{state.players[seat]}'s Hunger is set to {level}.")


def _finish(state: State, move: Move) -> tuple[State, Outcome]:
    return replace(state, finished=True), Outcome("The night is over.")


ACTIONS = {
    "roll": _roll,
    "call": _call,
    "difficulty": _difficulty,
    "credit": _credit,
    "willpower": _willpower,
    "reroll": _reroll,
    "cancel": _cancel,
    "rouse": _rouse,
    "rouse-again": _rouse,
    "rouse-die": _rouse_die,
    "hunger": _hunger,
    "finish": _finish,
}
