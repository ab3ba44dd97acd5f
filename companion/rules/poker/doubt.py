"""Ruling on a claim from a camera reading, which may have missed or misread cards.

Only sure cards count for a claim, and anything that is not sure may count against a ruling of
"not made": an unsure card may be any card or none, and so may each dealt card that was not seen.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from companion.pieces import DECK, JOKER, Card
from companion.rules.engine.words import counted, listed
from companion.rules.poker.claims import Claim, Verdict, judge, number_word


@dataclass(frozen=True, slots=True)
class Seen:
    """A card as the camera read it. One that a person has confirmed is sure."""

    card: Card
    sure: bool = True
    runners_up: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """A verdict, which stands only if there is no question."""

    verdict: Verdict
    """With a question, this is the verdict on the cards as they were read."""
    question: str | None = None
    check: tuple[int, ...] = ()
    """The positions of the seen cards that the question points at, the most telling first."""
    would_make: tuple[Card, ...] = ()
    """The cards to look for: each brings the claim one card nearer."""


def rule(
    claim: Claim,
    seen: Sequence[Seen],
    dealt: int | None,
    *,
    jokers: int = 2,
    standing: int = 0,
    one_deck: bool = True,
) -> Ruling:
    """Rule on a claim, or say which card would change the verdict.

    `dealt` is how many cards should be in view, if that is known, and `jokers` how many the deck
    holds. `standing` jokers always count, and are neither dealt nor among the seen cards.
    """
    table = _Table(claim, seen, dealt, jokers, standing, one_deck)
    verdict = table.judge(table.trusted)
    if verdict.made:
        return table.doubt_strays(verdict) or Ruling(verdict)
    return table.doubt_shortfall(verdict) or Ruling(verdict)


class _Table:
    def __init__(
        self,
        claim: Claim,
        seen: Sequence[Seen],
        dealt: int | None,
        jokers: int,
        standing: int,
        one_deck: bool,
    ) -> None:
        self.claim, self.seen, self.dealt, self.standing = claim, seen, dealt, standing
        self.one_deck = one_deck
        self.stock = [*DECK, *[JOKER] * jokers] * (1 if one_deck else 8)
        """The cards that are not surely on the table."""
        self.trusted: list[int] = []
        self.doubted: list[int] = []
        for position, piece in enumerate(seen):
            # A card that the deck has run out of was seen twice or misread, however sure it looks.
            if piece.sure and piece.card in self.stock:
                self.stock.remove(piece.card)
                self.trusted.append(position)
            else:
                self.doubted.append(position)
        self.surplus = 0 if dealt is None else max(0, len(self.trusted) - dealt)

    def judge(self, positions: Sequence[int], extra: Sequence[Card] = ()) -> Verdict:
        cards = [self.seen[position].card for position in positions]
        return judge(self.claim, [*cards, *extra, *[JOKER] * self.standing])

    def doubt_strays(self, verdict: Verdict) -> Ruling | None:
        """With more cards than were dealt, a made claim must survive the loss of any of them."""
        if not self.surplus or all(
            self.judge([at for at in self.trusted if at not in lost]).made
            for lost in self._worst_losses()
        ):
            return None
        return Ruling(
            verdict, f"{self._count()} Remove what was not dealt: the claim may rest on it."
        )

    def _worst_losses(self) -> list[set[int]]:
        """The most harmful ways to lose `surplus` cards: jokers, then one or more whole places."""
        wild = [at for at in self.trusted if self.seen[at].card.is_joker]
        needs = list(dict.fromkeys(self.claim.needs))
        losses = []
        for chosen in range(1 << len(needs)):
            hit = [need for bit, need in enumerate(needs) if chosen >> bit & 1]
            naturals = [
                at for need in hit for at in self.trusted if need.met_by(self.seen[at].card)
            ]
            losses.append(set(list(dict.fromkeys(wild + naturals))[: self.surplus]))
        return losses

    def doubt_shortfall(self, verdict: Verdict) -> Ruling | None:
        """Ask if the cards that are unseen or unsure could make up what the sure ones lack."""
        helpful = tuple(
            card
            for card in dict.fromkeys(self.stock)
            if card.is_joker or self.judge(self.trusted, [card]).missing < verdict.missing
        )
        likely = [at for at in self.doubted if self.seen[at].card in helpful]
        possible = [
            at
            for at in self.doubted
            if at not in likely and set(self.seen[at].runners_up).intersection(helpful)
        ]
        room = max(self._room(), len(likely) + len(possible))
        if verdict.missing > room or not self.judge(self.trusted, self.stock).made:
            return None
        check = likely + possible
        if not check and len(self.doubted) == 1 and len(self.seen) == self.dealt:
            check = self.doubted  # it is the only card that can be the one
        as_read = self.judge(self.trusted + self._new_cards(likely))
        if as_read.made:
            relied = [at for at in likely if self.seen[at].card in as_read.cards]
            relied = relied[: verdict.missing]
            names = listed([self._name(self.seen[at].card) for at in relied])
            verb = "Is that really" if len(relied) == 1 else "Are those really"
            return Ruling(as_read, f"{verb} {names}? The claim depends on it.", (*relied,), helpful)
        wanted = verdict.lacking
        if helpful == (JOKER,):
            wanted = "a joker" if verdict.missing == 1 else f"{number_word(verdict.missing)} jokers"
        elif JOKER in helpful:
            wanted += ", or a joker," if verdict.missing == 1 else ", or jokers,"
        question = f"{self._count()} {wanted[0].upper()}{wanted[1:]} would make it."
        return Ruling(as_read, question, tuple(check), helpful)

    def _room(self) -> int:
        """How many dealt cards could be something other than a sure card."""
        if self.dealt is None:
            return len(self.stock)
        if self.surplus:
            return 1  # With strays in view, the count cannot show that no dealt card is hidden.
        return self.dealt - len(self.trusted)

    def _new_cards(self, positions: list[int]) -> list[int]:
        """Without those that would put a card on the table more often than the deck allows."""
        stock, kept = list(self.stock), []
        for position in positions:
            if self.seen[position].card in stock:
                stock.remove(self.seen[position].card)
                kept.append(position)
        return kept

    def _count(self) -> str:
        """What is wrong with the reading, as a sentence."""
        count = len(self.seen)
        cards = counted(count, "card")
        if self.dealt is None:
            text = f"I see {cards}, but cannot tell if that is all"
        elif count < self.dealt:
            text = f"I see {count} of {self.dealt} cards"
        elif count > self.dealt:
            text = f"I see {cards}, but {self.dealt} {'was' if self.dealt == 1 else 'were'} dealt"
        else:
            text = f"I see all {cards}" if count > 1 else f"I see {cards}"
        twice = [self.seen[at].card for at in self.doubted if self.seen[at].sure]
        if twice:
            what = "too many jokers" if twice[0].is_joker else f"the {twice[0].spoken} twice"
            return f"{text}, with {what}."
        if self.doubted:
            return f"{text}, and am unsure of {number_word(len(self.doubted))}."
        return f"{text}."

    @staticmethod
    def _name(card: Card) -> str:
        return "a joker" if card.is_joker else f"the {card.spoken}"
