"""What each move of the evening does."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from companion.rules.engine.game import Move, Outcome
from companion.rules.games.vampire import calls, characters, recasts, rolls, rouse, throws
from companion.rules.games.vampire.report import dice
from companion.rules.games.vampire.state import POOLS, Call, Hidden, State


def _roll(state: State, move: Move) -> tuple[State, Outcome]:
    who = move.number("who")
    waiting = next((c for c in state.awaited(move.seat) if c.who == who and c.kind in POOLS), None)
    call = calls.hidden_as_asked(state, throws.on_terms(waiting or Call(who), move), move)
    return rolls.count_pool(state, call, move, state.number_for(move), called=bool(waiting))


def _awaited_dice(state: State, move: Move) -> tuple[State, Outcome]:
    call = state.call_on(move.optional_number("who"), move.text("kind"))
    assert call is not None
    return throws.answer(state, call, move, state.number_for(move))


def _difficulty(state: State, move: Move) -> tuple[State, Outcome]:
    roll = state.roll(move.number("roll"))
    call = replace(roll.call, difficulty=move.optional_number("difficulty"))
    if call.hidden != "roll":
        hide = move.flag("hide") and call.difficulty is not None
        call = replace(
            call, hidden="difficulty" if hide else "", keeper=move.seat if hide else None
        )
    return rolls.recount(state, roll, call, f"recounts {dice(len(roll.labels))}")


def _label(state: State, move: Move) -> tuple[State, Outcome]:
    roll = state.roll(move.number("roll"))
    call = replace(roll.call, label=move.text("label"))
    return rolls.recount(state, roll, call, f"rolled {dice(len(roll.labels))}")


def _reveal(state: State, move: Move) -> tuple[State, Outcome]:
    roll = state.roll(move.number("roll"))
    hidden: Hidden = "margin" if move.text("what") == "outcome" else ""
    call = replace(roll.call, hidden=hidden, keeper=roll.call.keeper if hidden else None)
    return rolls.recount(state, roll, call, f"rolled {dice(len(roll.labels))}")


def _willpower(state: State, move: Move) -> tuple[State, Outcome]:
    picked = [int(die) for die in move.picked("dice")]
    return rolls.spend_willpower(state, state.roll(move.number("roll")), picked)


def _pick(state: State, move: Move) -> tuple[State, Outcome]:
    checks = state.rouses[move.number("who")]
    return rouse.settle_checks(state, rouse.swapped(checks, move.number("die")))


def _hunger(state: State, move: Move) -> tuple[State, Outcome]:
    seat, level = map(int, move.text("level").split(":"))
    return characters.set_track(state, seat, "hunger", level)


def _track(state: State, move: Move) -> tuple[State, Outcome]:
    return characters.set_track(state, move.number("who"), move.text("track"), move.number("level"))


def _finish(state: State, move: Move) -> tuple[State, Outcome]:
    return replace(state, finished=True, screened=False), Outcome("The night is over.")


ACTIONS: dict[str, Callable[[State, Move], tuple[State, Outcome]]] = {
    "roll": _roll,
    "throw": throws.throw,
    "check": throws.check,
    "drop": throws.drop,
    "recast": recasts.recast,
    "credit": recasts.claim,
    "difficulty": _difficulty,
    "label": _label,
    "reveal": _reveal,
    "willpower": _willpower,
    "reroll": _awaited_dice,
    "rouse": calls.rouse,
    "rouse-die": _awaited_dice,
    "rouse-again": calls.rouse_again,
    "pick": _pick,
    "call": calls.announce,
    "call-for": calls.call_for,
    "contest": calls.contest,
    "surge": calls.surge,
    "frenzy": calls.frenzy,
    "remorse": calls.remorse,
    "adjust": calls.adjust,
    "cancel": calls.cancel,
    "hunger": _hunger,
    "track": _track,
    "nature": characters.set_nature,
    "rename": characters.rename,
    "add-character": characters.add,
    "remove-character": characters.remove,
    "storytell": characters.storytell,
    "screen": characters.screen,
    "finish": _finish,
}
"""By the action up to any colon. What follows one tells apart the prompts of several characters."""
