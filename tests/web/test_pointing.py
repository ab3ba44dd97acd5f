"""Point and read, over HTTP."""

import itertools
import threading

import numpy as np
import pytest

from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.completeness import status_of
from companion.table.recognition.pointing import MOST_SWEEPS
from companion.vision.images import encode_jpeg
from companion.vision.reading import Reading
from companion.vision.tracking.sweep import Progress
from tests.pointed import WideTable, card, die

CLAIM = "referee=referee"


class Pointer:
    """A phone that points at a WideTable. Each reading of the clock is 50 ms on."""

    def __init__(self, client, table, *pieces, query=CLAIM, kind="cards", count=None):
        self.client, self.wide = client, WideTable(*pieces, kind=kind)
        table.recognisers.load = lambda kind: self.wide
        table.pointing.clock = itertools.count(table.pointing.clock(), 0.05).__next__
        started = client.post(f"/api/sweeps?{query}", json={"count": count})
        assert started.status_code == 200, started.json
        self.path = f"/api/sweeps/{started.json['id']}"

    def send(self, x):
        return self.client.post(f"{self.path}/frame", data=encode_jpeg(self.wide.frame(x)))

    def at(self, *places):
        return [self.send(x).json for x in places][-1]

    def done(self):
        return self.client.post(f"{self.path}/done").json


def labels(draft):
    return [seen["label"] for zone in draft["zones"].values() for seen in zone]


def test_a_sweep_is_taken_when_its_count_is_met_and_the_phone_is_held(guest, table):
    pointer = Pointer(guest, table, card("AS", 300), card("KD", 1000), count=2)
    first = pointer.at(0, 0, 0)
    assert (first["status"], first["count"], first["wanted"]) == ("short", 1, 2)
    assert [mark["label"] for mark in first["marks"]] == ["AS"]
    passing = pointer.at(*range(125, 751, 125))
    assert (passing["status"], passing["draft"]) == ("holding", None)
    draft = pointer.at(750, 750)["draft"]
    assert labels(draft) == ["AS", "KD"] and draft["question"] is None
    assert table.pictures.find(draft["zones"]["table"][1]["source"])[1].label == "KD"


def test_cards_with_no_count_wait_for_done(guest, table):
    pointer = Pointer(guest, table, card("AS", 300), card("KD?", 400))
    assert pointer.at(*[0] * 15)["status"] == "open"
    assert [seen.get("sure", True) for seen in pointer.done()["zones"]["table"]] == [True, False]


def progress(*pieces, steady=9.0, margin=9.0, moving=False):
    return Progress(Reading("cards", (), (1, 1)), pieces, False, moving, steady, margin)


@pytest.mark.parametrize(
    ("kind", "known", "wanted", "seen", "status"),
    [
        ("cards", (), 1, progress(card("AS", 0), card("KD", 0)), "over"),
        ("cards", ("KD",), 1, progress(card("AS", 0), card("KD", 0)), "complete"),
        ("cards", ("KD",), 1, progress(card("KD", 0)), "empty"),
        ("cards", (), 1, progress(card("AS?", 0), steady=1), "unsure"),
        ("cards", (), 1, progress(card("AS?", 0)), "complete"),
        ("d6", (), 1, progress(die("1", 0), moving=True), "moving"),
        ("d6", (), None, progress(die("1", 0)), "complete"),
        ("d6", (), None, progress(die("1", 0), steady=1), "holding"),
        ("d6", (), None, progress(die("1", 0), margin=2), "open"),
    ],
)
def test_what_counts_as_complete(kind, known, wanted, seen, status):
    field = Pieces("p", "", kind, (Zone("z", "", wanted, known=known),))
    assert status_of(seen, field, wanted) == status


def test_a_joker_before_and_after_a_lost_place_is_asked_about(guest, table):
    pointer = Pointer(guest, table, card("JOKER", 300), card("JOKER", 2300), count=2)
    assert pointer.at(0, 0, 2000, 2000, 2000)["status"] == "short"
    question = pointer.done()["question"]
    assert "add it if there are two" in question["text"] and question["wanted"] == ["JOKER"]


