from itertools import combinations
from random import Random

import pytest

from companion.errors import CompanionError, IllegalMoveError
from companion.pieces import DECK, parse_cards
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move
from companion.rules.engine.registry import find_game
from companion.rules.engine.roster import advance
from companion.rules.games.cribbage.counting import aloud, count, total
from scripts.check.cribbage import KNOWN
from tests.rules.games.sitting import Sitting

CRIBBAGE, COUNTER = find_game("cribbage"), find_game("cribbage-counter")


def by_the_book(hand, starter, crib):
    """Every subset is tried, as the rules word it."""
    ranks = sorted(card.rank % 13 if card.rank == 14 else card.rank for card in (*hand, starter))
    sets = [each for size in range(2, 6) for each in combinations(ranks, size)]
    points = 2 * sum(sum(min(rank, 10) for rank in each) == 15 for each in sets)
    points += 2 * sum(len(each) == 2 and each[0] == each[1] for each in sets)
    runs = [len(s) for s in sets if len(s) > 2 and list(s) == list(range(s[0], s[0] + len(s)))]
    points += sum(run for run in runs if run == max(runs))
    if len({card.suit for card in hand}) == 1:
        points += 5 if starter.suit == hand[0].suit else 0 if crib else 4
    return points + (f"J{starter.suit}" in hand)


def test_a_seeded_sample_agrees_with_the_rules_and_with_the_known_distribution():
    random, totals = Random(17), []
    for _ in range(20_000):
        *hand, starter = random.sample(DECK, 5)
        for crib in (True, False):
            points = total(count(hand, starter, crib=crib))
            assert points == by_the_book(hand, starter, crib), (hand, starter)
        totals.append(points)
    assert sum(KNOWN.values()) == 12_994_800 and set(totals) <= set(KNOWN)
    for points, hands in KNOWN.items():
        expected = len(totals) * hands / 12_994_800
        assert abs(totals.count(points) - expected) < 4 * expected**0.5 + 1


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("5H KC KD 2S 9S", "Fifteen two, fifteen four, and a pair is six"),
        ("7H 8C 2D QS KS", "Fifteen two"),
        ("QH KC AD 2S 8S", "Nothing scores"),
        ("JH 2C 4D 8S 10H", "One for his nob"),
        ("JH QC KD KS 2S", "A pair is two, a run of three is five, and a run of three is eight"),
        ("2H 4H 6H QH 8S", "A flush is four"),
    ],
)
def test_it_is_said_as_players_say_it(cards, words):
    *hand, starter = parse_cards(cards)
    assert aloud(count(hand, starter)) == words


def test_the_counter_marks_each_combination_and_knows_a_crib():
    counter = Sitting(COUNTER, 0).do("judge", "5H KC KD 2S", "9S")
    rows = counter.outcome.evidence[0].blocks
    assert [(row.label, [face.label for face in row.faces if face.mark]) for row in rows] == [
        ("Fifteen two", ["5H", "KC"]),
        ("Fifteen four", ["5H", "KD"]),
        ("A pair is six", ["KC", "KD"]),
    ]
    assert Sitting(COUNTER, 0, crib=True).do("judge", "2H 4H 6H QH", "8S").verdict == "0 points"
    with pytest.raises(Doubt, match="not sure of the K♦"):
        counter.do("judge", "5H KC KD? 2S", "9S")


@pytest.mark.parametrize(
    ("hand", "starter", "cause"),
    [
        ("5H 5H 2C 3C", "9S", "5♥ is there twice"),
        ("5H 9S 2C 3C", "9S", "9♠ is there twice"),
        ("5H JOKER 2C 3C", "9S", "without jokers"),
        ("5H 2C 3C", "9S", "four cards besides the starter, not 3"),
        ("5H 6H 2C 3C", "", "one starter, not 0"),
    ],
)
def test_bad_cards_are_refused_with_the_cause(hand, starter, cause):
    with pytest.raises(CompanionError, match=cause):
        Sitting(COUNTER, 0).do("judge", hand, starter)


def test_a_deal_goes_from_the_dealers_left_to_the_crib():
    game = Sitting(CRIBBAGE, 3).do("peg", player="2", points=2).do("show")
    assert game.do("hand", "5H KC KD 2S", "9S").verdict == "Bob's hand scores 6"
    for cards, cause in (("KC 3D 4D 7D", "in another hand"), ("9S 3D 4D 7D", "twice")):
        with pytest.raises(IllegalMoveError, match=cause):
            game.do("hand", cards)
    with pytest.raises(IllegalMoveError, match="No hand scores 19"):
        game.do("own-count", points=19)
    assert game.do("own-count", points=8).verdict == "Cy's hand scores 8"
    assert game.do("hand", "AH 3H 7H QH").verdict == "Ann's hand scores 4"
    assert game.do("hand", "AC 3C 7C QC").verdict == "Ann's crib scores 0"
    assert [(side.before, side.score) for side in game.state.sides] == [(0, 4), (0, 6), (2, 10)]
    assert game.status.startswith("Bob deals")


def test_it_ends_the_moment_that_partners_get_there():
    game = Sitting(CRIBBAGE, 4, target="61")
    for side in ("0", "1", "0", "1"):
        game.do("peg", player=side, points=29)
    game.do("show").do("own-count", points=12)
    assert (game.result.text, game.result.winners) == ("Bob and Di win, 61 to 58", (1, 3))


def test_of_three_one_concedes_and_the_others_play_on():
    game = Sitting(CRIBBAGE, 3)

    def concede(seat):
        leave = Move("leave", values={"player": seat})
        game.state = advance(CRIBBAGE, game.state.players, game.state, leave).state

    concede("0")
    assert game.do("show").state.to_count == (2, 1, 1)
    concede("2")
    assert game.result.text == "Bob wins by concession"
