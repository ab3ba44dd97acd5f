"""The one-tap moves under a seat's thumb: who rolled, the difficulty, and what is owed."""

from __future__ import annotations

from collections.abc import Iterator

from companion.rules.engine.display import Key, Keys, Tap
from companion.rules.engine.doubt import spell
from companion.rules.engine.inputs import Value
from companion.rules.games.vampire.report import describe, in_brief
from companion.rules.games.vampire.rouse import to_pick
from companion.rules.games.vampire.standpoint import Standpoint
from companion.rules.games.vampire.state import Roll
from companion.rules.v5 import HUNGER_FRENZY_DIFFICULTY, MAX_HUNGER

_DIFFICULTIES = range(1, 9)


def keys(own: Standpoint) -> Iterator[Keys]:
    state = own.state
    if (held := own.held) and own.is_for_me(held):
        waiting = sum(each.keeper in (None, own.seat) for each in state.queue)
        label = f"{waiting} rolls wait" if waiting > 1 else "Or else"
        yield Keys(label, (Key("It was no roll", Tap("drop")),))
        return
    yield from _about_the_roll(own)
    if (call := own.adjustable) and call.kind == "rouse":
        counts = (
            Key(str(n), Tap("adjust", {"pool": n}), n == call.pool)
            for n in range(1, MAX_HUNGER + 1)
        )
        oblivion = Key("Oblivion", Tap("adjust", {"oblivion": not call.oblivion}), call.oblivion)
        yield Keys("Checks", (oblivion, *counts))
    if (who := own.picking) is not None:
        rouse = state.rouses[who]
        swaps = (
            Key(f"The {spell(rouse.passed_over[at])}", Tap("pick", {"die": at}))
            for at in to_pick(rouse)
        )
        yield Keys("Keep instead", tuple(swaps))
    for who in own.mine:
        if state.sheets[who].frenzy_due and not state.call_on(who, "frenzy"):
            test = Tap("frenzy", {"who": who, "difficulty": HUNGER_FRENZY_DIFFICULTY})
            yield Keys(f"Due: {state.name(who)}", (Key("Hunger frenzy test", test),))


def reveal_keys(own: Standpoint, roll: Roll) -> Keys:
    """What only the Storyteller knows of a roll, and the ways to tell it."""
    verdict = describe(own.state, roll, own.seat).verdict
    assert verdict is not None

    def key(label: str, what: str) -> Key:
        return Key(label, Tap("reveal", {"roll": roll.number, "what": what}))

    outcome = [key("Tell the outcome", "outcome")] * (roll.call.hidden == "difficulty")
    return Keys(f"{own.state.name(roll.who)}: {verdict.text}", (*outcome, key("Reveal", "all")))


def _whose(own: Standpoint, roll: Roll, latest: bool) -> Keys:
    """A player picks their roll. A phone for everyone names the rolls' owners one by one."""

    def key(label: str, who: int, roll: Roll) -> Key:
        return Key(label, Tap("credit", {"who": who, "roll": str(roll.number)}))

    if own.runs_all:
        names = tuple(key(own.state.name(who), who, roll) for who in own.mine)
        return Keys("Whose?" if latest else f"Whose {in_brief(roll)}?", names)
    labels = [f"Mine: {in_brief(each)}" for each in own.unclaimed]
    labels[0] = "Mine" if latest else labels[0]
    mine = zip(labels, own.unclaimed, strict=True)
    return Keys("Whose?", tuple(key(label, own.mine[0], each) for label, each in mine))


def _about_the_roll(own: Standpoint) -> Iterator[Keys]:
    state, roll = own.state, own.roll
    if (unclaimed := own.claimable) and unclaimed.who is None:
        latest = unclaimed == next(state.shown(own.seat))
        yield _whose(own, unclaimed, latest)
        if latest and not own.runs_all:
            roll = None
    elif own.tells and state.others and roll and roll.unasked and roll.who == own.seat:
        others = (Key(state.name(who), Tap("credit", {"who": who})) for who in state.others)
        yield from [Keys("For", tuple(others))] * (roll == unclaimed)
    if (recast := own.recast) and not own.calls:
        ways = (Key(label, Tap("recast", {"as": way})) for way, label in recast[2].items())
        yield Keys("It was", tuple(ways))
    if roll and own.may_set_difficulty and roll.difficulty is None and not own.calls:
        values: list[dict[str, Value]] = [{"difficulty": level} for level in _DIFFICULTIES]
        levels = (Key(str(each["difficulty"]), Tap("difficulty", each)) for each in values)
        yield Keys("Difficulty", tuple(levels))
    if roll in own.secrets and roll:
        yield reveal_keys(own, roll)
