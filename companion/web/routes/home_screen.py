"""The manifest by which a phone adds the page to its home screen."""

from flask import Blueprint, Response, request

from companion.web.context import current_site, reply

blueprint = Blueprint("home_screen", __name__)

_FELT = "#123d30"


@blueprint.get("/manifest.json")
def manifest() -> Response:
    """Each phone's is its own, so that its icon opens in its seat."""
    response = reply(
        {
            "id": "/",
            "name": "Table Companion",
            "short_name": "Table",
            "start_url": f"/join/again/{request.cookies[current_site().gate.cookie]}",
            "scope": "/",
            "display": "standalone",
            "background_color": _FELT,
            "theme_color": _FELT,
            "icons": [{"src": "/static/shared/icon.png", "sizes": "512x512", "type": "image/png"}],
        }
    )
    response.mimetype = "application/manifest+json"
    return response
