"""The checks that every request passes before anything reads its body."""

from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized
from werkzeug.http import parse_cookie

from companion.table.session.guests import Guests, Phone

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_OPEN_PREFIXES = ("/static/", "/join/", "/overlay/")


class Gate:
    def __init__(self, guests: Guests, names: Iterable[str]) -> None:
        self._guests = guests
        self._names = {name.lower() for name in names}
        self.cookie = f"companion-{guests.table_id}"

    def token(self, headers: Mapping[str, str]) -> str:
        return parse_cookie(headers.get("cookie", "")).get(self.cookie, "")

    def check(
        self, method: str, path: str, headers: Mapping[str, str], local_address: str = ""
    ) -> Phone | None:
        """The phone behind a request, or None where none is needed. Raises to refuse it.

        `headers` has lower-case keys. `local_address` is the one that the connection came to,
        which stays right when the laptop changes network.
        """
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if not name or (name not in self._names and name != local_address):
            raise BadRequest(
                "This table does not answer to that name. Use the address in its QR code, "
                "or start it with --address."
            )
        if _cross_site(method, host, headers):
            raise Forbidden("A request from another site was refused.")
        phone = self._guests.find(self.token(headers))
        if phone is None and path != "/join" and not path.startswith(_OPEN_PREFIXES):
            raise Unauthorized("Scan the table's QR code to join.")
        return phone


def _cross_site(method: str, host: str, headers: Mapping[str, str]) -> bool:
    """Following a link from elsewhere is fine; anything else from elsewhere is not."""
    if "origin" in headers:
        return headers["origin"].partition("://")[2].lower() != host.lower()
    if headers.get("sec-fetch-site", "none") in ("same-origin", "none"):
        return False
    return method not in ("GET", "HEAD") or headers.get("sec-fetch-mode") != "navigate"
