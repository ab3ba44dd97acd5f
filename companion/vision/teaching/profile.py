"""A profile: named lessons, in one JSON file."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.errors import CompanionError, UnreadableError
from companion.pieces import LABELS
from companion.vision.teaching.lessons import Lesson

FORMAT = 1
MAX_LESSONS, MAX_WHOLE_CARDS = 150, 12
_MAX_BYTES = 20_000_000


class ProfileError(CompanionError):
    """A profile cannot be read or written. Its file is left as it was."""


class _Header(Struct):
    format: int


class Profile(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str
    keeps_corrections: bool = False
    """Whether corrections made in play are written to it unasked."""
    lessons: tuple[Lesson, ...] = ()

    def check_size(self) -> None:
        if len(self.lessons) > MAX_LESSONS:
            raise UnreadableError(f"A profile holds {MAX_LESSONS} pieces. Remove some first.")
        if sum(lesson.part == "card" for lesson in self.lessons) > MAX_WHOLE_CARDS:
            raise UnreadableError(
                f"A profile holds {MAX_WHOLE_CARDS} whole cards. Remove some first."
            )


def load_profile(path: Path) -> Profile:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES)
    except OSError as error:
        raise ProfileError(f"Cannot open the profile {path}: {error.strerror}.") from None
    try:
        if (found := msgspec.json.decode(data, type=_Header).format) > FORMAT:
            raise ProfileError(
                f"The profile {path} has format {found}, and this version reads up to {FORMAT}. "
                "It has not been touched: update Table Companion to use it."
            )
        profile = msgspec.json.decode(data, type=Profile)
        profile.check_size()
        for lesson in profile.lessons:
            _check(lesson)
    except (msgspec.DecodeError, UnicodeError, RecursionError, UnreadableError):
        raise ProfileError(
            f"The profile {path} is damaged. It has been kept as it is: restore a copy, or teach "
            "a new profile."
        ) from None
    return profile


def _check(lesson: Lesson) -> None:
    known = lesson.label in LABELS[lesson.kind] and lesson.id.isalnum() and len(lesson.cuts) <= 4
    fitting = (lesson.part == "face") == (lesson.kind != "cards")
    if not (known and fitting and all(0 <= level <= 255 for level in lesson.colour or ())):
        raise UnreadableError("A lesson makes no sense.")
    lesson.pictures()


def save_profile(profile: Profile, path: Path) -> None:
    """Written beside the file and then moved over it, so that a crash leaves the old or the new."""
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(profile)) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise ProfileError(
            f"Cannot write the profile {path}: {error.strerror}. Nothing was changed."
        ) from None
