"""Games, their append-only move logs, saved players and settings.

Each row of a log holds the state and the outcome that its move led to. Opening a game reads one
row however long it is, and no old move is ever judged again.
"""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from companion.errors import CompanionError
from companion.rules.engine.game import About, Game, Move, Outcome, Result
from companion.rules.engine.inputs import Value
from companion.rules.engine.states import decode_state, encode_state
from companion.table.shelf.shelf import MissingGameError, Shelf
from companion.table.storage.damage import Unreadable, UnreadableGameError, damage_in
from companion.table.storage.database import Database
from companion.table.storage.log import Log, Made, encode, set_head

_T = TypeVar("_T")
_CHAIN = """
WITH RECURSIVE chain(id) AS (
    SELECT ? UNION ALL SELECT parent FROM log JOIN chain USING (id) WHERE parent < id LIMIT ?
)
SELECT id, parent, time, auto, move, outcome FROM log JOIN chain USING (id)
WHERE parent NOT NULL ORDER BY id DESC
"""


class NotFoundError(CompanionError):
    """Something that was asked for by its id is not there."""


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    kind: str
    """The id of its rules on the shelf."""
    name: str
    players: tuple[str, ...]
    options: Mapping[str, Value]
    started: float
    played: float
    """When its last move was made."""
    revision: int
    """Changes with every move and undo, and is never used twice, even by another game."""
    head: int
    """The entry whose state stands."""
    result: Result | None


