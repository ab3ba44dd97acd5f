"""Three tricks that rest on a deck prepared in secret."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.errors import IllegalMoveError
from companion.pieces import DECK, Card, show_cards
from companion.rules.engine.display import Banner, Face, faces
from companion.rules.engine.words import counted
from companion.rules.games.tricks.guide import Finding, Look, State, Step, Trick, trick_box

_HALF = len(DECK) // 2


def _of_suits(suits: str) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card[-1] in suits)


def _check_half(label: str, suits: str, kind: str) -> Look:
    """Is this spread the whole of two suits, and nothing else?"""
    half = _of_suits(suits)

    def find(cards: tuple[Card, ...]) -> Finding:
        if strays := [card for card in cards if card not in half]:
            detail = f"Only {kind} belong here. Move them across, and show me again."
            banner = Banner(f"Out of place: {show_cards(strays)}", detail, "bad")
            return Finding(banner, tuple(Face(card, "bad") for card in strays), passed=False)
        if unseen := [card for card in half if card not in cards]:
            detail = f"Those are all {kind}. Check the {len(unseen)} that I cannot see yourself."
            banner = Banner(f"I see {len(cards)} of {_HALF} cards", detail, "warn")
            return Finding(banner, tuple(Face(card, "missing") for card in unseen))
        return Finding(Banner("That half is right", f"All {_HALF} are {kind}.", "good"))

    return Look(label, find, lambda random: random.sample(half, _HALF))


class RedAndBlack(Trick):
    about = trick_box(
        "red-and-black",
        "Red and black",
        "A spectator sorts a face-down deck into red and black by guesswork, and is never wrong.",
        "You need 52 cards, and a minute alone with them.",
        ("8H", "BACK", "8S"),
    )

    def steps(self, state: State) -> Sequence[Step]:
        return (
            Step(
                "Sort the reds",
                "In private, sort the deck by colour. Spread the red half face up.",
                _check_half("The red half", "HD", "red cards"),
            ),
            Step(
                "Sort the blacks",
                "Put the reds aside, face down, and spread the black half.",
                _check_half("The black half", "SC", "black cards"),
            ),
            Step(
                "Stack the deck",
                "Take out two red and two black cards as markers. Hold the rest face down, the "
                "24 reds on top of the 24 blacks.",
            ),
            Step(
                "They deal 24",
                "Lay a red marker face up on the left and a black one on the right. The spectator "
                "guesses each card's colour and deals it face down on that marker. Count in "
                "silence, and stop them after exactly 24.",
            ),
            Step(
                "Swap the colours",
                "Say that the piles now swap, to make it harder. Lay the black marker on the left "
                "pile and the red one on the right, and let them deal the other 24.",
            ),
            Step(
                "The secret move",
                "The left pile is right as it lies; the other is exactly wrong. Hand them the "
                "left one to check. As they look, square the right one and slip its bottom card, "
                "the black marker, onto the top.",
            ),
            Step(
                "Reveal",
                "Spread that pile from the top. Turn over the run after the black marker, all "
                "black, and the run after the red one, all red. Every guess seems right.",
            ),
        )


class UpsideDown(Trick):
    about = trick_box(
        "upside-down",
        "Upside down",
        "A chosen card goes back into the deck, and turns itself face up.",
        "You need a deck whose backs have a white border.",
        ("BACK", "7D", "BACK"),
    )

    def steps(self, state: State) -> Sequence[Step]:
        reversed_cards = state.remembered

        def note(cards: tuple[Card, ...]) -> Finding:
            if len(cards) != 2:
                raise IllegalMoveError(f"Two cards are reversed, not {len(cards)}.")
            banner = Banner("Noted", "I will pass over these two in the spread.", "good")
            return Finding(banner, faces(cards), remember=cards)

        def name(cards: tuple[Card, ...]) -> Finding:
            chosen = [card for card in cards if card not in reversed_cards]
            if len(chosen) == 1:
                return _named(chosen[0], "It is the one card that turned itself over.")
            detail = "Spread the middle of the deck, keep its bottom squared, and show me again."
            banner = Banner(f"{counted(len(chosen), 'card')} face up", detail, "warn")
            return Finding(banner, faces(chosen), passed=False)

        others = tuple(card for card in DECK if card not in reversed_cards)
        return (
            Step(
                "Reverse two cards",
                "In private, show the camera the two bottom cards. Put them back at the bottom "
                "face up, so that the deck shows a back on either side.",
                Look("The two bottom cards", note, lambda random: random.sample(DECK, 2), 2),
            ),
            Step(
                "They pick a card",
                "Fan the middle of the deck, with the bottom hidden, and have a card picked.",
            ),
            Step(
                "Turn the deck over",
                "While they look at their card, lower your hand and turn the whole deck over.",
            ),
            Step(
                "The card goes back",
                "Keep the deck tightly squared. Have them push the card in face down.",
            ),
            Step("Turn it back", "Turn the deck over again under a flourish, or behind your back."),
            Step(
                "Spread the deck",
                "Spread the deck, keeping the last two cards covered. One card is face up.",
                Look("The spread", name, lambda random: [random.choice(others)], 1, reversed_cards),
            ),
            Step(
                "Reveal", "Name the card, and quietly right the two bottom cards as you gather up."
            ),
        )


class TwoPiles(Trick):
    about = trick_box(
        "two-piles",
        "Two piles",
        "A card is moved from one pile to another and shuffled in, and you find it at a glance.",
        "You need 52 cards, and a minute alone with them.",
        ("4C", "JH", "9D"),
    )

    def steps(self, state: State) -> Sequence[Step]:
        return (
            Step(
                "Diamonds and clubs",
                "In private, put the diamonds and clubs in one pile. Shuffle it, so that it looks "
                "mixed, and spread it face up.",
                _check_half("The first pile", "DC", "diamonds and clubs"),
            ),
            Step(
                "Hearts and spades",
                "Put it aside, face down. Shuffle the hearts and spades, and spread them.",
                _check_half("The second pile", "HS", "hearts and spades"),
            ),
            Step(
                "They move a card",
                "Set both piles down. With your back turned, have a card taken from either, "
                "remembered, and shuffled into the other.",
            ),
            Step(
                "Find the stranger",
                "Spread the pile that received it, face up. One card is of a suit that does not "
                "belong there.",
                Look("The spread", _find_stranger, _spread_with_stranger),
            ),
            Step("Reveal", "Take your time over the spread, then slide their card out."),
        )


def _named(card: Card, detail: str) -> Finding:
    return Finding(Banner(f"The {card.spoken}", detail, "good"), (Face(card, "hit"),), names=card)


def _find_stranger(cards: tuple[Card, ...]) -> Finding:
    piles = ([card for card in cards if card[-1] in suits] for suits in ("DC", "HS"))
    strangers, natives = sorted(piles, key=len)
    if len(strangers) == 1 and len(natives) > 1:
        kind = "diamonds and clubs" if natives[0][-1] in "DC" else "hearts and spades"
        return _named(strangers[0], f"It is the stranger among the {kind}.")
    if len(strangers) > 1:
        detail = "Only one card should have moved. Are both piles in view?"
        banner = Banner(f"{len(strangers)} strangers", detail, "warn")
        return Finding(banner, tuple(Face(card, "bad") for card in strangers), passed=False)
    banner = Banner("No stranger in view", "Spread the cards wider, or try the other pile.", "warn")
    return Finding(banner, passed=False)


def _spread_with_stranger(random: Random) -> list[Card]:
    home, away = random.sample(("DC", "HS"), 2)
    return random.sample((*_of_suits(home), random.choice(_of_suits(away))), _HALF + 1)
