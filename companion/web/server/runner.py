"""Run a table's app on uvicorn."""

import asyncio
import socket
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn

from companion.table.table import Table
from companion.web.app import create_app
from companion.web.network import lan_addresses
from companion.web.server.front import Front
from companion.web.server.listening import EVERYWHERE, allow_many_sockets, listen

DEFAULT_PORT = 8420


class Server(uvicorn.Server):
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
        Players go on using HTTP, so that only the phone that is the camera meets a warning.
        """
        self._socket = self._plain = listen(host, port, first=DEFAULT_PORT)
        self.port: int = self._socket.getsockname()[1]
        if tls:
            self._plain = listen(host, 0 if port == 0 else None, first=self.port + 1)
        plain_port = self._plain.getsockname()[1]
        everywhere = host in EVERYWHERE
        address = address or (next(iter(lan_addresses()), "127.0.0.1") if everywhere else host)
        self.address = _url("http", address, plain_port)
        """For phones."""
        self.local_address = _url("http", "127.0.0.1" if everywhere else host, plain_port)
        """For a browser on this machine."""
        self.secure_address = _url("https", address, self.port) if tls else None
        names = [address] if everywhere else [address, host]
        self.app = create_app(table, self.address, names, self.port if tls else None)
        self._front = Front(self.app)
        super().__init__(
            uvicorn.Config(
                self._front,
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

    def start(self) -> None:
        """Serve until `stop` or Ctrl-C."""
        allow_many_sockets()
        # Windows' usual loop stops listening for good if a phone drops while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve([self._socket]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._plain is not self._socket:  # uvicorn itself gives every socket the same TLS
            protocol: Any = self.config.http_protocol_class
            self.servers.append(
                await asyncio.get_running_loop().create_server(
                    lambda: protocol(self.config, self.server_state, {}), sock=self._plain
                )
            )

    def stop(self) -> None:
        self.should_exit = True
        self._front.close()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.force_exit = self.should_exit
        self.stop()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up rather than wait for stalled phones: every accepted move is already stored."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
