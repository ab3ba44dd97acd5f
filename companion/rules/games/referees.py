"""Referees that need no game set up: one claim, or the best of any hands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from msgspec import Struct

from companion.errors import IllegalMoveError
from companion.pieces import Card, rank_name
from companion.rules.engine.display import Banner, Face, Row
from companion.rules.engine.doubt import Doubt, Labels, check_counts, settle
from companion.rules.engine.game import (
    About,
    Game,
    Move,
    Options,
    Outcome,
    Seat,
    Section,
    Seen,
    View,
)
from companion.rules.engine.inputs import CARD_LABELS, Number, Pieces, Prompt, Toggle, Zone
from companion.rules.engine.words import listed
from companion.rules.games._claims import TABLE, claim_choice, claim_evidence, rule_on
from companion.rules.games.calling.about import CLAIMS
from companion.rules.poker import Hand, best_hand, winners
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.ladders import high_hand_ladder

_JOKERS = 4
_MOST_CARDS = len(CARD_LABELS) + _JOKERS


class NoState(Struct, frozen=True):
    pass


class QuickReferee(Game[NoState]):
    about = About(
        id="referee",
        name="Quick referee",
        summary="Settle one Bluff or High Hand challenge: a claim and a photo.",
        shelf="tools",
        players=(0, 0),
        uses=("cards",),
        rules=(CLAIMS,),
        emblem=("JOKER", "QS"),
    )
    state_type = NoState

    def start(self, players: tuple[str, ...], options: Options) -> NoState:
        return NoState()

    def prompts(self, state: NoState, seat: Seat) -> Sequence[Prompt]:
        hint = "With this, I can tell whether I see them all."
        labels = (*CARD_LABELS, *["JOKER"] * _JOKERS)
        fields = (
            claim_choice(high_hand_ladder(), None),
            Number("dealt", "Cards dealt", 1, _MOST_CARDS, optional=True, hint=hint, blank="?"),
            Pieces("cards", "The cards", "cards", (Zone(TABLE, "All the cards"),), labels),
        )
        return [Prompt("judge", "Is it there?", fields, submit="Judge")]

    def apply(self, state: NoState, move: Move) -> tuple[NoState, Outcome]:
        claim = parse_claim(move.text("claim"))
        verdict = rule_on(claim, move, move.optional_number("dealt"), _JOKERS)
        if verdict.made:
            banner = Banner("It is there", "The challenger loses.", "good")
        else:
            banner = Banner("It is not there", "The claimant loses.", "bad")
        text = f"{str(claim).capitalize()}: {banner.text.lower()}"
        return state, Outcome(text, banner, claim_evidence(verdict, move.labels(TABLE)))

    def view(self, state: NoState, seat: Seat) -> View:
        return View("Pick the claim, then show the cards")


class Hands(Struct, frozen=True):
    hands: int
    each: int | None
    board: bool


class BestHand(Game[Hands]):
    about = About(
        id="best-hand",
        name="Best hand",
        summary="Which of any number of poker hands wins, and why.",
        shelf="tools",
        players=(0, 0),
        uses=("cards",),
        rules=(
            Section(
                "How hands are compared",
                (
                    "A hand may hold any number of cards, from any number of decks. Its best five "
                    "count, in the usual order of poker, with five of a kind on top.",
                    "With fewer than five cards there is no straight, flush or full house.",
                ),
            ),
        ),
        rulings=(
            "Jokers are wild, and may stand even for a card that is already held.",
            "Suits never rank, and a missing kicker loses to any kicker.",
        ),
        options=(
            Number("hands", "Hands", 2, 30, 2),
            Number("each", "Cards in each", 1, _MOST_CARDS, optional=True, blank="any"),
            Toggle("board", "With a board that all share"),
        ),
        emblem=("AS", "AH", "AC"),
    )
    state_type = Hands

    def start(self, players: tuple[str, ...], options: Options) -> Hands:
        return Hands(**options)

    def prompts(self, state: Hands, seat: Seat) -> Sequence[Prompt]:
        return [Prompt("judge", "Which hand wins?", (self._field(state),), submit="Judge")]

    def _field(self, state: Hands) -> Pieces:
        zones = [Zone(f"hand-{n}", f"Hand {n + 1}", state.each, n) for n in range(state.hands)]
        board = [Zone("board", "Board", area="board")] * state.board
        labels = (*CARD_LABELS, "JOKER") * max(state.hands, _JOKERS)
        return Pieces("cards", "The hands", "cards", (*board, *zones), labels)

    def apply(self, state: Hands, move: Move) -> tuple[Hands, Outcome]:
        field = self._field(state)
        zones = [zone for zone in field.zones if zone.seat is not None]

        best = cache(lambda labels: best_hand(map(Card, labels)))

        def ranked(labels: Labels) -> list[Hand]:
            board = labels.get("board", ())
            return [best((*labels[zone.name], *board)) for zone in zones]

        counts = [len(move.pieces[zone.name]) for zone in zones]
        if 0 in counts:
            raise IllegalMoveError(f"{zones[counts.index(0)].label} has no cards.")
        if state.board and not move.pieces["board"]:
            raise IllegalMoveError("The board has no cards. Add them, or switch the board off.")
        if len(set(counts)) > 1 and not state.each and move.from_camera:
            seen = listed([str(count) for count in counts])
            shortest = zones[counts.index(min(counts))]
            raise Doubt(f"I see hands of {seen} cards. Is that all of them?", zone=shortest.name)
        hands = ranked({zone.name: move.labels(zone.name) for zone in field.zones})
        if _is_beyond_doubt(move, zones, hands):
            check_counts(field, move)
        else:
            settle(field, move, lambda labels: winners(ranked(labels)), anything=True)
        won = winners(hands)
        rows = tuple(
            Row(
                zones[n].label,
                _faces(hands[n], n in won),
                note=hands[n].name.capitalize() + _tie(hands, n),
                tone="good" if n in won else "plain",
            )
            for n in sorted(range(len(hands)), key=hands.__getitem__, reverse=True)
        )
        numbers = listed([str(n + 1) for n in won])
        text = f"Hand {numbers} wins" if len(won) == 1 else f"Hands {numbers} tie"
        detail = f"{hands[won[0]].name.capitalize()}.{_kicker(hands)}"
        return state, Outcome(text, Banner(text, detail, "good"), rows)

    def view(self, state: Hands, seat: Seat) -> View:
        return View("Show the hands, a little apart")


def _is_beyond_doubt(move: Move, zones: Sequence[Zone], hands: Sequence[Hand]) -> bool:
    """Whether one hand wins without its unsure cards, even if all the others' are jokers."""

    def held(zone: Zone) -> tuple[Seen, ...]:
        return (*move.pieces[zone.name], *move.pieces.get("board", ()))

    top = zones[winners(hands)[0]]
    sure = [Card(seen.label) for seen in held(top) if seen.sure]
    rivals = (
        best_hand(Card(seen.label if seen.sure else "JOKER") for seen in held(zone))
        for zone in zones
        if zone is not top
    )
    return bool(sure) and best_hand(sure) > max(rivals)


def _tie(hands: Sequence[Hand], at: int) -> str:
    level = [str(n + 1) for n, hand in enumerate(hands) if hand == hands[at] and n != at]
    return f". Ties with hand{'s' * (len(level) > 1)} {listed(level)}" if level else ""


def _kicker(hands: Sequence[Hand]) -> str:
    """What decides, where the best hand and the next have one name."""
    top = max(hands)
    second = max((hand for hand in hands if hand < top), default=None)
    if second is None or second.name != top.name:
        return ""
    ours, theirs = next((a, b) for a, b in zip_longest(top.ranks, second.ranks) if a != b)
    beaten = f"the {rank_name(theirs)}" if theirs else "no card"
    return f" Its {rank_name(ours)} beats {beaten} in the next hand."


def _faces(hand: Hand, won: bool) -> tuple[Face, ...]:
    return tuple(
        Face(str(card), "hit" if won else "", str(played) if card.is_joker else "")
        for card, played in zip(hand.cards, hand.plays, strict=True)
    )


GAMES = (QuickReferee(), BestHand())
