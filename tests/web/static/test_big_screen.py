"""The big screen in real Chromium: nothing off its edges, and large enough for a room."""

from random import Random

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import Move
from companion.rules.engine.registry import find_game
from companion.rules.engine.sampling import random_move
from companion.table.recognition.grouping import assign
from tests.staged import BLANK, reading
from tests.web.taps import shows

TWELVE = "Ann Bo Cy Dimitri Eve Francesca Gus Hal Ida Jo Konstantin Lu".split()  # noqa: SIM905
SIZES = {"1080p": (1920, 1080), "laptop": (1366, 650)}

CUT_OFF = """() => {
  const within = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const window = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = ".player, .banner, .piece, tr, .text, .picture, #status, #troubles p, #code";
  return [...document.querySelectorAll(parts)]
    .filter((part) => {
      const box = part.getBoundingClientRect();
      const pane = part.closest(".pane")?.getBoundingClientRect() ?? window;
      return box.height > 0 && !(within(box, window) && within(box, pane));
    })
    .map((part) => part.outerHTML.slice(0, 80));
}"""
SMALLEST_TYPE = """(parts) => Math.min(...parts.map((part) => {
  const zoom = part.closest(".pane")?.style.getPropertyValue("--zoom") ?? 1;
  return (100 * zoom * parseFloat(getComputedStyle(part).fontSize)) / innerHeight;
}))"""


class Screen:
    def __init__(self, phone):
        self.phone, self.page, self.table = phone, phone.page, phone.table
        self.page.goto("/screen")

    def follow(self):
        self.page.wait_for_selector(f"body[data-revision='{self.table.session.match.revision}']")

    def move(self, action, **values):
        self.table.session.move(self.table.session.match.revision, Move(action, values=values))
        self.follow()

    def type_size(self, selector):
        """Of the smallest of these, in hundredths of the screen's height."""
        expect(self.page.locator(selector).first).to_be_visible()
        return self.page.locator(selector).evaluate_all(SMALLEST_TYPE)

    def cut_off(self):
        return self.page.evaluate(CUT_OFF)


@pytest.fixture(params=SIZES)
def screen(request, new_phone):
    width, height = SIZES[request.param]
    return Screen(new_phone(viewport={"width": width, "height": height}))


def camera_sees(table, text, kind="cards", auto=False):
    seen, match = reading(text, kind), table.session.match
    shared = assign(seen, match.camera_prompt().pieces)
    return table.proposals.propose(match.revision, BLANK, seen, shared, auto=auto)


@pytest.mark.parametrize(
    "kind",
    ["bluff", "high-hand", "less-is-more", "v5", "pineapple", "scorepad", "queens-men", "draw"],
)
def test_twelve_players_fit_and_can_be_read_at_every_step(table, screen, kind):
    players, random = TWELVE[: find_game(kind).about.players[1]], Random(5)
    table.session.start(kind, players, {})
    for _ in range(20):
        screen.follow()
        assert screen.cut_off() == []
        if kind != "pineapple":  # whose players are the rows of its sheet
            assert screen.page.locator("#scores .player").count() == len(players)
            assert screen.type_size("#scores .name") >= 3
        assert screen.type_size("#status") >= 5
        if (match := table.session.match).record.result:
            break
        table.session.move(match.revision, random_move(match.game, match.state, random)[0])


def test_the_cameras_question_takes_the_stage_until_it_is_answered(table, screen):
    table.session.start("less-is-more", TWELVE, {})
    screen.follow()
    shows(screen, "#status", "Ann rolls")
    assert camera_sees(table, "3?5", "d6") == "asked"
    shows(screen, "#stage .banner", "I am not sure of the 3")
    shows(screen, "#status", "The camera has a question")
    expect(screen.page.locator("#pictures .mark.unsure").first).to_be_visible()
    assert screen.type_size("#stage .banner strong") >= 4.5
    assert screen.cut_off() == []
    assert screen.phone.accessibility_faults() == []
    table.proposals.withdraw()
    shows(screen, "#status", "Ann rolls")
    expect(screen.page.locator("#stage .banner")).to_have_count(0)


def test_troubles_are_as_large_as_a_verdict(table, screen):
    table.session.start("bluff", TWELVE, {})
    screen.move("loser", loser="1")
    table.camera_setup.use_camera("phone")
    table.camera.hand_to("")
    table.auto_referee.trouble = "The picture could not be read."
    table.notifier.notify()
    expect(screen.page.locator("#troubles p")).to_contain_text(
        ["The camera is lost", "could not be read"]
    )
    assert screen.type_size("#troubles p") >= 4.5
    assert screen.cut_off() == []


def test_the_live_claim_is_in_words_and_the_old_verdict_steps_aside(table, screen):
    table.session.start("bluff", TWELVE, {})
    screen.move("loser", loser="1")
    shows(screen, "#stage .banner", "Bo takes a chip")
    screen.move("claim", claim="kings full of twos")
    shows(screen, "#stage", "Bo claims full house, kings over twos")
    assert "takes a chip" not in screen.page.inner_text("#stage")
    shows(screen, "#earlier", "Last verdict: Bo takes a chip")
    assert screen.type_size("#earlier") >= 3
    assert screen.type_size("#stage .row-head b") >= 4.5


def test_the_photo_of_every_v5_roll_is_in_sight(table, screen):
    table.session.start("v5", TWELVE, {})
    for roller in range(6):
        screen.move("call", who=str(roller), pool=3)
        assert camera_sees(table, "success blank hunger-success", "v5", auto=True) == "applied"
        screen.follow()
        expect(screen.page.locator("#pictures .picture")).to_be_in_viewport(ratio=0.99)
        assert screen.cut_off() == []
