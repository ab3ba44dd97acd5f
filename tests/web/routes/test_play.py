import pytest

from companion.rules.engine.game import Move


@pytest.fixture
def bluff(table):
    table.session.start("bluff", ["Ann", "Bo", "Cy"], {})


def move(phone, table, action, **more):
    return phone.post(
        "/api/move", json={"revision": table.session.match.revision, "action": action, **more}
    )


@pytest.mark.parametrize(
    ("seat", "asked", "cause"),
    [
        (2, {"action": "claim", "values": {"claim": "set of 2s"}}, "it is Bo's turn"),
        (1, {"action": "claim", "values": {"claim": "pair of 3s"}}, "higher"),
        (1, {"action": "claim", "values": {"claim": "pair of dragons"}}, "dragons"),
        (1, {"action": "reveal"}, "only after a challenge"),
        (1, {"action": 5}, "cannot be read"),
        (1, {"action": "claim", "values": {"claim": "x" * 500}}, "at most 200"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(table, bluff, guest, seat, asked, cause):
    move(guest, table, "claim", values={"claim": "pair of kings"})
    guest.post("/api/seat", json={"seat": seat})
    revision = table.session.match.revision
    response = move(guest, table, **asked)
    assert (response.status_code, table.session.match.revision) == (400, revision)
    assert cause in response.json["error"]


def test_an_unknown_card_is_named(table, bluff, guest):
    move(guest, table, "aloud", values={"claim": "pair of kings", "claimant": 0})
    response = move(guest, table, "reveal", pieces={"table": [{"label": "11S"}]})
    assert response.json == {"error": "“11S” is not a card."}


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"[" * 5000, b'{"revision": 1e999}'])
def test_a_broken_request_gets_one_clear_line(bluff, guest, body):
    response = guest.post("/api/move", data=body)
    assert response.status_code == 400 and "cannot be read" in response.json["error"]


def test_a_stale_phone_is_told_so(table, bluff, guest):
    asked = {
        "revision": table.session.match.revision,
        "action": "claim",
        "values": {"claim": "pair of 2s"},
    }
    assert [guest.post("/api/move", json=asked).status_code for _ in range(2)] == [200, 409]


def test_a_seated_phone_may_stand_in_only_for_a_player_with_no_phone(table, bluff, join):
    cy, bo = join(), join()
    bo.post("/api/seat", json={"seat": 1})
    offers = cy.post("/api/seat", json={"seat": 2}).json["game"]["stand_in"]
    assert [prompt["action"] for prompt in offers] == ["claim"]
    for_ann = move(cy, table, "claim", values={"claim": "pair of 2s"}, stand_in=True)
    for_bo = move(cy, table, "claim", values={"claim": "pair of 3s"}, stand_in=True)
    assert (for_ann.status_code, for_bo.status_code) == (200, 400)


def test_a_player_with_no_phone_can_challenge_in_high_hand(table, join):
    table.session.start("high-hand", ["Ann", "Bo", "Cy"], {})
    ann, bo = join(), join()
    for seat, phone in enumerate((ann, bo)):
        phone.post("/api/seat", json={"seat": seat})
    move(ann, table, "claim", values={"claim": "pair of 2s"})
    assert move(bo, table, "challenge-for", values={"challenger": "0"}).status_code == 400
    game = move(bo, table, "challenge-for", values={"challenger": "2"}).json["game"]
    assert game["last"]["outcome"]["text"] == "Cy challenges Ann's pair of twos"


def test_a_waiting_phone_is_sent_little_and_may_ask_for_the_rest(table, bluff, guest):
    response = guest.post("/api/seat", json={"seat": 2})
    assert len(response.data) < 3000
    assert response.json["game"]["prompts"][-1]["deferred"]
    assert guest.get("/api/prompts/aloud").json["fields"][0]["name"] == "claim"
    assert guest.get("/api/prompts/reveal").status_code == 404


def test_history_comes_in_pages_without_what_was_undone(table, guest):
    table.session.start("v5", ["Ann"], {})
    for number in range(62):
        table.session.move(
            table.session.match.revision, Move("hunger", values={"level": f"0:{number % 6}"})
        )
    table.session.undo(table.session.match.revision)
    first = guest.get("/api/games/1/history").json
    rest = guest.get(f"/api/games/1/history?from={first['next']}").json
    assert (len(first["moves"]), len(rest["moves"]), rest["next"]) == (50, 11, None)
    assert guest.get("/api/games/1/history?from=9999").status_code == 404
    assert guest.get(f"/api/games/{10**30}/history").status_code == 404


def test_deleting_the_game_on_the_table_clears_the_table(table, bluff, host):
    assert host.delete("/api/games/1").json["game"] is None
    assert (table.store.games(), table.store.setting("game")) == ([], None)


@pytest.mark.parametrize("route", ["move", "correct", "undo", "rematch"])
def test_the_audience_can_neither_move_nor_restart_a_trick(table, guest, host, route):
    guest.post("/api/games", json={"kind": "two-piles", "players": ["Ann"]})
    revision = move(guest, table, "next").json["game"]["revision"]
    refused = host.post(f"/api/{route}", json={"revision": revision, "action": "next"})
    assert (refused.status_code, refused.json["error"]) == (403, "Only Ann's phone runs this.")
    assert table.session.match.revision == revision


def test_the_rules_page_words_the_options_that_count(host, table):
    table.session.start("less-is-more", ["Ann", "Bo"], {})
    page = host.get("/rules/less-is-more").text
    assert "auto" in page and "Hunger dice in the supply" not in page


def test_pieces_that_would_be_refused_are_not_offered_for_confirming(host, table):
    table.session.start("less-is-more", ["Ann", "Bo"], {"dice": "v5"})
    for roll, cause in (
        ([{"label": "success"}, {"label": "blank"}], "I see 2 dice and expected 1"),
        ([{"label": "hunger-blank", "sure": False}], "this roll has 1 Hunger die"),
    ):
        move = {"revision": 1, "action": "roll", "pieces": {"roll": roll}}
        question = host.post("/api/move", json=move).json["question"]
        assert question["refusal"] and cause in question["text"]


def test_an_undo_after_a_correction_takes_back_only_the_correction(host, guest, table):
    table.session.start("less-is-more", ["Ann", "Bo"], {})
    for route, label in (("move", "2"), ("correct", "5")):
        sent = {"action": "roll", "pieces": {"roll": [{"label": label}]}}
        host.post(f"/api/{route}", json={"revision": table.session.match.revision, **sent})
    host.post("/api/undo", json={"revision": table.session.match.revision, "edits": True})
    state = guest.get("/api/state").json
    assert state["game"]["recent"] == ["Ann rolls 2."]
    assert state["notice"]["text"] == "The host undid the last change to a move."
