"""Each character's luck, counted from what the whole table saw."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from companion.rules.engine.display import Grid
from companion.rules.engine.game import SCREEN
from companion.rules.games._dice import v5_faces
from companion.rules.games.vampire.state import Roll, State

_HEADER = ("Who", "Rolls", "Dice at 6+", "Critical", "Messy", "Bestial", "Rouse passed")


def with_luck(state: State, who: int, tallies: Mapping[str, int]) -> State:
    return state.with_sheet(who, luck=dict(Counter(state.sheets[who].luck) + Counter(tallies)))


def retire(state: State, rolls: Iterable[Roll]) -> State:
    """Drop these rolls, and keep their tallies."""
    after, gone = state, tuple(rolls)
    for roll in gone:
        if roll.who is not None and roll.call.hidden != "roll":
            after = with_luck(after, roll.who, _tallies(state, roll))
    return replace(after, rolls=tuple(roll for roll in state.rolls if roll not in gone))


def luck_grid(state: State) -> Grid:
    sheets = retire(state, state.rolls).sheets
    named = [(state.name(seat), sheets[seat]) for seat in range(len(state.players))]
    named += [(sheet.name or player, sheet) for player, sheet in state.resting.items()]
    rows = (
        (
            name,
            str(luck["rolls"]),
            f"{luck['hits'] / luck['dice']:.0%} of {luck['dice']}" if luck["dice"] else "",
            *(str(luck[outcome]) for outcome in ("critical", "messy-critical", "bestial-failure")),
            f"{luck['roused']} of {luck['rouses']}" if luck["rouses"] else "",
        )
        for name, sheet in named
        if (luck := Counter(sheet.luck))
    )
    return Grid("Fair dice show 6 or more half the time", _HEADER, tuple(rows))


def _tallies(state: State, roll: Roll) -> dict[str, int]:
    faces = v5_faces((*roll.labels, *roll.replaced))
    outcome = state.count(roll, SCREEN).outcome
    tallies = {"rolls": 1, "dice": len(faces), "hits": sum(face.success for face in faces)}
    return tallies | ({outcome.value: 1} if outcome else {})
