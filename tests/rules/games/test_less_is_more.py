from random import Random

import pytest

from companion.errors import IllegalMoveError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.sampling import playout
from companion.rules.games.less_is_more import GAMES
from companion.rules.games.less_is_more.state import Dice
from tests.rules.games.sitting import NAMES, Sitting


def game(players=2, **options):
    return Sitting(GAMES[0], players, **options)


def test_the_lowest_sum_takes_a_die_and_the_most_dice_lose():
    table = game().do("roll", "2")
    assert table.status == "Bob rolls 1 die"
    assert table.do("roll", "5").verdict == "Ann takes a die"
    assert table.do("roll", "3 3").do("roll", "5").verdict == "Bob takes a die"
    table.do("roll", "1 1").do("roll", "1 2")
    assert (table.result.text, table.result.losers) == ("Ann loses with 3 dice", (0,))


def test_only_the_highest_die_counts_with_that_option():
    table = game(score="highest", dice="d10").do("roll-all", "2", "10")
    assert table.do("roll-all", "7 7", "8").verdict == "Ann takes a die"


def test_only_those_tied_for_lowest_roll_again():
    table = game(3).do("roll-all", "2", "6", "2")
    assert table.verdict == "Ann and Cy tie"
    assert table.do("roll", "6").status == "Cy rolls 1 die again"
    assert table.do("roll", "5").verdict == "Cy takes a die"
    assert table.state.rolling == (0, 1, 2)


def test_equal_hands_at_the_end_draw():
    table = game(3).do("roll-all", "1", "6", "6").do("roll-all", "6 6", "1", "6")
    table.do("roll-all", "6 6", "6 6", "1")
    assert (table.result.text, table.result.losers) == ("A draw: everyone holds 2 dice", ())


def test_players_who_share_the_most_dice_both_lose():
    table = game(3, supply=5).do("roll-all", "1", "6", "6").do("roll-all", "6 6", "1", "6")
    assert table.result.losers == (0, 1)


def test_a_lone_critical_is_two_points():
    table = game(dice="v5").do("roll-all", "critical", "success")
    assert table.outcome.text.startswith("Ann rolls 2 points; Bob rolls 1 point. Bob takes a die")


def test_every_second_extra_die_is_hunger_while_any_are_left():
    table = game(dice="v5", supply=6, hunger=2)
    taken = []
    while not table.result:
        held = table.state.held[0]
        table.do("roll-all", "blank " * held.regular + "hunger-blank " * held.hunger, "success")
        taken.append("Hunger" in table.verdict)
    assert taken == [False, True, False, True, False, False]


def test_hunger_dice_are_taken_when_the_regular_ones_run_out():
    table = game(dice="v5", supply=2, hunger=3).do("roll-all", "blank", "success")
    assert table.state.held[0] == Dice(1, 1)


@pytest.mark.parametrize(
    ("ann", "bob", "verdict"),
    [
        ("hunger-1 hunger-10", "hunger-2 hunger-2", "Ann takes a Hunger die"),
        ("hunger-1 hunger-2", "hunger-1 hunger-1", "Bob takes a Hunger die"),
        ("hunger-1 hunger-10", "hunger-1 hunger-6", "Bob takes a Hunger die"),
        ("hunger-1 hunger-7", "hunger-1 hunger-6", "Ann and Bob tie"),
    ],
)
def test_skulls_lose_first_then_points(ann, bob, verdict):
    table = game(dice="v5-numbered", supply=0, hunger=6)
    table.do("roll-all", "hunger-2", "hunger-6").do("roll-all", "hunger-6 hunger-6", "hunger-2")
    assert table.do("roll-all", ann, bob).verdict == verdict


def test_a_different_count_is_a_question_and_never_a_score():
    with pytest.raises(Doubt, match="2 dice and expected 1"):
        game().do("roll", "3 4")
    with pytest.raises(IllegalMoveError, match="Ann has 1 die, and this roll has 2 dice"):
        game().do("roll", "3 4", confirmed=True)
    with pytest.raises(IllegalMoveError, match="this roll has 1 Hunger die"):
        game(dice="v5").do("roll", "hunger-skull")


def test_an_unsure_die_is_asked_about_only_when_it_matters():
    table = game(score="highest").do("roll-all", "1", "6")
    with pytest.raises(Doubt):
        table.do("roll", "5 2?3")
    assert table.do("roll", "6 2?3").outcome.text == "Ann rolls 6."


def test_players_roll_in_turn():
    with pytest.raises(IllegalMoveError, match="Ann is next"):
        game().do("roll", "3", seat=1)


def test_rolling_together_puts_a_zone_for_each_player_first():
    table = game(3, together=True)
    assert table.actions[0] == "roll-all"
    assert [zone.seat for zone in table.prompt("roll-all").pieces.zones] == [0, 1, 2]


def test_the_supply_must_outlast_the_starting_dice():
    with pytest.raises(IllegalMoveError, match="at least 5, not 4"):
        game(supply=4)


@pytest.mark.parametrize("dice", ["d6", "d10", "v5", "v5-numbered"])
@pytest.mark.parametrize("score", ["sum", "highest"])
def test_random_games_end_and_conserve_dice(dice, score):
    for seed in range(8):
        options = {"dice": dice, "score": score, "supply": 7, "hunger": 3, "together": seed > 3}
        for *_, state, _ in playout(GAMES[0], NAMES[: 2 + seed % 3], options, Random(seed)):
            everything = (*state.held, state.supply)
            assert sum(held.regular for held in everything) == 7
            assert sum(held.hunger for held in everything) == (3 if state.v5 else 0)
        assert GAMES[0].result(state).scores == tuple(held.total for held in state.held)
