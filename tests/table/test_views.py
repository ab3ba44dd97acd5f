"""No phone is sent what its seat may not know."""

import json
from random import Random

import pytest

from companion.rules.engine.game import SCREEN
from companion.rules.engine.sampling import random_move
from tests.staged import BLANK, PHOTO, reading, stage


@pytest.fixture
def seated(table, join):
    """Three phones in a hand of 1 Hidden, each player's exposed card on their forehead."""
    table.session.start("1-hidden", ["Ann", "Bo", "Cy"], {})
    while table.session.may_watch(None):
        advance(table)
    phones = [join() for _ in range(3)]
    for seat, phone in enumerate(phones):
        phone.post("/api/seat", json={"seat": seat})
    return phones


def advance(table):
    match = table.session.match
    move = random_move(match.game, match.state, Random(match.revision))[0]
    table.session.move(match.revision, move)


def test_no_screen_may_watch_while_cards_are_exposed(table, seated):
    assert table.session.blind_seats() == {None, SCREEN, 0, 1, 2}
    assert not seated[0].get("/api/state").json["you"]["may_watch"]
    assert seated[0].post("/api/read/camera?referee=referee").status_code == 403


def test_a_photo_of_an_exposed_card_is_shown_only_to_the_phone_that_took_it(table, seated):
    stage(table, "QD")
    draft = seated[1].post("/api/read/photo?referee=referee", data=PHOTO).json
    picture = f"/api/pictures/{draft['picture']['id']}"
    assert [phone.get(picture).status_code for phone in seated] == [403, 200, 403]
    table.session.start("bluff", ["Ann", "Bo"], {})
    assert seated[0].get(picture).status_code == 403, "nor later, from another game"


def test_an_older_picture_is_withheld_too(table, join):
    picture = table.pictures.add(BLANK, reading("QD"), table.session.blind_seats())
    phone, path = join(), f"/api/pictures/{picture.id}"
    assert phone.get(path).status_code == 200
    table.session.start("1-hidden", ["Ann", "Bo"], {})
    while table.session.may_watch(None):
        advance(table)
    assert phone.get(path).status_code == 403


def test_only_the_performer_gets_a_tricks_guide(table, join):
    performer, spectator = join(), join()
    performer.post("/api/games", json={"kind": "two-piles", "players": ["Ann"]})
    assert "diamonds" in json.dumps(performer.get("/api/state").json["game"]["view"]).lower()
    assert "diamonds" not in spectator.get("/api/state").text.lower()
    assert "diamonds" not in performer.get("/api/state?screen").text.lower()
    assert spectator.get("/api/state").json["game"]["prompts"] == []
    undo = spectator.post("/api/undo", json={"revision": table.session.match.revision})
    assert undo.status_code == 403
