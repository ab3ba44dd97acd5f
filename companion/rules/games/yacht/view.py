"""What the table sees of Yacht: the dice in hand, and the sheet."""

from collections.abc import Iterator

from companion.game import Block, Box, Face, Line, Row, ScoreSheet, Tap, View
from companion.rules.games.yacht.sheets import BONUS_FROM, SHEETS, bonus, upper_total
from companion.rules.games.yacht.state import ROLLS, State


def view(state: State) -> View:
    seat = None if state.is_over else state.turn
    sheet = ScoreSheet(state.players, tuple(_lines(state)), seat)
    if seat is None:
        return View("Every sheet is full", blocks=(sheet,))
    name = state.players[seat]
    if not state.rolls:
        return View(f"{name} rolls", (seat,), (sheet,))
    kept = (Face(str(die), note="kept") for die in state.kept)
    dice = (*kept, *(Face(str(die)) for die in state.thrown))
    blocks: tuple[Block, ...] = (Row("", dice, "d6", seat=seat), sheet)
    choice = "scores" if state.rolls == ROLLS else "scores or rolls"
    return View(f"Roll {state.rolls} of {ROLLS}: {name} {choice}", (seat,), blocks)


def _lines(state: State) -> Iterator[Line]:
    for row, category in SHEETS[state.sheet].items():
        boxes = [Box(str(own.get(row, ""))) for own in state.scored]
        if state.rolls and row not in state.scored[state.turn]:
            boxes[state.turn] = Box(str(category.score(state.dice)), Tap("score", {"row": row}))
        yield Line(category.name, tuple(boxes))
        if row == "sixes" and state.sheet == "13":
            earned = (
                Box(str(bonus(state.sheet, own) or f"{upper_total(own)} of {BONUS_FROM}"))
                for own in state.scored
            )
            yield Line("Bonus", tuple(earned), total=True)
    yield Line("Total", tuple(Box(str(total)) for total in state.totals), total=True)
