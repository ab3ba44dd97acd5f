"""What is an event and what is not, with a recogniser that makes no mistakes of its own."""

from dataclasses import replace

import cv2
import pytest

from companion.demo.drawing.table import Placed, row
from companion.vision.tracking import Watcher
from scripts.data.films.evenings import DISTURBANCES
from scripts.data.films.film import Film
from scripts.data.films.shots import Hand
from tests.oracle import SMALL, Oracle

CARDS = row("cards", ["AS", "KD", "7C"], 384, 216, 84)
DICE = [Placed("d6", face, 200 + 130 * n, 150 + 60 * n, 40, 20 * n) for n, face in enumerate("256")]


class Watched:
    def __init__(self, kind, seed=0, **film):
        self.film = Film(kind, seed, SMALL, **film)
        self.oracle = Oracle(self.film)
        self.watcher = Watcher(self.oracle)

    def scenes(self, every=1):
        """The events in what has been filmed since the last call."""
        frames = [
            (n % every == 0 and self.watcher.feed(*f)) for n, f in enumerate(self.oracle.frames())
        ]
        return [scene for scene in frames if scene and scene.event]

    def events(self):
        return [" ".join(sorted(p.label for p in scene.reading.pieces)) for scene in self.scenes()]

    def show(self, *pieces, seconds=0.8):
        """A cut to these pieces, with no hand seen."""
        self.film.now = replace(self.film.now, pieces=pieces)
        self.film.wait(seconds)


@pytest.fixture
def dice():
    watched = Watched("d6", seed=1)
    watched.film.throw(DICE)
    assert watched.events() == ["2 5 6"]
    return watched


@pytest.fixture
def cards():
    watched = Watched("cards")
    watched.film.lay(*CARDS)
    assert watched.events() == ["7C AS KD"]
    return watched


@pytest.mark.parametrize("disturb", DISTURBANCES)
@pytest.mark.parametrize("pieces", ["dice", "cards"])
def test_a_disturbance_scores_nothing_and_loses_nothing(pieces, disturb, request):
    watched = request.getfixturevalue(pieces)
    before = {seen.id for seen in watched.watcher.scene.sightings}
    disturb(watched.film)
    assert watched.events() == []
    assert {seen.id for seen in watched.watcher.scene.sightings} == before


def test_a_still_table_is_never_read(dice):
    dice.oracle.regions.clear()
    dice.film.wait(2)
    assert dice.events() == [] and dice.oracle.regions == []


def test_only_the_part_that_changed_is_read(cards):
    cards.oracle.regions.clear()
    cards.film.lay(Placed("cards", "2H", 660, 100, 84))
    assert cards.events() == ["2H 7C AS KD"]
    assert all(x1 > 500 for x1, _, _, _ in cards.oracle.regions)  # the others end at 550


@pytest.mark.parametrize("pause", [0, 0.8])
def test_the_same_values_rolled_again_count(dice, pause):
    dice.film.roll(["2", "5", "6"], pause=pause)
    [scene] = dice.scenes()
    assert not any(seen.doubtful for seen in scene.sightings)
    assert scene.time == pytest.approx(dice.film.events[-1].time, abs=0.15)


def test_dice_that_went_and_came_back_exactly_as_they_lay_are_a_doubtful_roll(dice):
    dice.film.throw(DICE, pause=0.8)
    [scene] = dice.scenes()
    assert [seen.doubtful for seen in scene.sightings] == [True] * 3


def test_a_hand_may_rest_on_a_roll_for_longer_than_anything_stays_known(dice):
    dice.film.cover(5)
    assert dice.events() == []


@pytest.mark.parametrize(("top", "skin"), [(1, 1), (3, 2)])
@pytest.mark.parametrize("pieces", [DICE[1:2], CARDS[1:2]])
def test_a_hand_the_colour_of_the_table_is_not_bare_table(top, skin, pieces):
    watched = Watched(pieces[0].kind, seed=top)
    watched.show(*pieces)
    hand = Hand(complex(pieces[0].x, pieces[0].y), -1.2, 130, skin)
    watched.film.shots += [replace(watched.film.now, hand=hand)] * 12
    watched.film.wait(0.8)
    assert len(watched.events()) == 1


