"""From a reading to the pieces of a move. The camera only proposes: a draft changes nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct, structs

from companion.rules.engine.doubt import Doubt, spell
from companion.rules.engine.game import Seen
from companion.rules.engine.inputs import HUNGER_D10_LABELS, LABELS, Pieces
from companion.table.recognition.grouping import Assignment
from companion.table.recognition.pictures import Picture
from companion.vision.reading import Piece, Reading


class Question(Struct, frozen=True):
    """A Doubt, as a phone gets it."""

    text: str
    zone: str = ""
    piece: int | None = None
    wanted: tuple[str, ...] = ()
    final: bool = False
    """It is the referee's own, so a move sent as confirmed overrules it."""
    refusal: bool = False
    """The pieces break a rule as they stand, and confirming them will not help."""

    @classmethod
    def of(cls, doubt: Doubt) -> Question:
        wanted = tuple(map(str, doubt.wanted))
        return cls(str(doubt), doubt.zone, doubt.piece, wanted, True, doubt.refusal)


class Shot(Struct, frozen=True):
    """What a phone needs to draw a picture with its pieces marked."""

    id: str
    size: tuple[int, int]
    boxes: tuple[tuple[int, ...], ...]
    """A `Seen.source` of "ID:2" is the third of these."""
    tags: tuple[tuple[int, int], ...]
    """Where to put each label: by the part that was read, since boxes overlap in a fan."""

    @classmethod
    def of(cls, picture: Picture) -> Shot:
        boxes = tuple(tuple(map(round, piece.box)) for piece in picture.reading.pieces)
        return cls(
            picture.id, picture.reading.size, boxes, tuple(map(tag_place, picture.reading.pieces))
        )


class Draft(Struct, frozen=True):
    picture: Shot
    zones: dict[str, tuple[Seen, ...]]
    loose: tuple[tuple[Seen, ...], ...]
    """Groups that a tap must give to a zone."""
    question: Question | None = None
    blurred: bool = False
    """The next picture should take this one's place."""


class SoFar(Struct, frozen=True):
    """What earlier photos of the same table have given."""

    labels: Sequence[str] = ()
    open_zones: Sequence[str] = ()
    """The names of the zones that still want pieces."""

    def narrow(self, field: Pieces) -> Pieces:
        zones = tuple(zone for zone in field.zones if zone.name in self.open_zones)
        return structs.replace(field, zones=zones, spread=None) if zones else field


def tag_place(piece: Piece) -> tuple[int, int]:
    x, y = piece.centre[0], piece.box[1]
    if piece.keypoints and piece.colour is None:
        head, foot = min(
            ((keypoint.head, keypoint.foot) for keypoint in piece.keypoints), key=lambda m: m[0][1]
        )
        x, y = 2.6 * head[0] - 1.6 * foot[0], 2.6 * head[1] - 1.6 * foot[1]
    return round(x), round(y)


def label_for(piece: Piece, field: Pieces, label: str = "") -> str:
    """A piece's label (or one of its runner-ups) as this field spells it."""
    label = label or piece.label
    return f"hunger-{label}" if piece.hunger and f"hunger-{label}" in field.offered else label


def make_draft(picture: Picture, field: Pieces, shared: Assignment) -> Draft:
    real = HUNGER_D10_LABELS if field.kind == "d10" else LABELS[field.kind]

    def seen(piece: Piece) -> Seen:
        others = [label_for(piece, field, label) for label, _ in piece.alternatives]
        pieces, label = picture.reading.pieces, label_for(piece, field)
        face = label.removeprefix("hunger-")
        new_colour = piece.new_colour and f"hunger-{face}" in field.offered
        if new_colour:
            others = [face if piece.hunger else f"hunger-{face}", *others * (not piece.sure)]
        sure = bool(piece.sure) and not new_colour
        return Seen(
            label,
            sure,
            () if sure else tuple(other for other in others if other in real),
            f"{picture.id}:{pieces.index(piece)}" if piece in pieces else "",
            new_colour,
            piece in shared.kept,
        )

    guessed = not shared.certain and not shared.loose
    return Draft(
        Shot.of(picture),
        {zone.name: tuple(map(seen, shared.by_zone.get(zone.name, ()))) for zone in field.zones},
        tuple(tuple(map(seen, group)) for group in shared.loose),
        Question("I guessed which group is which. Is this right?") if guessed else None,
    )


def with_jokers_restored(
    draft: Draft, picture: Picture, reading: Reading, field: Pieces, have: int
) -> Draft:
    """Put back, as unsure, jokers that were taken for face-up ones where cards are now short.

    The face-up ones may lie outside the picture, and then those in it were dealt.
    """
    zone = field.zones[0]
    if len(field.zones) > 1 or set(zone.known) != {"JOKER"} or zone.expected is None:
        return draft
    held = draft.zones[zone.name]
    jokers = (
        Seen("JOKER", False, source=f"{picture.id}:{picture.reading.pieces.index(piece)}")
        for piece in reading.pieces
        if piece.label == "JOKER"
    )
    dropped = [joker for joker in jokers if all(joker.source != seen.source for seen in held)]
    short = max(0, zone.expected - have - len(held))
    return structs.replace(draft, zones={zone.name: (*held, *dropped[:short])})


def without_overlap(
    reading: Reading, field: Pieces, have: Sequence[str]
) -> tuple[Reading, Question | None]:
    """Take from one more photo the cards that earlier ones (`have`) already showed.

    A card that the deck holds once is the same card. A second joker, or any die, may or may not
    be: unless the count settles it, that is a question.
    """
    if not have:
        return reading, None
    counts = [zone.expected for zone in field.zones]
    expected = None if None in counts else sum(count or 0 for count in counts)
    if field.kind != "cards":
        settled = len(have) + len(reading.pieces) == expected
        question = Question("If the photos overlap, remove the dice that are counted twice.")
        return reading, None if settled else question
    earlier, copies = Counter(have), Counter(field.offered)
    fresh, twins = [], []
    for piece in reading.pieces:
        if earlier[piece.label] <= 0:
            fresh.append(piece)
            continue
        earlier[piece.label] -= 1
        if piece.label == "JOKER" or copies[piece.label] > 1:
            twins.append(piece.label)
    reading = replace(reading, pieces=tuple(fresh))
    if not twins or len(have) + len(fresh) == expected:
        return reading, None
    text = f"Both photos show a {spell(twins[0])}. I counted it once: add it if there are two."
    return reading, Question(text, field.zones[0].name, None, tuple(dict.fromkeys(twins)))
