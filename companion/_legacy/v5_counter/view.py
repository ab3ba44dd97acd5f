"""What the table sees of the V5 counter, and how rolls and Rouse checks are shown."""

from __future__ import annotations

from collections.abc import Sequence

from companion._legacy.v5_counter.state import Roll, State
from companion.rules.engine.display import (
    Banner,
    Block,
    Counter,
    Face,
    Figures,
    Grid,
    Group,
    Player,
    Players,
    Row,
    Text,
    Tone,
)
from companion.rules.engine.game import SCREEN, Outcome, Seat, View
from companion.rules.engine.words import counted
from companion.rules.games._dice import DiceSet, is_hunger, kind_of, v5_faces
from companion.rules.v5 import MAX_HUNGER, Count


def view(state: State, seat: Seat) -> View:
    players = tuple(
        Player(index, name, (Counter("Hunger", state.hunger[index], "track", MAX_HUNGER),))
        for index, name in enumerate(state.players)
    )
    rolls = recent_rolls(state.players, state.rolls, folded=seat != SCREEN)
    blocks: tuple[Block, ...] = (Players(players), *rolls)
    if state.rerolling is not None:
        roll = state.rolls[state.rerolling]
        dice = counted(len(roll.rerolled), "die", "dice")
        return View(f"{state.players[roll.seat]} rerolls {dice}", (roll.seat,), blocks)
    if check := state.rousing:
        return View(f"{state.players[check.seat]} rolls one die to Rouse", (check.seat,), blocks)
    if call := state.call:
        dice = counted(call.pool, "die", "dice")
        hunger = min(call.pool, state.hunger[call.seat])
        status = f"{state.players[call.seat]} rolls {dice}, {hunger} of them Hunger"
        return View(status, (call.seat,), blocks)
    return View("The night is over" if state.finished else "Roll when ready", (), blocks)


def roll_outcome(name: str, verb: str, roll: Roll, dice: DiceSet) -> Outcome:
    tally = roll.count
    tone: Tone = "plain"
    if tally.outcome:
        tone = "warn" if tally.outcome == "messy-critical" else "good"
        tone = tone if tally.outcome.won else "bad"
    pool = counted(len(roll.labels), "die", "dice")
    warnings = _hunger_warnings(name, roll)
    return Outcome(
        " ".join([f"{name} {verb} {pool}: {tally.headline.lower()}.", tally.detail, *warnings]),
        Banner(tally.headline, _caption(tally), tone),
        (
            _figures(tally),
            *(Text(text, "warn") for text in warnings),
            Row(name, _marked(roll), kind_of(dice), seat=roll.seat),
        ),
    )


def rouse_outcome(name: str, die: str, dice: DiceSet, before: int, after: int) -> Outcome:
    passed = v5_faces([die])[0].success
    headline = f"Rouse check {'passed' if passed else 'failed'}"
    change = "rises to" if after > before else "stays at" if passed else "is already"
    detail = f"{name}'s Hunger {change} {after}."
    return Outcome(
        f"{headline}. {detail}",
        Banner(headline, detail, "good" if passed else "bad"),
        (Row(name, (Face(die, "hit" if passed else "bad"),), kind_of(dice)),),
    )


def recent_rolls(players: Sequence[str], rolls: Sequence[Roll], folded: bool) -> tuple[Block, ...]:
    rows = tuple(
        (
            players[roll.seat],
            f"{tally.successes}{'' if roll.difficulty is None else f' vs {roll.difficulty}'}",
            (tally.outcome.spoken if tally.outcome else "Open")
            + (" (Willpower)" if roll.rerolled else ""),
        )
        for roll, tally in ((roll, roll.count) for roll in reversed(rolls))
    )
    grid = Grid("", ("Who", "Successes", "Outcome"), rows)
    return (Group("Latest rolls", (grid,), folded),) if rows else ()


def _caption(tally: Count) -> str:
    if tally.prospects:
        return f"{tally.prospects.capitalize()}."
    against = "" if tally.difficulty is None else f" against difficulty {tally.difficulty}"
    return f"{counted(tally.successes, 'success', 'successes')}{against}."


def _figures(tally: Count) -> Figures:
    margin = "?" if tally.margin is None else f"{tally.margin:+}" if tally.margin else "0"
    return Figures(
        (
            (str(tally.successes), "success" if tally.successes == 1 else "successes"),
            (margin.replace("-", "−"), "margin"),
            (str(tally.pairs), "critical pair" if tally.pairs == 1 else "critical pairs"),
            (str(tally.skulls), "skull" if tally.skulls == 1 else "skulls"),
        )
    )


def _hunger_warnings(name: str, roll: Roll) -> list[str]:
    seen = sum(map(is_hunger, roll.labels))
    due = min(roll.hunger, len(roll.labels))
    if seen == due:
        return []
    dice = counted(due, "Hunger die", "Hunger dice")
    return [f"{name}'s Hunger is {roll.hunger}, so this pool should hold {dice}. It has {seen}."]


def _marked(roll: Roll) -> tuple[Face, ...]:
    """The dice that name the outcome stand out, and those that do nothing fade."""
    tally = roll.count
    causes = tally.causes
    marked = []
    for at, (label, face) in enumerate(zip(roll.labels, tally.faces, strict=True)):
        note = "rerolled" if at in roll.rerolled else ""
        if at in causes:
            marked.append(Face(label, "bad" if face.skull else "hit", note=note))
        else:
            marked.append(Face(label, "" if face.success or face.skull else "dim", note=note))
    return tuple(marked)