@pytest.mark.parametrize("real", [False, True])
def test_an_unsure_piece_beside_a_hand_is_believed_only_if_it_outlasts_the_hand(cards, real):
    extra = Placed("cards", "2H", 640, 216, 84)
    cards.oracle.tamper = lambda pieces: [replace(p, sure=p.label != "2H") for p in pieces]
    hand = Hand(complex(700, 330), -1.6, 70, 0)
    cards.film.shots += [replace(cards.film.now, pieces=(*CARDS, extra), hand=hand)] * 12
    assert cards.events() == []
    cards.show(*CARDS, *[extra] * real)
    assert cards.events() == ["2H 7C AS KD"] * real


def test_a_die_that_was_missed_and_is_found_beside_a_hand_is_no_new_roll():
    watched = Watched("d6")
    watched.oracle.tamper = lambda dice: [die for die in dice if die.label != "6"]
    watched.film.throw(DICE)
    assert watched.events() == ["2 5"]
    watched.oracle.tamper = lambda dice: dice
    hand = Hand(complex(DICE[2].x + 50, DICE[2].y + 30), -0.8, 70, 0)
    watched.film.shots += [replace(watched.film.now, hand=hand)] * 12
    assert watched.events() == [] and len(watched.watcher.scene.sightings) == 3


def test_a_bumped_die_is_no_roll_and_a_die_knocked_over_is_doubtful(dice):
    dice.show(replace(DICE[0], x=DICE[0].x + 25, angle=30), *DICE[1:])
    assert dice.events() == []
    dice.show(replace(DICE[0], label="3"), *DICE[1:])
    [scene] = dice.scenes()
    assert [seen.piece.label for seen in scene.sightings if seen.doubtful] == ["3"]


@pytest.mark.parametrize("step", [11, 90])
def test_dice_that_slide_together_with_their_tray_are_no_roll(dice, step):
    dice.show(*(replace(die, y=die.y + step) for die in DICE))
    assert dice.events() == [] and len(dice.watcher.scene.sightings) == 3


def test_a_die_that_lands_on_the_place_of_one_much_like_it_is_one_die():
    watched = Watched("d6", seed=1)
    watched.film.throw([Placed("d6", "3", 300, 200, 40, 10)])
    watched.film.throw([Placed("d6", "2", 300, 200, 40, 10), DICE[2]])
    watched.film.shake()
    assert watched.events() == ["3", "2 6"] and len(watched.watcher.scene.sightings) == 2


def test_a_card_that_goes_out_of_focus_keeps_its_label(cards):
    cards.oracle.tamper = lambda pieces: [replace(piece, label="2H") for piece in pieces]
    cards.film.wait(1)
    cards.watcher.look_again()
    for image, time in cards.oracle.frames():
        cv2.GaussianBlur(image, (0, 0), 1.5, dst=image)
        cards.watcher.feed(image, time)
    assert sorted(piece.label for piece in cards.watcher.scene.pieces) == ["7C", "AS", "KD"]


def test_dice_lying_there_at_the_start_are_doubtful():
    watched = Watched("d6")
    watched.film.shots.clear()
    watched.show(*DICE)
    [scene] = watched.scenes()
    assert all(seen.doubtful for seen in scene.sightings)


def test_a_card_under_a_resting_hand_stays_known_while_another_is_turned_up(cards):
    resting = replace(cards.film.now, hand=Hand(complex(CARDS[1].x, 230), -1.5, 130, 0))
    new = Placed("cards", "2H", 690, 216, 84)
    cards.film.shots += [resting] * 9 + [replace(resting, pieces=(*CARDS, new))] * 9
    assert cards.events() == ["2H 7C AS KD"]


def test_cards_piled_on_one_another_add_up_until_they_are_swept_away():
    watched = Watched("cards")
    for n, label in enumerate(["AS", "KD", "7C"]):
        watched.film.lay(Placed("cards", label, 380, 210 + 4 * n, 84, 9 * n))
    watched.film.sweep()
    watched.film.lay(Placed("cards", "2H", 380, 210, 84))
    assert watched.events() == ["AS", "AS KD", "7C AS KD", "2H"]


