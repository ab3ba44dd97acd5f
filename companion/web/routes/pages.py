"""The shelf and the pages of a game. Their scripts draw everything that changes."""

from flask import Blueprint, abort, render_template, request
from msgspec.structs import replace

from companion.rules.engine.display import Block
from companion.rules.engine.game import SCREEN, About
from companion.rules.engine.inputs import Choice, Field, Number, Several, Value, Words, leaves
from companion.table.storage.names import MAX_NAME
from companion.table.storage.series import games_of_series, latest_of_each_series, series_name
from companion.web.context import (
    current_guests,
    current_match,
    current_phone,
    current_shelf,
    current_store,
)

blueprint = Blueprint("pages", __name__)

_PAUSED_SHOWN = 3
_SHELVES = {
    "cards": "Card games",
    "poker": "Poker",
    "dice": "Dice",
    "tools": "Referees and tools",
    "tricks": "Tricks",
}


def _about(kind: str) -> About:
    game = current_shelf().games.get(kind) or abort(404, "There is no such game on the shelf.")
    return game.about


@blueprint.get("/")
def shelf() -> str:
    boxes = [game.about for game in current_shelf().games.values()]
    shelves = {
        title: [about for about in boxes if about.shelf == name] for name, title in _SHELVES.items()
    }
    match = current_match()
    on_table = match and match.record.id
    games = current_store().games()
    first_run = not games and current_phone().host and not current_store().setting("welcomed")
    unfinished = [game for game in games if not game.result and not current_store().hindrance(game)]
    unfinished.sort(key=lambda game: (game.id != on_table, -game.played))
    last_moves = {
        game.id: next(
            (entry.outcome.text for entry in current_store().history(game.head, 1)), "No move yet"
        )
        for game in unfinished[:_PAUSED_SHOWN]
    }
    # With a game on the table, the game page asks instead, and a tap on a player answers.
    idle = match is None or match.record.result is not None
    return render_template(
        "shelf.html",
        shelves=shelves,
        first_run=first_run,
        faults=current_shelf().faults if current_phone().host else (),
        unfinished=unfinished[:_PAUSED_SHOWN],
        last_moves=last_moves,
        unnamed=idle and current_phone().id not in current_guests().names,
        on_table=on_table,
        unreadable=current_store().unreadable(),
    )


@blueprint.get("/new/<kind>")
def set_up(kind: str) -> str:
    about = _about(kind)
    if about.is_referee:
        return render_template("referee.html", about=about)
    # A trick or a solitaire in between should not make the table type its names again.
    games, saved = current_store().games(), current_store().players()
    last = next((game for game in games if len(game.players) > 1), None)
    names = current_guests().names
    usual = last.players if last else [name for name in names.values() if name] or saved[:1]
    if about.players[1] == 1:
        usual = [own] if (own := names.get(current_phone().id)) else saved[:1]
    return render_template(
        "setup.html",
        about=_with_variant_asked(_with_series_suggested(about)),
        saved=saved[:30],
        usual=usual,
        newest=games[0].id if games else 0,
        max_name=MAX_NAME,
    )


def _with_variant_asked(about: About) -> About:
    """A search of the shelf leads to a game with one of its variants chosen."""

    def chosen(field: Field) -> Field:
        asked = request.args.get(field.name)
        fits = isinstance(field, Choice) and any(each.value == asked for each in field.options)
        return replace(field, default=asked) if fits else field

    return replace(about, options=tuple(map(chosen, about.options)))


def _with_series_suggested(about: About) -> About:
    """The set-up page offers to go on with the latest series."""

    def suggested(field: Field) -> Field:
        if not isinstance(field, Words) or field.name != about.series:
            return field
        latest = latest_of_each_series(current_store(), current_store().games())
        names = tuple(name for name, game in latest if game.kind == about.id) or field.suggestions
        return replace(field, default=next(iter(names), ""), suggestions=names)

    return replace(about, options=tuple(map(suggested, about.options)))


@blueprint.get("/rules/<kind>")
def rules(kind: str) -> str:
    about, match = _about(kind), current_match()
    playing = match is not None and match.record.kind == kind
    options = match.record.options if match and playing else {}
    chosen = [
        (field.label, _worded(field, options[field.name]))
        for field in about.options
        if field.name in options and current_shelf().find(kind).heeds(field.name, options)
    ]
    return render_template("rules.html", about=about, playing=playing, chosen=chosen)


def _worded(field: Field, value: Value) -> str:
    if isinstance(field, Choice | Several):
        picked = value if isinstance(value, tuple) else (value,)
        return ", ".join(option.label for option in leaves(field.options) if option.value in picked)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(field, Number) and value is None:
        return field.blank
    return str(value or "none") if isinstance(field, Words) else str(value)


@blueprint.get("/play")
def play() -> str:
    return render_template("play.html")


@blueprint.get("/screen")
def screen() -> str:
    return render_template("screen.html")


@blueprint.get("/more")
def more() -> str:
    return render_template("more.html")


@blueprint.get("/games/<int:game_id>")
def history(game_id: int) -> str:
    current_store().check(game_id)
    match = current_match()
    on_table = match is not None and match.record.id == game_id
    record = current_store().game(game_id)
    if missing := current_store().hindrance(record):
        return render_template("history.html", record=record, missing=missing)
    game = current_store().rules_of(record)
    sheet: tuple[Block, ...] = ()
    if record.result:  # as the big screen saw it, which is told no secrets
        sheet = game.view(current_store().state(record.head, game.state_type), SCREEN).blocks
    name = series_name(game.about, record.options)
    return render_template(
        "history.html", record=record, on_table=on_table, sheet=sheet, series=name
    )


@blueprint.get("/games/<int:game_id>/series")
def series(game_id: int) -> str:
    store = current_store()
    store.check(game_id)
    record = store.game(game_id)
    game = current_store().rules_of(record)
    games = games_of_series(store, game.about, record.options)
    if not games:
        abort(404, "That game stands by itself.")
    sheet = game.series_sheet(store.state(games[0].head, game.state_type))
    name = series_name(game.about, games[0].options)
    return render_template("series.html", name=name, games=games, sheet=sheet)
