"""The live camera at a poker night: silent through an ordinary hand, and quick at a showdown."""

import pytest

from companion.demo.drawing.table import row
from tests.table.auto_referee.test_live import Filmed


@pytest.fixture
def game(table):
    return Filmed(table, "poker", "cards")


def lay(game, cards, x, y):
    game.film.lay(*row("cards", cards.split(), x, y, 56))
    game.play()


def verdicts(table):
    return [entry.outcome.verdict.text for entry in reversed(table.session.match.recent)]


def test_a_board_and_one_hand_are_left_alone_and_a_second_hand_is_judged_once(game, table):
    lay(game, "2C 7D 9H JS 3S", 384, 215)
    lay(game, "KS KD", 130, 80)
    assert (verdicts(table), game.asked()) == ([], None)
    lay(game, "QS QD", 620, 80)
    game.film.cover()
    game.film.nudge()
    game.play(1)
    assert (verdicts(table), game.asked()) == (["K♠ K♦ wins"], None)
    lay(game, "AS AD", 620, 360)
    assert verdicts(table) == ["K♠ K♦ wins", "A♠ A♦ wins"]


def test_hands_that_are_all_in_get_odds_at_each_street_and_then_the_verdict(game, table):
    lay(game, "2H 7H 9C", 321, 215)
    lay(game, "AH KH", 130, 80)
    lay(game, "QS QD", 620, 80)
    lay(game, "3S", 447, 215)
    lay(game, "4H", 510, 215)
    assert verdicts(table) == ["54% for A♥ K♥", "66% for Q♠ Q♦", "A♥ K♥ wins"]


def test_a_card_that_lies_alone_is_asked_about(game, table):
    lay(game, "2C 7D 9H JS 3S", 384, 215)
    lay(game, "AS", 620, 360)
    lay(game, "KS KD", 130, 80)
    lay(game, "QS QD", 620, 80)
    assert verdicts(table) == [] and table.proposals.current.draft.loose[0][0].label == "AS"


def test_a_later_hand_with_a_card_unread_is_asked_about(table):
    game = Filmed(table, "poker", "cards", variant="3-cards")
    lay(game, "2C 7D 9H JS 3S", 384, 215)
    lay(game, "KS KD 4C", 130, 60)
    lay(game, "QS QD 5C", 620, 60)
    lay(game, "JD JH", 620, 370)
    assert verdicts(table) == ["K♠ K♦ 4♣ wins"] and "JD JH" in game.asked()


def test_pineapples_discards_are_never_judged_unasked(table):
    game = Filmed(table, "poker", "cards", variant="super-pineapple")
    lay(game, "2C 7D 9H JS 3S", 384, 215)
    lay(game, "2D 6C", 130, 80)
    lay(game, "4D 8C", 620, 80)
    assert verdicts(table) == [] and "discard" in table.proposals.current.draft.question.text
