"""A whole poker table from one reading: its boards, its hands, and whether that is beyond doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.api.verdict import Verdict
from companion.errors import CompanionError
from companion.rules.engine.doubt import spell
from companion.rules.engine.game import Move, Seen
from companion.rules.engine.words import listed
from companion.rules.games.poker_night.spread import deal_of, is_whole, read_spread, spread_field
from companion.rules.games.poker_night.state import Shown
from companion.rules.poker.showdown import Deal
from companion.rules.poker.variants import Variant
from companion.table.recognition.grouping.showdown import find_layout
from companion.vision.reading import Piece


@dataclass(frozen=True)
class SortedTable(Verdict):
    deal: Deal
    """Its hands run clockwise."""
    fits: bool
    """It holds a hand, and every board and hand has a number of cards that it may."""
    whole: bool
    """The boards are dealt to the end."""


def sort_table(variant: Variant, pieces: Sequence[Piece]) -> SortedTable:
    field = spread_field(variant)
    layout = find_layout(pieces, field)
    rows, hands = (
        tuple(tuple(piece.label for piece in group) for group in groups)
        for groups in (layout.boards, layout.hands)
    )
    shown, groups = Shown(variant.id, rows, hands), (*layout.boards, *layout.hands)
    whole, question = is_whole(variant, shown), None
    labels = [piece.label for piece in {piece for group in groups for piece in group}]
    if layout.strays:
        alone = listed(spell(card.label) for card in layout.strays)
        question = f"I left out what lies alone: {alone}. Is it part of a hand?"
    elif not layout.certain:
        question = "I guessed which cards lie together. Is this right?"
    elif unsure := [piece for group in groups for piece in group if not piece.sure]:
        question = f"I am not sure of the {spell(unsure[0].label)}."
    elif twice := [label for label in labels if labels.count(label) > 1 or label == "JOKER"]:
        question = f"I see a {spell(twice[0])} that one deck without jokers cannot give."
    elif not whole:
        question = f"I see {len(rows[0])} of {variant.board_size} cards on the board. Is that all?"
    elif len(hands) > 1:
        seen = (tuple(Seen(label, source="photo") for label in group) for group in (*rows, *hands))
        zones = dict(zip((zone.name for zone in field.zones), seen, strict=False))
        try:
            read_spread(variant, Move("show", pieces=zones))
        except CompanionError as error:
            question = str(error).partition(" If not, switch")[0]
    fits = layout.fits and bool(hands) and len(set(labels) - {"JOKER"}) == len(labels)
    return SortedTable(deal_of(variant, shown), fits, whole, question=question)
