"""What this table has been taught, on purpose or by corrections in play."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from msgspec import structs

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.game import Move
from companion.table.recognition.pictures import Picture, Pictures
from companion.table.session.match import Match
from companion.table.session.session import GameChange
from companion.table.storage.profiles import Profiles
from companion.table.storage.store import NotFoundError, Store
from companion.vision.cards.user_model import UserDetector
from companion.vision.reading import Kind, Piece, Recogniser
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.recognisers import lesson_from, taught_recogniser

_MOST_CORRECTIONS = 40


@dataclass(frozen=True, slots=True)
class _Correction:
    lesson: Lesson
    game: int | None
    row: int
    """Its move in that game's log."""


class Teacher:
    """Safe to use from any thread."""

    def __init__(
        self, store: Store, pictures: Pictures, own: Mapping[Kind, Recogniser] | None = None
    ) -> None:
        """`own` are the recognisers that take the place of the built-in ones."""
        self._pictures, self._own = pictures, own or {}
        self._profiles = Profiles(store)
        self._lock, self._preparing = threading.RLock(), threading.Lock()
        self._prepared: dict[Kind, tuple[list[Lesson], Recogniser]] = {}
        self._corrections: dict[str, _Correction] = {}  # by Seen.source
        self._authors: dict[str, str] = {}
        self.unsaved: tuple[Lesson, ...] = ()
        """Corrections that nobody has asked to keep. They last until the program stops."""

    @contextmanager
    def profiles(self) -> Iterator[Profiles]:
        with self._lock:
            yield self._profiles

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        profile = self._profiles.chosen
        return (*(profile.lessons if profile else ()), *self.unsaved)

    def lesson(self, lesson_id: str) -> Lesson:
        for lesson in self.lessons:
            if lesson.id == lesson_id:
                return lesson
        raise NotFoundError("That piece is no longer among those taught.")

    def can_teach(self, kind: Kind) -> bool:
        return not isinstance(self._own.get(kind), UserDetector)

    def recogniser(self, kind: Kind) -> Recogniser:
        """The recogniser with the lessons of the moment."""
        with self._preparing:
            lessons = [lesson for lesson in self.lessons if lesson.kind == kind]
            if kind not in self._prepared or self._prepared[kind][0] != lessons:
                self._prepared[kind] = (
                    lessons,
                    taught_recogniser(kind, lessons, self._own.get(kind)),
                )
            return self._prepared[kind][1]

    def teach(self, lessons: Sequence[Lesson], author: str = "") -> None:
        """Add to the profile in use. The same cut-out taught again replaces its earlier lesson."""
        with self._lock:
            profile, profile_id = self._profiles.chosen, self._profiles.chosen_id
            if profile is None or profile_id is None:
                raise IllegalMoveError("No profile is in use. Choose one, or make a new one.")
            cuts = {lesson.cuts for lesson in lessons}
            others = [lesson for lesson in profile.lessons if lesson.cuts not in cuts]
            self._profiles.save(profile_id, structs.replace(profile, lessons=(*others, *lessons)))
            self.unsaved = tuple(lesson for lesson in self.unsaved if lesson.cuts not in cuts)
            self._authors |= {lesson.id: author for lesson in lessons}

    def keep(self, lesson_id: str, author: str) -> None:
        """Someone has looked at a correction and found it right."""
        with self._lock:
            if not (lesson := self.lesson(lesson_id)).checked:
                self.teach([structs.replace(lesson, checked=True)], author)

    def is_open_to(self, lesson: Lesson, phone_id: str) -> bool:
        """Whether a guest may remove it. Emptying a profile is for the host, as removing it is."""
        return not lesson.checked or self._authors.get(lesson.id) == phone_id

    def forget(self, lesson_ids: Collection[str]) -> None:
        with self._lock:
            for profile_id, profile in self._profiles.by_id.items():
                left = tuple(lesson for lesson in profile.lessons if lesson.id not in lesson_ids)
                if len(left) < len(profile.lessons):
                    self._profiles.save(profile_id, structs.replace(profile, lessons=left))
            self.unsaved = tuple(lesson for lesson in self.unsaved if lesson.id not in lesson_ids)

    def learn_from(self, move: Move, match: Match | None, earlier: Move | None = None) -> None:
        """Learn what was corrected in an accepted move, which may take the place of `earlier`."""
        labels = _labels(move)
        game, row = (match.record.id, match.record.head) if match else (None, 0)
        with self._lock:
            self._take_back(_labels(earlier).keys() - labels.keys() if earlier else ())
            for source, label in labels.items():
                known = self._corrections.get(source)
                if known and _face(known.lesson.label) == _face(label):
                    self._corrections[source] = _Correction(known.lesson, game, row)
                    continue
                self._take_back([source])
                found = self._pictures.find(source)
                if found and (lesson := self._correct(*found, label)):
                    self._corrections[source] = _Correction(lesson, game, row)
            self._corrections = dict(list(self._corrections.items())[-4 * _MOST_CORRECTIONS :])

    def follow(self, change: GameChange) -> None:
        """Keep the lessons in step with the game."""
        self.follow_undo(change.match)
        last = change.match.recent[:1] if change.match else ()
        if change.sent and all(entry.outcome.keeper is None for entry in last):
            self.learn_from(change.sent, change.match, change.replaced)

    def follow_undo(self, match: Match | None) -> None:
        """Unlearn the corrections of moves that no longer stand."""
        if match and self._corrections:
            with self._lock:
                self._take_back(
                    [
                        source
                        for source, each in self._corrections.items()
                        if each.game == match.record.id and each.row > match.record.head
                    ]
                )

    def _correct(self, picture: Picture, piece: Piece, label: str) -> Lesson | None:
        kind = picture.reading.kind
        label = _face(label) if kind == "d10" else label
        # Anyone can look at what was learned, so a card that some may not see is left out.
        if _face(label) == _face(piece.label) or picture.hidden_from:
            return None
        slips = [
            each.id
            for each in self.lessons
            if not each.checked
            and (each.kind, each.label, each.overruled) == (kind, piece.label, label)
        ]
        if slips:  # the reader had been right, and an earlier correction led it astray
            self.forget(slips)
            return None
        if (lesson := lesson_from(picture.image(), kind, piece, label)) is None:
            return None
        lesson = structs.replace(lesson, checked=False, overruled=piece.label if piece.sure else "")
        self.unsaved = (*self.unsaved, lesson)[-_MOST_CORRECTIONS:]
        if (profile := self._profiles.chosen) and profile.keeps_corrections:
            with suppress(CompanionError):  # with the profile or the disk full, it stays unsaved
                self.teach([lesson])
        return lesson

    def _take_back(self, sources: Collection[str]) -> None:
        gone = [self._corrections.pop(each) for each in sources if each in self._corrections]
        if gone:
            kept = {lesson.id for lesson in self.lessons if lesson.checked}
            self.forget({each.lesson.id for each in gone} - kept)


def _labels(move: Move) -> dict[str, str]:
    return {
        seen.source: seen.label for pieces in move.pieces.values() for seen in pieces if seen.source
    }


def _face(label: str) -> str:
    """A die's colour is not its face."""
    return label.removeprefix("hunger-")
