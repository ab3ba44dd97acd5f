"""What a route needs: one part of the table, the phone that is asking, and JSON in and out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

import msgspec
from flask import Response, current_app, g, request
from werkzeug.exceptions import Forbidden

from companion.errors import UnreadableError
from companion.table.auto_referee.referee import AutoReferee
from companion.table.notifier import Notifier
from companion.table.outputs.overlay import Overlay
from companion.table.outputs.webhook import Webhook
from companion.table.recognition.camera_setup import CameraSetup
from companion.table.recognition.corrections import Corrections
from companion.table.recognition.filming import Filming
from companion.table.recognition.photos import PhotoReader
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.pointing import Pointing
from companion.table.recognition.recognisers import Recognisers
from companion.table.recognition.teacher import Teacher
from companion.table.session.guests import Guests, Phone
from companion.table.session.match import Match
from companion.table.session.session import Session
from companion.table.shelf.shelf import Shelf
from companion.table.storage.store import Store
from companion.table.table import Table
from companion.table.views import Views
from companion.vision.camera import Camera
from companion.web.gate import Gate
from companion.web.https import Https

_P = ParamSpec("_P")
_T = TypeVar("_T")

MAX_PHOTO_BYTES = 100_000_000
MAX_JSON_BYTES = 256_000
TOO_LARGE = (
    f"That is too large. A photo may be up to {MAX_PHOTO_BYTES // 10**6} MB, "
    f"and any other request {MAX_JSON_BYTES // 1000} kB."
)


@dataclass(frozen=True, slots=True)
class Site:
    table: Table
    views: Views
    gate: Gate
    address: str
    """Where phones reach the table, as `http://192.168.1.20:8420`."""
    secure_port: int | None = None
    """Where the table was served over HTTPS from the start. `current_https` has the present."""
    everywhere: bool = False
    """It listens on each of this machine's addresses."""

    @property
    def join_url(self) -> str:
        return f"{self.address}/join/{self.table.guests.join_secret}"


def current_site() -> Site:
    site: Site = current_app.extensions["companion"]
    return site


def current_https() -> Https:
    https: Https = current_app.extensions["https"]
    return https


def current_session() -> Session:
    return current_site().table.session


def current_store() -> Store:
    return current_site().table.store


def current_shelf() -> Shelf:
    return current_store().shelf


def current_guests() -> Guests:
    return current_site().table.guests


def current_notifier() -> Notifier:
    return current_site().table.notifier


def current_camera() -> Camera:
    return current_site().table.camera


def current_camera_setup() -> CameraSetup:
    return current_site().table.camera_setup


def current_filming() -> Filming:
    return current_site().table.filming


def current_pictures() -> Pictures:
    return current_site().table.pictures


def current_teacher() -> Teacher:
    return current_site().table.teacher


def current_corrections() -> Corrections:
    return current_site().table.corrections


def current_recognisers() -> Recognisers:
    return current_site().table.recognisers


def current_photo_reader() -> PhotoReader:
    return current_site().table.photos


def current_pointing() -> Pointing:
    return current_site().table.pointing


def current_auto_referee() -> AutoReferee:
    return current_site().table.auto_referee


def current_overlay() -> Overlay:
    return current_site().table.overlay


def current_webhook() -> Webhook:
    return current_site().table.webhook


def current_match() -> Match | None:
    return current_session().match


def current_phone() -> Phone:
    phone: Phone = g.phone
    return phone


def current_seat() -> int | None:
    return current_session().seat_of(current_phone())


def playing_seat() -> int | None:
    """The seat of a phone that wants to change the game, which a trick's audience may not."""
    match, seat = current_match(), current_seat()
    if match and match.is_audience(seat):
        raise Forbidden(f"Only {match.record.players[0]}'s phone runs this.")
    return seat


def host_only(view: Callable[_P, _T]) -> Callable[_P, _T]:
    @wraps(view)
    def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        if not current_phone().host:
            raise Forbidden("Only the host can do that.")
        return view(*args, **kwargs)

    return guarded


def decode(text: bytes | str, shape: type[_T]) -> _T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableError(f"The request cannot be read: {error}.") from None


def body(shape: type[_T]) -> _T:
    """The request's JSON, checked against a Struct."""
    request.max_content_length = MAX_JSON_BYTES
    return decode(request.get_data() or b"{}", shape)


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def state_reply() -> Response:
    """The state as the asking phone sees it, so that it need not wait for the push."""
    screen = "screen" in request.args
    return reply(msgspec.Raw(current_site().views.state(current_phone(), screen=screen)))
