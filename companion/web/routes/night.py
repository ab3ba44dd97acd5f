"""The night: standings, past games, saved players, and their exports."""

from datetime import date

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from companion.errors import UnreadableError
from companion.table.night import export
from companion.table.night.chips import chip_standings, payments
from companion.table.night.results import by_game, standings, tonight
from companion.table.storage.names import MAX_NAME, clean_name
from companion.table.storage.series import latest_of_each_series
from companion.table.storage.store import GameRecord
from companion.web.context import body, current_phone, current_store, host_only, reply

blueprint = Blueprint("night", __name__)

_MAX_SAVED = 500
_GAMES_LISTED = 200


class _Player(Struct):
    name: str


def _span() -> str:
    span = request.args.get("span", "night")
    if span not in ("night", "all"):
        raise UnreadableError("The span is either night or all.")
    return span


def _games() -> list[GameRecord]:
    return current_store().games() if _span() == "all" else tonight(current_store())


@blueprint.get("/night")
def page() -> str:
    games = _games()
    return render_template(
        "night.html",
        span=_span(),
        standings=standings(games),
        by_game=by_game(games),
        chips=chip_standings(games),
        settle_ups=[(g, owed) for g in games[:_GAMES_LISTED] if (owed := payments([g]))],
        series=latest_of_each_series(current_store(), games),
        games=games[:_GAMES_LISTED],
        unlisted=len(games[_GAMES_LISTED:]),
        unreadable=current_store().unreadable(),
        players=current_store().players(),
        host=current_phone().host,
        max_name=MAX_NAME,
    )


@blueprint.get("/api/night")
def summary() -> Response:
    return reply(export.as_json(current_store(), _games(), moves=False))


@blueprint.get("/api/night/<name>")
def download(name: str) -> Response:
    store, games = current_store(), _games()
    match name:
        case "everything.json":
            response = reply(export.as_json(store, games, moves=True))
        case "games.csv":
            response = Response(export.games_csv(games), mimetype="text/csv")
        case "standings.csv":
            response = Response(export.standings_csv(games), mimetype="text/csv")
        case "chips.csv":
            response = Response(export.chips_csv(games), mimetype="text/csv")
        case "payments.csv":
            response = Response(export.payments_csv(games), mimetype="text/csv")
        case "moves.csv":
            response = Response(export.moves_csv(store, games), mimetype="text/csv")
        case _:
            tables = "games.csv, standings.csv, moves.csv, chips.csv, payments.csv"
            abort(404, f"The exports are {tables} and everything.json.")
    response.headers["Content-Disposition"] = f"attachment; filename={date.today()}-{name}"
    return response


@blueprint.post("/api/players")
def save_player() -> Response:
    store, name = current_store(), clean_name(body(_Player).name)
    saved = store.players()
    if name.casefold() not in map(str.casefold, saved):
        if len(saved) >= _MAX_SAVED:
            raise UnreadableError(f"At most {_MAX_SAVED} players can be saved. Remove one first.")
        store.save_player(name)
    return reply({"players": store.players()})


@blueprint.delete("/api/players")
@host_only
def forget_player() -> Response:
    store = current_store()
    store.forget_player(body(_Player).name)
    return reply({"players": store.players()})
