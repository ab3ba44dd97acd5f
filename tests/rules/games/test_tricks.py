from random import Random

import msgspec
import pytest

from companion.errors import IllegalMoveError
from companion.pieces import DECK
from companion.rules.engine.display import Banner
from companion.rules.engine.game import SCREEN, Outcome, offered
from companion.rules.engine.sampling import playout
from companion.rules.games.tricks import GAMES
from companion.rules.games.tricks.twenty_seven import plan
from tests.rules.games.sitting import Sitting

TRICKS = {game.about.id: game for game in GAMES}


def trick(name):
    return Sitting(TRICKS[name], 1)


def suits(letters):
    return " ".join(card for card in DECK if card[-1] in letters)


def told(table):
    return table.state.finding.banner.text


def deal_and_gather(packet, card, place):
    """One deal of a face-down packet, top card first: the pile named, and the new packet."""
    piles = [packet[pile::3] for pile in range(3)]
    named = next(pile for pile in piles if card in pile)
    piles.remove(named)
    piles.insert(place, named)
    return named, [card for pile in piles for card in pile]


def test_the_plan_brings_each_of_27_cards_to_each_of_27_positions():
    for card in range(27):
        for position in range(1, 28):
            packet = list(range(27))
            for place in plan(position):
                _, packet = deal_and_gather(packet, card, place)
            assert packet[position - 1] == card


def test_following_the_guide_places_and_names_every_card_at_every_position():
    places = ("on top", "in the middle", "at the bottom")
    for card in DECK[:27]:
        for position in range(1, 28):
            table, packet = trick("27-cards").do("next", position=position), list(DECK[:27])
            for _ in range(3):
                text = table.game.steps(table.state)[table.state.step + 1].text
                (place,) = [at for at, words in enumerate(places) if words in text]
                named, packet = deal_and_gather(packet, card, place)
                table.do("look", " ".join(named)).do("next")
            assert packet[position - 1] == table.state.card == card


def test_a_pile_that_no_fair_deal_gives_is_refused():
    table = trick("27-cards").do("next", position=5).do("look", " ".join(DECK[:9])).do("next")
    with pytest.raises(IllegalMoveError, match="should hold 3 cards of the 9 that are left, not 4"):
        table.do("look", " ".join(DECK[5:14]))
    table.do("next").do("next")
    assert table.actions == ["next"]


def test_the_set_up_is_checked_until_it_is_right():
    table = trick("red-and-black").do("look", suits("HD") + " 7S")
    assert (told(table), table.state.step) == ("Out of place: 7♠", 0)
    assert told(table.do("look", suits("HD"))) == "That half is right"
    assert told(table.do("look", suits("S"))) == "I see 13 of 26 cards"


def test_upside_down_passes_over_the_two_reversed_cards():
    table = trick("upside-down").do("look", "2C 3C").do("next").do("next").do("next").do("next")
    assert table.prompt("look", 0).pieces.zones[0].known == ("2C", "3C")
    assert told(table.do("look", "QH 4D", confirmed=True)) == "2 cards face up"
    assert told(table.do("look", "QH")) == "The queen of hearts"
    assert table.do("next").result.text == "The card was the queen of hearts"


@pytest.mark.parametrize(
    ("spread", "finding"),
    [
        (suits("DC") + " 9H", "The nine of hearts"),
        ("4C " + suits("HS"), "The four of clubs"),
        (suits("HS"), "No stranger in view"),
        (suits("HS") + " 4C 5D", "2 strangers"),
    ],
)
def test_two_piles_points_out_the_stranger(spread, finding):
    table = trick("two-piles").do("look", suits("DC")).do("look", suits("HS")).do("next")
    assert told(table.do("look", spread)) == finding


@pytest.mark.parametrize("name", TRICKS)
def test_nobody_but_the_performer_learns_anything_before_the_end(name):
    game = TRICKS[name]
    for seed in range(10):
        moves = list(playout(game, ("Ann",), {}, Random(seed)))
        for before, _, _, outcome in moves:
            steps = game.steps(before)
            assert (
                Banner(steps[before.step].title, steps[before.step].text)
                in game.view(before, 0).blocks
            )
            assert outcome == Outcome("Ann carries on.")
            for seat in (None, SCREEN):
                assert not game.may_watch(before, seat)
                assert game.view(before, seat) == game.view(game.start(("Ann",), {}), seat)
                prompts = msgspec.json.encode(offered(game, before, seat)).decode()
                assert not any(step.look.label in prompts for step in steps if step.look)
                assert not any(f'"{card}"' in prompts for card in DECK)
        assert game.result(moves[-1][2])