@dataclass(frozen=True, slots=True)
class Entry:
    """A move that stands."""

    id: int
    parent: int
    time: float
    auto: bool
    """The camera made it unasked."""
    move: Move
    outcome: Outcome


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = Database(folder)
        self.log = Log(self.database)
        self.shelf = Shelf.of(folder)
        self._damage: dict[int, str] = {}
        """By game, what a check of all its rows found. Only this program writes to the file."""

    def close(self) -> None:
        self.database.close()

    def setting(self, key: str, default: Any = None) -> Any:
        rows = self.database.query("SELECT value FROM settings WHERE key = ?", key)
        return self._decode(rows[0][0], object) if rows else default

    def save_setting(self, key: str, value: object) -> None:
        """Keep anything that JSON can hold."""
        with self.database.transaction() as connection:
            connection.execute("REPLACE INTO settings VALUES (?, ?)", (key, encode(value)))

    def players(self) -> list[str]:
        """The saved names, those who played last first."""
        rows = self.database.query("SELECT name FROM players ORDER BY played DESC, rowid")
        return [row[0] for row in rows]

    def save_player(self, name: str) -> None:
        name = next((each for each in self.players() if each.casefold() == name.casefold()), name)
        with self.database.transaction() as connection:
            connection.execute("REPLACE INTO players VALUES (?, ?)", (name, time.time()))

    def forget_player(self, name: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM players WHERE name = ?", (name,))

    def games(self) -> list[GameRecord]:
        """Every game that can be read, the newest first."""
        rows = self.database.query("SELECT * FROM games ORDER BY id DESC")
        return [self._record(row) for row in rows if not self._damage_in(row)]

    def unreadable(self) -> list[Unreadable]:
        """The games that `games` leaves out. Nothing is ever written to them."""
        rows = self.database.query("SELECT * FROM games ORDER BY id DESC")
        return [Unreadable.of(row, why) for row in rows if (why := self._damage_in(row))]

    def check(self, game_id: int, newest: int = -1) -> None:
        """Raise UnreadableGameError if the game is damaged, or if its `newest` rows are."""
        row = self._row(game_id)
        why = self._damage_in(row) if newest < 0 else damage_in(self.database, row, newest)
        if why:
            raise UnreadableGameError(Unreadable.of(row, why))

    def game(self, game_id: int) -> GameRecord:
        return self._record(self._row(game_id))

    def rules_of(self, record: GameRecord) -> Game[Any]:
        """Raises MissingGameError if the game cannot go on with the shelf as it is."""
        rows = self.database.query("SELECT state FROM log WHERE id = ?", record.head)
        return self.shelf.rules_for(record.kind, record.name, rows[0][0] if rows else "")

    def hindrance(self, record: GameRecord) -> str:
        """Why a stored game cannot go on, if it cannot."""
        try:
            self.rules_of(record)
        except MissingGameError as error:
            return str(error)
        return ""

    def history(self, head: int, limit: int = -1) -> list[Entry]:
        """The moves that stand, from entry `head` backwards. Those undone are left out."""
        return [
            Entry(
                row["id"],
                row["parent"],
                row["time"],
                bool(row["auto"]),
                self._decode(row["move"], Move),
                self._decode(row["outcome"], Outcome),
            )
            for row in self.database.query(_CHAIN, head, limit)
        ]

    def state(self, entry: int, state_type: type[_T]) -> _T:
        rows = self.database.query("SELECT state FROM log WHERE id = ?", entry)
        try:
            return decode_state((rows[0][0] if rows else None) or "", state_type)
        except msgspec.DecodeError:
            raise self.database.damaged() from None

    def holds(self, game_id: int, entry: int) -> bool:
        sql = "SELECT 1 FROM log WHERE id = ? AND game = ? AND state NOT NULL"
        return bool(self.database.query(sql, max(0, min(entry, 2**62)), game_id))

    def has_key(self, key: str | None) -> bool:
        return bool(self.database.query("SELECT 1 FROM log WHERE key = ?", key))

    def create(
        self,
        about: About,
        players: Sequence[str],
        options: Mapping[str, Value],
        state: object,
        seats: Mapping[int, str],
        key: str | None,
    ) -> int:
        """Store a new game as the one on the table, and give its id."""
        now, saved = time.time(), {name.casefold(): name for name in self.players()}
        with self.database.transaction() as connection:
            game_id = connection.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, 0, NULL)",
                (about.id, about.name, encode(players), encode(options), now, now),
            ).lastrowid
            assert game_id is not None
            entry = connection.execute(
                "INSERT INTO log (game, kind, key, time, state) VALUES (?, 'start', ?, ?, ?)",
                (game_id, key, now, encode_state(state)),
            ).lastrowid
            set_head(connection, game_id, entry, entry)
            connection.executemany(
                "INSERT INTO seats VALUES (?, ?, ?)", [(game_id, *seat) for seat in seats.items()]
            )
            connection.executemany(
                "REPLACE INTO players VALUES (?, ?)",
                [(saved.get(p.casefold(), p), now) for p in players],
            )
            connection.execute("REPLACE INTO settings VALUES ('game', ?)", (encode(game_id),))
        return game_id

    def append(
        self,
        game_id: int,
        kind: Literal["move", "correction"],
        *,
        parent: int,
        move: Move,
        outcome: Outcome,
        state: object,
        result: Result | None,
        key: str | None,
        auto: bool,
    ) -> None:
        self.log.extend(game_id, kind, parent, [Made(move, outcome, state, result, auto=auto)], key)

    def go_back(self, game_id: int, entry: int, key: str | None) -> None:
        """Log an undo, after which the state of `entry` stands again."""
        self.log.go_to(game_id, "undo", entry, key)

    def delete(self, game_id: int) -> None:
        self._row(game_id)
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
            connection.execute("DELETE FROM settings WHERE key = ?", (f"waiting-{game_id}",))
            connection.execute(
                "DELETE FROM settings WHERE key = 'game' AND value = ?", (encode(game_id),)
            )

    def seats(self, game_id: int) -> dict[int, str]:
        """The phone in each seat that is taken."""
        rows = self.database.query("SELECT seat, phone FROM seats WHERE game = ?", game_id)
        return {row["seat"]: row["phone"] for row in rows}

    def save_seats(self, game_id: int, seats: Mapping[int, str]) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM seats WHERE game = ?", (game_id,))
            connection.executemany(
                "INSERT INTO seats VALUES (?, ?, ?)", [(game_id, *seat) for seat in seats.items()]
            )

    def _row(self, game_id: int) -> sqlite3.Row:
        rows = self.database.query("SELECT * FROM games WHERE id = ?", min(game_id, 2**62))
        if not rows:
            raise NotFoundError(f"There is no game number {game_id}.")
        return rows[0]

    def _damage_in(self, row: sqlite3.Row) -> str:
        if row["id"] not in self._damage:
            self._damage[row["id"]] = damage_in(self.database, row)
        return self._damage[row["id"]]

    def _record(self, row: sqlite3.Row) -> GameRecord:
        return GameRecord(
            row["id"],
            row["kind"],
            row["name"],
            self._decode(row["players"], tuple[str, ...]),
            self._decode(row["options"], dict[str, Value]),
            row["started"],
            row["played"],
            row["revision"],
            row["head"],
            self._decode(row["result"], Result) if row["result"] else None,
        )

    def _decode(self, text: str | None, kind: type[_T]) -> _T:
        try:
            return msgspec.json.decode(text or "", type=kind)
        except msgspec.DecodeError:
            raise self.database.damaged() from None
