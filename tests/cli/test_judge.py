import json
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from companion.cli import main
from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from companion.vision.reading import Piece, Reading


@pytest.fixture
def judge(capsys):
    def run(line, *more):
        with pytest.raises(SystemExit) as exit:
            main(["judge", *shlex.split(line), *map(str, more)])
        return exit.value.code, *capsys.readouterr()

    return run


HI_LO = "showdown hi-lo --board '3c 5d 8h ks qd' --hand 'as 2s 9c 9d' --hand 'qh qs jc jh'"
GRID = "--hand 'ah kh 3c 4d' --hand 'qs qd 3d 4c'"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (
            "bluff --claim 'pair of kings' --cards 'Ks, joker, 2♦'",
            {"made": True, "cards": ["KS", "JOKER"], "missing": 0},
        ),
        (
            "high-hand --claim 'eight 2s' --cards '2s joker'",
            {"made": False, "cards": ["2S", "JOKER"], "missing": 6},
        ),
        ("hands 'as ad' 'ks kd qs' 'as joker'", {"winners": [0, 2]}),
        (HI_LO, {"payouts": [50, 50]}),
        (f"{HI_LO} --put-in '1,000, 1,000'", {"payouts": [1000, 1000]}),
        (f"{HI_LO} --put-in 100,100", {"payouts": [100, 100]}),
        (f"{HI_LO} --pot 7", {"payouts": [3, 4]}),
        (f"{HI_LO} --hand 'kh kd 10c 10d' --put-in '10 50 50 4'", {"payouts": [17, 0, 97]}),
        (
            f"showdown tic-tac-toe --board '2h 6s 8c 10d 7h js 8d 5c 9h' {GRID}",
            {"payouts": [100, 0]},
        ),
        (
            f"showdown tic-tac-toe --board '2h 6s 8c' --board '10d 7h js' "
            f"--board '8d 9h 5c' {GRID}",
            {"payouts": [0, 100]},
        ),
        (
            "showdown magnet --board 'ks 9c 8d jh qc' --magnet '2c 3c 4c 5c 6c' --hand '' "
            "--hand 'ah 7d 2s 3s 4s' --empty-is-dead",
            {"payouts": [0, 100]},
        ),
        (
            "showdown shared-cards --board 'kh 7c 9d jh 2s' --hand '3c 4c' --hand 'kd 5d' "
            "--shared 'ks 8d'",
            {"payouts": [0, 100]},
        ),
        ("showdown scrotum --hand 'ah kh 8h 4h 3h' --hand '9c 9d 5s 6s qd'", {"payouts": [100, 0]}),
        (
            "v5 --dice '10 3' --hunger 10 --difficulty 3",
            {"successes": 4, "skulls": 0, "margin": 1, "outcome": "messy-critical"},
        ),
        ("v5 --hunger '1 6'", {"successes": 1, "skulls": 1, "margin": None, "outcome": None}),
        (
            "v5 --dice '6 7' --against '6 9 1'",
            {"successes": 2, "skulls": 0, "margin": 0, "outcome": "success"},
        ),
        (
            "v5 --dice '6 7 8' --hunger 1 --against '10, 10'",
            {"successes": 3, "skulls": 1, "margin": -1, "outcome": "bestial-failure"},
        ),
        (
            "v5 --dice '2 3' --against 'blank skull'",
            {"successes": 0, "skulls": 0, "margin": 0, "outcome": "total-failure"},
        ),
    ],
)
def test_verdicts(judge, line, answer):
    code, out, err = judge(line, "--json")
    assert (code, json.loads(out), err) == (0, answer, "")
    code, out, _ = judge(line)
    assert code == 0
    assert out[0].isupper() or out[0].isdigit()


