"""The moves that Yacht offers."""

from companion.game import Choice, Option, Pieces, Prompt, Zone
from companion.rules.games.yacht.sheets import DICE, SHEETS, scores_for
from companion.rules.games.yacht.state import ROLLS, State


def dice_field(state: State) -> Pieces:
    held = tuple(map(str, state.dice))
    zone = Zone("dice", "All five dice", DICE, area="tray", held=held)
    return Pieces("dice", "The dice", "d6", (zone,))


def prompts(state: State) -> list[Prompt]:
    name, used = state.players[state.turn], state.scored[state.turn]
    turn, rule = f"{name}'s turn {len(used) + 1}", f"It is {name}'s turn."
    roll = Prompt(
        "roll",
        "Roll again" if state.rolls else f"{name}'s roll",
        (dice_field(state),),
        seats=(state.turn,),
        submit="These are the dice",
        rule=rule,
        subject=f"{turn}, roll {state.rolls + 1}",
    )
    if not state.rolls:
        return [roll]
    rows = tuple(
        Option(row, SHEETS[state.sheet][row].name, hint="used", disabled=True)
        if row in used
        else Option(row, SHEETS[state.sheet][row].name, hint=str(points))
        for row, points in scores_for(state.sheet, state.dice).items()
    )
    row = Choice("row", "Row", rows)
    score = Prompt("score", "Score a row", (row,), seats=(state.turn,), rule=rule, subject=turn)
    return [score, roll] if state.rolls < ROLLS else [score]
