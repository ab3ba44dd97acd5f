"""`companion games`, and the judges of Yacht and cribbage."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.test_doctor_and_video import run


def test_a_new_game_works_is_listed_and_is_never_overwritten(capsys, tmp_path):
    data = ("--data", tmp_path)
    assert run(capsys, "games", "new", 'Zoë\'s "big"', "race", *data)[0] == 0
    file = tmp_path / "games" / "zoës_big_race.py"
    assert "nothing broke in 20 games" in run(capsys, "games", "check", *data)[1]
    listed = run(capsys, "games", "list", *data)[1]
    assert re.search(rf'zoës-big-race +Zoë\'s "big" race +{re.escape(str(file))}', listed)
    assert re.search("yacht +Yacht +built in", listed)
    file.write_text("half written (")
    for name, cause in (("Zoës big race", "exists"), ("Yacht", "built-in"), ("../", "a letter")):
        status, _, error = run(capsys, "games", "new", name, *data)
        assert status == 2 and cause in error
    assert file.read_text() == "half written ("


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("+= rolled", "+= rolled + 0 // (rolled - 12)", r"mine.py, line \d+: ZeroDivisionError"),
        ('if len(labels["roll"]) != 2', 'if not labels["roll"][1]', "IndexError"),
        ("+= rolled", "+= __import__('random').random() // 0.001", "returns the wrong thing"),
        ("+= rolled", "+= __import__('random').randrange(999)", "made again"),
        ("return [Prompt(", "return [] if state.turn else [Prompt(", "no prompt is on offer"),
        (
            "(ROLL,)",
            "(ROLL, Number('n', 'N', 3, 2))",
            "'n' in the prompt 'roll' cannot be answered",
        ),
        ("= State\n", "= State\n    title = lambda self, state: 'long' * 11\n", "length <= 40"),
        ("scores=state.totals", "scores=(1,)", "a result must be for"),
    ],
)
def test_check_reports_what_breaks_with_a_seed_that_repeats_it(capsys, tmp_path, old, new, said):
    run(capsys, "games", "new", "mine", "--data", tmp_path)
    file = tmp_path / "games" / "mine.py"
    file.write_text(file.read_text().replace(old, new))
    status, out, _ = run(capsys, "games", "check", "mine", "--data", tmp_path)
    assert status == 1 and re.search(said, out)
    seed = re.search(r"--seed (\d+)", out)[1]
    assert run(capsys, "games", "check", file, "--seed", seed)[:2] == (1, out)


@pytest.mark.parametrize("kind", ["yacht", "cribbage", "cribbage-counter"])
def test_the_new_games_pass_the_check(capsys, tmp_path, kind):
    assert run(capsys, "games", "check", kind, "--plays", 2, "--data", tmp_path)[0] == 0


def test_they_import_nothing_but_the_public_interface():
    games = Path(__file__).parents[2] / "companion" / "rules" / "games"
    for file in (*(games / "yacht").glob("*.py"), *(games / "cribbage").glob("*.py")):
        imported = set(
            re.findall(r"^(?:from|import) (companion\S*)", file.read_text("utf-8"), re.M)
        )
        own = f"companion.rules.games.{file.parent.name}"
        assert {name for name in imported if not name.startswith(own)} <= {"companion.game"}


@pytest.mark.parametrize("dice", ["3 3 5 5 5", "5,3, five 3 5", "33555"])
def test_judge_yacht(capsys, dice):
    scores = json.loads(run(capsys, "judge", "yacht", "--dice", dice, "--json")[1])["scores"]
    assert scores == {
        "ones": 0,
        "twos": 0,
        "threes": 6,
        "fours": 0,
        "fives": 15,
        "sixes": 0,
        "full-house": 21,
        "four-of-a-kind": 0,
        "little-straight": 0,
        "big-straight": 0,
        "choice": 21,
        "yacht": 0,
    }


def test_judge_cribbage(capsys):
    best = ("judge", "cribbage", "--cards", "5H 5C 5D JS", "--starter", "5♠")
    answer = json.loads(run(capsys, *best, "--json")[1])
    assert answer["points"] == sum(each["points"] for each in answer["combinations"]) == 29
    assert answer["combinations"][-1] == {"kind": "nob", "cards": ["JS"], "points": 1}
    flush = ("judge", "cribbage", "--cards", "2h 4h 6h qh", "--starter", "8s")
    assert run(capsys, *flush)[1].startswith("4 points. A flush is four.")
    assert run(capsys, *flush, "--crib")[1].startswith("0 points")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("yacht", "--dice", "1 2 3 4 5 6"), "five dice, not 6"),
        (("yacht", "--dice", "1 2 3 4 7"), "cannot show 7"),
        (("cribbage", "--cards", "5H 5C 5D JS", "--starter", "5h"), "5♥ is there twice"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, words, cause):
    status, out, error = run(capsys, "judge", *words)
    assert (status, out, len(error.splitlines())) == (2, "", 1) and cause in error
