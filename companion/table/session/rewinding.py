"""Undo, redo and edits of the game on the table. Every phone is told of each."""

from typing import Literal

from msgspec import structs

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Move, Seat
from companion.rules.engine.roster import advance, players_in
from companion.rules.engine.words import counted
from companion.table.session.changes import Changes
from companion.table.session.edits import Edit, LaterMovesError, branch
from companion.table.session.guests import Phone
from companion.table.session.match import Match
from companion.table.session.playing import carry_parts, make_waiting
from companion.table.storage.log import Made


def undo(changes: Changes, match: Match, key: str | None, edits: bool, phone: Phone | None) -> None:
    if edits and match.before_edit is not None:
        _go_to(changes, match, "undo", match.before_edit, key, relearn=True)
        changes.tell(phone, "undid the last change to a move.")
    elif match.recent:
        _go_to(changes, match, "undo", match.recent[0].parent, key)
        changes.tell(phone, f"undid: {match.recent[0].outcome.text}")
    else:
        raise IllegalMoveError("There is no move to undo.")
    make_waiting(changes, changes.at())


def redo(changes: Changes, match: Match, key: str | None, phone: Phone | None) -> None:
    if match.to_redo is None:
        raise IllegalMoveError("There is nothing to redo.")
    match = _go_to(changes, match, "redo", match.to_redo, key, relearn=True)
    if match.before_edit is None and match.recent:
        changes.tell(phone, f"redid: {match.recent[0].outcome.text}")
    else:
        changes.tell(phone, "redid the last change to a move.")


def correct(
    changes: Changes, match: Match, fixed: Move, key: str | None, phone: Phone | None
) -> None:
    if match.correctable(fixed.seat) is None:
        raise IllegalMoveError("The last move has no cards or dice to correct.")
    last, record = match.recent[0], match.record
    move = structs.replace(last.move, pieces=fixed.pieces, confirmed=fixed.confirmed, unasked=None)
    step = advance(match.game, record.players, match.before, move)
    made = Made(move, step.outcome, step.state, step.result, time=last.time)
    changes.store.log.extend(record.id, "correction", last.parent, [made], key)
    changes.load(record.id, move, last.move)
    changes.tell(phone, _changed(last.outcome.text, step.outcome.text))


def edit(changes: Changes, asked: Edit, seat: Seat, key: str | None, phone: Phone | None) -> None:
    match, store = changes.at(), changes.store
    new = branch(store, match, asked, seat)
    if {lost.id for lost in new.lost} - set(asked.lose):
        raise LaterMovesError(new.lost)
    old, players = new.replaced, players_in(match.game, new.state, match.record.players)
    if new.moves:
        store.log.extend(match.record.id, "correction", old.parent, new.moves, key, players)
    else:
        store.log.go_to(match.record.id, "undo", old.parent, key, players)
    if asked.remove:
        changes.load(match.record.id)
        deed = f"removed “{old.outcome.text.rstrip('.')}”."
    else:
        public = new.moves[0].outcome.keeper is None
        changes.load(match.record.id, new.moves[0].move if public else None, old.move)
        deed = _changed(old.outcome.text, new.moves[0].outcome.text)
    if new.reworded:
        deed += f" That changed {counted(new.reworded, 'later move')}."
    if new.lost:
        deed += f" It cost {counted(len(new.lost), 'later move')}."
    changes.tell(phone, deed)
    carry_parts(changes, match)
    make_waiting(changes, changes.at())


def _changed(old: str, new: str) -> str:
    old, new = old.rstrip("."), new.rstrip(".")
    return f"corrected “{old}”." if old == new else f"changed “{old}” to “{new}”."


def _go_to(
    changes: Changes,
    match: Match,
    kind: Literal["undo", "redo"],
    entry: int,
    key: str | None,
    *,
    relearn: bool = False,
) -> Match:
    """With `relearn`, the move that then stands last is told as sent, as it once was."""
    store, record = changes.store, match.record
    players = players_in(match.game, store.state(entry, match.game.state_type), record.players)
    sent = [each.move for each in store.history(entry, 1) if relearn and not each.auto]
    store.log.go_to(record.id, kind, entry, key, players)
    return changes.load(record.id, *sent)
