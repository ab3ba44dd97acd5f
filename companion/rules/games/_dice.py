"""What the dice games share: the sets of dice a table may own, and their faces."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from companion.pieces import Kind, V5Face
from companion.rules.engine.inputs import HUNGER_D10_LABELS, Option, Pieces, Zone

DiceSet: TypeAlias = Literal["d6", "d10", "v5", "v5-numbered"]

V5_SETS = (
    Option("v5", "V5 symbol dice"),
    Option("v5-numbered", "V5 numbered d10s"),
)


def kind_of(dice: DiceSet) -> Kind:
    return "d10" if dice == "v5-numbered" else dice


def roll_field(dice: DiceSet, label: str, *zones: Zone, hint: str = "") -> Pieces:
    labels = HUNGER_D10_LABELS if dice == "v5-numbered" else ()
    return Pieces("roll", label, kind_of(dice), zones, labels, hint=hint)


def is_hunger(label: str) -> bool:
    return label.startswith("hunger-")


def v5_faces(labels: Iterable[str]) -> tuple[V5Face, ...]:
    """The V5 faces that symbol dice or numbered d10s show."""
    return tuple(
        V5Face.of(int(number), is_hunger(label))
        if (number := label.removeprefix("hunger-")).isdigit()
        else V5Face(label)
        for label in labels
    )


def face_label(dice: DiceSet, number: int, hunger: bool) -> str:
    """The label of a V5 die that landed on this number."""
    if dice == "v5":
        return V5Face.of(number, hunger).value
    return f"hunger-{number}" if hunger else str(number)
