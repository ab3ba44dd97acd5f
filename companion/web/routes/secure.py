"""The way from plain HTTP to HTTPS, which a page needs before it can use the phone's camera."""

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from companion.web.context import body, current_https, host_only, state_reply

blueprint = Blueprint("secure", __name__)


class _Switch(Struct):
    on: bool


@blueprint.get("/secure")
def page() -> str:
    path = request.args.get("next") or "/"
    # A browser reads a backslash as a slash and drops tabs, so either could make `//host`.
    if not path.startswith("/") or path.startswith("//") or "\\" in path or not path.isprintable():
        abort(400, "The page to go on to must be one of this table's, such as /play.")
    return render_template("secure.html", path=path, leads_on=bool(request.args.get("next")))


@blueprint.post("/api/https")
@host_only
def switch() -> Response:
    if body(_Switch).on:
        current_https().turn_on()
    else:
        current_https().forget()
    return state_reply()
