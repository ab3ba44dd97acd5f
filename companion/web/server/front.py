"""The asynchronous front of the app, where everything that can be slow waits without a thread.

State is pushed from here, and a request's body is gathered here before Flask is called. So a
sleeping phone or a stalled upload costs a socket and nothing more.
"""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeAlias
from urllib.parse import parse_qs

import msgspec
from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from companion.web.context import MAX_JSON_BYTES, MAX_PHOTO_BYTES, TOO_LARGE, Site
from companion.web.gate import HEADERS

_Message: TypeAlias = MutableMapping[str, Any]
_Receive: TypeAlias = Callable[[], Awaitable[_Message]]
_Send: TypeAlias = Callable[[_Message], Awaitable[None]]

_THREADS = 12
_HEARTBEAT = 10.0
_STALL = 30.0
_CHUNK = 1 << 20


class Front:
    def __init__(self, app: Flask) -> None:
        site: Site = app.extensions["companion"]
        self._gate, self._views, self._guests = site.gate, site.views, site.table.guests
        # An unbounded queue, so that a phone that is slow to read a reply holds no thread either.
        self._flask: Any = WSGIMiddleware(app, workers=_THREADS, send_queue_size=0)  # type: ignore[arg-type]
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: set[asyncio.Event] = set()
        self._closing = False
        site.table.notifier.follow(self._wake_soon)

    def close(self) -> None:
        """End every push stream, so that the server can stop at once."""
        self._closing = True
        self._wake_soon()

    async def __call__(self, scope: _Message, receive: _Receive, send: _Send) -> None:
        if scope["type"] != "http":
            return
        self._loop = asyncio.get_running_loop()
        headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]
        }
        try:
            local_address = (scope.get("server") or ("",))[0]
            phone = self._gate.check(scope["method"], scope["path"], headers, local_address)
        except HTTPException:
            await self._hand_over(scope, None, send)  # Flask words the refusal
            return
        if scope["path"] == "/api/events" and scope["method"] == "GET":
            screen = "screen" in parse_qs(scope["query_string"].decode("latin1"), True)
            await self._push(self._gate.token(headers), screen, receive, send)
            return
        limit = MAX_PHOTO_BYTES if phone else MAX_JSON_BYTES
        with SpooledTemporaryFile(8 * _CHUNK) as body:
            refusal = await _gather(receive, body, int(headers.get("content-length", 0)), limit)
            await (_refuse(send, *refusal) if refusal else self._hand_over(scope, body, send))

    async def _hand_over(self, scope: _Message, body: IO[bytes] | None, send: _Send) -> None:
        size = body.tell() if body else 0
        if body:
            body.seek(0)

        async def replay() -> _Message:
            chunk = body.read(_CHUNK) if body else b""
            return {"type": "http.request", "body": chunk, "more_body": len(chunk) == _CHUNK}

        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        await self._flask(
            {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}, replay, send
        )

    async def _push(self, token: str, screen: bool, receive: _Receive, send: _Send) -> None:
        """Send the whole state at every change. A slow phone skips straight to the newest."""
        changed = asyncio.Event()
        changed.set()
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: changed.set())
        self._streams.add(changed)
        try:
            await _begin(send, 200, "text/event-stream")
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT):
                        await changed.wait()
                phone = self._guests.find(token)
                if gone.done() or self._closing or phone is None:
                    break
                event = b"event: alive\ndata:\n\n"
                if changed.is_set():
                    changed.clear()
                    event = b"data: %b\n\n" % self._views.state(phone, screen=screen)
                await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            self._streams.discard(changed)
            gone.cancel()

    def _wake_soon(self) -> None:
        if self._loop is not None:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for changed in self._streams:
            changed.set()


async def _gather(
    receive: _Receive, body: IO[bytes], declared: int, limit: int
) -> tuple[int, str] | None:
    """Write the request's body to `body`, or give the status and reason for refusing it."""
    more = True
    while more and max(declared, body.tell()) <= limit:
        try:
            async with asyncio.timeout(_STALL):
                message = await receive()
            body.write(message.get("body", b""))
        except TimeoutError:
            return 408, "The upload stalled. Try again."
        except OSError:
            return 507, "The disk is full, so the photo cannot be taken in. Free some space."
        if message["type"] == "http.disconnect":
            return 400, "The upload was cut off."
        more = message.get("more_body", False)
    if max(declared, body.tell()) > limit:
        return 413, TOO_LARGE
    return None


async def _disconnection(receive: _Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _begin(send: _Send, status: int, content_type: str) -> None:
    headers = {**HEADERS, "Content-Type": content_type, "Cache-Control": "no-store"}
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _refuse(send: _Send, status: int, message: str) -> None:
    await _begin(send, status, "application/json")
    await send({"type": "http.response.body", "body": msgspec.json.encode({"error": message})})
