"""Bluff and High Hand with no claim entered, and with public jokers face up."""

import pytest

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Grid
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import begin
from companion.rules.games.calling import BLUFF, HIGH_HAND
from tests.rules.games.sitting import NAMES, Sitting


def hands(sitting):
    [grid] = [b for b in sitting.game.view(sitting.state, None).blocks if isinstance(b, Grid)]
    return grid.rows


def face_up():
    sitting = Sitting(BLUFF)
    sitting.state = begin(BLUFF, NAMES[:2], {"face_up": True})
    return sitting.do("aloud", claim="set of aces", claimant=0)


@pytest.mark.parametrize(("game", "losses"), [(BLUFF, 7), (HIGH_HAND, 5)])
def test_a_whole_game_is_taps_on_the_loser(game, losses):
    sitting = Sitting(game)
    for _ in range(losses - 1):
        assert sitting.do("loser", loser=1, seat=0).verdict == "Bob takes a chip"
        assert sitting.state.dealer == 1
    assert sitting.do("loser", loser=1).verdict == "Bob is out"
    assert sitting.result.text == "Ann wins"


def test_a_player_who_is_out_cannot_lose():
    sitting = Sitting(HIGH_HAND, 3)
    for _ in range(5):
        sitting.do("loser", loser=2)
    with pytest.raises(IllegalMoveError, match="not on offer"):
        sitting.do("loser", loser=2)


def test_turned_up_cards_list_each_kind_in_the_order_of_the_game():
    sitting = Sitting(BLUFF, 3).do("show", "9H 9S 8H 7H 5H JOKER")
    assert [row[:2] for row in hands(sitting)] == [
        ("Straight flush", "9♥"),
        ("Flush", "A♥"),
        ("Set", "9"),
        ("Straight", "9"),
        ("Two pair", "9 and 8"),
        ("Pair", "9"),
        ("High card", "A"),
    ]
    assert hands(sitting)[-2][2] == "8, 7, 5"
    assert "I see" not in sitting.shown() and sitting.actions[0] == "loser"
    assert "What was there" in sitting.do("loser", loser=0).shown() and not sitting.state.shown


def test_the_list_says_what_is_in_doubt():
    sitting = Sitting(BLUFF).do("show", "KS KH? 2C 2C")
    assert hands(sitting) == (("Pair", "K?", ""), ("High card", "K", "2"))
    assert "I see 3 of 4 cards" in sitting.shown() and "not sure of the K♥" in sitting.shown()


def test_a_claim_entered_after_the_cards_is_judged_on_them_unless_they_are_in_doubt():
    sitting = Sitting(BLUFF).do("show", "KS KH 2C 3C").do("aloud", claim="KK", claimant=0)
    assert sitting.verdict == "Bob takes a chip"
    sitting.do("show", "KS KH? 2C 3C 4C").do("aloud", claim="KK", claimant=0)
    assert sitting.actions[0] == "reveal"


@pytest.mark.parametrize(("action", "loser"), [("there", "Bob"), ("not-there", "Ann")])
def test_a_challenge_is_settled_by_eye(action, loser):
    sitting = Sitting(BLUFF).do("claim", claim="KK").do("challenge").do(action)
    assert sitting.verdict == f"{loser} takes a chip"


def test_the_first_form_follows_how_the_last_round_was_played():
    sitting = Sitting(BLUFF)
    assert sitting.actions[0] == "loser"
    assert sitting.do("claim", claim="KK").do("challenge").do("there").actions[0] == "claim"
    assert sitting.do("loser", loser=0).actions[0] == "loser"


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_face_up_joker_that_is_tapped_in_counts_once(confirmed):
    sitting = face_up().do("reveal", "AS 2C 3C 4C JOKER", confirmed=confirmed)
    assert sitting.verdict == "Ann takes a chip"
    assert face_up().do("reveal", "AS 2C 3C JOKER").verdict == "Bob takes a chip"


def test_a_joker_among_a_few_tapped_cards_is_asked_about_only_if_it_matters():
    with pytest.raises(Doubt, match="Was that joker dealt"):
        face_up().do("reveal", "AS JOKER")
    assert face_up().do("reveal", "AS JOKER", confirmed=True).verdict == "Bob takes a chip"
    assert face_up().do("reveal", "AS AD JOKER").verdict == "Bob takes a chip"
