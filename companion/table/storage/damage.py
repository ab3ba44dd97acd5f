"""Finding the stored games that cannot be loaded, so that the others still open."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from companion.rules.engine.game import Game, Move, Outcome, Result, offered
from companion.rules.engine.inputs import Value
from companion.rules.engine.registry import all_games
from companion.rules.engine.states import decode_state
from companion.table.storage.database import Database, StorageError

_ROWS = """
WITH RECURSIVE chain(id) AS (
    SELECT ? UNION ALL SELECT parent FROM log JOIN chain USING (id) WHERE parent < id LIMIT ?
)
SELECT * FROM log JOIN chain USING (id) WHERE game = ? ORDER BY id DESC
"""


class Unreadable(msgspec.Struct, frozen=True):
    id: int
    name: str
    why: str

    @classmethod
    def of(cls, game: sqlite3.Row, why: str) -> Unreadable:
        return cls(game["id"], str(game["name"]).encode(errors="replace").decode(), why)


class UnreadableGameError(StorageError):
    def __init__(self, game: Unreadable) -> None:
        super().__init__(
            f"Game {game.id}, {game.name}, is unreadable: {game.why}. It has been left as it is."
        )


def damage_in(database: Database, game: sqlite3.Row, newest: int = -1) -> str:
    """Why this row of `games` cannot be loaded, or "". It reads the `newest` moves, or all.

    The states of a host's own game are left unread. It may change or go, which is no damage, and
    the history and the exports need none.
    """
    rules = all_games().get(game["kind"])
    rows = database.query(_ROWS, game["head"], newest, game["id"])
    part = ""
    try:
        for part in _read(rules, game, rows, whole=len(rows) != newest):  # noqa: B007
            pass
    except Exception:  # a state of the right shape can still fail anywhere in the game's code
        return f"{part} cannot be read"
    return ""


def _read(
    rules: Game[Any] | None, game: sqlite3.Row, rows: list[sqlite3.Row], *, whole: bool
) -> Iterator[str]:
    """Load a game as the pages would, and name each part before it is tried."""
    decode = msgspec.json.decode
    yield "its name or date"
    game["name"].encode()
    datetime.fromtimestamp(game["started"]), datetime.fromtimestamp(game["played"])
    yield "its players"
    players = decode(game["players"], type=tuple[str, ...])
    yield "its options"
    decode(game["options"], type=dict[str, Value])
    yield "its result"
    if game["result"] is not None:
        result = decode(game["result"], type=Result)
        if len(result.scores) not in (0, len(players)):
            raise ValueError(result)
    yield "its history"
    if not rows or (whole and rows[-1]["kind"] != "start"):
        raise ValueError(game["head"])
    yield "a move"
    for row in (row for row in rows if row["kind"] != "start"):
        decode(row["move"], type=Move), decode(row["outcome"], type=Outcome)
        datetime.fromtimestamp(row["time"])
    if rules is None:
        return
    yield "its state"
    for row in reversed(rows):
        state = decode_state(row["state"], rules.state_type)
    rules.view(state, None), offered(rules, state, None)
