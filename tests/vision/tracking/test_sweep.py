"""Adding up the pieces under a moving camera."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.demo.drawing.table import draw, row
from companion.errors import UnreadableError
from companion.pieces import CARD_LABELS
from companion.vision.load import load_recogniser
from companion.vision.tracking.sweep import Sweep, SweepSettings
from scripts.data.sweeps import Hand, hand_held
from tests.pointed import WideTable, card, die


class Holder:
    """Points at a WideTable, five frames a second."""

    def __init__(self, *pieces, kind="cards", copies=None, **settings):
        self.table, self.time = WideTable(*pieces, kind=kind), 0.0
        self.sweep = Sweep(self.table, copies, SweepSettings(**settings))

    def at(self, *places, blurred=False):
        for x in places:
            self.time += 0.2
            self.progress = self.sweep.add(self.table.frame(x, blurred), self.time)
        return sorted(p.label + ("" if p.sure else "?") for p in self.progress.pieces)


ALONG = range(0, 2001, 125)


def test_cards_stay_counted_after_leaving_and_count_once_on_the_way_back():
    holder = Holder(card("AS", 300), card("KD", 1200), card("7C", 2300))
    assert holder.at(*ALONG) == ["7C", "AS", "KD"]
    assert [mark.label for mark in holder.progress.marks.pieces] == ["7C"]
    assert holder.at(*reversed(ALONG)) == ["7C", "AS", "KD"]


def test_the_total_is_one_picture_with_each_card_where_it_lies():
    holder = Holder(card("AS", 300), card("KD", 1200), card("7C", 2300))
    for piece in holder.table.pieces:
        cv2.circle(holder.table.cloth, piece.keypoints[0].foot, 6, (255, 0, 255), -1)
    holder.at(*ALONG)
    total = holder.sweep.total()
    spots = [piece.keypoints[0].foot for piece in total.reading.pieces]
    assert np.diff([x for x, _ in spots]) == pytest.approx([900, 1100], rel=0.02)
    assert total.joined and total.reading.size == total.image.shape[1::-1]
    for x, y in spots:
        assert total.image[round(y), round(x)].tolist() == pytest.approx((255, 0, 255), abs=40)


@pytest.mark.parametrize("label", ["JOKER", "QH"])
def test_namesakes_that_are_never_in_one_frame_are_told_apart_by_place(label):
    holder = Holder(card(label, 300), card(label, 2300), copies={"QH": 2})
    assert holder.at(*ALONG, *reversed(ALONG)) == [label, label]
    assert holder.sweep.total().twins == ()


def test_a_card_seen_in_two_places_is_unsure_if_the_deck_has_one():
    assert Holder(card("QH", 300), card("QH", 2300)).at(*ALONG) == ["QH?", "QH?"]


def test_a_card_seen_by_one_corner_and_then_by_the_other_is_one_card():
    holder = Holder(card("JOKER", 300))
    holder.at(0, 0)
    holder.table.pieces = [card("JOKER", 350, 190)]
    assert holder.at(0, 0) == ["JOKER"]


def test_with_its_place_lost_a_second_joker_is_a_question_and_other_cards_still_add_up():
    holder = Holder(card("JOKER", 200), card("AS", 400), card("JOKER", 2200), card("KD", 2400))
    assert holder.at(0, 0, 2000, 2000) == ["AS", "JOKER", "KD"]
    total = holder.sweep.total()
    assert total.twins == ("JOKER",) and not total.joined


def test_a_lost_place_is_found_again_by_the_cards():
    holder = Holder(card("JOKER", 200), card("AS", 400), card("JOKER", 1200), card("KD", 1400))
    holder.at(0, 0, 1000, 1000)
    assert holder.at(*range(875, -1, -125)) == ["AS", "JOKER", "JOKER", "KD"]
    assert holder.sweep.total().joined


def test_one_misread_frame_adds_nothing_sure():
    holder = Holder(card("AS", 300))
    holder.at(0, 0, 0, 0)
    holder.table.pieces = [card("AC", 300), card("9D", 500)]
    assert holder.at(0) == ["9D?", "AS?"]
    holder.table.pieces = [card("AS", 300)]
    assert holder.at(0, 0) == ["AS"]


def test_a_card_glimpsed_once_is_asked_about_and_an_unclear_glimpse_is_forgotten():
    holder = Holder(card("AS", 60), card("KD?", 100), card("7C", 500))
    assert holder.at(0, 125, 250) == ["7C", "AS?"]


def test_a_card_outlasts_a_passing_hand_but_not_being_taken_or_swapped():
    holder = Holder(card("AS", 300), card("KD", 500))
    holder.at(0, 0)
    hidden = holder.table.pieces.pop()
    holder.at(0, 0, 0)
    holder.table.pieces.append(hidden)
    assert holder.at(0) == ["AS", "KD"]
    holder.table.pieces = [card("2H", 300)]
    assert holder.at(*[0] * 6) == ["2H"]


def test_a_blurred_frame_is_not_read_and_loses_nothing():
    holder = Holder(card("AS", 300))
    holder.at(0, 0)
    holder.table.rename(0, "AC")
    assert holder.at(0, 0, blurred=True) == ["AS"]
    assert holder.progress.blurred and holder.table.reads == 2


def test_only_a_camera_that_is_held_is_steady():
    holder = Holder(card("AS", 600))
    holder.at(100, 200, 300, 400)
    assert holder.progress.steady == 0
    holder.at(402, 399)
    assert holder.progress.steady == pytest.approx(0.4)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("step", [(30, 0), (0, 30)], ids=["sliding", "spinning"])
def test_a_moving_die_is_never_sure_though_it_keeps_its_face(step, plain):
    holder = Holder(kind="d6")
    if plain:
        holder.table.cloth[:] = 90
    for n in range(6):
        holder.table.pieces = [die("3", 100), die("5", 200 + n * step[0], degrees=n * step[1])]
        read = holder.at(n % 2 * 3)
        assert read[1] == "5?" and len(read) == 2 and holder.progress.moving
    assert holder.sweep.total().reading.pieces[1].alternatives == ()
    assert holder.at(0, 3) == ["3", "5"] and not holder.progress.moving


def test_a_lone_die_that_slides_over_a_plain_cloth_is_not_taken_for_a_shaking_hand():
    holder = Holder(kind="d6")
    holder.table.cloth[:] = 90
    for n in range(6):
        holder.table.pieces = [die("5", 200 + 30 * n)]
        assert holder.at(0) == ["5?"]


def test_dice_at_rest_are_sure_under_a_moving_camera_and_add_up():
    holder = Holder(die("4", 400), die("4", 1300), die("6", 2300), kind="d6")
    assert holder.at(*ALONG) == ["4", "4", "6"]


def test_dice_out_of_sight_are_given_up_when_the_place_is_lost_or_the_roll_is_picked_up():
    holder = Holder(die("4", 400), die("6", 2300), kind="d6")
    assert holder.at(0, 0, 0, 2000, 2000, 2000) == ["6"]
    holder.at(*reversed(ALONG))
    holder.table.pieces.clear()
    assert holder.at(0, 0) == []


def test_memory_stays_bounded():
    holder = Holder(*map(card, CARD_LABELS, range(100, 2600, 150)), most_pieces=10)
    holder.at(*ALONG)
    kept = holder.sweep.kept_bytes
    assert len(holder.at(*reversed(ALONG), *ALONG)) == 10
    assert holder.sweep.kept_bytes < 1.5 * kept
    full = Holder(card("AS", 300), most_bytes=1000)
    with pytest.raises(UnreadableError, match="as much as one sweep holds"):
        full.at(0, 0)
    assert len(full.sweep.total().reading.pieces) == 1


def test_a_detector_without_keypoints_adds_up_too():
    pieces = [replace(each, keypoints=()) for each in (card("AS", 300), card("KD", 2300))]
    assert Holder(*pieces).at(*ALONG) == ["AS", "KD"]


def test_a_drawn_table_is_read_from_a_shaking_hand_and_its_mosaic_reads_the_same():
    labels = ["AS", "JOKER", "10H", "7C", "4S", "QD", "JOKER", "9D"]
    recogniser = load_recogniser("cards")
    sweep = Sweep(recogniser)
    photo = draw(row("cards", labels, 700, 280, 130), (1400, 560))
    for time, frame in hand_held(photo, Hand(window=0.6, rate=4, hold=0.5)):
        sweep.add(frame, time)
    total = sweep.total()
    assert [piece.label for piece in total.reading.pieces] == labels
    assert [piece.label for piece in recogniser.read(total.image).pieces] == labels
