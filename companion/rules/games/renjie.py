"""Renjie poker: name the cards you want, and the dealer gets the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK, RANKS, Card, Suit, rank_name, show_cards
from companion.rules.engine.display import Banner, Block, Group, Row, Text, Tone, faces
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import Pieces, Prompt, Subset, Zone
from companion.rules.engine.words import counted, listed
from companion.rules.games._hands import hand_row, outs, percent, without
from companion.rules.games.renjie_rules import ABOUT
from companion.rules.poker import best_hand

_HAND = 5
_DEALER_HAND = 8
_MOST_SPELLED = 6


class State(Struct, frozen=True):
    name: str
    dealer_wins_ties: bool
    outs: bool
    wanted: tuple[Card, ...] = ()
    """The named cards that are still in the deck."""
    may_rename: bool = True
    hand: tuple[Card, ...] = ()
    dealer: tuple[Card, ...] = ()

    @property
    def deck(self) -> tuple[Card, ...]:
        return without(DECK, self.hand + self.dealer)

    @property
    def topping_up(self) -> bool:
        return len(self.hand) == _HAND

    @property
    def over(self) -> bool:
        return not self.deck or (self.topping_up and len(self.dealer) >= _DEALER_HAND)


class Renjie(Game[State]):
    about = ABOUT
    state_type = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players[0], options["dealer-ties"], options["outs"])

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        if state.topping_up:
            return (Prompt("turn", "The dealer draws", (_field(state, "turn"),), submit="Deal"),)
        subset = Subset("cards", "The cards you want", state.deck, state.wanted)
        if not state.wanted:
            return (Prompt("name", "Name your cards", (subset,), submit="Name them"),)
        prompts = [Prompt("turn", "Turn a card", (_field(state, "turn"),), submit="Turn")]
        if state.may_rename:
            prompts.append(
                Prompt("name", "Name other cards", (subset,), (), "Name them", minor=True)
            )
        several = _field(state, "turn-several")
        prompts.append(Prompt("turn-several", "Turn several", (several,), (), "Turn", minor=True))
        return prompts

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action == "name":
            wanted = tuple(card for card in state.deck if card in move.picked("cards"))
            if not wanted:
                raise IllegalMoveError("Name at least one card that is still in the deck.")
            text = f"{state.name} names {_describe(wanted, state.deck)}."
            return replace(state, wanted=wanted), Outcome(text)

        def dealt(read: Labels) -> State:
            if not read["turned"]:
                raise IllegalMoveError("Turn at least one card.")
            after = state
            for label in read["turned"]:
                after = _turn(after, Card(label))
            return after

        after = settle(_field(state, move.action), move, dealt, anything=True)
        return after, _dealt_outcome(state, after)

    def view(self, state: State, seat: Seat) -> View:
        blocks: list[Block] = []
        if state.hand:
            blocks.append(hand_row(state.name, state.hand))
        if state.dealer:
            blocks.append(hand_row("Dealer", state.dealer, note=counted(len(state.dealer), "card")))
        if result := self.result(state):
            return View(result.text, blocks=tuple(blocks))
        if state.outs:
            blocks.extend(_outs(state))
        blocks.append(_deck(state))
        if state.topping_up:
            short = counted(_DEALER_HAND - len(state.dealer), "more card")
            status = f"The dealer draws {short}, to hold eight"
        elif state.wanted:
            status = f"Card {len(state.hand) + 1} of 5: {_describe(state.wanted, state.deck)}"
        else:
            status = f"Name the cards you want for card {len(state.hand) + 1} of 5"
        return View(status, (0,), tuple(blocks))

    def result(self, state: State) -> Result | None:
        if not state.over:
            return None
        hand, dealer = best_hand(state.hand), best_hand(state.dealer)
        worse, better = sorted((hand, dealer))
        same = worse.name == better.name
        how = f"{better.name} {'and higher cards' if same else f'against {worse.name}'}"
        if hand > dealer:
            return Result(f"{state.name} wins with {how}", (0,))
        if hand < dealer:
            return Result(f"The dealer wins with {how}", losers=(0,))
        if state.dealer_wins_ties:
            return Result(f"The dealer wins the tie: both have {hand.name}", losers=(0,))
        return Result(f"A tie: both have {hand.name}")

    def why_not(self, state: State, move: Move) -> str:
        if move.action == "name":
            return "You may name other cards only just after getting one, and before your fifth."
        if move.action.startswith("turn") and not state.topping_up:
            return "Name the cards you want before turning one."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.action != "name":
            return None
        card = random.choice(state.deck)
        wanted = (other for other in state.deck if other.suit == card.suit or other.rank > 12)
        return Move("name", values={"cards": tuple(wanted)})


def _field(state: State, action: str) -> Pieces:
    expected = _DEALER_HAND - len(state.dealer) if state.topping_up else 1
    several = action == "turn-several"
    zone = Zone("turned", "Turned", None if several else expected, known=state.hand + state.dealer)
    hint = "In the order that they were turned; left to right for the camera." * several
    return Pieces("cards", "From the deck", "cards", (zone,), state.deck, hint=hint)


def _turn(state: State, card: Card) -> State:
    if card.is_joker:
        raise IllegalMoveError("Renjie poker is played without jokers.")
    if card not in state.deck:
        owner = state.name if card in state.hand else "the dealer"
        raise IllegalMoveError(f"The deck has one {card.sign}, and {owner} already holds it.")
    if state.over:
        raise IllegalMoveError(
            f"Turning stops when you hold five and the dealer eight, before the {card.sign}."
        )
    if state.topping_up:
        return replace(state, dealer=(*state.dealer, card))
    if not state.wanted:
        raise IllegalMoveError(f"No named card is left: name others before the {card.sign}.")
    if card not in state.wanted:
        return replace(state, dealer=(*state.dealer, card), may_rename=False)
    wanted = without(state.wanted, [card])
    return replace(state, hand=(*state.hand, card), wanted=wanted, may_rename=True)


def _dealt_outcome(before: State, after: State) -> Outcome:
    mine, dealers = after.hand[len(before.hand) :], after.dealer[len(before.dealer) :]
    lines = [
        f"{show_cards(cards)} to {owner}"
        for owner, cards in (("the dealer", dealers), (before.name, mine))
        if cards
    ]
    text = "; ".join(lines)
    if after.over:
        return Outcome(f"{text}.")
    tone: Tone = "good" if mine else "plain"
    renaming = after.may_rename and after.wanted and not after.topping_up
    detail = [*lines[:-1], *["You may name other cards now"] * bool(renaming)]
    return Outcome(f"{text}.", Banner(lines[-1], " ".join(f"{line}." for line in detail), tone))


def _describe(wanted: Sequence[Card], deck: Sequence[Card]) -> str:
    """The named cards as they would be said: `hearts, aces and K♠`."""
    if len(wanted) == len(deck):
        return "any card"
    groups = [(suit.plural, {card for card in deck if card.suit == suit}) for suit in Suit]
    groups += [
        (rank_name(rank, plural=True), {card for card in deck if card.rank == rank})
        for rank in reversed(RANKS)
    ]
    words, left = [], set(wanted)
    for word, cards in groups:
        if len(cards) > 1 and cards <= set(wanted) and cards & left:
            words.append(word)
            left -= cards
    words += [card.sign for card in wanted if card in left]
    return listed(words) if len(words) <= _MOST_SPELLED else f"one of {len(wanted)} named cards"


def _deck(state: State) -> Group:
    wanted = () if state.topping_up else state.wanted
    rows = (
        Row(suit.plural.capitalize(), faces((c for c in state.deck if c.suit == suit), wanted))
        for suit in Suit
    )
    label = f"{counted(len(state.deck), 'card')} in the deck"
    label += f", {len(wanted)} of them named" if wanted else ""
    return Group(label, tuple(row for row in rows if row.faces), folded=True)


def _outs(state: State) -> Iterator[Block]:
    deck = state.deck
    if state.wanted and not state.topping_up:
        wait = (len(deck) - len(state.wanted)) / (len(state.wanted) + 1)
        chance = percent(len(state.wanted) / len(deck))
        yield Text(
            f"The next card is yours: {chance}. The dealer first gets {wait:.1f} on average."
        )
    behind, ahead = (state.dealer, state.hand) if state.topping_up else (state.hand, state.dealer)
    if ahead and best_hand(behind) <= best_hand(ahead):
        owner = "the dealer" if state.topping_up else state.name
        if found := outs(behind, ahead, deck):
            row = Row(f"Each puts {owner} ahead", faces(found))
            label = f"{counted(len(found), 'out')} for {owner} in {len(deck)} cards"
            yield Group(label, (row,), folded=True)
        else:
            yield Text(f"No outs: no single card puts {owner} ahead.")


GAMES = (Renjie(),)
