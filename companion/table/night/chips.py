"""Poker nights taken together: standings by net chips, and each night's settle-up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.rules.engine.game import Result
from companion.rules.engine.registry import all_games
from companion.rules.poker.money import show_money
from companion.rules.poker.pots import settle_up
from companion.table.storage.store import GameRecord


class ChipStanding(Struct, frozen=True):
    place: int
    player: str
    nights: int
    chips: int
    money: str
    """Over the nights that had a price, with a sum for each currency."""


class Payment(Struct, frozen=True):
    id: int
    """Of the game."""
    payer: str
    payee: str
    chips: int | None
    cents: int | None
    """A night with a price is settled in cents, and any other in chips."""
    currency: str

    @property
    def amount(self) -> str:
        return str(self.chips) if self.cents is None else show_money(self.cents, self.currency)


def _ledgers(games: Sequence[GameRecord]) -> Iterator[tuple[GameRecord, Result]]:
    for game in games:
        rules = all_games().get(game.kind)
        if rules and rules.about.shelf == "poker" and game.result and game.result.scores:
            yield game, game.result


def chip_standings(games: Sequence[GameRecord]) -> list[ChipStanding]:
    """A name is one player however it is capitalised."""
    names: dict[str, str] = {}
    nights, chips = Counter[str](), Counter[str]()
    money: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for game, result in _ledgers(sorted(games, key=lambda game: game.id)):
        for seat, spelled in enumerate(game.players):
            name = names.setdefault(spelled.casefold(), spelled)
            nights[name] += 1
            chips[name] += result.scores[seat]
            if result.cents:
                money[name][result.currency] += result.cents[seat]
    return [
        ChipStanding(
            1 + sum(other > chips[name] for other in chips.values()),
            name,
            nights[name],
            chips[name],
            ", ".join(show_money(cents, unit, signed=True) for unit, cents in money[name].items()),
        )
        for name in sorted(nights, key=lambda name: (-chips[name], name.casefold()))
    ]


def payments(games: Sequence[GameRecord]) -> list[Payment]:
    return [
        Payment(
            game.id,
            game.players[payer],
            game.players[payee],
            None if result.cents else owed,
            owed if result.cents else None,
            result.currency,
        )
        for game, result in _ledgers(games)
        for payer, payee, owed in settle_up(result.cents or result.scores)
    ]
