"""A typed claim is taken as meant or refused, never as another claim."""

from itertools import product
from random import Random

import pytest

from companion.errors import UnreadableError
from companion.pieces import RANKS, Suit, rank_name, rank_sign
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import OF_A_KIND, number_word
from companion.rules.poker.ladders import high_hand_ladder
from companion.rules.poker.ranking import Category, run_to

CLAIMS = high_hand_ladder().raises()
BEFORE = ("", "", "I've got ", "I’ll say ", "um, ", "there are at least ", "OK so I call ")
AFTER = ("", "", "!", ", I think", " please", "...")
EMOJI = dict(zip(Suit, ("♠️", "❤️", "♦️", "♣️"), strict=True))
KIND_WORDS = {2: ("pair", "a pair", "one pair"), 3: ("set", "trips", "a set"), 4: ("quads",)}


def read(text):
    try:
        return parse_claim(text)
    except UnreadableError:
        return None


def singular(rank):
    return rank_name(rank), rank_sign(rank)


def plural(rank):
    return rank_name(rank, plural=True), f"{rank_sign(rank)}s", f"{rank_sign(rank)}'s"


def suits(suit):
    return suit.plural, suit.sign, EMOJI[suit]


def fill(patterns, **slots):
    for pattern, chosen in product(patterns, product(*slots.values())):
        yield pattern.format(**dict(zip(slots, chosen, strict=True)))


def clear_phrasings(claim):
    """Those that must be understood."""
    one, many, kind = singular(claim.rank), plural(claim.rank), claim.category
    if kind is Category.HIGH_CARD:
        return fill(("{r} high", "high card {r}", "the {r}", "one {r}"), r=one)
    if count := OF_A_KIND.get(kind):
        names = (*KIND_WORDS.get(count, ()), f"{number_word(count)} of a kind")
        patterns = ("{n} {p}", "{k} of {p}", "{k}, {p}", "{p}, {k}", rank_sign(claim.rank) * count)
        return fill(patterns, n=(count, number_word(count)), k=names, p=many)
    if kind is Category.TWO_PAIR:
        patterns = ("{p} and {q}", "two pair {q} & {p}", "a pair of {p} and a pair of {q}")
        return fill((*patterns, "two {p}, two {q}"), p=many, q=plural(claim.second))
    if kind is Category.FULL_HOUSE:
        patterns = ("{p} over {q}", "{p} full of {q}", "a boat, {p} and {q}", "2 {q} and 3 {p}")
        return fill((*patterns, "set of {p} with a pair of {q}"), p=many, q=plural(claim.second))
    low = singular(run_to(claim.rank)[-1]) if kind is not Category.FLUSH else one
    if kind is Category.STRAIGHT:
        patterns = ("{r}-high straight", "a straight to the {r}", "straight from {low} to {r}")
        return fill(patterns, r=one, low=low)
    if kind is Category.FLUSH:
        patterns = ("flush with the {r} of {s}", "a {s} flush with the {r}", "{r} high {s} flush")
    else:
        patterns = ("{r} high straight flush in {s}", "a {s} straight flush, {low} to {r}")
    return fill(patterns, r=one, low=low, s=suits(claim.suit))


def loose_phrasings(claim):
    """Those that may be refused."""
    one, kind = singular(claim.rank), claim.category
    if count := OF_A_KIND.get(kind):
        yield from fill(("{n} {r}", "{n}{r}s", "{n}x{r}"), n=(count, number_word(count)), r=one)
        yield from (" ".join([word] * count) for word in one)
    elif claim.second:
        yield from fill(("{k} {r} {q}",), k=(kind.spoken,), r=one, q=singular(claim.second))
    elif claim.suit:
        patterns = ("a {r} {s} {k}", "{k} {r}{s}", "{k} with a {r} of {s}", "{r} {s} {k}")
        yield from fill(patterns, k=(kind.spoken,), r=one, s=suits(claim.suit))
    else:
        yield from fill(("a {r} straight", "straight {r}", "straight with a {r}"), r=one)


def dressed(text, random):
    case = random.choice((str.lower, str.upper, str.capitalize, str))
    return case(random.choice(BEFORE) + text + random.choice(AFTER))


def test_clear_phrasings_of_every_claim_are_understood():
    random = Random(1)
    for claim in CLAIMS:
        for text in random.choices(sorted(clear_phrasings(claim)), k=12):
            assert read(text := dressed(text, random)) == claim, text


def test_loose_phrasings_are_never_another_claim():
    random = Random(2)
    for claim in CLAIMS:
        for text in loose_phrasings(claim):
            assert read(text := dressed(text, random)) in (claim, None), text


def test_a_kicker_never_makes_another_claim():
    random = Random(3)
    tails = ("with an {}", "with a {}", "and a {}", "with {}", "{} high", "{} kicker", "and the {}")
    for claim, tail in product(CLAIMS, tails):
        said = random.choice(sorted(set(clear_phrasings(claim))))
        others = sorted(set(RANKS) - {claim.rank, claim.second})
        text = f"{said}, {tail.format(random.choice(singular(random.choice(others))))}"
        assert read(text) in (claim, None), text


def test_a_suit_alone_names_no_card():
    for suit, kind in product(Suit, ("flush", "straight flush")):
        names = (*suits(suit), suit.singular)
        patterns = ("a {s} {k}", "A {k} in {s}", "a {k} of {s}", "five {s} {k}", "{s} {k}")
        assert [text for text in fill(patterns, s=names, k=(kind,)) if read(text)] == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("four 4", "four fours"),
        ("flush with the 10❤️", "flush with the ten of hearts"),
        ("I've got three kings", "set of kings"),
        ("3Ks", "set of kings"),
        ("33", "pair of threes"),
        ("two two", "pair of twos"),
    ],
)
def test_taken_as_meant(text, meant):
    assert str(parse_claim(text)) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pair of kings with an ace", "no kickers"),
        ("kings ace high", "no kickers"),
        ("three kings and a queen", "no kickers"),
        ("two pair kings with an ace", "two ranks"),
        ("three three", "could be pair of threes or set of threes"),
        ("a 10 straight", "could be"),
        ("a ♠️ flush", "names a card"),
        ("flush with 9's", "names a card"),
        ("three pair", "no kind of hand"),
        ("10❤️", "only a flush names a suit"),
        ("no kings", "'no'"),
    ],
)
def test_refused_with_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_claim(text)
