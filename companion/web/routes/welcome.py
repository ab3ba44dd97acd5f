"""The host's first run: seeing a card read, and finding an address that phones can reach."""

from dataclasses import replace
from urllib.parse import urlsplit

from flask import Blueprint, Response, current_app, render_template, request
from msgspec import Struct

from companion.errors import CompanionError
from companion.vision.images import decode_image
from companion.web.context import (
    body,
    current_guests,
    current_notifier,
    current_photo_reader,
    current_recognisers,
    current_site,
    current_store,
    host_only,
    reply,
)
from companion.web.network import firewall_advice, lan_addresses

blueprint = Blueprint("welcome", __name__)


class _Choice(Struct):
    address: str


@blueprint.get("/welcome")
@host_only
def page() -> str:
    return render_template("welcome.html")


@blueprint.delete("/api/welcome")
@host_only
def dismiss() -> Response:
    current_store().save_setting("welcomed", True)
    return reply({})


@blueprint.post("/api/welcome/photo")
@host_only
def try_photo() -> Response:
    with current_photo_reader().turn():
        reading = (
            current_recognisers().of("cards").read(decode_image(request.get_data(cache=False)))
        )
    return reply({"pieces": [piece.to_json() for piece in reading.pieces]})


@blueprint.get("/api/addresses")
@host_only
def addresses() -> Response:
    site = current_site()
    return reply(
        {
            "address": urlsplit(site.address).hostname,
            "offered": lan_addresses() if site.everywhere else None,
            "firewall": firewall_advice(),
        }
    )


@blueprint.post("/api/addresses")
@host_only
def choose_address() -> Response:
    site, wanted = current_site(), body(_Choice).address
    if not site.everywhere or wanted not in lan_addresses():
        raise CompanionError("The table does not listen at that address. Choose one from the list.")
    address = f"http://{wanted}:{urlsplit(site.address).port}"
    current_app.extensions["companion"] = replace(site, address=address)
    current_guests().renewals += 1
    current_notifier().notify()
    return addresses()
