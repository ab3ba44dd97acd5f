from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import parse_cards
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Seen, begin, offered, play
from companion.rules.engine.inputs import leaves
from companion.rules.engine.sampling import playout
from companion.rules.games.calling import BLUFF, HIGH_HAND
from companion.rules.poker.claim_parsing import parse_claim

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def new(game=BLUFF, players=3, **options):
    return begin(game, NAMES[:players], options)


def do(state, action, seat=None, game=BLUFF, **values):
    return play(game, state, Move(action, seat, values))[0]


def reveal(state, cards, game=BLUFF, confirmed=True):
    pieces = {"table": tuple(Seen(str(card)) for card in parse_cards(cards))}
    return play(game, state, Move("reveal", pieces=pieces, confirmed=confirmed))


def challenged(state, claim, claimant=0, challenger=1, game=BLUFF):
    return do(state, "aloud", game=game, claim=claim, claimant=claimant, challenger=challenger)


def lose(state, seat, game=BLUFF):
    other = next(other for other in state.still_in if other != seat)
    return reveal(challenged(state, "royal spades", seat, other, game), "", game)[0]


def test_the_challenger_loses_a_made_claim_and_deals_next():
    state = do(do(new(), "claim", 0, claim="king high"), "claim", 1, claim="pair of kings")
    state, outcome = reveal(do(state, "challenge", 2), "ks joker 2c 3c 4c 5d", confirmed=False)
    assert (state.chips, state.turn, state.claim) == ((2, 2, 3), 2, None)
    assert outcome.verdict.text == "Cy takes a chip"
    assert [(f.label, f.stands_for) for f in outcome.evidence[0].faces] == [
        ("KS", ""),
        ("JOKER", "K"),
    ]
    assert BLUFF.deal(state) == ([2, 2, 3], 0)


def test_the_claimant_loses_a_claim_that_is_not_made():
    state, outcome = reveal(challenged(new(), "KK", 2), "ks 2d 2c 3c 4c 5d", confirmed=False)
    assert state.chips == (2, 2, 3)
    assert outcome.evidence[0].faces[1].mark == "missing"


def test_a_missed_card_is_a_question_until_it_is_confirmed():
    state = challenged(new(), "KK")
    with pytest.raises(Doubt, match=r"I see 5 of 6 cards\. A king") as doubt:
        reveal(state, "ks 2d 2c 3c 4c", confirmed=False)
    assert set(doubt.value.wanted) == {"KH", "KD", "KC", "JOKER"}
    assert reveal(state, "ks 2d 2c 3c 4c")[0].chips == (3, 2, 2)


def test_a_card_never_counts_twice_even_when_confirmed():
    with pytest.raises(IllegalMoveError, match="twice"):
        reveal(challenged(new(), "KK"), "ks ks")
    assert reveal(challenged(new(), "KK"), "ks ks kd")[1].verdict.text == "Bob takes a chip"


