from playwright.sync_api import expect

from companion.pieces import DECK
from tests.web.taps import do, shows, snap


def onward(phone, steps):
    for _ in range(steps):
        do(phone, "next", seat=0)


def test_red_and_black(phone):
    phone.start("red-and-black", ["Ann"])
    snap(phone, "look", "2H 7S 9D 5H", seat=0)
    shows(phone, "#game", "Out of place: 7♠")
    do(phone, "look", "2H 9D", seat=0)
    shows(phone, "#blocks > .banner:not(.warn)", "Sort the blacks")
    onward(phone, 6)
    shows(phone, "#result", "Ann takes a bow")


def test_upside_down_keeps_its_secret_from_the_audience(phone, new_phone):
    phone.start("upside-down", ["Ann"])
    audience = new_phone()
    audience.open_game()
    do(phone, "look", "2C 3C", seat=0)
    onward(phone, 4)
    snap(phone, "look", "7H", seat=0)
    shows(phone, "#game", "The seven of hearts")
    audience.follow()
    shows(audience, "#status", "Ann is performing")
    expect(audience.page.locator(".steps, [data-label='7H'], .picture")).to_have_count(0)
    onward(phone, 1)
    shows(audience, "#result", "The card was the seven of hearts")
    expect(audience.page.locator("[data-action=rematch]")).to_have_count(0)
    expect(phone.page.locator("[data-action=rematch]")).to_have_count(1)


def test_two_piles(phone):
    phone.start("two-piles", ["Ann"])
    onward(phone, 3)
    snap(phone, "look", "4C 9D 8H 2C 5D", seat=0)
    shows(phone, "#game", "the stranger among the diamonds and clubs")
    assert phone.accessibility_faults() == []
    onward(phone, 1)
    shows(phone, "#result", "The card was the eight of hearts")


def test_27_cards(phone):
    phone.start("27-cards", ["Ann"])
    do(phone, "next", seat=0, position=20)
    for pile, place in (
        (DECK[:9], "in the middle"),
        (DECK[:9:3], "on top"),
        (DECK[3:4], "at the bottom"),
    ):
        do(phone, "look", " ".join(pile), seat=0)
        shows(phone, "#blocks", f"Their pile goes {place}")
        onward(phone, 1)
    shows(phone, "#blocks > .banner", "turn over card 20. It is the five of spades.")
    onward(phone, 1)
    shows(phone, "#result", "The card was the five of spades")
