from itertools import product

import pytest

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move
from companion.rules.engine.registry import find_game
from companion.rules.engine.roster import advance
from companion.rules.games.yacht.sheets import SHEETS, scores_for
from tests.rules.games.sitting import Sitting

YACHT = find_game("yacht")


def scoring(sheet, dice):
    return {row: points for row, points in scores_for(sheet, dice).items() if points}


@pytest.mark.parametrize(
    ("sheet", "dice", "scores"),
    [
        ("12", "33555", {"threes": 6, "fives": 15, "full-house": 21, "choice": 21}),
        ("12", "44444", {"fours": 20, "four-of-a-kind": 16, "choice": 20, "yacht": 50}),
        ("12", "22262", {"twos": 8, "sixes": 6, "four-of-a-kind": 8, "choice": 14}),
        (
            "13",
            "22262",
            {"twos": 8, "sixes": 6, "three-of-a-kind": 14, "four-of-a-kind": 14, "chance": 14},
        ),
    ],
)
def test_what_dice_score(sheet, dice, scores):
    assert scoring(sheet, dice) == scores


def test_each_row_is_made_by_the_known_number_of_rolls():
    rolls = list(product(range(1, 7), repeat=5))
    wanted = {
        "12": {
            "full-house": 300,
            "four-of-a-kind": 156,
            "little-straight": 120,
            "big-straight": 120,
        },
        "13": {
            "three-of-a-kind": 1656,
            "full-house": 300,
            "small-straight": 1200,
            "large-straight": 240,
            "yacht": 6,
        },
    }
    for sheet, rows in wanted.items():
        assert {r: sum(SHEETS[sheet][r].score(d) > 0 for d in rolls) for r in rows} == rows


def test_a_turn_is_three_rolls_and_an_unused_row():
    game = Sitting(YACHT, 1)
    with pytest.raises(IllegalMoveError, match="must roll first"):
        game.do("score", row="choice")
    for _ in range(3):
        game.do("roll", "3 3 5 5 5")
    with pytest.raises(IllegalMoveError, match="has had three rolls"):
        game.do("roll")
    game.do("score", row="full-house").do("roll", "1 1 2 2 2")
    with pytest.raises(IllegalMoveError, match="used Full house already, for 21"):
        game.do("score", row="full-house")
    assert game.do("score", row="yacht").verdict == "Ann scores 0"


@pytest.mark.parametrize("confirmed", [False, True])
def test_six_dice_are_refused(confirmed):
    with pytest.raises(CompanionError, match="five dice, not 6"):
        Sitting(YACHT).do("roll", "1 2 3 4 5 6", confirmed=confirmed)


def test_an_unsure_die_is_asked_about():
    with pytest.raises(Doubt, match="not sure of the 5"):
        Sitting(YACHT).do("roll", "1 2 3 4 5?")


@pytest.mark.parametrize(("ones", "total"), [("1 1 1 2 3", 98), ("1 1 2 2 3", 62)])
def test_the_bonus_comes_at_63(ones, total):
    game = Sitting(YACHT, 1, sheet="13").do("roll", ones).do("score", row="ones")
    for number, row in enumerate(("twos", "threes", "fours", "fives", "sixes"), 2):
        game.do("roll", f"{number} {number} {number} 1 1").do("score", row=row)
    assert game.state.totals == (total,)


def test_a_newcomer_catches_up_and_a_leaver_keeps_their_sheet():
    game, turns = Sitting(YACHT), []

    def turn():
        seat = game.state.turn
        turns.append(seat)
        row = next(row for row in SHEETS["12"] if row not in game.state.scored[seat])
        game.do("roll", "6 6 6 6 6" if seat == 2 else "1 1 2 2 3").do("score", row=row)

    def change(action, **values):
        game.state = advance(YACHT, (), game.state, Move(action, values=values)).state

    for _ in range(4):
        turn()
    change("join", name="Cy")
    for _ in range(5):
        turn()
    assert turns == [0, 1, 0, 1, 2, 2, 0, 1, 2]
    change("leave", player="1")
    while not game.result:
        turn()
    assert (game.result.text, game.result.absent) == ("Cy wins with 134", (1,))
    assert game.result.scores == (18, 9, 134)


def test_a_full_sheet_wins_though_its_player_has_left():
    game = Sitting(YACHT)
    for row in SHEETS["12"]:
        game.do("roll", "6 6 6 6 6").do("score", row=row)
        if row == "yacht":
            game.state = advance(YACHT, (), game.state, Move("leave", values={"player": "0"})).state
        game.do("roll", "1 1 2 2 3").do("score", row=row)
    assert game.result.text == "Ann wins with 134"
