"""Whether a Bluff or High Hand claim can be made from the cards on the table."""

from dataclasses import dataclass

from companion.api.given import Cards, Given, check_number, check_text
from companion.api.verdict import Verdict
from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import Card
from companion.pieces.parsing import quote, tidy
from companion.rules.poker import claims, doubt
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.ladders import bluff_ladder, high_hand_ladder

CALLING_GAMES = {"bluff": (bluff_ladder(), 3), "high-hand": (high_hand_ladder(), 4)}
"""Each game's claims, and the most jokers that it is played with."""


@dataclass(frozen=True)
class ClaimVerdict(Verdict):
    made: bool
    claim: str
    """As it was understood."""
    cards: tuple[Card, ...]
    """Those that count towards it."""
    missing: int
    reason: str


def judge_claim(game: str, claim: str, cards: Given, *, dealt: int | None = None) -> ClaimVerdict:
    """Judge a claim of "bluff" or "high-hand", as it was said, on all the cards turned up.

    A reading can show for sure that a claim is not made only with `dealt`, the number of cards
    that it should hold.
    """
    check_text(game, "game")
    check_text(claim, "claim")
    check_number(dealt, "dealt", 1)
    if (name := tidy(game).replace(" ", "-").replace("_", "-")) not in CALLING_GAMES:
        raise UnreadableError(f"{quote(game)} has no claims. Choose bluff or high-hand.")
    (ladder, jokers), said, given = (
        CALLING_GAMES[name],
        parse_claim(claim),
        Cards.of(cards, "cards"),
    )
    ladder.check(said)
    if given.typed:
        _check_one_deck(given.cards, ladder.game)
        ruling = doubt.Ruling(claims.judge(said, given.cards))
    else:
        seen = [
            doubt.Seen(Card(each.label), each.sure, tuple(map(Card, each.alternatives)))
            for each in given.seen
        ]
        ruling = doubt.rule(said, seen, dealt, jokers=jokers)
    found = ruling.verdict
    return ClaimVerdict(
        found.made, str(said), found.cards, found.missing, found.reason, question=ruling.question
    )


def _check_one_deck(cards: tuple[Card, ...], game: str) -> None:
    if not cards:
        raise UnreadableError("The list of cards names no cards.")
    for card in cards:
        if not card.is_joker and cards.count(card) > 1:
            raise IllegalMoveError(
                f"The {card.spoken} ({card}) is there twice: {game} has one deck."
            )
