"""Labels are swapped on purpose, so that these hold however well the models read by themselves."""

from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs

from companion.demo.drawing.table import Placed, draw, draw_table, row
from companion.pieces import V5Face
from companion.vision.cards.labels import LABELS
from companion.vision.load import load_recogniser
from companion.vision.reading import confirms
from companion.vision.teaching.indices import TaughtIndices
from companion.vision.teaching.recognisers import lesson_from, taught_recogniser
from scripts.evaluate.dice import draw_roll, matched, true_label
from scripts.evaluate.teaching_trials.dice import V5Set, walk
from tests.odd_cards import SIZE, one_die, table_with


def spread(labels, width=140, angle=12, top=0):
    return table_with(
        *[(each, 130 + 230 * n, 320, width, angle * n) for n, each in enumerate(labels)], top=top
    )


def card_lessons(shown, labels, checked=True):
    image = spread(shown, 170, 3, top=1)
    pieces = load_recogniser("cards").read(image).pieces
    lessons = [lesson_from(image, "cards", *each) for each in zip(pieces, labels, strict=True)]
    return [structs.replace(lesson, checked=checked) for lesson in lessons]


def read(reader, image):
    return [piece.label + "?" * (not piece.sure) for piece in reader.read(image).pieces]


def test_suits_shown_together_are_learned_for_every_rank():
    lessons = card_lessons(["4S", "9H", "KS", "KH"], ["4H", "9S", "KH", "KS"])
    reader, image = taught_recogniser("cards", lessons), spread(["9S", "4H", "7D"])
    assert read(reader, image) == ["9H", "4S", "7D"]
    assert confirms(reader, image, reader.read(image).pieces)


@pytest.mark.parametrize("checked", [True, False])
def test_one_lesson_against_a_sure_reading_only_raises_a_question(checked):
    reader = taught_recogniser("cards", card_lessons(["7H"], ["2H"], checked))
    reading = reader.read(spread(["7H", "QS", "9H"]))
    assert read(reader, spread(["7H", "QS", "9H"])) == ["2H?", "QS", "9H"]
    assert reading.pieces[0].alternatives[0][0] == "7H"


def test_corrections_that_nobody_checked_never_make_a_sure_reading():
    lessons = card_lessons(["4S", "4H"], ["4H", "4S"], checked=False)
    assert read(taught_recogniser("cards", lessons), spread(["4S", "4H"])) == ["4H?", "4S?"]


def test_an_index_can_be_taught_as_a_joker():
    lessons = card_lessons(["3C", "8D"], ["JOKER", "8D"])
    assert read(taught_recogniser("cards", lessons), spread(["8D", "3C"])) == ["8D", "JOKER"]


@pytest.mark.parametrize(("rank", "settled"), [("4", True), ("9", False)])
def test_a_doubtful_suit_is_settled_only_where_a_rank_shows_the_taught_deck(rank, settled):
    corner_reader, image = load_recogniser("cards").corner_reader, spread([f"{rank}S"])
    indices = TaughtIndices(corner_reader.reader, card_lessons(["4S", "4C"], ["4S", "4C"]))
    odds = np.zeros(len(LABELS), np.float32)
    odds[[LABELS.index(f"{rank}S"), LABELS.index(f"{rank}C")]] = 0.9, 0.1
    corners = [replace(each, odds=odds) for each in corner_reader.corners(image)]
    amended, _ = indices.amend(corners, image)
    assert any(each.odds.max() > odds.max() for each in amended) == settled


def test_true_lessons_change_no_other_card():
    shown = ["6C", "QS", "10D", "AH"]
    reader = taught_recogniser("cards", card_lessons(shown, shown))
    image = draw_table("cards", ["6S", "9C", "QC", "10H", "AD", "8S", "JOKER", "2D"], (1280, 720))
    assert read(reader, image) == read(load_recogniser("cards"), image)
    assert reader.read(np.zeros((*SIZE[::-1], 3), np.uint8)).pieces == ()


def die_lessons(kind, names, photo=one_die):
    lessons = []
    for shown, label in names.items():
        image = photo(shown, kind=kind)
        (die,) = load_recogniser(kind).read(image).pieces
        lessons.append(lesson_from(image, kind, die, label))
    return lessons


def roll(kind, labels):
    dice = row(kind, labels, 480, 320, 84)
    return draw(
        [Placed(kind, d.label, d.x, d.y, d.width, 50 * n) for n, d in enumerate(dice)], SIZE
    )


@pytest.mark.parametrize(
    ("kind", "one", "other", "third"),
    [("v5", "success", "critical", "hunger-skull"), ("d6", "2", "3", "5"), ("d10", "6", "9", "4")],
)
def test_two_faces_are_learned_and_the_rest_are_read_as_before(kind, one, other, third):
    reader = taught_recogniser(kind, die_lessons(kind, {one: other, other: one}))
    assert read(reader, roll(kind, [one, other, third, one])) == [other, one, third, other]


def test_one_face_taught_against_a_sure_reading_only_raises_a_question():
    reader = taught_recogniser("d6", die_lessons("d6", {"4": "6"}))
    assert read(reader, roll("d6", ["4", "1"])) == ["6?", "1"]


def test_the_walk_learns_which_colour_is_hunger():
    swapped = {
        "blank": "hunger-blank",
        "success": "hunger-success",
        "hunger-blank": "blank",
        "hunger-success": "success",
    }
    reader = taught_recogniser("v5", die_lessons("v5", swapped))
    assert read(reader, roll("v5", list(swapped))) == list(swapped.values())


def test_the_walk_teaches_symbols_that_the_model_has_never_seen():
    rng = np.random.default_rng([55, 2])
    dice = V5Set(rng, invented=True)
    lessons = walk(rng, dice)
    assert [lesson.label for lesson in lessons] == list(V5Face)
    rolls = [draw_roll(rng, "v5", 90, 10, dice=dice, count=12) for _ in range(2)]

    def right(reader):
        return sum(
            die is not None and piece is not None and piece.label == true_label("v5", die)
            for image, truths in rolls
            for die, piece in matched(truths, list(reader.read(image).pieces))
        )

    assert right(load_recogniser("v5")) < 22 <= right(taught_recogniser("v5", lessons))
