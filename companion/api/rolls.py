"""What a roll of Vampire: The Masquerade 5th edition dice comes to."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.api.given import Given, check_number, text_or_pieces
from companion.api.verdict import Verdict
from companion.errors import UnreadableError
from companion.pieces import V5Face, parse_v5
from companion.rules import v5
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.words import counted, listed
from companion.vision.reading import Piece


@dataclass(frozen=True)
class RollVerdict(Verdict):
    successes: int
    skulls: int
    margin: int | None
    outcome: v5.Outcome | None
    """None while it depends on a difficulty that was not given."""
    faces: tuple[V5Face, ...]
    headline: str
    detail: str


def judge_v5(
    dice: Given = "",
    *,
    hunger: Given = "",
    difficulty: int | None = None,
    pool: int | None = None,
    against: str | Iterable[str | int] | None = None,
) -> RollVerdict:
    """Count a roll. Every die in `hunger` is a Hunger die; a reading in `dice` tells by colour.

    A verdict on a reading is sure only with `pool`, the number of dice rolled. Raises Doubt for a
    reading with no dice. For a contest, `against` names all of the other side's dice.
    """
    check_number(difficulty, "difficulty", 0)
    check_number(pool, "pool", 1)
    if against is not None and difficulty is not None:
        raise UnreadableError("A contest has no difficulty: the other side's successes set it.")
    dice_read, typed, new_colour = [], True, False
    for given, name in ((dice, "dice"), (hunger, "hunger")):
        found = text_or_pieces(given, name, "v5", "d10")
        if isinstance(found, str):
            dice_read += [(face, True) for face in parse_v5(found, hunger=name == "hunger")]
        else:
            dice_read += [(_face(piece, name == "hunger"), piece.sure) for piece in found]
            new_colour |= name == "dice" and not hunger and any(p.new_colour for p in found)
            typed = False
    if not dice_read and not typed:
        raise Doubt("I see no dice.")
    faces = [face for face, _ in dice_read]
    count = (
        v5.count(faces, difficulty) if against is None else v5.contest(faces, _opposing(against))
    )
    return RollVerdict(
        count.successes,
        count.skulls,
        count.margin,
        count.outcome,
        count.faces,
        count.headline,
        count.detail,
        question=None if typed else _question(dice_read, pool, new_colour),
    )


def _opposing(against: Given) -> tuple[V5Face, ...]:
    found = text_or_pieces(against, "against", "v5", "d10")
    if not isinstance(found, str):
        raise UnreadableError("against takes typed dice, since a reading may be short of a die.")
    if not (faces := parse_v5(found)):
        raise UnreadableError("against names no dice.")
    return faces


def _face(piece: Piece, hunger: bool) -> V5Face:
    (face,) = parse_v5(piece.label, hunger or (piece.hunger and piece.label.isdigit()))
    return face


def _question(dice: list[tuple[V5Face, bool]], pool: int | None, new_colour: bool) -> str | None:
    """Any die can change the number of successes, so each unsure or missing one matters."""
    seen = counted(len(dice), "die", "dice")
    if pool not in (None, len(dice)):
        return f"I see {seen}, but the pool is {pool}."
    if new_colour:
        return "I cannot tell which are Hunger dice: some are neither black nor red."
    if unsure := [str(face) for face, sure in dice if not sure]:
        return f"I am unsure of {counted(len(unsure), 'die', 'dice')}: {listed(unsure)}."
    return None if pool else f"I see {seen}, but cannot tell if that is all."
