"""What pegging and counting do in cribbage."""

from msgspec.structs import replace

from companion.game import Banner, IllegalMoveError, Move, Outcome
from companion.rules.games.cribbage.prompts import cards_field
from companion.rules.games.cribbage.showing import count_shown
from companion.rules.games.cribbage.state import State

_IMPOSSIBLE = (19, 25, 26, 27)


def peg(state: State, move: Move) -> tuple[State, Outcome]:
    seat, points = move.number("player"), move.number("points")
    text = f"{points} for {state.names(state.side_of(seat))}"
    return _pegged(state, seat, points), Outcome(text)


def show(state: State, move: Move) -> tuple[State, Outcome]:
    to_count = (*state.round_the_table, state.dealer)
    return replace(state, to_count=to_count), Outcome("The play is over")


def hand(state: State, move: Move) -> tuple[State, Outcome]:
    shown = count_shown(cards_field(state), move, state.is_crib, state.starter, state.seen)
    text = f"{state.hand_name} scores {shown.points}"
    state = replace(state, starter=shown.starter, seen=(*state.seen, *shown.hand))
    banner = Banner(text, f"{shown.words}.")
    return _counted(state, shown.points), Outcome(text, banner, shown.evidence)


def own_count(state: State, move: Move) -> tuple[State, Outcome]:
    if (points := move.number("points")) in _IMPOSSIBLE:
        raise IllegalMoveError(f"No hand scores {points}. For a hand with nothing, peg 0.")
    text = f"{state.hand_name} scores {points}"
    return _counted(state, points), Outcome(text, Banner(text))


def next_deal(state: State) -> State:
    dealer = state.round_the_table[0]
    return replace(state, dealer=dealer, deal=state.deal + 1, to_count=(), starter=None, seen=())


def _counted(state: State, points: int) -> State:
    state = replace(_pegged(state, state.to_count[0], points), to_count=state.to_count[1:])
    return state if state.to_count else next_deal(state)


def _pegged(state: State, seat: int, points: int) -> State:
    old = state.side_of(seat)
    new = replace(old, score=min(state.target, old.score + points), before=old.score)
    sides = tuple(new if side is old and points else side for side in state.sides)
    return replace(state, sides=sides)
