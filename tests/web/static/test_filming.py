"""A phone as the table's camera, in real Chromium whose camera is a film."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.demo.drawing.table import draw_table
from companion.table.table import Table
from companion.vision.images import encode_jpeg
from tests.network_camera import grey
from tests.vision.camera.test_feed import until
from tests.web.taps import do

BUSY = """() => {
  const devices = navigator.mediaDevices, real = devices.getUserMedia.bind(devices);
  window.busy = true;
  devices.getUserMedia = (wanted) =>
    window.busy ? Promise.reject(new DOMException("", "NotReadableError")) : real(wanted);
}"""
END_TRACK = "document.querySelector('#video').srcObject.getTracks()[0].stop()"


def hide(page, hidden):
    """As when another tab or app comes to the front. Headless Chromium hides no page itself."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def start(phone):
    phone.page.goto("/camera/phone")
    phone.tap("Start the camera")
    expect(phone.page.locator("#sending")).to_contain_text("Sending")
    return phone


def goes_on(camera, level):
    """Wait for frames of this grey that were taken from now on."""
    number = camera.next_frame(0, timeout=60).number
    frame = camera.next_frame(number + 2, timeout=60)
    assert frame.image.mean() == pytest.approx(level, abs=15)  # Chromium stretches the contrast


@pytest.fixture
def grey_phone(camera_phone, table):
    """Makes phones that each see one grey, at a table whose camera is a phone."""
    table.camera_setup.use_camera("phone")
    return lambda level, **more: camera_phone([encode_jpeg(grey(level, (320, 240)))] * 2, **more)


def test_filming_starts_again_after_its_track_ends_and_after_a_reload(grey_phone, table):
    page = start(grey_phone(60)).page
    page.evaluate(END_TRACK)
    goes_on(table.camera, 60)

    page.evaluate(BUSY)
    page.evaluate(END_TRACK)
    expect(page.locator("#problem")).to_contain_text("Another app is using the camera")
    expect(page.locator("#sending")).to_contain_text("Not sending")
    page.evaluate("window.busy = false")
    expect(page.locator("#sending")).to_have_text("Sending 320 × 240 to the table.")

    page.reload()
    expect(page.locator("#sending")).to_contain_text("Sending")
    goes_on(table.camera, 60)

    page.click("#stop")
    expect(page.locator("#notices")).to_contain_text("No phone is filming")
    page.reload()
    expect(page.locator("#start")).to_be_visible()


def test_a_second_phone_is_told_and_the_first_resumes_after_dropping_out(grey_phone, table):
    first, second = start(grey_phone(60)), grey_phone(180)
    second.page.goto("/camera/phone")
    second.tap("Start the camera")
    expect(second.page.locator("#problem")).to_contain_text("Another phone is the camera")
    expect(second.page.locator("#video")).to_be_hidden()

    first.page.context.set_offline(True)
    expect(first.page.locator("#sending")).to_contain_text("Not sending")
    expect(second.page.locator("#take-over")).to_be_visible()
    assert table.camera.status().state == "lost"
    first.page.context.set_offline(False)
    goes_on(table.camera, 60)
    expect(second.page.locator("#take-over")).to_be_hidden()

    hide(first.page, True)
    second.tap("Take over from the other phone")
    goes_on(table.camera, 180)
    hide(first.page, False)
    expect(first.page.locator("#problem")).to_contain_text("Another phone is the camera")
    expect(first.page.locator("#video")).to_be_hidden()
    goes_on(table.camera, 180)


@pytest.mark.parametrize("returning", ["tab", "reload"])
def test_the_hosts_choice_stands_when_they_return_to_the_tab_that_filmed(
    grey_phone, table, returning
):
    table.camera_setup.use_camera("none")
    page = start(grey_phone(60, host=True)).page
    hide(page, True)
    other = page.context.new_page()
    other.goto("/camera")
    if other.get_attribute("#source", "open") is None:
        other.click("#source summary")
    other.get_by_role("button", name="No camera").click()
    until(lambda: table.camera.source.kind == "none")
    hide(page, False) if returning == "tab" else page.reload()
    expect(page.locator("#video")).to_be_hidden()
    expect(page.locator("#problem")).to_contain_text("not using a phone as its camera")
    assert table.camera.source.kind == table.camera_setup.settings.camera == "none"


def test_a_host_who_does_not_allow_the_camera_keeps_the_source_that_there_was(grey_phone, table):
    table.camera_setup.use_camera("none")
    phone = grey_phone(60, host=True, allowed=False)
    phone.page.goto("/camera/phone")
    phone.tap("Start the camera")
    expect(phone.page.locator("#problem")).to_contain_text("was not allowed")
    assert table.camera.source.kind == "none"


def test_a_restart_with_no_phone_sending_says_that_the_camera_is_lost(tmp_path):
    with closing(Table(tmp_path)) as table:
        table.camera_setup.use_camera("phone")
    with closing(Table(tmp_path)) as table:
        table.camera_setup.open_camera()
        until(lambda: table.camera.status().state == "lost")
        assert table.camera.status().detail == "No phone is filming."


def test_one_phone_films_the_table_and_plays_the_game_on_one_screen(camera_phone, table):
    table.camera_setup.use_camera("phone")
    table.auto_referee.start()
    phone = camera_phone([encode_jpeg(draw_table("cards", ["4C", "9C"], (1280, 720)))] * 2)
    page = phone.page
    page.goto("/")
    expect(page.locator("#notices")).to_contain_text("The camera is lost. No phone is filming.")
    phone.tap("Film with this phone")
    expect(page.locator("#notices")).to_be_empty()

    phone.start("queens-men", ["Ann", "Bob"])
    expect(page.locator("#on-air[data-status=sending] video")).to_be_in_viewport()
    do(phone, "court", card="JS")
    do(phone, "court", card="JH")
    do(phone, "challenge")
    phone.form("attack").locator("[data-tool=camera]").click()
    until(lambda: table.session.match.recent[0].move.action == "attack")
    (attack,) = table.session.match.recent[0].move.pieces.values()
    assert sorted(seen.label for seen in attack) == ["4C", "9C"]
    phone.follow()
    assert phone.accessibility_faults() == []

    page.click("#on-air")
    expect(page.locator("#sending")).to_contain_text("Sending")


def test_a_filming_phone_whose_seat_may_not_watch_shows_no_picture_and_films_on(grey_phone, table):
    phone = start(grey_phone(60))
    table.session.start("1-hidden", ["Ann", "Bob"], {})
    phone.page.click("#onward-to-game")
    phone.sit(0)
    expect(phone.page.locator("#on-air video")).to_have_css("opacity", "0")
    goes_on(table.camera, 60)
