"""A game that takes every throw, under the live camera."""

from dataclasses import replace

import pytest

from companion.demo.drawing.table import Placed
from companion.rules.engine.game import Move, Seen
from companion.table.recognition.zones import CameraZone
from companion.table.storage.database import StorageError
from tests.table.auto_referee.test_live import Filmed

HALVES = (
    CameraZone("player", (0, 0, 0.4, 1), "Ann"),
    CameraZone("player", (0.4, 0, 0.8, 1), "Bob"),
)


def throw(game, *dice, keep=False):
    game.film.throw([Placed("v5", label, x, y, 36) for label, x, y in dice], pause=0.6, keep=keep)
    game.play()


def rolls(table):
    return [(roll.who, *sorted(roll.labels)) for roll in table.session.match.state.rolls]


def queue(table):
    return [held.query for held in table.session.match.state.queue]


@pytest.fixture
def game(table):
    return Filmed(table, "v5", "v5", lying=(Placed("v5", "blank", 60, 60, 36),), hunger=0)


def test_each_throw_is_counted_and_dice_that_lay_there_are_not(game, table):
    throw(game, ("success", 300, 250), ("success", 400, 250), keep=True)
    game.film.cover()
    game.film.nudge()
    game.play()
    throw(game, ("critical", 500, 120), keep=True)
    assert rolls(table) == [(None, "success", "success"), (None, "critical")] and not queue(table)


def test_a_doubtful_roll_outlasts_the_next_throws(game, table):
    game.oracle.tamper = lambda pieces: [replace(piece, sure=False) for piece in pieces]
    game.roll("success", "blank")
    game.roll("critical")
    game.oracle.tamper = lambda pieces: pieces
    game.roll("success")
    assert [len(query.pieces) for query in queue(table)] == [2, 1]
    assert rolls(table) == [(None, "success")]


def test_two_players_throw_at_once_each_in_their_own_zone(table):
    table.camera_setup.set_zones(HALVES)
    game = Filmed(table, "v5", "v5", hunger=0)
    throw(game, ("success", 100, 200), ("blank", 170, 260), ("critical", 500, 200))
    assert sorted(rolls(table)) == [(0, "blank", "success"), (1, "critical")]


@pytest.mark.parametrize(
    ("places", "question"), [((270, 345), "across two zones"), ((560, 680), "outside Bob's zone")]
)
def test_a_roll_that_spills_out_of_a_zone_is_a_question(table, places, question):
    table.camera_setup.set_zones(HALVES)
    throw(Filmed(table, "v5", "v5", hunger=0), *(("success", x, 200) for x in places))
    assert rolls(table) == [] and question in queue(table)[0].text


def test_a_move_from_a_phone_in_mid_throw_costs_no_roll(game, table):
    game.film.throw([Placed("v5", "success", 300, 250, 36), Placed("v5", "blank", 400, 250, 36)])
    game.film.wait(0.2)
    for number, frame in enumerate(game.oracle.frames()):
        table.auto_referee.feed(*frame)
        if number % 3 == 0:
            move = Move("roll", 2, pieces={"roll": (Seen("critical"),)})
            table.session.move(table.session.match.revision, move)
    assert (None, "blank", "success") in rolls(table)


def test_a_roll_that_cannot_be_saved_is_kept_until_it_can(game, table, monkeypatch):
    def full(*args):
        raise StorageError("The disk is full")

    with monkeypatch.context() as patched, pytest.raises(StorageError):
        patched.setattr(table.store.log, "extend", full)
        game.roll("success")
    game.play()
    assert rolls(table) == [(None, "success")]


def test_dice_behind_the_screen_never_join_a_players(table):
    table.camera_setup.set_zones(HALVES)
    game = Filmed(table, "v5", "v5", hunger=0)
    for action in ("storytell", "screen"):
        table.session.move(table.session.match.revision, Move(action, 0))
    throw(game, ("success", 340, 200), ("critical", 720, 200))
    state = table.session.match.state
    assert [(roll.who, roll.labels) for roll in state.shown(1)] == [(1, ("success",))]
    assert len(state.rolls) == 2 and not queue(table)
