"""A plain scorepad, for any game that the companion does not referee."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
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
from companion.rules.engine.inputs import Choice, Field, Number, Option, Part, Prompt, Words
from companion.rules.engine.roster import Absence, OpenRoster
from companion.rules.engine.words import counted, who_does

_LIMIT = 1_000_000_000
_ROUNDS_KEPT = 30


class State(Struct, frozen=True):
    """Scores are kept by side: a team, or without teams a seat."""

    players: tuple[str, ...]
    low_wins: bool
    target: int | None
    totals: tuple[int, ...]
    rounds: tuple[tuple[int | None, ...], ...] = ()
    """The latest few. The history has them all. A side that was away has None."""
    played: int = 0
    finished: bool = False
    title: str = ""
    teams: tuple[int, ...] = ()
    """Each seat's team, if there are teams."""
    away: dict[int, Absence] = {}

    def side_of(self, seat: int) -> int:
        return self.teams[seat] if self.teams else seat

    def members(self, side: int) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if self.side_of(seat) == side)

    def name(self, side: int) -> str:
        return " & ".join(self.players[seat] for seat in self.members(side))

    @property
    def sides(self) -> tuple[int, ...]:
        """Those with someone at the table."""
        here = (seat for seat in range(len(self.players)) if seat not in self.away)
        return tuple(sorted(set(map(self.side_of, here))))

    @property
    def leaders(self) -> tuple[int, ...]:
        best = (min if self.low_wins else max)(self.totals[side] for side in self.sides)
        return tuple(side for side in self.sides if self.totals[side] == best)


class _Roster(OpenRoster[State]):
    def newcomer(self, state: State) -> tuple[Field, ...]:
        if not state.teams:
            return (Number("total", "Starts with", -_LIMIT, _LIMIT, default=0),)
        sides = range(len(state.totals))
        smallest = min(sides, key=lambda side: len(state.members(side)))
        teams = tuple(Option(str(side), state.name(side)) for side in sides)
        return (Choice("team", "Joins", teams, str(smallest)),)

    def join(self, state: State, move: Move) -> State:
        if state.teams:
            return replace(state, teams=(*state.teams, move.number("team")))
        rounds = tuple((*scores, None) for scores in state.rounds)
        return replace(state, totals=(*state.totals, move.number("total")), rounds=rounds)

    def standing(self, state: State) -> Result:
        return _standing(state)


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
            Words("title", "The game", hint="Hearts, Skyjo, darts… It names the sheet."),
            Choice(
                "wins",
                "The winner has",
                (Option("high", "The highest total"), Option("low", "The lowest total")),
                default="high",
            ),
            Number("target", "Target", -_LIMIT, optional=True, hint="Reaching it ends the game."),
            Number(
                "teams",
                "Teams",
                2,
                MAX_PLAYERS // 2,
                optional=True,
                hint="Dealt out in the order above: with two, the first and third play together.",
            ),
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
            "A negative target is reached by falling to it.",
            "Someone who has left is skipped, and neither wins nor loses. A team plays on.",
            "Players who share the best total all win. If everyone does, the game is drawn.",
        ),
    )
    state_type = State
    roster = _Roster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        sides, target = options["teams"] or len(players), options["target"]
        if sides > len(players):
            raise IllegalMoveError(f"{sides} teams need at least {sides} players.")
        if target == 0:
            raise IllegalMoveError("Everyone starts at 0, so that cannot be the target.")
        teams = tuple(seat % sides for seat in range(len(players))) if options["teams"] else ()
        title = options["title"].strip()
        return State(
            players, options["wins"] == "low", target, (0,) * sides, title=title, teams=teams
        )

    def title(self, state: State) -> str:
        return state.title or self.about.name

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        number = state.played + 1
        scores = tuple(
            Number(f"score-{side}", state.name(side), -_LIMIT, _LIMIT, default=0)
            for side in state.sides
        )
        parts = tuple(Part(f"score-{side}", state.members(side)) for side in state.sides)
        return (
            Prompt(
                "round",
                f"Round {number}",
                scores,
                submit="Add the round",
                subject=f"round {number}",
                parts=parts,
            ),
            Prompt("finish", "End the game", minor=True, confirm="End the game, for everyone?"),
        )

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action == "finish":
            text = f"The game ends after {counted(state.played, 'round')}."
            return replace(state, finished=True), Outcome(text)
        scores = tuple(move.optional_number(f"score-{side}") for side in range(len(state.totals)))
        totals = tuple(a + (b or 0) for a, b in zip(state.totals, scores, strict=True))
        target = state.target
        after = replace(
            state,
            totals=totals,
            rounds=(*state.rounds, scores)[-_ROUNDS_KEPT:],
            played=state.played + 1,
            finished=bool(target and any(totals[side] / target >= 1 for side in state.sides)),
        )
        each = (f"{state.name(side)} {scores[side]}" for side in state.sides)
        return after, Outcome(f"Round {after.played}: {', '.join(each)}.")

    def view(self, state: State, seat: Seat) -> View:
        players = tuple(
            Player(
                at,
                name,
                (Counter("in all", state.totals[state.side_of(at)]),),
                f"Team {state.teams[at] + 1}" if state.teams else "",
            )
            for at, name in enumerate(state.players)
        )
        goal = f"The {'lowest' if state.low_wins else 'highest'} total wins."
        if state.target is not None:
            goal += f" The game ends at {state.target}."
        blocks: tuple[Block, ...] = (Players(players), *_sheet(state), Text(goal))
        if result := self.result(state):
            return View(result.text, blocks=blocks)
        if state.leaders == state.sides:
            return View(f"Round {state.played + 1}", blocks=blocks)
        return View(who_does(_names(state, state.leaders), "lead"), blocks=blocks)

    def result(self, state: State) -> Result | None:
        return _standing(state) if state.finished else None


def _names(state: State, sides: Sequence[int]) -> list[str]:
    return [state.players[seat] for side in sides for seat in state.members(side)]


def _standing(state: State) -> Result:
    if not state.played:
        return Result("No round was played")
    seats, best = range(len(state.players)), state.totals[state.leaders[0]]
    scores = tuple(state.totals[state.side_of(seat)] for seat in seats)
    absent = tuple(seat for seat in seats if state.side_of(seat) not in state.sides)
    if len(state.players) == 1:
        return Result(f"{state.players[0]} scores {best}", scores=scores)
    if state.leaders == state.sides and len(state.sides) > 1:
        return Result(f"A draw at {best}", scores=scores, absent=absent)
    winners = tuple(seat for seat in seats if state.side_of(seat) in state.leaders)
    text = f"{who_does(_names(state, state.leaders), 'win')} with {best}"
    return Result(text, winners, scores=scores, absent=absent)


def _sheet(state: State) -> tuple[Grid, ...]:
    earlier, sides = state.played - len(state.rounds), range(len(state.totals))
    numbers = range(earlier + 1, state.played + 1)
    rows = [
        (str(number), *("–" if score is None else str(score) for score in scores))
        for number, scores in zip(numbers, state.rounds, strict=True)
    ]
    subjects = [f"round {number}" for number in numbers]
    carried = [state.totals[side] - sum(each[side] or 0 for each in state.rounds) for side in sides]
    if earlier or any(carried):
        rows.insert(
            0, (f"1–{earlier}" if earlier > 1 else "1" * earlier or "Start", *map(str, carried))
        )
        subjects.insert(0, "")
    header, footer = ("Round", *map(state.name, sides)), ("Total", *map(str, state.totals))
    return (Grid("Rounds", header, tuple(rows), footer, tuple(subjects)),) if rows else ()


GAMES = (Scorepad(),)
