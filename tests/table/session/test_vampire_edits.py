"""Edits of an evening of V5 keep each later move on its own roll, and each secret a secret."""

import pytest

from companion.demo.drawing.table import draw
from companion.errors import IllegalMoveError
from companion.rules.engine.game import SCREEN, Move, Seen, Unasked
from companion.table.outputs.events import events_between
from companion.table.session.edits import Edit, LaterMovesError, editable
from tests.rules.games.sitting import seen
from tests.table.recognition.test_showdown_reading import faultless


@pytest.fixture
def do(table):
    table.session.start("v5", ["Ann", "Bob", "Cy"], {"dice": "v5-numbered", "hunger": 0})

    def make(action, dice="", /, seat=None, **values):
        pieces = {"roll": seen(dice)} if dice else {}
        move = Move(action, seat, values, pieces, unasked=Unasked() if action == "throw" else None)
        table.session.move(table.session.match.revision, move)
        return table.session.match.record.head

    return make


def remove(table, entry, seat=None):
    """Agree to whatever it costs, and give how many later moves that was."""
    try:
        table.session.edit(Edit(entry=entry, remove=True), seat)
    except LaterMovesError as error:
        lose = tuple(each.id for each in error.lost)
        table.session.edit(Edit(entry=entry, remove=True, lose=lose), seat)
        return len(lose)
    return 0


def test_only_the_storyteller_opens_or_removes_the_storytellers_moves(table, do):
    do("storytell", seat=0)
    do("call-for", seat=0, difficulty=7, hide="difficulty")
    for entry in (do("roll:1", "6 7", seat=0), do("screen", seat=0)):
        assert editable(table.store, table.session.match, entry, 0)
        for seat in (1, None):
            with pytest.raises(IllegalMoveError, match="may not know"):
                remove(table, entry, seat)


@pytest.mark.parametrize(("removed", "seat"), [(0, 1), (1, 0)])
def test_no_removal_makes_a_secret_roll_public(table, do, removed, seat):
    entries = do("storytell", seat=0), do("screen", seat=0), do("throw", "10 10 6")
    do("screen", seat=0)
    assert remove(table, entries[removed], seat)
    assert (table.session.match.state.rolls, table.session.match.state.screened) == ((), False)


def test_behind_the_screen_a_player_corrects_their_own_dice_and_no_others(table, do):
    session = table.session
    do("storytell", seat=0)
    do("screen", seat=0)
    own = do("throw", "2 7", seat=1)
    open_to = [seat for seat in (None, SCREEN, 0, 1, 2) if session.match.correctable(seat)]
    assert open_to == [0, 1]
    session.correct(session.match.revision, Move("", 1, pieces={"roll": seen("8 7")}))
    hidden = do("throw", "10 10")
    assert session.match.correctable(1) is None
    for entry, seat in ((hidden, 1), (hidden, None), (own, 2), (own, None)):
        with pytest.raises(IllegalMoveError, match="may not know"):
            editable(table.store, session.match, entry, seat)
    session.edit(Edit(entry=own, pieces={"roll": seen("8 9")}), 1)
    rolls = [(roll.labels, roll.call.hidden) for roll in session.match.state.rolls]
    assert rolls == [(("8", "9"), ""), (("10", "10"), "roll")]


def test_a_players_own_dice_come_without_the_picture_from_behind_the_screen(table, do, guest):
    guest.post("/api/seat", json={"seat": 1})
    do("storytell", seat=0)
    do("screen", seat=0)
    image, blind = draw([], (96, 54)), table.session.blind_seats()
    picture = table.pictures.add(image, faultless([]), blind)
    dice = {"roll": (Seen("7", source=f"{picture.id}:0"),)}
    table.session.move(table.session.match.revision, Move("throw", 1, {}, dice, unasked=Unasked()))
    last = guest.get("/api/state").json["game"]["last"]
    assert last["field"] and last["pictures"] == []
    assert guest.get(f"/api/moves/{last['id']}").json["pictures"] == []


def test_a_players_throw_never_answers_or_betrays_a_hidden_call(table, do):
    do("storytell", seat=0)
    do("screen", seat=0)
    do("call", seat=0, who=0, pool=7, label="Ambush")
    table.session.edit(Edit(entry=do("throw", "2 7", seat=1), values={"who": "0"}), 1)
    assert "Ambush" not in table.session.match.recent[0].outcome.text
    assert table.session.match.state.call_on(0, "roll").pool == 7


def test_a_difficulty_goes_with_its_own_roll_and_outlasts_anothers(table, do):
    first = do("throw", "2 2 2", seat=1)
    do("throw", "6 6 6", seat=1)
    do("difficulty", seat=1, difficulty=2)
    last = do("throw", "7 7 7", seat=1)
    do("difficulty", seat=1, difficulty=5)
    assert (remove(table, first), remove(table, last)) == (0, 1)
    assert [(r.labels[0], r.difficulty) for r in table.session.match.state.rolls] == [("6", 2)]


def test_a_reveal_never_moves_to_another_hidden_roll(table, do):
    do("storytell", seat=0)
    first = do("roll", "2 2", seat=0, hide="roll")
    do("roll", "10 10", seat=0, hide="roll")
    do("reveal", seat=0, roll=str(table.session.match.state.rolls[0].number), what="all")
    assert remove(table, first, 0) == 1
    assert [roll.call.hidden for roll in table.session.match.state.rolls] == ["roll"]


def test_the_answer_for_one_throw_in_doubt_never_goes_to_the_next(table, do):
    first = do("throw", "6 3?8 2")
    do("throw", "9 9?6 9 9")
    do("check", "6 8 2")
    assert remove(table, first) == 1
    state = table.session.match.state
    assert (state.rolls, [len(held.query.pieces) for held in state.queue]) == ((), [4])


def test_what_is_said_of_a_roll_afterwards_is_posted_as_an_update(table, do):
    matches = [table.session.match]
    for action, dice, values in (("throw", "2", {}), ("recast", "", {"as": "rouse"})):
        do(action, dice, seat=1, **values)
        matches.append(table.session.match)
    (thrown,), (recast,) = events_between(*matches[:2]), events_between(*matches[1:])
    assert (thrown.updates, recast.updates) == (None, thrown.id)
