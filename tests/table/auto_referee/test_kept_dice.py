"""Yacht under the camera, from drawn video through the real recogniser."""

import pytest

from companion.rules.engine.game import Move, Seen
from companion.table.auto_referee.keeping import Keeping
from companion.table.recognition.zones import CameraZone
from companion.vision.reading import Piece
from companion.vision.tracking import Sighting
from scripts.data.films.shots import RATE
from tests.yacht_film import WAYS, film_turn, new_film


def watch(table, film, first=0, last=None):
    for number, image in enumerate(film.frames(first), first):
        if number == last:
            break
        table.auto_referee.feed(image, number / RATE)
    return len(film.shots) if last is None else last


def history(table):
    assert all(entry.auto for entry in table.session.match.recent if entry.move.pieces)
    return [entry.outcome.text for entry in reversed(table.session.match.recent)]


@pytest.mark.parametrize("way", [*WAYS, "beside the tray"])
def test_three_rolls_are_counted_however_dice_are_kept(table, way):
    table.session.start("yacht", ["Ann", "Bob"], {})
    if way == "beside the tray":
        table.camera_setup.set_zones((CameraZone("tray", (0.19, 0.03, 0.97, 0.97)),))
    film = new_film(len(way))
    film_turn(film, "33412 33+564 335+55", "aside" if way == "beside the tray" else way)
    seen = watch(table, film)
    table.session.move(table.session.match.revision, Move("score", values={"row": "full-house"}))
    film_turn(film, "66621", way)
    watch(table, film, seen)
    assert history(table) == [
        "Ann rolls 1 2 3 3 4",
        "Ann rolls 4 5 6, keeping 3 3",
        "Ann rolls 5 5, keeping 3 3 5",
        "Ann scores 21: Full house",
        "Bob rolls 1 2 6 6 6",
    ]


def test_dice_that_leave_together_and_do_not_all_come_back_are_asked_about(table):
    table.session.start("yacht", ["Ann"], {})
    film = new_film(1)
    film_turn(film, "44126", "lying")
    film_turn(film, "553", "lying")
    watch(table, film)
    draft = table.proposals.current.draft
    assert table.session.match.state.rolls == 1
    assert "cannot see the dice that were kept" in draft.question.text
    assert [die.label for die in draft.zones["dice"] if die.kept] == ["4", "4"]


def test_a_corrected_die_stays_corrected_while_it_is_kept(table):
    table.session.start("yacht", ["Ann"], {})
    film = new_film(2)
    film_turn(film, "66421 664+35", "lying")
    seen = watch(table, film, last=round((film.events[0].time + film.rest) * RATE))
    match = table.session.match
    dice = match.recent[0].move.pieces["dice"]
    fixed = tuple(Seen("6", source=die.source) if die.label == "4" else die for die in dice)
    table.session.correct(match.revision, Move("", pieces={"dice": fixed}))
    watch(table, film, seen)
    assert table.session.match.recent[0].outcome.text == "Ann rolls 3 5, keeping 6 6 6"


def die(id, label):
    return Sighting(Piece(label, 1, True, (id, 0, id + 1, 1)), id, 0, False)


def after(dice, *lying):
    """The dice of a throw, numbered from 1 or as given, and those left every two seconds."""
    keeping = Keeping()
    keeping.begin(dice if isinstance(dice, dict) else dict(enumerate(dice, 1)))
    for look, ids in enumerate(lying, 1):
        keeping.note(ids, 2.0 * look)
    return keeping


def test_dice_out_of_view_are_a_guess_whenever_another_story_fits():
    changed_mind = after({-1: "2", -2: "2", 1: "5", 2: "5", 3: "6"}, {3}, ())
    assert changed_mind.kept([], 3, "22556").guessed
    one_astray = after("66123", {1, 2, 4, 5}, {1, 2})
    assert one_astray.kept([die(1, "6"), die(2, "6")], 2, "66123").guessed


def test_a_throw_that_matches_dice_taken_away_earlier_is_a_throw():
    keeping, thrown = after("55512", {4, 5}, ()), [die(6, "5"), die(7, "5")]
    assert not keeping.take_as_moved(thrown, lately=True)
    kept = keeping.kept([], 2, "55512")
    assert ([piece.label for piece in kept.unseen], kept.guessed) == (["5"] * 3, False)
