"""Whole games from a video file, through the real recognisers, with no tap for any reading."""

import os
from pathlib import Path

import numpy as np
import pytest

from companion.demo.drawing.table import scatter
from companion.rules.engine.game import Move
from companion.vision.camera.video import video_frames
from companion.vision.images import load_image
from scripts.data.films.film import Film
from scripts.data.films.shots import RATE


def watch(table, film, folder):
    for time, image in video_frames(film.write(folder / "game.avi")):
        table.auto_referee.feed(image, time)


def test_a_round_of_bluff(table, tmp_path):
    table.session.start("bluff", ["Ann", "Bob", "Cy"], {})
    table.session.move(
        table.session.match.revision, Move("claim", values={"claim": "set of kings"})
    )
    table.session.move(table.session.match.revision, Move("challenge"))
    film, dealt = Film("cards", 0), ["KS", "4D", "9C", "KH", "2S", "KD"]
    cards = scatter("cards", dealt, (0, 0, *film.size), width=140)
    film.lay(*cards[:2])
    film.cover()
    film.lay(*cards[2:4])
    film.change_light()
    film.lay(*cards[4:])
    watch(table, film, tmp_path)

    last = table.session.match.recent[0]
    assert last.auto and sorted(last.move.labels("table")) == sorted(dealt)
    assert table.session.match.state.chips == (2, 3, 2)


def test_a_game_of_less_is_more(table, tmp_path):
    table.session.start("less-is-more", ["Ann", "Bob"], {})
    rolls = ["4", "4", "2", "5", "12", "6", "111", "5"]  # a tie, then Ann loses three times
    film = Film("d6", 1)
    for number, roll in enumerate(rolls):
        film.roll(list(roll), pause=0.7)
        if number == 2:
            film.pass_hand()
            film.nudge()
    watch(table, film, tmp_path)

    made = list(reversed(table.session.match.recent))
    assert ["".join(sorted(entry.move.labels("roll"))) for entry in made] == rolls
    assert all(entry.auto for entry in made)
    assert table.session.match.record.result.losers == (0,)


def test_the_same_value_in_another_place_is_a_new_roll_on_real_photos(table):
    photos = os.environ.get("COMPANION_PHOTOS")
    if not photos or not (folder := Path(photos, "train", "d6-tray")).is_dir():
        pytest.skip("COMPANION_PHOTOS does not name a folder that holds train/d6-tray")
    first, second = (load_image(folder / name) for name in ("101.jpg", "103.jpg"))
    empty = np.median([load_image(path) for path in sorted(folder.glob("*.jpg"))[95:110]], axis=0)
    table.session.start("less-is-more", ["Ann", "Bob"], {})
    shown = [image for image in (empty.astype(np.uint8), first, second) for _ in range(20)]
    for number, image in enumerate(shown):
        table.auto_referee.feed(image, number / 10)
    assert table.session.match.recent[0].outcome.verdict.text == "Ann and Bob tie"


def test_every_roll_is_counted_at_two_frames_a_second(table):
    table.session.start("less-is-more", ["Ann", "Bob"], {})
    film = Film("d6", 5, (960, 540))
    for pause in np.linspace(0, 0.5, 8):  # so that frames fall on every part of a throw
        film.roll(["3"], pause=0.5 + pause)
        film.wait(0.5)
    for number, image in enumerate(film.frames()):
        if number * 2 // RATE > (number - 1) * 2 // RATE:
            table.auto_referee.feed(image, number / RATE)
    assert len(table.store.history(table.session.match.record.head)) == 8