def test_a_verdict_in_words_carries_its_evidence(judge):
    _, out, _ = judge("bluff --claim 'straight to the 9' --cards '9s 8d 6c 5c joker'")
    assert out == "Made: nine-high straight (9♠ 8♦ Joker 6♣ 5♣).\nA joker stands for a seven.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bluff --claim KK --cards 'ks 1x'", "'1x' is not a card"),
        ("bluff --claim 'pair of cats' --cards ks", "'cats'"),
        ("bluff --claim 'eight aces' --cards as", "not a claim in this game of Bluff"),
        ("bluff --claim KK --cards 'ks ks'", "twice"),
        ("bluff --claim KK", "--cards or --photo"),
        ("bluff --cards ks", "--claim"),
        ("bluff --claim KK --photo no-such-photo.jpg", "no-such-photo.jpg"),
        ("hands 'as ad'", "two hands"),
        ("hands as ''", "Hand 2"),
        ("showdown razz --hand as", "'razz' is not a variant"),
        (f"{HI_LO} --hand 'as kh kd kc'", "twice"),
        (f"{HI_LO} --pot -1", "--pot"),
        (f"{HI_LO} --put-in 5", "a number for each hand"),
        ("v5 --dice '11 3'", "11"),
        ("v5 --hunger '1 2 3 4 5 6'", "Hunger"),
        ("v5", "--dice"),
        ("v5 --dice 6 --against ''", "against names no dice"),
        ("v5 --dice 6 --against '6 12'", "12"),
        ("v5 --dice 6 --against 6 --difficulty 2", "A contest has no difficulty"),
    ],
)
def test_bad_input_exits_2_with_one_line(judge, line, cause):
    code, out, err = judge(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "table.jpg"
    path.write_bytes(encode_jpeg(draw_table("cards", ["9S", "9H", "2C", "7D"])))
    return path


@pytest.fixture
def sees(monkeypatch):
    """Makes every photo read as these labels. `KS?` is unsure, and `7!` a red d10."""

    def script(text):
        pieces = tuple(
            Piece(word.rstrip("?!"), 0.9, "?" not in word, (0, 0, 9, 9), hunger="!" in word)
            for word in text.split()
        )
        monkeypatch.setattr(
            "companion.vision.load.load_recogniser",
            lambda kind, *weights: SimpleNamespace(
                read=lambda image: Reading(kind, pieces, (9, 9))
            ),
        )

    return script


def test_a_photo_is_read_by_the_recogniser(judge, photo):
    code, out, _ = judge("bluff --claim 'pair of nines' --json --photo", photo)
    answer = json.loads(out)
    assert (code, answer["made"], sorted(answer["cards"])) == (0, True, ["9H", "9S"])


@pytest.mark.parametrize(
    ("seen", "dealt", "made", "sure"),
    [
        ("KS KH 2C?", "", True, True),
        ("KS KH?", "", True, False),
        ("KS 2C", "", False, False),
        ("KS 2C", "--dealt 2", False, True),
        ("KS 2C", "--dealt 3", False, False),
    ],
)
def test_a_photo_never_hides_doubt(judge, photo, sees, seen, dealt, made, sure):
    sees(seen)
    answer = json.loads(judge(f"bluff --claim KK {dealt} --json --photo", photo)[1])
    assert (answer["made"], answer["sure"], answer["question"] is None) == (made, sure, sure)
    assert judge(f"bluff --claim KK {dealt} --photo", photo)[1].startswith("Unsure") != sure


def test_v5_from_a_photo(judge, photo, sees):
    sees("critical hunger-critical blank")
    answer = json.loads(judge("v5 --difficulty 4 --json --photo", photo)[1])
    assert (answer["outcome"], answer["sure"]) == ("messy-critical", True)
    sees("1! 6?")
    answer = json.loads(judge("v5 --pieces d10 --json --photo", photo)[1])
    assert (answer["skulls"], answer["successes"], answer["sure"]) == (1, 1, False)
    sees("")
    assert judge("v5 --photo", photo)[::2] == (2, f"companion: I see no dice in {photo}.\n")


def test_typed_verdicts_load_neither_opencv_nor_flask():
    command = ["-X", "importtime", "-m", "companion", "judge", "hands", "as", "ks"]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "companion.rules.poker" in loaded
    assert not loaded & {"cv2", "flask", "numpy", "onnxruntime"}


def test_suits_survive_a_pipe_with_a_windows_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "companion", "judge", "hands", "AS KS", "2H 2D"]
    assert "A♠ K♠" in subprocess.check_output(command, encoding="utf-8")
