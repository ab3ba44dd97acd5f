"""Putting another game on the table, without uncovering the secrets of the one that was there."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from companion.errors import IllegalMoveError
from companion.rules.engine.game import SCREEN, Game, begin
from companion.rules.engine.inputs import Value, check_values
from companion.rules.engine.roster import away_from
from companion.table.session.changes import Changes
from companion.table.session.cover import Cover
from companion.table.session.guests import Phone
from companion.table.session.match import Match
from companion.table.session.staleness import StaleError
from companion.table.storage.names import clean_name
from companion.table.storage.series import games_of_series


def check_replacing(match: Match | None, replacing: int | None) -> None:
    """`replacing` is the running game that the sender was asked about, or 0 if they saw none."""
    if match and not match.record.result and replacing not in (None, match.record.id):
        raise StaleError(
            f"{match.record.name} has just been put on the table, so it was left there."
        )


def start(
    changes: Changes,
    game: Game[Any],
    players: Sequence[str],
    options: Mapping[str, Value],
    phone: Phone | None,
    key: str | None,
    seats: Mapping[int, str] | None = None,
) -> None:
    state, last = begin(game, players, options), changes.match
    chosen = check_values(game.about.options, options)
    if earlier := games_of_series(changes.store, game.about, chosen):
        state = game.carry_over(state, changes.store.state(earlier[0].head, game.state_type))
        game.vet(state, len(players))
    about = structs.replace(game.about, name=clean_name(game.title(state), "game"))
    if seats is None and game.about.private and phone:
        seats = {0: performer_of(changes, game, phone) or phone.id}
    elif seats is None:
        seats = changes.seating.for_new_game(players)
    _cover(changes, phone)
    changes.load(changes.store.create(about, players, chosen, state, seats, key))
    if phone:
        changes.tell(phone, f"started {about.name}.{_paused(last)}")


def resume(changes: Changes, game_id: int, phone: Phone | None) -> None:
    store, last = changes.store, changes.match
    store.check(game_id)
    store.rules_of(store.game(game_id))
    if last and last.record.id == game_id:
        changes.load(game_id)
        return
    _cover(changes, phone, game_id)
    store.save_setting("game", game_id)
    match = changes.load(game_id)
    changes.tell(phone, f"put {match.record.name} back on the table.{_paused(last)}")


def still_here(match: Match) -> tuple[str, ...]:
    """The players for another game: all but those who have left."""
    away = away_from(match.game, match.state)
    return tuple(name for at, name in enumerate(match.record.players) if away.get(at) != "left")


def performer_of(changes: Changes, game: Game[Any], phone: Phone) -> str:
    """The other phone that is in the middle of this trick. Starting it would give its method."""
    covers = (Cover.load(changes.store), _cover_for(changes.match))
    others = (cover.performer for cover in covers if cover and cover.kind == game.about.id)
    return next((other for other in others if other != phone.id), "")


def uncover(changes: Changes, phone: Phone) -> None:
    cover = changes.at().cover
    if cover is None:
        return
    if cover.performer not in ("", phone.id) and not phone.host:
        raise IllegalMoveError("Only the performer or the host can uncover a trick.")
    changes.store.save_setting("cover", None)
    changes.load(changes.at().record.id)
    changes.tell(phone, "uncovered the camera.")


def _cover_for(match: Match | None) -> Cover | None:
    if match is None or not any(map(match.hides_from, (None, SCREEN, *match.seats))):
        return None
    performer = match.seats.get(0, "") if match.game.about.private else ""
    return Cover(match.record.id, match.record.kind, match.record.name, performer)


def _cover(changes: Changes, phone: Phone | None, next_game: int | None = None) -> None:
    """Before the game is replaced, so that a crash in between leaves the camera covered."""
    kept = Cover.load(changes.store)
    new = _cover_for(changes.match) if phone else None
    covers = [
        cover
        for cover in (kept, new)
        if cover and cover.game != next_game and not (phone and cover.performer == phone.id)
    ]
    # A trick's cover is the harder to lift.
    cover = max(covers, key=lambda each: bool(each.performer), default=None)
    if cover != kept:
        changes.store.save_setting("cover", cover)


def _paused(last: Match | None) -> str:
    return f" {last.record.name} is paused." if last and not last.record.result else ""
