"""Claims as people say them.

The words are tried against every phrasing that is known, and each phrasing must account for all of
them. Text that fits none, or that can be read as two claims, is refused: a guess here would become
a wrong verdict.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from companion.errors import UnreadableError
from companion.pieces import ACE, Suit
from companion.pieces.parsing import RANK_WORDS, SUIT_WORDS, quote
from companion.rules.engine.words import listed
from companion.rules.poker.claim_words import (
    BY_COUNT,
    COUNTS,
    KINDS,
    PLURALS,
    claim_words,
    is_known,
    rank_of,
)
from companion.rules.poker.claims import OF_A_KIND, RUNS, SUITED, TWO_RANKS, Claim
from companion.rules.poker.ranking import Category, run_to

_Words: TypeAlias = list[str]
_Group: TypeAlias = tuple[int, int]
"""A count and a rank."""

_MOST_WORDS = 24
"""The longest claim, a straight flush named card by card, takes 18."""
_RANK = "#?(" + "|".join(RANK_WORDS) + ")"
_THE = "(?:(?:the|an|a) )?"
_TOP_CARD = (
    f"{_THE}{_RANK}(?: high)?",
    f"(?:(?:up )?to|ending (?:at|in|on|with)) {_THE}{_RANK}",
    f"with {_THE}{_RANK} (?:high|on top|at the top)",
)
_HELD_CARD = f"(?:with|including|containing) {_THE}{_RANK}(?: in it)?"
_ENDS = f"(?:from )?(?:the )?{_RANK} (?:(?:up to|to|through) {_THE})?{_RANK}"
_KICKER = re.compile(f"(?:(?:with|and) )?{_THE}{_RANK}(?: high| kicker)?|.*kicker.*")
_JOINTS: tuple[_Words, ...] = ([], ["and"], ["with"], ["over"], ["full"], ["full", "of"])
_A_A = ["a", "a"]
"""Alone it is a pair of aces. After other words it may be a kicker."""
_EXAMPLES = {
    Category.TWO_PAIR: "two pair aces and sevens",
    Category.FULL_HOUSE: "aces full of sevens",
    Category.STRAIGHT: "9 high straight",
    Category.FLUSH: "flush with the 10 of hearts",
    Category.STRAIGHT_FLUSH: "9 high straight flush in clubs",
}


def parse_claim(text: str) -> Claim:
    """Read `pair of kings`, `trip 9s`, `aces over sevens`, `flush with the 10 of hearts`."""
    words = claim_words(text)
    kind = _main_kind(words)
    why = _plain_fault(words)
    if not why:
        claims = sorted(set(_readings(words)), key=str)
        if len(claims) == 1:
            return claims[0]
        why = f"it could be {listed(map(str, claims), 'or')}" if claims else _misfit(words)
    example = _EXAMPLES.get(kind or Category.PAIR, "pair of kings")
    raise UnreadableError(f"Cannot read the claim {quote(text)}: {why}. Say it like '{example}'.")


def _main_kind(words: _Words) -> Category | None:
    """The kind of hand that is named, unless it is so many of one rank."""
    return next((KINDS[word] for word in words if KINDS.get(word) in _EXAMPLES), None)


def _readings(words: _Words) -> Iterator[Claim]:
    kind = _main_kind(words)
    suit = next((SUIT_WORDS[word] for word in words if word in SUIT_WORDS), None)
    rest = [word for word in words if kind is None or KINDS.get(word) is not kind]
    if kind in RUNS or kind in SUITED:
        yield from _five_cards(kind, rest, suit)
        return
    if kind and rest[:1] in (["of"], ["with"]):
        rest = rest[1:]
    for groups in _groups(rest, kind):
        counts, ranks = zip(*sorted(groups, key=lambda group: -group[0]), strict=True)
        shapes = {(2, 2): Category.TWO_PAIR, (3, 2): Category.FULL_HOUSE}
        made = BY_COUNT.get(counts[0]) if len(counts) == 1 else shapes.get(counts)
        if made and kind in (None, made) and len(set(ranks)) == len(ranks):
            yield Claim(made, ranks[0], ranks[1] if len(ranks) > 1 else None)


def _five_cards(kind: Category, words: _Words, suit: Suit | None) -> Iterator[Claim]:
    """A flush by one card in it. A straight by its top card, by its two ends, or card by card."""
    said = " ".join(words)
    if re.search(r"\b(5|five) (spade|heart|diamond|club|[♠♥♦♣])", said):
        return  # five hearts, or the five of hearts?
    said = re.sub(rf"(?:\b(?:in|of) )?(?<!\S)(?:{'|'.join(SUIT_WORDS)})(?!\S)", "", said)
    said = " ".join(said.split())
    for phrasing in (*_TOP_CARD, *[_HELD_CARD] * (kind is Category.FLUSH)):
        if found := re.fullmatch(phrasing, said):
            yield Claim(kind, RANK_WORDS[found[1]], suit=suit)
    ends = re.fullmatch(_ENDS, said) or re.fullmatch(f"an? {_ENDS}", said)
    named = [rank_of(word) for word in (ends.groups() if ends else said.split())]
    for top in range(5, ACE + 1) if kind in RUNS else ():
        run = run_to(top)
        if Counter(named) in (Counter(run), Counter((run[0], run[-1]))):
            yield Claim(kind, top, suit=suit)


def _groups(words: _Words, kind: Category | None) -> Iterator[list[_Group]]:
    """Each way to read the words as so many of one rank, or of two."""
    ranks = [rank for word in words if (rank := rank_of(word))]
    if len(ranks) == len(words) > 2:
        yield [(count, rank) for rank, count in Counter(ranks).items()]
    if len(words) == 1 and words[0] in PLURALS:
        yield [(2, PLURALS[words[0]])]
    found = re.fullmatch(f"{_THE}{_RANK}(?: high)?", " ".join(words))
    if found and words != _A_A:
        yield [(1, RANK_WORDS[found[1]])]
    yield from ([group] for group in _counted(words))
    for at in range(1, len(words)):
        for joint in _JOINTS:
            if words[at : at + len(joint)] == joint:
                yield from _two_groups(words[:at], joint, words[at + len(joint) :], kind)


def _counted(words: _Words) -> Iterator[_Group]:
    """`three nines`, `set of 9s`, `nines three of a kind`, `9 9 9`."""
    if len(words) > 1 and len(set(words)) == 1 and (rank := rank_of(words[0])):
        yield len(words), rank
    match words:
        case [kind, word] | [kind, "of" | "in", word] | [kind, "the" | "an", word] if kind in KINDS:
            rank = PLURALS.get(word) or rank_of(word)
            if rank and KINDS[kind] in OF_A_KIND:
                yield OF_A_KIND[KINDS[kind]], rank
        case [word, kind] if kind in KINDS:
            # "Three pair" is no pair of threes.
            plain = word not in COUNTS or kind == "highcard"
            rank = PLURALS.get(word) or (rank_of(word) if plain else None)
            if rank and KINDS[kind] in OF_A_KIND:
                yield OF_A_KIND[KINDS[kind]], rank
        case [count, word] if count in COUNTS:
            # "Three 9" counts nines. "Three nine" and "3 9" may as well be two cards.
            alike = count.isdigit() == word.isdigit() and word[0] not in "ajqk" and word != "t"
            plain = not alike or count == word or COUNTS[count] == 1
            if rank := PLURALS.get(word) or (RANK_WORDS.get(word) if plain else None):
                yield COUNTS[count], rank


def _two_groups(
    first: _Words, joint: _Words, second: _Words, kind: Category | None
) -> Iterator[list[_Group]]:
    """A rank with no count of its own takes one from the kind of hand, or from the joint."""
    over = joint[:1] in (["over"], ["full"])
    full = kind is Category.FULL_HOUSE or (over and kind is None)
    if len(first) == len(second) == 1 and (kind or over) and joint != ["with"]:
        high, low = rank_of(first[0]), rank_of(second[0])
        article = first == ["a"] and not joint and len(second[0]) > 2
        if high and low and not article:
            yield [(3 if full else 2, high), (2, low)]

    def groups(words: _Words, usual: int) -> list[_Group]:
        if len(words) == 1 and words[0] in PLURALS and (kind or joint != ["with"]):
            return [(usual, PLURALS[words[0]])]
        return [] if words == _A_A else list(_counted(words))

    for two in groups(second, 2):
        for one in groups(first, 3 if full and two[0] == 2 else 2):
            if not over or one[0] >= two[0] + (joint[0] == "full"):
                yield [one, two]


def _plain_fault(words: _Words) -> str:
    """What is wrong however the words are read."""
    if unknown := [word for word in words if not is_known(word)]:
        return f"{quote(unknown[0])} is not a hand, a rank or a suit"
    if len(words) > _MOST_WORDS:
        return "it is too long"
    if words and words[-1] in ("up", "over", "and"):
        return "it stops short"
    if len({SUIT_WORDS[word] for word in words if word in SUIT_WORDS}) > 1:
        return "it names two suits"
    if len({KINDS[word] for word in words if KINDS.get(word) in _EXAMPLES}) > 1:
        return "it names two kinds of hand"
    return ""


def _misfit(words: _Words) -> str:
    """The likeliest reason that no phrasing fits."""
    kind = _main_kind(words)
    ranks = [rank for word in words if (rank := PLURALS.get(word) or rank_of(word))]
    if kind in RUNS:
        several = len(set(ranks)) > 1
        return "those ranks are not five in a row" if several else "a straight names its top card"
    if kind is Category.FLUSH:
        return "a claim of flush names a card"
    if any(word in SUIT_WORDS for word in words):
        return "only a flush names a suit"
    for at in range(1, len(words)):
        head, tail = words[:at], " ".join(words[at:])
        if _KICKER.fullmatch(tail) and any(
            c.category > Category.HIGH_CARD for c in _readings(head)
        ):
            return "a claim has no kickers"
    if len(words) == 2 and words[0] in ("nine", "9", "ten", "10") and words[1] in PLURALS:
        return "no game goes above eight of a kind"
    if sum(word in COUNTS for word in words) == 2 and sum(word in PLURALS for word in words) == 2:
        return "those counts do not make a hand"
    if len(ranks) == 2 and len(set(ranks)) == 1:
        return "it names one rank twice"
    if kind in TWO_RANKS:
        return f"a claim of {kind.spoken} names two ranks"
    if not ranks and (named := [KINDS[word] for word in words if word in KINDS]):
        return f"a claim of {named[0].spoken} names one rank"
    return "it names no kind of hand"
