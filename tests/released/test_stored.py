"""Data folders and games recorded with version 0.1.0, which the project does not ship.

COMPANION_RELEASED names the folder that holds `format-1/*/` and `moves.jsonl`.
"""

import json
import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.rules.engine.sampling import random_move
from companion.table.table import Table
from companion.web.app import create_app

FOLDER = Path(
    os.environ.get("COMPANION_RELEASED") or Path(__file__).parents[3] / "shared" / "released"
)
DATA_FOLDERS = sorted(FOLDER.glob("format-1/*"))
GAMES = [
    json.loads(line)
    for file in FOLDER.glob("moves.jsonl")
    for line in file.read_bytes().splitlines()
]
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="COMPANION_RELEASED names no folder")


def check_holds(today, then, path=""):
    """Today's JSON may have more keys, but nothing else may differ."""
    if isinstance(then, dict):
        for key, value in then.items():
            check_holds(today[key], value, f"{path}/{key}")
    elif isinstance(then, list):
        assert len(today) == len(then), path
        for at, pair in enumerate(zip(today, then, strict=True)):
            check_holds(*pair, f"{path}/{at}")
    else:
        assert today == then, path


@pytest.mark.parametrize("folder", DATA_FOLDERS, ids=lambda folder: folder.name)
def test_a_data_folder_opens_whole_and_its_games_go_on(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "data", copy_function=shutil.copyfile)
    for each in (copy, *copy.glob("*/")):
        each.chmod(0o700)
    expected = json.loads((folder / "expected.json").read_bytes())
    with closing(Table(copy)) as table:
        host = create_app(table).test_client()
        host.get(f"/join/{table.guests.host_secret}")
        today = host.get("/api/night/everything.json?span=all").json
        check_holds(today | {"teaching": host.get("/api/teaching").json}, expected)
        for record in table.store.games():
            if record.result is None:
                table.session.resume(record.id)
                match = table.session.match
                table.session.move(
                    match.revision, random_move(match.game, match.state, Random(0))[0]
                )
                assert table.session.match.record.head != match.record.head


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["start"]["kind"])
def test_recorded_moves_still_play(game, host):
    answer = host.post("/api/games", json=game["start"])
    for move in game["moves"]:
        assert answer.status_code == 200, answer.json
        answer = host.post("/api/move", json=move | {"revision": answer.json["game"]["revision"]})
    assert answer.status_code == 200, answer.json
    assert (answer.json["game"]["result"] is not None) == game["over"]
