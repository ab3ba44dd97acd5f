"""A network camera's address as people type it: any password, and perhaps no scheme."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, urlsplit

_SCHEMES = ("rtsp", "rtsps", "http", "https")
_SCHEME = re.compile(r"(rtsps?|https?)(?::/+|//)|([a-z][a-z0-9+.-]*)://", re.IGNORECASE)
_RTSP_PORTS = (554, 8554, 10554)
_HTTP_ENDINGS = (".jpg", ".jpeg", ".mjpg", ".mjpeg", ".cgi")
_LOCAL_NAMES = (".local", ".lan", ".home", ".home.arpa")
_LONE_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_AT_IN_QUERY = re.compile(r"[^/?#]*/[^?#]*\?[^#]*=[^#/]*@")


class AddressError(ValueError):
    """Its message never quotes the address."""


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    """Well formed, with the login escaped."""
    public_host: str
    """The host and port, or nothing where they might be a part of the password."""


def is_address(text: str) -> bool:
    """Whether `text` is meant for a network camera, though it may be a bad address."""
    if _SCHEME.match(text) or re.match(r"[^/\\]{2,}:.*@", text):  # not a drive, as in C:\a@b
        return True
    place = _split(text)
    host = (place.hostname or "") if place else ""
    return bool(place and place.port) or _is_number(host) or host.endswith(_LOCAL_NAMES)


def parse_address(text: str) -> Address:
    found = _SCHEME.match(text)
    scheme = (found[1] or found[2]).lower() if found else None  # FFmpeg knows only lower case
    rest = text[found.end() :] if found else text
    login, after, certain = _take_login(rest)
    place = _split(after)
    if place is None:
        raise AddressError("That camera address has a bad host or port.")
    # What is left of `admin:2024#x` when the host is forgotten would pass for a host and a port.
    cut_short = not login and re.match(r"[^/?.]*:\d+#", after)
    if scheme not in (*_SCHEMES, None) or not place.hostname or cut_short:
        raise AddressError(
            "A camera address starts with rtsp:// or http:// and names a host, "
            "such as rtsp://192.168.1.20/stream."
        )
    # An escape such as %40 stays one, as a camera's manual would have it.
    login = quote(_LONE_PERCENT.sub("%25", login), safe="%:!$&'()*+,;=")
    url = f"{scheme or _usual_scheme(place)}://{login and login + '@'}{after}"
    port = f":{place.port}" if place.port else ""
    return Address(url, f"{place.hostname}{port}" if certain else "")


def _take_login(rest: str) -> tuple[str, str, bool]:
    """The login, what follows it, and whether the host is certainly no part of a password.

    By the standard, the host ends at the first of `/?#`. As typed, any of those may be in the
    password, which then ends at the last `@`. An `@` in a path or a query looks just the same.
    """
    authority = re.split(r"[/?#]", rest, maxsplit=1)[0]
    login = authority.rpartition("@")[0]
    after = rest[len(login) + 1 :] if "@" in authority else rest
    typed_login, _, typed_after = rest.rpartition("@")
    if "@" not in after or ":" not in authority:
        return login, after, True
    standard, typed = _split(after), _split(typed_after)
    host = (standard.hostname or "") if standard else ""
    if not (typed and _is_number(typed.hostname or "")):
        if _is_number(host):
            return login, after, True
        if "." in host and _AT_IN_QUERY.match(after) and (":" in login or not login):
            return login, after, False
    return typed_login, typed_after, True


def _split(after_login: str) -> SplitResult | None:
    try:
        place = urlsplit(f"//{after_login}")
        _ = place.port  # which is checked only when it is read
    except ValueError:
        return None
    return place


def _is_number(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return True


def _usual_scheme(place: SplitResult) -> str:
    if place.port in _RTSP_PORTS:
        return "rtsp"
    if place.port or place.path.lower().endswith(_HTTP_ENDINGS):
        return "http"
    raise AddressError(
        "Put rtsp:// or http:// in front of that address. The camera's manual or app says which."
    )
