"""The box of the V5 evening: its rules page and set-up options."""

from companion.rules.engine.display import Face, Grid, Row
from companion.rules.engine.game import MAX_PLAYERS, About, Section
from companion.rules.engine.inputs import Choice, Number, Words
from companion.rules.games._dice import V5_SETS
from companion.rules.v5 import MAX_HUNGER

ABOUT = About(
    id="v5",
    name="V5 roll counter",
    summary="Counts Vampire: The Masquerade rolls as they land, and keeps the characters.",
    shelf="dice",
    players=(1, MAX_PLAYERS),
    uses=("dice",),
    emblem=("v5:critical", "v5:hunger-skull"),
    credit="Vampire: The Masquerade belongs to Paradox Interactive. This counter is unofficial.",
    options=(
        Choice("dice", "Dice", V5_SETS, default="v5"),
        Number("hunger", "Hunger at the start", most=MAX_HUNGER, default=1),
        Words(
            "chronicle",
            "Chronicle",
            hint="Its characters go on from their last evening. Leave it empty for a one-off.",
            suggestions=("Our chronicle",),
        ),
    ),
    series="chronicle",
    rules=(
        Section(
            "The pool",
            (
                "Roll your pool with one regular die swapped for a Hunger die for each point of "
                "Hunger. A pool smaller than your Hunger is all Hunger dice.",
            ),
            (
                Grid(
                    "Faces",
                    ("d10", "Regular", "Hunger"),
                    (
                        ("1", "blank", "skull"),
                        ("2–5", "blank", "blank"),
                        ("6–9", "success", "success"),
                        ("10", "critical (stars)", "critical (fangs)"),
                    ),
                ),
            ),
        ),
        Section(
            "The count",
            (
                "Every die at 6 or more is one success, and every two tens add two more, whatever "
                "their colours. Reach the difficulty to win; the margin is what is left over. "
                "A roll with no success never wins, even at difficulty 0.",
                "A win with at least two tens is a critical. It is messy if even one ten of the "
                "roll is on a Hunger die.",
                "A failed roll that shows a skull is a bestial failure, however many successes "
                "it has. One with neither a success nor a skull is a total failure.",
            ),
            (
                Row(
                    "Five successes, messy if they win",
                    (
                        Face("critical", "hit"),
                        Face("hunger-critical", "hit"),
                        Face("success"),
                        Face("blank", "dim"),
                    ),
                    "v5",
                ),
            ),
        ),
        Section(
            "Willpower and Rouse checks",
            (
                "For 1 Willpower, reroll one to three regular dice, once for a roll. Hunger dice "
                "stay. The new faces are counted against the same difficulty.",
                "A Rouse check is one die, and passes on 6 or more. A failed check adds one "
                "Hunger, up to 5. Where you may reroll it, failing twice still adds only one.",
                "Several checks take one die each. For an Oblivion power, a 1 or a 10 also gives a "
                "Stain, and after a reroll you pick which die stands.",
                "At Hunger 5 a check is made only when forced. Hunger stays, and a Hunger frenzy "
                "test at difficulty 4 is due.",
            ),
        ),
        Section(
            "Other rolls",
            (
                "In a contest the other side's successes are the difficulty, so the acting side "
                "wins a tie. Either side can be messy or bestial, and can spend Willpower.",
                "A Blood Surge adds 1 die at Blood Potency 0, 2 at 1 or 2, and so on up to 6. It "
                "costs a Rouse check, whose Hunger comes after the roll.",
                "Frenzy is resisted with unspent Willpower and a third of Humanity, rounded down. "
                "A win costs the turn, and a critical costs nothing.",
                "Remorse takes 10 dice less Humanity and Stains, and at least one. With no "
                "success, Humanity falls by one. The Stains clear either way.",
                "Frenzy and Remorse have no Hunger dice and no reroll. Mortals and ghouls never "
                "roll Hunger dice. Any pool can be changed.",
            ),
        ),
    ),
    rulings=(
        "With no difficulty, the counter gives the successes and says what the roll may become.",
        "A roll with no success fails even when no difficulty was given.",
        "Hunger dice that do not match the player's Hunger get a warning and are still counted, "
        "as some rolls are made without them.",
        "Willpower is counted only once its rating is on the sheet. With none left, there is no "
        "reroll.",
        "Checks that would take Hunger past 5 leave it there, and a Hunger frenzy test is due.",
        "After an Oblivion reroll the die that passes stands, until the player picks the other.",
    ),
)
