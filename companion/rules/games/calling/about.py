"""The boxes of Bluff and High Hand: their rules in words, rulings and options."""

from companion.rules.engine.display import Grid, Steps
from companion.rules.engine.game import About, Section
from companion.rules.engine.inputs import Toggle
from companion.rules.games._hands import PUBLIC_CREDIT
from companion.rules.poker.ladders import Ladder, bluff_ladder, high_hand_ladder

CLAIMS = Section(
    "Claims",
    ("A claim names its cards and has no kickers. Jokers are wild.",),
    (
        Grid(
            "",
            ("Claim", "Is made by", "Compared by"),
            (
                ("High card, pair, set, quads and up", "That many of the rank, or more", "Rank"),
                ("Two pair", "Two of each rank", "Higher pair, then lower"),
                ("Full house", "Three of the first, two of the second", "The three, then the two"),
                ("Straight", "Five ranks in a row, down from the named one", "Top card"),
                ("Flush", "Five of the suit, with the named card among them", "The named card"),
                ("Straight flush", "Five in a row in the suit", "Top card"),
            ),
        ),
    ),
)
_ROUND = (
    "Look at your own cards. In turn, claim that a poker hand can be found among all the cards "
    "dealt, yours and everyone else's. Each claim must be higher than the last."
)
_CHALLENGE = (
    "On a challenge all cards are turned up. If the claim can be made the challenger loses; if "
    "not, the claimant does."
)
_PHONE = Section(
    "On the phone",
    (
        "Call aloud, look at the cards, and tap who lost. That is the whole round.",
        "Show the cards to the camera first, and the phones list the best hand of each kind.",
        "For a ruling, enter the challenged claim, or every claim. With no camera, tap in just "
        "the cards that matter to it.",
    ),
)
_RULINGS = (
    "The dealer calls first, and the last player in wins.",
    "If the loser is out, the next player still in deals.",
    "Suits never rank, so the same claim in another suit is not higher.",
    "A-2-3-4-5 is the lowest straight, and none wraps round the ace.",
    "A joker may stand for any card, the named one too. Each joker fills one place.",
    "A public joker is shuffled in and can be told from its back, so it counts only when dealt. "
    "Option: it lies face up and always counts. Any odd-looking card will do: add it with a tap.",
    "If a deal needs more cards than the deck has, players who are out are dealt short first, "
    "then those with the most cards.",
)
_FACE_UP = Toggle("face_up", "Public jokers lie face up", hint="They always count.")
_ODDS = Toggle("odds", "Show the odds", hint="After a challenge: how likely the claim was.")


def _order(ladder: Ladder) -> Section:
    steps = tuple(category.spoken.capitalize() for category in ladder.categories)
    return Section("Order of claims", blocks=(Steps("From low to high", steps),))


BLUFF = About(
    id="bluff",
    name="Bluff",
    summary="Claim ever higher poker hands among everyone's cards, until someone calls your bluff.",
    shelf="cards",
    players=(2, 20),
    uses=("cards",),
    rules=(
        Section(
            "Setting up",
            (
                "Use 52 cards, two jokers and one public joker. Everyone starts with two chips, "
                "and is dealt one card for each chip. It is best with four or more players.",
            ),
        ),
        Section("A round", (_ROUND, "On your turn you may challenge instead. " + _CHALLENGE)),
        Section(
            "Losing",
            (
                "The loser gains a chip and deals next. Lose with eight chips and you are out, "
                "but your eight cards are still dealt and still count.",
            ),
        ),
        _order(bluff_ladder()),
        CLAIMS,
        _PHONE,
    ),
    rulings=(
        *_RULINGS,
        "High-card claims are allowed. Option: a pair or better.",
        "A flush is above a set. Option: below it.",
    ),
    options=(
        Toggle("pair_or_better", "Pair or better", hint="No high-card claims."),
        Toggle("flush_below_set", "Flush below set"),
        _FACE_UP,
        _ODDS,
    ),
    credit=PUBLIC_CREDIT,
    emblem=("KS", "KH", "JOKER"),
)

HIGH_HAND = About(
    id="high-hand",
    name="High Hand",
    summary="Bluff's bigger cousin: more cards, four jokers, and anyone may challenge at any time.",
    shelf="cards",
    players=(2, 13),
    uses=("cards",),
    rules=(
        Section(
            "Setting up",
            (
                "Use 52 cards, two jokers and two public jokers. Everyone starts with no chips, "
                "and is dealt four cards, plus one for each chip.",
            ),
        ),
        Section("A round", (_ROUND, "Anyone still in may challenge at any time. " + _CHALLENGE)),
        Section("Losing", ("The loser gains a chip. Lose with four chips and you are out.",)),
        _order(high_hand_ladder()),
        CLAIMS,
        _PHONE,
    ),
    rulings=(
        "The loser starts the next round.",
        "A player who is out is no longer dealt.",
        *_RULINGS,
    ),
    options=(_FACE_UP, _ODDS),
    credit=PUBLIC_CREDIT,
    emblem=("AS", "JOKER", "AD"),
)
