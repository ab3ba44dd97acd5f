"""The Flask app: its blueprints, the gate in front of them, and how errors are worded."""

import mimetypes
from collections.abc import Iterable
from importlib import import_module

import msgspec
from flask import Flask, Response, g, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, Unauthorized

from companion.errors import CompanionError, GameFaultError
from companion.resources import TEMPLATES
from companion.rules.engine.doubt import Doubt
from companion.table.recognition.drafts import Question
from companion.table.recognition.photos import BusyError
from companion.table.session.edits import LaterMovesError
from companion.table.session.guests import TooManyGuessesError, WrongSecretError
from companion.table.session.session import StaleError
from companion.table.storage.damage import UnreadableGameError
from companion.table.storage.database import StorageError
from companion.table.storage.store import NotFoundError
from companion.table.table import Table
from companion.table.views import Views
from companion.web.context import MAX_PHOTO_BYTES, TOO_LARGE, Site, current_site, reply
from companion.web.gate import HEADERS, Gate
from companion.web.https import Https
from companion.web.network import own_names

# Modules in companion.web.routes. Each has a `blueprint`.
_BLUEPRINTS = (
    "camera",
    "history",
    "home_screen",
    "joining",
    "night",
    "outputs",
    "corrections",
    "pages",
    "play",
    "pointing",
    "readings",
    "secure",
    "teach",
    "welcome",
)
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

_STATUSES: dict[type[CompanionError], int] = {
    WrongSecretError: 401,
    NotFoundError: 404,
    StaleError: 409,
    Doubt: 422,
    TooManyGuessesError: 429,
    BusyError: 503,
    StorageError: 507,
    UnreadableGameError: 507,
}


def create_app(
    table: Table,
    address: str = "http://localhost",
    names: Iterable[str] = (),
    secure_port: int | None = None,
    *,
    https: Https | None = None,
    everywhere: bool = False,
) -> Flask:
    """The app for one table. `names` are host names to answer to, besides this machine's own.

    A server that can start HTTPS while it runs passes `https` in place of `secure_port`.
    One that listens `everywhere` lets the host choose another of this machine's addresses.
    """
    # The Windows registry may call any of these plain text, which a browser would then refuse.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, template_folder=TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = MAX_PHOTO_BYTES
    gate = Gate(table.guests, {*own_names(), *names})
    https = app.extensions["https"] = https or Https(table.store, table.notifier, secure_port)
    table.extras["https"] = lambda seat: https.state()
    app.extensions["companion"] = Site(table, Views(table), gate, address, https.port, everywhere)
    app.jinja_env.filters["as_json"] = lambda value: msgspec.json.encode(value).decode()
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.before_request(_let_in)
    app.after_request(_add_headers)
    app.register_error_handler(CompanionError, _explain)
    app.register_error_handler(HTTPException, _explain_http)
    for name in _BLUEPRINTS:
        app.register_blueprint(import_module(f"companion.web.routes.{name}").blueprint)
    return app


def _let_in() -> None:
    headers = {name.lower(): value for name, value in request.headers}
    scope = request.environ.get("asgi.scope", {})
    local_address = (scope.get("server") or ("",))[0]
    g.phone = current_site().gate.check(request.method, request.path, headers, local_address)


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _explain(error: CompanionError) -> Response:
    status = _STATUSES.get(type(error), 400)
    if isinstance(error, Doubt):
        return reply({"error": str(error), "question": Question.of(error)}, status)
    if isinstance(error, LaterMovesError):
        return reply({"error": str(error), "lost": error.lost}, 409)
    if isinstance(error, GameFaultError) and g.get("phone") and g.phone.host:
        return _refusal(f"{error.report}. Nothing was changed.", status)
    return _refusal(str(error), status)


def _explain_http(error: HTTPException) -> Response:
    message = error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        message = TOO_LARGE
    elif error.code == 404 and message.startswith("The requested URL"):
        message = "There is no such page."
    elif error.code == 500:
        message = "Something went wrong in the program. The window that runs it has the details."
    if isinstance(error, Unauthorized) and not request.path.startswith("/api/"):
        return make_response(render_template("join.html"), 401)
    return _refusal(message, error.code or 500)


def _refusal(message: str, status: int) -> Response:
    if request.path.startswith("/api/") or request.is_json:
        return reply({"error": message}, status)
    page = "join.html" if status in (401, 429) else "error.html"
    return make_response(render_template(page, message=message), status)
