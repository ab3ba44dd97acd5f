"""The box of Renjie poker: its rules page and set-up options."""

from companion.rules.engine.game import About, Section
from companion.rules.engine.inputs import Toggle
from companion.rules.games._hands import PUBLIC_CREDIT, SHOW_OUTS

ABOUT = About(
    id="renjie",
    name="Renjie poker",
    summary="Poker solitaire: name the cards you want, and the dealer gets all the others.",
    shelf="cards",
    players=(1, 1),
    uses=("cards",),
    emblem=("AS", "KS", "QS"),
    credit=PUBLIC_CREDIT,
    options=(Toggle("dealer-ties", "The dealer wins equal hands"), SHOW_OUTS),
    rules=(
        Section(
            "Play",
            (
                "Shuffle 52 cards and name any set of them: a suit, some ranks, single cards. "
                "Turn cards one at a time. A card that you named is yours; any other is the "
                "dealer's. Stop when you hold five.",
                "A dealer with fewer than eight cards then draws up to eight. The better "
                "five-card hand wins, and the dealer picks from all they hold, which may be 47.",
            ),
        ),
    ),
    rulings=(
        "You may name a new set each time that you get a card.",
        "A set must hold at least one card that is still in the deck.",
        "Equal hands tie. Option: the dealer wins them.",
        "If the deck runs out, the hands are compared as they are.",
    ),
)
