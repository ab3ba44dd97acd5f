"""The order of claims in each calling game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from companion.errors import IllegalMoveError
from companion.pieces import RANKS, Suit
from companion.rules.poker.claims import RUNS, SUITED, TWO_RANKS, Claim
from companion.rules.poker.ranking import Category


@dataclass(frozen=True, slots=True)
class Ladder:
    """The claims that one game allows, from low to high."""

    game: str
    categories: tuple[Category, ...]

    def check(self, claim: Claim, above: Claim | None = None) -> None:
        """Refuse a claim that the game lacks, or that is not higher than the last one."""
        if claim.category not in self.categories:
            raise IllegalMoveError(
                f"{claim.category.spoken.capitalize()} is not a claim in this game of {self.game}: "
                f"claims run from {self.categories[0].spoken} to {self.categories[-1].spoken}."
            )
        if above is None or self.height(claim) > self.height(above):
            return
        why = ""
        if claim.category is not above.category:
            why = f" In {self.game}, {claim.category.spoken} ranks below {above.category.spoken}."
        elif claim != above and self.height(claim) == self.height(above):
            why = " Suits never rank."
        raise IllegalMoveError(
            f"Each claim must be higher than the last: {claim} is not higher than {above}.{why}"
        )

    def height(self, claim: Claim) -> tuple[int, int, int]:
        return self.categories.index(claim.category), claim.rank, claim.second or 0

    def raises(self, above: Claim | None = None) -> list[Claim]:
        """Every claim that may follow, from low to high."""
        floor = self.height(above) if above else (-1, 0, 0)
        return [
            claim
            for category in self.categories
            for claim in _CLAIMS[category]
            if self.height(claim) > floor
        ]


def _all_claims(category: Category) -> Iterator[Claim]:
    for rank in RANKS[3:] if category in RUNS else RANKS:
        if category in SUITED:
            yield from (Claim(category, rank, suit=suit) for suit in Suit)
        elif category in TWO_RANKS:
            seconds = range(2, rank) if category is Category.TWO_PAIR else RANKS
            yield from (Claim(category, rank, second) for second in seconds if second != rank)
        else:
            yield Claim(category, rank)


_CLAIMS = {category: tuple(_all_claims(category)) for category in Category}


def bluff_ladder(high_card: bool = True, flush_above_set: bool = True) -> Ladder:
    """Bluff's order, in which a straight is below a set."""
    middle = (Category.SET, Category.FLUSH) if flush_above_set else (Category.FLUSH, Category.SET)
    low = (Category.HIGH_CARD, Category.PAIR, Category.TWO_PAIR, Category.STRAIGHT)
    high = (c for c in Category if Category.FULL_HOUSE <= c <= Category.SEVEN_OF_A_KIND)
    return Ladder("Bluff", (*low[0 if high_card else 1 :], *middle, *high))


def high_hand_ladder() -> Ladder:
    """High Hand's order, in which a flush is below a straight."""
    swapped = {Category.STRAIGHT: Category.FLUSH, Category.FLUSH: Category.STRAIGHT}
    return Ladder("High Hand", tuple(swapped.get(category, category) for category in Category))
