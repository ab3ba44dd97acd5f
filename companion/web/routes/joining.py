"""Getting in, inviting others, and taking a seat."""

import io
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, redirect, render_template, request
from msgspec import Struct
from werkzeug import Response as BaseResponse

from companion.table.storage.database import StorageError
from companion.web.context import (
    body,
    current_guests,
    current_match,
    current_notifier,
    current_phone,
    current_session,
    current_site,
    current_store,
    host_only,
    reply,
    state_reply,
)

blueprint = Blueprint("joining", __name__)

_YEAR = 365 * 24 * 3600


class _Sitting(Struct):
    seat: int | None


class _Holder(Struct):
    name: str | None


@blueprint.get("/join")
def form() -> str:
    return render_template("join.html")


@blueprint.post("/join")
@blueprint.get("/join/<secret>")
def join(secret: str = "") -> BaseResponse:
    site = current_site()
    known = request.cookies.get(site.gate.cookie, "")
    secret = secret or request.form.get("code", "")
    token = current_guests().admit(secret, request.remote_addr or "", known)
    _remember_address()
    current_notifier().notify()
    return _let_in(token)


@blueprint.get("/join/again/<token>")
def join_again(token: str) -> BaseResponse:
    """Where a home-screen icon opens. An iPhone gives it cookies of its own, at first none."""
    own = request.cookies.get(current_site().gate.cookie, "")
    if current_guests().has_met(own):
        return _let_in(own)
    return _let_in(token) if current_guests().has_met(token) else redirect("/join", 303)


def _remember_address() -> None:
    """An address is used at the next start too, once another device has got through to it."""
    address = urlsplit(current_site().address).hostname
    reached = address == urlsplit(request.host_url).hostname != request.remote_addr
    if reached and current_site().everywhere and current_store().setting("address") != address:
        with suppress(StorageError):
            current_store().save_setting("address", address)


def _let_in(token: str) -> BaseResponse:
    match = current_match()
    response = redirect("/play" if match and not match.record.result else "/", 303)
    # Not Secure: a phone keeps its seat when the host switches between HTTP and HTTPS.
    response.set_cookie(current_site().gate.cookie, token, _YEAR, httponly=True, samesite="Lax")
    return response


@blueprint.get("/invite")
def invite() -> str:
    return render_template("invite.html", site=current_site(), code=current_guests().join_secret)


@blueprint.get("/invite.svg")
def qr_code() -> Response:
    drawing = io.BytesIO()
    code = segno.make(current_site().join_url, micro=False)
    code.save(drawing, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/api/secret")
@host_only
def renew_secret() -> Response:
    current_guests().renew_secret()
    current_notifier().notify()
    return reply({"url": current_site().join_url})


@blueprint.post("/api/seat")
def sit() -> Response:
    current_session().sit(current_phone(), body(_Sitting).seat)
    return state_reply()


@blueprint.post("/api/me")
def introduce() -> Response:
    current_session().introduce(current_phone(), body(_Holder).name)
    return state_reply()


@blueprint.delete("/api/seats/<int:seat>")
@host_only
def remove(seat: int) -> Response:
    current_session().remove(seat)
    return state_reply()
