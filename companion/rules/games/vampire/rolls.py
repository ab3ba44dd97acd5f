"""Counting a pool, and what can be done to it afterwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules import v5
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import SCREEN, Move, Outcome
from companion.rules.engine.inputs import Pieces, Zone
from companion.rules.games._dice import is_hunger, roll_field, v5_faces
from companion.rules.games.vampire.luck import retire
from companion.rules.games.vampire.report import dice, roll_outcome, told
from companion.rules.games.vampire.state import POOLS, Call, Roll, State

ROLLS_KEPT = 12
WILLPOWER_DICE = 3
NO_HUNGER_REROLL = "Willpower never rerolls a Hunger die."


def dice_field(state: State, call: Call) -> Pieces:
    zone, hint = Zone("roll", "The dice", call.pool, area="tray"), ""
    if call.kind == "reroll":
        roll = _in_hand(state, call.who)
        kept = tuple(label for at, label in enumerate(roll.labels) if at not in roll.rerolled)
        zone = replace(zone, label="The new faces", known=kept)
        hint = "Leave the other dice where they lie."
    field = roll_field(state.dice, zone.label, zone, hint=hint)
    if call.kind not in ("reroll", "frenzy", "remorse"):
        return field
    return replace(field, labels=tuple(label for label in field.offered if not is_hunger(label)))


def read_dice(
    state: State, call: Call, move: Move, check: Callable[[Call, Sequence[str]], None]
) -> tuple[str, ...]:
    """The move's dice, once `check` passes them. Any unsure die could change a count."""

    def checked(read: Labels) -> list[str]:
        check(call, read["roll"])
        return sorted(read["roll"])

    settle(dice_field(state, call), move, checked, anything=True)
    return move.labels("roll")


def check_pool(call: Call, labels: Sequence[str]) -> None:
    v5.count(v5_faces(labels))
    if call.kind == "reroll" and len(labels) != call.pool:
        raise IllegalMoveError(f"This roll takes {dice(call.pool or 0)}, not {len(labels)}.")
    if call.kind != "roll" and any(map(is_hunger, labels)):
        test = f"A {call.kind.capitalize()} test is rolled with no Hunger dice."
        raise IllegalMoveError(NO_HUNGER_REROLL if call.kind == "reroll" else test)


def log(state: State, roll: Roll) -> State:
    """Add a roll with all that follows from it. Its character's open rerolls close."""
    who, call = roll.who, roll.call
    if who is not None:
        roll = replace(roll, hunger=state.sheets[who].hunger)
        last = state.last_roll(who, state.storyteller)
        if call.hidden != "roll" and (last is None or last.number < roll.number):
            state = give_back(state, who).without(state.call_on(who, "rouse-again"))
            rouses = {w: r for w, r in state.rouses.items() if w != who or roll.is_stray}
            state = replace(state, rouses=rouses)
        if roll.called:
            state = _after(state.without(state.call_on(who, *POOLS)), who, roll)
    state = replace(state, rolls=(*state.rolls, roll), rolled=state.rolled + 1)
    state = replace(state, numbered=max(state.numbered, roll.number))
    return retire(state, _spent_rolls(state))


def _after(state: State, who: int, roll: Roll) -> State:
    call, humanity = roll.call, state.sheets[who].humanity
    if call.kind == "frenzy":
        return state.with_sheet(who, frenzy_due=False)
    if call.kind == "remorse":
        left = humanity and humanity - (not roll.count.successes)
        return state.with_sheet(who, humanity=left, stains=0)
    if not call.surge:
        return state
    owed = state.call_on(who, "rouse")
    check = owed or Call(who, "rouse").kept_by(call.secret_of)
    return state.with_call(replace(check, pool=(check.pool or 0) + 1), owed)


def _spent_rolls(state: State) -> list[Roll]:
    """Those that nothing more can be done to. A hidden roll must not push a public one out."""
    kept = [*state.rolls[-ROLLS_KEPT:], *list(state.shown(SCREEN))[:ROLLS_KEPT]]
    for seat in {SCREEN, state.storyteller}:
        kept += filter(None, (state.last_roll(who, seat) for who in state.sheets))
    kept += (_in_hand(state, call.who) for call in state.calls if call.kind == "reroll")
    contests = {roll.call.contest for roll in kept} | {call.contest for call in state.calls}
    return [r for r in state.rolls if r not in kept and r.call.contest not in contests - {0}]


