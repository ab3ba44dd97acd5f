from contextlib import closing, contextmanager

import pytest
from wakepy import keep

from companion.table.keep_awake import KeepAwake
from tests.vision.camera.test_feed import until


@pytest.fixture
def asked(monkeypatch):
    asked = []

    @contextmanager
    def presenting(on_fail):
        asked.append("awake")
        yield
        asked.append("may sleep")

    monkeypatch.setattr(keep, "presenting", presenting)
    return asked


def roll(host, die):
    revision = host.get("/api/state").json["game"]["revision"]
    move = {"revision": revision, "action": "roll", "pieces": {"roll": [{"label": d} for d in die]}}
    assert host.post("/api/move", json=move).status_code == 200


def test_the_laptop_is_awake_from_the_start_of_a_game_to_its_end(table, host, asked):
    with closing(KeepAwake(table.session)):
        host.post("/api/games", json={"kind": "less-is-more", "players": ["Ann", "Bob"]})
        until(lambda: asked == ["awake"])
        for dice in ("2", "5", "12", "4", "112", "6"):
            roll(host, dice)
        until(lambda: asked == ["awake", "may sleep"])
        host.post("/api/undo", json={"revision": table.session.match.revision})
        until(lambda: len(asked) == 3)
    assert asked == ["awake", "may sleep"] * 2


def test_a_game_left_on_the_table_lets_it_sleep_until_the_next_move(table, host, asked):
    host.post("/api/games", json={"kind": "less-is-more", "players": ["Ann", "Bob"]})
    with closing(KeepAwake(table.session, patience=0.05)):
        until(lambda: asked == ["awake", "may sleep"])
        roll(host, "2")
        until(lambda: len(asked) == 4)
    assert asked == ["awake", "may sleep"] * 2
