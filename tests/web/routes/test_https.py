"""Turning HTTPS on while the table runs, and the page that leads a phone there."""

import socket
import ssl
import threading
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.table.table import Table
from companion.web.server.runner import Server
from tests.phone import Phone


@contextmanager
def serving(table, port=0, **options):
    server = Server(table, "127.0.0.1", port, **options)
    thread = threading.Thread(target=server.start)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


def switch(server, table, on):
    host = server.app.test_client()
    host.get(f"/join/{table.guests.host_secret}")
    return host.post("/api/https", json={"on": on})


def answers_securely(server, table):
    trusting = ssl.create_default_context(cafile=table.store.folder / "https.pem")
    port = urlsplit(server.secure_address).port
    with closing(HTTPSConnection("127.0.0.1", port, timeout=50, context=trusting)) as phone:
        phone.request("GET", "/join")
        return phone.getresponse().status == 200


def test_it_comes_on_without_a_restart_and_is_kept_until_it_is_turned_off(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setattr("companion.web.server.runner.DEFAULT_PORT", free.getsockname()[1])
    with closing(Table(tmp_path)) as table, serving(table, None) as first:
        assert first.secure_address is None
        state = switch(first, table, True).json["https"]
        assert state["kept"] and answers_securely(first, table)
        assert switch(first, table, True).json["https"] == state
    with closing(Table(tmp_path)) as table, serving(table, None) as second:
        assert (second.address, second.secure_address) == (first.address, first.secure_address)
        assert switch(second, table, False).json["https"] == {**state, "kept": False}
        assert answers_securely(second, table)
    with closing(Table(tmp_path)) as table, serving(table) as third:
        assert third.secure_address is None


def test_a_certificate_that_cannot_be_written_is_named_and_the_table_goes_on(table, caplog):
    (table.store.folder / "https.pem").mkdir()
    with serving(table) as server:
        assert "Cannot write" in switch(server, table, True).json["error"]
    table.store.save_setting("https-port", 8421)
    with serving(table) as server:
        assert server.secure_address is None and "HTTPS stays off: Cannot write" in caplog.text


def test_only_the_host_has_the_switch(guest):
    assert guest.post("/api/https", json={"on": True}).status_code == 403
    assert guest.get("/api/state").json["https"] == {"port": None, "kept": False}


@pytest.mark.parametrize(
    "path", ["https://a.test/", "//a.test", "/\\a.test", "/\t/a.test", "@a.test", "javascript:1"]
)
def test_it_leads_only_to_this_tables_pages(guest, path):
    assert guest.get("/secure", query_string={"next": path}).status_code == 400


def test_a_guest_waits_for_the_host_and_both_are_led_on_in_their_seats(chromium, table):
    """Chromium takes loopback names for secure, so the table gets another name."""
    table.session.start("bluff", ["Ann", "Bob"], {})
    browser = chromium("--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server")
    with serving(table, address="table.test") as server, closing(browser):
        phones = []
        for seat, secret in enumerate((table.guests.host_secret, table.guests.join_secret)):
            phones.append(Phone(browser, server.local_address, table, ignore_https_errors=True))
            phones[seat].page.goto(f"{server.address}/join/{secret}")
            phones[seat].sit(seat)
            phones[seat].page.goto(f"{server.address}/secure?next=/play%3Fa=1")
        host, guest = phones
        expect(guest.page.get_by_text("Ask the host")).to_be_visible()
        assert guest.accessibility_faults() == []
        host.tap("Turn HTTPS on")
        for phone, name in zip(phones, ("Ann", "Bob"), strict=True):
            expect(phone.page.locator("#seat")).to_have_text(name)
            assert phone.page.url == f"{server.secure_address}/play?a=1"
            assert phone.page.evaluate("isSecureContext") and phone.errors == []
