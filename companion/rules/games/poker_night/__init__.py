"""The ten poker variants, each on its own or as a dealer's-choice night with one ledger."""

from companion.rules.games.poker_night.about import DEALERS_CHOICE, box
from companion.rules.games.poker_night.game import PokerNight
from companion.rules.poker.variants import VARIANTS

GAMES = (
    PokerNight(DEALERS_CHOICE),
    *(PokerNight(box(variant), variant.id) for variant in VARIANTS.values()),
)
