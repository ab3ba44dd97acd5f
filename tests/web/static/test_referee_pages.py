"""The referees in real Chromium, used for one challenge after another."""

import pytest
from playwright.sync_api import expect

from tests.staged import PHOTO, stage
from tests.web.taps import shows


def test_a_typed_claim_shows_how_it_is_understood(phone):
    phone.page.goto("/new/referee")
    phone.tap("Type it")
    phone.page.fill(".typed input", "kings, ace high")
    phone.tap("OK")
    shows(phone, "[data-understood]", "a claim has no kickers")
    phone.page.fill(".typed input", "I've got 3Ks")
    expect(phone.page.locator("[data-understood]")).to_have_text("Understood as set of kings")
    phone.tap("OK")
    shows(phone, ".trail.chosen", "set of kings")


def claim(phone, text):
    if (chosen := phone.page.locator(".trail.chosen")).count():
        chosen.click()
    phone.tap("Type it")
    phone.page.fill(".typed input", text)
    phone.tap("OK")


def count(phone, cards):
    phone.page.fill("[data-field=dealt] input", str(cards))
    phone.page.locator("[data-field=dealt] input").blur()


def test_the_quick_referee_is_used_for_several_challenges_running(table, phone):
    stage(table, "JS JH JD 4C", "JC 2D 9S", "2S 2H", "3C 2D 9S 8H", "QS?JS JH 4C 5D")
    phone.page.goto("/new/referee")
    claim(phone, "pair of jacks")
    count(phone, 4)
    phone.photograph(PHOTO)
    shows(phone, "#last .banner", "It is there")

    # Another claim and another photo: neither the old jacks nor the old count stay.
    claim(phone, "set of jacks")
    phone.photograph(PHOTO)
    expect(phone.page.locator("[data-piece]")).to_have_count(3)
    expect(phone.page.locator("[data-field=dealt] input")).to_have_value("")
    count(phone, 3)
    shows(phone, "#last .banner", "It is not there")

    phone.photograph(PHOTO)  # the same claim again is another challenge too
    expect(phone.page.locator("[data-piece]")).to_have_count(2)

    phone.tap("Clear")
    expect(phone.page.locator("[data-field=dealt] input")).to_have_value("")
    claim(phone, "pair of threes")
    count(phone, 5)
    phone.photograph(PHOTO)
    shows(phone, ".question", "4 of 5")
    count(phone, 4)
    shows(phone, "#last .banner", "It is not there")

    phone.tap("New challenge")
    expect(phone.page.locator("[data-piece], #last .banner, .trail.chosen")).to_have_count(0)
    claim(phone, "set of kings")
    count(phone, 7)
    phone.photograph(PHOTO)
    shows(phone, ".question", "king")
    claim(phone, "pair of jacks")
    shows(phone, ".question", "A jack, or a joker, would make it")
    expect(phone.page.locator("#last .banner")).to_have_count(0)
    phone.page.reload()
    expect(phone.page.locator("[data-piece]")).to_have_count(4)


def badge(phone):
    return phone.page.locator(".form h2").evaluate("h => getComputedStyle(h, '::after').content")


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("cribbage-counter", "7H 8C 8D KS | 2D"),
        ("referee", "JS JH JD 4C"),
        ("best-hand", "JS JH | 2D 4C"),
        ("showdown", "JS JH | 2D 4C 9S KD 7H | AS AH"),
    ],
)
def test_a_form_that_has_its_verdict_is_not_called_unsent(table, phone, kind, cards):
    stage(table, cards)
    phone.page.goto(f"/new/{kind}")
    phone.page.wait_for_selector(".form")
    if kind == "referee":
        claim(phone, "pair of jacks")
        count(phone, 4)
    phone.photograph(PHOTO)
    expect(phone.page.locator("#last .banner")).to_be_visible()
    assert badge(phone) == "none"


def test_a_half_entered_move_in_a_game_is_called_unsent(phone):
    phone.start("yacht", ["Ann"])
    phone.page.click(".palette [data-label='3']")
    assert "not sent" in badge(phone)


def test_a_changed_option_keeps_cards_that_have_no_place_yet(table, phone):
    stage(table, "7H 8C | 8D KS | 2D")
    phone.page.goto("/new/cribbage-counter")
    phone.page.wait_for_selector(".form")
    phone.photograph(PHOTO)
    before = phone.page.wait_for_selector(".loose")
    phone.page.check("[data-field=crib] input")
    before.wait_for_element_state("hidden")
    expect(phone.page.locator(".loose")).to_be_visible()
