"""The course of a hand: the streets, what was put in, the showdown, and the ledger."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.words import counted, listed
from companion.rules.games.poker_night import report, settlement
from companion.rules.games.poker_night.reading import Reading, stakes_of
from companion.rules.games.poker_night.state import Hand, State
from companion.rules.poker.pots import build_pots
from companion.rules.poker.variants import VARIANTS


def apply(state: State, move: Move, only: str | None) -> tuple[State, Outcome]:
    hand = state.hand
    if move.action == "finish":
        over = Outcome(f"The night is over. {settlement.in_words(state)}")
        return replace(state, finished=True), over
    if hand is None:
        return deal_hand(state, only or move.text("variant"))
    match move.action:
        case "void":
            return replace(state, hand=None), Outcome("Misdeal: all bets go back")
        case "street":
            street = state.variant(hand.variant).streets[hand.street + 1]
            hand, text = (
                replace(hand, street=hand.street + 1),
                f"{state.players[state.button]} deals the {street.name}",
            )
        case "close":
            hand, text = replace(hand, phase="pot"), "The betting is over"
        case "fold":
            hand, text = _fold(state, hand, move.number("player"))
        case "pot" | "stakes":
            hand, text = _count_pot(state, hand, move)
        case _:
            reading = Reading(state, hand)
            deal, showdown = reading.rule(move)
            variant, stakes = reading.variant, reading.stakes
            number = state.played + 1
            put_in = [hand.put_in[seat] for seat in state.dealt_in]
            outcome = report.showdown_outcome(number, variant, deal, stakes, showdown, put_in)
            won = dict(zip(state.dealt_in, showdown.payouts, strict=True))
            return _pay(state, hand, [won.get(s, 0) for s in range(len(state.players))]), outcome
    if hand.phase == "showdown" and len(state.still_in(hand)) == 1:
        return _pay_last_player(state, hand)
    return replace(state, hand=hand), Outcome(text)


def deal_hand(state: State, name: str) -> tuple[State, Outcome]:
    variant = state.dealable(name)
    text = f"{state.players[state.button]} deals {variant.name}"
    return replace(state, hand=Hand(name, (variant.hole,) * len(state.players))), Outcome(text)


def _fold(state: State, hand: Hand, seat: int) -> tuple[Hand, str]:
    names = state.players
    hand = replace(hand, folded=(*hand.folded, seat))
    others = sorted(state.still_in(hand), key=lambda other: (other - seat) % len(names))
    if hand.phase == "showdown":
        return replace(hand, mucked=(*hand.mucked, seat)), f"{names[seat]} mucks"
    text = f"{names[seat]} folds"
    if len(others) == 1:
        return replace(hand, phase="pot"), text
    if state.variant(hand.variant).passes_folds:
        held = list(hand.held)
        for card in range(held[seat]):
            held[others[card % len(others)]] += 1
        held[seat] = 0
        passed = [
            f"{held[s] - hand.held[s]} to {names[s]}" for s in others if held[s] > hand.held[s]
        ]
        return replace(hand, held=tuple(held)), f"{text}: deal {listed(passed)}"
    return hand, text


def _count_pot(state: State, hand: Hand, move: Move) -> tuple[Hand, str]:
    """A blank is out of the hand. In the move `pot`, it has called the highest amount."""
    entered = [move.optional_number(f"put-{seat}") for seat in range(len(state.players))]
    highest = max(chips or 0 for chips in entered)
    hand = replace(hand, folded=(*hand.folded, *map(int, move.picked("folded"))))
    if move.action == "stakes" and highest:
        hand = _without_blanks(state, hand, entered)
    seats = state.still_in(hand)
    if not seats:
        raise IllegalMoveError("Not everyone can fold: the last player in takes the pot.")
    put_in = tuple(
        (highest if seat in seats else 0) if chips is None else chips
        for seat, chips in enumerate(entered)
    )
    for seat in seats:
        if highest and not put_in[seat] and len(seats) > 1:
            raise IllegalMoveError(
                f"{state.players[seat]} put in nothing, so cannot still be in. Mark them as folded."
            )
    build_pots(put_in, seats)
    each = ", ".join(f"{name} {n}" for name, n in zip(state.players, put_in, strict=True) if n)
    text = f"The pot is {counted(sum(put_in), 'chip')}: {each}"
    return replace(hand, put_in=put_in, phase="showdown"), text if each else "No chips are counted"


def _without_blanks(state: State, hand: Hand, entered: Sequence[int | None]) -> Hand:
    blank = [seat for seat in state.still_in(hand) if entered[seat] is None]
    staked = [seat for seat in state.dealt_in if entered[seat]]
    if blank and (len(staked) < 2 or state.variant(hand.variant).passes_folds):
        raise IllegalMoveError(
            f"What did {listed(state.players[seat] for seat in blank)} put in? "
            "Give an amount for everyone who bet, or enter the fold."
        )
    return replace(hand, folded=(*hand.folded, *blank))


def _pay_last_player(state: State, hand: Hand) -> tuple[State, Outcome]:
    [seat] = state.still_in(hand)
    stakes = stakes_of(state, hand, range(len(state.players)))
    payouts = list(stakes.returned)
    for pot in stakes.pots:
        payouts[pot.seats[0]] += pot.chips
    headline = f"{state.players[seat]} wins {stakes.pots[0].chips or ''}".rstrip()
    text = f"Hand {state.played + 1}, {VARIANTS[hand.variant].name}: {headline}, uncontested"
    side = "".join(f" {state.players[p.seats[0]]} keeps {p.chips}." for p in stakes.pots[1:])
    pots = [report.pots_grid(state.players, stakes)] * bool(side or any(stakes.returned))
    evidence = *pots, *report.put_in_grid(state.players, hand.put_in)
    banner = Banner(headline, f"Everyone else folded.{side}", "good")
    return _pay(state, hand, payouts), Outcome(text + f".{side}" * bool(side), banner, evidence)


def _pay(state: State, hand: Hand, payouts: Sequence[int]) -> State:
    net = (a + won - put for a, won, put in zip(state.net, payouts, hand.put_in, strict=True))
    button = state.after(state.button)
    return replace(state, net=tuple(net), hand=None, button=button, played=state.played + 1)
