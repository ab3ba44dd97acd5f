"""Zones and counted dice when the camera is nudged, turned or resized. Real recognisers read."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.demo.drawing.table import Placed
from companion.table.recognition.zones import CameraZone
from companion.table.table import Table
from scripts.data.films.film import Film
from scripts.data.films.shots import RATE
from tests.table.auto_referee.test_live import words

SIZE = (960, 540)
HALVES = (
    CameraZone("player", (0, 0, 0.5, 1), "Ann"),
    CameraZone("player", (0.5, 0, 1, 1), "Bob"),
)
VIEWS = {
    "turned right": lambda image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE),
    "turned left": lambda image: cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "upside down": lambda image: cv2.rotate(image, cv2.ROTATE_180),
    "larger": lambda image: cv2.resize(image, (1280, 720)),
}


def cluttered(image):
    """A real table has more than grain to show where it is."""
    for row in (40, 90, 470, 520):
        cv2.putText(
            image, f"snacks, mats and {row**3} chips" * 2, (0, row), 0, 1.2, (30, 30, 30), 3
        )
    return image


class Moved:
    def __init__(self, table, top=1, view=lambda image: image, **options):
        self.table, self.film, self.fed = table, Film("d6", top, SIZE), 0
        self.view = view
        table.session.start("less-is-more", ["Ann", "Bob"], options)
        self.play(1)

    def play(self, seconds=0.2):
        self.film.wait(seconds)
        for image in self.film.frames(self.fed):
            self.table.auto_referee.feed(self.view(image), self.fed / RATE)
            self.fed += 1

    def throw(self, *dice):
        y = 200 + 70 * (len(self.film.events) % 3)
        self.film.throw([Placed("d6", face, x, y, 48, y) for face, x in dice], pause=0.5)
        self.play()

    def taken(self):
        return [words(entry.move.pieces) for entry in reversed(self.table.session.match.recent)]


@pytest.fixture
def zoned(table):
    table.camera_setup.set_zones(HALVES)
    return Moved(table, together=True)


@pytest.mark.parametrize("view", VIEWS)
def test_zones_follow_a_picture_that_turns_or_changes_size(zoned, view):
    zoned.view = VIEWS[view]
    zoned.play(1)
    zoned.throw(("2", 250), ("5", 700))
    assert zoned.taken() == ["2 / 5"]


def test_zones_follow_a_nudge(table):
    table.camera_setup.set_zones(HALVES)
    zoned = Moved(table, view=cluttered, together=True)
    nudge = cv2.getRotationMatrix2D((480, 270), 2, 1) + np.array([[0, 0, 130], [0, 0, 20]])
    zoned.view = lambda image: cv2.warpAffine(cluttered(image), nudge, SIZE)
    zoned.play(1.5)
    ann, _ = zoned.table.camera_setup.settings.places.zones
    assert ann.box[2] == pytest.approx(0.5 + 130 / SIZE[0], abs=0.02)
    zoned.throw(("2", 420), ("5", 700))  # Ann's die is now right of the picture's middle
    assert zoned.taken() == ["2 / 5"]


def test_zones_that_cannot_be_found_are_asked_about_until_someone_checks_them(zoned):
    setup = zoned.table.camera_setup
    zoned.film.seed = 2  # another table top
    zoned.play(4)
    assert setup.settings.zones_lost
    zoned.throw(("2", 250), ("5", 700))
    assert zoned.taken() == [] and len(zoned.table.proposals.current.draft.loose) == 2
    setup.set_zones(HALVES)
    zoned.play(1)
    assert not setup.settings.zones_lost
    assert zoned.taken() == ["2 / 5"]


def test_hands_dice_and_light_do_not_move_the_zones(zoned):
    for disturb in (Film.pass_hand, Film.change_light, Film.pass_shadow, Film.black_out):
        disturb(zoned.film)
        zoned.throw(("3", 250), ("3", 700))
    assert zoned.table.camera_setup.settings.places.zones == HALVES
    assert zoned.taken() == ["3 / 3"] * 4


def test_zones_are_flipped_with_the_picture(table):
    table.camera_setup.set_zones(HALVES)
    table.camera_setup.set_mirrored(True)
    assert [zone.box[0] for zone in table.camera_setup.places.zones] == [0.5, 0]


@pytest.mark.parametrize(
    ("camera", "shape", "found"),
    [("none", (360, 640), True), ("none", (640, 360), False), ("phone", (360, 640), False)],
)
def test_after_a_restart_zones_hold_only_for_a_fixed_camera_with_the_same_shape_of_picture(
    tmp_path, camera, shape, found
):
    with closing(Table(tmp_path)) as table:
        table.camera_setup.use_camera(camera)
        table.camera_setup.set_zones(HALVES)
        table.camera_setup.places_in(np.full((540, 960, 3), 128, np.uint8))
    with closing(Table(tmp_path)) as table:
        places = table.camera_setup.places_in(np.full((*shape, 3), 128, np.uint8))
        assert (places is not None) == found
        assert table.camera_setup.settings.places.zones == HALVES


@pytest.mark.parametrize("top", [0, 1])
@pytest.mark.parametrize("view", VIEWS)
def test_a_counted_die_is_no_new_roll_when_the_picture_turns_or_changes_size(table, view, top):
    game = Moved(table, top)
    game.throw(("4", 300))
    game.view = VIEWS[view]
    game.play(2.5)
    assert game.taken() == ["4"] and table.proposals.current is None
    game.throw(("6", 600))
    assert game.taken() == ["4", "6"]


def test_zones_are_not_trusted_on_another_camera_after_a_restart(tmp_path):
    picture = np.full((540, 960, 3), 128, np.uint8)
    with closing(Table(tmp_path)) as table:
        table.camera_setup.set_zones(HALVES)
        table.camera_setup.places_in(picture)
    with closing(Table(tmp_path)) as table:
        table.camera_setup.use_camera("phone")
        assert table.camera_setup.places_in(picture) is None
