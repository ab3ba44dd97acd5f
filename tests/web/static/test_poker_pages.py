"""What the poker games need of the pages, beyond being played to their results."""

from types import SimpleNamespace

import numpy as np
from playwright.sync_api import expect

from companion.demo.drawing.table import draw
from companion.demo.layout import lay_out
from companion.rules.engine.game import Move, begin
from companion.rules.engine.registry import find_game
from tests.table.recognition.test_showdown_reading import faultless


def test_best_hand_by_taps(phone):
    game = find_game("best-hand")
    [prompt] = game.prompts(begin(game, (), {}), None)
    phone.page.goto("/new/best-hand")
    hands = {"hand-0": ["KS", "KD", "2C"], "hand-1": ["KS", "JOKER", "3C"]}
    phone.tap_in(phone.page.locator("[data-form=judge]"), prompt.pieces, hands).click()
    expect(phone.page.locator("#last .banner strong")).to_have_text("Hand 2 wins")


def test_a_squid_game_showdown_from_a_photo(phone, table):
    phone.start("squid-game", ["Ann", "Bob"])
    table.session.move(table.session.match.revision, Move("close"))
    table.session.move(table.session.match.revision, Move("pot", values={"put-0": 6}))
    phone.follow()
    cards = {
        "board-1": "QC 8H JD 3S 2C",
        "board-2": "3H KS 8D JC 9D",
        "board-3": "AC 8C JH QS 4D",
        "seat-0": "AS AD 6C 7D",
        "seat-1": "KC KD 6H 7S",
    }
    field = table.session.match.prompts(None)[0].pieces
    placed = lay_out(field, {zone: text.split() for zone, text in cards.items()}, seats=2)
    reading = faultless(placed)
    table.recognisers.load = lambda kind: SimpleNamespace(read=lambda image: reading)
    phone.photograph(draw(placed, reading.size))

    group = phone.page.locator(".loose")
    expect(group).to_be_visible()
    phone.tap("Ann" if group.locator("[data-label=AS]").count() else "Bob", group)
    expect(phone.page.locator(".question")).to_contain_text("Are the rivers 2♣, 9♦ and 4♦?")
    phone.page.click("[data-confirm]")

    expect(phone.page.locator("#last .banner strong")).to_have_text("Split: Bob 6 and Ann 6")
    expect(phone.page.locator("#last")).to_contain_text("Removed: its river is lowest.")


def test_1_hidden_blinds_the_camera_for_everyone_until_the_showdown(table, host, guest):
    table.camera.use("phone")
    table.camera.push(np.zeros((90, 160, 3), np.uint8))
    table.session.start("1-hidden", ["Ann", "Bob"], {})
    for move in (Move("street"), Move("close"), Move("pot")):
        for client in (host, guest):
            for route in ("/api/camera/picture", "/api/camera/check"):
                assert client.get(route).status_code == 403
        table.session.move(table.session.match.revision, move)
    table.camera.push(np.zeros((90, 160, 3), np.uint8))
    assert guest.get("/api/camera/picture").status_code == 200
