"""One stored game that cannot be loaded stops nothing else, and is left as it is."""

import sqlite3
from contextlib import closing

import pytest

from companion.rules.engine.game import Move
from companion.table.storage.database import FILE_NAME
from companion.table.table import Table
from companion.web.app import create_app

HEAD = "id = (SELECT head FROM games WHERE id = :game)"
FIRST_MOVE = "id = (SELECT min(id) FROM log WHERE game = :game AND kind = 'move')"
DAMAGE = {
    "state": (f"UPDATE log SET state = '{{' WHERE {HEAD}", "its state"),
    "early state": (f"UPDATE log SET state = '[]' WHERE {FIRST_MOVE}", "its state"),
    "state of the right shape": (
        f"UPDATE log SET state = json_set(state, '$.totals', json('[]')) WHERE {HEAD}",
        "its state",
    ),
    "move": (f"UPDATE log SET move = '7' WHERE {FIRST_MOVE}", "a move"),
    "outcome": (f"UPDATE log SET outcome = NULL WHERE {HEAD}", "a move"),
    "loop": (f"UPDATE log SET parent = id WHERE {FIRST_MOVE}", "its history"),
    "head": ("UPDATE games SET head = 9999 WHERE id = :game", "its history"),
    "options": ("UPDATE games SET options = 'x' WHERE id = :game", "its options"),
    "bytes": ("UPDATE games SET players = CAST(x'ff' AS TEXT) WHERE id = :game", "its players"),
    "date": ("UPDATE games SET started = 'noon' WHERE id = :game", "date"),
    "result": ("UPDATE games SET result = '{}' WHERE id = :game", "its result"),
    "scores": (
        """UPDATE games SET result = '{"text": "?", "scores": [1]}' WHERE id = :game""",
        "its result",
    ),
}


@pytest.fixture(scope="module")
def two_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-games")
    with closing(Table(folder)) as table:
        for _ in range(2):
            table.session.start("scorepad", ["Ann", "Bo"], {})
            for score in range(3):
                move = Move("round", values={"score-0": score})
                table.session.move(table.session.match.revision, move)
    return (folder / FILE_NAME).read_bytes()


def rows_of(path, game):
    with closing(sqlite3.connect(path)) as connection:
        connection.text_factory = bytes
        return [
            connection.execute(f"SELECT * FROM {table} = ?", (game,)).fetchall()
            for table in ("games WHERE id", "log WHERE game")
        ]


@pytest.mark.parametrize("bad", [1, 2], ids=["paused", "on the table"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_it_is_listed_and_untouched_and_the_rest_opens(two_games, tmp_path, damage, bad):
    (sql, cause), good, path = DAMAGE[damage], 3 - bad, tmp_path / FILE_NAME
    path.write_bytes(two_games)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql, {"game": bad})
    before = rows_of(path, bad)

    with closing(Table(tmp_path)) as table:
        phone = create_app(table).test_client()
        phone.get(f"/join/{table.guests.host_secret}")
        assert (phone.get("/api/state").json["game"] is None) == (bad == 2)
        for page in ("/", "/night"):
            assert cause in phone.get(page).text
        everything = phone.get("/api/night/everything.json?span=all").json
        assert [(game["id"], len(game["moves"])) for game in everything["games"]] == [(good, 3)]
        assert [game["id"] for game in everything["unreadable"]] == [bad]
        files = (f"/api/night/{name}.csv" for name in ("games", "moves", "standings"))
        for page in (*files, "/new/bluff", f"/games/{good}", f"/api/games/{good}/history"):
            assert phone.get(page).status_code == 200

        for refused in (phone.post(f"/api/games/{bad}/resume"), phone.get(f"/games/{bad}")):
            assert refused.status_code == 507 and cause in refused.text
        assert phone.post(f"/api/games/{good}/resume").json["game"]["id"] == good
        assert phone.post("/api/games", json={"kind": "v5", "players": ["Cy"]}).status_code == 200
    assert rows_of(path, bad) == before
