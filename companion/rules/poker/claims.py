"""Claims that a hand exists among all dealt cards, and the verdict on one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.errors import UnreadableError
from companion.pieces import ACE, JOKER, Card, Suit, rank_name, rank_sign, with_article
from companion.rules.engine.words import listed
from companion.rules.poker.ranking import Category, run_to

OF_A_KIND = {
    Category.HIGH_CARD: 1,
    Category.PAIR: 2,
    Category.SET: 3,
    Category.QUADS: 4,
    Category.FIVE_OF_A_KIND: 5,
    Category.SIX_OF_A_KIND: 6,
    Category.SEVEN_OF_A_KIND: 7,
    Category.EIGHT_OF_A_KIND: 8,
}


TWO_RANKS = (Category.TWO_PAIR, Category.FULL_HOUSE)


SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH)


RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)


@dataclass(frozen=True, slots=True)
class Need:
    """One place in a claim: a rank, a suit, or one very card."""

    rank: int | None = None
    suit: Suit | None = None

    def met_by(self, card: Card) -> bool:
        """Whether this card fills the place without being wild."""
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)

    @property
    def sign(self) -> str:
        """`K`, `♥` or `10♥`."""
        return (rank_sign(self.rank) if self.rank else "") + (self.suit.sign if self.suit else "")

    def spoken(self, count: int = 1) -> str:
        """`a king`, `two hearts` or `the ten of hearts`."""
        if self.rank and self.suit:
            return f"the {Card.of(self.rank, self.suit).spoken}"
        if self.suit:
            name = self.suit.plural if count > 1 else self.suit.singular
        else:
            name = rank_name(self.rank or ACE, plural=count > 1)
        return f"{number_word(count)} {name}" if count > 1 else with_article(name)


@dataclass(frozen=True, slots=True)
class Claim:
    """A hand as it is called: it names its cards and has no kickers."""

    category: Category
    rank: int
    """The rank named first: the higher pair, the three of a full house, a straight's top card."""
    second: int | None = None
    suit: Suit | None = None

    def __post_init__(self) -> None:
        name = self.category.spoken
        if (self.second is not None) != (self.category in TWO_RANKS):
            ranks = "two ranks" if self.second is None else "one rank"
            raise UnreadableError(f"A claim of {name} names {ranks}.")
        if self.suit is None and self.category in SUITED:
            raise UnreadableError(f"A {name} names its suit: add, say, 'in hearts'.")
        if self.suit is not None and self.category not in SUITED:
            raise UnreadableError(f"A claim of {name} names no suit.")
        if self.rank == self.second:
            raise UnreadableError(f"A claim of {name} names two different ranks.")
        if self.category in RUNS and self.rank < 5:
            raise UnreadableError("The lowest straight is five high, and none wraps round the ace.")
        if self.category is Category.TWO_PAIR and self.second and self.second > self.rank:
            low, high = self.rank, self.second
            object.__setattr__(self, "rank", high)
            object.__setattr__(self, "second", low)

    def __str__(self) -> str:
        """As it is said. `parse_claim` reads it back."""
        one, many = rank_name(self.rank), rank_name(self.rank, plural=True)
        if self.second:
            joint = "and" if self.category is Category.TWO_PAIR else "over"
            return f"{self.category.spoken}, {many} {joint} {rank_name(self.second, plural=True)}"
        if self.suit and self.category is Category.FLUSH:
            return f"flush with the {one} of {self.suit.plural}"
        if self.suit:
            name = "royal flush" if self.rank == ACE else f"{one}-high straight flush"
            return f"{name} in {self.suit.plural}"
        match self.category:
            case Category.HIGH_CARD:
                return f"high card {one}"
            case Category.PAIR | Category.SET:
                return f"{self.category.spoken} of {many}"
            case Category.STRAIGHT:
                return f"{one}-high straight"
        return f"{number_word(OF_A_KIND[self.category])} {many}"

    @property
    def needs(self) -> tuple[Need, ...]:
        """One entry for each card that the claim takes. A flush's named card comes first."""
        if self.category in RUNS:
            return tuple(Need(rank, self.suit) for rank in run_to(self.rank))
        if self.category is Category.FLUSH:
            return (Need(self.rank, self.suit),) + (Need(suit=self.suit),) * 4
        if self.second:
            first = 2 if self.category is Category.TWO_PAIR else 3
            return (Need(self.rank),) * first + (Need(self.second),) * 2
        return (Need(self.rank),) * OF_A_KIND[self.category]


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a claim is made, with the card that fills each of its places."""

    claim: Claim
    places: tuple[tuple[Need, Card | None], ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.places if card)

    @property
    def missing(self) -> int:
        return len(self.places) - len(self.cards)

    @property
    def made(self) -> bool:
        return not self.missing

    @property
    def gaps(self) -> tuple[Need, ...]:
        """The places that no natural card fills. Jokers may cover any of them."""
        return tuple(need for need, card in self.places if card in (None, JOKER))

    @property
    def lacking(self) -> str:
        """What would make the claim: `a king`, `a six or an eight`, `two hearts`."""
        gaps = Counter(self.gaps)
        if self.missing == len(self.gaps) or len(gaps) == 1:
            counts = [need.spoken(min(count, self.missing)) for need, count in gaps.items()]
            return listed(counts)
        if self.missing == 1:
            if self.claim.category is Category.FLUSH:
                return Need(suit=self.claim.suit).spoken()
            return listed([need.spoken() for need in gaps], "or")
        choices = listed([need.spoken(count) for need, count in gaps.items()])
        return f"any {number_word(self.missing)} of {choices}"

    @property
    def reason(self) -> str:
        """One sentence on what the jokers stood for, or on what was missing."""
        if not self.made:
            cards = "card" if self.missing == 1 else "cards"
            wild = {0: "", 1: ", even with the joker"}.get(
                self.cards.count(JOKER), ", even with the jokers"
            )
            short = number_word(self.missing).capitalize()
            return f"{short} {cards} short{wild}: it needed {self.lacking}."
        if not self.gaps:
            return "Made without a joker."
        stood = [need.spoken(count) for need, count in Counter(self.gaps).items()]
        jokers = "A joker stands" if len(self.gaps) == 1 else "Jokers stand"
        return f"{jokers} for {listed(stood)}."

    def to_json(self) -> dict[str, Any]:
        return {"made": self.made, "cards": list(self.cards), "missing": self.missing}


def judge(claim: Claim, cards: Iterable[Card]) -> Verdict:
    """Fill the claim's places with natural cards first, then with one joker each."""
    left = list(cards)
    jokers = left.count(JOKER)
    places: list[tuple[Need, Card | None]] = []
    for need in claim.needs:
        card = next((card for card in left if need.met_by(card)), None)
        if card:
            left.remove(card)
        elif jokers:
            card, jokers = JOKER, jokers - 1
        places.append((need, card))
    return Verdict(claim, tuple(places))


def number_word(count: int) -> str:
    return "one" if count == 1 else rank_name(count) if 2 <= count <= 10 else str(count)
