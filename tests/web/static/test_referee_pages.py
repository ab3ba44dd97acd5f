"""The two referees in real Chromium, used for one challenge after another."""

from playwright.sync_api import expect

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
