"""What Bluff, High Hand and the quick referee share: picking a claim, and ruling on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from companion.errors import IllegalMoveError
from companion.pieces import ACE, JOKER, Card, rank_name, rank_sign
from companion.rules.engine.display import Block, Face, Row, faces
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Seen
from companion.rules.engine.inputs import Choice, Option
from companion.rules.engine.words import counted
from companion.rules.poker import Category, doubt
from companion.rules.poker.claims import Claim, Need, Verdict, judge
from companion.rules.poker.ladders import Ladder

TABLE = "table"
"""The one zone that a challenge reads."""

_FIRST_QUESTION = {
    Category.TWO_PAIR: "The higher pair",
    Category.FULL_HOUSE: "Three of",
    Category.STRAIGHT: "Its top card",
    Category.FLUSH: "A card in it",
    Category.STRAIGHT_FLUSH: "Its top card",
}


@lru_cache(maxsize=16)
def claim_choice(ladder: Ladder, above: Claim | None, label: str = "Claim") -> Choice:
    """The legal raises as a path of at most three taps: kind, rank, then second rank or suit."""
    kinds = []
    for category, claims in groupby(ladder.raises(above), lambda claim: claim.category):
        ranks = [_rank_option([*same]) for _, same in groupby(claims, lambda claim: claim.rank)]
        question = _FIRST_QUESTION.get(category, "Which rank?")
        name = category.spoken
        kinds.append(Option(name, name.capitalize(), tuple(ranks), hint=question))
    return Choice("claim", label, tuple(kinds), typed=True)


def _rank_option(claims: list[Claim]) -> Option:
    first = claims[0]
    sign = rank_sign(first.rank)
    if first.suit:
        cards = [(claim, Card.of(claim.rank, claim.suit)) for claim in claims if claim.suit]
        children = tuple(Option(str(claim), card.sign, face=str(card)) for claim, card in cards)
        return Option(sign, sign, children, hint="Which suit?")
    if first.second:
        children = tuple(Option(str(claim), rank_sign(claim.second or ACE)) for claim in claims)
        joint = "and" if first.category is Category.TWO_PAIR else "over"
        hint = f"{rank_name(first.rank, plural=True).capitalize()} {joint}…"
        return Option(sign, sign, children, hint=hint)
    return Option(str(first), sign)


def claim_faces(claim: Claim) -> tuple[Face, ...]:
    return tuple(Face(_label(need)) for need in claim.needs)


def dealt_cards(move: Move, dealt: int | None, standing: int) -> tuple[Seen, ...]:
    """Tapped jokers beyond the deal are the `standing` ones, which lie face up."""
    cards = list(move.pieces[TABLE])
    for _ in range(0 if dealt is None else min(standing, len(cards) - dealt)):
        if Seen(JOKER) in cards:
            cards.remove(Seen(JOKER))
    return tuple(cards)


def rule_on(claim: Claim, move: Move, dealt: int | None, jokers: int, standing: int = 0) -> Verdict:
    """The verdict on the cards of a move. Raises Doubt if an unseen or unsure card matters."""
    pieces = dealt_cards(move, dealt, standing)
    seen = [
        doubt.Seen(Card(piece.label), piece.sure, tuple(map(Card, piece.alternatives)))
        for piece in pieces
    ]
    if move.confirmed:
        return _rule_as_confirmed(claim, [piece.card for piece in seen], standing)
    ruling = doubt.rule(claim, seen, dealt, jokers=jokers, standing=standing)
    if standing and dealt and ruling.verdict.made:
        _ask_about_jokers(claim, pieces, len(pieces) < dealt, standing)
    if ruling.question is None:
        return ruling.verdict
    raise Doubt(
        ruling.question,
        zone=TABLE,
        piece=move.pieces[TABLE].index(pieces[ruling.check[0]]) if ruling.check else None,
        wanted=() if ruling.verdict.made else tuple(map(str, ruling.would_make)),
    )


def _ask_about_jokers(claim: Claim, pieces: Sequence[Seen], short: bool, standing: int) -> None:
    """Where the count cannot show that a joker was dealt, it may be a face-up one seen again."""
    suspects = [
        at
        for at, piece in enumerate(pieces)
        if piece.label == JOKER and (not piece.sure or (short and not piece.source))
    ][:standing]
    rest = [Card(piece.label) for at, piece in enumerate(pieces) if at not in suspects]
    if suspects and not judge(claim, [*rest, *[JOKER] * standing]).made:
        raise Doubt(
            "Was that joker dealt? If it is a face-up one, remove it: those are counted already.",
            zone=TABLE,
        )


def _rule_as_confirmed(claim: Claim, cards: list[Card], standing: int) -> Verdict:
    """The table knows best how many cards and jokers it has, but one card cannot count twice."""
    verdict = judge(claim, [*cards, *[JOKER] * standing])
    for card, copies in Counter(verdict.cards).items():
        if copies > 1 and not card.is_joker:
            once = [*{*cards} - {JOKER}, *[JOKER] * (cards.count(JOKER) + standing)]
            single = judge(claim, sorted(once))
            if single.made != verdict.made:
                raise IllegalMoveError(
                    f"The {card.spoken} is there twice, and the deck has one: fix or remove one."
                )
            return single
    return verdict


def claim_evidence(verdict: Verdict, cards: Sequence[str]) -> tuple[Block, ...]:
    """The claim place by place, and all that was turned up."""
    places = tuple(
        Face(_label(need), "missing")
        if card is None
        else Face(str(card), "hit", stands_for=_label(need) if card.is_joker else "")
        for need, card in verdict.places
    )
    name = str(verdict.claim).capitalize()
    hand = Row(name, places, note=verdict.reason, tone="good" if verdict.made else "bad")
    if len(cards) <= len(verdict.cards) and set(cards) <= set(verdict.cards):
        return (hand,)
    ordered = sorted(map(Card, cards), key=lambda card: (-card.rank, card))
    return hand, Row("Turned up", faces(ordered, verdict.cards), note=counted(len(cards), "card"))


def _label(need: Need) -> str:
    return (rank_sign(need.rank) if need.rank else "") + (need.suit or "")
