"""How many taps a round of Bluff takes, in real Chromium on a small phone."""

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import Move
from companion.table.recognition.grouping import assign
from tests.staged import BLANK, PHOTO, reading, stage
from tests.web.taps import shows

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
CARDS = "KS KH 9C 9D 2S 5H 7C JD"


@pytest.fixture
def small(table, new_phone):
    """Cy's phone, which counts its taps."""
    table.session.start("bluff", PLAYERS, {})
    phone = new_phone(viewport={"width": 360, "height": 640})
    phone.open_game()
    phone.sit(2)
    phone.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    return phone


def tap_in_sight(phone, words):
    """Tap a button that needs no scrolling to."""
    target = phone.page.locator("#dock").get_by_role("button", name=words, exact=True)
    expect(target).to_be_in_viewport(ratio=1)
    target.click()


def camera_sees(table, text, auto):
    seen, match = reading(text), table.session.match
    shared = assign(seen, match.camera_prompt().pieces)
    return table.proposals.propose(match.revision, BLANK, seen, shared, auto=auto)


def test_a_round_by_eye_is_one_tap(table, small):
    for taps, name in enumerate(("Bo", "Di", "Bo"), 1):
        tap_in_sight(small, name)
        shows(small, "#last .banner", f"{name} takes a chip")
        assert small.page.evaluate("taps") == taps
    assert table.session.match.state.chips == (2, 4, 2, 3)


def test_with_the_camera_the_hands_are_listed_and_one_tap_names_the_loser(table, small):
    assert camera_sees(table, CARDS, auto=True) == "applied"
    expect(small.page.get_by_role("row", name="Two pair K and 9")).to_be_in_viewport()
    assert small.accessibility_faults() == []
    tap_in_sight(small, "Ann")
    shows(small, "#last .banner", "Ann takes a chip")
    assert small.page.evaluate("taps") == 1


def test_a_reading_in_doubt_takes_two_taps(table, small):
    assert camera_sees(table, "KS KH?QH 9C 9D 2S 5H 7C", auto=False) == "asked"
    small.tap("List the hands")
    shows(small, "#blocks", "I see 7 of 8 cards")
    tap_in_sight(small, "Ann")
    shows(small, "#last .banner", "Ann takes a chip")
    assert small.page.evaluate("taps") == 2


def test_the_verdict_stays_up_and_raise_and_challenge_stay_in_sight(table, small):
    small.play(Move("aloud", values={"claim": "pair of kings", "claimant": 1}))
    small.follow()
    small.page.click("[data-action=not-there]")
    shows(small, "#last .banner", "Bo takes a chip")
    table.session.move(table.session.match.revision, Move("claim", values={"claim": "22"}))
    shows(small, "#blocks", "Bo claims pair of twos")
    expect(small.page.locator("#last .earlier")).to_be_in_viewport()
    shows(small, "#last .earlier", "Bo takes a chip")
    expect(small.page.locator("[data-form=claim]")).to_be_in_viewport(ratio=1)
    tap_in_sight(small, "Challenge")


def test_a_photo_that_leaves_the_face_up_joker_out_keeps_its_dealt_jokers(table, phone):
    table.session.start("bluff", PLAYERS[:2], {"face_up": True})
    called = Move("aloud", values={"claim": "set of aces", "claimant": 0})
    table.session.move(table.session.match.revision, called)
    stage(table, "JOKER JOKER 2C 3D")
    phone.open_game()
    phone.photograph(PHOTO)
    shows(phone, ".question", "Was that joker dealt?")
    phone.page.click("[data-confirm]")
    shows(phone, "#last .banner", "set of aces is there")
