"""A challenge: the attack, the borrowed cards in it, the defence and the verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import JACK, KING, QUEEN, Card, Suit, show_cards
from companion.rules.engine.display import Banner, Block, Face, Row, faces
from companion.rules.engine.game import Outcome
from companion.rules.engine.words import counted, listed
from companion.rules.games.queens_men.matching import match
from companion.rules.games.queens_men.state import NUMBER_CARDS, State
from companion.rules.games.queens_men.turns import Step, end_turn, kidnap


def playable(state: State, seat: int, borrowing: bool = False) -> tuple[Card, ...]:
    """The number cards that, for all anyone knows, this player may be holding."""
    house = state.houses[seat]
    owners = [seat] if house.hand else []
    if borrowing and house.borrowed:
        owners.append(state.before(seat))
    known = {card: owner for owner, other in enumerate(state.houses) for card in other.shown}
    hidden = any(state.owns(owner) > len(state.houses[owner].shown) for owner in owners)
    return tuple(
        card
        for card in NUMBER_CARDS
        if card not in state.discards + state.attack
        and (known[card] in owners if card in known else hidden)
    )


def check_attack(state: State, labels: Sequence[str]) -> tuple[Card, ...]:
    house, cards = state.houses[state.turn], tuple(map(Card, labels))
    if not cards:
        raise IllegalMoveError("A challenge needs at least one card.")
    for card in cards:
        if card not in NUMBER_CARDS:
            raise IllegalMoveError(f"Only number cards attack, so the {card.sign} cannot.")
    if len({card.suit for card in cards}) > 1:
        raise IllegalMoveError("The cards of an attack are all of one suit.")
    _check_held(state, state.turn, cards, house.borrowed)
    if not _loans(state, cards):
        raise IllegalMoveError(_known_hand(state, state.turn))
    return cards


def attack(state: State, cards: tuple[Card, ...]) -> Step:
    house, loans = state.houses[state.turn], _loans(state, cards)
    text = f"{house.name} attacks with {show_cards(cards)}."
    state = replace(state, attack=cards, deck=state.deck + state.forced, phase="lent")
    return _lay(state, loans[0], text) if len(loans) == 1 else (state, Outcome(text))


def name_lent(state: State, lent: tuple[Card, ...]) -> Step:
    house, lender = state.houses[state.turn], state.houses[state.before(state.turn)]
    if set(lent) not in map(set, _loans(state, state.attack)):
        known = [f"the {c.sign} is {h.name}'s" for h in (house, lender) for c in h.shown]
        known = [text for text in known if any(f" {c.sign} " in text for c in state.attack)]
        holds = f"{house.name} holds {counted(house.hand, 'card')} and {house.borrowed} borrowed"
        raise IllegalMoveError(f"That cannot be: {listed([holds, *known])}.")
    return _lay(state, lent, f"Lent by {lender.name}: {show_cards(lent) or 'none of them'}.")


def check_defence(state: State, labels: Sequence[str]) -> tuple[Card, ...]:
    house, cards = state.houses[state.rival], tuple(map(Card, labels))
    for card in cards:
        if card.is_joker:
            raise IllegalMoveError("A joker answers no card: it is played instead of a defence.")
        if card.rank == QUEEN:
            raise IllegalMoveError("The queen never defends.")
        if card == house.face_up:
            raise IllegalMoveError(f"The {card.sign} is on the table, so it cannot answer.")
        if card.rank in (JACK, KING) and card not in house.guards:
            raise IllegalMoveError(
                f"Only their own king and jack, while in hand, answer for {house.name}: "
                f"the {card.sign} does not."
            )
    _check_held(state, state.rival, cards, borrowed=0)
    numbers = {card for card in cards if card in NUMBER_CARDS}
    if len(numbers | set(house.shown)) > state.owns(state.rival):
        raise IllegalMoveError(_known_hand(state, state.rival))
    return cards


def defend(state: State, cards: tuple[Card, ...], opening: str = "") -> Step:
    challenger, defender = state.houses[state.turn], state.houses[state.rival]
    answers = match(state.attack, cards, defender.suit or Suit.SPADES, state.aces_high)
    unanswered = [card for card, answer in answers.items() if answer is None]
    evidence = _evidence(state, answers, cards)
    state = state.giving(state.rival, 0, tuple(card for card in cards if card in NUMBER_CARDS))
    lender = state.before(state.turn)
    news = []
    if challenger.borrowed:
        state = state.giving(lender, challenger.borrowed).changing(state.turn, borrowed=0)
        unused = counted(challenger.borrowed, "unused lent card")
        news.append(f"Give {state.houses[lender].name} back {unused}.")
    if unanswered:
        state = replace(state, discards=state.discards + state.attack)
        state, fate = kidnap(state, state.turn, state.rival)
        prize = (
            f"kidnaps the {defender.face_up.sign}" if defender.face_up else "finds no court card"
        )
        why = f"Nothing answers {listed(card.sign for card in unanswered)}. Discard the attack."
        verdict = Banner(f"{challenger.name} {prize}", " ".join([why, *news, fate]).strip(), "bad")
    else:
        state, taken = _repel(state, [answer for answer in answers.values() if answer])
        verdict = Banner(f"{defender.name} holds", " ".join([*taken, *news]), "good")
    shown = f"{defender.name} shows {show_cards(cards)}." if cards else ""
    text = " ".join(filter(None, (opening, shown, f"{verdict.text}.", verdict.detail)))
    return end_turn(state), Outcome(text, verdict, evidence)


def _repel(state: State, answers: Sequence[Card]) -> tuple[State, list[str]]:
    defender, lender = state.houses[state.rival], state.before(state.turn)
    own = tuple(card for card in state.attack if card not in state.lent)
    state = state.giving(state.rival, len(own), own).giving(lender, len(state.lent), state.lent)
    news = [f"{defender.name} takes {show_cards(own)}."] if own else []
    if state.lent:
        news.append(f"Give {state.houses[lender].name} back {show_cards(state.lent)}.")
    spent = tuple(card for card in answers if card in NUMBER_CARDS)
    if state.discard_answers and spent:
        state = state.giving(state.rival, -len(spent)).forgetting(spent)
        state = replace(state, discards=state.discards + spent)
        news.append(f"Discard {show_cards(spent)}.")
    return state, news


def _lay(state: State, lent: tuple[Card, ...], text: str) -> Step:
    """Move the attack from the hand to the table. A defender with nothing loses at once."""
    borrowed = state.houses[state.turn].borrowed - len(lent)
    state = state.giving(state.turn, len(lent) - len(state.attack)).forgetting(state.attack)
    state = replace(state.changing(state.turn, borrowed=borrowed), lent=lent, phase="defence")
    defender = state.houses[state.rival]
    if defender.hand or defender.guards:
        return state, Outcome(text)
    return defend(state, (), f"{text} {defender.name} has no cards.")


def _loans(state: State, cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Every part of the attack that may be the borrowed one, given what is known."""
    house, lender = state.houses[state.turn], state.before(state.turn)

    def fits(seat: int, part: set[Card]) -> bool:
        shown = set(state.houses[seat].shown)
        return not shown & (set(cards) - part) and len(shown | part) <= state.owns(seat)

    return [
        lent
        for size in range(max(0, len(cards) - house.hand), min(len(cards), house.borrowed) + 1)
        for lent in combinations(cards, size)
        if fits(state.turn, set(cards) - set(lent)) and fits(lender, set(lent))
    ]


