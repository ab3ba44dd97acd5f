"""The host's own games in real Chromium."""

import pytest

from companion.table.table import Table
from tests.web.taps import shows

DOUBLER = """
from msgspec import Struct
from companion.game import About, Game, Number, Outcome, Prompt, View

class State(Struct):
    pass

class Doubler(Game[State]):
    state_type = State
    about = About(id="doubler", name="Doubler", summary="", shelf="tools", players=(0, 0), uses=())

    def start(self, players, options):
        return State()

    def prompts(self, state, seat):
        return [Prompt("judge", "Double it", (Number("n", "A number", 0, 99),))]

    def apply(self, state, move):
        return state, Outcome(f"It is {2 * move.number('n')}")

    def view(self, state, seat):
        return View("")

GAMES = (Doubler(),)
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "doubler.py").write_text(DOUBLER)
    (tmp_path / "games" / "bad.py").write_text("1 / 0")
    table = Table(tmp_path)
    yield table
    table.close()


def test_a_referee_need_not_ask_for_cards_or_dice(phone):
    phone.page.goto("/new/doubler")
    number = phone.page.locator("[data-field=n] input")
    number.fill("4")
    phone.tap("Double it")
    shows(phone, "#last", "It is 8")
    number.fill("5")
    number.blur()
    shows(phone, "#last", "It is 10")


def test_the_advice_stands_apart_from_the_faults(phone):
    phone.page.goto("/")
    shows(phone, "#faults", "bad.py, line 1")
    faults, advice = (phone.page.locator(f"#faults > {tag}").bounding_box() for tag in ("ul", "p"))
    assert advice["y"] - (faults["y"] + faults["height"]) >= 8
