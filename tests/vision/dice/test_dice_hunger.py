from dataclasses import replace

import pytest

from companion.vision.dice.hunger import with_hunger
from companion.vision.reading import Piece, Reading

BLACK, RED, BLUE, WHITE = (32, 30, 34), (170, 30, 36), (40, 70, 190), (220, 220, 210)
ORANGE = (235, 130, 25)


def roll(kind, *dice):
    pieces = (Piece(label, 0.999, True, (0, 0, 9, 9), colour=colour) for label, colour in dice)
    return Reading(kind, tuple(pieces), (9, 9))


def told(reading):
    return [(piece.label, piece.sure) for piece in reading.pieces]


@pytest.mark.parametrize(
    ("black", "red"),
    [(BLACK, RED), ((52, 38, 24), (190, 50, 20)), ((12, 11, 13), (62, 12, 14))],
    ids=["daylight", "warm lamp", "dim"],
)
def test_red_is_hunger_by_default(black, red):
    reading = with_hunger(roll("v5", ("critical", black), ("blank", red)))
    assert told(reading) == [("critical", True), ("hunger-blank", True)]


def test_a_tapped_colour_covers_its_dice_in_light_and_shade_and_can_be_changed():
    dice = roll("v5", ("success", BLUE), ("critical", (24, 42, 120)), ("success", RED))
    blue = with_hunger(with_hunger(dice), BLUE)
    assert told(blue) == [("hunger-success", True), ("hunger-critical", True), ("success", False)]
    assert [piece.hunger for piece in with_hunger(blue, RED).pieces] == [False, False, True]


@pytest.mark.parametrize("colour", [ORANGE, (220, 90, 20), (230, 120, 170), (120, 40, 150), WHITE])
@pytest.mark.parametrize("company", [[], [BLACK], [BLACK, RED]])
def test_any_other_colour_is_new_until_the_table_has_shown_it(colour, company):
    for kind, label in (("v5", "success"), ("d10", "7")):
        dice = roll(kind, *((label, each) for each in (colour, *company)))
        assert [die.new_colour for die in with_hunger(dice).pieces] == [True] + [False] * len(
            company
        )
        assert with_hunger(dice).pieces[0].sure == (kind == "d10"), "a number is no less sure"
        for hunger in (True, False):
            die = with_hunger(dice, shown=[(RED, True), (colour, hunger)]).pieces[0]
            assert (die.hunger, die.sure, die.new_colour) == (hunger, True, False)


@pytest.mark.parametrize("colour", [(22, 28, 58), (22, 50, 30)])
def test_navy_and_dark_green_do_not_pass_for_black(colour):
    assert with_hunger(roll("v5", ("success", colour), ("success", RED))).pieces[0].new_colour


def test_a_roll_may_hold_only_one_of_the_colours():
    assert not with_hunger(roll("d10", ("3", BLACK)), BLUE).pieces[0].hunger
    assert with_hunger(roll("d10", ("3", (45, 75, 180))), BLUE).pieces[0].hunger


def test_a_skull_on_a_regular_die_is_a_question():
    assert told(with_hunger(roll("v5", ("hunger-skull", BLACK)))) == [("hunger-skull", False)]


def test_coloured_dice_with_no_red_one_are_unsure_until_a_tap():
    reading = with_hunger(roll("v5", ("success", BLUE), ("success", BLACK)))
    assert told(reading) == [("success", False), ("success", True)]


def test_a_doubted_face_stays_unsure_and_its_runners_up_follow_its_colour():
    (piece,) = roll("v5", ("success", RED)).pieces
    piece = replace(piece, confidence=0.6, sure=False, alternatives=(("critical", 0.3),))
    (piece,) = with_hunger(Reading("v5", (piece,), (9, 9)), RED).pieces
    assert (piece.sure, piece.alternatives) == (False, (("hunger-critical", 0.3),))


def test_pipped_dice_are_never_hunger_dice():
    reading = roll("d6", ("3", RED))
    assert with_hunger(reading, RED) == reading
