"""The night: which games belong to it, and how everyone did."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from companion.table.storage.store import GameRecord, Store

Finish: TypeAlias = Literal["won", "drawn", "lost"]

_BREAK_SECONDS = 6 * 3600
"""A pause this long ends a night. Midnight does not."""


class Standing(Struct, frozen=True):
    place: int
    player: str
    played: int
    won: int
    drawn: int
    lost: int


def latest_night(games: Sequence[GameRecord]) -> list[GameRecord]:
    """The games played since the last long pause, in the order given."""
    # A game resumed after a pause counts by its last move, and joins no two nights together.
    moments = sorted((at for game in games for at in (game.started, game.played)), reverse=True)
    since = moments[0] if moments else 0
    for moment in moments:
        if since - moment > _BREAK_SECONDS:
            break
        since = moment
    return [game for game in games if game.played >= since]


def tonight(store: Store) -> list[GameRecord]:
    """The games with a move since the last long pause, the newest first.

    The log is in the order that things happened, so a clock that is set back makes no pause.
    """
    played, later = set[int](), None
    for game, time in store.log.moments():
        if later is not None and later - time > _BREAK_SECONDS:
            break
        played.add(game)
        later = time
    return [game for game in store.games() if game.id in played]


def by_game(games: Sequence[GameRecord]) -> dict[str, list[Standing]]:
    """Standings for each game that has any, by its name."""
    named: defaultdict[str, list[GameRecord]] = defaultdict(list)
    for game in games:
        named[game.name.casefold()].append(game)
    tables = {each[-1].name: standings(each) for each in named.values()}
    return {name: table for name, table in sorted(tables.items()) if table}


def finish(game: GameRecord, seat: int) -> Finish | None:
    """How a player did, or None if the game is unfinished or was no contest between players."""
    result = game.result
    if result is None or len(game.players) < 2 or seat in result.absent:
        return None
    if result.winners and result.losers and seat not in (*result.winners, *result.losers):
        return "drawn"
    if result.winners:
        return "won" if seat in result.winners else "lost"
    if result.losers:
        return "lost" if seat in result.losers else "won"
    return "drawn" if result.scores else None


def standings(games: Sequence[GameRecord]) -> list[Standing]:
    """Most wins first, then fewest losses. A name is one player however it is capitalised."""
    names: dict[str, str] = {}
    tallies: defaultdict[str, Counter[Finish]] = defaultdict(Counter)
    for game in sorted(games, key=lambda game: game.id):  # the first spelling stands
        for seat, name in enumerate(game.players):
            if how := finish(game, seat):
                tallies[names.setdefault(name.casefold(), name)][how] += 1
    merit = {name: (-tally["won"], tally["lost"]) for name, tally in tallies.items()}
    ranked = sorted(merit.values())
    return [
        Standing(
            ranked.index(merit[name]) + 1,
            name,
            tallies[name].total(),
            tallies[name]["won"],
            tallies[name]["drawn"],
            tallies[name]["lost"],
        )
        for name in sorted(merit, key=lambda name: (merit[name], name.casefold()))
    ]
