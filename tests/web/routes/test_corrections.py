"""Corrected pictures become a data set, if the host wants that."""

import io
import zipfile

import pytest
from msgspec.structs import replace

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg

OPTIONS = {"dice": "v5-numbered", "hunger": 0}


def roll(table, client, put_right=None, extra=(), count=2):
    """Photograph two dice, and send them with the first one's label changed, if one is given."""
    photo = encode_jpeg(draw_table("d10", ["3", "8"], (960, 540)))
    dice = client.post("/api/read/photo?action=roll", data=photo).json["zones"]["roll"]
    dice = sorted(dice, key=lambda die: die["label"])
    if put_right:
        dice = [die | {"sure": True, "alternatives": []} for die in dice]
        dice[0]["label"] = put_right
    move = {"action": "roll", "pieces": {"roll": [*dice[:count], *extra]}}
    answer = client.post("/api/move", json=move | {"revision": table.session.match.revision})
    assert answer.status_code == 200, answer.json


def kept(host):
    return host.get("/api/corrections").json["pictures"]


@pytest.fixture
def keeping(table, host):
    table.session.start("v5", ["Ann"], OPTIONS)
    host.post("/api/corrections", json={"keeping": True})


def test_it_is_off_at_first_and_only_the_hosts(table, host, guest):
    table.session.start("v5", ["Ann"], OPTIONS)
    roll(table, guest, "5")
    assert host.get("/api/corrections").json == {"keeping": False, "pictures": 0, "problem": ""}
    assert not list(table.store.folder.rglob("*.jpg"))
    assert host.get("/api/corrections.zip").status_code == 404
    for method, path in (("GET", ".zip"), ("GET", ""), ("POST", ""), ("DELETE", "")):
        assert guest.open(f"/api/corrections{path}", method=method).status_code == 403


@pytest.mark.usefixtures("keeping")
def test_a_corrected_picture_is_exported_with_all_its_labels_and_can_be_deleted(table, host, guest):
    roll(table, guest)
    roll(table, guest, "5", extra=[{"label": "9"}])
    roll(table, guest, "5", count=1)
    assert kept(host) == 0
    roll(table, guest, "5")
    archive = zipfile.ZipFile(io.BytesIO(host.get("/api/corrections.zip").data))
    about, image, labels = archive.namelist()
    assert '["d10-1", "d10-2",' in archive.read(about).decode() and image.startswith("images/train")
    rows = [line.split() for line in archive.read(labels).decode().splitlines()]
    assert sorted(row[0] for row in rows) == ["4", "7"]
    assert all(0 < float(number) < 1 for row in rows for number in row[1:])
    assert host.delete("/api/corrections").json["pictures"] == 0
    assert not list(table.store.folder.rglob("*.jpg"))


@pytest.mark.usefixtures("keeping")
def test_a_picture_goes_when_its_correction_is_undone(table, host):
    roll(table, host, "5")
    roll(table, host, "6")
    assert kept(host) == 2
    table.session.undo(table.session.match.revision)
    assert kept(host) == 1


@pytest.mark.usefixtures("keeping")
def test_a_picture_goes_when_its_die_is_put_back_after_keeping_was_turned_off(table, host):
    roll(table, host, "5")
    host.post("/api/corrections", json={"keeping": False})
    assert kept(host) == 1
    move = table.session.match.recent[0].move
    dice = tuple(replace(d, label="3") if d.label == "5" else d for d in move.pieces["roll"])
    table.session.correct(table.session.match.revision, replace(move, pieces={"roll": dice}))
    assert kept(host) == 0
