import json
import subprocess
import sys

import pytest

from companion.cli import main
from companion.demo.drawing.table import row
from scripts.data.films.film import Film


def run(capsys, *words):
    with pytest.raises(SystemExit) as ended:
        main([str(word) for word in words])
    return ended.value.code, *capsys.readouterr()


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    film = Film("cards", 0, (960, 540))
    for card in row("cards", ["AS", "10H"], 480, 270, 140):
        film.lay(card)
    film.path = film.write(tmp_path_factory.mktemp("video") / "dëal.AVI")
    return film


def test_read_prints_a_line_for_each_settled_scene_by_the_videos_clock(capsys, film, tmp_path):
    status, out, _ = run(capsys, "read", "--json", "--annotate", tmp_path, film.path)
    lines = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [[piece["label"] for piece in line["pieces"]] for line in lines] == [
        ["AS"],
        ["AS", "10H"],
    ]
    assert [line["time"] for line in lines] == pytest.approx([e.time for e in film.events], abs=0.2)
    assert len(list(tmp_path.glob("*.jpg"))) == 2


@pytest.mark.parametrize(
    ("name", "content"),
    [("notes.txt", b"some words\n" * 900), ("cut.mp4", b"\0\0\0\x18ftypisom\0\0\0\0")],
    ids=["text", "cut off"],
)
def test_a_file_that_is_no_video_gets_one_line(tmp_path, name, content):
    """In a process of its own, since FFmpeg takes its log level only once."""
    (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-m", "companion", "read", tmp_path / name]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1)
    assert name in ended.stderr


@pytest.fixture
def on_a_network(monkeypatch):
    monkeypatch.setattr("companion.web.network.lan_addresses", lambda: ["192.168.1.20"])


def test_doctor_checks_the_models_a_camera_and_the_address(capsys, film, on_a_network):
    status, out, _ = run(capsys, "doctor", "--camera", film.path)
    assert status == 0 and "FAIL" not in out
    assert out.count("read a drawn table") == 4
    assert "960 × 540" in out and "192.168.1.20" in out


def test_doctor_fails_with_no_network(capsys, monkeypatch):
    monkeypatch.setattr("companion.web.network.lan_addresses", list)
    status, out, _ = run(capsys, "doctor", "--camera", "none")
    assert status == 1 and "on no network" in out


def test_doctor_refuses_a_camera_that_cannot_be_one(capsys):
    status, out, error = run(capsys, "doctor", "--camera", "nowhere.mp4")
    assert (status, out) == (2, "") and "no video file nowhere.mp4" in error
