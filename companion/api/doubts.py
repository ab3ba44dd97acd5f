"""Whether a verdict on several groups of cards would survive another reading of them."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from companion.api.given import Cards
from companion.pieces import Card
from companion.rules.engine.doubt import Doubt, Labels, settle
from companion.rules.engine.game import Move
from companion.rules.engine.inputs import Pieces, Zone
from companion.rules.engine.words import counted

Groups: TypeAlias = Mapping[str, tuple[Cards, int | None]]
"""By name, some cards and how many there should be, if that is known."""
Held: TypeAlias = Mapping[str, tuple[Card, ...]]


def as_read(groups: Groups) -> Held:
    return {name: cards.cards for name, (cards, _) in groups.items()}


def question_about(groups: Groups, ruling: Callable[[Held], object]) -> str | None:
    """What to ask, unless every count is right and no unsure card could change the ruling."""
    zones = [
        Zone(name, name, None if cards.typed else count) for name, (cards, count) in groups.items()
    ]
    move = Move("judge", pieces={name: cards.seen for name, (cards, _) in groups.items()})

    def on_labels(labels: Labels) -> object:
        return ruling({name: tuple(map(Card, held)) for name, held in labels.items()})

    try:
        settle(Pieces("cards", "Cards", "cards", tuple(zones)), move, on_labels, anything=True)
    except Doubt as doubt:
        return str(doubt)
    for name, (cards, count) in groups.items():
        if count is None and not cards.typed:
            seen = counted(len(cards.seen), "card")
            return f"{name}: I see {seen}, but cannot tell if that is all."
    return None
