"""Point and read. Frames are plain requests: iOS refuses a WebSocket on a self-signed address."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.errors import UnreadableError
from companion.rules.engine.game import MAX_PIECES
from companion.table.recognition.pointing import MOST_FRAME_BYTES
from companion.web.context import body, current_phone, current_pointing, reply
from companion.web.routes.readings import field_asked_for

blueprint = Blueprint("pointing", __name__, url_prefix="/api/sweeps")


class _Start(Struct):
    count: Annotated[int, Meta(ge=1, le=MAX_PIECES)] | None = None


@blueprint.post("")
def start() -> Response:
    sweep_id = current_pointing().start(current_phone().id, field_asked_for(), body(_Start).count)
    return reply({"id": sweep_id})


@blueprint.post("/<sweep_id>/frame")
def frame(sweep_id: str) -> Response:
    if (request.content_length or 0) > MOST_FRAME_BYTES:
        raise UnreadableError(f"A frame may be up to {MOST_FRAME_BYTES // 10**6} MB.")
    data = request.get_data(cache=False)
    return reply(current_pointing().look(current_phone().id, sweep_id, data))


@blueprint.post("/<sweep_id>/done")
def done(sweep_id: str) -> Response:
    return reply(current_pointing().take(current_phone().id, sweep_id))


@blueprint.delete("/<sweep_id>")
def stop(sweep_id: str) -> Response:
    current_pointing().stop(current_phone().id, sweep_id)
    return reply({})
