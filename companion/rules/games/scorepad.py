"""A plain scorepad, for any game that the companion does not referee."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.engine.display import Block, Counter, Grid, Player, Players, Text
from companion.rules.engine.game import (
    MAX_PLAYERS,
    About,
    Game,
    Move,
    Options,
    Outcome,
    Result,
    Seat,
    Section,
    View,
)
from companion.rules.engine.inputs import Choice, Number, Option, Prompt
from companion.rules.engine.words import counted, who_does

_LIMIT = 1_000_000_000
_ROUNDS_KEPT = 30


class State(Struct, frozen=True):
    players: tuple[str, ...]
    low_wins: bool
    target: int | None
    totals: tuple[int, ...]
    rounds: tuple[tuple[int, ...], ...] = ()
    """The latest few. The history has them all."""
    played: int = 0
    finished: bool = False

    @property
    def leaders(self) -> tuple[int, ...]:
        best = min(self.totals) if self.low_wins else max(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)


class Scorepad(Game[State]):
    about = About(
        id="scorepad",
        name="Scorepad",
        summary="Rounds and totals for any other game.",
        shelf="tools",
        players=(1, MAX_PLAYERS),
        uses=("cards", "dice"),
        emblem=("7D", "d6:4"),
        options=(
            Choice(
                "wins",
                "The winner has",
                (Option("high", "The highest total"), Option("low", "The lowest total")),
                default="high",
            ),
            Number("target", "Target", 1, optional=True, hint="Reaching it ends the game."),
        ),
        rules=(
            Section(
                "Keeping score",
                (
                    "Enter what each player scored in a round; a score may be negative. The game "
                    "ends after the round in which a total reaches the target, or when you end it.",
                ),
            ),
        ),
        rulings=(
            "When the lowest total wins, reaching the target still ends the game, as in Hearts.",
            "Players who share the best total all win. If everyone does, the game is drawn.",
        ),
    )
    state_type = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, options["wins"] == "low", options["target"], (0,) * len(players))

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        scores = tuple(
            Number(f"score-{index}", name, -_LIMIT, _LIMIT, default=0)
            for index, name in enumerate(state.players)
        )
        return (
            Prompt("round", f"Round {state.played + 1}", scores, submit="Add the round"),
            Prompt("finish", "End the game", minor=True),
        )

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action == "finish":
            text = f"The game ends after {counted(state.played, 'round')}."
            return replace(state, finished=True), Outcome(text)
        scores = tuple(move.number(f"score-{seat}") for seat in range(len(state.players)))
        totals = tuple(map(sum, zip(state.totals, scores, strict=True)))
        after = replace(
            state,
            totals=totals,
            rounds=(*state.rounds, scores)[-_ROUNDS_KEPT:],
            played=state.played + 1,
            finished=state.target is not None and max(totals) >= state.target,
        )
        each = (f"{name} {score}" for name, score in zip(state.players, scores, strict=True))
        return after, Outcome(f"Round {after.played}: {', '.join(each)}.")

    def view(self, state: State, seat: Seat) -> View:
        players = tuple(
            Player(index, name, (Counter("in all", state.totals[index]),))
            for index, name in enumerate(state.players)
        )
        goal = f"The {'lowest' if state.low_wins else 'highest'} total wins."
        if state.target is not None:
            goal += f" The game ends at {state.target}."
        blocks: tuple[Block, ...] = (Players(players), *_sheet(state), Text(goal))
        if result := self.result(state):
            return View(result.text, blocks=blocks)
        if len(state.leaders) == len(state.players):
            return View(f"Round {state.played + 1}", blocks=blocks)
        leaders = (state.players[leader] for leader in state.leaders)
        return View(who_does(leaders, "lead"), blocks=blocks)

    def result(self, state: State) -> Result | None:
        if not state.finished:
            return None
        best = state.totals[state.leaders[0]]
        if len(state.players) == 1:
            return Result(f"{state.players[0]} scores {best}", scores=state.totals)
        if len(state.leaders) == len(state.players):
            return Result(f"A draw at {best}", scores=state.totals)
        winners = who_does((state.players[seat] for seat in state.leaders), "win")
        return Result(f"{winners} with {best}", state.leaders, scores=state.totals)


def _sheet(state: State) -> tuple[Grid, ...]:
    earlier = state.played - len(state.rounds)
    rows = [
        (str(number), *map(str, scores)) for number, scores in enumerate(state.rounds, earlier + 1)
    ]
    if earlier:
        carried = (
            total - sum(scores[seat] for scores in state.rounds)
            for seat, total in enumerate(state.totals)
        )
        rows.insert(0, (f"1–{earlier}" if earlier > 1 else "1", *map(str, carried)))
    footer = ("Total", *map(str, state.totals))
    return (Grid("Rounds", ("Round", *state.players), tuple(rows), footer),) if rows else ()


GAMES = (Scorepad(),)
