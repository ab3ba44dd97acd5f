"""Teaching real decks from a few of their photos, and reading their other photos."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from companion.resources import MODELS
from companion.vision.cards.corners import CornerReader
from companion.vision.cards.labels import JOKER, LABELS
from companion.vision.images import load_image
from companion.vision.reading import Piece
from companion.vision.teaching.cards import TaughtCardRecogniser
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.outlines import outline_at
from companion.vision.teaching.portraits import card_lesson
from companion.vision.teaching.recognisers import lesson_from
from scripts.data.photo_sets import Photo, load_photos
from scripts.evaluate.photos import Score

# Positions in each folder's labels. The jokers are the first photos that show each one whole.
_BLACK_SPREADS, _BLACK_JOKERS = (96, 97, 103, 104, 106, 112), (47, 48)
_BLACK_OTHER_TABLE = range(129, 138)
_WIZARD_JOKERS, _WIZARD_CARDS = (33, 34), range(0, 32, 2)
_BURST = 2


def _labelled(piece: Piece, photo: Photo) -> str | None:
    """The label of the box that one of the piece's indices lies in."""
    for keypoint in piece.keypoints:
        x, y = ((head + foot) / 2 for head, foot in zip(keypoint.head, keypoint.foot, strict=True))
        for each in photo.boxes:
            left, top, right, bottom = each.box
            if each.label in LABELS and left < x < right and top < y < bottom:
                return each.label
    return None


class CardTrials:
    def __init__(self, photos: Path) -> None:
        self._folder, self._corners = photos, CornerReader(MODELS)
        self._plain = TaughtCardRecogniser(self._corners, [])
        self._black = load_photos(photos / "train/cards-black-deck")
        self._wizard = load_photos(photos / "train/cards-large-index")
        self.black_lessons = self._lessons(self._black, _BLACK_JOKERS, _BLACK_SPREADS)
        self.wizard_lessons = self._lessons(self._wizard, _WIZARD_JOKERS, _WIZARD_CARDS)

    def _lessons(
        self, photos: Sequence[Photo], jokers: Collection[int], spreads: Collection[int]
    ) -> list[Lesson]:
        """As on the page: a joker by the outline found, other cards by putting a reading right."""
        lessons = []
        for image in (load_image(photos[at].image) for at in jokers):
            if (outline := outline_at(image)) is not None:
                lessons.append(card_lesson(image, outline, JOKER))
        for photo in (photos[at] for at in spreads):
            image = load_image(photo.image)
            named = [(piece, _labelled(piece, photo)) for piece in self._plain.read(image).pieces]
            made = [lesson_from(image, "cards", piece, label) for piece, label in named if label]
            lessons += filter(None, made)
        return lessons

    def _before_and_after(
        self, lessons: Sequence[Lesson], groups: dict[str, list[Photo]]
    ) -> Iterator[str]:
        readers = {"before": self._plain, "after": TaughtCardRecogniser(self._corners, lessons)}
        counts = {(group, name): Counter[str]() for group in groups for name in readers}
        for photo in {each.image: each for group in groups.values() for each in group}.values():
            image = load_image(photo.image)
            for name, reader in readers.items():
                seen = _count(photo, reader.read(image).pieces)
                if seen["wrong"] or seen["sure false"]:
                    yield f"  {name}, sure against the labels: {Path(photo.image).name}"
                for group in (group for group, photos in groups.items() if photo in photos):
                    counts[group, name].update(seen)
        for (group, name), seen in counts.items():
            yield (
                f"  {group} ({len(groups[group])}), {name}: cards {seen['right']}/{seen['cards']}, "
                f"sure {seen['sure']}, misread {seen['misread']}, of them sure {seen['wrong']}; "
                f"jokers {seen['found']}/{seen['jokers']}, sure {seen['sure jokers']}, "
                f"false {seen['false']}, of them sure {seen['sure false']}"
            )

    def black_deck(self) -> Iterator[str]:
        shown = (*_BLACK_SPREADS, *_BLACK_JOKERS)
        gaps = [min(abs(at - each) for each in shown) for at in range(len(self._black))]
        yield f"Black deck: {len(self.black_lessons)} cards taught from {len(shown)} photos"
        yield from self._before_and_after(
            self.black_lessons,
            {
                "other photos": [p for p, gap in zip(self._black, gaps, strict=True) if gap],
                "not next to a taught one": [
                    photo for photo, gap in zip(self._black, gaps, strict=True) if gap > _BURST
                ],
                "another table and lamp": [self._black[at] for at in _BLACK_OTHER_TABLE],
            },
        )

    def wizard_jokers(self, every: int) -> Iterator[str]:
        others = [photo for at, photo in enumerate(self._wizard) if at not in _WIZARD_JOKERS]
        yield f"Large-index deck: its jokers taught from {len(_WIZARD_JOKERS)} photos"
        yield from self._before_and_after(
            [lesson for lesson in self.wizard_lessons if lesson.part == "card"],
            {
                "other photos of jokers": [photo for photo in others if photo.has_joker],
                "photos of none": [photo for photo in others if not photo.has_joker][:: 3 * every],
            },
        )

    def other_decks(self, every: int) -> Iterator[str]:
        """Decks that were not taught, read with another deck's profile left in use."""
        readers = {
            "no profile": self._plain,
            "black deck's": TaughtCardRecogniser(self._corners, self.black_lessons),
            "large-index deck's": TaughtCardRecogniser(self._corners, self.wizard_lessons),
        }
        for folder in sorted((self._folder / "dev").glob("cards-*")):
            scores = {name: Score() for name in readers}
            for photo in load_photos(folder)[::every]:
                image = load_image(photo.image)
                for name, reader in readers.items():
                    scores[name].add(photo.pieces or [], reader.read(image).pieces)
            yield folder.name
            yield from (f"  {name}: {score}" for name, score in scores.items())


def _count(photo: Photo, pieces: Sequence[Piece]) -> Counter[str]:
    """Some cards have no label, so only a reading inside a labelled box can be called wrong."""
    cards = {each.label for each in photo.boxes if each.label in LABELS} - {JOKER}
    misread = [each for each in pieces if _labelled(each, photo) not in (None, each.label)]
    jokers = (sum(each.label == JOKER for each in photo.boxes) + 1) // 2
    found = [piece.sure for piece in pieces if piece.label == JOKER]
    return Counter(
        {
            "cards": len(cards),
            "right": len(cards & {piece.label for piece in pieces}),
            "sure": len(cards & {piece.label for piece in pieces if piece.sure}),
            "misread": len(misread),
            "wrong": sum(piece.sure for piece in misread),
            "jokers": jokers,
            "found": min(jokers, len(found)),
            "sure jokers": min(jokers, sum(found)),
            "false": max(0, len(found) - jokers),
            "sure false": max(0, sum(found) - jokers),
        }
    )
