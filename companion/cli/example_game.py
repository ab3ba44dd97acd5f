"""Roll two dice in turn, and be the first to the target."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.game import (
    About,
    Banner,
    Counter,
    Game,
    IllegalMoveError,
    Labels,
    Move,
    Number,
    Options,
    Outcome,
    Pieces,
    Player,
    Players,
    Prompt,
    Result,
    Row,
    Seat,
    Section,
    View,
    Zone,
    faces,
    settle,
)

ROLL = Pieces("roll", "Two dice", "d6", (Zone("roll", "Two dice", expected=2, area="tray"),))


class State(Struct, frozen=True):
    players: tuple[str, ...]
    target: int
    totals: tuple[int, ...]
    turn: int = 0


def points(labels: Labels) -> int:
    if len(labels["roll"]) != 2:
        raise IllegalMoveError("A roll is two dice.")
    return sum(map(int, labels["roll"]))


class Race(Game[State]):
    state_type = State
    about = About(
        id="race",
        name="Race",
        summary="Roll two dice in turn, and be the first to the target.",
        shelf="dice",
        players=(2, 8),
        uses=("dice",),
        rules=(Section("Play", ("Add each roll to your total.",)),),
        options=(Number("target", "Target", least=10, most=200, default=30),),
        emblem=("d6:6", "d6:5"),
    )

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, options["target"], (0,) * len(players))

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return [Prompt("roll", "Roll", (ROLL,), seats=(state.turn,))]

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        rolled = settle(ROLL, move, points)  # asks if a die is missing or unsure
        totals = list(state.totals)
        totals[state.turn] += rolled
        text = f"{state.players[state.turn]} rolls {rolled}"
        outcome = Outcome(text, Banner(text), (Row("", faces(move.labels("roll")), "d6"),))
        return replace(state, totals=tuple(totals), turn=(state.turn + 1) % len(totals)), outcome

    def view(self, state: State, seat: Seat) -> View:
        players = tuple(
            Player(at, name, (Counter("points", state.totals[at]),))
            for at, name in enumerate(state.players)
        )
        return View(f"{state.players[state.turn]} rolls", (state.turn,), (Players(players),))

    def result(self, state: State) -> Result | None:
        best = state.totals.index(max(state.totals))
        if state.totals[best] < state.target:
            return None
        return Result(f"{state.players[best]} wins", (best,), scores=state.totals)


GAMES = (Race(),)
