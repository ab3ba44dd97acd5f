"""Run a table's app on uvicorn: one server for plain HTTP and, when it is wanted, one for HTTPS."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from types import FrameType

import uvicorn

from companion.errors import CompanionError
from companion.table.table import Table
from companion.vision.camera.macos import notice_cameras
from companion.web.app import create_app
from companion.web.https import Https
from companion.web.network import lan_addresses, own_names
from companion.web.server.front import Front
from companion.web.server.listening import EVERYWHERE, allow_many_sockets, listen
from companion.web.server.tls import certificate

DEFAULT_PORT = 8420

_log = logging.getLogger(__name__)


class _PortServer(uvicorn.Server):
    """Serves one socket. These overrides are why uvicorn's version has an upper bound."""

    def __init__(
        self,
        front: Front,
        listener: socket.socket,
        tls: tuple[Path, Path] | None,
        on_signal: Callable[[], None],
    ) -> None:
        self._socket, self._on_signal = listener, on_signal
        super().__init__(
            uvicorn.Config(
                front,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_level="error",
                access_log=False,  # the join secret is in a path
                proxy_headers=False,  # a guest must not choose the address that guesses count to
                server_header=False,
                timeout_keep_alive=60,
                timeout_graceful_shutdown=1,
                ssl_certfile=tls[0] if tls else None,
                ssl_keyfile=tls[1] if tls else None,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.force_exit = self.should_exit
        self._on_signal()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up rather than wait for stalled phones: every accepted move is already stored."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Server(_PortServer):
    """Listens from the moment it is made, so its address can be shown before `start`."""

    def __init__(
        self,
        table: Table,
        host: str = "0.0.0.0",
        port: int | None = None,
        *,
        address: str | None = None,
        tls: tuple[Path, Path] | None = None,
    ) -> None:
        """With no `port`, the first free one from the default up.

        With `tls`, which is (certificate, key), `port` speaks HTTPS and the next free one HTTP.
        Without, `port` speaks HTTP, and another speaks HTTPS once the host has turned that on.
        Players go on using HTTP, so that only a phone that needs its camera meets a warning.
        """
        first = plain = listen(host, port, first=DEFAULT_PORT)
        self.port: int = first.getsockname()[1]
        self._host, self._any_port, self._folder = host, port == 0, table.store.folder
        if tls:
            plain = self._listen_from(self.port + 1)
        plain_port = plain.getsockname()[1]
        everywhere = host in EVERYWHERE
        address = address or (_usual_address(table) if everywhere else host)
        self.address = _url("http", address, plain_port)
        """For phones."""
        self.local_address = _url("http", "127.0.0.1" if everywhere else host, plain_port)
        """For a browser on this machine."""
        self.secure_address = _url("https", address, self.port) if tls else None
        self._names = [address] if everywhere else [address, host]
        https = Https(table.store, table.notifier, self.port if tls else None, self._open_https)
        self.app = create_app(table, self.address, self._names, https=https, everywhere=everywhere)
        self._front = Front(self.app)
        super().__init__(self._front, first, tls, self.stop)

        self._starting = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._second = _PortServer(self._front, plain, None, self.stop) if tls else None
        self._second_served: Future[None] | None = None
        try:
            https.resume()
        except CompanionError as error:
            _log.warning("HTTPS stays off: %s", error)

    def start(self) -> None:
        """Serve until `stop` or Ctrl-C."""
        allow_many_sockets()
        # Windows' usual loop stops listening for good if a phone drops while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve([self._socket]))

    def stop(self) -> None:
        self.should_exit = True
        self._front.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._loop = asyncio.get_running_loop()
        self._serve_second()

    async def on_tick(self, counter: int) -> bool:
        notice_cameras()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        with self._starting:
            self._loop = None
        if self._second and self._second_served:
            self._second.should_exit = True
            await asyncio.wrap_future(self._second_served)
        await super().shutdown(sockets)

    def _open_https(self, last_port: int | None) -> int:
        """Serve HTTPS too, from any thread, and give its port."""
        tls = certificate(self._folder, [*own_names(), *self._names])
        listener = self._listen_from(last_port or self.port + 1)
        port: int = listener.getsockname()[1]
        self._second = _PortServer(self._front, listener, tls, self.stop)
        self.secure_address = _url("https", self._names[0], port)
        self._serve_second()
        return port

    def _serve_second(self) -> None:
        with self._starting:
            if self._loop and self._second and not self._second_served:
                serving = self._second.serve([self._second._socket])
                self._second_served = asyncio.run_coroutine_threadsafe(serving, self._loop)

    def _listen_from(self, first: int) -> socket.socket:
        return listen(self._host, 0 if self._any_port else None, first=first)


def _usual_address(table: Table) -> str:
    """The one by which a phone last joined, if this machine still has it; else the likeliest."""
    own, chosen = lan_addresses(), table.store.setting("address")
    return str(chosen) if chosen in own else next(iter(own), "127.0.0.1")


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
