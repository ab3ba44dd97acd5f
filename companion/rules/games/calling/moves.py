"""What a claim, a challenge and the turned-up cards do."""

from __future__ import annotations

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner, Text
from companion.rules.engine.game import Move, Outcome
from companion.rules.games._claims import TABLE, claim_evidence, rule_on
from companion.rules.games.calling.state import Rules, State
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.odds import chance, spoken_chance


def apply(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    if move.action == "reveal":
        return _reveal(rules, state, move)
    if move.action in ("claim", "aloud"):
        claim = parse_claim(move.text("claim"))
        rules.ladder(state).check(claim, state.last_claim)
        claimant = state.turn if move.action == "claim" else move.number("claimant")
        state = replace(state, claim=str(claim), claimant=claimant)
        if move.action == "claim":
            return state, Outcome(f"{state.players[claimant]} claims {claim}")
    if "challenger" in move.values:
        challenger = move.number("challenger")
    else:
        challenger = state.turn if move.action == "aloud" or move.seat is None else move.seat
    if challenger == state.claimant:
        raise IllegalMoveError("Nobody may challenge their own claim.")
    names = state.players
    text = f"{names[challenger]} challenges {names[state.claimant]}'s {state.claim}"
    return replace(state, challenger=challenger), Outcome(text)


def _reveal(rules: Rules, state: State, move: Move) -> tuple[State, Outcome]:
    claim, dealt = state.last_claim, sum(rules.deal(state)[0])
    assert claim is not None and state.challenger is not None
    verdict = rule_on(claim, move, dealt, *rules.jokers(state))
    loser = state.challenger if verdict.made else state.claimant
    chips, name = list(state.chips), state.players[loser]
    after = replace(state, claim=None, claimant=0, challenger=None, round=state.round + 1)
    if chips[loser] >= rules.most_chips:
        after = replace(after, out=(*state.out, loser))
        after, fate = replace(after, dealer=after.after(loser)), f"{name} is out"
    else:
        chips[loser] += 1
        after, fate = replace(after, chips=tuple(chips), dealer=loser), f"{name} takes a chip"
    evidence = claim_evidence(verdict, move.labels(TABLE))
    if state.odds:
        odds = spoken_chance(chance(claim, dealt, *rules.jokers(state)))
        evidence += (Text(f"With {dealt} cards dealt, the chance of this claim was {odds}."),)
    found = "is there" if verdict.made else "is not there"
    whose = f"{state.players[state.claimant]}'s {claim} {found}"
    banner = Banner(fate, f"{whose}.", "good" if verdict.made else "bad")
    return after, Outcome(f"Round {state.round}: {whose}. {fate}", banner, evidence)
