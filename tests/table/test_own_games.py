"""Games from the data folder and from an installed package, outside the checkout."""

import subprocess
import sys
from contextlib import contextmanager
from importlib.resources import files

import pytest

from companion.demo.drawing.table import draw_table
from companion.table.table import Table
from companion.vision.images import encode_jpeg
from companion.web.app import create_app

RACE = files("companion.cli").joinpath("example_game.py").read_text("utf-8")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games").mkdir()
    (file := tmp_path / "games" / "my race.py").write_text(RACE, "utf-8-sig", newline="\r\n")
    return file


@contextmanager
def phones(folder):
    table = Table(folder)
    app = create_app(table)
    host, guest = app.test_client(), app.test_client()
    host.get(f"/join/{table.guests.host_secret}")
    guest.get(f"/join/{table.guests.join_secret}")
    yield host, guest
    table.close()


def game_of(phone):
    return phone.get("/api/state").json["game"]


def start(phone, kind="race"):
    return phone.post("/api/games", json={"kind": kind, "players": ["Ann", "Bo"]})


def roll(phone, dice, path="/api/move"):
    pieces = {"roll": [{"label": die} for die in dice]}
    move = {"revision": game_of(phone)["revision"], "action": "roll", "pieces": pieces}
    return phone.post(path, json=move)


def line_of(code, text):
    return next(n for n, line in enumerate(code.splitlines(), 1) if text in line)


def test_a_game_in_the_folder_gets_all_that_any_game_does(file, tmp_path):
    with phones(tmp_path) as (host, guest):
        assert "/new/race" in guest.get("/").text and "Add each" in guest.get("/rules/race").text
        start(guest)
        guest.post("/api/seat", json={"seat": 1})
        assert roll(guest, "66").status_code == 400
        photo = encode_jpeg(draw_table("d6", ["2", "6"]))
        read = host.post("/api/read/photo", data=photo).json["zones"]["roll"]
        roll(host, [die["label"] for die in read])
        assert roll(guest, "66", "/api/correct").json["game"]["recent"] == ["Ann rolls 12"]
        for dice in ("11", "66", "11", "66"):
            roll(host, dice)
        assert game_of(guest)["result"]["scores"] == [36, 4]
        assert "Ann wins" in guest.get("/api/night/games.csv").text


def test_a_removed_game_stays_in_the_history_and_goes_on_when_it_is_back(file, tmp_path):
    with phones(tmp_path) as (host, _):
        start(host)
        roll(host, "34")
    file.rename(away := tmp_path / "away")
    with phones(tmp_path) as (host, _):
        assert game_of(host) is None
        for page in ("/night", "/games/1", "/api/night/games.csv"):
            assert "Race" in host.get(page).text and "unreadable" not in host.get(page).text
        for page in ("/api/games/1/history", "/api/night/moves.csv", "/api/night/everything.json"):
            assert "Ann rolls 7" in host.get(page).text
        assert "no longer on the shelf" in host.post("/api/games/1/resume").json["error"]
    away.rename(file)
    with phones(tmp_path) as (host, _):
        assert roll(host, "12").json["game"]["recent"] == ["Bo rolls 3", "Ann rolls 7"]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\ndef (", "bad.py, line 2: SyntaxError"),
        ("\n\nimport no_such_module", "bad.py, line 3: ModuleNotFoundError"),
        ("import sys; sys.exit('<b>bye')", "bad.py, line 1: SystemExit: &lt;b&gt;bye"),
        ("x = 1", "bad.py: TypeError: it needs a tuple of games"),
        (RACE.replace('"race"', '"bluff"'), "is taken by a built-in game"),
        (RACE.replace('"race"', '"a/b"'), "letters, digits and hyphens"),
        (RACE.replace("= State\n", "= State\n    title = property(id)\n"), "AttributeError"),
        (RACE.replace("= State\n", "= State\n    roster = type(Game.roster)\n"), "an instance"),
        (RACE.replace("default=30", "default=5"), "not its own default"),
        (RACE.replace('shelf="dice"', 'shelf="attic"'), "attic"),
    ],
    ids=range(10),
)
def test_one_that_does_not_load_is_reported_to_the_host_alone(file, tmp_path, code, said):
    file.with_name("bad.py").write_text(code, "utf-8")
    with phones(tmp_path) as (host, guest):
        assert said in host.get("/").text
        assert "bad.py" not in guest.get("/").text + guest.get("/api/state").text
        assert start(guest).status_code == start(guest, "bluff").status_code == 200


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("+= rolled", "+= rolled + 0 // (rolled - 12)"),
        ("state.totals[at])", "state.totals[at] + 0 // (state.totals[1] - 12))"),
        ("seats=(state.turn,)", "seats=(state.turn + 0 // (state.totals[1] - 12),)"),
    ],
    ids=["apply", "view", "prompts"],
)
def test_a_fault_in_mid_play_changes_nothing(file, tmp_path, old, new):
    file.write_text(code := RACE.replace(old, new), "utf-8")
    place = f"my race.py, line {line_of(code, new)}: ZeroDivisionError"
    with phones(tmp_path) as (host, guest):
        start(host)
        roll(host, "12")
        before = game_of(host)
        assert roll(guest, "66").json["error"].endswith("The host has the details.")
        assert place in host.get("/api/state").json["faults"][0]
        assert place in roll(host, "66").json["error"]
        assert game_of(host) == before
        assert roll(guest, "65").status_code == 200
        assert place in roll(host, "66", "/api/correct").json["error"]


