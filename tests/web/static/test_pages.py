"""Every kind of screen passes axe and fits its window, on a phone and on a large display."""

from random import Random

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import Move
from companion.rules.engine.sampling import random_move
from tests.staged import PHOTO, stage

LOOKS = {
    "phone, dark": {"color_scheme": "dark"},
    "large, light": {"color_scheme": "light", "viewport": {"width": 1440, "height": 900}},
}
PLAYERS = ["Ann", "Wolfeschlegelsteinhausenbergerdorff", "Zoë 🎲"]


def play_until(table, reached):
    random = Random(3)
    while not reached(match := table.session.match):
        table.session.move(match.revision, random_move(match.game, match.state, random)[0])


def after_a_reading(match):
    return match.recent and match.recent[0].move.pieces and match.recent[0].outcome.verdict


@pytest.mark.parametrize("look", LOOKS)
def test_no_screen_has_a_serious_fault(table, new_phone, look):
    phone = new_phone(host=True, **LOOKS[look])
    page, faults = phone.page, {}

    def check(name, ready):
        expect(page.locator(ready).first).to_be_visible()
        faults[name] = phone.accessibility_faults()

    table.session.start("bluff", PLAYERS, {})
    phone.open_game()
    check("who lost", "[data-form=loser]")
    check("claiming", phone.form("claim") and "[data-form=claim]")
    page.click("#seat")
    check("the players", ".roster")
    page.keyboard.press("Escape")
    table.session.move(
        table.session.match.revision, Move("aloud", values={"claim": "pair of 9s", "claimant": 1})
    )
    stage(table, "9S 8H?9H 2C")
    phone.follow()
    phone.photograph(PHOTO)
    check("a question", ".question")
    page.locator("[data-piece]").first.click()
    check("the picker", "dialog")

    for kind in ("v5", "tic-tac-toe"):
        table.session.start(kind, PLAYERS, {})
        play_until(table, after_a_reading)
        phone.follow()
        check(kind, "#last .banner")
    table.session.start("renjie", PLAYERS[:1], {})
    phone.follow()
    check("a subset", ".subset")
    table.session.start("scorepad", PLAYERS, {})
    phone.follow()
    check("numbers", ".stepper")
    play_until(table, lambda match: match.record.result)
    check("a result", "#result .banner")

    table.session.resume(3)
    for path, ready in {
        "/": ".box .face",
        "/new/less-is-more": "#players li",
        "/rules/hi-lo": ".felt",
        "/new/best-hand": ".form",
        "/games/3": ".move",
        "/screen": "#stage .banner",
        "/night": "#standings",
        "/invite": ".invitation img",
        "/more": "#settings .field",
        "/join": "form",
        "/no-such-page": ".empty-page",
    }.items():
        page.goto(path)
        check(path, ready)
    assert {name: found for name, found in faults.items() if found} == {}
