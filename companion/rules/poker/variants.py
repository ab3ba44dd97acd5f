"""The poker variants, as data for the showdown engine and the dealer's guide."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from companion.errors import UnreadableError
from companion.pieces import DECK
from companion.pieces.parsing import quote, tidy


@dataclass(frozen=True, slots=True)
class Street:
    name: str
    guide: str
    places: tuple[int, ...] = ()
    """The places that it fills on each board."""
    discards: int = 0
    """How many hole cards each player gives up."""


def _streets(deal: str, flop: str = "", turn: str = "", where: str = "") -> tuple[Street, ...]:
    """The usual four streets. `flop` and `turn` say what is discarded after them."""
    return (
        Street("deal", deal),
        Street("flop", f"Turn up three cards{where}. Bet. {flop}".strip(), (0, 1, 2), bool(flop)),
        Street("turn", f"Turn up a fourth card{where}. Bet. {turn}".strip(), (3,), bool(turn)),
        Street("river", f"Turn up the fifth card{where}. Bet.", (4,)),
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Variant:
    id: str
    name: str
    summary: str
    hole: int
    """Cards dealt to each player."""
    streets: tuple[Street, ...]
    showdown: str
    rulings: tuple[str, ...] = ()
    emblem: tuple[str, ...] = ()
    boards: int = 1
    """Of several, the one with the lowest river is removed."""
    grid: bool = False
    """The board is 3×3, and each of its eight lines is three cards to play with."""
    omaha: bool = False
    """A hand is exactly two hole cards with exactly three from a board."""
    low: Literal["", "eight", "sum"] = ""
    """What the other half of the pot goes to."""
    magnet: bool = False
    empty_is_dead: bool = False
    shared: bool = False
    """One card lies between each two neighbours, and is a hole card for both."""
    passes_folds: bool = False
    exposed: bool = False
    """One hole card is known to everyone but its owner."""

    @property
    def board_size(self) -> int:
        return 9 if self.grid else 5

    @property
    def dealing_order(self) -> tuple[int, ...]:
        """A board's places, as the streets fill them."""
        return tuple(place for street in self.streets for place in street.places)

    @property
    def stages(self) -> tuple[int, ...]:
        """How many cards a board holds after each street."""
        return tuple(accumulate(len(street.places) for street in self.streets))

    @property
    def kept(self) -> int:
        """A player's own cards after the discards."""
        return self.hole - sum(street.discards for street in self.streets)

    @property
    def most_players(self) -> int:
        """As many as one deck can serve, with no burn cards."""
        common = (self.boards + self.magnet) * self.board_size
        return (len(DECK) - common) // (self.hole + self.shared)

    def with_options(self, scrotum: str = "board", empty_is_dead: bool = False) -> Variant:
        """This variant as a table has set it up. An option of another variant changes nothing."""
        if self.magnet:
            return replace(self, empty_is_dead=empty_is_dead)
        if self.passes_folds and scrotum == "omaha":
            return replace(self, omaha=True, showdown=_OMAHA)
        if self.passes_folds and scrotum == "no-board":
            showdown = "The best five of all the cards that a player holds."
            return replace(self, boards=0, streets=self.streets[:1], showdown=showdown)
        return self


_ANY_FIVE = "The best five of a player's hole cards and the board."
_OMAHA = "Exactly two hole cards play, with exactly three from the board."
_DISCARD = "Then each player discards one card face up."

