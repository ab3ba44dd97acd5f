"""Rouse checks: one die for each, one reroll, and Oblivion's Stains."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import V5Face
from companion.rules import v5
from companion.rules.engine.display import Banner, Face, Row, Tone
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.words import counted
from companion.rules.games._dice import kind_of, v5_faces
from companion.rules.games.vampire.luck import with_luck
from companion.rules.games.vampire.report import dice, told
from companion.rules.games.vampire.rolls import read_dice
from companion.rules.games.vampire.state import OTHERS, Call, Rouse, State

MOST_CHECKS = 10


def passes(label: str) -> bool:
    return v5_faces([label])[0].success


def stains(label: str) -> bool:
    """A 1 or a 10."""
    face = v5_faces([label])[0]
    return face.critical or face.skull or label == "1"


def to_reroll(rouse: Rouse) -> list[int]:
    """The positions of the dice that a reroll could better. None after one."""
    harmful = (not passes(die) or (rouse.call.oblivion and stains(die)) for die in rouse.dice)
    return [at for at, harms in enumerate(harmful) if harms and not rouse.passed_over]


def to_pick(rouse: Rouse) -> list[int]:
    """The positions at which it matters to the player which die stands."""
    return [
        at
        for at, other in rouse.passed_over.items()
        if rouse.call.oblivion and _merit(other) != _merit(rouse.dice[at])
    ]


def roll_checks(state: State, call: Call, move: Move) -> tuple[State, Outcome]:
    assert call.who is not None
    labels, sheet = read_dice(state, call, move, _check_dice), state.sheets[call.who]
    if call.kind == "rouse":
        rouse = Rouse(call, labels, sheet.hunger, sheet.stains)
        state = state.without(state.call_on(call.who, "rouse-again"))
    else:
        rouse = state.rouses[call.who]
        for at, label in zip(to_reroll(rouse), labels, strict=True):
            rouse = replace(rouse, passed_over={**rouse.passed_over, at: label})
            if _merit(label) >= _merit(rouse.dice[at]):
                rouse = swapped(rouse, at)
    if call.secret_of is None:
        tallies = {"rouses": len(labels), "roused": sum(map(passes, labels))}
        state = with_luck(state, call.who, tallies)
    return settle_checks(state.without(call), rouse)


def swapped(rouse: Rouse, at: int) -> Rouse:
    """With the other die standing at this position."""
    standing = (*rouse.dice[:at], rouse.passed_over[at], *rouse.dice[at + 1 :])
    return replace(rouse, dice=standing, passed_over={**rouse.passed_over, at: rouse.dice[at]})


def settle_checks(state: State, rouse: Rouse) -> tuple[State, Outcome]:
    """Set the tracks from where they stood before the checks."""
    who = rouse.call.who
    assert who is not None
    hunger = min(v5.MAX_HUNGER, rouse.hunger_before + _failures(rouse))
    stained = min(v5.TRACK, rouse.stains_before + _stains(rouse))
    state = state.with_sheet(who, hunger=hunger, stains=stained, frenzy_due=_frenzy_due(rouse))
    rouses = {each: kept for each, kept in state.rouses.items() if each != who}
    state = replace(state, rouses={**rouses, who: rouse})
    return state, told(describe_checks(state, rouse, public=True), rouse.call.secret_of)


def describe_checks(state: State, rouse: Rouse, *, public: bool = False) -> Outcome:
    name, failures, before = state.name(rouse.call.who), _failures(rouse), rouse.hunger_before
    headline = f"Rouse check {'failed' if failures else 'passed'}"
    if len(rouse.dice) > 1:
        headline = f"{len(rouse.dice) - failures} of {len(rouse.dice)} Rouse checks passed"
    after = min(v5.MAX_HUNGER, before + failures)
    change = "rises to" if after > before else "is already" if failures else "stays at"
    sentences = [f"{name}'s Hunger {change} {after}."]
    if secret_sheet := public and (rouse.call.who or 0) >= OTHERS:
        sentences = [f"{name} grows {'hungrier' if failures else 'no hungrier'}."]
    if gained := _stains(rouse):
        sentences.append(f"Oblivion leaves {counted(gained, 'Stain')}.")
    if _frenzy_due(rouse) and not secret_sheet:
        difficulty = v5.HUNGER_FRENZY_DIFFICULTY
        sentences.append(f"A Hunger frenzy test at difficulty {difficulty} is due.")
    if to_pick(rouse):
        sentences.append("The player picks which die stands.")
    shown = [Face(die, "hit" if passes(die) else "bad") for die in rouse.dice]
    shown += [Face(rouse.passed_over[at], "dim", note="or this") for at in to_pick(rouse)]
    tone: Tone = "bad" if failures else "warn" if len(sentences) > 1 else "good"
    detail, row = " ".join(sentences), Row(name, tuple(shown), kind_of(state.dice))
    return Outcome(f"{headline}. {detail}", Banner(headline, detail, tone), (row,))


def _check_dice(call: Call, labels: Sequence[str]) -> None:
    if len(labels) != call.pool:
        checks = (
            "A Rouse check is one die" if call.pool == 1 else f"These take {dice(call.pool or 0)}"
        )
        raise IllegalMoveError(f"{checks}, not {len(labels)}.")
    if call.oblivion and V5Face.BLANK in labels:
        raise IllegalMoveError(
            "For Oblivion a 1 gives a Stain, and a regular die's blank does not say if it is one. "
            "Roll Hunger dice."
        )


def _merit(label: str) -> tuple[bool, bool]:
    return passes(label), not stains(label)


def _failures(rouse: Rouse) -> int:
    return sum(not passes(die) for die in rouse.dice)


def _stains(rouse: Rouse) -> int:
    return sum(map(stains, rouse.dice)) if rouse.call.oblivion else 0


def _frenzy_due(rouse: Rouse) -> bool:
    before = rouse.hunger_before
    return before == v5.MAX_HUNGER or before + _failures(rouse) > v5.MAX_HUNGER
