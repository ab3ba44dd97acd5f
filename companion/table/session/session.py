"""Which game is on the table, who sits where, and the only way to change either."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Move, Seat
from companion.rules.engine.inputs import Value
from companion.table.notifier import Notifier
from companion.table.session import playing, rewinding, switching
from companion.table.session.changes import Changes, Notice
from companion.table.session.changes import GameChange as GameChange
from companion.table.session.edits import Edit
from companion.table.session.guests import Guests, Phone
from companion.table.session.match import Match
from companion.table.session.staleness import StaleError as StaleError
from companion.table.session.staleness import check_fresh
from companion.table.storage.names import clean_name, clean_names
from companion.table.storage.store import Store


class Session:
    """Safe to use from any thread. `match` is replaced whole, so reading it needs no lock.

    A change takes the `revision` that its sender saw, and may take a `key`: a second request with
    the same key succeeds and changes nothing, so a retry is safe. `phone` is the sender's.
    """

    def __init__(self, store: Store, guests: Guests, notifier: Notifier) -> None:
        self._store, self._changes = store, Changes(store, guests, notifier)

    @property
    def match(self) -> Match | None:
        return self._changes.match

    @property
    def notice(self) -> Notice | None:
        """The latest word of who undid, changed, ended or replaced something."""
        return self._changes.notice

    def on_change(self, listener: Callable[[GameChange], None]) -> None:
        """Call `listener` after each change, one at a time and in the order that they were made."""
        self._changes.listeners.append(listener)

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
        *,
        replacing: int | None = None,
    ) -> None:
        """Put a new game on the table. The one that was there can be resumed later."""
        game = self._store.shelf.find(kind)
        if game.about.is_referee:
            raise IllegalMoveError(f"{game.about.name} is a referee, and needs no game set up.")
        names = clean_names(players)
        with self._changes.making(key) as new:
            if not new:
                return
            switching.check_replacing(self.match, replacing)
            if (
                replacing is not None
                and phone
                and switching.performer_of(self._changes, game, phone)
            ):
                raise IllegalMoveError(f"Another phone is in the middle of {game.about.name}.")
            switching.start(self._changes, game, names, options, phone, key)

    def rematch(self, revision: int, key: str | None = None, *, phone: Phone | None = None) -> None:
        """Start the same game again, with the same options and the players who have not left."""
        with self._changes.making(key) as new:
            if new:
                match = self._changes.at(revision)
                players, options = switching.still_here(match), match.record.options
                seats = match.seats if players == match.record.players else None
                switching.start(self._changes, match.game, players, options, phone, key, seats)

    def resume(
        self, game_id: int, *, phone: Phone | None = None, replacing: int | None = None
    ) -> None:
        with self._changes.making():
            if self.match and self.match.record.id != game_id:
                switching.check_replacing(self.match, replacing)
            switching.resume(self._changes, game_id, phone)

    def delete(self, game_id: int) -> None:
        with self._changes.making():
            self._store.delete(game_id)
            if self.match and self.match.record.id == game_id:
                self._changes.say(f"The host deleted {self.match.record.name}.")
                self._changes.show(None)

    def uncover(self, phone: Phone) -> None:
        """Someone says that the secrets of a replaced game are off the table."""
        with self._changes.making():
            switching.uncover(self._changes, phone)

    def move(
        self,
        revision: int,
        move: Move,
        key: str | None = None,
        *,
        auto: bool = False,
        phone: Phone | None = None,
    ) -> None:
        """Apply a move and store it. Raises Doubt when the referee has a question first.

        The camera's move (`auto`) is stale after any other: the pieces may be that move's.
        """
        with self._changes.making(key) as new:
            if new:
                match = self._changes.at(revision if auto else None)
                check_fresh(self._store, match, revision, move)
                playing.make(self._changes, move, key, auto, phone)

    def send_part(
        self, revision: int, part: Move, key: str | None = None, *, phone: Phone | None = None
    ) -> None:
        """Answer some of a shared prompt. The last part to come makes the move."""
        with self._changes.making(key) as new:
            if new:
                check_fresh(self._store, self._changes.at(), revision, part, part=True)
                playing.send_part(self._changes, part, key, phone)

    def call_off_waiting(self, phone: Phone | None = None) -> None:
        """Drop the changes of players that wait for the round to end."""
        with self._changes.making():
            playing.call_off_waiting(self._changes, phone)

    def correct(
        self, revision: int, fixed: Move, key: str | None = None, *, phone: Phone | None = None
    ) -> None:
        """Judge the last move again with the pieces of `fixed`, as its seat asks."""
        with self._changes.making(key) as new:
            if new:
                rewinding.correct(self._changes, self._changes.at(revision), fixed, key, phone)

    def edit(
        self, edit: Edit, seat: Seat = None, key: str | None = None, *, phone: Phone | None = None
    ) -> None:
        """Change or remove any move that stands. Raises LaterMovesError if it costs others."""
        with self._changes.making(key) as new:
            if new:
                rewinding.edit(self._changes, edit, seat, key, phone)

    def undo(
        self,
        revision: int,
        key: str | None = None,
        *,
        edits: bool = False,
        phone: Phone | None = None,
    ) -> None:
        """Take back the last move, a winning one too. With `edits`, a later edit goes first."""
        with self._changes.making(key) as new:
            if new:
                rewinding.undo(self._changes, self._changes.at(revision), key, edits, phone)

    def redo(self, revision: int, key: str | None = None, *, phone: Phone | None = None) -> None:
        """Bring back what the last undo took."""
        with self._changes.making(key) as new:
            if new:
                rewinding.redo(self._changes, self._changes.at(revision), key, phone)

    def sit(self, phone: Phone, seat: int | None) -> None:
        """Take a free seat, or with None get up and run the game for everyone."""
        with self._changes.making():
            self._changes.seat(self._changes.seating.sit(self._changes.at(), phone, seat))

    def introduce(self, phone: Phone, name: str | None) -> None:
        """Say who holds a phone, in this game and every later one. None plays for everyone."""
        name = "" if name is None else clean_name(name)
        with self._changes.making():
            self._changes.seat(self._changes.seating.introduce(self.match, phone, name))
            if name and name.casefold() not in map(str.casefold, self._store.players()):
                self._store.save_player(name)

    def remove(self, seat: int) -> None:
        """Free a seat, and turn its phone out until it shows the join secret again."""
        with self._changes.making():
            self._changes.seat(self._changes.seating.free(self._changes.at(), seat))
