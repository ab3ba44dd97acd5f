"""An evening of V5 with a Storyteller and three phones, from drawn video, across a restart."""

import re
import threading
from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.demo.drawing.dice import die_sprite
from companion.demo.drawing.table import draw, paste
from companion.rules.engine.game import Move
from companion.table.table import Table
from companion.web.server.runner import Server
from scripts.data.films.film import Film
from tests.phone import Phone
from tests.web.taps import do, shows, snap

PLAYERS = ["Ann", "Bo", "Cy", "Sam"]
COUNT_TAPS = (
    "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
)


class Evening:
    def __init__(self, browser, folder):
        self.browser, self.folder, self.port, self.phones = browser, folder, 0, []
        self.film, self.fed = Film("v5", 4, (960, 540)), 0

    def open(self):
        self.table = Table(self.folder)
        self.server = Server(self.table, "127.0.0.1", self.port)
        self.port = int(self.server.address.rpartition(":")[2])
        self.thread = threading.Thread(target=self.server.start)
        self.thread.start()
        for phone in self.phones:
            phone.table = self.table

    def close(self):
        self.server.stop()
        self.thread.join()
        self.table.close()

    def phone(self, **context):
        phone = Phone(self.browser, self.server.address, self.table, not self.phones, **context)
        phone.page.add_init_script(COUNT_TAPS)
        self.phones.append(phone)
        return phone

    def watch(self, seconds=0.3):
        self.film.wait(seconds)
        for image in self.film.frames(self.fed):
            self.table.auto_referee.feed(image, self.fed / 15)
            self.fed += 1
        for phone in self.phones:
            phone.follow()

    def throw(self, dice):
        self.film.roll(dice.split(), pause=0.4)
        self.watch()

    @contextmanager
    def taps(self, most):
        def count():
            return sum(p.page.evaluate("+(sessionStorage.taps ?? 0)") for p in self.phones)

        before = count()
        yield
        assert count() - before <= most

    def key(self, phone, row, label):
        revision = self.table.session.match.revision
        phone.follow()
        phone.tap(label, phone.page.locator("#dock").get_by_role("group", name=row))
        phone.moved(revision)


@pytest.fixture
def evening(browser, tmp_path):
    evening = Evening(browser, tmp_path / "data")
    evening.open()
    yield evening
    browser.close()
    evening.close()
    assert [error for phone in evening.phones for error in phone.errors] == []


def test_an_evening_and_the_next(evening):
    sam = evening.phone()
    sam.start("v5", PLAYERS)
    ann, bo, cy = (evening.phone() for _ in range(3))
    for seat, phone in enumerate((ann, bo, cy, sam)):
        phone.open_game()
        phone.page.click(f"#who [data-sit='{seat}']")
        expect(phone.page.locator("#who")).to_be_empty()
    do(sam, "storytell", seat=3)
    do(sam, "add-character", seat=3, name="The Sheriff", hunger=0)
    evening.watch(1)

    with evening.taps(0):
        evening.throw("critical blank blank hunger-critical")
        shows(cy, "#last .banner", "4 successes")
        shows(cy, "#last .banner", "Messy if this wins")
    with evening.taps(2):
        evening.key(ann, "Whose?", "Mine")
        evening.key(ann, "Difficulty", "5")
    shows(cy, "#last .banner", "Failure")
    assert ann.accessibility_faults() == []

    # Ann's Willpower stays open through Bo's Rouse check, and both outlast a restart.
    do(bo, "rouse", seat=1)
    ann.follow()
    blanks = [
        at for at, die in enumerate(ann.table.session.match.state.rolls[0].labels) if die == "blank"
    ]
    do(ann, "willpower", seat=0, dice=tuple(map(str, blanks)))
    evening.close()
    evening.open()
    evening.watch(1)
    with evening.taps(0):
        evening.throw("blank")
        shows(cy, "#last .banner", "Bo's Hunger rises to 2")
        evening.throw("success success")
        shows(cy, "#last .banner", "Messy critical")

    with evening.taps(3):
        do(sam, "contest", seat=3, sides="100:2")
    evening.throw("success success blank")
    evening.key(sam, "Whose?", "The Sheriff")
    evening.throw("success success success hunger-blank")
    shows(ann, "#last .banner", "Cy wins by 1")

    do(sam, "screen", seat=3)
    evening.throw("critical critical success")
    shows(sam, "#blocks .banner", "5 successes")
    shows(ann, "#last", "The Storyteller acts in secret")
    assert "5 successes" not in ann.page.inner_text("#blocks")
    do(sam, "screen", seat=3)

    bo.follow()
    bo.page.click("summary:has-text('sheet')")
    bo.page.click("[aria-label='Humanity 7']")
    shows(cy, ".player[data-seat='1']", "Humanity 7")
    assert bo.accessibility_faults() == []
    cy.follow()
    do(cy, "finish", seat=2)

    sam.start("v5", ["Sam", "Bo"])
    expect(sam.page.locator(".player[data-seat='1'] .counter")).to_have_attribute("data-value", "2")
    shows(sam, ".player[data-seat='0']", "Storyteller")
    bo.page.goto("/night")
    bo.page.click("#series a")
    expect(bo.page.locator("#past a")).to_have_count(2)
    shows(bo, "#sheet tbody tr:has-text('Ann')", "67% of 6")
    assert bo.accessibility_faults() == []


