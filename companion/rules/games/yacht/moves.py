"""What a roll and a score do in Yacht."""

from msgspec.structs import replace

from companion.game import Banner, IllegalMoveError, Move, Outcome, Row, faces, settle
from companion.rules.games.yacht.prompts import dice_field
from companion.rules.games.yacht.sheets import BONUS, SHEETS, bonus, five_dice
from companion.rules.games.yacht.state import State


def roll(state: State, move: Move) -> tuple[State, Outcome]:
    dice = settle(dice_field(state), move, lambda read: five_dice(read["dice"]), anything=True)
    kept, thrown = (
        tuple(sorted(int(die.label) for die in move.pieces["dice"] if die.kept == wanted))
        for wanted in (True, False)
    )
    text = f"{state.players[state.turn]} rolls {_shown(thrown or dice)}"
    if kept and thrown:
        text += f", keeping {_shown(kept)}"
    return replace(state, rolls=state.rolls + 1, kept=kept, thrown=thrown), Outcome(text)


def score(state: State, move: Move) -> tuple[State, Outcome]:
    seat, row = state.turn, move.text("row")
    name, category, before = state.players[seat], SHEETS[state.sheet][row], state.scored[seat]
    if row in before:
        raise IllegalMoveError(f"{name} has used {category.name} already, for {before[row]}.")
    points = category.score(state.dice)
    own = {**before, row: points}
    scored = (*state.scored[:seat], own, *state.scored[seat + 1 :])
    earned = bonus(state.sheet, own) > bonus(state.sheet, before)
    detail = category.name + f", and the bonus of {BONUS}" * earned
    banner = Banner(f"{name} scores {points}", detail, "good" if points else "plain")
    dice = Row("", faces(sorted(state.dice)), "d6", seat=seat)
    after = replace(state, scored=scored, rolls=0, kept=(), thrown=())
    return after, Outcome(f"{banner.text}: {detail}", banner, (dice,))


def _shown(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
