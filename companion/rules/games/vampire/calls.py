"""The moves that set dice up before they are thrown."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules import v5
from companion.rules.engine.game import SCREEN, Move, Outcome
from companion.rules.engine.words import counted, listed
from companion.rules.games.vampire.report import dice, terms, told
from companion.rules.games.vampire.rolls import give_back
from companion.rules.games.vampire.rouse import MOST_CHECKS, to_reroll
from companion.rules.games.vampire.state import POOLS, Call, State
from companion.rules.games.vampire.throws import on_terms


def new_call(state: State, who: int, move: Move, **fields: Any) -> Call:
    """Behind the screen, the Storyteller's own characters roll in secret."""
    return hidden_as_asked(state, Call(who, **fields), move)


def hidden_as_asked(state: State, call: Call, move: Move) -> Call:
    hide = move.values.get("hide")
    if hide == "roll" or (state.screened and state.is_storytellers(call.who)):
        return call.kept_by(state.storyteller)
    if hide != "difficulty":
        return call
    if call.difficulty is None:
        raise IllegalMoveError("There is no difficulty to hide. Give one.")
    return replace(call, hidden="difficulty", keeper=state.storyteller)


def announce(state: State, move: Move) -> tuple[State, Outcome]:
    """A roll that is already called keeps what this leaves open."""
    who = move.number("who")
    call = replace(on_terms(_plain_call(state, who, move), move), pool=move.number("pool"))
    return _await(state, call), _announced(state, call)


def call_for(state: State, move: Move) -> tuple[State, Outcome]:
    asked = {name: move.values[name] for name in ("label", "difficulty", "pool")}
    calls = [new_call(state, int(who), move, **asked) for who in move.picked("from")]
    for call in calls:
        state = _await(state, call)
    names = listed(state.name(call.who) for call in calls)
    text = f"A roll is called for from {names}{terms(calls[0], SCREEN)}."
    secret = next((call.secret_of for call in calls if call.secret_of is not None), None)
    return state, told(Outcome(text), secret)


def contest(state: State, move: Move) -> tuple[State, Outcome]:
    sides, number = [int(side) for side in move.text("sides").split(":")], state.number_for(move)
    calls = [new_call(state, who, move, contest=number, acting=who == sides[0]) for who in sides]
    for call in calls:
        state = _await(state, call)
    acting, other = map(state.name, sides)
    secret = state.storyteller if all(call.hidden for call in calls) else None
    outcome = Outcome(f"{acting} contests {other}, and wins a tie.")
    return replace(state, numbered=number), told(outcome, secret)


def surge(state: State, move: Move) -> tuple[State, Outcome]:
    who = _vampire(state, move, "surge their Blood")
    sheet, call = state.sheets[who], _plain_call(state, who, move)
    if sheet.hunger == v5.MAX_HUNGER:
        raise IllegalMoveError(
            "A Blood Surge costs a Rouse check, which nobody may choose at Hunger 5."
        )
    more, base = v5.surge_dice(sheet.potency), move.optional_number("pool")
    base = base or (call.pool and call.pool - call.surge)
    call = replace(call, surge=more, pool=base and base + more)
    outcome = _announced(state, call)
    if call.secret_of is None:
        outcome = Outcome(f"{outcome.text} A Rouse check follows.")
    return _await(state, call), outcome


def frenzy(state: State, move: Move) -> tuple[State, Outcome]:
    who = _vampire(state, move, "frenzy")
    sheet, pool = state.sheets[who], move.optional_number("pool")
    if pool is None and sheet.willpower and sheet.humanity is not None:
        pool = v5.frenzy_pool(sheet.unspent, sheet.humanity)
    difficulty = move.optional_number("difficulty")
    call = new_call(state, who, move, kind="frenzy", pool=pool, difficulty=difficulty)
    return _await(state, call), _announced(state, call)


