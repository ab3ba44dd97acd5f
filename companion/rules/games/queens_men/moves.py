"""What each move of All the Queen's Men does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.pieces import Card
from companion.rules.engine.doubt import Doubt, Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import Pieces
from companion.rules.engine.words import counted
from companion.rules.games.queens_men import challenge, turns
from companion.rules.games.queens_men.prompts import attack_field, clash_field, defence_field
from companion.rules.games.queens_men.state import State
from companion.rules.games.queens_men.turns import Step


def apply(state: State, move: Move) -> Step:
    match move.action:
        case "court":
            return turns.place_court(state, state.placing or 0, Card(move.text("card")))
        case "challenge":
            giver, taker = state.houses[state.turn], state.houses[state.rival]
            text = f"{giver.name} challenges {taker.name}."
            return replace(state, phase="attack"), Outcome(text)
        case "draw" | "lend":
            return _offer_peace(state, move.optional_number("cards") or 0)
        case "accept":
            return turns.make_peace(state, state.loan)
        case "joker":
            return turns.play_joker(state)
        case "no-attack":
            return turns.joker_kidnaps(state)
        case "attack":
            cards = _read(attack_field(state), move, partial(challenge.check_attack, state))
            return challenge.attack(state, cards)
        case "lent":
            return challenge.name_lent(state, tuple(map(Card, move.picked("lent"))))
        case "defend":
            cards = _read(defence_field(state), move, partial(challenge.check_defence, state))
            return challenge.defend(state, cards)
        case "clash":
            return _clash(state, move)
    return challenge.defend(state, ())


def _read(
    field: Pieces, move: Move, check: Callable[[Sequence[str]], tuple[Card, ...]]
) -> tuple[Card, ...]:
    """Shown cards are remembered, so an unsure one always matters."""
    return settle(field, move, lambda read: check(read[field.zones[0].name]), anything=True)


def _offer_peace(state: State, loan: int) -> Step:
    """Diplomacy waits for a reply only if a joker could still turn it round."""
    if state.phase == "terms" or not state.may_hold_joker(state.rival):
        return turns.make_peace(state, loan)
    offer = f"to lend {counted(loan, 'card')}" if loan else "that both draw two"
    text = f"{state.houses[state.turn].name} offers {offer}."
    return replace(state, phase="reply", loan=loan), Outcome(text)


def _clash(state: State, move: Move) -> Step:
    """Judge an attack and its defence from one look at the table."""

    def judged(read: Labels) -> Step:
        attacked, outcome = challenge.attack(state, challenge.check_attack(state, read["attack"]))
        if attacked.phase != "defence":
            return attacked, outcome
        cards = challenge.check_defence(attacked, read["defence"])
        return challenge.defend(attacked, cards, outcome.text)

    step = settle(clash_field(state), move, judged, anything=True)
    attacks, answers = len(move.labels("attack")), len(move.labels("defence"))
    if attacks != answers and not move.confirmed:
        seen = f"{counted(attacks, 'attack card')} and {counted(answers, 'answer')}"
        raise Doubt(f"I see {seen}. Is that right?", zone="defence")
    return step