def test_hands_along_a_table_go_to_their_zones_and_a_lost_place_makes_that_a_question(guest, table):
    cards = [card(*each) for each in (("AS", 200), ("AD", 270), ("KS", 1500), ("KD", 1570))]
    query = 'referee=best-hand&options={"hands":2,"each":2}'
    draft = Pointer(guest, table, *cards, query=query).at(*range(0, 1251, 125), 1250, 1250)["draft"]
    assert [[seen["label"] for seen in hand] for hand in draft["zones"].values()] == [
        ["AS", "AD"],
        ["KS", "KD"],
    ]
    assert draft["question"] is None
    draft = Pointer(guest, table, *cards, query=query).at(0, 0, 1250, 1250, 1250)["draft"]
    assert "which group is which" in draft["question"]["text"]


def test_a_seat_that_may_not_watch_gets_nothing_of_another_phones_sweep(join, table):
    ann, bob = join(), join()
    table.session.start("1-hidden", ["Ann", "Bob"], {})
    ann.post("/api/seat", json={"seat": 0})
    bob.post("/api/seat", json={"seat": 1})
    assert not table.session.may_watch(0)
    before = ann.get("/api/state").json
    pointer = Pointer(bob, table, card("AS", 300))
    pointer.at(0, 0)
    picture = f"/api/pictures/{pointer.done()['picture']['id']}"
    assert ann.post(f"{pointer.path}/done").status_code == 404
    assert ann.post(f"{pointer.path}/frame", data=b"").status_code == 404
    assert ann.get("/api/state").json | {"now": 0} == before | {"now": 0}
    assert ann.get(picture).status_code == 403
    ann.delete(pointer.path)
    assert bob.get(picture).status_code == 200 and labels(pointer.done()) == ["AS"]


def test_bad_input_is_refused_with_its_cause_and_loses_nothing(guest, table):
    assert "not waiting" in guest.post("/api/sweeps").json["error"]
    assert "count" in guest.post(f"/api/sweeps?{CLAIM}", json={"count": 0}).json["error"]
    pointer = Pointer(guest, table, card("AS", 300))
    assert "No picture has been read" in pointer.done()["error"]
    pointer.at(0, 0)
    wide = encode_jpeg(np.zeros((8, 2000, 3), np.uint8))
    for data, cause in ((b"hello", "not a picture"), (wide, "1920"), (bytes(3_000_001), "3 MB")):
        assert cause in guest.post(f"{pointer.path}/frame", data=data).json["error"]
    assert labels(pointer.done()) == ["AS"]
    dot = encode_jpeg(np.zeros((1, 1, 3), np.uint8))
    assert guest.post(f"{pointer.path}/frame", data=dot).status_code == 200


def test_sweeps_are_limited_in_number_and_dropped_when_closed_or_idle(join, table):
    pointers = [Pointer(join(), table) for _ in range(MOST_SWEEPS)]
    late = join()
    assert "pointing already" in late.post(f"/api/sweeps?{CLAIM}").json["error"]
    pointers[0].client.delete(pointers[0].path)
    assert pointers[0].send(0).status_code == 404
    assert late.post(f"/api/sweeps?{CLAIM}").status_code == 200
    table.pointing.clock = itertools.count(table.pointing.clock() + 61).__next__
    assert "has ended" in pointers[1].send(0).json["error"]


def test_each_further_phone_lengthens_the_pause(join, table):
    first = Pointer(join(), table)
    alone = first.at(0)["pause"]
    Pointer(join(), table).at(0)
    assert first.at(0)["pause"] > 2 * alone > 0


def test_frames_beyond_a_short_queue_are_turned_away_while_the_table_goes_on(join, table):
    release, refused, statuses = threading.Event(), threading.Semaphore(0), []
    pointers = [Pointer(join(), table) for _ in range(6)]

    def send(pointer):
        read = pointer.wide.read
        pointer.wide.read = lambda image: release.wait() and read(image)
        statuses.append(pointer.send(0).status_code)
        refused.release()

    threads = [threading.Thread(target=send, args=(pointer,)) for pointer in pointers]
    try:
        for thread in threads:
            thread.start()
        assert refused.acquire(timeout=60) and refused.acquire(timeout=60)
        assert join().get("/api/state").status_code == 200
    finally:
        release.set()
        for thread in threads:
            thread.join()
    assert statuses == [503, 503, 200, 200, 200, 200]
