"""Dice that the camera saw thrown: which call they answer, and the queue of those in doubt."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Outcome, Seen
from companion.rules.engine.inputs import Query
from companion.rules.engine.words import listed
from companion.rules.games._dice import is_hunger
from companion.rules.games.vampire import rolls
from companion.rules.games.vampire.report import in_brief, told
from companion.rules.games.vampire.rouse import roll_checks
from companion.rules.games.vampire.state import POOLS, ROUSES, Call, Held, Roll, State

MOST_HELD = 30


def answer(state: State, call: Call, move: Move, number: int) -> tuple[State, Outcome]:
    """Count dice for a call, which need not have been made beforehand."""
    if call.kind == "reroll":
        return rolls.reroll(state, call, move)
    if call.kind in ROUSES:
        return roll_checks(state, call, move)
    called = call in state.calls
    return rolls.count_pool(state, on_terms(call, move), move, number, called=called)


def on_terms(call: Call, move: Move) -> Call:
    """With the move's label, and its difficulty if none was set."""
    if move.values.get("label"):
        call = replace(call, label=move.text("label"))
    if call.difficulty is None and not call.contest:
        call = replace(call, difficulty=move.optional_number("difficulty"))
    return call


def throw(state: State, move: Move) -> tuple[State, Outcome]:
    """Count a throw at once if it is sure, and else put it in the queue."""
    seen, unasked = move.pieces["roll"], move.unasked
    keeper = (
        state.storyteller if state.screened and move.seat in (None, state.storyteller) else None
    )
    if unasked and unasked.late:
        return _hold_late(state, move, keeper)
    owners = _owners(state, move, keeper)
    calls = _fitting(state, owners, move.labels("roll"), keeper)
    who = calls[0].who if len(calls) == 1 else _roller(state, move, keeper)
    held = Held(state.number_for(move), Query("", seen), who, keeper=keeper)
    try:
        if len(calls) > 1:
            held = replace(held, rivals=tuple(c.who for c in calls if c.who is not None))
            raise Doubt(f"Whose dice are these: {listed(map(state.name, held.rivals), 'or')}?")
        held = replace(held, call=calls[0] if calls else None)
        if unasked and not seen:
            raise IllegalMoveError(unasked.doubt)
        counted = answer(state, calls[0] if calls else Call(who).kept_by(keeper), move, held.number)
        if unasked and unasked.doubt:
            raise Doubt(unasked.doubt)
        if unasked and calls and any(each.answers(calls[0]) for each in state.queue):
            raise Doubt("An earlier throw for this still waits. Is this the one?")
    except CompanionError as error:
        if unasked is None:
            raise
        query = _query(error, seen, unasked.doubt, final=not held.rivals)
        return _hold(state, replace(held, query=query))
    return counted


def check(state: State, move: Move) -> tuple[State, Outcome]:
    """Someone says what a throw in the queue showed."""
    state, held = _taken_out(state, move)
    if held.joins:
        roll = next((each for each in state.rolls if each.number == held.joins), None)
        if roll is None or not roll.takes_more:
            raise IllegalMoveError("The roll that these were found for can take no more dice.")
        labels = rolls.read_dice(state, Call(None), move, rolls.check_pool)
        return rolls.add_dice(state, roll, labels)
    who = move.number("who") if move.text("who") else None
    call = _thrown_for(state, held.call) if held.call and who == held.who else None
    if who != held.who and who is not None:
        call = next(iter(_fitting(state, (who,), move.labels("roll"), held.keeper)), None)
    if call and call.secret_of not in (None, held.keeper):
        call = None
    return answer(state, call or Call(who).kept_by(held.keeper), move, held.number)


def _thrown_for(state: State, then: Call) -> Call | None:
    """The call as it stands, if only its pool has changed. A roll keeps the terms that it had."""
    now = state.call_on(then.who, then.kind)
    if then.kind != "roll" or (now and replace(now, pool=then.pool) == then):
        return now
    return replace(then, contest=0, acting=False)


