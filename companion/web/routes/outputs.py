"""The overlay for a stream, and the host's settings for it and for the webhook."""

from flask import Blueprint, Response, abort, render_template

from companion.table.outputs.overlay import overlay_state
from companion.table.outputs.webhook import Target
from companion.web.context import (
    body,
    current_match,
    current_overlay,
    current_site,
    current_webhook,
    host_only,
    reply,
)

blueprint = Blueprint("outputs", __name__)


@blueprint.get("/overlay/<secret>")
def overlay(secret: str) -> str:
    _check(secret)
    return render_template("overlay.html")


@blueprint.get("/overlay/<secret>/state")
def state(secret: str) -> Response:
    _check(secret)
    return reply({"game": overlay_state(current_match())})


@blueprint.get("/outputs")
@host_only
def page() -> str:
    return render_template("outputs.html")


@blueprint.get("/api/outputs")
@host_only
def settings() -> Response:
    secret, webhook = current_overlay().secret, current_webhook()
    address = secret and f"{current_site().address}/overlay/{secret}"
    return reply({"overlay": address, "webhook": webhook.target, "status": webhook.status})


@blueprint.post("/api/overlay")
@host_only
def renew_overlay() -> Response:
    current_overlay().renew()
    return settings()


@blueprint.delete("/api/overlay")
@host_only
def revoke_overlay() -> Response:
    current_overlay().revoke()
    return settings()


@blueprint.post("/api/webhook")
@host_only
def set_webhook() -> Response:
    current_webhook().set(body(Target))
    return settings()


@blueprint.delete("/api/webhook")
@host_only
def remove_webhook() -> Response:
    current_webhook().set(None)
    return settings()


@blueprint.post("/api/webhook/test")
@host_only
def test_webhook() -> Response:
    current_webhook().test()
    return settings()


def _check(secret: str) -> None:
    if not current_overlay().admits(secret):
        abort(404, "This overlay's address is no longer in use. The host can make a new one.")
