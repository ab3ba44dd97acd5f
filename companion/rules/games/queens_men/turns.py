"""Court cards, kidnaps and diplomacy: everything in a turn but the cards of a challenge."""

from __future__ import annotations

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import JACK, JOKER, KING, QUEEN, Card
from companion.rules.engine.display import Banner
from companion.rules.engine.game import Outcome
from companion.rules.engine.words import counted
from companion.rules.games.queens_men.state import State

Step = tuple[State, Outcome]


def place_court(state: State, seat: int, card: Card) -> Step:
    house = state.houses[seat]
    if card not in state.courts_to_place(seat):
        if card == house.queen:
            raise IllegalMoveError("The queen goes down last: first your king and your jack.")
        if card.rank == QUEEN:
            raise IllegalMoveError("A kidnapped queen never stands in.")
        raise IllegalMoveError(
            "A captive stands in only once your own king and jack are lost, and while more than "
            "two players remain."
        )
    courts, suit = house.courts, house.suit or card.suit
    if suit and not house.suit:
        courts = tuple(Card.of(rank, suit) for rank in (KING, QUEEN, JACK))
    courts = tuple(other for other in courts if other != card)
    state = state.changing(seat, suit=suit, face_up=card, courts=courts)
    phase = "offer" if state.placing is None else "court"
    return replace(state, phase=phase), Outcome(f"{house.name} puts down the {card.sign}.")


def end_turn(state: State) -> State:
    state = replace(state, loan=0, forced=False, attack=(), lent=())
    if len(state.living) == 1:
        return replace(state, phase="over")
    new_round = state.rival < state.turn
    phase = "court" if new_round and state.placing is not None else "offer"
    return replace(state, turn=state.rival, round=state.round + new_round, phase=phase)


def kidnap(state: State, captor: int, victim: int) -> tuple[State, str]:
    """Take the face-up court card, and say what followed from it."""
    house = state.houses[victim]
    taken: tuple[Card, ...] = (house.face_up,) if house.face_up else ()
    state, news = state.changing(victim, face_up=None), ""
    if house.face_up == house.queen:
        taken += house.courts
        state = eliminate(state, victim)
        news = f"{house.name} is out, and discards their hand."
        if house.courts:
            news += f" Their captives pass to {state.houses[captor].name}."
    return state.changing(captor, courts=state.houses[captor].courts + taken), news


def eliminate(state: State, seat: int) -> State:
    """Borrowed cards go back, lent ones stay with the borrower, and the hand is discarded."""
    house, borrower = state.houses[seat], state.after(seat)
    lent = state.houses[borrower].borrowed
    state = state.giving(state.before(seat), house.borrowed)
    state = state.giving(borrower, lent).changing(borrower, borrowed=0)
    seen = () if lent else house.shown
    return replace(
        state.changing(seat, hand=0, borrowed=0, shown=(), courts=(), out=True),
        discards=state.discards + seen,
        unseen_discards=state.unseen_discards + house.hand - len(seen),
    )


def make_peace(state: State, loan: int) -> Step:
    """Lend so many cards or, with none, both draw two."""
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    if loan:
        state = state.giving(state.turn, -loan)
        state = state.changing(state.rival, borrowed=taker.borrowed + loan)
        headline = f"{giver.name} lends {taker.name} {counted(loan, 'card')}"
        detail = f"They are for {taker.name}'s next challenge. Keep them apart."
    else:
        headline, detail = f"{giver.name} and {taker.name} each draw two", ""
        if state.deck < 4 and (state.discards or state.unseen_discards):
            detail = "When the deck runs out, shuffle the discards into a new one."
            deck = state.deck + len(state.discards) + state.unseen_discards
            state = replace(state, deck=deck, discards=(), unseen_discards=0)
        first, second = min(2, state.deck), min(2, max(0, state.deck - 2))
        if second < 2:
            headline = f"{giver.name} draws {first}, {taker.name} draws {second}"
            detail = f"{detail} There are no more cards to draw.".lstrip()
        state = state.giving(state.turn, first).giving(state.rival, second)
        state = replace(state, deck=state.deck - first - second)
    return end_turn(state), Outcome(f"{headline}.", Banner(headline, detail))


def play_joker(state: State) -> Step:
    """The receiver turns diplomacy into a challenge, or a challenge into diplomacy."""
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    state = state.giving(state.rival, -1)
    headline = f"{taker.name} plays a joker"
    if state.phase == "reply":
        if not giver.hand + giver.borrowed:
            return joker_kidnaps(state)
        state = replace(state, phase="attack", forced=True, loan=0)
        detail = f"{giver.name} must challenge. Then shuffle the joker into the deck."
    else:
        detail = f"The challenge becomes diplomacy of {giver.name}'s choosing."
        if state.attack:
            detail += f" {giver.name} takes the attack back."
        detail += " Shuffle the joker into the deck."
        state = replace(_take_back(state), phase="terms", deck=state.deck + 1)
    return state, Outcome(f"{headline}. {detail}", Banner(headline, detail, "warn"))


def joker_kidnaps(state: State) -> Step:
    """A joker met diplomacy from a player with nothing to challenge with."""
    giver, taker = state.houses[state.turn], state.houses[state.rival]
    state = replace(state, discards=(*state.discards, JOKER))
    detail = f"{giver.name} has no cards to challenge with"
    if giver.face_up:
        state, news = kidnap(state, state.rival, state.turn)
        headline = f"{taker.name}'s joker kidnaps the {giver.face_up.sign}"
        detail = f"{detail}. Discard the joker. {news}".rstrip()
    else:
        headline = f"{taker.name}'s joker is discarded"
        detail += ", and no court card face up."
    return end_turn(state), Outcome(f"{headline}. {detail}", Banner(headline, detail, "warn"))


def _take_back(state: State) -> State:
    own = tuple(card for card in state.attack if card not in state.lent)
    state = state.giving(state.turn, len(own), own).giving(state.before(state.turn), 0, state.lent)
    borrowed = state.houses[state.turn].borrowed + len(state.lent)
    return replace(state.changing(state.turn, borrowed=borrowed), attack=(), lent=())
