"""The recogniser that the arguments of `read` and `watch` ask for, loaded once for many calls."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from companion.api.given import check_text
from companion.errors import UnreadableError
from companion.pieces import Kind, parse_kind
from companion.resources import data_folder
from companion.table.storage.profiles import find_profile
from companion.vision import load
from companion.vision.reading import Recogniser
from companion.vision.teaching.recognisers import taught_recogniser

FileName: TypeAlias = str | os.PathLike[str]

_taught: Callable[..., Recogniser] = lru_cache(maxsize=4)(taught_recogniser)


def recogniser_for(
    pieces: str, model: FileName | None, profile: FileName | None, models: FileName | None = None
) -> Recogniser:
    check_text(pieces, "pieces")
    kind = parse_kind(pieces)
    for name, value in (("model", model), ("profile", profile), ("models", models)):
        if not isinstance(value, str | os.PathLike | None):
            raise UnreadableError(
                f"{name} takes a name or a path, not this {type(value).__name__}."
            )
    if model is None:
        plain = load.load_recogniser(kind, None, None if models is None else Path(models))
        if profile is None:
            return plain
        return _taught(kind, find_profile(os.fspath(profile), data_folder()).lessons, plain)
    if profile is not None:
        raise UnreadableError("A profile works with the built-in models only, not with yours.")
    if models is not None:
        raise UnreadableError("Give either a detector or a folder of models, not both.")
    path = Path(model)
    return _users(kind, path, (path.resolve(), path.stat().st_mtime_ns) if path.is_file() else None)


@lru_cache(maxsize=2)
def _users(kind: Kind, model: Path, version: object) -> Recogniser:
    """`version` changes with the file, so that a model that was trained again is loaded again."""
    return load.load_recogniser(kind, model)
