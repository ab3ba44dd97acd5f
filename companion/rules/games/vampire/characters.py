"""Character sheets, the Storyteller's seat, and the chronicle that keeps both."""

from __future__ import annotations

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules import v5
from companion.rules.engine.game import Move, Outcome
from companion.rules.games.vampire.calls import call_off
from companion.rules.games.vampire.luck import retire
from companion.rules.games.vampire.report import told
from companion.rules.games.vampire.state import OTHERS, POOLS, Sheet, State

MOST_OTHERS = 30
MAX_NAME = 40
TRACKS = {
    "hunger": "Hunger",
    "willpower": "Willpower",
    "unspent": "Willpower left",
    "humanity": "Humanity",
    "stains": "Stains",
    "potency": "Blood Potency",
}


def track_length(sheet: Sheet, track: str) -> int:
    hunger = 0 if sheet.mortal else v5.MAX_HUNGER
    return {"hunger": hunger, "unspent": sheet.willpower}.get(track, v5.TRACK)


def set_track(state: State, who: int, track: str, level: int) -> tuple[State, Outcome]:
    sheet, name = state.sheets[who], state.name(who)
    if level > (most := track_length(sheet, track)):
        if track == "hunger" and sheet.mortal:
            raise IllegalMoveError("Mortals and ghouls have no Hunger.")
        raise IllegalMoveError(f"{name}'s {TRACKS[track]} stops at {most}.")
    changes = {"spent": sheet.willpower - level} if track == "unspent" else {track: level}
    if track == "willpower":
        changes["spent"] = min(level, sheet.spent)
    state = state.with_sheet(who, **changes)
    if track in ("hunger", "stains"):  # a reroll would undo this
        rouses = {each: rouse for each, rouse in state.rouses.items() if each != who}
        state = replace(state.without(state.call_on(who, "rouse-again")), rouses=rouses)
        state = state.with_sheet(who, frenzy_due=sheet.frenzy_due and track != "hunger")
    return state, _of(state, who, f"{name}'s {TRACKS[track]} is set to {level}.")


def set_nature(state: State, move: Move) -> tuple[State, Outcome]:
    who, mortal = move.number("who"), move.flag("mortal")
    if mortal:
        state, _ = set_track(state, who, "hunger", 0)
    nature = "a mortal or a ghoul" if mortal else "a vampire"
    return state.with_sheet(who, mortal=mortal), _of(state, who, f"{state.name(who)} is {nature}.")


def rename(state: State, move: Move) -> tuple[State, Outcome]:
    who = move.number("who")
    name = _checked_name(state, move, who)
    return state.with_sheet(who, name=name), _of(state, who, f"{state.name(who)} is now {name}.")


def add(state: State, move: Move) -> tuple[State, Outcome]:
    who, mortal = max((OTHERS - 1, *state.others)) + 1, move.flag("mortal")
    name = _checked_name(state, move, who)
    sheet = Sheet(name, 0 if mortal else move.number("hunger"), mortal=mortal)
    return replace(state, sheets={**state.sheets, who: sheet}), _of(state, who, f"{name} enters.")


def remove(state: State, move: Move) -> tuple[State, Outcome]:
    who = move.number("who")
    outcome, state = _of(state, who, f"{state.name(who)} leaves the story."), stand_down(state, who)
    contests = {roll.call.contest for roll in state.rolls if roll.who == who} - {0}
    for call in (call for call in state.calls if call.contest in contests):
        state = call_off(state, call)
    state = retire(state, (r for r in state.rolls if r.who == who))
    return replace(
        state,
        sheets={each: sheet for each, sheet in state.sheets.items() if each != who},
        rouses={each: rouse for each, rouse in state.rouses.items() if each != who},
        queue=tuple(
            replace(held, who=None, call=None, rivals=())
            if who in (held.who, *held.rivals)
            else held
            for held in state.queue
        ),
    ), outcome


def stand_down(state: State, who: int) -> State:
    """Nothing more is awaited from this character."""
    for call in (call for call in state.calls if call.who == who):
        state = call_off(state, call)
    return state


def storytell(state: State, move: Move) -> tuple[State, Outcome]:
    seat = move.number("who") if move.text("who") else None
    text = "Nobody is" if seat is None else f"{state.players[seat]} is"
    return with_storyteller(state, seat), Outcome(f"{text} the Storyteller.")


def with_storyteller(state: State, seat: int | None) -> State:
    for call in (call for call in state.calls if call.secret_of is not None):
        state = call_off(state, call)
    return replace(state, storyteller=seat, screened=False)


def screen(state: State, move: Move) -> tuple[State, Outcome]:
    if not move.flag("up"):
        return replace(state, screened=False), Outcome("The Storyteller's screen is down.")
    calls = (
        call.kept_by(state.storyteller)
        if state.is_storytellers(call.who) and call.kind in (*POOLS, "rouse")
        else call
        for call in state.calls
    )
    return replace(state, screened=True, calls=tuple(calls)), Outcome(
        "The Storyteller's screen is up."
    )


def carry_over(state: State, earlier: State) -> State:
    """Each player gets their character back, by name. Those who are not here keep theirs."""
    sheets = retire(earlier, earlier.rolls).sheets
    resting = earlier.resting | {name: sheets[seat] for seat, name in enumerate(earlier.players)}
    others = {who: sheets[who] for who in earlier.others}
    state = replace(
        state, sheets=state.sheets | others, resting=resting, evening=earlier.evening + 1
    )
    for seat, name in enumerate(state.players):
        state = wake(state, seat)
        told_by = earlier.storyteller
        if told_by is not None and earlier.players[told_by].casefold() == name.casefold():
            state = replace(state, storyteller=seat)
    return state


def wake(state: State, seat: int) -> State:
    """Give a player the character that the chronicle has kept for them, if it has one."""
    for player, sheet in state.resting.items():
        if player.casefold() == state.players[seat].casefold():
            resting = {other: kept for other, kept in state.resting.items() if other != player}
            return replace(state, sheets={**state.sheets, seat: sheet}, resting=resting)
    return state


def _of(state: State, who: int, text: str) -> Outcome:
    """The sheets of the Storyteller's characters are the Storyteller's to know."""
    return told(Outcome(text), state.storyteller if who >= OTHERS else None)


def _checked_name(state: State, move: Move, who: int) -> str:
    name = move.text("name")
    if not 0 < len(name) <= MAX_NAME:
        raise IllegalMoveError(f"A character needs a name, of at most {MAX_NAME} characters.")
    known = {*range(len(state.players)), *state.run_by(move.seat)} - {who}
    if any(state.name(other).casefold() == name.casefold() for other in known):
        raise IllegalMoveError(f"Another character is called {name}.")
    return name
