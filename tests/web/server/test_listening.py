import errno
import socket
from unittest.mock import Mock

import pytest

from companion.errors import CompanionError
from companion.web.server.listening import allow_many_sockets, listen


def test_a_port_held_on_loopback_alone_is_taken_where_the_system_would_share_it(monkeypatch):
    def create_server(address, **options):
        if address == ("127.0.0.1", 8420):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return Mock(address=address)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert listen("0.0.0.0", None, first=8420).address == ("0.0.0.0", 8421)


@pytest.mark.parametrize(
    ("number", "words"),
    [(11001, "getaddrinfo failed"), (8, "nodename nor servname provided, or not known")],
    ids=["Windows", "macOS"],
)
def test_a_bad_host_is_refused_in_the_words_of_the_system(monkeypatch, number, words):
    error = OSError(number, f"{words} (while attempting to bind on address ('table', 1))")
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=error))
    with pytest.raises(CompanionError, match=f"^Cannot listen on table: {words}.$"):
        listen("table", None, first=8420)


def test_a_host_that_is_no_name_is_refused():
    with pytest.raises(CompanionError, match="no host name"):
        listen("é" * 100, None, first=8420)


def test_the_limit_on_open_files_that_macos_starts_with_is_raised(monkeypatch):
    resource = pytest.importorskip("resource", reason="Windows has no such limit")
    monkeypatch.setattr(resource, "getrlimit", lambda which: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", setting := Mock())
    allow_many_sockets()
    setting.assert_called_once_with(resource.RLIMIT_NOFILE, (4096, resource.RLIM_INFINITY))
