"""The blind clock of a night: its moves, and what is shown of it."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Block, Clock, Grid, Group, Key, Keys, Tap
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import Prompt, Words
from companion.rules.games.poker_night.state import State
from companion.rules.poker.blinds import BlindClock, parse_levels, write_levels

ACTIONS = ("start-clock", "pause-clock", "next-level", "last-level", "levels")
_HINT = "A line each: “25/50 for 20 min”, “50/100 ante 10 for 20 min”, “Break for 10 min”."


def prompts(clock: BlindClock | None) -> Iterator[Prompt]:
    if clock is None:
        return
    levels = Words("levels", "Levels", write_levels(clock.levels), _HINT, lines=True)
    yield Prompt("levels", "Edit the blinds", (levels,), submit="Save", minor=True)
    for key in (*keys(clock), *_skips(clock)):
        yield Prompt(key.tap.action, key.label, minor=True, unlisted=True)


def keys(clock: BlindClock | None) -> tuple[Key, ...]:
    if clock is None or len(clock.levels) == 1:
        return ()
    if clock.since is not None:
        return (Key("Pause", Tap("pause-clock")),)
    return (Key("Resume" if clock.elapsed else "Start the clock", Tap("start-clock")),)


def _skips(clock: BlindClock) -> tuple[Key, ...]:
    both = Key("Level back", Tap("last-level")), Key("Next level", Tap("next-level"))
    return both if len(clock.levels) > 1 else ()


def apply(state: State, move: Move) -> tuple[State, Outcome]:
    clock, now = state.clock, move.time
    assert clock is not None
    match move.action:
        case "start-clock":
            clock, text = replace(clock, since=now), "The clock runs"
        case "pause-clock":
            clock, text = paused(clock, now), "The clock is paused"
        case "levels":
            clock = clock.with_levels(parse_levels(move.text("levels")), now)
            text = "The blinds are edited"
        case _:
            level = max(0, clock.level_at(now) + (1 if move.action == "next-level" else -1))
            if level == len(clock.levels):
                raise IllegalMoveError("This is the last level. Edit the blinds to add more.")
            clock, text = clock.set_to(clock.starts[level], now), "The level changes"
    standing = clock.levels[clock.level_at(now)]
    return replace(state, clock=clock), Outcome(f"{text}: {str(standing).lower()}")


def paused(clock: BlindClock, now: float) -> BlindClock:
    return replace(clock, elapsed=clock.at(now), since=None)


def face(state: State) -> tuple[Block, ...]:
    if (clock := state.clock) is None:
        return ()
    levels = tuple((str(level), 60 * level.minutes) for level in clock.levels)
    return (Clock(levels, clock.elapsed, clock.since, f"Button: {state.players[state.button]}"),)


def schedule(clock: BlindClock | None) -> tuple[Block, ...]:
    if clock is None or len(clock.levels) == 1:
        return ()
    rows = tuple((str(level), str(level.minutes)) for level in clock.levels)
    blocks = Keys("", _skips(clock)), Grid("", ("Blinds", "Minutes"), rows)
    return (Group("The levels", blocks, folded=True),)
