"""Cards and dice as people type them."""

import re
import unicodedata

from companion.errors import UnreadableError
from companion.pieces.cards import JOKER, RANKS, Card, Suit, rank_name, rank_sign
from companion.pieces.dice import V5Face

MAX_TEXT = 4000
"""Two whole decks, spelled out in words, fit."""

RANK_WORDS = (
    {rank_name(rank): rank for rank in RANKS}
    | {rank_sign(rank).lower(): rank for rank in RANKS}
    | {"t": 10, "deuce": 2, "trey": 3}
)
SUIT_WORDS = {
    word: suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for word in (suit.plural, suit.singular, suit.lower(), suit.sign, outline)
}

_GAP = r"[\s,;/|+&.\[\]()'\"_-]"
_RANK = "|".join(sorted(RANK_WORDS, key=len, reverse=True))
_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_BETWEEN_CARDS = re.compile(rf"(?:{_GAP}|(?:and|the|an)\b|a (?=(?:\w\w+|\d) of |joker))*")
_CARD = re.compile(
    rf"(?P<joker>(?:(?P<count>[1-4]|two|three|four) (?=jokers))?"
    rf"(?:(?:red|black|public)[ -])?(?:jokers?|jkr?|wild|\*|🃏))"
    rf"|(?P<rank>{_RANK})(?:(?:[ _-]?of[ _-]?| )(?=(?:{_SUIT})(?![a-z])))?(?P<suit>{_SUIT})"
    rf"|(?P<sign>[♠♥♦♣♤♡♢♧]) ?(?P<after>{_RANK})"
)
_NUMBER_WORDS = {rank_name(number): number for number in range(2, 11)} | {"one": 1}
_V5_WORDS = {
    **dict.fromkeys(("blank", "fail", "failure"), 2),
    **dict.fromkeys(("success", "ankh"), 6),
    **dict.fromkeys(("critical", "crit"), 10),
    "skull": 1,
}


def tidy(text: str) -> str:
    """Lower case, single spaces, and none of the invisible marks that phone keyboards add."""
    if len(text) > MAX_TEXT:
        raise UnreadableError(f"That text is too long: the limit is {MAX_TEXT} characters.")
    plain = unicodedata.normalize("NFKC", text).casefold().replace("❤", "♥")
    return " ".join(re.sub("[\ufe0e\ufe0f\u200b-\u200f\ufeff]", "", plain).split())


def quote(text: str) -> str:
    """Typed text made fit for a one-line message."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return f"'{printable}{'...' if len(text) > 40 else ''}'"


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read `Th, 10♥ ten of hearts AsKd joker`. Repeats are kept; empty text is no cards."""
    words = tidy(text)
    cards: list[Card] = []
    at = 0
    while (at := _skip_gap(words, at)) < len(words):
        found = _CARD.match(words, at)
        if found is None:
            raise UnreadableError(
                f"{quote(_word_at(text, words, at))} is not a card. "
                "Write a rank and a suit, such as 10H, Ks or ace of clubs, or JOKER."
            )
        if found["joker"]:
            count = found["count"] or "1"
            cards += [JOKER] * (_NUMBER_WORDS.get(count) or int(count))
        else:
            rank, suit = found["rank"] or found["after"], found["suit"] or found["sign"]
            cards.append(Card.of(RANK_WORDS[rank], SUIT_WORDS[suit]))
        at = found.end()
    return tuple(cards)


def parse_card(text: str) -> Card:
    """Read exactly one card."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise UnreadableError(f"Expected one card, but {quote(text)} names {len(cards)}.")
    return cards[0]


def parse_dice(text: str, sides: int) -> tuple[int, ...]:
    """Read `10, 6 three`. On a d10, 0 means ten."""
    return tuple(_number(word, sides) for word in _dice_words(text))


def parse_v5(text: str, hunger: bool = False) -> tuple[V5Face, ...]:
    """Read V5 dice as numbers or as face names. With `hunger`, all are Hunger dice."""
    faces = []
    for word in _dice_words(re.sub(r"hunger[ _]", "hunger-", tidy(text))):
        name = word.removeprefix("hunger-")
        number = _V5_WORDS.get(name) or _number(name, 10)
        faces.append(V5Face.of(number, hunger or name != word or name == "skull"))
    return tuple(faces)


def _skip_gap(words: str, at: int) -> int:
    gap = _BETWEEN_CARDS.match(words, at)
    return gap.end() if gap else at


def _word_at(text: str, words: str, at: int) -> str:
    """The whole word around a position, in the case in which it was typed."""
    word = re.split(r"[\s,;]", words[:at])[-1] + re.split(r"[\s,;]", words[at:])[0]
    if spelled := re.match(r"[^\s,;]*( of [^\s,;]+)", words[at:]):
        word += spelled[1]
    typed = re.search(re.escape(word), text, re.IGNORECASE)
    return typed[0] if typed else word


def _dice_words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;+/|\[\]()]+", tidy(text)) if word not in ("", "and")]


def _number(word: str, sides: int) -> int:
    number = int(word) if re.fullmatch("-?[0-9]{1,6}", word) else _NUMBER_WORDS.get(word)
    if number is None:
        raise UnreadableError(f"{quote(word)} is not a face of a die. Write numbers, as in 6 3 1.")
    if number == 0 and sides == 10:
        return 10
    if not 1 <= number <= sides:
        raise UnreadableError(f"A d{sides} cannot show {number}: its faces are 1 to {sides}.")
    return number