_VARIANTS = (
    Variant(
        id="holdem",
        name="Hold'em",
        summary="Texas hold'em: two hole cards, five on the board, and the best five play.",
        hole=2,
        streets=_streets("Deal two cards each, face down. Bet."),
        showdown=_ANY_FIVE,
        emblem=("AH", "KH"),
    ),
    Variant(
        id="omaha",
        name="Omaha",
        summary="Four hole cards, of which exactly two play.",
        hole=4,
        omaha=True,
        streets=_streets("Deal four cards each, face down. Bet."),
        showdown=_OMAHA,
        emblem=("AS", "AD", "JS"),
    ),
    Variant(
        id="pineapple",
        name="Pineapple",
        summary="Hold'em with three hole cards, one of which goes after the flop.",
        hole=3,
        streets=_streets("Deal three cards each, face down. Bet.", flop=_DISCARD),
        showdown=_ANY_FIVE,
        emblem=("AS", "KS", "7D"),
    ),
    Variant(
        id="super-pineapple",
        name="Super Pineapple",
        summary="Start with four hole cards, and shed one after the flop and one after the turn.",
        hole=4,
        streets=_streets("Deal four cards each, face down. Bet.", flop=_DISCARD, turn=_DISCARD),
        showdown=_ANY_FIVE,
        emblem=("QH", "JH", "4C"),
    ),
    Variant(
        id="squid-game",
        name="Squid Game",
        summary="Omaha on three boards, and the lowest river takes its board with it.",
        hole=4,
        boards=3,
        omaha=True,
        streets=_streets(
            "Everyone antes. Deal four cards each, face down. Nobody bets before the flop.",
            where=" on each of the three boards",
        ),
        showdown="The board with the lowest river is removed, and each other board takes an equal "
        "share of the pot. On each, exactly two hole cards play with exactly three from the board.",
        rulings=(
            "An ace is the highest river. If two rivers tie for lowest, both boards go.",
            "If all three rivers tie, only the highest suit stays: ♠, then ♥, ♦, ♣.",
        ),
        emblem=("4S", "5H", "6D"),
    ),
    Variant(
        id="hi-lo",
        name="Hi-Lo",
        summary="Omaha, with half of the pot for the best low of eight or under.",
        hole=4,
        omaha=True,
        low="eight",
        streets=_streets("Deal four cards each, face down. Bet."),
        showdown="Half goes to the best high hand, and half to the best low: five different ranks "
        "of eight or under, with the ace low. Each is exactly two hole cards with three from the "
        "board. A pot or side pot in which nobody has a low goes wholly to its high.",
        emblem=("AD", "2C", "KH"),
    ),
    Variant(
        id="shared-cards",
        name="Shared Cards",
        summary="Omaha in which two of your four cards are also your neighbours'.",
        hole=2,
        omaha=True,
        shared=True,
        streets=_streets("Deal two cards each, and one between each two neighbours. Bet."),
        showdown="A player's hole cards are their own two and the two beside them. " + _OMAHA,
        rulings=(
            "A shared card stays when a neighbour folds.",
            "Two players share two cards, one on either side.",
        ),
        emblem=("9C", "9H", "9S"),
    ),
    Variant(
        id="scrotum",
        name="Scrotum",
        summary="Five cards each, and every folded hand is dealt out to those still in.",
        hole=5,
        passes_folds=True,
        streets=_streets("Deal five cards each, face down. Bet. Deal out each hand that folds."),
        showdown="The best five of all the cards that a player holds and the board.",
        rulings=(
            "A folded hand is dealt out one card at a time, starting on the folder's left.",
            "There is a usual board, and the best five of everything play. "
            "Options: Omaha, or no board.",
        ),
        emblem=("8S", "8D", "3H"),
    ),
    Variant(
        id="1-hidden",
        name="1 Hidden",
        summary="Hold'em in which everyone but you can see one of your two cards.",
        hole=2,
        exposed=True,
        streets=_streets(
            "Deal two cards each. Look at one; show the other to everyone but yourself. Bet."
        ),
        showdown=_ANY_FIVE,
        rulings=(
            "From the deal to the showdown no phone or screen shows the camera's picture, and no "
            "card is recorded, so that nobody can learn their own exposed card. Start each hand on "
            "the phone before dealing it.",
        ),
        emblem=("BACK", "AH"),
    ),
    Variant(
        id="tic-tac-toe",
        name="Tic Tac Toe",
        summary="A 3×3 board: play two hole cards with any row, column or diagonal.",
        hole=4,
        grid=True,
        omaha=True,
        streets=(
            Street("deal", "Deal four cards each, face down. Bet."),
            Street("flop", "Turn up the four corners of the grid. Bet.", (0, 2, 6, 8)),
            Street("turn", "Turn up the four edges. Bet.", (1, 3, 5, 7)),
            Street("river", "Turn up the centre. Bet.", (4,)),
        ),
        showdown="Exactly two hole cards play, with one of the grid's eight lines.",
        emblem=("3S", "3H", "3C"),
    ),
    Variant(
        id="magnet",
        name="Magnet",
        summary="A second board pulls cards out of your hand. The lowest sum left takes half.",
        hole=5,
        omaha=True,
        low="sum",
        magnet=True,
        streets=_streets(
            "Deal five cards each, face down. Bet. Whenever a rank shows on the magnet, lay your "
            "cards of that rank face up beside your hand: they are discarded.",
            where=" on the board and on the magnet",
        ),
        showdown="Cards whose rank is on the magnet are gone. Half goes to the best hand of "
        "exactly two hole cards with three from the board, and half to the lowest sum of the "
        "cards left, with an ace as 1 and a court card as 10.",
        rulings=(
            "A hand with no cards left sums to 0. Option: it is dead.",
            "Fewer than two cards cannot win the high. If nobody can, the low takes all.",
        ),
        emblem=("AC", "2D", "JS"),
    ),
    Variant(
        id="3-cards",
        name="3 Cards",
        summary="Hold'em with three hole cards, and you may play them all.",
        hole=3,
        streets=_streets("Deal three cards each, face down. Bet."),
        showdown="The best five of a player's hole cards and the board, using none to all three.",
        emblem=("10D", "JD", "QD"),
    ),
)
VARIANTS = {variant.id: variant for variant in _VARIANTS}


def find_variant(name: str) -> Variant:
    """By id or by name, in any case and with any spacing."""

    def squash(text: str) -> str:
        letters = re.sub(r"[\W_]", "", tidy(text)).removeprefix("texas")
        return letters.replace("one", "1").replace("three", "3")

    for variant in _VARIANTS:
        if squash(variant.id) == squash(name):
            return variant
    raise UnreadableError(f"{quote(name)} is not a variant. Choose from {', '.join(VARIANTS)}.")
