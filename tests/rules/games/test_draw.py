from random import Random

import pytest
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.sampling import playout
from companion.rules.games.draw import GAMES
from tests.rules.games.sitting import NAMES, Sitting


def duel(ann, bob, **options):
    return Sitting(GAMES[0], **options).do("draw", ann, bob)


def with_piles(table, seat, deck, pile=0):
    sides = list(table.state.sides)
    sides[seat] = replace(sides[seat], deck=deck, pile=pile)
    table.state = replace(table.state, sides=tuple(sides))
    return table


def piles(table, seat=0):
    return table.state.sides[seat].deck, table.state.sides[seat].pile


def test_the_worse_hand_acts_and_is_told_why():
    table = duel("7H", "KS")
    assert table.status == "Ann draws or folds: seven high is behind king high"
    assert table.do("draw", "KD").status.endswith("both have king high, and Bob lacks a kicker")
    assert table.do("draw", "2C").status.endswith("Bob's other cards are lower")
    with pytest.raises(IllegalMoveError, match="worse hand acts, and that is Bob's"):
        table.do("fold", seat=0)


def test_the_same_card_on_both_sides_is_a_tie_and_both_draw():
    table = duel("9H", "9H")
    assert table.actions == ["draw"]
    with pytest.raises(IllegalMoveError, match="Only the worse hand may fold"):
        table.do("fold")
    assert table.do("draw", "JOKER", "AS").status.startswith("Bob draws or folds: ace high is")


def test_four_of_a_suit_in_a_row_are_only_a_high_card():
    table = duel("2H", "AS").do("draw", "3H").do("draw", "4H").do("draw", "5H")
    assert table.status == "Ann draws or folds: five high is behind ace high"
    assert table.do("draw", "6H").status.endswith("straight flush")


def test_the_camera_is_told_of_both_hands_when_one_player_draws():
    assert duel("7H", "KS").prompt("draw").pieces.zones[0].known == ("7H", "KS")


@pytest.mark.parametrize(("variant", "points"), [("classic", 6), ("a", 5), ("b", 5)])
def test_folds_give_the_points_that_win(variant, points):
    table = Sitting(GAMES[0], variant=variant)
    for point in range(points):
        assert table.result is None
        assert table.do("draw", DECK[point + 1], DECK[point]).do("fold").verdict == "A point to Ann"
    assert (table.result.winners, table.result.scores) == ((0,), (points, 0))


def test_a_deck_holds_each_card_once_and_two_jokers():
    table = duel("7H", "KS").do("fold")
    with pytest.raises(IllegalMoveError, match="Ann's deck has one 7♥"):
        table.do("draw", "7H", "2C")
    table.do("draw", "JOKER", "JOKER").do("draw", "JOKER", "JOKER")
    with pytest.raises(IllegalMoveError, match="two jokers"):
        table.do("draw", "JOKER", "2C")
    with pytest.raises(IllegalMoveError, match="without jokers"):
        duel("JOKER", "2C", variant="a")


def test_running_out_loses_when_a_card_must_be_turned():
    table = with_piles(duel("7H", "KS"), 0, deck=0)
    assert (table.result, table.actions) == (None, ["fold"])
    assert table.do("fold").result.text == "Bob wins: Ann has run out of cards"
    assert with_piles(duel("7H", "7H"), 1, deck=0).result.winners == (0,)
    assert with_piles(with_piles(duel("7H", "7H"), 1, 0), 0, 0).result.winners == ()


def test_an_unsure_card_is_asked_about_with_its_runner_ups():
    with pytest.raises(Doubt) as raised:
        duel("2H", "KS").do("draw", "7C?7S")
    assert raised.value.wanted == ("7S",)


def test_variant_a_plays_one_of_three():
    table = duel("2H", "KS", variant="a")
    assert piles(table) == (51, 0)
    assert piles(table.do("draw", "3H")) == (48, 2)
    with pytest.raises(IllegalMoveError, match="plays one card"):
        table.do("draw", "4H 5H", confirmed=True)


def test_variant_b_plays_up_to_three_but_opens_with_one():
    with pytest.raises(Doubt):
        duel("2H 3H", "KS", variant="b")
    table = duel("2H", "KS", variant="b")
    assert piles(table.do("draw", "3H 4H")) == (48, 1)
    with pytest.raises(IllegalMoveError, match="1 to 3 cards"):
        table.do("draw", "5H 6H 7H 8H")


@pytest.mark.parametrize(
    ("before", "after"), [((3, 10), (12, 0)), ((1, 10), (8, 2)), ((2, 0), (1, 0))]
)
def test_the_side_pile_becomes_the_deck(before, after):
    table = with_piles(duel("2H", "KS", variant="a"), 0, *before).do("draw", "3H")
    assert piles(table) == after
    assert "shuffles the side pile" in table.outcome.text


def test_outs_are_off_by_default_and_count_only_unseen_cards():
    assert "out" not in duel("QH", "KS").shown().replace("outcome", "")
    # Three queens and two jokers pair her; any of eight aces and kings leads.
    assert "13 outs in 53 unseen cards: 25%" in duel("QH", "KS", outs=True).shown()
    assert "11 outs in 51 unseen cards: 53%" in duel("QH", "KS", outs=True, variant="a").shown()


@pytest.mark.parametrize("variant", ["classic", "a", "b"])
def test_random_games_end_and_conserve_cards(variant):
    for seed in range(12):
        for *_, state, _ in playout(GAMES[0], NAMES[:2], {"variant": variant}, Random(seed)):
            for seat, side in enumerate(state.sides):
                assert min(side.deck, side.pile) >= 0
                assert side.deck + side.pile == len(state.unseen(seat))
                played = len(side.hand) + len(side.discards)
                assert played + side.deck + side.pile == (54 if variant == "classic" else 52)
        assert GAMES[0].result(state)
