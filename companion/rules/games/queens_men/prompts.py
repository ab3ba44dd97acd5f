"""The moves on offer in each phase of a turn."""

from __future__ import annotations

from collections.abc import Iterator

from companion.pieces import Card
from companion.rules.engine.inputs import Choice, Number, Option, Pieces, Prompt, Several, Zone
from companion.rules.engine.words import counted
from companion.rules.games.queens_men.challenge import playable
from companion.rules.games.queens_men.state import JOKERS, House, State


def prompts(state: State) -> Iterator[Prompt]:
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    mine, theirs = (state.turn,), (state.rival,)
    match state.phase:
        case "court":
            yield _court(state, state.placing or 0)
        case "offer":
            if taker.face_up and playable(state, state.turn, borrowing=True):
                yield Prompt("challenge", f"Challenge {taker.name}", seats=mine)
            yield from _diplomacy(state)
        case "terms":
            yield from _diplomacy(state)
        case "reply":
            yield Prompt("accept", f"{taker.name} accepts", seats=theirs)
        case "attack":
            yield Prompt("attack", f"{giver.name}'s attack", (attack_field(state),), mine, "Attack")
            if not giver.borrowed:
                both = (clash_field(state),)
                yield Prompt("clash", "Attack and defence at once", both, (), "Judge", minor=True)
            if state.forced and _may_lack_numbers(state):
                label = f"{giver.name} holds only a joker"
                yield Prompt("no-attack", label, seats=mine, minor=True)
        case "lent":
            cards = tuple(Option(card, card.sign, face=card) for card in state.attack)
            field = Several(
                "lent", "Which were borrowed?", cards, hint="Tap those that were borrowed, if any."
            )
            yield Prompt("lent", "Borrowed cards", (field,), mine, "Done")
        case "defence":
            answer = (defence_field(state),)
            yield Prompt("defend", f"{taker.name}'s answer", answer, theirs, "Answer")
            yield Prompt("concede", f"{taker.name} has no answer", seats=theirs)
    receiving = state.phase in ("reply", "attack", "defence") and not state.forced
    if receiving and state.may_hold_joker(state.rival):
        label = f"{taker.name} plays a joker"
        rule = "Only the player who receives an offer may play a joker."
        yield Prompt("joker", label, seats=theirs, rule=rule, minor=state.phase != "reply")


def attack_field(state: State) -> Pieces:
    zone = Zone("attack", "Attack", known=_lying(state))
    labels = playable(state, state.turn, borrowing=True)
    return Pieces("cards", "Number cards of one suit", "cards", (zone,), labels)


def defence_field(state: State) -> Pieces:
    zone = Zone("defence", "Answer", len(state.attack), known=_lying(state))
    labels = playable(state, state.rival) + state.houses[state.rival].guards
    return Pieces("cards", "A card for each attack card", "cards", (zone,), labels)


def clash_field(state: State) -> Pieces:
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    zones = (
        Zone("attack", f"{giver.name}'s attack", seat=state.turn, known=_courts(giver)),
        Zone("defence", f"{taker.name}'s answer", seat=state.rival, known=_courts(taker)),
    )
    labels = dict.fromkeys(attack_field(state).labels + defence_field(state).labels)
    return Pieces("cards", "Both sides", "cards", zones, tuple(labels))


def _courts(house: House) -> tuple[Card, ...]:
    return tuple(card for card in (house.face_up, *house.captives) if card)


def _lying(state: State) -> tuple[Card, ...]:
    """Cards that the camera may see and that are no part of the next play."""
    courts = [card for house in state.houses for card in _courts(house)]
    joker = [Card.JOKER] * (state.forced and not state.attack)
    return (*courts, *state.discards, *state.attack, *joker)


def _court(state: State, seat: int) -> Prompt:
    house, allowed = state.houses[seat], state.courts_to_place(seat)
    options = tuple(
        Option(card, card.sign, face=card, disabled=card not in allowed)
        for card in house.courts or allowed
    )
    hint = "" if house.suit else "Its suit becomes yours: take its king, queen and jack."
    field = Choice("card", f"{house.name}'s court card", options, hint=hint)
    return Prompt("court", "Put down a court card", (field,), (seat,))


def _diplomacy(state: State) -> Iterator[Prompt]:
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    yield Prompt("draw", "Diplomacy: both draw two", seats=(state.turn,))
    if giver.hand:
        hint = f"{giver.name} holds {counted(giver.hand, 'card')}."
        field = Number("cards", f"Cards for {taker.name}", 1, giver.hand, 1, hint=hint)
        yield Prompt("lend", "Diplomacy: lend cards", (field,), (state.turn,), "Lend", minor=True)


def _may_lack_numbers(state: State) -> bool:
    """Whether all that the challenger holds could be the one other joker."""
    house = state.houses[state.turn]
    owner = state.turn if house.hand else state.before(state.turn)
    hidden = state.owns(owner) > len(state.houses[owner].shown)
    others = JOKERS - 1 - sum(card.is_joker for card in state.discards)
    if not playable(state, state.turn, borrowing=True):
        return True
    return hidden and house.hand + house.borrowed <= others
