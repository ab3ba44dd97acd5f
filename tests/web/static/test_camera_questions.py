"""What the live camera cannot settle, as the phones and the big screen show it."""

from playwright.sync_api import expect

from companion.table.recognition.zones import CameraZone
from tests.network_camera import grey
from tests.table.auto_referee.test_live import Filmed, throw_unread
from tests.vision.camera.test_feed import until


def test_a_missed_roll_is_asked_on_every_phone_and_the_big_screen(new_phone, table):
    game = Filmed(table, "less-is-more", "d6")
    phones = [new_phone(viewport={"width": 360, "height": 640}) for _ in range(2)]
    for phone in phones:
        phone.open_game()
    screen = new_phone(viewport={"width": 1366, "height": 650}).page
    screen.goto("/screen")
    throw_unread(game, "4")
    expect(screen.locator("#stage .banner")).to_contain_text("I missed a roll")
    for phone in phones:
        expect(phone.page.locator(".question")).to_contain_text("I missed a roll")
        expect(phone.page.locator("[data-confirm]")).to_have_count(0)
    phones[1].page.click(".palette [data-label='4']")
    expect(screen.locator("#status")).to_contain_text("Bob")
    expect(phones[0].page.locator(".question")).to_have_count(0)
    assert game.taken() == ["4"]


def test_zones_that_are_lost_are_checked_with_two_taps(phone, table):
    setup = table.camera_setup
    setup.use_camera("phone")
    setup.set_zones((CameraZone("player", (0, 0, 0.5, 1), "Ann"),))
    setup.give_up_places()
    phone.page.goto("/")

    def filming(condition):
        return until(lambda: table.camera.push(grey(90, (320, 240))) or condition())

    filming(phone.page.get_by_role("link", name="Check the zones").is_visible)
    phone.page.click("text=Check the zones")
    filming(phone.page.locator("#zones-right").is_visible)
    phone.tap("The zones are right as shown")
    filming(lambda: not setup.settings.zones_lost)
    assert [zone.player for zone in setup.places.zones] == ["Ann"]
