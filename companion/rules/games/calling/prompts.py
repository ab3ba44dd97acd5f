"""The moves that Bluff and High Hand offer."""

from __future__ import annotations

from collections.abc import Sequence

from companion.rules.engine.game import Seat
from companion.rules.engine.inputs import (
    CARD_LABELS,
    Choice,
    Field,
    Option,
    Pieces,
    Prompt,
    Zone,
    seat_options,
)
from companion.rules.games._claims import TABLE, claim_choice
from companion.rules.games.calling.state import Rules, State


def prompts(rules: Rules, state: State, seat: Seat) -> Sequence[Prompt]:
    if state.challenger is not None:
        return [_reveal_prompt(rules, state)]
    name = state.players[state.turn]
    raises = claim_choice(rules.ladder(state), state.last_claim)
    prompts = []
    if raises.options or not state.claim:
        label = "Raise" if state.claim else "Claim"
        rule = f"Claims go round in turn, and it is {name}'s turn."
        prompts.append(Prompt("claim", label, (raises,), (state.turn,), rule=rule))
    if state.claim:
        prompts.append(_challenge_prompt(rules, state, seat))
    if raises.options:
        prompts.append(_aloud_prompt(rules, state))
    if state.claim and rules.anyone_challenges and seat is not None and len(state.still_in) > 2:
        prompts.append(_other_challenger_prompt(state, seat))
    return prompts


def _challenge_prompt(rules: Rules, state: State, seat: Seat) -> Prompt:
    if not rules.anyone_challenges:
        rule = f"Only {state.players[state.turn]}, whose turn it is, may challenge."
        return Prompt("challenge", "Challenge", seats=(state.turn,), rule=rule)
    others = tuple(other for other in state.still_in if other != state.claimant)
    fields: tuple[Field, ...] = ()
    if seat is None and len(others) > 1:
        fields = (Choice("challenger", "Who challenges?", seat_options(state.players, others)),)
    rule = "Only a player who is still in may challenge, and not their own claim."
    return Prompt("challenge", "Challenge", fields, others, rule=rule)


def _other_challenger_prompt(state: State, seat: int) -> Prompt:
    """A seated phone challenges as its own player, and the challenger may have no phone."""
    others = [other for other in state.still_in if other not in (seat, state.claimant)]
    who = Choice("challenger", "Who challenges?", seat_options(state.players, others))
    return Prompt("challenge-for", "Someone else challenges", (who,), minor=True)


def _aloud_prompt(rules: Rules, state: State) -> Prompt:
    names, seats = state.players, state.still_in
    fields: list[Field] = [claim_choice(rules.ladder(state), state.last_claim, "The claim")]
    if rules.anyone_challenges:
        fields.append(Choice("claimant", "Who made it?", seat_options(names, seats)))
        fields.append(Choice("challenger", "Who challenged?", seat_options(names, seats)))
    else:
        pairs = (
            Option(str(s), names[s], hint=f"{names[state.after(s)]} challenged") for s in seats
        )
        fields.append(Choice("claimant", "Who made it?", tuple(pairs)))
    label = "We called aloud"
    return Prompt("aloud", label, tuple(fields), submit="Turn up the cards", minor=True, habit=True)


def _reveal_prompt(rules: Rules, state: State) -> Prompt:
    jokers, standing = rules.jokers(state)
    dealt = sum(rules.deal(state)[0])
    zone = Zone(TABLE, "All the cards", dealt, known=("JOKER",) * standing)
    hint = "By hand, only the cards that matter to the claim need tapping in."
    if standing:
        hint += " Face-up public jokers are counted already."
    labels = (*CARD_LABELS, *["JOKER"] * jokers)
    cards = Pieces("cards", "Turn up all the cards", "cards", (zone,), labels, hint=hint)
    return Prompt("reveal", "Turn up all the cards", (cards,), submit="Judge")