def _check_held(state: State, seat: int, cards: Sequence[Card], borrowed: int) -> None:
    house = state.houses[seat]
    owners = (seat, state.before(seat)) if borrowed else (seat,)
    for card in cards:
        if cards.count(card) > 1 or card in state.attack:
            raise IllegalMoveError(f"The deck has one {card.sign}, so it cannot be played twice.")
        if card in state.discards:
            raise IllegalMoveError(f"The {card.sign} is in the discards.")
        for owner, other in enumerate(state.houses):
            if card in other.shown and owner not in owners:
                raise IllegalMoveError(f"The {card.sign} is {other.name}'s, not {house.name}'s.")
    numbers = sum(card in NUMBER_CARDS for card in cards)
    if numbers > house.hand + borrowed:
        held = counted(house.hand + borrowed, "card")
        aside = " Borrowed cards only attack." if house.borrowed > borrowed else ""
        raise IllegalMoveError(f"{house.name} has {held} to play, not {numbers}.{aside}")


def _known_hand(state: State, seat: int) -> str:
    house = state.houses[seat]
    known = f", and is known to own {show_cards(house.shown)}" if house.shown else ""
    lent = f" with {house.borrowed} borrowed" if house.borrowed else ""
    return (
        f"Those cannot all be {house.name}'s, who holds {counted(house.hand, 'card')}{lent}{known}."
    )


def _evidence(
    state: State, answers: Mapping[Card, Card | None], shown: Sequence[Card]
) -> tuple[Block, ...]:
    """Each attack card with its answer below it."""
    attacks = tuple(
        Face(card, "" if answer else "bad", note="lent" if card in state.lent else "")
        for card, answer in answers.items()
    )
    replies = tuple(
        Face(answer, "hit", note=f"on {card.sign}")
        if answer
        else Face("GAP", "missing", note="none")
        for card, answer in answers.items()
    )
    rows = [
        Row(f"{state.houses[state.turn].name} attacks", attacks),
        Row(f"{state.houses[state.rival].name} answers", replies),
    ]
    if idle := [card for card in shown if card not in answers.values()]:
        rows.append(Row("Shown, and answering nothing", faces(idle)))
    return tuple(rows)
