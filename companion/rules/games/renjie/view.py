"""What the player sees of Renjie poker, and how it ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from companion.pieces import RANKS, Card, Suit, rank_name
from companion.rules.engine.display import Block, Group, Row, Text, faces
from companion.rules.engine.game import Result, View
from companion.rules.engine.words import counted, listed
from companion.rules.games._hands import hand_row, outs, percent
from companion.rules.games.renjie.state import DEALER_HAND, State
from companion.rules.poker import best_hand

_MOST_SPELLED = 6


def view(state: State) -> View:
    blocks: list[Block] = []
    if state.hand:
        blocks.append(hand_row(state.name, state.hand))
    if state.dealer:
        blocks.append(hand_row("Dealer", state.dealer, note=counted(len(state.dealer), "card")))
    if result := result_of(state):
        return View(result.text, blocks=tuple(blocks))
    if state.outs:
        blocks.extend(_outs(state))
    blocks.append(_deck(state))
    if state.topping_up:
        short = counted(DEALER_HAND - len(state.dealer), "more card")
        status = f"The dealer draws {short}, to hold eight"
    elif state.wanted:
        status = f"Card {len(state.hand) + 1} of 5: {describe(state.wanted, state.deck)}"
    else:
        status = f"Name the cards you want for card {len(state.hand) + 1} of 5"
    return View(status, (0,), tuple(blocks))


def result_of(state: State) -> Result | None:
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


def describe(wanted: Sequence[Card], deck: Sequence[Card]) -> str:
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
