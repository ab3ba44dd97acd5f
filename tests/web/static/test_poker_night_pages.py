"""A poker night on buy-ins, in Chromium."""

import time

import pytest
from playwright.sync_api import expect

from companion.demo.drawing.table import draw
from companion.demo.layout import lay_out
from companion.rules.engine.game import Move
from companion.rules.games.poker_night.spread import spread_field
from companion.rules.poker.variants import VARIANTS
from companion.vision.images import encode_jpeg
from tests.web.taps import do, shows

PLAYERS = ["Ann", "Bob", "Cy"]
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...all) { window.notes++; start.apply(this, all); }"""


def photo(*zones, variant="holdem"):
    field = spread_field(VARIANTS[variant])
    labels = {zone.name: text.split() for zone, text in zip(field.zones, zones, strict=False)}
    data = encode_jpeg(draw(lay_out(field, labels, 3)))
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": data}


def take(phone, picture):
    with phone.page.expect_file_chooser() as chooser:
        phone.page.click("[data-tool=photo]")
    chooser.value.set_files(picture)


def test_the_shelf_has_one_poker_tile_and_finds_a_variant_by_name(phone, table):
    phone.page.goto("/")
    expect(phone.page.locator("a.box[href^='/new/poker']:visible")).to_have_count(1)
    phone.page.fill("#search", " tic-tac TOE")
    with phone.page.expect_navigation():
        phone.page.locator("a.box:visible").click()
    for name in PLAYERS:
        phone.page.fill("#name", name)
        phone.tap("Add")
    phone.put_on_table("Start")
    shows(phone, "#status", "Tic Tac Toe")


def test_a_showdown_takes_one_tap_and_a_photo_and_any_card_can_be_moved(phone, table):
    phone.start("poker", PLAYERS)
    phone.page.evaluate(COUNT_TAPS)
    take(phone, photo("2C 7D 9H JS 3S", "AS AD", "KS KD", "8D 4H"))
    shows(phone, "#last .banner", "A♠ A♦ wins")
    assert phone.page.evaluate("window.taps") == 1
    expect(phone.page.locator("#last .picture .crown")).to_have_text("Wins")
    expect(phone.page.locator("#last .picture .mark.hit .box")).to_have_count(5)
    assert phone.accessibility_faults() == []

    for card, place in (("8D", "Board"), ("2C", "Hand ")):
        phone.page.locator(f"#last [data-zone] [data-piece='{card}']").click()
        zone = phone.page.locator("#last [data-zone]", has=phone.page.locator("[data-piece='4H']"))
        number = zone.get_attribute("data-zone")[-1] * (place != "Board")
        phone.tap(f"Move to {place}{number}")
        shows(phone, "#last", "I see" if place == "Board" else "Wins")
    expect(phone.page.locator("#last .question")).to_have_count(0)
    assert "8D" in table.session.match.state.shown.rows[0]


@pytest.mark.parametrize("ledger", ["buy-ins", "hands"])
def test_a_card_among_the_best_five_takes_the_tap_that_corrects_it(phone, table, ledger):
    phone.start("poker", PLAYERS[:2], ledger=ledger)
    if ledger == "hands":
        do(phone, "close")
        do(phone, "stakes", **{"put-0": 5, "put-1": 5})
    do(phone, "show" if ledger == "buy-ins" else "showdown", "2C 7D 9H JS 3S", "AS AD", "KS KD")
    phone.correct("JS", "KH")
    shows(phone, "#last .banner", "set of kings")


def test_a_grid_is_tapped_in_as_it_is_dealt(phone, table):
    phone.start("poker", PLAYERS, variant="tic-tac-toe")
    phone.page.click("[data-tool=cards]")
    places = phone.page.locator("dialog .held > *")
    for card, following in (("2C", 2), ("3C", 6), ("4C", 8), ("5C", 1)):
        phone.page.click(f"dialog .palette [data-label='{card}']")
        expect(places.nth(following)).to_have_class("next-place")


def test_a_card_that_is_moved_out_of_a_grid_and_back_keeps_its_place(phone, table):
    table.session.start("poker", PLAYERS, {"variant": "tic-tac-toe"})
    phone.open_game()
    do(phone, "show", "2C 3C 4C 5C 6C 7D 8D 9D JH", "AS AD KS KD", "QS QD JS JD")
    before = table.session.match
    for place in ("Hand 1", "Board"):
        phone.page.locator("#last [data-zone] [data-piece='3C']").click()
        phone.tap(f"Move to {place}")
    phone.moved(before.revision)
    assert table.session.match.state.shown == before.state.shown


def test_the_referee_needs_nothing_set_up(phone):
    phone.page.goto("/new/showdown")
    take(phone, photo("2H 7H 9C", "AH KH", "QS QD"))
    shows(phone, "#last .banner", "54% for A♥ K♥")


def test_the_clock_follows_the_table_whatever_a_phones_own_says(new_phone, table):
    phone, screen = new_phone(host=True), new_phone()
    phone.page.clock.install(time=time.time() - 5000)
    phone.page.add_init_script(COUNT_NOTES)
    phone.start("poker", PLAYERS, blinds="turbo")
    shows(phone, ".clock", "5/1010:00Paused. Next: 10/20Button: Ann")
    phone.tap("Start the clock")
    shows(phone, ".clock time", "9:5")
    phone.page.clock.fast_forward("10:00")
    shows(phone, ".clock strong", "10/20")
    assert phone.page.evaluate("window.notes") == 3
    phone.page.reload()
    shows(phone, ".clock strong", "5/10")
    phone.form("levels").locator("textarea").fill("1/2 for 7 min\nbreak\n2/4")
    phone.tap("Save")
    phone.tap("Next hand")
    screen.page.goto("/screen")
    shows(screen, "#scores .clock", "Next: BreakButton: Bob")
    shows(screen, "#scores [data-seat='0']", "Big blind")


def test_each_phone_sends_its_stack_and_the_settle_up_outlasts_the_next_game(new_phone, table):
    table.session.start("poker", PLAYERS, {"price": "<b>20"})
    phones = [new_phone() for _ in PLAYERS]
    for seat, phone in enumerate(phones):
        phone.open_game()
        phone.sit(seat)
    phones[1].form("rebuy").locator("[data-send]").click()
    shows(phones[0], "#last", "Bob buys 1000 more chips")
    phones[0].tap("End the night")
    for phone, chips in zip(phones, ("2500", "1400", "0"), strict=True):
        phone.page.fill("[data-form=stacks] input", chips)
        phone.tap("Send mine")
    shows(phones[2], "#last .banner", "100 chips too few")
    phones[2].page.fill("[data-field=stack-2] input", "100")
    phones[2].tap("Settle up")
    shows(phones[0], "#result", "Ann ends 1500 chips up")
    table.session.rematch(table.session.match.revision)
    table.session.move(table.session.match.revision, Move("next-hand"))
    page = phones[0].page
    page.goto("/night")
    expect(page.locator(".settle-up tbody tr")).to_have_text(["CyAnn<b>18.00", "BobAnn<b>12.00"])
    expect(page.locator("#chips tbody tr").first).to_contain_text("1+1500")
    assert '"Cy","Ann","",1800' in page.request.get("/api/night/payments.csv").text()
    assert page.request.get("/api/night?span=all").json()["chips"][2]["chips"] == -900
    assert phones[0].accessibility_faults() == []
