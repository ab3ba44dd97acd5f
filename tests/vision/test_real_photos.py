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
from scripts.data.photo_sets import kind_of, load_photos
from scripts.evaluate.photos import Score
from tests.commands import run


@pytest.mark.parametrize(
    ("name", "recall", "precision"),
    [
        ("cards-four-corner", 0.995, 0.995),
        ("cards-webcam-piles", 0.96, 0.96),
        ("d6-webcam", 0.99, 0.99),
        ("d6-desks", 0.92, 0.95),
        ("d10-turntable", 0.92, 0.95),
    ],
)
def test_real_pieces_are_read(name, recall, precision):
    photos = os.environ.get("COMPANION_PHOTOS")
    if not photos or not (folder := Path(photos, "dev", name)).is_dir():
        pytest.skip(f"COMPANION_PHOTOS does not name a folder that holds dev/{name}")
    recogniser, score = load_recogniser(kind_of(folder)), Score()
    for photo in load_photos(folder):
        score.add(photo.pieces, recogniser.read(load_image(photo.image)).pieces)
    assert score.right >= recall * score.labelled
    assert score.right >= precision * score.reported
    assert score.sure >= 0.85 * score.reported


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
