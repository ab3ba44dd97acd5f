"""The JSON routes that start and change games. Each change answers with the new state."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from companion.rules.engine.game import MAX_PLAYERS, Move, Seen
from companion.rules.engine.inputs import Value
from companion.rules.engine.registry import all_games
from companion.table.storage.store import NotFoundError
from companion.web.context import (
    body,
    current_match,
    current_phone,
    current_seat,
    current_session,
    current_store,
    host_only,
    reply,
    state_reply,
)

blueprint = Blueprint("play", __name__, url_prefix="/api")

_PAGE = 50
_Key = Annotated[str, Meta(min_length=1, max_length=64)] | None


class _Start(Struct):
    kind: str
    players: Annotated[tuple[str, ...], Meta(max_length=10 * MAX_PLAYERS)]
    options: dict[str, Value] = {}
    key: _Key = None


class _Change(Struct, kw_only=True):
    revision: int
    key: _Key = None


class _Correction(_Change, kw_only=True):
    pieces: dict[str, tuple[Seen, ...]] = {}
    confirmed: bool = False


class _Move(_Correction, kw_only=True):
    action: Annotated[str, Meta(max_length=64)]
    values: dict[str, Value] = {}
    stand_in: bool = False
    """Made for a player who has no phone, as a phone with no seat would."""


def _playing_seat() -> int | None:
    match, seat = current_match(), current_seat()
    if match and match.is_audience(seat):
        abort(403, f"Only {match.record.players[0]}'s phone runs this.")
    return seat


@blueprint.get("/state")
def state() -> Response:
    return state_reply()


@blueprint.get("/prompts/<action>")
def prompt(action: str) -> Response:
    match, seat = current_match(), _playing_seat()
    for offer in [*match.prompts(seat), *match.stand_in_prompts(seat)] if match else []:
        if offer.action == action:
            return reply(offer)
    raise NotFoundError("That move is no longer on offer.")


@blueprint.get("/shelf")
def shelf() -> Response:
    return reply([game.about for game in all_games().values()])


@blueprint.post("/games")
def start() -> Response:
    asked = body(_Start)
    current_session().start(asked.kind, asked.players, asked.options, current_phone(), asked.key)
    return state_reply()


@blueprint.post("/games/<int:game_id>/resume")
def resume(game_id: int) -> Response:
    current_session().resume(game_id)
    return state_reply()


@blueprint.delete("/games/<int:game_id>")
@host_only
def delete(game_id: int) -> Response:
    current_session().delete(game_id)
    return state_reply()


@blueprint.get("/games/<int:game_id>/history")
def history(game_id: int) -> Response:
    store = current_store()
    store.check(game_id)
    head = request.args.get("from", store.game(game_id).head, type=int)
    if head < 0 or not store.holds(game_id, head):
        raise NotFoundError(f"This game has no move {head}.")
    entries = store.history(head, _PAGE + 1)
    moves = [
        {"id": entry.id, "time": entry.time, "auto": entry.auto, "outcome": entry.outcome}
        for entry in entries[:_PAGE]
    ]
    return reply({"moves": moves, "next": entries[-1].id if len(entries) > _PAGE else None})


@blueprint.post("/move")
def move() -> Response:
    asked, session = body(_Move), current_session()
    seat = _playing_seat()
    if asked.stand_in and session.match and session.match.stands_in(seat, asked.action):
        seat = None
    made = Move(asked.action, seat, asked.values, asked.pieces, asked.confirmed)
    session.move(asked.revision, made, asked.key)
    return state_reply()


@blueprint.post("/correct")
def correct() -> Response:
    asked = body(_Correction)
    fixed = Move("", _playing_seat(), pieces=asked.pieces, confirmed=asked.confirmed)
    current_session().correct(asked.revision, fixed, asked.key)
    return state_reply()


@blueprint.post("/undo")
def undo() -> Response:
    asked = body(_Change)
    _playing_seat()
    current_session().undo(asked.revision, asked.key)
    return state_reply()


@blueprint.post("/rematch")
def rematch() -> Response:
    asked = body(_Change)
    _playing_seat()
    current_session().rematch(asked.revision, asked.key)
    return state_reply()