def test_a_moved_card_is_the_same_card_and_a_removed_one_is_gone(cards):
    before = {seen.id for seen in cards.watcher.scene.sightings}
    cards.show(replace(CARDS[0], x=90, y=90, angle=40), *CARDS[1:])
    assert cards.events() == []
    assert {seen.id for seen in cards.watcher.scene.sightings} == before
    cards.show(*CARDS[1:])
    assert cards.events() == ["7C KD"]


def test_a_fidgeting_hand_does_not_hold_up_the_rest_of_the_table(dice):
    dice.film.fidget()
    dice.film.wait(1.5)
    dice.film.roll(["1", "4"], (300, 60, 700, 300))
    [scene] = dice.scenes()
    assert sorted(piece.label for piece in scene.reading.pieces) == ["1", "4"]


@pytest.mark.parametrize("fidget", [False, True])
def test_a_roll_is_read_whole_though_one_die_tumbles_on_where_a_hand_has_been(dice, fidget):
    dice.film.fidget(fidget)
    dice.film.wait(1.2)
    first, last = Placed("d6", "1", 650, 80, 40), Placed("d6", "4", 400, 120, 40)
    for frame in range(24):
        rolling = replace(last, angle=40 * frame, x=400 + 9 * (frame % 3))
        dice.show(*[first] * (frame > 14), rolling, seconds=1 / 15)
    dice.show(first, last, seconds=2)
    assert dice.events() == ["1 4"]


def test_motion_in_an_area_that_is_left_out_is_not_heeded(dice):
    dice.watcher.confine(never=[(0, 0.6, 0.25, 1)])
    dice.film.fidget()
    dice.film.wait(1)
    dice.scenes()
    dice.show(Placed("d6", "1", 600, 90, 40), seconds=0.6)  # too soon, were the hand heeded
    assert dice.events() == ["1"]


@pytest.mark.parametrize(("sure", "believed"), [(False, True), (True, False)])
def test_one_frame_in_three_is_outvoted_but_a_sure_one_leaves_doubt(sure, believed):
    watched = Watched("d6")
    lies = [lambda die: replace(die, label="1", sure=sure, confidence=0.9)]
    watched.oracle.tamper = lambda dice: [lies.pop()(die) if lies else die for die in dice]
    watched.film.throw(DICE[:1])
    [scene] = watched.scenes()
    [die] = scene.reading.pieces
    assert (die.label, die.sure, die.alternatives[0][0]) == ("2", believed, "1")


@pytest.mark.parametrize("missed", [0, 1])
def test_a_die_that_the_first_reading_misses_is_searched_for_again(missed):
    watched = Watched("d6")
    watched.scenes()
    watched.oracle.regions.clear()
    watched.oracle.confirms = lambda image, dice: True
    watched.oracle.tamper = lambda dice: dice[missed * (len(watched.oracle.regions) == 1) :]
    watched.film.throw(DICE)
    assert watched.events() == ["2 5 6"]
    assert len(watched.oracle.regions) == 1 + missed


def test_a_camera_with_two_frames_a_second_still_reports_each_roll():
    watched = Watched("d6")
    watched.oracle.tamper = lambda dice: [replace(die, sure=False) for die in dice]
    for count in (1, 3):
        watched.show(*DICE[3 - count :], seconds=1.5)
    assert [len(scene.sightings) for scene in watched.scenes(every=7)] == [1, 3]


@pytest.mark.parametrize("top", [0, 1])
def test_a_hand_held_camera_still_gives_each_roll_once(top):
    watched = Watched("d6", seed=top)
    watched.film.tremble()
    watched.film.wait(1.5)
    for _ in range(2):
        watched.film.roll(["2", "5", "6"])
        watched.film.wait(1.5)
    assert watched.events() == ["2 5 6"] * 2


def test_heavy_noise_in_poor_light_does_not_keep_the_table_from_settling():
    watched = Watched("d6", noise=12)
    watched.film.now = replace(watched.film.now, light=(0.4, 0.4, 0.4))
    watched.film.wait(1.5)
    watched.film.throw(DICE)
    assert watched.events() == ["2 5 6"]
