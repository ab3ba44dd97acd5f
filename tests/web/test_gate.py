import mimetypes
import re
from pathlib import Path

import pytest

from companion.web.app import create_app

DOCS = Path(__file__).parents[2] / "docs"


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, re.sub(r"<[^>]*>", "1", path)


def test_without_the_secret_no_route_gives_anything(app, table):
    table.session.start("bluff", ["Annabel", "Bo"], {})
    stranger = app.test_client()
    routes = [route for route in every_route(app) if not route[1].startswith(("/static", "/join"))]
    assert len(routes) > 20
    for method, path in routes:
        response = stranger.open(path, method=method)
        assert response.status_code == (404 if path.startswith("/overlay/") else 401), path
        assert "Annabel" not in response.text and table.guests.join_secret not in response.text


def test_a_wrong_code_is_refused_and_then_rate_limited(app, table):
    stranger = app.test_client()
    statuses = [stranger.post("/join", data={"code": "nope"}).status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    assert stranger.get(f"/join/{table.guests.join_secret}").status_code == 429


@pytest.mark.parametrize(
    ("method", "path"),
    [("DELETE", "/api/games/1"), ("DELETE", "/api/seats/0"), ("POST", "/api/secret")],
)
def test_a_guest_cannot_do_what_is_the_hosts(table, guest, host, method, path):
    table.session.start("bluff", ["Ann", "Bo"], {})
    assert guest.open(path, method=method).json == {"error": "Only the host can do that."}
    assert host.open(path, method=method).status_code == 200


def test_a_guest_never_sees_the_hosts_secret(app, table, guest):
    table.session.start("bluff", ["Ann", "Bo"], {})
    for method, path in every_route(app):
        if method == "GET":
            assert table.guests.host_secret.encode() not in guest.get(path).data


def test_a_removed_player_is_turned_out(table, guest, host):
    table.session.start("bluff", ["Ann", "Bo"], {})
    guest.post("/api/seat", json={"seat": 1})
    assert host.delete("/api/seats/1").json["game"]["taken"] == []
    assert guest.get("/api/state").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_cross_site_request_is_refused(table, host, headers):
    game = {"kind": "bluff", "players": ["Ann", "Bo"]}
    assert host.post("/api/games", json=game, headers=headers).status_code == 403
    assert table.session.match is None


def test_a_link_from_another_site_may_be_followed_but_not_embedded(host):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert host.get("/", headers=link).status_code == 200
    assert host.get("/invite.svg", headers={**link, "Sec-Fetch-Mode": "no-cors"}).status_code == 403


@pytest.mark.parametrize("name", ["elsewhere.invalid", "localhost.invalid:80", "[", ""])
def test_a_foreign_host_header_is_refused(app, table, name):
    response = app.test_client().get(f"/join/{table.guests.join_secret}", headers={"Host": name})
    assert response.status_code == 400 and "Set-Cookie" not in response.headers


def test_pages_have_a_content_security_policy(host, app):
    for response in (host.get("/"), app.test_client().get("/")):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy


def test_every_json_route_is_in_the_manual(app):
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    paths = {path for _, path in every_route(app) if path.startswith("/api/")}
    assert [path for path in paths if not re.search(path.replace("1", r"[^/\s]+"), manual)] == []


@pytest.mark.parametrize("name", ["shared/dom.js", "shared/base.css", "shared/icon.svg"])
def test_static_files_keep_their_types_whatever_the_windows_registry_says(table, name):
    mimetypes.add_type("text/plain", "." + name.partition(".")[2])
    with create_app(table).test_client().get(f"/static/{name}") as response:
        assert response.mimetype in ("text/javascript", "text/css", "image/svg+xml")
