"""The JSON routes that start and change games. Each change answers with the new state."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.rules.engine.game import MAX_PLAYERS, Move
from companion.rules.engine.inputs import Value
from companion.rules.engine.roster import roster_prompts
from companion.table.storage.store import NotFoundError
from companion.web.bodies import Answer, Change, Key
from companion.web.context import (
    body,
    current_match,
    current_phone,
    current_seat,
    current_session,
    current_shelf,
    host_only,
    playing_seat,
    reply,
    state_reply,
)

blueprint = Blueprint("play", __name__, url_prefix="/api")


class _Start(Struct):
    kind: str
    players: Annotated[tuple[str, ...], Meta(max_length=10 * MAX_PLAYERS)]
    options: dict[str, Value] = {}
    key: Key = None
    replacing: int | None = None


class _Resume(Struct):
    replacing: int | None = None


@blueprint.get("/state")
def state() -> Response:
    return state_reply()


@blueprint.get("/prompts/<action>")
def prompt(action: str) -> Response:
    match, seat = current_match(), playing_seat()
    own = match.prompts(seat) if match and "stand_in" not in request.args else []
    for offer in [*own, *match.stand_in_prompts(seat)] if match else []:
        if offer.action == action:
            return reply(offer)
    raise NotFoundError("That move is no longer on offer.")


@blueprint.get("/roster")
def roster() -> Response:
    match = current_match()
    if match is None or match.record.result or match.is_audience(current_seat()):
        return reply({"prompts": [], "mid_round": False})
    prompts = roster_prompts(match.game, match.record.players, match.state)
    return reply({"prompts": prompts, "mid_round": match.mid_round})


@blueprint.get("/shelf")
def shelf() -> Response:
    return reply([game.about for game in current_shelf().games.values()])


@blueprint.post("/games")
def start() -> Response:
    asked = body(_Start)
    current_session().start(
        asked.kind,
        asked.players,
        asked.options,
        current_phone(),
        asked.key,
        replacing=asked.replacing,
    )
    return state_reply()


@blueprint.post("/games/<int:game_id>/resume")
def resume(game_id: int) -> Response:
    current_session().resume(game_id, phone=current_phone(), replacing=body(_Resume).replacing)
    return state_reply()


@blueprint.delete("/games/<int:game_id>")
@host_only
def delete(game_id: int) -> Response:
    current_session().delete(game_id)
    return state_reply()


@blueprint.post("/move")
def move() -> Response:
    asked, session = body(Answer), current_session()
    seat = playing_seat()
    if asked.stand_in and session.match and session.match.stands_in(seat, asked.action):
        seat = None
    made = Move(asked.action, seat, asked.values, asked.pieces, asked.confirmed)
    session.move(asked.revision, made, asked.key, phone=current_phone())
    return state_reply()


@blueprint.post("/part")
def part() -> Response:
    asked = body(Answer)
    sent = Move(asked.action, playing_seat(), asked.values, asked.pieces, asked.confirmed)
    current_session().send_part(asked.revision, sent, asked.key, phone=current_phone())
    return state_reply()


@blueprint.delete("/waiting")
def call_off_waiting() -> Response:
    current_session().call_off_waiting(current_phone())
    return state_reply()


@blueprint.delete("/cover")
def uncover() -> Response:
    current_session().uncover(current_phone())
    return state_reply()


@blueprint.post("/rematch")
def rematch() -> Response:
    asked = body(Change)
    playing_seat()
    current_session().rematch(asked.revision, asked.key, phone=current_phone())
    return state_reply()
