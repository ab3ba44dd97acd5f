import random
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import DECK, JOKER, parse_cards
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import judge
from companion.rules.poker.ladders import bluff_ladder, high_hand_ladder

SAID = {
    "high card king": "king high|a king|King|high card K|one king|a high card king|K-high",
    "high card ace": "A high|an ace|high card a|ace high|A",
    "high card seven": "a 7|7 high|seven high|a seven",
    "pair of kings": "Pair of Kings!|a pair of Ks|two kings|2 kings|KK|K K|kings"
    "|pair K|one pair K's",
    "pair of aces": "pair of As|pair of a|AA|a a|a pair of aces|pair aces",
    "pair of twos": "two twos|pair of deuces|pair of 2s|2 2s|22",
    "pair of tens": "pair of 10s|pair of Ts|TT|two 10's|pair 10",
    "two pair, aces and sevens": "two pair aces and sevens|two pairs, 7s & As|aces and sevens"
    "|two pair aces over sevens|2 pair A 7|two aces and two sevens|AA77|two-pair a and 7"
    "|a pair of aces and a pair of sevens|aces over sevens two pair",
    "two pair, threes and twos": "two pair twos and threes|two pair 2 3|2 pair 3s 2s",
    "set of nines": "set of 9s|trip nines|trips 9|three nines|three of a kind, nines|3 9s|3x9|999"
    "|3 of a kind 9s|triple 9s|nines three of a kind",
    "nine-high straight": "9 high straight|straight to the 9|straight 5 to 9|5-9 straight"
    "|a 9 high straight|straight from five to nine|straight 5 6 7 8 9|straight, nine high"
    "|a straight to the nine|straight up to 9|straight 9|a nine-high straight",
    "five-high straight": "wheel|straight A to 5|A-5 straight|straight A 2 3 4 5"
    "|five high straight",
    "ace-high straight": "broadway|A high straight|straight to the ace|straight 10 to A"
    "|an ace high straight|straight to the A",
    "flush with the ten of hearts": "flush with the 10 of hearts|flush 10h|flush with 10♥️"
    "|heart flush with the ten|a heart flush with a 10|10 high flush in hearts|flush Th"
    "|a flush with a ten of hearts|flush in hearts with the 10|hearts flush to the 10",
    "flush with the nine of spades": "flush with the 9s|flush 9S|spade flush with the 9",
    "flush with the ace of spades": "flush with the As|flush with the A of spades|flush A♠"
    "|flush with A♠|flush with A of spades|ace high flush in spades|flush with A spades",
    "full house, aces over sevens": "aces over sevens|aces full of sevens|full house A 7|AAA77"
    "|boat aces and sevens|three aces and two sevens|two sevens and three aces|A over 7"
    "|a full house, aces full of 7s|set of aces and a pair of sevens",
    "full house, sevens over aces": "sevens over aces|7s full of As|full house 7 and a",
    "jack-high straight": "a J high straight|straight ending at the jack",
    "set of kings": "three K|3 king",
    "four fours": "quad 4s|quads 4|four of a kind fours|4 4s|4444|4oak 4",
    "five jacks": "five of a kind jacks|5 Js|five-of-a-kind, jacks",
    "six sixes": "6 6s|six of a kind sixes",
    "eight twos": "eight deuces|8 of a kind 2",
    "nine-high straight flush in clubs": "straight flush to the 9 of clubs|straight flush 9c"
    "|club straight flush 5 to 9|9 high straight flush clubs",
    "royal flush in spades": "royal in spades|spade royal|a royal flush of spades|royal flush ♠"
    "|ace high straight flush in spades|straight flush to the As",
}


@pytest.mark.parametrize("name", SAID)
def test_claims_as_people_say_them(name):
    assert {text: str(parse_claim(text)) for text in SAID[name].split("|")} == dict.fromkeys(
        SAID[name].split("|"), name
    )


def test_every_claim_reads_back_from_its_name():
    assert all(parse_claim(str(claim)) == claim for claim in high_hand_ladder().raises())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no kind of hand"),
        ("pair", "one rank"),
        ("pair of bananas", "'bananas'"),
        ("pair of jokers", "'jokers'"),
        ("pair of 1s", "'1s'"),
        ("pair of kings and queens and jacks", "no kind of hand"),
        ("set of kings and queens and 2s", "no kind of hand"),
        ("kings up", "stops short"),
        ("kings over", "stops short"),
        ("two pair aces", "two ranks"),
        ("a full house of kings", "two ranks"),
        ("two pair kings and kings", "twice"),
        ("aces full of aces", "twice"),
        ("aces over aces", "twice"),
        ("aces and aces", "twice"),
        ("three aces and three kings", "counts"),
        ("four high straight", "five high"),
        ("straight", "top card"),
        ("straight from 5", "top card"),
        ("straight Q to 3", "five in a row"),
        ("straight to the 9 of hearts", "no suit"),
        ("flush in hearts", "names a card"),
        ("king high flush", "suit"),
        ("royal flush", "suit"),
        ("flush with the 10 of hearts in spades", "two suits"),
        ("nine kings", "eight of a kind"),
        ("straight full house 9 8", "two kinds"),
    ],
)
def test_unclear_claims_are_refused_with_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_claim(text)


