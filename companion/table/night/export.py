"""Past games as CSV and JSON. Both hold only what the whole table saw."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, TypeAlias

from msgspec.structs import astuple

from companion.table.night.chips import ChipStanding, Payment, chip_standings, payments
from companion.table.night.results import Standing, finish, standings
from companion.table.storage.store import GameRecord, Store

Cell: TypeAlias = str | int | None

FORMAT = 1


def as_json(store: Store, games: Sequence[GameRecord], *, moves: bool) -> dict[str, Any]:
    unreadable = store.unreadable()
    return {
        "format": FORMAT,
        **({"unreadable": unreadable} if unreadable else {}),
        "players": store.players(),
        "standings": standings(games),
        "chips": chip_standings(games),
        "payments": payments(games),
        "games": [
            _game(game) | ({"moves": list(_moves(store, game))} if moves else {}) for game in games
        ],
    }


def games_csv(games: Sequence[GameRecord]) -> bytes:
    """A row for each player of each game."""
    header = ("id", "game", "started", "ended", "player", "finish", "score", "result")
    rows = (
        (
            *(game["id"], game["name"], game["started"], game["ended"]),
            *(player["name"], player["finish"], player["score"], game["result"]),
        )
        for game in map(_game, games)
        for player in game["players"]
    )
    return _csv(header, rows)


def standings_csv(games: Sequence[GameRecord]) -> bytes:
    return _csv(Standing.__struct_fields__, map(astuple, standings(games)))


def chips_csv(games: Sequence[GameRecord]) -> bytes:
    return _csv(ChipStanding.__struct_fields__, map(astuple, chip_standings(games)))


def payments_csv(games: Sequence[GameRecord]) -> bytes:
    return _csv(Payment.__struct_fields__, map(astuple, payments(games)))


def moves_csv(store: Store, games: Sequence[GameRecord]) -> bytes:
    """A row for each line of each game's history."""
    rows = (
        (game.id, game.name, move["time"], move["text"])
        for game in games
        for move in _moves(store, game)
    )
    return _csv(("id", "game", "time", "move"), rows)


def _game(game: GameRecord) -> dict[str, Any]:
    scores = game.result.scores if game.result else ()
    return {
        "id": game.id,
        "kind": game.kind,
        "name": game.name,
        "options": dict(game.options),
        "started": _stamp(game.started),
        "ended": _stamp(game.played) if game.result else None,
        "result": game.result.text if game.result else None,
        "players": [
            {"name": name, "finish": finish(game, seat), "score": scores[seat] if scores else None}
            for seat, name in enumerate(game.players)
        ],
    }


def _moves(store: Store, game: GameRecord) -> Iterator[dict[str, str]]:
    for entry in reversed(store.history(game.head)):
        yield {"time": _stamp(entry.time), "text": entry.outcome.text}


def _stamp(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="seconds")


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which Excel garbles anything but ASCII."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str):
        start = unicodedata.normalize("NFKC", cell).lstrip()
        return f"'{cell}" if start.startswith(("=", "+", "-", "@")) else cell
    return cell
