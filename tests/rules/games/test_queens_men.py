from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK, Card, Suit, parse_cards
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.sampling import playout
from companion.rules.games.queens_men import GAMES
from companion.rules.games.queens_men.matching import match, strength
from tests.rules.games.sitting import NAMES, Sitting


def court(players=2, **options):
    """Ann has spades, Bob hearts, Cy diamonds and Di clubs, each with the jack face up."""
    table = Sitting(GAMES[0], players, **options)
    for suit in "SHDC"[:players]:
        table.do("court", card=f"J{suit}")
    return table


def arrange(table, seat, **changes):
    table.state = table.state.changing(seat, **changes)
    return table


def hands(table):
    return [house.hand for house in table.state.houses]


def peace(table):
    table.do("draw")
    return table.do("accept") if "accept" in table.actions else table


def strike(table, cards):
    return table.do("challenge").do("attack", cards)


def test_matching_answers_as_many_cards_as_brute_force():
    random = Random(1)
    for _ in range(1500):
        suit, own = random.choices(list(Suit)[:2], k=2)
        high = random.random() < 0.5
        numbers = [card for card in DECK if card.suit == suit and card.rank not in (11, 12, 13)]
        attack = random.sample(numbers, random.randint(1, 4))
        others = [card for card in DECK if card not in attack and card.suit != Suit.CLUBS]
        defence = random.sample(others, random.randint(4, 5))

        def answers(card, answer, own=own, high=high):
            if answer.suit == card.suit:
                return strength(answer, high) > strength(card, high)
            return answer.suit == own

        found = {
            card: answer for card, answer in match(attack, defence, own, high).items() if answer
        }
        assert all(answers(*pair) for pair in found.items())
        assert len(set(found.values())) == len(found)
        assert len(found) == max(
            sum(map(answers, attack, order)) for order in permutations(defence, len(attack))
        )


@pytest.mark.parametrize(
    ("attack", "defence", "options", "holds"),
    [
        ("4C 9C", "2H 6C", {}, True),
        ("4C 9C", "5C 6C", {}, False),
        ("4C", "10S", {}, False),  # the challenger's suit is no trump
        ("9H", "2H", {}, False),  # in the defender's suit only a higher card answers
        ("9H", "KH", {}, True),
        ("AC", "2C", {}, True),
        ("AC", "2C", {"aces_high": True}, False),
        ("AH", "KH", {"aces_high": True}, False),
    ],
)
def test_what_answers_an_attack(attack, defence, options, holds):
    table = strike(court(**options), attack).do("defend", defence)
    assert table.verdict == ("Bob holds" if holds else "Ann kidnaps the J♥")


def test_the_verdict_shows_which_card_answers_which():
    table = strike(court(), "9C 4C").do("defend", "5C 6C")
    attacks, answers, idle = table.outcome.evidence
    assert [(face.label, face.mark) for face in attacks.faces] == [("4C", ""), ("9C", "bad")]
    assert [face.label for face in answers.faces + idle.faces] == ["5C", "GAP", "6C"]
    assert table.state.discards == ("9C", "4C")
    assert table.state.houses[0].captives == ("JH",)


@pytest.mark.parametrize(("discard", "bob"), [(False, 4), (True, 3)])
def test_a_defender_who_holds_takes_the_attack(discard, bob):
    table = strike(court(discard_answers=discard), "4C 9C").do("defend", "KH 6C")
    assert hands(table) == [0, bob]
    assert table.state.houses[1].guards == ("KH",)
    assert ("6C" in table.state.discards) == discard


def test_attack_and_defence_can_be_read_at_once():
    table = court().do("challenge")
    with pytest.raises(Doubt, match="2 attack cards and 1 answer"):
        table.do("clash", "4C 9C", "6C")
    assert table.do("clash", "4C 9C", "6C 2H").verdict == "Bob holds"


