"""Which game is on the table, who sits where, and the only way to change either."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from msgspec import structs

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.game import Move, Seat, begin, play
from companion.rules.engine.inputs import Value, check_values
from companion.rules.engine.registry import all_games, find_game
from companion.table.notifier import Notifier
from companion.table.session.guests import Guests, Phone
from companion.table.session.match import Match
from companion.table.storage.damage import UnreadableGameError
from companion.table.storage.names import clean_names
from companion.table.storage.store import NotFoundError, Store

_log = logging.getLogger(__name__)
_CHECKED_AT_START = 300
"""Rows of the log: all of an evening's game, and a bound on the time that any takes to open."""


class StaleError(CompanionError):
    """The game moved on after the phone last saw it."""


@dataclass(frozen=True, slots=True)
class GameChange:
    """A move, a correction, an undo or a change of game."""

    match: Match | None
    """The game as that left it."""
    sent: Move | None = None
    """The move, if a person sent one."""
    replaced: Move | None = None
    """The move that a correction took the place of."""


class Session:
    """Safe to use from any thread. `match` is replaced whole, so reading it needs no lock.

    Every change takes the `revision` that its sender saw, and may take a `key`: a second request
    with the same key succeeds and changes nothing, so a retry is safe.
    """

    def __init__(self, store: Store, guests: Guests, notifier: Notifier) -> None:
        self._store, self._guests, self._notifier = store, guests, notifier
        self._lock, self._telling = threading.RLock(), threading.RLock()
        self._listeners: list[Callable[[GameChange], None]] = []
        self._untold: deque[GameChange] = deque()
        self.match: Match | None = None
        if (game_id := store.setting("game")) is not None:
            with suppress(UnreadableGameError, NotFoundError):  # the shelf lists it
                store.check(game_id, _CHECKED_AT_START)
                self.match = Match.load(store, game_id)

    def on_change(self, listener: Callable[[GameChange], None]) -> None:
        """Call `listener` after each change, one at a time and in the order that they were made."""
        self._listeners.append(listener)

    def seat_of(self, phone: Phone) -> int | None:
        match = self.match
        return match.seat_of(phone.id) if match else None

    def may_watch(self, seat: Seat) -> bool:
        """Whether this seat may see the camera picture just now."""
        match = self.match
        return match is None or match.may_watch(seat)

    def blind_seats(self) -> frozenset[Seat]:
        match = self.match
        return match.blind_seats() if match else frozenset()

    def start(
        self,
        kind: str,
        players: Sequence[str],
        options: Mapping[str, Value],
        phone: Phone | None = None,
        key: str | None = None,
    ) -> None:
        """Put a new game on the table. The one that was there can be resumed later."""
        game = find_game(kind)
        if game.about.is_referee:
            raise IllegalMoveError(f"{game.about.name} is a referee, and needs no game set up.")
        names = clean_names(players)
        state = begin(game, names, options)
        with self._lock:
            if self._store.has_key(key):
                return
            seats = {0: phone.id} if game.about.private and phone else self._usual_seats(names)
            chosen = check_values(game.about.options, options)
            self._load(self._store.create(game.about, names, chosen, state, seats, key))
        self._announce()

    def rematch(self, revision: int, key: str | None = None) -> None:
        """Start the same game again, with the same players and options."""
        with self._lock:
            if self._store.has_key(key):
                return
            match = self._at(revision)
            record = match.record
            state = begin(match.game, record.players, record.options)
            about = match.game.about
            self._load(
                self._store.create(about, record.players, record.options, state, match.seats, key)
            )
        self._announce()

    def resume(self, game_id: int) -> None:
        with self._lock:
            self._store.check(game_id)
            match = Match.load(self._store, game_id)
            self._store.save_setting("game", game_id)
            self._show(match)
        self._announce()

    def delete(self, game_id: int) -> None:
        with self._lock:
            self._store.delete(game_id)
            if self.match and self.match.record.id == game_id:
                self._show(None)
        self._announce()

    def move(
        self, revision: int, move: Move, key: str | None = None, *, auto: bool = False
    ) -> None:
        """Apply a move and store it. Raises Doubt when the referee has a question first."""
        with self._lock:
            if self._store.has_key(key):
                return
            match = self._at(revision)
            self._append(match, "move", match.state, match.record.head, move, key, auto)
            self._load(match.record.id, None if auto else move)
        self._announce()

    def correct(self, revision: int, fixed: Move, key: str | None = None) -> None:
        """Judge the last move again with the pieces of `fixed`, as its seat asks."""
        with self._lock:
            if self._store.has_key(key):
                return
            match = self._at(revision)
            if match.correctable(fixed.seat) is None:
                raise IllegalMoveError("The last move has no cards or dice to correct.")
            last = match.recent[0]
            move = structs.replace(last.move, pieces=fixed.pieces, confirmed=fixed.confirmed)
            self._append(match, "correction", match.before, last.parent, move, key, False)
            self._load(match.record.id, move, last.move)
        self._announce()

    def undo(self, revision: int, key: str | None = None) -> None:
        """Take back the last move that stands, a winning one too."""
        with self._lock:
            if self._store.has_key(key):
                return
            match = self._at(revision)
            if not match.recent:
                raise IllegalMoveError("There is no move to undo.")
            self._store.go_back(match.record.id, match.recent[0].parent, key)
            self._load(match.record.id)
        self._announce()

    def sit(self, phone: Phone, seat: int | None) -> None:
        """Take a free seat, or with None get up and run the game for everyone."""
        with self._lock:
            match = self._at(None)
            seats = {at: holder for at, holder in match.seats.items() if holder != phone.id}
            if seat is not None:
                name = self._name(match, seat)
                if seat in seats:
                    raise IllegalMoveError(
                        f"{name}'s seat is taken by another phone. The host can free it."
                    )
                seats[seat] = phone.id
            self._seat(match, seats)
        self._notifier.notify()

    def remove(self, seat: int) -> None:
        """Free a seat, and turn its phone out until it shows the join secret again."""
        with self._lock:
            match = self._at(None)
            self._name(match, seat)
            self._guests.turn_out(match.seats.get(seat, ""))
            self._seat(match, {at: holder for at, holder in match.seats.items() if at != seat})
        self._notifier.notify()

    def _at(self, revision: int | None) -> Match:
        if self.match is None:
            raise IllegalMoveError("No game is on the table. Pick one from the shelf.")
        if revision not in (None, self.match.revision):
            raise StaleError("Another move got there first, so yours was not made.")
        return self.match

    def _append(
        self,
        match: Match,
        kind: Literal["move", "correction"],
        before: Any,
        parent: int,
        move: Move,
        key: str | None,
        auto: bool,
    ) -> None:
        state, outcome = play(match.game, before, move)
        self._store.append(
            match.record.id,
            kind,
            parent=parent,
            move=move,
            outcome=outcome,
            state=state,
            result=match.game.result(state),
            key=key,
            auto=auto,
        )

    def _load(self, game_id: int, sent: Move | None = None, replaced: Move | None = None) -> None:
        """Phones are shown what is on the disk, so what they saw is what a restart finds."""
        self._show(Match.load(self._store, game_id), sent, replaced)

    def _show(
        self, match: Match | None, sent: Move | None = None, replaced: Move | None = None
    ) -> None:
        self.match = match
        self._untold.append(GameChange(match, sent, replaced))

    def _seat(self, match: Match, seats: Mapping[int, str]) -> None:
        self._store.save_seats(match.record.id, seats)
        self.match = replace(match, seats=seats)

    def _usual_seats(self, names: Sequence[str]) -> dict[int, str]:
        """Phones stay with their players from one game to the next."""
        tricks = {kind for kind, game in all_games().items() if game.about.private}
        last = next((game for game in self._store.games() if game.kind not in tricks), None)
        if last is None:
            return {}
        held = {last.players[seat]: phone for seat, phone in self._store.seats(last.id).items()}
        return {seat: held[name] for seat, name in enumerate(names) if name in held}

    @staticmethod
    def _name(match: Match, seat: int) -> str:
        if not 0 <= seat < len(match.record.players):
            raise IllegalMoveError(f"This game has no seat {seat}.")
        return match.record.players[seat]

    def _announce(self) -> None:
        self._notifier.notify()
        # In order, or a correction might be learned after the undo that should unlearn it.
        with self._telling:
            while self._untold:
                change = self._untold.popleft()
                for listener in self._listeners:
                    try:
                        listener(change)
                    except Exception:  # the move is stored: its sender must not hear otherwise
                        _log.exception("A listener failed after a move")
