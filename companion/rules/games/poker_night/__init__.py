"""A poker night of any of the variants on one ledger."""

from companion.rules.games.poker_night.about import DEALERS_CHOICE, POKER, box
from companion.rules.games.poker_night.game import PokerNight
from companion.rules.poker.variants import VARIANTS

GAMES = (
    PokerNight(POKER),
    PokerNight(DEALERS_CHOICE),
    *(PokerNight(box(variant), variant.id) for variant in VARIANTS.values()),
)
