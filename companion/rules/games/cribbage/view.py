"""What the table sees of cribbage: the board, and in the play the keys that peg."""

from companion.game import Key, Keys, PegBoard, Pegs, Tap, View
from companion.rules.games.cribbage.state import Side, State

_USUAL_POINTS = (1, 2, 3, 4, 5, 6)


def view(state: State) -> View:
    lanes = tuple(Pegs(state.names(side), side.score, side.before) for side in state.sides)
    board = (PegBoard(state.target, lanes),)
    if state.to_count:
        return View(f"Show {state.hand_name}", state.to_count[:1], board)
    keys = tuple(_keys(state, side) for side in state.sides_in)
    return View(f"{state.players[state.dealer]} deals. Peg the play", (), board, keys)


def _keys(state: State, side: Side) -> Keys:
    taps = (Tap("peg", {"player": str(side.seats[0]), "points": n}) for n in _USUAL_POINTS)
    return Keys(state.names(side), tuple(Key(str(tap.values["points"]), tap) for tap in taps))
