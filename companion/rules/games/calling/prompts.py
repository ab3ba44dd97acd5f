"""The moves that Bluff and High Hand offer."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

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
        return [_reveal_prompt(rules, state), *_by_eye_prompts(state, state.challenger)]
    loser = _loser_prompt(state)
    name = state.players[state.turn]
    raises = claim_choice(rules.ladder(state), state.last_claim)
    rule = f"Claims go round in turn, and it is {name}'s turn."
    claim = Prompt(
        "claim", "Raise" if state.claim else "Claim", (raises,), (state.turn,), rule=rule
    )
    if not state.claim and state.shown:
        return [loser, _aloud_prompt(rules, state), replace(claim, minor=True)]
    if not state.claim:
        usual = (claim, loser) if state.enters_claims else (loser, claim)
        return [*usual, _show_prompt(rules, state), _aloud_prompt(rules, state)]
    prompts = [_challenge_prompt(rules, state, seat)]
    if raises.options:
        prompts = [claim, *prompts, _aloud_prompt(rules, state)]
    if rules.anyone_challenges and seat is not None and len(state.still_in) > 2:
        prompts.append(_other_challenger_prompt(state, seat))
    return [*prompts, loser]


def _loser_prompt(state: State) -> Prompt:
    """It names the round, so that two phones that tap the same loser give one chip, not two."""
    who = Choice("loser", "Who lost?", seat_options(state.players, state.still_in))
    return Prompt("loser", f"Who lost round {state.round}?", (who,), minor=bool(state.claim))


def _by_eye_prompts(state: State, challenger: int) -> list[Prompt]:
    return [
        Prompt("there", "It is there", hint=f"{state.players[challenger]} loses"),
        Prompt("not-there", "It is not there", hint=f"{state.players[state.claimant]} loses"),
    ]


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
    submit = "Judge" if state.shown else "Turn up the cards"
    return Prompt("aloud", "Judge one claim", tuple(fields), submit=submit, minor=True)


def _show_prompt(rules: Rules, state: State) -> Prompt:
    cards = _cards_field(rules, state, "I list the hands that they make.")
    return Prompt("show", "Show the cards", (cards,), submit="List the hands", habit=True)


def _reveal_prompt(rules: Rules, state: State) -> Prompt:
    hint = "By hand, only the cards that matter to the claim need tapping in."
    cards = _cards_field(rules, state, hint)
    return Prompt("reveal", "Turn up all the cards", (cards,), submit="Judge")


def _cards_field(rules: Rules, state: State, hint: str) -> Pieces:
    jokers, standing = rules.jokers(state)
    zone = Zone(TABLE, "All the cards", sum(rules.deal(state)[0]), known=("JOKER",) * standing)
    if standing:
        hint += " Face-up public jokers are counted already."
    labels = (*CARD_LABELS, *["JOKER"] * jokers)
    return Pieces("cards", "Turn up all the cards", "cards", (zone,), labels, hint=hint)
