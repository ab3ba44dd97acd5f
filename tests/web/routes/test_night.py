import csv
import io

import pytest

from companion.rules.engine.game import Move, Seen

NAMES = ("=1+1", "<script>", "Zoë 🎲", '@a,"b";', "＋x")


@pytest.fixture
def played(table):
    """A finished scorepad that Zoë won, and an unfinished game."""
    table.session.start("scorepad", NAMES, {"target": 5})
    table.session.move(
        table.session.match.revision, Move("round", values={"score-0": -3, "score-2": 5})
    )
    table.session.start("less-is-more", NAMES[:2], {})
    table.session.move(table.session.match.revision, Move("roll", pieces={"roll": (Seen("4"),)}))


def rows(client, name):
    response = client.get(f"/api/night/{name}")
    assert "attachment" in response.headers["Content-Disposition"]
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_names_stay_text_in_csv_and_numbers_stay_numbers(played, guest):
    finished = [row for row in rows(guest, "games.csv") if row["game"] == "Scorepad"]
    assert [(row["player"], row["finish"], row["score"]) for row in finished] == [
        ("'=1+1", "lost", "-3"),
        ("<script>", "lost", "0"),
        ("Zoë 🎲", "won", "5"),
        ('\'@a,"b";', "lost", "0"),
        ("'＋x", "lost", "0"),
    ]
    assert rows(guest, "moves.csv")[0]["move"] == "'=1+1 rolls 4."
    standings = rows(guest, "standings.csv")
    assert standings[0]["player"] == "Zoë 🎲"
    assert not any(row["player"].startswith(("=", "@")) for row in standings)


def test_json_holds_names_as_typed_and_every_move(played, guest):
    everything = guest.get("/api/night/everything.json?span=all").json
    unfinished, finished = everything["games"]
    assert everything["format"] == 1
    assert tuple(player["name"] for player in finished["players"]) == NAMES
    assert (unfinished["result"], unfinished["ended"]) == (None, None)
    assert [move["text"] for move in unfinished["moves"]] == ["=1+1 rolls 4."]
    assert guest.get("/api/night").json["standings"] == everything["standings"]


def test_undoing_the_winning_move_takes_the_game_out_of_the_standings(played, table, guest):
    table.session.resume(1)
    table.session.undo(table.session.match.revision)
    assert guest.get("/api/night").json["standings"] == []


def test_the_page_escapes_names(played, guest):
    page = guest.get("/night").text
    assert "<bdi>&lt;script&gt;</bdi>" in page
    assert "<script>" not in page


def test_anyone_saves_a_player_and_only_the_host_removes_one(guest, host):
    assert guest.post("/api/players", json={"name": " Zoë  🎲 "}).json == {"players": ["Zoë 🎲"]}
    assert guest.post("/api/players", json={"name": "ZOË 🎲"}).json == {"players": ["Zoë 🎲"]}
    assert guest.delete("/api/players", json={"name": "Zoë 🎲"}).status_code == 403
    assert host.delete("/api/players", json={"name": "Zoë 🎲"}).json == {"players": []}


def test_bad_requests_name_their_cause(guest):
    assert "needs a name" in guest.post("/api/players", json={"name": " "}).json["error"]
    assert "night or all" in guest.get("/api/night?span=year").json["error"]
    assert "games.csv" in guest.get("/api/night/games.xlsx").json["error"]
