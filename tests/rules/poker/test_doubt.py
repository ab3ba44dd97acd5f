import random
from collections import Counter
from itertools import combinations

from companion.pieces import DECK, JOKER, Card, parse_card
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import judge
from companion.rules.poker.doubt import Seen, rule
from companion.rules.poker.ladders import bluff_ladder


def ruling(claim, cards, dealt, **deck):
    """`qs?kh` is an unsure queen of spades whose runner-up is the king of hearts."""
    seen = []
    for word in cards.split():
        card, *others = word.split("?")
        seen.append(Seen(parse_card(card), not others, tuple(parse_card(c) for c in others if c)))
    return rule(parse_claim(claim), seen, dealt, **deck)


def test_a_claim_made_by_sure_cards_is_ruled_whatever_else_is_there():
    for dealt in (None, 3, 12):
        found = ruling("KK", "ks joker 2d?", dealt)
        assert found.verdict.made
        assert found.question is None


def test_a_short_claim_is_ruled_when_every_card_is_sure():
    found = ruling("KK", "ks 3c 2d", 3)
    assert (found.verdict.made, found.question) == (False, None)


def test_an_unseen_card_is_asked_about_by_name():
    found = ruling("KK", "ks 3c 2d", 4)
    assert found.question == "I see 3 of 4 cards. A king, or a joker, would make it."
    assert set(found.would_make) == {"KH", "KD", "KC", "JOKER"}


def test_too_few_doubtful_cards_to_matter_raise_no_question():
    assert ruling("KKKK", "ks 3c 2d?", 4).question is None


def test_no_question_when_the_deck_has_no_card_left_that_would_help():
    assert ruling("7 kings", "ks kh kd kc joker joker", 9, jokers=2).question is None
    assert "A joker would" in ruling("7 kings", "ks kh kd kc joker joker", 9, jokers=3).question


def test_an_unsure_card_that_the_claim_rests_on_is_the_only_one_to_check():
    found = ruling("KK", "2d? ks kh?", 3)
    assert found.question == "Is that really the king of hearts? The claim depends on it."
    assert found.check == (2,)


def test_an_unsure_card_may_be_anything_and_its_runners_up_come_first():
    assert ruling("KK", "ks 2d? qh?kh", 3).check == (2,)
    assert ruling("KK", "ks 2d? qh", 3).check == (1,)


def test_no_card_is_pointed_at_when_an_unseen_one_is_as_likely_to_matter():
    found = ruling("KK", "ks 2d? qh", 4)
    assert found.question.startswith("I see 3 of 4 cards, and am unsure of one.")
    assert found.check == ()


def test_the_count_explains_a_phantom_unless_it_looks_like_the_missing_card():
    assert ruling("KK", "ks 3c 2d?", 2).question is None
    assert ruling("KK", "ks 3c 2d?kd", 2).question


def test_one_deck_cannot_hold_a_card_twice():
    found = ruling("KK", "ks ks 2d", 3)
    assert not found.verdict.made
    assert "the king of spades twice" in found.question
    seen_twice = ruling("KK", "ks ks 2d", 2)
    assert (seen_twice.verdict.made, seen_twice.question) == (False, None)
    assert ruling("KK", "ks ks 2d", 3, one_deck=False).verdict.made
    assert "too many jokers" in ruling("KKK", "joker joker joker", 3, jokers=2).question


def test_more_cards_than_were_dealt():
    assert "I see 3 cards, but 2 were dealt" in ruling("KK", "ks kh 2d", 2).question
    assert ruling("KK", "ks kh kd", 2).question is None
    assert ruling("KK", "ks 3c 2d", 2).question
    assert ruling("KKK", "ks 3c 2d", 2).question is None


def test_with_no_count_a_short_claim_is_a_question():
    assert "cannot tell if that is all" in ruling("KK", "ks 3c", None).question


def test_a_standing_joker_counts_without_being_seen():
    found = ruling("KK", "ks 3c", 2, standing=1)
    assert (found.verdict.cards, found.question) == ((Card("KS"), JOKER), None)


def near_deals(seed, count):
    rng = random.Random(seed)
    claims = bluff_ladder().raises()
    for _ in range(count):
        claim = rng.choice(claims)
        near = [card for card in DECK if any(need.met_by(card) for need in claim.needs)]
        pool = sorted({*rng.sample(near, min(len(near), 9)), *rng.sample(DECK, 3)}) + [JOKER] * 2
        yield rng, claim, rng.sample(pool, rng.randint(3, len(pool)))


def test_it_asks_exactly_when_some_deal_would_give_the_other_verdict():
    asked = Counter()
    for rng, claim, cards in near_deals(1, 120):
        hidden = rng.randint(0, 2)
        sure = cards[hidden:]
        unsure = [Seen(rng.choice(DECK), sure=False) for _ in range(rng.randint(0, hidden))]
        stock = list((Counter([*DECK, JOKER, JOKER]) - Counter(sure)).elements())
        verdicts = {judge(claim, [*sure, *rest]).made for rest in combinations(stock, hidden)}
        found = rule(claim, [*map(Seen, sure), *unsure], len(cards))
        assert (found.question is not None) == (len(verdicts) == 2)
        assert found.question or {found.verdict.made} == verdicts
        asked[bool(found.question)] += 1
    assert min(asked[True], asked[False]) > 10


def test_with_strays_a_claim_is_ruled_made_exactly_when_no_stray_could_matter():
    ruled = Counter()
    for rng, claim, cards in near_deals(2, 300):
        if judge(claim, cards).made:
            dealt = len(cards) - rng.randint(1, 3)
            always = all(judge(claim, kept).made for kept in combinations(cards, dealt))
            assert (rule(claim, [*map(Seen, cards)], dealt).question is None) == always
            ruled[always] += 1
    assert min(ruled[True], ruled[False]) > 10