def remorse(state: State, move: Move) -> tuple[State, Outcome]:
    who, pool = move.number("who"), move.optional_number("pool")
    sheet = state.sheets[who]
    if pool is None and sheet.humanity is not None:
        if not sheet.stains:
            raise IllegalMoveError(f"Remorse is tested for Stains, and {state.name(who)} has none.")
        pool = v5.remorse_pool(sheet.humanity, sheet.stains)
    call = new_call(state, who, move, kind="remorse", pool=pool, difficulty=1)
    return _await(state, call), _announced(state, call)


def rouse(state: State, move: Move) -> tuple[State, Outcome]:
    who = _vampire(state, move, "make Rouse checks")
    waiting = state.call_on(who, "rouse")
    call = waiting or new_call(state, who, move, kind="rouse", pool=0)
    call = replace(call, pool=min(MOST_CHECKS, (call.pool or 0) + 1))
    return state.with_call(call, waiting), _announced(state, call)


def rouse_again(state: State, move: Move) -> tuple[State, Outcome]:
    first = state.rouses[move.number("who")]
    call = replace(first.call, kind="rouse-again", pool=len(to_reroll(first)))
    return state.with_call(call), _announced(state, call)


def adjust(state: State, move: Move) -> tuple[State, Outcome]:
    """Override the pool that was worked out, or say what the Rouse checks are for."""
    old = _meant(state, move)
    call = replace(old, pool=move.optional_number("pool"), oblivion=move.flag("oblivion"))
    return state.with_call(call, old), _announced(state, call)


def cancel(state: State, move: Move) -> tuple[State, Outcome]:
    call = _meant(state, move)
    name = state.name(call.who)
    if call.kind == "reroll":
        outcome = Outcome(f"{name} keeps the roll as it was.")
        return give_back(state, call.who), told(outcome, call.secret_of)
    return call_off(state, call), told(Outcome(f"{name}'s roll is called off."), call.secret_of)


def call_off(state: State, call: Call) -> State:
    """A contest goes with either of its sides, and a side that has rolled stands by itself."""
    if not call.contest:
        return state.without(call)
    rolls = (
        replace(r, call=replace(r.call, contest=0)) if r.call.contest == call.contest else r
        for r in state.rolls
    )
    calls = (each for each in state.calls if each.contest != call.contest)
    return replace(state, rolls=tuple(rolls), calls=tuple(calls))


def awaited(state: State, call: Call, seat: int | None) -> str:
    """`rolls 5 dice for Wits against difficulty 3`."""
    pool = call.pool or 0
    if call.kind == "reroll":
        return f"rerolls {dice(pool)}"
    if call.kind == "rouse-again":
        return f"rerolls {'the Rouse check' if pool == 1 else counted(pool, 'Rouse check')}"
    if call.kind == "rouse":
        checks = "a Rouse check" if pool == 1 else counted(pool, "Rouse check")
        return f"makes {checks}" + " for Oblivion" * call.oblivion
    return "rolls" + f" {dice(pool)}" * bool(pool) + terms(call, seat)


def _announced(state: State, call: Call) -> Outcome:
    words = awaited(state, call, SCREEN).replace("rolls", "will roll", call.kind in POOLS)
    outcome = Outcome(f"{state.name(call.who)} {words}.")
    return told(outcome, call.secret_of)


def _await(state: State, call: Call) -> State:
    """A character has one pool to roll at a time."""
    if call.pool and call.pool > v5.MAX_POOL:
        raise IllegalMoveError(f"A pool holds at most {v5.MAX_POOL} dice, not {call.pool}.")
    old = state.call_on(call.who, *POOLS)
    if old and old.contest != call.contest:
        state = call_off(state, old)
    return state.with_call(call, old)


def _plain_call(state: State, who: int, move: Move) -> Call:
    waiting = state.call_on(who, "roll")
    return waiting if waiting and waiting.hides(move.seat) != "roll" else new_call(state, who, move)


def _meant(state: State, move: Move) -> Call:
    call = state.call_on(move.optional_number("who"), move.text("kind"))
    assert call is not None
    return call


def _vampire(state: State, move: Move, deed: str) -> int:
    if state.sheets[who := move.number("who")].mortal:
        raise IllegalMoveError(f"Mortals and ghouls do not {deed}.")
    return who
