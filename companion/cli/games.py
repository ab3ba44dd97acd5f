"""`companion games`: write, check and list games of your own."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from companion.cli import complain
from companion.cli.hints import command
from companion.cli.serve import data_option
from companion.errors import CompanionError
from companion.resources import data_folder
from companion.rules.engine.game import Game
from companion.rules.engine.words import counted, tidy
from companion.table.shelf.finding import Origin, in_file
from companion.table.shelf.guard import guarded
from companion.table.shelf.shelf import FOLDER, Shelf
from companion.table.shelf.trial import MOST_MOVES, try_game

_LONGEST_NAME = 40


@click.group()
def games() -> None:
    """Write, check and list games of your own."""


@games.command()
@click.argument("words", nargs=-1, required=True, metavar="NAME")
@data_option
def new(words: tuple[str, ...], data: Path | None) -> None:
    """Write a small game that works, to make your own from."""
    name = tidy(" ".join(words))
    kind = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower())))
    if not kind or max(len(name), len(kind)) > _LONGEST_NAME:
        raise CompanionError(f"A game's name needs a letter, and at most {_LONGEST_NAME} in all.")
    folder = data or data_folder()
    if other := Shelf.of(folder).games.get(kind):
        raise CompanionError(f"There is a game {kind} already: {other.origin or 'a built-in one'}.")
    code = files(__package__).joinpath("example_game.py").read_text("utf-8")
    code = code.replace('id="race"', f'id="{kind}"').replace('name="Race"', f"name={name!r}")
    path = folder / FOLDER / f"{kind.replace('-', '_')}.py"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(code)
    except OSError as error:
        raise CompanionError(f"Cannot write {path}: {error.strerror}.") from None
    where = f' --data "{data}"' if data else ""
    click.echo(f"Wrote {path}")
    click.echo(f"Edit it, and try it with: {command()} games check {kind}{where}")
    click.echo("It is on the shelf from the table's next start.")


@games.command("list")
@data_option
def list_games(data: Path | None) -> None:
    """Say which games there are, and where each came from."""
    shelf = Shelf.of(data or data_folder())
    for kind, game in shelf.games.items():
        click.echo(f"{kind:20}  {game.about.name:24}  {game.origin or 'built in'}")
    for fault in shelf.faults:
        complain(fault)


@games.command()
@click.argument("name", required=False, metavar="[ID|FILE]")
@click.option("--seed", type=int, help="Play only the game with this seed.")
@click.option("--plays", type=click.IntRange(1), default=20, help="Games to play [default: 20].")
@data_option
def check(name: str | None, seed: int | None, plays: int, data: Path | None) -> int:
    """Play a game at random and report what breaks. Exits 1 if something does.

    With no name, it checks each of your own.
    """
    folder = data or data_folder()
    chosen, faults = _chosen(name, folder)
    for fault in faults:
        click.echo(fault)
    if not chosen and not faults:
        raise CompanionError(
            f"There is no game in {folder / FOLDER}. Write one with: {command()} games new NAME"
        )
    seeds = range(plays) if seed is None else range(seed, seed + 1)
    passed = [_check(game, seeds) for game in chosen]
    return int(bool(faults) or not all(passed))


def _chosen(name: str | None, folder: Path) -> tuple[list[Game[Any]], tuple[str, ...]]:
    """The games that a name stands for, and the faults in loading that bear on them."""
    path = Path(name or "")
    is_code = name and (path.is_file() or (path / "__init__.py").is_file())
    shelf = Shelf([in_file(path)], strict=True) if is_code else Shelf.of(folder, strict=True)
    if is_code or name is None:
        return [game for game in shelf.games.values() if game.origin], shelf.faults
    for game in shelf.games.values():
        if tidy(name).casefold() in (game.about.id.casefold(), game.about.name.casefold()):
            return [game if game.origin else _guarded_too(game)], ()
    if not shelf.faults:
        raise CompanionError(f"There is no game or file “{name[:60]}”. See: {command()} games list")
    return [], (f"No game called “{name[:60]}” could be loaded.", *shelf.faults)


def _guarded_too(built_in: Game[Any]) -> Game[Any]:
    origin = Origin("the program", Path(__file__).parents[1], lambda: built_in)
    return guarded(built_in, origin, lambda fault: None, strict=True)


def _check(game: Game[Any], seeds: range) -> bool:
    moves = unended = 0
    for seed in seeds:
        trial = try_game(game, seed)
        if trial.fault:
            when = f"at move {trial.moves}" if trial.moves else "in setting up"
            click.echo(f"{game.about.id}: breaks with --seed {seed}, {when}.\n  {trial.fault}")
            return False
        moves, unended = moves + trial.moves, unended + (not trial.ended)
    played = f"{counted(len(seeds), 'game')} and {counted(moves, 'move')}"
    note = f" {unended} had not ended after {MOST_MOVES} moves." if unended else ""
    click.echo(f"{game.about.id}: nothing broke in {played}.{note}")
    return True
