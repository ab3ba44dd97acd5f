"""The box of Draw: its rules page and set-up options."""

from companion.rules.engine.game import About, Section
from companion.rules.engine.inputs import Choice, Option
from companion.rules.games._hands import PUBLIC_CREDIT, SHOW_OUTS

ABOUT = About(
    id="draw",
    name="Draw",
    summary="A duel with a deck each: the worse poker hand draws again, or gives up a point.",
    shelf="cards",
    players=(2, 2),
    uses=("cards",),
    emblem=("9H", "9H", "JOKER"),
    credit=PUBLIC_CREDIT,
    options=(
        Choice(
            "variant",
            "Variant",
            (
                Option("classic", "Classic", hint="Jokers; first to six points"),
                Option("a", "Variant A", hint="Look at three, play one; first to five"),
                Option("b", "Variant B", hint="Look at three, play up to three; first to five"),
            ),
            default="classic",
        ),
        SHOW_OUTS,
    ),
    rules=(
        Section(
            "Play",
            (
                "Each player shuffles a deck of their own, with two jokers, and turns the top "
                "card. With two decks, the same card can lie on both sides.",
                "Whoever shows the worse poker hand chooses: turn another card, or fold. Folding "
                "gives the opponent a point; both hands are put aside for good, and each player "
                "turns a new card. While the hands are equal, both players draw.",
                "Straights, flushes and full houses need five cards.",
                "You win at six points, or when your opponent runs out of cards.",
            ),
        ),
        Section(
            "Variants",
            (
                "Variant A is played to five points without jokers. To draw, look at three cards, "
                "play one, and put the others on your side pile. When your deck is used up, "
                "shuffle the side pile to make a new one.",
                "Variant B is the same, but you may play one, two or all three.",
            ),
        ),
    ),
    rulings=(
        "Jokers are wild, and five of a kind beats every other hand.",
        "The best five cards count. A hand that lacks a kicker loses to one that has any.",
        "You run out when you must turn a card and have none. If both players do, it is a draw.",
        "In the variants the opening card is the top one, without looking at three.",
        "A deck too short for a look is made up to three from the shuffled side pile.",
    ),
)
