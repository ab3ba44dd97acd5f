"""What the table sees of All the Queen's Men. It holds no secret, so every seat sees the same."""

from __future__ import annotations

from companion.rules.engine.display import (
    Block,
    Counter,
    Face,
    Group,
    Player,
    Players,
    Row,
    Text,
    faces,
)
from companion.rules.engine.game import View
from companion.rules.engine.words import counted
from companion.rules.games.queens_men.state import State


def view(state: State) -> View:
    blocks: list[Block] = []
    if state.attack:
        blocks.append(Row("The attack", faces(state.attack), note=_what_answers(state)))
    blocks.append(Players(tuple(_player(state, seat) for seat in range(len(state.houses)))))
    discards = len(state.discards) + state.unseen_discards
    if state.phase != "over":
        piles = f"{counted(state.deck, 'card')} in the deck and {discards} discarded."
        blocks.append(Text(f"Round {state.round}, with {piles}"))
    seen = [Row(f"{house.name} owns", faces(house.shown)) for house in state.houses]
    seen.append(Row("Discarded", faces(state.discards)))
    if rows := tuple(row for row in seen if row.faces):
        blocks.append(Group("Cards that were shown", rows, folded=True))
    status, turn = _status(state)
    return View(status, turn, tuple(blocks))


def _status(state: State) -> tuple[str, tuple[int, ...]]:
    giver, taker = state.houses[state.turn].name, state.houses[state.rival].name
    mine, theirs = (state.turn,), (state.rival,)
    match state.phase:
        case "court":
            seat = state.placing or 0
            house = state.houses[seat]
            act = "puts down a court card" if house.suit else "picks a suit and a court card"
            return f"{house.name} {act}", (seat,)
        case "offer":
            return f"{giver} makes {taker} an offer", mine
        case "terms":
            return f"{giver} picks the diplomacy", mine
        case "reply":
            offer = f"to lend {counted(state.loan, 'card')}" if state.loan else "that both draw two"
            return f"{giver} offers {offer}. {taker} replies", theirs
        case "attack":
            return f"{giver} challenges {taker}", mine
        case "lent":
            return f"{giver} says which cards were borrowed", mine
        case "defence":
            return f"{taker} answers {counted(len(state.attack), 'card')}", theirs
    return f"{taker} holds every queen", ()


def _what_answers(state: State) -> str:
    suit, own = state.attack[0].suit, state.houses[state.rival].suit
    if suit is None or own is None:
        return ""
    either = "" if suit == own else f", or any {own.singular}"
    aces = "high" if state.aces_high else "low"
    return f"Each needs a higher {suit.singular}{either}. Aces are {aces}."


def _player(state: State, seat: int) -> Player:
    house = state.houses[seat]
    if house.out:
        return Player(seat, house.name, note="Out", out=True)
    counters = [Counter("in hand", house.hand, "cards")]
    if house.borrowed:
        counters.append(Counter("borrowed", house.borrowed, "cards"))
    cards = [Face(house.face_up, "hit", note="face up")] if house.face_up else []
    cards += [
        Face(card, "dim", note="captive") if card in house.captives else Face(card)
        for card in house.courts
    ]
    note = house.suit.plural.capitalize() if house.suit else ""
    return Player(seat, house.name, tuple(counters), note, tuple(cards))
