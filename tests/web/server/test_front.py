"""The real server on loopback: pushes, slow phones and limits."""

import json
import socket
import ssl
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection

import pytest

from companion.errors import CompanionError
from companion.web.context import MAX_PHOTO_BYTES
from companion.web.server.runner import Server
from companion.web.server.tls import certificate


@pytest.fixture
def ask(server, table):
    """Sends a joined guest's request on a new connection, and gives that connection."""
    token = table.guests.admit(table.guests.join_secret, "test")
    cookie = {"Cookie": f"companion-{table.guests.table_id}={token}"}
    with ExitStack() as stack:

        def send(method, path, body=None, joined=True, **headers):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
            stack.enter_context(closing(connection))
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, {**(cookie if joined else {}), **headers})
            return connection

        yield send


def next_state(stream):
    while line := stream.readline():
        if line.startswith(b"data: "):
            return json.loads(line[6:])
    return None


def test_each_change_is_pushed_until_the_phone_is_turned_out(ask, table):
    stream = ask("GET", "/api/events").getresponse()
    assert next_state(stream)["game"] is None
    table.session.start("bluff", ["Ann", "Bo"], {})
    assert next_state(stream)["game"]["players"] == ["Ann", "Bo"]
    table.guests.renew_secret()
    table.notifier.notify()
    assert next_state(stream) is None


def test_a_stranger_gets_no_stream_and_need_not_finish_an_upload_to_be_refused(ask):
    assert ask("GET", "/api/events", joined=False).getresponse().status == 401
    upload = ask("POST", "/api/read/photo", joined=False, Content_Length="5000000")
    assert upload.getresponse().status == 401


def test_sleeping_phones_and_stalled_uploads_hold_no_thread(ask):
    assert ask("GET", "/api/state").getresponse().status == 200
    threads = threading.active_count()
    for _ in range(40):
        ask("GET", "/api/events").getresponse()
        ask("POST", "/api/read/photo", b"\xff\xd8", Content_Length="5000000")
    assert ask("GET", "/api/state").getresponse().status == 200
    assert threading.active_count() <= threads + 1


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(ask):
    response = ask("POST", "/api/read/photo", Content_Length=str(MAX_PHOTO_BYTES + 1)).getresponse()
    assert response.status == 413 and b"100 MB" in response.read()


def test_a_body_arrives_whole_in_chunks(ask, table):
    pieces = iter([b'{"kind": "bluff", ', b'"players": ["Ann", "Bo"]}'])
    assert ask("POST", "/api/games", pieces).getresponse().status == 200
    assert table.session.match.record.kind == "bluff"


def test_a_taken_port_gets_another_unless_it_was_asked_for(table, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CompanionError, match=f"Port {port} is taken"):
            Server(table, "127.0.0.1", port)
        monkeypatch.setattr("companion.web.server.runner.DEFAULT_PORT", port)
        server = Server(table, "127.0.0.1")
        server.stop()
        # Not on this thread, where Playwright may have its own event loop.
        (closing_down := threading.Thread(target=server.start)).start()
        closing_down.join()
    assert port < server.port < port + 20


def test_stalled_tls_handshakes_hold_nobody_up(table):
    tls = certificate(table.store.folder, ["127.0.0.1"])
    server = Server(table, "127.0.0.1", 0, tls=tls)
    thread = threading.Thread(target=server.start)
    thread.start()
    with ExitStack() as stack:
        stack.callback(thread.join)
        stack.callback(server.stop)
        threads = threading.active_count()
        for _ in range(40):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.sendall(b"\x16\x03\x01")  # the first bytes of a ClientHello
        trusting = ssl.create_default_context(cafile=tls[0])
        phone = HTTPSConnection("127.0.0.1", server.port, timeout=50, context=trusting)
        stack.enter_context(closing(phone)).request("GET", "/join")
        assert phone.getresponse().status == 200
        assert threading.active_count() <= threads + 1
