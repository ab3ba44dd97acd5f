"""The committed weights on real photos, which the project does not ship."""

import json
import os
from pathlib import Path

import pytest

from companion.cli.judge import judge
from companion.rules.engine.game import begin
from companion.rules.engine.registry import find_game
from companion.table.recognition.grouping import assign
from companion.vision.images import load_image
from companion.vision.load import load_recogniser
from companion.vision.teaching.recognisers import lesson_from, taught_recogniser
from scripts.data.photo_sets import kind_of, load_photos
from scripts.evaluate.photos import CHANGES, Score
from tests.commands import run


def dev(name):
    photos = os.environ.get("COMPANION_PHOTOS")
    if not photos or not (folder := Path(photos, "dev", name)).is_dir():
        pytest.skip(f"COMPANION_PHOTOS does not name a folder that holds dev/{name}")
    return folder


def score_of(name):
    recogniser, score = load_recogniser(kind_of(dev(name))), Score()
    for photo in load_photos(dev(name)):
        score.add(photo.pieces, recogniser.read(load_image(photo.image)).pieces)
    return score


@pytest.mark.parametrize(
    ("name", "recall", "precision"),
    [
        ("cards-four-corner", 0.995, 0.995),
        ("cards-webcam-piles", 0.99, 0.98),
        ("cards-french", 0.97, 0.97),
        ("cards-german", 0.97, 0.97),
        ("cards-holdem-tables", 0.995, 0.995),
        ("d6-webcam", 0.99, 0.99),
        ("d6-desks", 0.92, 0.95),
        ("d10-turntable", 0.92, 0.95),
    ],
)
def test_real_pieces_are_read(name, recall, precision):
    score = score_of(name)
    assert score.right >= recall * score.labelled
    assert score.right >= precision * score.reported
    assert score.sure >= 0.85 * score.reported and not score.sure_wrong


@pytest.mark.parametrize(
    ("name", "recall", "precision"),
    [
        ("cards-jokers", 0.96, 0.96),
        ("cards-shaken", 0.88, 0.92),
        ("d6-casino", 0.9, 0.95),
        ("d6-numerals", 0.85, 0.9),
    ],
)
def test_hard_pieces_are_read_and_never_surely_wrong(name, recall, precision):
    score = score_of(name)
    assert score.right >= recall * score.labelled and score.right >= precision * score.reported
    assert not score.sure_wrong


def test_other_dice_seldom_pass_for_a_sure_d10():
    assert score_of("d10-among-others").sure_wrong <= 5


def test_cards_are_no_sure_dice():
    for photo in load_photos(dev("cards-webcam-piles")):
        assert not any(
            die.sure for die in load_recogniser("d6").read(load_image(photo.image)).pieces
        )


def test_a_queen_is_sure_in_the_photo_that_she_was_taught_from():
    lessons, plain = [], load_recogniser("cards")
    images = [load_image(dev("cards-german") / name) for name in ("game1_04.jpg", "game2_01.jpg")]
    for image in images:
        lessons += [lesson_from(image, "cards", p, p.label) for p in plain.read(image).pieces]
    pieces = taught_recogniser("cards", lessons).read(images[0]).pieces
    assert [(piece.label, piece.sure) for piece in pieces] == [("KD", True), ("QD", True)]


@pytest.mark.parametrize("name", ["030", "159"])
def test_one_hand_is_not_split_among_the_hands_of_the_best_hand_referee(name):
    photos = os.environ.get("COMPANION_PHOTOS")
    if not photos or not (path := Path(photos, "dev", "cards-four-corner", f"{name}.jpg")).exists():
        pytest.skip("COMPANION_PHOTOS does not name a folder that holds dev/cards-four-corner")
    game = find_game("best-hand")
    [prompt] = game.prompts(begin(game, (), {}), None)
    shared = assign(load_recogniser("cards").read(load_image(path)), prompt.pieces)
    assert len(shared.loose) == 1 and not any(shared.by_zone.values())


def test_real_poker_tables_are_sorted_and_never_surely_wrong():
    photos = os.environ.get("COMPANION_PHOTOS")
    if not photos or not (folder := Path(photos, "dev", "cards-holdem-tables")).is_dir():
        pytest.skip("COMPANION_PHOTOS does not name a folder that holds dev/cards-holdem-tables")
    right = 0
    for row in map(json.loads, (folder / "labels.jsonl").read_bytes().splitlines()):
        if "board" in row:
            said = run(judge, "showdown", "holdem", "--photo", folder / row["image"], "--json")
            found = json.loads(said)
            same = sorted(map(sorted, found["hands"])) == sorted(map(sorted, row["hands"]))
            same &= sorted(found["board"]) == sorted(row["board"])
            assert same or not found["sure"], row["image"]
            right += same
    assert right >= 20


def test_most_dice_under_glare_are_reported_and_none_is_sure():
    photos = load_photos(dev("d10-turntable"))[::4]
    read = [load_recogniser("d10").read(CHANGES["glaring"](load_image(p.image))) for p in photos]
    assert sum(bool(each.pieces) for each in read) > len(read) / 2
    assert not any(die.sure for each in read for die in each.pieces)
