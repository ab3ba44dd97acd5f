"""The words that claims are made of, and typed text reduced to them."""

import re

from companion.pieces import rank_name
from companion.pieces.parsing import RANK_WORDS, SUIT_WORDS, tidy
from companion.rules.poker.claims import OF_A_KIND
from companion.rules.poker.ranking import Category

BY_COUNT = {count: category for category, count in OF_A_KIND.items()}
COUNTS = {"one": 1, "1": 1, "single": 1} | {
    word: count for count in range(2, 9) for word in (str(count), rank_name(count))
}
PLURALS = {f"{word}s": rank for word, rank in RANK_WORDS.items()} | {"sixes": 6, "6es": 6}
KINDS = {
    "highcard": Category.HIGH_CARD,
    "pair": Category.PAIR,
    "twopair": Category.TWO_PAIR,
    "set": Category.SET,
    "straight": Category.STRAIGHT,
    "flush": Category.FLUSH,
    "fullhouse": Category.FULL_HOUSE,
    "quad": Category.QUADS,
    "straightflush": Category.STRAIGHT_FLUSH,
} | {f"{word}ofakind": BY_COUNT[count] for word, count in COUNTS.items()}
LINKS = frozenset(
    {"an", "the", "of", "in", "with", "and", "to", "up", "from", "through", "high", "over", "top"}
    | {"including", "containing", "ending", "at", "on", "it", "full", "kicker"}
)

SIGN = "10|[2-9tjqka]"
_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_KIND = "|".join(KINDS)
_BEFORE = (
    "i|ive|ill|id|im|we|weve|lets|there|theres|its|is|are|have|got|say|call|claim|bid|bet|think|"
    "guess|reckon|raise( to)?|go(ing)?( with| for)?|how about|make it|um+|uh+|er+|hm+|ok|okay|"
    "well|so|then|maybe|just|at least|definitely"
)
_AFTER = "please|then|maybe|i (think|guess|say)|at least|somewhere|out there|on the table|for me"

_REWRITES = (
    (rf"\b({SIGN})['’`]s\b", lambda found: rank_name(RANK_WORDS[found[1]], plural=True)),
    (r"['’`]", ""),
    (r"[-–—_,.;:!?/()\"“”+]", " "),
    (r"&|\bplus\b", " and "),
    (r"([♠♥♦♣♤♡♢♧])", r"\1 "),
    (r"(?<=[a-z]{2})([♠♥♦♣♤♡♢♧])", r" \1"),
    (r"\b(\d) ?[x×] ?(10|\w+?)s?\b", r"\1 \2s"),
    (r"\b([2-8])([tjqka]s|aces|kings|queens|jacks)\b", r"\1 \2"),
    (r"\s+", " "),
    (rf"^ ?(({_BEFORE}) )+|( ({_AFTER}))+ ?$", ""),
    (r"\b(two|2) ?pairs?\b", "twopair"),
    (r"\b(one|1) pair\b|\bpairs\b", "pair"),
    (r"\bstraight ?flush\b", "straightflush"),
    (r"\broyal( straightflush| flush)?\b", "straightflush ace"),
    (r"\bsteel wheel\b", "straightflush five high"),
    (r"\bwheel( straight\b)?|\bace low straight\b", "straight five high"),
    (r"\bbroadway( straight\b)?", "straight ace"),
    (r"\bfull ?(house|boat)\b|\bboat\b", "fullhouse"),
    (r"\bhigh ?card\b", "highcard"),
    (r"\b(trips?|triples?|triplets?)\b", "set"),
    (r"\bquads\b", "quad"),
    (r"\b(\w+) of (a )?kind\b|\b(\d)oak\b", r"\1\3ofakind"),
    # Before a kind of hand or a suit, "a" is an article. "Flush with A spades" is the exception.
    (r"(flush (with )?)a (?=(spades|hearts|diamonds|clubs) ?$)", r"\1ace "),
    (rf"\ban? (?=({_KIND}|{_SUIT})( |$))", ""),
)
_CARD = re.compile(rf"({SIGN})([shdc])|(\w+)([♠♥♦♣♤♡♢♧])")


def claim_words(text: str) -> list[str]:
    """Without filler, with one word for each kind of hand, and `10h` as `10 of h`."""
    plain = tidy(text)
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    suited = "flush" in plain  # only there is `9s` the nine of spades
    words = []
    for word in plain.split():
        card = _CARD.fullmatch(word)
        if card and (suited or word not in PLURALS):
            words += [card[1] or card[3], "of", card[2] or card[4]]
        elif re.fullmatch(f"({SIGN}){{2,8}}", word) and word not in LINKS:
            words += [f"#{sign}" for sign in re.findall(SIGN, word)]  # run together: never a count
        else:
            words.append(word)
    return words


def rank_of(word: str) -> int | None:
    """The rank that a word names in the singular."""
    return RANK_WORDS.get(word.removeprefix("#"))


def is_known(word: str) -> bool:
    return bool(rank_of(word)) or any(
        word in known for known in (COUNTS, PLURALS, KINDS, LINKS, SUIT_WORDS)
    )
