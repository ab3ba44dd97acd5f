import pytest

from companion.rules.engine.game import Move
from companion.vision.reading import Reading
from tests.staged import PHOTO, SIZE, piece, stage


@pytest.fixture
def challenged(table):
    table.session.start("bluff", ["Ann", "Bo"], {})
    table.session.move(
        table.session.match.revision, Move("aloud", values={"claim": "pair of 9s", "claimant": 0})
    )


def send(phone, table, pieces):
    asked = {"revision": table.session.match.revision, "action": "reveal", "pieces": pieces}
    return phone.post("/api/move", json=asked)


@pytest.mark.parametrize(
    ("source", "data", "cause"),
    [("photo", b"a letter", "picture"), ("photo", b"", "empty"), ("camera", b"", "No camera")],
)
def test_no_picture_is_refused_with_its_cause(challenged, guest, source, data, cause):
    response = guest.post(f"/api/read/{source}", data=data)
    assert response.status_code == 400 and cause in response.json["error"]


def test_a_photo_that_nothing_waits_for_is_refused(guest):
    assert "not waiting" in guest.post("/api/read/photo", data=PHOTO).json["error"]


def test_an_unsure_card_that_matters_is_asked_about(table, challenged, guest):
    stage(table, "9S 8H?9H 2C 3D")
    draft = guest.post("/api/read/photo", data=PHOTO).json
    response = send(guest, table, draft["zones"])
    assert (response.status_code, response.json["question"]["piece"]) == (422, 1)


def test_no_picture_is_written_to_the_data_folder(table, challenged, guest):
    stage(table, "9S 9H 2C 3D")
    draft = guest.post("/api/read/photo", data=PHOTO).json
    assert send(guest, table, draft["zones"]).json["game"]["last"]["pictures"] == [draft["picture"]]
    table.store.close()
    assert not any(b"JFIF" in path.read_bytes() for path in table.store.folder.iterdir())


def test_one_tapped_die_sets_the_hunger_colour_for_later_rolls(table, guest):
    table.session.start("v5", ["Ann"], {"dice": "v5-numbered"})
    dice = (piece("7", 50, colour=(30, 60, 200)), piece("3", 200, colour=(240, 240, 235)))
    stage(table, *[Reading("d10", dice, SIZE)] * 2)
    blue, white = guest.post("/api/read/photo", data=PHOTO).json["zones"]["roll"]
    hunger = guest.post("/api/hunger-colour", json={"source": blue["source"]}).json["hunger"]
    assert hunger == {blue["source"]: True, white["source"]: False}
    later = guest.post("/api/read/photo", data=PHOTO).json["zones"]["roll"]
    assert [die["label"] for die in later] == ["hunger-7", "3"]


def test_a_referee_leaves_the_running_game_alone(table, challenged, guest):
    revision = table.session.match.revision
    (prompt,) = guest.post("/api/referees/referee/form", json={}).json["prompts"]
    cards = {"table": [{"label": "KS"}, {"label": "JOKER"}]}
    case = {"action": prompt["action"], "values": {"claim": "pair of kings"}, "pieces": cards}
    assert guest.post("/api/referees/referee/verdict", json=case).json["verdict"]["tone"] == "good"
    assert table.session.match.revision == revision