def drop(state: State, move: Move) -> tuple[State, Outcome]:
    state, held = _taken_out(state, move)
    return state, told(Outcome("A throw in doubt is dropped: it was no roll."), held.keeper)


def _open_to_more(state: State, keeper: int | None) -> Roll | None:
    roll = next(state.shown(keeper), None)
    return roll if roll and roll.call.secret_of == keeper and roll.takes_more else None


def _roller(state: State, move: Move, keeper: int | None) -> int | None:
    if move.values.get("who"):
        return move.number("who")
    if move.seat is None and keeper is None:
        return state.present[0] if len(state.present) == 1 and not state.others else None
    return keeper if move.seat is None else move.seat


def _owners(state: State, move: Move, keeper: int | None) -> Sequence[int | None]:
    """The characters whose dice these may be."""
    who = _roller(state, move, keeper)
    if who is None:
        return (None, *state.sheets)
    return (who, *state.others) if who == state.storyteller else (who,)


def _fitting(
    state: State, owners: Sequence[int | None], labels: Sequence[str], keeper: int | None
) -> list[Call]:
    """The call that these dice answer, or one for each character if that cannot be told.

    Dice with no `keeper` are seen by everyone, and answer no hidden call.
    """
    calls = [c for c in state.calls if c.who in owners and c.secret_of in (None, keeper)]
    known, hunger = len(owners) == 1, sum(map(is_hunger, labels))
    if not known:  # a throw in the queue has spoken for its call
        calls = [c for c in calls if not any(held.answers(c) for held in state.queue)]

    def likely(call: Call) -> bool:
        if call.kind != "roll" or call.who is None:
            return call.kind in ROUSES or not hunger
        return hunger == min(state.sheets[call.who].hunger, len(labels))

    exact = [call for call in calls if call.pool == len(labels) and (known or likely(call))]
    if exact:
        return list({call.who: call for call in exact}.values())
    if known and (pools := [call for call in calls if call.kind in POOLS]):
        return pools
    if any_pool := [call for call in calls if call.pool is None]:
        return any_pool if len(any_pool) == 1 and likely(any_pool[0]) else []
    # A die more or less is likelier a misreading than another roll, and becomes a question.
    near = (call for call in calls if not labels or abs((call.pool or 0) - len(labels)) <= 1)
    return [call for call in near if known or call.kind == "roll" or likely(call)][-1:]


def _query(error: CompanionError, seen: tuple[Seen, ...], doubt: str, final: bool) -> Query:
    text = str(error) if doubt in str(error) else f"{doubt} {error}"
    if isinstance(error, Doubt):
        return Query(text, seen, error.piece, error.wanted, error.refusal, final)
    return Query(text, seen, refusal=True)


def _hold(state: State, held: Held) -> tuple[State, Outcome]:
    if len(state.queue) >= MOST_HELD:
        raise IllegalMoveError(f"{MOST_HELD} rolls wait to be checked, and no more can be kept.")
    state = replace(state, queue=(*state.queue, held), numbered=max(state.numbered, held.number))
    return state, told(Outcome("A roll is in doubt, and waits to be checked."), held.keeper)


def _hold_late(state: State, move: Move, keeper: int | None) -> tuple[State, Outcome]:
    """Dice that were found after the rest join them, if those still wait."""
    seen = move.pieces["roll"]
    if state.queue and (last := state.queue[-1]).number == state.numbered and last.keeper == keeper:
        query = Query(
            "Some dice were found late. Is this the whole roll?", last.query.pieces + seen
        )
        return _hold(replace(state, queue=state.queue[:-1]), replace(last, query=query))
    roll = _open_to_more(state, keeper)
    ask = f"Add them to the roll of {in_brief(roll)}?" if roll else "Are they a roll?"
    held = Held(state.number_for(move), Query(f"I found these late. {ask}", seen), keeper=keeper)
    return _hold(state, replace(held, joins=roll.number if roll else 0))


def _taken_out(state: State, move: Move) -> tuple[State, Held]:
    held = next(each for each in state.queue if each.number == move.number("held"))
    return replace(state, queue=tuple(each for each in state.queue if each is not held)), held
