"""What a claim, a challenge, the turned-up cards and a tap on the loser do."""

from __future__ import annotations

from contextlib import suppress

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner, Block, Group, Text
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.words import counted
from companion.rules.games._claims import TABLE, claim_evidence, dealt_cards, rule_on
from companion.rules.games.calling.state import Rules, State
from companion.rules.games.calling.view import shown_hands
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.odds import chance, spoken_chance


def apply(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    match move.action:
        case "loser":
            return _name_loser(rules, state, move.number("loser"))
        case "show":
            return _show(rules, state, move)
        case "reveal":
            return _reveal(rules, state, move)
        case "there" | "not-there":
            return _settle(rules, state, move.action == "there")
    return _call(rules, state, move)


def _call(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    """A claim, a challenge, or both at once."""
    if move.action in ("claim", "aloud"):
        claim = parse_claim(move.text("claim"))
        rules.ladder(state).check(claim, state.last_claim)
        claimant = state.turn if move.action == "claim" else move.number("claimant")
        state = replace(state, claim=str(claim), claimant=claimant)
        if move.action == "claim":
            text = f"{state.players[claimant]} claims {claim}"
            return replace(state, enters_claims=True), Outcome(text)
    if "challenger" in move.values:
        challenger = move.number("challenger")
    else:
        challenger = state.turn if move.action == "aloud" or move.seat is None else move.seat
    if challenger == state.claimant:
        raise IllegalMoveError("Nobody may challenge their own claim.")
    names = state.players
    text = f"{names[challenger]} challenges {names[state.claimant]}'s {state.claim}"
    state = replace(state, challenger=challenger)
    if state.shown:
        with suppress(Doubt):  # then the cards are asked for again, where they can be put right
            return _reveal(rules, state, Move("reveal", pieces={TABLE: state.shown}))
    return state, Outcome(text)


def _show(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    """It rules on nothing, so it asks nothing: the list of hands says what is in doubt."""
    shown = dealt_cards(move, sum(rules.deal(state)[0]), rules.jokers(state)[1])
    if not shown:
        raise IllegalMoveError("Show at least one card, or just tap who lost.")
    return replace(state, shown=shown), Outcome(f"{counted(len(shown), 'card')} turned up")


def _name_loser(rules: Rules, state: State, loser: int) -> tuple[State, Outcome]:
    after, fate = _lose(rules, state, loser)
    after = replace(after, enters_claims=bool(state.claim) and state.enters_claims)
    hands = (
        (Group("What was there", shown_hands(rules, state), folded=True),) if state.shown else ()
    )
    return after, Outcome(f"Round {state.round}: {fate}", Banner(fate), hands)


def _reveal(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    claim, dealt = state.last_claim, sum(rules.deal(state)[0])
    assert claim is not None
    verdict = rule_on(claim, move, dealt, *rules.jokers(state))
    return _settle(rules, state, verdict.made, claim_evidence(verdict, move.labels(TABLE)))


def _settle(
    rules: Rules, state: State, made: bool, evidence: tuple[Block, ...] = ()
) -> tuple[State, Outcome]:
    """End the round on a challenged claim."""
    claim, dealt = state.last_claim, sum(rules.deal(state)[0])
    assert claim is not None and state.challenger is not None
    after, fate = _lose(rules, state, state.challenger if made else state.claimant)
    if state.odds:
        odds = spoken_chance(chance(claim, dealt, *rules.jokers(state)))
        evidence += (Text(f"With {dealt} cards dealt, the chance of this claim was {odds}."),)
    whose = f"{state.players[state.claimant]}'s {claim} {'is there' if made else 'is not there'}"
    banner = Banner(fate, f"{whose}.", "good" if made else "bad")
    return after, Outcome(f"Round {state.round}: {whose}. {fate}", banner, evidence)


def _lose(rules: Rules, state: State, loser: int) -> tuple[State, str]:
    """The next round, and what became of the loser."""
    chips, name = list(state.chips), state.players[loser]
    after = replace(state, claim=None, claimant=0, challenger=None, shown=(), round=state.round + 1)
    if chips[loser] >= rules.most_chips:
        after = replace(after, out=(*state.out, loser))
        return replace(after, dealer=after.after(loser)), f"{name} is out"
    chips[loser] += 1
    return replace(after, chips=tuple(chips), dealer=loser), f"{name} takes a chip"
