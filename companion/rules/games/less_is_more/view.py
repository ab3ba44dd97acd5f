"""What the table sees of Less Is More, and how it ends."""

from __future__ import annotations

from collections.abc import Sequence

from companion.rules.engine.display import Block, Counter, Face, Player, Players, Row, Text
from companion.rules.engine.game import Result, View
from companion.rules.engine.words import counted, who_does
from companion.rules.games._dice import kind_of, v5_faces
from companion.rules.games.less_is_more.state import Dice, State, points_of, standing, takes_hunger


def view(state: State) -> View:
    players = tuple(_player(state, index) for index in range(len(state.players)))
    blocks: list[Block] = [*roll_rows(state), Players(players)]
    if result := result_of(state):
        return View(result.text, blocks=tuple(blocks))
    blocks.append(Text(f"Round {state.round}. The supply has {describe(state.supply)}."))
    again = " again" if state.tiebreak else ""
    if state.together and len(state.waiting) > 1:
        status = who_does(state.names(state.waiting), "roll")
        return View(status + again, state.waiting, tuple(blocks))
    roller = state.waiting[0]
    status = f"{state.players[roller]} rolls {describe(state.held[roller])}{again}"
    return View(status, (roller,), tuple(blocks))


def result_of(state: State) -> Result | None:
    return None if state.supply.total else standing_of(state)


def standing_of(state: State) -> Result:
    totals, absent = tuple(dice.total for dice in state.held), tuple(sorted(state.away))
    top = max(totals[seat] for seat in state.present)
    most = counted(top, "die", "dice")
    losers = tuple(seat for seat in state.present if totals[seat] == top)
    if losers == state.present:
        return Result(f"A draw: everyone holds {most}", scores=totals, absent=absent)
    text = f"{who_does(state.names(losers), 'lose')} with {most}"
    return Result(text, losers=losers, scores=totals, absent=absent)


def describe(dice: Dice) -> str:
    if not dice.hunger:
        return counted(dice.regular, "die", "dice")
    hunger = counted(dice.hunger, "Hunger die", "Hunger dice")
    return f"{dice.regular} regular and {hunger}" if dice.regular else hunger


def worth_of(state: State, labels: Sequence[str]) -> str:
    skulls, points = standing(state, labels)
    if not state.v5:
        return str(points)
    worth = counted(points, "point")
    return f"{counted(-skulls, 'skull')} and {worth}" if skulls else worth


def _player(state: State, seat: int) -> Player:
    held = state.held[seat]
    counters = [Counter("die" if held.regular == 1 else "dice", held.regular, "dice")]
    if held.hunger:
        counters.append(Counter("Hunger", held.hunger, "hunger-dice"))
    note = ""
    if state.v5 and state.supply.total:
        note = f"Next die: {'Hunger' if takes_hunger(state, seat) else 'regular'}"
    return Player(seat, state.players[seat], tuple(counters), note)


def roll_rows(state: State, lowest: Sequence[int] = ()) -> tuple[Row, ...]:
    return tuple(
        Row(
            f"{state.players[seat]}: {worth_of(state, labels)}",
            _marked(state, labels),
            kind_of(state.dice),
            tone="bad" if seat in lowest else "plain",
            seat=seat,
        )
        for seat, labels in sorted(state.rolls.items())
    )


def _marked(state: State, labels: Sequence[str]) -> tuple[Face, ...]:
    """Skulls stand out, and dice that add nothing fade."""
    points = points_of(state, labels)
    best = points.index(max(points))
    return tuple(
        Face(label, "bad")
        if state.v5 and v5_faces([label])[0].skull
        else Face(label, "" if points[at] and (at == best or not state.highest) else "dim")
        for at, label in enumerate(labels)
    )
