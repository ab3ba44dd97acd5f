"""Choosing and aiming the camera, drawing zones on its picture, and a phone as the camera."""

import threading
import time
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, Response, abort, current_app, render_template, request
from flask.blueprints import BlueprintSetupState
from msgspec import Struct

from companion.errors import UnreadableError
from companion.table.recognition.filming import MOST_FRAME_BYTES
from companion.table.recognition.zones import CameraZone
from companion.vision.camera import CameraError, Frame
from companion.vision.camera.advice import check_picture
from companion.vision.camera.webcams import Identity, list_webcams
from companion.vision.images import encode_jpeg
from companion.vision.reading import KINDS, Kind
from companion.web.context import (
    body,
    current_auto_referee,
    current_camera,
    current_camera_setup,
    current_filming,
    current_match,
    current_phone,
    current_recognisers,
    current_seat,
    current_session,
    current_store,
    host_only,
    reply,
    state_reply,
)

blueprint = Blueprint("camera", __name__)

_PREVIEW_SIDE = 960
_CHECK_EVERY = 1.0
_LATEST_STAMP = 1e10


class _Source(Struct):
    source: str | None = None
    mirrored: bool | None = None


class _Start(Struct):
    take_over: bool = False


class _Watching(Struct):
    always_confirm: bool | None = None
    areas: tuple[CameraZone, ...] | None = None


@dataclass
class _Shared:
    """Work that all the phones on the set-up page share, so that more of them cost no more."""

    preview: tuple[int, bytes] = (0, b"")
    checks: dict[Kind, tuple[float, object, dict[str, Any]]] = field(default_factory=dict)
    checking: threading.Lock = field(default_factory=threading.Lock)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["camera"] = _Shared()


def _shared() -> _Shared:
    shared: _Shared = current_app.extensions["camera"]
    return shared


@blueprint.get("/camera")
def page() -> str:
    match = current_match()
    players = match.record.players if match else ()
    names = list(dict.fromkeys([*players, *current_store().players()[:30]]))
    return render_template("camera.html", names=names, kind=current_auto_referee().kind or "cards")


@blueprint.get("/camera/phone")
def phone_page() -> str:
    return render_template("camera_phone.html")


@blueprint.get("/api/camera/webcams")
@host_only
def webcams() -> Response:
    plugged_in, source = list_webcams(), current_camera().source
    chosen = source.webcam.among(plugged_in) if source.webcam else None
    listed = [
        {"index": each.index, "name": each.name, "source": Identity.of(each, plugged_in).text}
        for each in plugged_in
    ]
    return reply({"webcams": listed, "source": str(chosen.index) if chosen else source.address})


@blueprint.post("/api/camera/source")
@host_only
def choose() -> Response:
    setup, wanted = current_camera_setup(), body(_Source)
    if wanted.source is not None:
        setup.use_camera(wanted.source)
    if wanted.mirrored is not None:
        setup.set_mirrored(wanted.mirrored)
    return state_reply()


@blueprint.post("/api/camera/watching")
def watching() -> Response:
    setup, wanted = current_camera_setup(), body(_Watching)
    if wanted.areas is not None:
        setup.set_zones(wanted.areas)
    if wanted.always_confirm is not None:
        setup.set_always_confirm(wanted.always_confirm)
    return state_reply()


@blueprint.get("/api/camera/picture")
def picture() -> Response:
    frame, shared = _frame(), _shared()
    preview = shared.preview
    if preview[0] != frame.number:
        shared.preview = preview = frame.number, encode_jpeg(frame.image, _PREVIEW_SIDE, 75)
    return Response(preview[1], mimetype="image/jpeg")


@blueprint.get("/api/camera/check")
def check() -> Response:
    shared, frame = _shared(), _frame()
    kind = next((kind for kind in KINDS if kind == request.args.get("pieces", "cards")), None)
    if kind is None:
        raise UnreadableError(f"The pieces are one of {', '.join(KINDS)}.")
    camera = current_camera()
    view = (camera.source, camera.mirrored, current_session().blind_seats())
    if not shared.checking.acquire(timeout=0.5):  # waiting longer would hold the server's threads
        abort(503, "The picture is being checked. Try again in a moment.")
    try:
        made, of, answer = shared.checks.get(kind, (0.0, None, {}))
        if of != view or time.monotonic() - made > _CHECK_EVERY:
            checkup = check_picture(frame.image, current_recognisers().of(kind))
            answer = {
                "size": checkup.reading.size,
                "pieces": [piece.to_json() for piece in checkup.reading.pieces],
                "mark_pixels": checkup.mark_pixels,
                "advice": checkup.advice,
            }
            shared.checks[kind] = time.monotonic(), view, answer
    finally:
        shared.checking.release()
    return reply(answer)


@blueprint.post("/api/camera/filming")
def start_filming() -> Response:
    current_filming().start(current_phone(), take_over=body(_Start).take_over)
    return state_reply()


@blueprint.delete("/api/camera/filming")
def stop_filming() -> Response:
    current_filming().stop(current_phone())
    return state_reply()


@blueprint.post("/api/camera/frame")
def take_frame() -> Response:
    if (request.content_length or 0) > MOST_FRAME_BYTES:
        raise UnreadableError(f"A frame may be up to {MOST_FRAME_BYTES // 10**6} MB.")
    stamp = request.args.get("taken", type=float)
    if "taken" in request.args and (stamp is None or not abs(stamp) < _LATEST_STAMP):
        raise UnreadableError("The time at which a frame was taken is a number of seconds.")
    current_filming().take_frame(current_phone(), request.get_data(cache=False), stamp)
    return reply({})


def _frame() -> Frame:
    frame = current_camera().newest()
    if not current_session().may_watch(current_seat()):
        abort(403, "The camera would show you what you may not know just now.")
    if frame is None:
        raise CameraError(current_camera().status().detail)
    return frame