WORDS = sorted({word for texts in SAID.values() for word in texts.replace("|", " ").split()})


@settings(max_examples=1000, derandomize=True, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_text_gives_a_real_claim_or_one_clear_line(text):
    try:
        claim = parse_claim(text)
    except UnreadableError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 250
    else:
        assert parse_claim(str(claim)) == claim


@pytest.mark.parametrize(
    ("ladder", "order"),
    [
        (bluff_ladder(), "A high|22|AAKK|wheel|222|flush 2h|22233|2222|royal clubs|5 2s|7 2s"),
        (bluff_ladder(flush_above_set=False), "broadway|flush 2h|flush As|222|AAA|22233"),
        (high_hand_ladder(), "AAKK|AAA|flush 2h|flush As|wheel|broadway|22233|7 aces|8 2s"),
        (bluff_ladder(), "3322|KK22|KKQQ|AA22|222AA|33322|33344"),
    ],
)
def test_order(ladder, order):
    for low, high in pairwise(map(parse_claim, order.split("|"))):
        ladder.check(high, above=low)
        assert high in ladder.raises(low)
        assert low not in ladder.raises(high)
        with pytest.raises(IllegalMoveError, match="not higher"):
            ladder.check(low, above=high)


def test_suits_never_rank_and_games_have_their_own_claims():
    with pytest.raises(IllegalMoveError, match="Suits never rank"):
        bluff_ladder().check(parse_claim("flush 9s"), above=parse_claim("flush 9c"))
    with pytest.raises(IllegalMoveError, match="Eight of a kind is not a claim"):
        bluff_ladder().check(parse_claim("eight aces"))
    with pytest.raises(IllegalMoveError, match="High card is not a claim"):
        bluff_ladder(high_card=False).check(parse_claim("ace high"))


@pytest.mark.parametrize(
    ("claim", "cards", "missing", "reason"),
    [
        ("KK", "ks joker 2d", 0, "A joker stands for a king."),
        ("KK", "joker ks kd kh", 0, "Made without a joker."),
        ("king high", "as", 1, "One card short: it needed a king."),
        ("AAA77", "as 7d", 3, "Three cards short: it needed two aces and a seven."),
        ("straight 9", "9s 7d 5c joker", 1, "the joker: it needed an eight or a six."),
        ("wheel", "as 2d 3c 4c 5h", 0, "Made without a joker."),
        ("flush 10h", "2h 3h 4h 5h kh ah", 1, "it needed the ten of hearts."),
        ("flush 10h", "2h 3h 4h kh joker", 0, "A joker stands for the ten of hearts."),
        ("flush 10h", "2h 3h 4h joker", 1, "it needed a heart."),
        ("flush 2h", "2h 3h 9h kh ah", 0, "Made without a joker."),
        ("royal spades", "as ks qs joker joker", 0, "the jack of spades and the ten of spades."),
        ("8 2s", "2s 2h 2d 2c joker joker joker joker", 0, "Jokers stand for four twos."),
    ],
)
def test_verdicts_carry_their_evidence(claim, cards, missing, reason):
    verdict = judge(parse_claim(claim), parse_cards(cards))
    assert (verdict.made, verdict.missing) == (missing == 0, missing)
    assert verdict.reason.endswith(reason)


def test_missing_agrees_with_trying_every_assignment():
    rng = random.Random(1)
    claims = [claim for claim in high_hand_ladder().raises() if len(claim.needs) <= 5]
    for claim in rng.sample(claims, 150):
        near = [card for card in DECK if any(need.met_by(card) for need in claim.needs)]
        cards = rng.sample([*near, *rng.sample(DECK, 3), JOKER, JOKER], 6)
        filled = max(
            sum(c is JOKER or need.met_by(c) for need, c in zip(claim.needs, order, strict=True))
            for order in permutations(cards, len(claim.needs))
        )
        assert judge(claim, cards).missing == len(claim.needs) - filled
