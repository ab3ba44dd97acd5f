from random import Random

import pytest

from companion.errors import IllegalMoveError
from companion.pieces import DECK
from companion.rules.engine.sampling import playout
from companion.rules.games.renjie import GAMES
from tests.rules.games.sitting import Sitting

HEARTS = tuple(card for card in DECK if card.endswith("H"))


def solitaire(cards=HEARTS, **options):
    return Sitting(GAMES[0], 1, **options).do("name", cards=tuple(cards))


def test_each_card_is_sent_to_its_side_and_the_dealer_is_topped_up():
    table = solitaire()
    assert table.status == "Card 1 of 5: hearts"
    assert table.do("turn", "KS").verdict == "K♠ to the dealer"
    assert table.do("turn", "2H").verdict == "2♥ to Ann"
    table.do("turn-several", "4H KD 6H 8H 10H")
    assert table.status == "The dealer draws 6 more cards, to hold eight"
    table.do("turn", "AH KC 2C 3D 7S 9S")
    assert table.result.winners == (0,)
    assert table.result.text.endswith("against set of kings")


def test_the_subset_changes_only_after_a_card_is_won():
    table = solitaire().do("turn", "KS")
    with pytest.raises(IllegalMoveError, match="only just after getting one"):
        table.do("name", cards=("AS",))
    table.do("turn", "2H").do("name", cards=("AS", "AH", "AD", "AC", "2D"))
    assert table.status == "Card 2 of 5: aces and 2♦"


def test_a_subset_with_no_card_left_is_refused():
    table = solitaire(["AS"]).do("turn", "AS")
    assert table.actions == ["name"]
    with pytest.raises(IllegalMoveError, match="still in the deck"):
        table.do("name", cards=("AS",))
    with pytest.raises(IllegalMoveError, match="No named card is left"):
        solitaire(["AS"]).do("turn-several", "AS 2C")


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("2H 2H", "Ann already holds it"),
        ("JOKER", "without jokers"),
        ("2S 3S 4S 5S 6S 7S 8S 9S 2H 3H 4H 5H 6H 10S", "stops when you hold five"),
    ],
)
def test_a_card_that_cannot_be_turned_is_refused(cards, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        solitaire().do("turn-several", cards)


@pytest.mark.parametrize(("dealer_ties", "losers"), [(False, ()), (True, (0,))])
def test_the_dealer_may_hold_47_and_equal_hands_tie(dealer_ties, losers):
    royal = ["10H", "JH", "QH", "KH", "AH"]
    others = [card for card in DECK if card not in royal]
    table = solitaire(royal, dealer_ties=dealer_ties).do("turn-several", " ".join(others + royal))
    assert len(table.state.dealer) == 47
    assert (table.result.winners, table.result.losers) == ((), losers)


def test_hands_are_compared_as_they_stand_when_the_deck_runs_out():
    table = solitaire([DECK[-1]]).do("turn-several", " ".join(DECK))
    assert table.result.text == "The dealer wins with royal flush against ace high"


def test_outs_are_off_by_default():
    assert " for Ann in " not in solitaire().do("turn", "KS").shown()
    shown = solitaire(outs=True).do("turn", "KS").shown()
    assert "4 outs for Ann in 51 cards" in shown
    assert "The next card is yours: 25%. The dealer first gets 2.7 on average." in shown


def test_random_games_end_and_conserve_cards():
    for seed in range(30):
        for before, _, state, _ in playout(GAMES[0], ("Ann",), {"outs": seed < 3}, Random(seed)):
            assert sorted(state.hand + state.dealer + state.deck) == sorted(DECK)
            assert set(state.hand) - set(before.hand) <= set(before.wanted)
        assert GAMES[0].result(state)
        assert not state.deck or (len(state.hand) == 5 and len(state.dealer) >= 8)