def unlog(state: State, roll: Roll) -> State:
    """Take a plain roll out again. A call that it answered is awaited once more."""
    rolls = tuple(each for each in state.rolls if each.number != roll.number)
    state = replace(state, rolls=rolls, rolled=state.rolled - 1)
    free = state.call_on(roll.who, *POOLS) is None
    return state.with_call(roll.call) if roll.called and free else state


def count_pool(
    state: State, call: Call, move: Move, number: int, *, called: bool
) -> tuple[State, Outcome]:
    labels = read_dice(state, call, move, check_pool)
    roll = Roll(number, labels, 0, call, called, unasked=move.action != "roll")
    state = log(state, roll)
    return state, roll_outcome(state, state.roll(number))


def credit(state: State, roll: Roll, who: int) -> tuple[State, Outcome]:
    """Give a roll to a character. It answers a call that waits for them."""
    if who == roll.who:
        return state, roll_outcome(state, roll, f"rolled those {dice(len(roll.labels))}")
    state, waiting = unlog(state, roll), state.call_on(who, *POOLS)
    fits = waiting and (waiting.kind == "roll" or not any(map(is_hunger, roll.labels)))
    if waiting and fits and waiting.secret_of == roll.call.secret_of:
        given = waiting.difficulty is not None or waiting.contest or roll.called
        call = waiting if given else replace(roll.call, who=who, kind=waiting.kind)
        call = replace(call, label=waiting.label or call.label, surge=waiting.surge)
        roll = replace(roll, call=call, called=True)
    else:
        call = replace(roll.call, who=who, contest=0, acting=False)
        roll = replace(roll, call=call, called=False)
    state = log(state, roll)
    deed = f"rolled those {dice(len(roll.labels))}"
    return state, roll_outcome(state, state.roll(roll.number), deed)


def recount(state: State, roll: Roll, call: Call, deed: str) -> tuple[State, Outcome]:
    """Put a roll on other terms."""
    roll = replace(roll, call=call)
    state = state.with_roll(roll)
    return state, roll_outcome(state, roll, deed)


def spend_willpower(state: State, roll: Roll, picked: Sequence[int]) -> tuple[State, Outcome]:
    who, name = roll.who, state.name(roll.who)
    if any(is_hunger(roll.labels[die]) for die in picked):
        raise IllegalMoveError(NO_HUNGER_REROLL)
    if who is not None and (sheet := state.sheets[who]).willpower:
        if not sheet.unspent:
            raise IllegalMoveError(f"A reroll costs 1 Willpower, and {name} has none left.")
        state = state.with_sheet(who, spent=sheet.spent + 1)
    keeper = roll.call.secret_of
    call = Call(who, "reroll", len(picked)).kept_by(keeper)
    state = give_back(state, who).with_roll(replace(roll, rerolled=tuple(sorted(picked))))
    outcome = Outcome(f"{name} spends Willpower on {dice(len(picked))}.")
    return state.with_call(call), told(outcome, keeper)


def reroll(state: State, call: Call, move: Move) -> tuple[State, Outcome]:
    roll = _in_hand(state, call.who)
    new = dict(zip(roll.rerolled, read_dice(state, call, move, check_pool), strict=True))
    labels = tuple(new.get(*die) for die in enumerate(roll.labels))
    roll = replace(roll, labels=labels, replaced=tuple(roll.labels[at] for at in roll.rerolled))
    state = state.without(call).with_roll(roll)
    return state, roll_outcome(state, roll, f"rerolls {len(new)} of {dice(len(labels))}")


def give_back(state: State, who: int | None) -> State:
    """Call off a Willpower reroll that has not been rolled, and return its cost."""
    if (call := state.call_on(who, "reroll")) is None:
        return state
    state = state.with_roll(replace(_in_hand(state, who), rerolled=())).without(call)
    return (
        state if who is None else state.with_sheet(who, spent=max(0, state.sheets[who].spent - 1))
    )


def add_dice(state: State, roll: Roll, labels: Sequence[str]) -> tuple[State, Outcome]:
    roll = replace(roll, labels=(*roll.labels, *labels))
    check_pool(roll.call, roll.labels)
    state = state.with_roll(roll)
    return state, roll_outcome(state, roll)


def _in_hand(state: State, who: int | None) -> Roll:
    """The roll whose Willpower dice are awaited."""
    picked = (
        roll for roll in state.rolls if roll.who == who and roll.rerolled and not roll.replaced
    )
    return max(picked, key=lambda roll: roll.number)
