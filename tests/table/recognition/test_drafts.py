from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.drafts import without_overlap
from tests.staged import reading


def second_photo(have, text, expected, kind="cards"):
    field = Pieces("all", "All", kind, (Zone("all", "All", expected),))
    fresh, question = without_overlap(reading(text, kind), field, have.split())
    return " ".join(piece.label for piece in fresh.pieces), question and question.text


def test_a_card_in_two_photos_is_one_card():
    assert second_photo("AS KH", "KH 2C", None) == ("2C", None)


def test_a_joker_in_two_photos_is_a_question_unless_the_count_settles_it():
    assert second_photo("AS JOKER", "JOKER 2C", 3) == ("2C", None)
    for expected in (4, None):
        fresh, question = second_photo("AS JOKER", "JOKER 2C", expected)
        assert fresh == "2C" and "Both photos show a joker" in question


def test_dice_add_up_and_overlap_is_a_question_unless_the_count_settles_it():
    assert second_photo("3 3", "3 5", 4, "d6") == ("3 5", None)
    assert "counted twice" in second_photo("3 3", "3 5", None, "d6")[1]
