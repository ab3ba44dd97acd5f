"""The listening socket: finding a free port, alike on Linux, macOS and Windows."""

import errno
import socket
import sys
from contextlib import suppress

from companion.errors import CompanionError

EVERYWHERE = ("", "0.0.0.0", "::")
_PORTS_TRIED = 20
_OPEN_FILES = 4096


def listen(host: str, port: int | None, first: int) -> socket.socket:
    """Listen on `port`, or with none on the first that is free from `first` up."""
    ports = (
        [each % 65536 for each in range(first, first + _PORTS_TRIED)] if port is None else [port]
    )
    for candidate in ports:
        try:
            return _bind(host, candidate)
        except OSError as error:
            # Windows answers EACCES for a port that is reserved, or held exclusively.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                # The system's own words: `os.strerror` knows no Winsock or resolver error.
                reason = (error.strerror or str(error)).partition(" (while")[0].rstrip(".")
                raise CompanionError(f"Cannot listen on {host}: {reason}.") from None
        except TypeError:  # which is what a name that cannot be encoded raises
            raise CompanionError(f"Cannot listen on {host}: that is no host name.") from None
    raise CompanionError(f"Port {ports[0]} is taken or not allowed. Choose another with --port.")


def allow_many_sockets() -> None:
    """macOS starts a program with 256 open files, and a phone may hold six connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _bind(host: str, port: int) -> socket.socket:
    if host in EVERYWHERE and port:
        # Windows and macOS would share the port with a program that has it on loopback alone,
        # and the host's link would lead to that program.
        socket.create_server(("127.0.0.1", port)).close()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # Accepted sockets inherit this; without it a small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
