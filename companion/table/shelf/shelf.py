"""Every game that one table can play, and what has gone wrong with the host's own."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from companion.errors import CompanionError, UnreadableError
from companion.rules.engine.game import Game
from companion.rules.engine.registry import all_games
from companion.rules.engine.states import decode_state
from companion.table.shelf import finding
from companion.table.shelf.guard import describe, guarded

FOLDER = "games"
_MOST_FAULTS = 20


class MissingGameError(CompanionError):
    """A stored game whose rules are no longer on the shelf, or no longer fit it."""


class Shelf:
    def __init__(self, origins: Iterable[finding.Origin], *, strict: bool = False) -> None:
        """Runs the code of each origin. With `strict`, a fault in showing a game raises too."""
        self.games: dict[str, Game[Any]] = dict(all_games())
        self.faults: tuple[str, ...] = ()
        """For the host alone, each with its file and line. The newest is last."""
        self.listeners: list[Callable[[str], None]] = []
        """Called, from any thread, with each fault that is new."""
        self._origins: dict[str, finding.Origin] = {}
        for origin in origins:
            try:
                games = [guarded(g, origin, self._report, strict=strict) for g in origin.games()]
            except (Exception, SystemExit) as error:
                place = origin.locate(error) or origin.name
                self._report(f"No game could be loaded from {place}: {describe(error)}")
                continue
            for game in games:
                if other := self.games.get(game.about.id):
                    holder = other.origin or "a built-in game"
                    self._report(f"The id {game.about.id!r} in {origin.name} is taken by {holder}.")
                else:
                    self.games[game.about.id], self._origins[game.about.id] = game, origin

    @classmethod
    def of(cls, data: Path, *, strict: bool = False) -> "Shelf":
        """With the games in a data folder, and those that are installed."""
        return cls([*finding.in_folder(data / FOLDER), *finding.installed()], strict=strict)

    def find(self, kind: str) -> Game[Any]:
        if kind not in self.games:
            raise UnreadableError(f"There is no game called “{kind[:40]}”.")
        return self.games[kind]

    def rules_for(self, kind: str, name: str, state: str) -> Game[Any]:
        """The rules with which a stored game goes on from this state."""
        game = self.games.get(kind)
        if game is None or game.about.is_referee:
            raise MissingGameError(f"{name} is no longer on the shelf. It goes on when it is back.")
        if origin := self._origins.get(kind):
            try:
                decode_state(state, game.state_type)
            except Exception as error:
                place = origin.locate(error) or origin.name
                self._report(f"A stored game of {name} does not open in {place}: {describe(error)}")
                raise MissingGameError(f"{name} has changed, and cannot open this game.") from None
        return game

    def _report(self, fault: str) -> None:
        if fault not in self.faults:
            self.faults = (*self.faults, fault)[-_MOST_FAULTS:]
            for listener in self.listeners:
                listener(fault)
