"""Where parts, edits and changes of players meet."""

import pytest

from companion.rules.engine.game import Move, Seen
from companion.table.session.edits import Edit, LaterMovesError
from companion.table.session.guests import Phone

PLAYERS = ["Ann", "Bo", "Cy"]


def move(table, action, *dice, **values):
    pieces = {"roll": tuple(map(Seen, dice))} if dice else {}
    table.session.move(table.session.match.revision, Move(action, None, values, pieces))
    return table.session.match.record.head


def score(table, *points):
    for seat, each in enumerate(points):
        if each is not None:
            part = Move("round", seat, {f"score-{seat}": each})
            table.session.send_part(table.session.match.revision, part)
    return table.session.match.record.head


def lines(table):
    return [entry.outcome.text for entry in reversed(table.session.match.recent)]


@pytest.fixture
def pad(table):
    table.session.start("scorepad", PLAYERS, {})
    return table


def test_parts_count_once_and_those_still_waiting_outlast_an_edit(pad):
    first = score(pad, 1, 2, 3)
    score(pad, 10, 11, 12)
    score(pad, 50)
    pad.session.edit(Edit(entry=first, remove=True))
    score(pad, None, None, 99)
    assert lines(pad) == ["Round 1: Ann 10, Bo 11, Cy 12."]
    score(pad, None, 60)
    score(pad, None, 7, 8)
    assert lines(pad)[1:] == ["Round 2: Ann 50, Bo 60, Cy 99."]


def test_whoever_has_sent_a_score_sits_out_only_after_that_round(pad):
    score(pad, None, None, 40)
    move(pad, "sit-out", player=2)
    score(pad, 1, 2)
    assert lines(pad) == ["Round 1: Ann 1, Bo 2, Cy 40.", "Cy sits out"]


def test_an_edit_that_would_drop_someones_scores_says_so_first(pad):
    mistake = move(pad, "sit-out", player=2)
    score(pad, 3, 8)
    with pytest.raises(LaterMovesError) as refusal:
        pad.session.edit(Edit(entry=mistake, values={"player": "1"}))
    assert [lost.text for lost in refusal.value.lost] == ["Round 1: Ann 3, Bo 8."]


def test_willpower_does_not_pass_to_an_earlier_roll_when_its_own_is_removed(table):
    table.session.start("v5", ["Ann"], {"hunger": 0})
    move(table, "roll", "blank", "success")
    second = move(table, "roll", "blank", "blank")
    move(table, "willpower", dice=("0",))
    with pytest.raises(LaterMovesError):
        table.session.edit(Edit(entry=second, remove=True))


def test_a_die_that_is_sent_ahead_counts_when_the_others_have_rolled_in_turn(table):
    table.session.start("less-is-more", PLAYERS, {})
    table.session.send_part(1, Move("roll-all", 2, pieces={"seat-2": (Seen("1"),)}))
    move(table, "roll", "4")
    move(table, "roll", "5")
    assert lines(table)[-1] == "Cy rolls 1. Cy takes a die."


def test_phones_keep_their_players_when_an_earlier_join_is_removed(table):
    table.session.start("bluff", PLAYERS[:2], {})
    for name in ("Cy", "Di"):
        table.session.introduce(Phone(name, host=False), name)
    first = move(table, "join", name="Cy")
    move(table, "join", name="Di")
    table.session.edit(Edit(entry=first, remove=True))
    assert table.session.match.seats == {2: "Di"}


def test_a_change_that_was_waiting_is_made_when_the_round_is_undone(table):
    table.session.start("bluff", PLAYERS, {})
    move(table, "claim", claim="pair of kings")
    move(table, "leave", player=2)
    table.session.undo(table.session.match.revision)
    assert lines(table) == ["Cy leaves"]


@pytest.mark.parametrize("counts", [False, True])
def test_ending_a_game_uncovers_no_hidden_card(table, counts):
    table.session.start("1-hidden", PLAYERS, {})
    move(table, "end-now", counts=counts)
    assert table.session.match.record.result and not table.session.may_watch(0)