def test_a_new_colour_is_asked_about_once_and_its_roll_waits_meanwhile(phone, table):
    table.session.start("v5", ["Ann"], {})
    phone.open_game()

    def photo(*dice):
        image = draw([], (960, 540))
        for at, (label, colour) in enumerate(dice):
            sprite = die_sprite("v5", label, 72, spin=40 * at, tilt=10, colour=colour)
            paste(image, sprite, 250 + 150 * at, 270)
        return image

    dice = photo(("success", None), ("blank", None), ("hunger-success", (205, 105, 15)))
    for number, image in enumerate([photo()] * 15 + [dice] * 25):
        table.auto_referee.feed(image, number / 15)
    shows(phone, "#dock .question", "new colour")
    assert phone.accessibility_faults() == []
    phone.tap("Hunger dice")
    shows(phone, "#last .banner", "2 successes")
    revision = table.session.match.revision
    phone.photograph(dice)
    phone.moved(revision)
    rolls = table.session.match.state.rolls
    assert [sorted(roll.labels) for roll in rolls] == [["blank", "hunger-success", "success"]] * 2


def test_a_photo_of_a_rerolled_die_may_show_a_kept_dies_face(phone):
    phone.start("v5", ["Ann"], hunger=0)
    do(phone, "roll", "success blank")
    do(phone, "willpower", dice=("1",))
    snap(phone, "reroll", "success")
    shows(phone, "#last .banner", "2 successes")


def test_a_player_taps_their_own_die_right_while_the_screen_is_up(phone, table):
    table.session.start("v5", ["Ann", "Sam"], {"hunger": 0})
    for action in ("storytell", "screen"):
        table.session.move(table.session.match.revision, Move(action, 1))
    phone.open_game()
    phone.sit(0)
    do(phone, "roll", "success blank", seat=0)
    phone.correct("blank", "success")
    shows(phone, "#last .banner", "2 successes")


def test_the_overlay_is_transparent_follows_any_game_and_goes_blank(phone, table, browser):
    table.session.start("bluff", ["Ann", "<b>Bo</b>"], {})
    phone.page.goto("/outputs")
    phone.tap("Make an address")
    expect(phone.page.locator("#overlay")).to_have_value(re.compile("/overlay/"))
    assert phone.accessibility_faults() == []
    with browser.new_context() as obs:
        page = obs.new_page()
        page.goto(phone.page.input_value("#overlay"))
        table.session.move(
            table.session.match.revision, Move("claim", values={"claim": "pair of 9s"})
        )
        expect(page.locator(".status")).to_contain_text("<b>Bo</b>")
        shot = np.frombuffer(page.screenshot(omit_background=True), np.uint8)
        assert (cv2.imdecode(shot, cv2.IMREAD_UNCHANGED)[..., 3] == 0).mean() > 0.7
        phone.tap("Turn it off")
        expect(page.locator("#scores")).to_be_empty()
