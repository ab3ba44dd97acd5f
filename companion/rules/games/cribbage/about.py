"""The boxes of cribbage and of its hand counter."""

from companion.game import About, Choice, Grid, Option, Section, Toggle

_COUNTING = Section(
    "Counting a hand",
    ("A hand is four cards and the starter. The ace is low and counts 1; court cards count 10.",),
    (
        Grid(
            "",
            ("For", "Points"),
            (
                ("Each set of cards that adds up to 15", "2"),
                ("Each pair", "2"),
                ("Each longest run of three or more", "Its length"),
                ("Four of a suit in the hand, but not in the crib", "4"),
                ("Five of a suit", "5"),
                ("His nob: the jack of the starter's suit, in the hand", "1"),
            ),
        ),
    ),
)

CRIBBAGE = About(
    id="cribbage",
    name="Cribbage",
    summary="A peg board that counts each hand aloud.",
    shelf="cards",
    players=(2, 4),
    uses=("cards",),
    rules=(
        Section(
            "A deal",
            (
                "Two players get six cards each and lay two away to the dealer's crib. Three or "
                "four get five and lay one away; with three, one more comes from the deck. Then "
                "the starter is cut. If it is a jack, the dealer pegs 2.",
                "In the play, add cards in turn to a count of at most 31. Peg 2 for making 15 or "
                "31, and 1 for the last card short of 31. Peg 2, 6 or 12 for two, three or four "
                "alike in a row, and a run's length for a run. Tap these points in.",
                "In the show, each hand is counted from the dealer's left, and the crib last. Show "
                "them one at a time. The deal then passes on.",
            ),
        ),
        _COUNTING,
    ),
    rulings=(
        "The game ends the moment that a peg reaches the last hole, even in mid-count.",
        "The first player deals first. Partners sit opposite each other, and share their pegs.",
    ),
    options=(
        Choice("target", "Play to", (Option("121", "121"), Option("61", "61")), default="121"),
        Toggle("partners", "Four play as partners", default=True),
    ),
    emblem=("5H", "JS", "5C"),
)

COUNTER = About(
    id="cribbage-counter",
    name="Cribbage counter",
    summary="Show a hand and the starter, and hear it counted.",
    shelf="tools",
    players=(0, 0),
    uses=("cards",),
    rules=(_COUNTING,),
    options=(Toggle("crib", "It is the crib"),),
    emblem=("7S", "8H"),
)
