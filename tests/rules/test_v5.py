from itertools import product

import pytest

from companion.errors import IllegalMoveError
from companion.pieces import V5Face, parse_v5
from companion.rules.v5 import count


def roll(regular="", hunger="", difficulty=None):
    return count(parse_v5(regular) + parse_v5(hunger, hunger=True), difficulty)


@pytest.mark.parametrize(("tens", "successes"), [(1, 1), (2, 4), (3, 5), (4, 8)])
def test_each_pair_of_tens_adds_two(tens, successes):
    assert roll("10 " * tens).successes == successes


@pytest.mark.parametrize(
    ("regular", "hunger", "difficulty", "outcome", "causes"),
    [
        ("6 7 2", "1", 2, "success", (0, 1)),
        ("10 6", "", 2, "success", (0, 1)),
        ("10 10 6", "7", 6, "critical", (0, 1)),
        ("10 6 3", "1 10", 4, "messy-critical", (0, 4)),
        ("10 10", "10", 1, "messy-critical", (0, 1, 2)),
        ("10 10", "1", 5, "bestial-failure", (2,)),
        ("10", "10", 5, "failure", (0, 1)),
        ("1 5", "2", 1, "total-failure", ()),
        ("1 5", "2", None, "total-failure", ()),
        ("1 5", "2", 0, "total-failure", ()),
        ("2", "1", 0, "bestial-failure", (1,)),
        ("6", "1", 0, "success", (0,)),
        ("2", "1", None, "bestial-failure", (1,)),
        ("10 6", "10 1", None, None, (0, 2, 3)),
    ],
)
def test_outcome_and_the_dice_that_cause_it(regular, hunger, difficulty, outcome, causes):
    counted = roll(regular, hunger, difficulty)
    assert (counted.outcome, counted.causes) == (outcome, causes)


def test_every_pool_of_four_numbered_dice_follows_the_table():
    for numbers in product((1, 5, 6, 9, 10), repeat=4):
        for hunger, difficulty in product(range(5), (0, 1, 3, 5)):
            faces = [V5Face.of(number, at < hunger) for at, number in enumerate(numbers)]
            successes = sum(n >= 6 for n in numbers) + (0, 0, 2, 2, 4)[numbers.count(10)]
            won = successes >= max(difficulty, 1)
            if won and numbers.count(10) >= 2:
                outcome = "messy-critical" if 10 in numbers[:hunger] else "critical"
            elif won:
                outcome = "success"
            elif 1 in numbers[:hunger]:
                outcome = "bestial-failure"
            else:
                outcome = "failure" if successes else "total-failure"
            assert count(faces, difficulty).to_json() == {
                "successes": successes,
                "skulls": numbers[:hunger].count(1),
                "margin": successes - difficulty,
                "outcome": outcome,
            }


def test_an_open_roll_says_what_it_may_become():
    counted = roll("10 6", "10 1")
    assert counted.headline == "5 successes"
    assert counted.detail == "1 critical pair, 1 skull. Messy if this wins, bestial if this fails."
    assert roll("6").detail == "Wins at difficulty 1 or less."


def test_a_decided_roll_gives_its_figures():
    assert roll("6 7", "3", 3).detail == "2 successes against difficulty 3, margin -1."
    assert roll("2", "3", 0).detail.endswith("margin 0. A roll with no success never wins.")


@pytest.mark.parametrize(
    ("regular", "hunger", "difficulty", "cause"),
    [
        ("", "", None, "at least one die"),
        ("6", "1 2 3 4 5 6", None, "6 Hunger dice"),
        ("6", "", -1, "difficulty"),
        ("6 " * 61, "", None, "at most 60"),
    ],
)
def test_an_impossible_roll_is_refused(regular, hunger, difficulty, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        roll(regular, hunger, difficulty)
