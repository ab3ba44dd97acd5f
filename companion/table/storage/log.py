"""The branches of a game's log: moves, edits, undo and redo, and the parts of a shared prompt.

A `correction` row ends an edit, and the `replay` rows before it hold the rest of that edit's new
branch. `undo` and `redo` rows only point at the row that then stands. A `part` changes nothing.
"""

import math
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import msgspec

from companion.rules.engine.game import Move, Outcome, Result
from companion.rules.engine.states import encode_state
from companion.table.storage.database import Database

_ADD_PART = "INSERT INTO log (game, kind, key, time, move) VALUES (?, 'part', ?, ?, ?)"
_PARTS_READ = 200
"""Enough for each of the most players to think again several times."""
_REVISIONS = (
    "SELECT id, kind, parent, move FROM log WHERE game = ? AND kind NOT IN ('part', 'replay')"
)


@dataclass(frozen=True, slots=True)
class Made:
    """A move with what it led to, ready for the log."""

    move: Move
    outcome: Outcome
    state: object
    result: Result | None
    auto: bool = False
    time: float | None = None
    """When it was first made, if that is not now. An edit keeps it."""


@dataclass(frozen=True, slots=True)
class Revision:
    head: int
    move: Move | None
    """The move that made this revision, or that a redo brought back."""


class SentPart(msgspec.Struct, frozen=True):
    subject: str
    part: Move
    """One that holds nothing says that the parts before it have been used."""


class Log:
    """`players`, where it is given, are the game's players once the change is made."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def extend(
        self,
        game_id: int,
        kind: Literal["move", "correction"],
        parent: int,
        moves: Sequence[Made],
        key: str | None,
        players: Sequence[str] | None = None,
        parts: Sequence[SentPart] = (),
    ) -> None:
        """Add moves after the row `parent`, as one revision, with any rows of `parts` before."""
        head: int | None = parent
        with self._database.transaction() as connection:
            for sent in parts:
                connection.execute(_ADD_PART, (game_id, None, time.time(), encode(sent)))
            for number, made in enumerate(moves, 1):
                row = (kind, head, key) if number == len(moves) else ("replay", head, None)
                texts = encode(made.move), encode(made.outcome), encode_state(made.state)
                result = made.result and encode(made.result)
                head = connection.execute(
                    "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (game_id, *row, made.time or time.time(), made.auto, *texts, result),
                ).lastrowid
            set_head(connection, game_id, head, head, players)

    def moments(self) -> Iterator[tuple[int, float]]:
        """The game and time of each row, the newest first, but for edits, which keep old times."""
        query = (
            "SELECT id, game, time FROM log WHERE id < ? AND kind NOT IN ('replay', 'correction') "
            "ORDER BY id DESC LIMIT 500"
        )
        before = math.inf
        while rows := self._database.query(query, before):
            yield from ((game, time) for _, game, time in rows)
            before = rows[-1][0]

    def go_to(
        self,
        game_id: int,
        kind: Literal["undo", "redo"],
        entry: int,
        key: str | None,
        players: Sequence[str] | None = None,
    ) -> None:
        """Make the state of `entry` stand again."""
        with self._database.transaction() as connection:
            revision = connection.execute(
                "INSERT INTO log (game, kind, parent, key, time) VALUES (?, ?, ?, ?, ?)",
                (game_id, kind, entry, key, time.time()),
            ).lastrowid
            set_head(connection, game_id, revision, entry, players)

    def before_edit(self, game_id: int, entry: int) -> int | None:
        """If `entry` is the end of an edit, the row that stood before that edit."""
        sql = f"{_REVISIONS} AND id <= ? ORDER BY id DESC LIMIT 2"
        last, *earlier = self._database.query(sql, game_id, entry)
        return _head(earlier[0]) if (last["id"], last["kind"]) == (entry, "correction") else None

    def to_redo(self, game_id: int) -> int | None:
        """The row that the last undo left, unless a move has been made since."""
        rows = self._database.query(
            f"{_REVISIONS} AND id >= (SELECT id FROM log WHERE game = ? AND state NOT NULL"
            " ORDER BY id DESC LIMIT 1) ORDER BY id",
            *(game_id, game_id),
        )
        left: list[int] = []
        for before, row in pairwise(rows):
            if row["kind"] == "undo":
                left.append(_head(before))
            else:
                del left[-1:]
        return left[-1] if left else None

    def since(self, game_id: int, revision: int, most: int) -> list[Revision]:
        """This revision and the later ones. Empty if it is another game's, or `most` behind."""
        sql = f"{_REVISIONS} AND id >= ? ORDER BY id LIMIT ?"
        rows = self._database.query(sql, game_id, max(0, min(revision, 2**62)), most)
        if not rows or rows[0]["id"] != revision or len(rows) == most:
            return []
        return [Revision(_head(row), self._made_by(row)) for row in rows]

    def holds(self, game_id: int, revision: int) -> bool:
        sql = f"{_REVISIONS} AND id = ?"
        return bool(self._database.query(sql, game_id, max(0, min(revision, 2**62))))

    def add_part(self, game_id: int, sent: SentPart, key: str | None) -> None:
        with self._database.transaction() as connection:
            connection.execute(_ADD_PART, (game_id, key, time.time(), encode(sent)))

    def parts(self, game_id: int) -> tuple[SentPart, ...]:
        """The latest parts, the oldest first. One that cannot be read must be sent again."""
        sql = "SELECT move FROM log WHERE game = ? AND kind = 'part' ORDER BY id DESC LIMIT ?"
        parts = []
        for row in reversed(self._database.query(sql, game_id, _PARTS_READ)):
            try:
                parts.append(msgspec.json.decode(row[0] or "", type=SentPart))
            except (msgspec.DecodeError, UnicodeError):
                continue
        return tuple(parts)

    def _made_by(self, row: sqlite3.Row) -> Move | None:
        if row["kind"] == "redo":
            row = self._database.query("SELECT * FROM log WHERE id = ?", row["parent"])[0]
        return msgspec.json.decode(row["move"], type=Move) if row["kind"] == "move" else None


def _head(row: sqlite3.Row) -> int:
    return int(row["parent"] if row["kind"] in ("undo", "redo") else row["id"])


def set_head(
    connection: sqlite3.Connection,
    game_id: int,
    revision: int | None,
    head: int | None,
    players: Sequence[str] | None = None,
) -> None:
    """Bring a game's own row up to its log."""
    connection.execute(
        "UPDATE games SET revision = ?, head = ?, played = ?, players = coalesce(?, players),"
        " result = (SELECT result FROM log WHERE id = ?) WHERE id = ?",
        (revision, head, time.time(), players and encode(players), head, game_id),
    )


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
