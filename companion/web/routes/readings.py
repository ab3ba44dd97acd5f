"""Photos and camera pictures in, drafts out; and the referees that need no game."""

import io
import shutil
from typing import Any

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from companion.errors import IllegalMoveError
from companion.rules.engine.game import MAX_PIECES, SCREEN, Game, Move, Seen, begin, offered, play
from companion.rules.engine.inputs import Pieces, Prompt, Value
from companion.rules.poker.claim_parsing import parse_claim
from companion.table.recognition.drafts import SoFar
from companion.vision.images import decode_image
from companion.web.context import (
    body,
    current_corrections,
    current_match,
    current_phone,
    current_photo_reader,
    current_pictures,
    current_recognisers,
    current_seat,
    current_session,
    current_shelf,
    current_teacher,
    decode,
    reply,
)

blueprint = Blueprint("readings", __name__, url_prefix="/api")


class _Case(Struct):
    options: dict[str, Value] = {}
    action: str = ""
    values: dict[str, Value] = {}
    pieces: dict[str, tuple[Seen, ...]] = {}
    confirmed: bool = False


class _Die(Struct):
    source: str
    hunger: bool = True


@blueprint.post("/read/<any(photo, camera):source>")
def read(source: str) -> Response:
    seat = current_seat()
    field = field_asked_for()
    if source == "camera" and not current_session().may_watch(seat):
        abort(403, "The camera would show you what you may not know just now. Tap the cards in.")
    so_far = SoFar(request.args.getlist("have")[:MAX_PIECES], request.args.getlist("zone"))
    with current_photo_reader().turn():
        blind = current_session().blind_seats()
        if source == "photo":
            image, owner = decode_image(_upload()), current_phone().id
        else:
            image, owner = current_photo_reader().snapshot(field), ""
        return reply(
            current_photo_reader().read(image, field, hidden_from=blind, owner=owner, so_far=so_far)
        )


@blueprint.get("/pictures/<picture_id>")
def picture(picture_id: str) -> Response:
    kept = current_pictures().get(picture_id) or abort(404, "That picture is no longer kept.")
    seat = SCREEN if "screen" in request.args else current_seat()
    if not kept.is_open_to(current_match(), seat, current_phone().id):
        abort(403, "That picture shows what you may not know.")
    return Response(kept.preview, mimetype="image/jpeg")


@blueprint.post("/hunger-colour")
def hunger_colour() -> Response:
    shown = body(_Die)
    dice = current_recognisers().set_hunger_colour(shown.source, shown.hunger)
    return reply(
        {
            "hunger": {source: die.hunger for source, die in dice.items()},
            "sure": [source for source, die in dice.items() if die.sure and not die.new_colour],
            "new_colour": [source for source, die in dice.items() if die.new_colour],
        }
    )


@blueprint.get("/claim")
def claim() -> Response:
    return reply({"claim": str(parse_claim(request.args.get("text", "")))})


@blueprint.post("/referees/<kind>/form")
def referee_form(kind: str) -> Response:
    options = body(_Case).options
    game, state = _referee(kind, options)
    idle = [each.name for each in game.about.options if not game.heeds(each.name, options)]
    prompts = offered(game, state, None)
    return reply({"view": game.view(state, None), "prompts": prompts, "idle_options": idle})


@blueprint.post("/referees/<kind>/verdict")
def referee_verdict(kind: str) -> Response:
    case = body(_Case)
    game, state = _referee(kind, case.options)
    move = Move(case.action, None, case.values, case.pieces, case.confirmed)
    _, outcome = play(game, state, move)
    current_teacher().learn_from(move, None)
    current_corrections().learn_from(move)
    return reply(outcome)


def _upload() -> bytes:
    """The request's body, held once: `get_data` would hold a large photo twice."""
    shutil.copyfileobj(request.stream, gathered := io.BytesIO())
    return gathered.getvalue()


def _referee(kind: str, options: dict[str, Value]) -> tuple[Game[Any], Any]:
    game = current_shelf().find(kind)
    if not game.about.is_referee:
        raise IllegalMoveError(f"{game.about.name} is a game: set it up from the shelf.")
    return game, begin(game, (), options)


def field_asked_for() -> Pieces:
    """The pieces that the request's query names, if the asking phone may give them."""
    prompts: list[Prompt] = []
    if kind := request.args.get("referee"):
        options = decode(request.args.get("options", "{}"), dict[str, Value])
        prompts = offered(*_referee(kind, options), None)
    elif match := current_match():
        own = [] if "stand_in" in request.args else match.prompts(current_seat())
        prompts = [*own, *match.stand_in_prompts(current_seat())]
    action, only = request.args.get("action"), request.args.get("only", "").split(",")
    for prompt in prompts:
        if (field := prompt.pieces) and field.camera and action in (None, prompt.action):
            return SoFar(open_zones=only).narrow(field)
    raise IllegalMoveError("The game is not waiting for those cards or dice.")
