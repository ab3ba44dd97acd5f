"""The 27-card trick: three deals move a card to any position, by counting in base 3."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.errors import IllegalMoveError
from companion.pieces import DECK, Card
from companion.rules.engine.display import Banner, Face, faces
from companion.rules.engine.inputs import Number
from companion.rules.engine.words import counted
from companion.rules.games.tricks.guide import Finding, Look, State, Step, Trick, trick_box

_CARDS = 27
_PLACES = ("on top", "in the middle", "at the bottom")
_DEALS = ("First", "Second", "Third")


def plan(position: int) -> tuple[int, ...]:
    """Where the named pile goes in the face-down packet after each deal: 0 top, 2 bottom."""
    if not 1 <= position <= _CARDS:
        raise IllegalMoveError(f"The position is from 1 to {_CARDS}, not {position}.")
    return tuple((position - 1) // 3**deal % 3 for deal in range(len(_DEALS)))


class TwentySeven(Trick):
    about = trick_box(
        "27-cards",
        "27 cards",
        "A spectator thinks of a card and a number. After three deals, the card is at that number.",
        "You need any 27 different cards, and no preparation.",
        ("2C", "7H"),
    )

    def steps(self, state: State) -> Sequence[Step]:
        steps = [
            Step(
                "A card and a number",
                "Count off 27 cards. The spectator remembers one, shuffles, and names a number "
                "from 1 to 27.",
                number=Number("position", "Their number", 1, _CARDS),
            )
        ]
        for deal, name in enumerate(_DEALS):
            place = _PLACES[plan(state.number)[deal]] if state.number else "where the number says"
            steps += (
                Step(
                    f"{name} deal",
                    "From the top of the face-down packet, deal three piles face "
                    "up, a card to each in turn. Ask which pile holds their card.",
                    _look(deal, state.remembered),
                ),
                Step(
                    f"Their pile goes {place}",
                    "Square each pile without changing its order, and turn it face down. Stack "
                    f"them with their pile {place}.",
                ),
            )
        number = f"card {state.number}" if state.number else "the card at their number"
        card = f" It is the {state.card.spoken}." if state.card else " It is theirs."
        return (*steps, Step("Reveal", f"Count down from the top, and turn over {number}.{card}"))


def _look(deal: int, suspects: tuple[Card, ...]) -> Look | None:
    """Each deal spreads the suspects evenly, so the named pile keeps 9, then 3, then 1."""
    if deal and not suspects:
        return None
    among, due = suspects if deal else DECK, _CARDS // 3 ** (deal + 1)

    def find(cards: tuple[Card, ...]) -> Finding:
        kept = tuple(card for card in among if card in cards)
        if len(kept) != due:
            if not deal:
                raise IllegalMoveError(f"A pile has nine cards, not {len(kept)}.")
            raise IllegalMoveError(
                f"This pile should hold {counted(due, 'card')} of the {len(among)} that are left, "
                f"not {len(kept)}. Show only their pile; if it is so, a pile changed its order."
            )
        if due > 1:
            return Finding(Banner(f"One of these {due}"), faces(kept), remember=kept)
        banner = Banner(f"The {kept[0].spoken}", "It alone was in all three piles.", "good")
        return Finding(banner, (Face(kept[0], "hit"),), names=kept[0])

    def example(random: Random) -> list[Card]:
        return random.sample(among, due)

    # No count is expected, or the camera would take the first nine cards dealt for the pile.
    return Look("Their pile, alone", find, example, among=among)
