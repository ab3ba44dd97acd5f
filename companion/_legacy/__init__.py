"""Keeps programs that were written against version 0.1 working. Nothing else imports it.

`names` is the table of what has moved or been renamed. An import hook serves each old name from
there, with a DeprecationWarning that names its successor. The other modules here are code that is
kept only for old names.
"""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace
from typing import Any

from companion._legacy.names import ARGUMENTS, MEMBERS, MODULES, NAMES

_PATCHED = {path.partition(":")[0] for path in (*NAMES, *MEMBERS, *ARGUMENTS)}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Loader(None), is_package=True)
        spec = PathFinder.find_spec(name, path) if name in _PATCHED else None
        if spec is not None:
            spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Runs a module, if it still exists, and then gives it its old names."""

    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def exec_module(self, module: ModuleType) -> None:
        if self._real is not None:
            self._real.exec_module(module)
        else:  # what importing the old module did, such as setting up OpenCV, is still done
            import_module(MODULES[module.__name__])
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        for name, members in _within(module, MEMBERS).items():
            for old, new in members.items():
                setattr(getattr(module, name), old, _old_member(module.__name__, name, old, new))
        for name, keywords in _within(module, ARGUMENTS).items():
            owner, _, function = name.rpartition(".")
            holder = getattr(module, owner) if owner else module
            setattr(holder, function, _with_old_keywords(getattr(holder, function), keywords))


def _within(module: ModuleType, table: Mapping[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    prefix = f"{module.__name__}:"
    return {
        path.removeprefix(prefix): each for path, each in table.items() if path.startswith(prefix)
    }


def _old_name(module: str, name: str) -> Any:
    if name == "__all__" and module in MODULES:
        renamed = [path.partition(":")[2] for path in NAMES if path.startswith(f"{module}:")]
        return [*(each for each in dir(import_module(MODULES[module])) if each[0] != "_"), *renamed]
    target = NAMES.get(f"{module}:{name}")
    moved_whole = module in MODULES and f"{module}.{name}" not in MODULES
    if target is None and moved_whole and not name.startswith("__"):
        target = (
            f"{MODULES[module]}:{name}" if hasattr(import_module(MODULES[module]), name) else None
        )
    if target is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    _warn(f"{module}.{name}", _successor(target))
    return resolve_name(target)


def _successor(target: str) -> str:
    """Code that is kept here says in its `SUCCESSORS` what has taken its place, in full."""
    module, _, name = target.partition(":")
    if not module.startswith(__name__):
        return f"{module}.{name}"
    successors: dict[str, str] = import_module(".".join(module.split(".")[:3])).SUCCESSORS
    return successors.get(name) or successors["*"]


def _old_member(module: str, owner: str, old: str, new: str) -> property:
    """`new` is a path of attributes, or a function here that makes the value from the instance."""

    def read(instance: object) -> Any:
        _warn(f"{owner}.{old}", _successor(new) if ":" in new else f"{module}.{owner}.{new}")
        return (resolve_name(new) if ":" in new else attrgetter(new))(instance)

    def write(instance: object, value: object) -> None:
        _warn(f"{owner}.{old}", f"{module}.{owner}.{new}")
        path, _, last = new.rpartition(".")
        setattr(attrgetter(path)(instance) if path else instance, last, value)

    return property(read, None if ":" in new else write)


def _with_old_keywords(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    def call(*args: Any, **keywords: Any) -> Any:
        for old in renamed.keys() & keywords.keys():
            _warn(f"The argument {old}", renamed[old])
            keywords[renamed[old]] = keywords.pop(old)
        return function(*args, **keywords)

    # Not functools.wraps: its signature would deny that the old keywords are taken.
    call.__name__, call.__doc__ = function.__name__, function.__doc__
    vars(call)["renamed"] = SimpleNamespace(function=function, keywords=renamed)
    return call


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} is deprecated: use {new}.", DeprecationWarning, stacklevel=3)