def test_a_short_defence_is_a_question_before_it_is_a_kidnap():
    table = strike(court(), "4C 9C")
    with pytest.raises(Doubt, match="1 of 2 cards"):
        table.do("defend", "6C")
    assert "Nothing answers 9♣" in table.do("defend", "6C", confirmed=True).outcome.text


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("KS", "Only number cards attack"),
        ("JOKER", "Only number cards attack"),
        ("2C 2D", "all of one suit"),
        ("2C 3C 4C", "2 cards to play, not 3"),
        ("2C 2C", "cannot be played twice"),
        ("", "at least one card"),
    ],
)
def test_an_illegal_attack_is_refused(cards, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        strike(court(), cards)


@pytest.mark.parametrize(
    ("card", "rule"),
    [
        ("QH", "queen never defends"),
        ("JH", "on the table"),
        ("KS", "Only their own king and jack"),
        ("JOKER", "answers no card"),
        ("4C", "cannot be played twice"),
    ],
)
def test_an_illegal_defence_is_refused(card, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        strike(court(), "4C").do("defend", card)


def test_shown_cards_are_remembered():
    table = strike(court(), "4C").do("defend", "6C")
    strike(table, "4C").do("concede").do("court", card="KS")
    with pytest.raises(IllegalMoveError, match="4♣ is in the discards"):
        strike(table, "4C")
    with pytest.raises(IllegalMoveError, match="6♣ is Bob's"):
        table.do("attack", "6C")


def test_a_defender_with_no_cards_loses_at_once():
    table = arrange(court(), 1, hand=0, courts=(Card.HQ,))
    assert strike(table, "2C").verdict == "Ann kidnaps the J♥"


def test_a_kidnapped_card_is_replaced_next_round_and_the_queen_goes_last():
    table = strike(court(), "4C").do("concede")
    assert table.status == "Bob makes Ann an offer"
    assert peace(table).status == "Bob puts down a court card"
    with pytest.raises(IllegalMoveError, match="queen goes down last"):
        table.do("court", card="QH")
    peace(strike(table.do("court", card="KH"), "5C").do("concede")).do("court", card="QH")
    assert strike(table, "6C").do("concede").result.winners == (0,)


@pytest.mark.parametrize(("players", "allowed"), [(3, ("JS", "QH")), (2, ("QH",))])
def test_a_captive_stands_in_while_more_than_two_remain(players, allowed):
    table = arrange(court(players), 1, face_up=None, courts=parse_cards("QH JS QC"))
    assert table.state.courts_to_place(1) == allowed
    assert arrange(table, 1, courts=parse_cards("KH QH JS")).state.courts_to_place(1) == ("KH",)


def test_captives_pass_to_the_captor_and_the_turn_skips_the_loser():
    table = arrange(court(3), 1, face_up=Card.HQ, courts=parse_cards("KD"))
    strike(table, "4C").do("concede")
    assert table.state.houses[0].captives == ("QH", "KD")
    assert (table.status, table.state.unseen_discards) == ("Cy makes Ann an offer", 2)


def test_no_court_card_face_up_means_diplomacy_only():
    with pytest.raises(IllegalMoveError, match="only diplomacy"):
        arrange(court(), 1, face_up=None).do("challenge")


def test_both_draw_two_and_the_discards_refill_the_deck():
    table = peace(court())
    assert (hands(table), table.state.deck) == ([4, 4], 34)
    table.state = replace(table.state, deck=1, discards=parse_cards("2C 3C"))
    assert peace(table).verdict == "Bob draws 2, Ann draws 1"
    assert (table.state.deck, table.state.discards) == (0, ())


def borrowing():
    """Bob, with two cards of Ann's, has attacked Cy with one of hers and one of his own."""
    table = court(3).do("lend", cards=2).do("accept")
    assert (hands(table), table.state.houses[1].borrowed) == ([0, 2, 2], 2)
    return strike(table, "4C 5C").do("lent", lent=("5C",))


def test_lent_cards_that_fail_go_back_to_the_lender():
    table = borrowing().do("defend", "2D 3D")
    assert hands(table) == [2, 1, 3]
    assert table.state.houses[0].shown == ("5C",)


def test_lent_cards_that_win_are_discarded_and_unused_ones_go_back():
    table = borrowing().do("concede")
    assert (hands(table), table.state.discards) == ([1, 1, 2], ("4C", "5C"))
    assert table.state.houses[1].borrowed == 0


def test_nobody_is_asked_which_cards_were_lent_when_it_is_known():
    table = arrange(court(3), 1, hand=0).do("lend", cards=1)
    assert strike(table, "4C").state.lent == ("4C",)


def test_a_joker_turns_a_challenge_into_diplomacy_of_the_challengers_choosing():
    table = strike(court(), "4C").do("joker")
    assert (table.actions, hands(table), table.state.deck) == (["draw", "lend"], [2, 1], 39)
    assert table.do("lend", cards=1).status == "Bob makes Ann an offer"


def test_a_joker_turns_diplomacy_into_a_challenge():
    table = court().do("draw")
    with pytest.raises(IllegalMoveError, match="who receives an offer"):
        table.do("joker", seat=0)
    table.do("joker").do("attack", "4C")
    assert (table.actions, hands(table), table.state.deck) == (["defend", "concede"], [1, 1], 39)


@pytest.mark.parametrize(
    ("face_up", "verdict", "captives"),
    [(Card.SJ, "Bob's joker kidnaps the J♠", ("JS",)), (None, "Bob's joker is discarded", ())],
)
def test_a_joker_on_diplomacy_with_no_cards(face_up, verdict, captives):
    table = arrange(court(), 0, hand=0, face_up=face_up).do("draw").do("joker")
    assert (table.verdict, table.state.houses[1].captives) == (verdict, captives)
    assert (table.state.discards, table.state.deck) == (("JOKER",), 38)


def test_a_hand_of_one_joker_cannot_meet_a_forced_challenge():
    table = arrange(court(), 0, hand=1).do("draw").do("joker").do("no-attack")
    assert table.verdict == "Bob's joker kidnaps the J♠"


def test_a_fully_shown_hand_holds_no_joker():
    table = arrange(court(), 1, shown=parse_cards("2C 3C")).do("challenge")
    with pytest.raises(IllegalMoveError, match="cannot be holding a joker"):
        table.do("joker")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_end_and_conserve_cards(players):
    for seed in range(20):
        options = {"aces-high": seed % 2 == 0, "discard-answers": seed % 3 == 0}
        for *_, state, _ in playout(GAMES[0], NAMES[:players], options, Random(seed), 3000):
            houses = state.houses
            assert min(state.deck, state.unseen_discards, *(h.hand for h in houses)) >= 0
            laid = len(state.attack) * (state.phase == "defence")
            joker = state.forced and state.phase == "attack"
            held = sum(house.hand + house.borrowed for house in houses)
            discarded = len(state.discards) + state.unseen_discards
            assert held + laid + joker + state.deck + discarded == 42
            courts = [card for house in houses for card in (house.face_up, *house.courts) if card]
            assert len(set(courts)) == len(courts) == 3 * sum(bool(h.suit) for h in houses)
            known = [card for house in houses for card in house.shown]
            assert len({*known, *state.discards} - {"JOKER"}) == len(known) + sum(
                card != "JOKER" for card in state.discards
            )
            assert all(len(houses[seat].shown) <= state.owns(seat) for seat in state.living)
        (winner,) = GAMES[0].result(state).winners
        queens = [card for card in (houses[winner].face_up, *houses[winner].courts) if card]
        assert sum(card.rank == 12 for card in queens) == players
