import pytest

from companion.rules.engine.doubt import Doubt, settle
from companion.rules.engine.game import Move, Seen
from companion.rules.engine.inputs import Pieces, Zone

THREE_DICE = Pieces("roll", "Roll", "d6", (Zone("roll", "Roll", 3),))


def roll(*dice, confirmed=False):
    seen = tuple(die if isinstance(die, Seen) else Seen(str(die)) for die in dice)
    return Move("roll", pieces={"roll": seen}, confirmed=confirmed)


def makes_ten(labels):
    return sum(map(int, labels["roll"])) >= 10


def test_an_unsure_piece_that_cannot_matter_is_not_asked_about():
    assert settle(THREE_DICE, roll(6, 6, Seen("2", False, ("3",))), makes_ten) is True


def test_an_unsure_piece_that_matters_is_named():
    with pytest.raises(Doubt, match="not sure of the 2") as asked:
        settle(THREE_DICE, roll(3, 4, Seen("2", False, ("1", "3"))), makes_ten)
    assert (asked.value.zone, asked.value.piece, asked.value.wanted) == ("roll", 2, ("3",))


def test_two_unsure_pieces_that_matter_only_together_are_asked_about():
    unsure = Seen("2", False, ("3",))
    with pytest.raises(Doubt):
        settle(THREE_DICE, roll(4, unsure, unsure), makes_ten)


def test_a_wrong_count_is_a_question():
    with pytest.raises(Doubt, match="I see 2 of 3 dice"):
        settle(THREE_DICE, roll(6, 6), makes_ten)
    with pytest.raises(Doubt, match="I see 4 dice and expected 3"):
        settle(THREE_DICE, roll(6, 6, 1, 1), makes_ten, exact=False)


def test_an_unseen_piece_is_asked_about_only_when_it_matters():
    assert settle(THREE_DICE, roll(6, 6), makes_ten, exact=False) is True
    with pytest.raises(Doubt, match="5 or 6 would change the result"):
        settle(THREE_DICE, roll(2, 3), makes_ten, exact=False)


def test_a_confirmed_move_is_not_asked_about_again():
    assert settle(THREE_DICE, roll(2, 3, confirmed=True), makes_ten) is False
