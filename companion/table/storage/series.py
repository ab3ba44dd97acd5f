"""Games that follow one another under one name, as the evenings of a chronicle do."""

from collections.abc import Mapping, Sequence

from companion.rules.engine.game import About
from companion.rules.engine.inputs import Value
from companion.table.storage.store import GameRecord, Store


def series_name(about: About, options: Mapping[str, Value]) -> str:
    return str(options.get(about.series) or "")


def games_of_series(store: Store, about: About, options: Mapping[str, Value]) -> list[GameRecord]:
    """The stored games of the series that these options name, the newest first."""
    name = series_name(about, options).casefold()
    games = (game for game in store.games() if game.kind == about.id) if name else ()
    return [game for game in games if series_name(about, game.options).casefold() == name]


def latest_of_each_series(
    store: Store, games: Sequence[GameRecord]
) -> list[tuple[str, GameRecord]]:
    """With the series' name. `games` are the newest first, and so are these."""
    latest: dict[tuple[str, str], tuple[str, GameRecord]] = {}
    for game in games:
        rules = store.shelf.games.get(game.kind)
        if name := rules and series_name(rules.about, game.options):
            latest.setdefault((game.kind, name.casefold()), (name, game))
    return list(latest.values())