@pytest.mark.parametrize(
    ("action", "seat", "values", "rule"),
    [
        ("claim", 2, {"claim": "AA"}, "it is Bob's turn"),
        ("claim", 1, {"claim": "QQ"}, "not higher"),
        ("claim", 1, {"claim": "KK"}, "not higher"),
        ("claim", 1, {"claim": "eight 2s"}, "not a claim"),
        ("aloud", None, {"claim": "QQ", "claimant": 2}, "not higher"),
        ("challenge", 2, {}, "Only Bob"),
        ("reveal", None, {}, "only after a challenge"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(action, seat, values, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        do(do(new(), "claim", claim="KK"), action, seat, **values)


def test_refusals_at_the_start_and_the_top():
    with pytest.raises(IllegalMoveError, match="no claim to challenge"):
        do(new(), "challenge")
    with pytest.raises(UnreadableError, match="bananas"):
        do(new(), "claim", claim="pair of bananas")
    top = do(new(), "claim", claim="seven aces")
    assert [prompt.action for prompt in offered(BLUFF, top, None)] == ["challenge", "loser"]
    with pytest.raises(IllegalMoveError, match="must be challenged"):
        do(top, "claim", claim="AA")


def test_only_legal_raises_are_offered_each_within_three_taps():
    def depth(options):
        return 1 + max(depth(option.children) for option in options) if options else 0

    state = do(new(), "claim", claim="flush with the 9 of hearts")
    [choice] = next(p for p in offered(BLUFF, state, 1) if p.action == "claim").fields
    claims = [parse_claim(option.value) for option in leaves(choice.options)]
    assert claims == BLUFF.ladder(state).raises(state.last_claim)
    assert str(claims[0]) == "flush with the ten of spades"
    assert depth(choice.options) == 3


def test_bluff_options():
    with pytest.raises(IllegalMoveError, match="High card is not a claim"):
        do(new(pair_or_better=True), "claim", claim="ace high")
    flush = do(new(flush_below_set=True), "claim", claim="flush 9h")
    assert do(flush, "claim", claim="222").claim == "set of twos"


@pytest.mark.parametrize(("game", "claim"), [(BLUFF, "KK"), (HIGH_HAND, "KKK")])
def test_face_up_public_jokers_always_count(game, claim):
    for face_up, loser in [(True, 1), (False, 0)]:
        state = challenged(new(game, face_up=face_up), claim, game=game)
        assert reveal(state, "ks", game)[0].dealer == loser


def test_odds_are_off_by_default():
    for odds in ({}, {"odds": True}):
        outcome = reveal(challenged(new(**odds), "king high"), "ks")[1]
        assert (b"the chance of this claim was 58%" in json.encode(outcome)) == bool(odds)


def test_a_bluff_player_is_out_on_losing_with_eight_chips_and_is_still_dealt():
    state = new()
    for _ in range(6):
        state = lose(state, 1)
    assert (state.chips, state.out) == ((2, 8, 2), ())
    state = lose(state, 1)
    assert (state.chips, state.out, state.dealer) == ((2, 8, 2), (1,), 2)
    assert BLUFF.deal(state)[0] == [2, 8, 2]
    assert do(do(state, "claim", claim="22"), "claim", claim="33").turn == 2


def test_a_high_hand_player_is_out_on_losing_with_four_chips_and_is_not_dealt():
    state = new(HIGH_HAND)
    for _ in range(4):
        state = lose(state, 0, HIGH_HAND)
    assert HIGH_HAND.deal(state)[0] == [8, 4, 4]
    state = lose(state, 0, HIGH_HAND)
    assert (HIGH_HAND.deal(state)[0], state.dealer) == ([0, 4, 4], 1)
    claimed = do(state, "claim", game=HIGH_HAND, claim="22")
    with pytest.raises(IllegalMoveError, match="still in"):
        do(claimed, "challenge", 0, HIGH_HAND)
    for _ in range(5):
        state = lose(state, 2, HIGH_HAND)
    assert HIGH_HAND.result(state).winners == (1,)


def test_in_high_hand_anyone_but_the_claimant_may_challenge():
    state = do(new(HIGH_HAND), "claim", game=HIGH_HAND, claim="KK")
    assert do(state, "challenge", 2, HIGH_HAND).challenger == 2
    assert do(state, "challenge", None, HIGH_HAND, challenger=2).challenger == 2
    with pytest.raises(IllegalMoveError, match="own claim"):
        do(state, "challenge", 0, HIGH_HAND)
    with pytest.raises(IllegalMoveError, match="own claim"):
        challenged(state, "AA", 1, 1, HIGH_HAND)


def test_a_short_deck_is_announced_and_players_who_are_out_go_short_first():
    state = replace(new(players=8), chips=(8, 8, 8, 8, 8, 8, 7, 5), out=(1, 2))
    cards, short = BLUFF.deal(state)
    assert (short, cards[0], cards[1] + cards[2], cards[3:]) == (5, 8, 11, [8, 8, 8, 7, 5])
    assert b"needs 60 cards and the deck has 55" in json.encode(BLUFF.view(state, None))
    cards, _ = BLUFF.deal(replace(state, out=()))
    assert sorted(cards) == [5, 7, 7, 7, 7, 7, 7, 8]


@pytest.mark.parametrize("game", [BLUFF, HIGH_HAND], ids=["bluff", "high-hand"])
@pytest.mark.parametrize("players", [2, 5, 8])
def test_random_games_end_and_each_round_costs_one_player_one_chip(game, players):
    options = {"face_up": players == 5, "odds": True}
    steps = playout(game, NAMES[:players], options, Random(players), 5000)
    for before, _, after, outcome in steps:
        lost = sum(after.chips) + len(after.out) - sum(before.chips) - len(before.out)
        assert lost == (outcome.verdict is not None)
        assert max(after.chips) <= game.most_chips
        assert after.turn in after.still_in
        assert sum(game.deal(after)[0]) <= 52 + game.jokers(after)[0]
    assert game.result(after).winners == after.still_in
