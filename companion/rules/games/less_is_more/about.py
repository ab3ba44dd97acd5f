"""The box of Less Is More: its rules page and set-up options."""

from companion.rules.engine.game import MAX_PLAYERS, About, Section
from companion.rules.engine.inputs import Choice, Number, Option, Toggle
from companion.rules.games._dice import V5_SETS
from companion.rules.v5 import MAX_POOL

ABOUT = About(
    id="less-is-more",
    name="Less Is More",
    summary="The lowest roll takes another die. Whoever ends with the most dice loses.",
    shelf="dice",
    players=(2, MAX_PLAYERS),
    uses=("dice",),
    emblem=("d6:1", "d6:5", "d6:3"),
    credit="By Ilthit (2024).",
    options=(
        Choice(
            "dice",
            "Dice",
            (Option("d6", "Six-sided"), Option("d10", "Ten-sided"), *V5_SETS),
            default="d6",
        ),
        Number(
            "supply",
            "Dice in the supply",
            most=MAX_POOL + MAX_PLAYERS // 2,
            optional=True,
            blank="auto",
            hint="Starting dice included; with V5 dice, the regular ones. Auto is two a player, "
            "and at least five.",
        ),
        Number("hunger", "Hunger dice in the supply", most=15, default=5, hint="V5 dice only."),
        Choice(
            "score",
            "A roll is worth",
            (Option("sum", "The sum of its dice"), Option("highest", "Its highest die")),
            default="sum",
        ),
        Toggle(
            "together",
            "Everyone rolls at once",
            hint="Each in their own part of the table. Otherwise in turn, in one spot.",
        ),
    ),
    rules=(
        Section(
            "Play",
            (
                "Put five or more dice in the middle, and take one each. Everybody rolls all the "
                "dice they hold. The lowest roll loses the round and takes one more die.",
                "The game stops when the last die is taken. The player with the most dice loses.",
            ),
        ),
        Section(
            "With V5 dice",
            (
                "A success scores 1, a success with stars or fangs scores 2, and any other face "
                "scores 0. This differs from V5's own count: a critical needs no partner here.",
                "A skull loses the round whatever the points. Among players with skulls, more "
                "skulls lose, and after that fewer points.",
                "Every second die that you take after your first is a Hunger die, while the "
                "supply has one.",
            ),
        ),
    ),
    rulings=(
        "A roll is the sum of its dice. Option: only the highest die counts.",
        "Players who tie for lowest roll all their dice again, until one loses.",
        "Players who share the most dice at the end all lose. If everyone holds the same number, "
        "the game is drawn.",
        "With V5 dice, Hunger dice are taken once the regular ones are gone.",
    ),
)
