"""Saying, after a throw was counted as a roll, whose it was or what else it was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.rules.engine.game import Move, Outcome, Seen
from companion.rules.games._dice import is_hunger
from companion.rules.games.vampire import rolls
from companion.rules.games.vampire.report import subject_of
from companion.rules.games.vampire.rouse import passes, to_reroll
from companion.rules.games.vampire.state import FEW, POOLS, ROUSES, Call, Roll, State
from companion.rules.games.vampire.throws import answer


def claim(state: State, move: Move) -> tuple[State, Outcome]:
    """Give a roll to a character. It answers a reroll or a Rouse check that it fits."""
    roll, who = state.roll(move.number("roll")), move.number("who")
    hunger = any(map(is_hunger, roll.labels))
    for call in state.calls if _is_bare(roll) and roll.who != who else ():
        fits = (call.who, call.pool, call.secret_of) == (who, len(roll.labels), roll.call.secret_of)
        if fits and call.kind not in POOLS and (call.kind in ROUSES or not hunger):
            return _counted_for(rolls.unlog(state, roll), call, roll)
    return rolls.credit(state, roll, who)


def recasts(state: State, roll: Roll, who: int | None) -> Iterator[tuple[str, str]]:
    """What else a throw that nobody announced may have been, as values and labels.

    `who` is the character whose it is, if that is known.
    """
    vampire = who not in (None, state.storyteller) and not state.sheets[who or 0].mortal
    taken_for_a_call = roll.called and roll.call.kind == "roll" and not roll.call.surge
    if vampire and roll.is_stray and not roll.rerolled and (taken_for_a_call or _is_bare(roll)):
        last = state.rouses.get(who or 0)
        if last and last.call.secret_of == roll.call.secret_of:
            yield from [("rouse-again", "Rouse reroll")] * (
                len(to_reroll(last)) == len(roll.labels)
            )
        yield "rouse", "Rouse check"
    if _is_bare(roll) and (earlier := _before(state, roll, who)):
        if _failed_dice(earlier, roll.labels):
            yield "willpower", "Willpower"
        if earlier.takes_more and any(map(_is_half_a_pool, (roll, earlier))):
            yield "more", "Rest of the last"


def recast(state: State, move: Move) -> tuple[State, Outcome]:
    roll, who, way = state.roll(move.number("roll")), move.optional_number("who"), move.text("as")
    earlier, state = _before(state, roll, who), rolls.unlog(state, roll)
    if way in ROUSES:
        call = Call(who, "rouse", len(roll.labels)).kept_by(roll.call.secret_of)
        if way == "rouse-again":
            call = replace(state.rouses[who or 0].call, kind="rouse-again", pool=call.pool)
        return _counted_for(state.without(state.call_on(who, way)), call, roll)
    assert earlier is not None
    if earlier.who is None and who is not None:
        state, _ = rolls.credit(state, earlier, who)
        earlier = state.roll(earlier.number)
    if way == "more":
        return _instead_of(roll, *rolls.add_dice(state, earlier, roll.labels))
    state, _ = rolls.spend_willpower(state, earlier, _failed_dice(earlier, roll.labels))
    return _counted_for(state, state.calls[-1], roll)


def _is_bare(roll: Roll) -> bool:
    """Nothing has been said of it, before or after."""
    return roll.unasked and not (roll.called or roll.rerolled) and roll.difficulty is None


def _counted_for(state: State, call: Call, roll: Roll) -> tuple[State, Outcome]:
    again = Move("", pieces={"roll": tuple(map(Seen, roll.labels))})
    return _instead_of(roll, *answer(state, call, again, roll.number))


def _instead_of(roll: Roll, state: State, outcome: Outcome) -> tuple[State, Outcome]:
    return state, replace(outcome, subject=subject_of(roll)) if outcome.verdict else outcome


def _before(state: State, roll: Roll, who: int | None) -> Roll | None:
    """The roll that this one may have been a part of."""
    rest, keeper = rolls.unlog(state, roll), roll.call.secret_of
    latest = next(rest.shown(keeper), None)
    earlier = (
        latest if who is None or (latest and latest.who is None) else rest.last_roll(who, keeper)
    )
    return earlier if earlier and earlier.call.secret_of == keeper else None


def _failed_dice(roll: Roll, new: Sequence[str]) -> list[int]:
    """The dice that these may have been rerolled from. Any failed regular die is as good."""
    failed = [at for at, die in enumerate(roll.labels) if not (is_hunger(die) or passes(die))]
    fits = len(new) <= min(len(failed), rolls.WILLPOWER_DICE) and not any(map(is_hunger, new))
    return failed[: len(new)] if fits and roll.may_reroll else []


def _is_half_a_pool(roll: Roll) -> bool:
    """A die that was left in the hand, or the Hunger dice, which many throw by themselves."""
    return len(roll.labels) <= FEW or all(map(is_hunger, roll.labels))