def test_a_stored_game_that_its_changed_code_cannot_show_stops_nothing(file, tmp_path):
    with phones(tmp_path) as (host, _):
        start(host)
    file.write_text(RACE.replace("return View(", "return Veiw("), "utf-8")
    with phones(tmp_path) as (host, _):
        assert "has a fault" in game_of(host)["view"]["status"]
        assert "NameError" in host.get("/").text
        assert start(host, "yacht").status_code == 200


def test_a_stored_game_that_no_longer_fits_its_state_stays_in_the_history(file, tmp_path):
    with phones(tmp_path) as (host, _):
        start(host)
        roll(host, "34")
    file.write_text(RACE.replace("    target: int\n", "    target: int\n    new: int\n"), "utf-8")
    with phones(tmp_path) as (host, _):
        assert "missing required field `new`" in host.get("/").text
        assert "cannot open this game" in host.get("/games/1").text
        assert "Ann rolls 7" in host.get("/api/night/everything.json").text


def test_players_that_are_not_names_never_reach_the_data_file(file, tmp_path):
    roster = "class O(OpenRoster):\n    join = None\nclass Race(Game[State]):\n    roster = O()"
    code = RACE.replace("class Race(Game[State]):", roster).replace(
        "    Number,", "    Number, OpenRoster,"
    )
    code = code.replace("players: tuple[str, ...]\n", "players: tuple[int, ...]\n")
    code = code.replace("    turn: int = 0", "    turn: int = 0\n    away: dict[int, str] = {}")
    file.write_text(code.replace("State(players,", "State((1, 2),"), "utf-8")
    with phones(tmp_path) as (host, _):
        assert "Expected `str`, got `int`" in start(host).json["error"]
        assert host.get("/api/night").json["games"] == []


def test_a_folder_is_one_game_and_may_use_a_helper_beside_it(file, tmp_path):
    (package := file.with_name("json")).mkdir()
    file.rename(package / "rules.py")
    (package / "__init__.py").write_text("from .. import _helper\nfrom .rules import GAMES")
    file.with_name("_helper.py").write_text("import json\njson.dumps(1)")
    with phones(tmp_path) as (host, _):
        assert start(host).json["faults"] == []


def test_a_game_from_an_installed_package(tmp_path, monkeypatch):
    (about := tmp_path / "site" / "pub_games-1.2.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: pub-games\nVersion: 1.2\n")
    entries = "[table_companion.games]\nrace = pub_race\nbroken = pub_broken:GAMES\n"
    (about / "entry_points.txt").write_text(entries)
    (about.parent / "pub_race.py").write_text(RACE, "utf-8")
    (about.parent / "pub_broken.py").write_text("\n1 / 0")
    monkeypatch.syspath_prepend(about.parent)
    with phones(tmp_path / "data") as (host, _):
        start(host)
        assert roll(host, "34").json["game"]["recent"] == ["Ann rolls 7"]
        assert "pub_broken.py, line 2: ZeroDivisionError" in host.get("/").text
    monkeypatch.setenv("PYTHONPATH", str(about.parent))
    command = [sys.executable, "-m", "companion", "games", "list", "--data", "data"]
    assert "the package pub-games 1.2" in subprocess.check_output(command, cwd=tmp_path, text=True)
