"""The JSON routes that look back over a game, and undo, redo or edit its moves."""

from typing import Any

from flask import Blueprint, Response, request

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.game import Move
from companion.table.session import edits
from companion.table.session.match import Match
from companion.table.storage.store import NotFoundError
from companion.table.views import pictures_of
from companion.web.bodies import Change, Correction, Key
from companion.web.context import (
    body,
    current_match,
    current_phone,
    current_pictures,
    current_session,
    current_store,
    playing_seat,
    reply,
    state_reply,
)

blueprint = Blueprint("history", __name__, url_prefix="/api")

_PAGE = 50


class _Undo(Change, kw_only=True):
    edits: bool = False


class _Edit(edits.Edit, frozen=True, kw_only=True):
    key: Key = None


@blueprint.get("/games/<int:game_id>/history")
def history(game_id: int) -> Response:
    store = current_store()
    store.check(game_id)
    head = request.args.get("from", store.game(game_id).head, type=int)
    if head < 0 or not store.holds(game_id, head):
        raise NotFoundError(f"This game has no move {head}.")
    entries = store.history(head, _PAGE + 1)
    moves = [
        {
            "id": entry.id,
            "time": entry.time,
            "auto": entry.auto,
            "has_pieces": bool(entry.move.pieces),
            "outcome": entry.outcome,
        }
        for entry in entries[:_PAGE]
    ]
    return reply({"moves": moves, "next": entries[-1].id if len(entries) > _PAGE else None})


@blueprint.get("/moves/<int:entry>")
def earlier_move(entry: int) -> Response:
    match, seat = _match(), playing_seat()
    return reply(_described(match, edits.editable(current_store(), match, entry, seat), seat))


@blueprint.get("/moves")
def find_move() -> Response:
    store, match, seat, asked = current_store(), _match(), playing_seat(), request.args
    if subject := asked.get("subject"):
        return reply(_described(match, edits.move_about(store, match, subject, seat), seat))
    owner, label = asked.get("seat", type=int), asked.get("label")
    if owner is None or not label:
        raise UnreadableError("A move is found by its subject, or by a piece's seat and label.")
    upto = max(0, asked.get("upto", match.record.head, type=int))
    found, zone = edits.move_with(store, match, upto, owner, label, asked.getlist("row"), seat)
    return reply({**_described(match, found, seat), "zone": zone})


@blueprint.post("/edit")
def edit() -> Response:
    asked = body(_Edit)
    current_session().edit(asked, playing_seat(), asked.key, phone=current_phone())
    return state_reply()


@blueprint.post("/correct")
def correct() -> Response:
    asked = body(Correction)
    fixed = Move("", playing_seat(), pieces=asked.pieces, confirmed=asked.confirmed)
    current_session().correct(asked.revision, fixed, asked.key, phone=current_phone())
    return state_reply()


@blueprint.post("/undo")
def undo() -> Response:
    asked = body(_Undo)
    playing_seat()
    current_session().undo(asked.revision, asked.key, edits=asked.edits, phone=current_phone())
    return state_reply()


@blueprint.post("/redo")
def redo() -> Response:
    asked = body(Change)
    playing_seat()
    current_session().redo(asked.revision, asked.key, phone=current_phone())
    return state_reply()


def _match() -> Match:
    if (match := current_match()) is None:
        raise IllegalMoveError("No game is on the table. Pick one from the shelf.")
    return match


def _described(match: Match, found: edits.Editable, seat: int | None) -> dict[str, Any]:
    entry = found.entry
    return {
        "id": entry.id,
        "text": entry.outcome.text,
        "prompt": found.prompt,
        "values": entry.move.values,
        "pieces": entry.move.pieces,
        "pictures": pictures_of(current_pictures(), match, entry.move, seat),
    }
