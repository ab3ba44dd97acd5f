"""The games that come with the program. `Shelf` adds the host's own."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from companion.errors import UnreadableError
from companion.rules.engine.game import Game

# Modules in companion.rules.games, in shelf order. Each has a tuple called GAMES.
_MODULES: tuple[str, ...] = (
    "calling",
    "poker_night",
    "referees",
    "poker_night.referee",
    "queens_men",
    "draw",
    "renjie",
    "cribbage",
    "yacht",
    "less_is_more",
    "vampire",
    "tricks",
    "scorepad",
)


@cache
def all_games() -> Mapping[str, Game[Any]]:
    """The games by id."""
    modules = (import_module(f"companion.rules.games.{name}") for name in _MODULES)
    return {game.about.id: game for module in modules for game in module.GAMES}


def find_game(game_id: str) -> Game[Any]:
    try:
        return all_games()[game_id]
    except KeyError:
        raise UnreadableError(f"There is no game called “{game_id[:40]}”.") from None
