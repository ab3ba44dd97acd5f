"""The game on the table as it changes: one change at a time, each told to those who follow it."""

from __future__ import annotations

import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Move
from companion.table.notifier import Notifier
from companion.table.session.guests import Guests, Phone
from companion.table.session.match import Match
from companion.table.session.seating import Seating
from companion.table.session.staleness import StaleError
from companion.table.shelf.shelf import MissingGameError
from companion.table.storage.damage import UnreadableGameError
from companion.table.storage.store import NotFoundError, Store

_log = logging.getLogger(__name__)
_CHECKED_AT_START = 300
"""Rows of the log: all of an evening's game, and a bound on the time that any takes to open."""


@dataclass(frozen=True, slots=True)
class GameChange:
    """A move, an edit, an undo, a redo or a change of game."""

    match: Match | None
    """The game as that left it."""
    sent: Move | None = None
    """The move, if a person sent one."""
    replaced: Move | None = None
    """The move that an edit took the place of."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Who did something that the others would otherwise only find done."""

    id: str
    text: str
    phone: str


class Changes:
    def __init__(self, store: Store, guests: Guests, notifier: Notifier) -> None:
        self.store, self.seating, self._notifier = store, Seating(store, guests), notifier
        self._lock, self._telling = threading.RLock(), threading.RLock()
        self.listeners: list[Callable[[GameChange], None]] = []
        self._untold: deque[GameChange] = deque()
        self.notice: Notice | None = None
        self.match: Match | None = None
        if (game_id := store.setting("game")) is not None:
            with suppress(
                UnreadableGameError, NotFoundError, MissingGameError
            ):  # the shelf lists it
                store.check(game_id, _CHECKED_AT_START)
                self.match = Match.load(store, game_id)

    @contextmanager
    def making(self, key: str | None = None) -> Iterator[bool]:
        """Hold the lock, and tell everyone afterwards. Gives False if `key` has been used."""
        try:
            with self._lock:
                before = self.match
                yield not self.store.has_key(key)
        except Exception:
            if self.match is not before:  # a move is stored, and what was to follow it failed
                self._announce()
            raise
        self._announce()

    def at(self, revision: int | None = None) -> Match:
        if self.match is None:
            raise IllegalMoveError("No game is on the table. Pick one from the shelf.")
        if revision not in (None, self.match.revision):
            raise StaleError
        return self.match

    def load(self, game_id: int, sent: Move | None = None, replaced: Move | None = None) -> Match:
        """Phones are shown what is on the disk, so what they saw is what a restart finds."""
        match, last = Match.load(self.store, game_id), self.match
        same = last and (last.record.id, last.record.players) == (game_id, match.record.players)
        if not same and not match.game.about.private:
            players, seats = match.record.players, match.seats
            if last and last.record.id == game_id and len(players) < len(last.record.players):
                named = {last.record.players[at]: phone for at, phone in last.seats.items()}
                seats = {at: named[name] for at, name in enumerate(players) if name in named}
            match = self._seated(match, self.seating.by_name(players, seats))
        self.show(match, sent, replaced)
        return match

    def show(
        self, match: Match | None, sent: Move | None = None, replaced: Move | None = None
    ) -> None:
        self.match = match
        self._untold.append(GameChange(match, sent, replaced))

    def refresh(self) -> None:
        """Show a change that leaves the revision as it is."""
        self.match = Match.load(self.store, self.at().record.id)

    def seat(self, seats: Mapping[int, str]) -> None:
        if self.match:
            self.match = self._seated(self.match, seats)

    def tell(self, phone: Phone | None, deed: str) -> None:
        """Tell every phone what the holder of this one did."""
        self.say(f"{self.seating.called(self.match, phone)} {deed}", phone)

    def say(self, text: str, phone: Phone | None = None) -> None:
        self.notice = Notice(secrets.token_hex(4), text, phone.id if phone else "")

    def _seated(self, match: Match, seats: Mapping[int, str]) -> Match:
        if seats != self.store.seats(match.record.id):
            self.store.save_seats(match.record.id, seats)
        return replace(match, seats=seats)

    def _announce(self) -> None:
        self._notifier.notify()
        # In order, or a correction might be learned after the undo that should unlearn it.
        with self._telling:
            while self._untold:
                change = self._untold.popleft()
                for listener in self.listeners:
                    try:
                        listener(change)
                    except Exception:  # the move is stored: its sender must not hear otherwise
                        _log.exception("A listener failed after a move")
