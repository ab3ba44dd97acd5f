"""The box of All the Queen's Men: its rules page and set-up options."""

from companion.rules.engine.display import Face, Row
from companion.rules.engine.game import About, Section
from companion.rules.engine.inputs import Toggle

ABOUT = About(
    id="queens-men",
    name="All the Queen's Men",
    summary="Kidnap the other courts by challenge or by cunning, and keep your queen.",
    shelf="cards",
    players=(2, 4),
    uses=("cards",),
    emblem=("JH", "QH", "KH"),
    credit="By Ilthit (2024).",
    options=(
        Toggle("aces-high", "Aces are high"),
        Toggle("discard-answers", "Number cards that answer are discarded"),
    ),
    rules=(
        Section(
            "Setting up",
            (
                "Pick a suit each and take its king, queen and jack. Put any other court cards "
                "away. Shuffle the 40 number cards with two jokers, and draw two each.",
            ),
        ),
        Section(
            "A round",
            (
                "Everyone starts a round with one court card face up: the king or the jack, and "
                "the queen only when both are gone. While three or more play, a king or jack that "
                "you kidnapped may stand in for her.",
                "Each player in turn then offers the next player a challenge or diplomacy.",
                "Lose your queen and you are out. Whoever holds all the queens wins.",
            ),
        ),
        Section(
            "A challenge",
            (
                "Lay down one or more number cards of a single suit. The defender needs a "
                "separate answer to each: a higher card in that suit, or any card in the "
                "defender's own suit. Against the defender's own suit, only higher cards work. "
                "The challenger's suit has no special power. A king or jack answers from the "
                "hand, never from the table.",
                "If every card is answered, the defender adds the attack to their hand. If not, "
                "you kidnap their face-up court card and discard the attack.",
            ),
            (
                Row("An attack on the player of hearts", (Face("4S"), Face("9S"))),
                Row("An answer", (Face("6S", note="higher"), Face("2H", note="own suit"))),
            ),
        ),
        Section(
            "Diplomacy",
            (
                "Either you both draw two cards, or you lend some cards for the other player's "
                "next challenge. If that challenge fails, the lent cards return to you and the "
                "defender does not get them.",
            ),
        ),
        Section(
            "Jokers",
            (
                "When you receive an offer, a joker turns it round: a challenge becomes diplomacy "
                "of the challenger's choosing, and diplomacy becomes a challenge. The joker is "
                "then shuffled into the deck.",
                "If the player who offered diplomacy has no cards, the joker kidnaps their "
                "face-up court card, when there is one, and is discarded.",
            ),
        ),
    ),
    rulings=(
        "Aces are low. Option: high, above the king.",
        "Only number cards attack. The queen never defends, and nor does a captive.",
        "A defender keeps the cards that answered. Option: the number cards are discarded.",
        "Lent cards only attack. Those that win are discarded, and unused ones go back.",
        "A joker may be played until the defence is shown. Its player keeps what it kidnaps.",
        "A hand of nothing but a joker counts as no cards.",
        "A player with no court card face up can be offered only diplomacy.",
        "A court card stays face up until it is kidnapped. One of your own that you win back "
        "returns to your hand.",
        "A player who goes out hands their captives to the captor, returns what they borrowed "
        "and discards their hand. Cards that they lent stay with the borrower.",
        "An empty deck is refilled from the discards.",
    ),
)
