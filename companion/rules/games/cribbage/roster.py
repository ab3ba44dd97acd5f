"""How cribbage ends: at the last hole, by conceding, or as it stands."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.game import Result, Roster, best_of, who_does
from companion.rules.games.cribbage.moves import next_deal
from companion.rules.games.cribbage.state import State


def result(state: State) -> Result | None:
    left = state.sides_in
    won = next((side for side in left if side.score >= state.target or len(left) == 1), None)
    if won is None:
        return None
    text = who_does((state.players[seat] for seat in won.seats), "win")
    second = max(side.score for side in state.sides if side is not won)
    text += " by concession" if len(left) == 1 else f", {won.score} to {second}"
    return Result(text, won.seats, scores=_scores(state))


def _scores(state: State) -> tuple[int, ...]:
    return tuple(state.side_of(seat).score for seat in range(len(state.players)))


class CribbageRoster(Roster[State]):
    def standing(self, state: State) -> Result:
        return best_of(state.players, _scores(state), self.playing(state, len(state.players)))

    def playing(self, state: State, players: int) -> Sequence[int]:
        return sorted(state.round_the_table)

    def mid_round(self, state: State) -> bool:
        return bool(state.to_count) and len(state.sides_in) > 2

    def concede(self, state: State, seat: int) -> State:
        """A partner concedes for both."""
        state = replace(state, gone=(*state.gone, *state.side_of(seat).seats))
        return next_deal(state) if state.dealer in state.gone else state
