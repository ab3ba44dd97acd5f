"""Posting each result to an address that the host has set, from a thread of its own."""

import queue
import threading
import time
from contextlib import suppress
from typing import Any, Literal, Self

import msgspec
import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, LocationParseError

from companion.errors import UnreadableError
from companion.table.outputs.discord import discord_message
from companion.table.outputs.events import Event, events_between, stamp
from companion.table.session.session import GameChange, Session
from companion.table.storage.store import Store

_SETTING = "webhook"
_WAITING = 200
"""Events. Beyond them the newest are dropped, so that a dead address costs no memory."""
_LONGEST_WAIT = 600.0
_GONE = (401, 403, 404, 410)
_HEADERS = {"Content-Type": "application/json", "User-Agent": "TableCompanion"}


class Target(msgspec.Struct, frozen=True):
    url: str
    format: Literal["discord", "json"] = "discord"


class _Retry(urllib3.Retry):
    dropped = threading.Event()
    """Set when the host turns the webhook off, or gives it another address."""

    def new(self, **changes: Any) -> Self:
        retry = super().new(**changes)
        retry.dropped = self.dropped
        return retry

    def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
        asked = None if response is None else self.get_retry_after(response)
        if self.dropped.wait(asked or self.get_backoff_time()):
            raise HTTPError

    def parse_retry_after(self, retry_after: str) -> float:
        """Discord gives fractions of a second, which HTTP does not allow."""
        try:
            return min(_LONGEST_WAIT, super().parse_retry_after(retry_after))
        except InvalidHeader:
            return _seconds(retry_after)


class Webhook:
    """Off until `target` is set. Safe to use from any thread, and no call waits for a post."""

    def __init__(self, store: Store, session: Session) -> None:
        self._store, self._match = store, session.match
        self.target: Target | None = msgspec.convert(store.setting(_SETTING), Target | None)
        self.status = ""
        """How the last post went. It never holds the address."""
        self.retry = _Retry(
            total=4,
            redirect=0,
            raise_on_redirect=False,
            allowed_methods=None,
            status_forcelist=(429, *range(500, 600)),
            backoff_factor=0.5,
            raise_on_status=False,
        )
        self._refused: Target | None = None
        self._dropped = self.retry.dropped = threading.Event()
        self._waiting: queue.Queue[tuple[Target, Event] | None] = queue.Queue(_WAITING)
        self._thread = threading.Thread(target=self._run, name="webhook", daemon=True)
        self._starting = threading.Lock()
        session.on_change(self._follow)

    def set(self, target: Target | None) -> None:
        if target is not None:
            target = msgspec.structs.replace(target, url=_checked(target.url))
        self._store.save_setting(_SETTING, target)
        self.target, self.status, self._refused = target, "", None
        self._dropped.set()

    def test(self) -> None:
        if self.target is None:
            raise UnreadableError("Set the webhook's address first.")
        self._refused, text = None, "Each result will be posted here."
        self._send(
            Event("test", "test", stamp(time.time()), "Table Companion", "", (), "A test", text)
        )

    def close(self) -> None:
        self.target = None
        self._dropped.set()
        with suppress(queue.Full):
            self._waiting.put_nowait(None)

    def _follow(self, change: GameChange) -> None:
        before, self._match = self._match, change.match
        for event in events_between(before, change.match) if self.target else ():
            self._send(event)

    def _send(self, event: Event) -> None:
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()
        try:
            if target := self.target:
                self._waiting.put_nowait((target, event))
        except queue.Full:
            self.status = "Too many results are waiting, so the newest are not posted."

    def _run(self) -> None:
        with urllib3.PoolManager(timeout=10) as pool:
            while posting := self._waiting.get():
                target, event = posting
                self._dropped.clear()
                if target is self.target and target is not self._refused:
                    self._dropped.wait(self._post(pool, target, event))

    def _post(self, pool: urllib3.PoolManager, target: Target, event: Event) -> float:
        """Gives the seconds to wait before the next."""
        body = msgspec.json.encode(discord_message(event) if target.format == "discord" else event)
        answer = None
        with suppress(HTTPError):
            answer = pool.request(
                "POST", target.url, body=body, headers=_HEADERS, retries=self.retry, redirect=False
            )
        if target is not self.target:
            return 0
        if answer is None:
            self.status = "The last post failed: the address cannot be reached."
            return 0
        if answer.status in _GONE:  # Discord bans those who go on posting to a deleted webhook
            self._refused = target
            self.status = f"The address refuses posts ({answer.status}), so none is being sent."
        elif answer.status >= 300:
            self.status = f"The last post failed: the address answered {answer.status}."
        else:
            self.status = "The last post went through."
        if answer.status == 429:
            return _seconds(answer.headers.get("Retry-After", ""))
        spent = answer.headers.get("X-RateLimit-Remaining") == "0"
        return _seconds(answer.headers.get("X-RateLimit-Reset-After", "")) * spent


def _seconds(header: str) -> float:
    try:
        return min(_LONGEST_WAIT, max(0.0, float(header)))
    except ValueError:
        return 0


def _checked(typed: str) -> str:
    url = typed.strip().strip("<>")
    with suppress(LocationParseError):
        parts = urllib3.util.parse_url(url)
        if parts.auth:
            raise UnreadableError("A webhook's address cannot hold a user name or a password.")
        if parts.scheme in ("http", "https") and parts.host and len(url.split()) == 1:
            return url
    raise UnreadableError("A webhook's address starts with https:// or http://, and names a host.")
