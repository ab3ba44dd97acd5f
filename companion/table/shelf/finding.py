"""Importing the host's own games, from a folder and from installed packages."""

import itertools
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import msgspec

from companion.rules.engine.game import MAX_PLAYERS, About, Game, Roster
from companion.rules.engine.inputs import is_unanswerable

ENTRY_POINTS = "table_companion.games"
_loads = itertools.count()


@dataclass(frozen=True, slots=True)
class Origin:
    """A file, a package in the games folder, or an entry point."""

    name: str
    root: Path | None
    """The file or folder that holds its code."""
    load: Callable[[], object]

    def games(self) -> list[Game[Any]]:
        """Runs its code, which may raise anything."""
        loaded: Any = self.load()
        games = getattr(loaded, "GAMES", loaded)
        games = list(games) if isinstance(games, tuple | list) else [games]
        if not games or not all(isinstance(game, Game) for game in games):
            raise TypeError("it needs a tuple of games, as in GAMES = (MyGame(),)")
        return [_checked(game) for game in games]

    def locate(self, error: BaseException) -> str:
        """The innermost line of its own code that led to the error, if any did."""
        places = [
            (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        own = [at for at in places if self.root and Path(at[0]).is_relative_to(self.root)]
        return f"{own[-1][0]}, line {own[-1][1]}" if own else ""


def in_folder(folder: Path) -> list[Origin]:
    """A name that starts with an underscore is a helper, which games import as `from . import`."""
    paths = sorted([*folder.glob("*.py"), *(p.parent for p in folder.glob("*/__init__.py"))])
    package = _package_at(folder)
    return [_origin(path, package) for path in paths if not path.name.startswith(("_", "."))]


def in_file(path: Path) -> Origin:
    return _origin(path, _package_at(path.parent))


def installed() -> Iterator[Origin]:
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.value):
        root, maker = None, entry.dist
        with suppress(ImportError, ValueError):
            if (spec := find_spec(entry.value.partition(":")[0].partition(".")[0])) is not None:
                root = next(iter(spec.submodule_search_locations or ()), spec.origin)
        name = f"the package {maker.name} {maker.version}" if maker else entry.value
        yield Origin(name, Path(root) if root else None, entry.load)


def _package_at(folder: Path) -> str:
    """A package of its own each time, so that no game shadows a module or is a stale copy."""
    spec = ModuleSpec(f"_own_games_{next(_loads)}", None, is_package=True)
    spec.submodule_search_locations = [str(folder.absolute())]
    sys.modules[spec.name] = module_from_spec(spec)
    return spec.name


def _origin(path: Path, package: str) -> Origin:
    path = path.absolute()
    return Origin(str(path), path.parent, partial(_import, path, package))


def _import(path: Path, package: str) -> object:
    name = f"{package}.{path.stem.replace('.', '_')}"
    if name not in sys.modules:  # or another game has imported it
        spec = spec_from_file_location(name, path / "__init__.py" if path.is_dir() else path)
        if spec is None or spec.loader is None:
            raise ImportError("it is not a Python file")
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _checked(game: Game[Any]) -> Game[Any]:
    about = game.about = msgspec.json.decode(msgspec.json.encode(game.about), type=About)
    if not re.fullmatch(r"\w[\w-]{0,39}", about.id):
        raise ValueError(f"the id {about.id!r} must be up to 40 letters, digits and hyphens")
    if not (about.is_referee or 1 <= about.players[0] <= about.players[1] <= MAX_PLAYERS):
        raise ValueError(f"players must be the fewest and the most, from 1 to {MAX_PLAYERS}")
    if option := next(filter(is_unanswerable, about.options), None):
        raise ValueError(f"the option {option.name!r} offers nothing, or not its own default")
    if not 0 < len(about.name) <= 40:
        raise ValueError("the name must be 1 to 40 characters")
    if not issubclass(game.state_type, msgspec.Struct):
        raise TypeError("state_type must be a msgspec.Struct")
    if not isinstance(game.roster, Roster):
        raise TypeError("roster must be an instance, as in roster = MyRoster()")
    return game
