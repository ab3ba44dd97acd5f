"""Yacht's box: its rules page and its choice of sheet."""

from companion.game import About, Choice, Grid, Option, Section
from companion.rules.games.yacht.sheets import BONUS, BONUS_FROM, SHEETS


def _rows(sheet: str) -> tuple[Grid]:
    rows = tuple((each.name, each.rule) for each in SHEETS[sheet].values())
    return (Grid("", ("Row", "Scores"), rows),)


ABOUT = About(
    id="yacht",
    name="Yacht",
    summary="Five dice, three rolls, and a sheet to fill. The camera follows what you keep.",
    shelf="dice",
    players=(1, 30),
    uses=("dice",),
    rules=(
        Section(
            "A turn",
            (
                "Roll five dice up to three times, keeping any that you like between rolls. Then "
                "score one row that you have not used, at 0 if the dice do not fit it.",
                "When every sheet is full, the highest total wins.",
                "Under the camera, leave the dice that you keep in view: where they lie, or to one "
                "side. With no camera, tap in only the five that you end with.",
            ),
        ),
        Section("The 12-row sheet", (), _rows("12")),
        Section(
            "The 13-row sheet",
            (f"{BONUS_FROM} or more in ones to sixes earns {BONUS} extra.",),
            _rows("13"),
        ),
    ),
    rulings=(
        "Five alike counts as four of a kind, but not as a full house.",
        "A second yacht earns nothing extra.",
        "A newcomer starts with an empty sheet, and takes turn after turn to catch up. So does "
        "someone who comes back.",
    ),
    options=(
        Choice(
            "sheet",
            "Score sheet",
            (Option("12", "12 rows"), Option("13", "13 rows, with a bonus")),
            default="12",
        ),
    ),
    emblem=("d6:5", "d6:5", "d6:5"),
)
