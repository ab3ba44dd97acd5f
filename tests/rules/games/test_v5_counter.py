from random import Random

import pytest

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.sampling import playout
from companion.rules.games.v5_counter import GAMES
from tests.rules.games.sitting import NAMES, Sitting


def counter(players=2, **options):
    return Sitting(GAMES[0], players, **{"dice": "v5-numbered", **options})


def test_a_roll_is_named_and_its_causes_are_marked():
    table = counter(hunger=2).do("roll", "10 6 3 hunger-1 hunger-10", difficulty=4)
    assert table.verdict == "Messy critical"
    assert table.outcome.verdict.detail == "5 successes against difficulty 4."
    figures, row = table.outcome.evidence
    assert [value for value, _ in figures.figures] == ["5", "+1", "1", "1"]
    assert [face.mark for face in row.faces] == ["hit", "", "dim", "", "hit"]


def test_symbol_dice_count_as_numbered_ones_do():
    table = counter(dice="v5").do("roll", "success blank hunger-skull", difficulty=2)
    assert table.verdict == "Bestial failure"


def test_the_difficulty_can_be_given_afterwards():
    table = counter().do("roll", "10 hunger-10", who=1)
    assert (table.verdict, table.outcome.verdict.tone) == ("4 successes", "plain")
    assert "Messy if this wins" in table.outcome.verdict.detail
    assert table.do("difficulty", difficulty=5).verdict == "Failure"
    assert table.state.rolled == 1


@pytest.mark.parametrize(
    ("hunger", "dice", "warned"),
    [(2, "6 7 hunger-3", True), (0, "hunger-3", True), (3, "hunger-3 hunger-4", False)],
)
def test_hunger_dice_are_checked_against_hunger(hunger, dice, warned):
    table = counter(hunger=hunger).do("roll", dice)
    assert (f"Ann's Hunger is {hunger}" in table.shown()) == warned


def test_willpower_counts_again_at_the_same_difficulty():
    table = counter().do("roll", "10 2 3 hunger-1", difficulty=3)
    assert table.verdict == "Bestial failure"
    table.do("willpower", dice=("1", "2"))
    assert table.prompt("reroll").pieces.zones[0].known == ("10", "hunger-1")
    assert table.do("reroll", "10 4").verdict == "Critical"
    assert table.state.rolls[-1].labels == ("10", "10", "4", "hunger-1")
    with pytest.raises(IllegalMoveError, match="only once"):
        table.do("willpower", dice=("2",))


def test_willpower_refuses_hunger_dice_and_a_fourth_die():
    table = counter().do("roll", "2 2 2 2 hunger-1")
    with pytest.raises(IllegalMoveError, match="never rerolls a Hunger die"):
        table.do("willpower", dice=("4",))
    with pytest.raises(IllegalMoveError, match="at most 3"):
        table.do("willpower", dice=("0", "1", "2", "3"))
    table.do("willpower", dice=("0",))
    with pytest.raises(IllegalMoveError, match="never rerolls a Hunger die"):
        table.do("reroll", "hunger-6")
    with pytest.raises(IllegalMoveError, match="takes 1 die, not 2"):
        table.do("reroll", "6 7", confirmed=True)
    assert "willpower" in table.do("cancel").actions


def test_each_seat_rerolls_its_own_last_roll():
    table = counter(hunger=0).do("roll", "2 3", seat=1).do("roll", "9", seat=0)
    table.do("willpower", seat=1, dice=("0",)).do("reroll", "8", seat=1)
    assert [(roll.seat, roll.labels) for roll in table.state.rolls] == [
        (1, ("8", "3")),
        (0, ("9",)),
    ]


@pytest.mark.parametrize(
    ("hunger", "dice", "after"),
    [(1, ["6"], 1), (1, ["5"], 2), (1, ["5", "1"], 2), (1, ["5", "9"], 1), (5, ["2", "2"], 5)],
)
def test_a_rouse_check_raises_hunger_once_at_most(hunger, dice, after):
    table = counter(hunger=hunger).do("rouse", who=1).do("rouse-die", dice[0])
    for die in dice[1:]:
        table.do("rouse-again").do("rouse-die", die)
        with pytest.raises(IllegalMoveError, match="only once"):
            table.do("rouse-again")
    assert table.state.hunger == (hunger, after)


def test_a_roll_can_be_credited_to_another_player():
    table = counter().do("hunger", level="1:2").do("roll", "6 hunger-2 hunger-7")
    assert "should hold" in table.outcome.text
    assert table.do("credit", seat=1).outcome.text == (
        "Bob rolled those 3 dice: 2 successes. Wins at difficulty 2 or less."
    )
    assert table.do("credit", who=0).state.rolls[0].seat == 0


def test_hunger_is_set_by_hand():
    assert counter().do("hunger", level="1:4").state.hunger == (1, 4)


def test_an_announced_roll_asks_about_a_different_count():
    table = counter().do("call", who=1, pool=3, difficulty=1)
    with pytest.raises(Doubt, match="2 of 3 dice"):
        table.do("roll", "6 hunger-2")
    assert table.do("roll", "6 2 hunger-2").outcome.text.startswith("Bob rolls 3 dice: success")


def test_an_unsure_die_is_asked_about():
    with pytest.raises(Doubt, match="not sure of the 3"):
        counter().do("roll", "6 3?2 hunger-2")


def test_impossible_rolls_are_refused():
    with pytest.raises(UnreadableError, match="11"):
        counter().do("roll", "11")
    with pytest.raises(IllegalMoveError, match="6 Hunger dice"):
        counter().do("roll", "hunger-2 " * 6)


@pytest.mark.parametrize("dice", ["v5", "v5-numbered"])
def test_random_nights_keep_hunger_on_its_track_and_hunger_dice_as_they_fell(dice):
    actions = set()
    for seed in range(25):
        for before, move, after, _ in playout(GAMES[0], NAMES, {"dice": dice}, Random(seed), 60):
            actions.add(move.action)
            assert all(0 <= level <= 5 for level in after.hunger)
            assert len(after.rolls) <= 12
            if move.action == "reroll":
                old, new = before.rolls[before.rerolling], after.rolls[before.rerolling]
                changed = [a for a, b in zip(old.labels, new.labels, strict=True) if a != b]
                assert len(changed) <= 3
                assert not any(label.startswith("hunger") for label in changed)
    assert {"roll", "reroll", "rouse-die", "call", "finish"} <= actions
