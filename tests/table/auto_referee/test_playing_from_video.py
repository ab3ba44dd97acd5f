"""Whole games from a video file, through the real recognisers, with no tap for any reading."""

from companion.demo.drawing.table import scatter
from companion.rules.engine.game import Move
from companion.vision.camera.video import video_frames
from companion.vision.load import load_recogniser
from companion.vision.tracking import watch_video
from scripts.data.films.evenings import evening
from scripts.data.films.film import Film
from scripts.evaluate.films import Score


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


def test_a_sample_of_the_scored_films(tmp_path):
    score = Score()
    for kind, seed in (("cards", 2), ("d10", 3)):
        film = evening(kind, seed, events=4)
        path = film.write(tmp_path / f"{kind}.avi")
        score.add(film.events, watch_video(path, load_recogniser(kind)))
    assert (score.counts["right"], score.faults) == (8, [])
