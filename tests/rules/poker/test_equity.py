from itertools import combinations
from random import Random

import pytest

from companion.errors import IllegalMoveError
from companion.pieces import DECK, Card
from companion.rules.games.poker_night.sampling import random_spread
from companion.rules.games.poker_night.spread import deal_of, one_pot
from companion.rules.games.poker_night.state import Shown
from companion.rules.poker.equity import equity
from companion.rules.poker.showdown import Deal, show_down
from companion.rules.poker.variants import VARIANTS
from scripts.bench.odds import pokerkit_share

HOLDEM = VARIANTS["holdem"]
WITH_OPTIONS = [
    *VARIANTS.values(),
    VARIANTS["scrotum"].with_options("omaha"),
    VARIANTS["magnet"].with_options(empty_is_dead=True),
]


def deal(board, *hands):
    def cards(text):
        return tuple(map(Card, text.split()))

    return Deal(hands, dict(enumerate(map(cards, hands))), (cards(board),))


def shown(variant, seed, stage):
    zones = {
        n: tuple(s.label for s in z) for n, z in random_spread(variant, 3, Random(seed)).items()
    }
    rows = tuple(cards[:stage] for name, cards in zones.items() if "hand" not in name)
    return Shown(variant.id, rows, tuple(cards for name, cards in zones.items() if "hand" in name))


@pytest.mark.parametrize("seed", range(5))
def test_a_turn_agrees_with_pokerkit(seed):
    cards = Random(seed).sample(DECK, 8)
    table = deal(" ".join(cards[:4]), " ".join(cards[4:6]), " ".join(cards[6:]))
    odds = equity(HOLDEM, table)
    assert (odds.exact, odds.run_outs) == (True, 44)
    assert odds.shares[0] == pytest.approx(pokerkit_share(table))


def test_a_flop_is_exact_and_before_it_the_odds_are_a_marked_sample():
    flop = equity(HOLDEM, deal("2H 7H 9C", "AH KH", "QS QD"))
    assert (flop.exact, flop.run_outs) == (True, 990)
    assert flop.shares[0] == pytest.approx(pokerkit_share(deal("2H 7H 9C", "AH KH", "QS QD")))
    early = equity(HOLDEM, deal("", "AS AD", "KH KC"))
    assert not early.exact and early.shares[0] == pytest.approx(0.8126, abs=early.margin)
    assert early == equity(HOLDEM, deal("", "AS AD", "KH KC"))


@pytest.mark.parametrize("variant", WITH_OPTIONS, ids=lambda variant: variant.id)
def test_the_last_cards_share_the_pot_as_their_showdowns_would(variant):
    rows, pot = variant.boards + variant.magnet, 5040
    for seed in range(12 if rows > 1 else 3):
        table = shown(variant, seed, variant.board_size - (rows == 1))
        seen = {label for cards in (*table.rows, *table.hands) for label in cards}
        ends = list(combinations(sorted(set(DECK) - seen), rows == 1))
        paid = [0, 0, 0]
        for more in ends:
            whole = Shown(variant.id, tuple((*row, *more) for row in table.rows), table.hands)
            payouts = show_down(variant, deal_of(variant, whole), one_pot(whole, pot)).payouts
            paid = [a + b / pot / len(ends) for a, b in zip(paid, payouts, strict=True)]
        known = deal_of(variant, table)
        assert list(equity(variant, known).shares.values()) == pytest.approx(paid)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_has_odds_before_the_flop(variant):
    odds = equity(variant, deal_of(variant, shown(variant, 0, 0)))
    assert not odds.exact and sum(odds.shares.values()) == pytest.approx(1)


def test_a_board_that_no_street_leaves_is_refused():
    with pytest.raises(IllegalMoveError, match="3, 4 or 5 cards, not 2"):
        equity(HOLDEM, deal("2H 7H", "AH KH", "QS QD"))
