"""Rolls and calls in words and blocks, as one seat may know them."""

from __future__ import annotations

from companion.rules import v5
from companion.rules.engine.display import Banner, Block, Face, Figures, Row, Text, Tone
from companion.rules.engine.game import SCREEN, Outcome, Seat
from companion.rules.engine.words import counted
from companion.rules.games._dice import is_hunger, kind_of
from companion.rules.games.vampire.state import Call, Roll, State

_NAMES = {"frenzy": "Frenzy", "remorse": "Remorse"}


def told(outcome: Outcome, keeper: int | None) -> Outcome:
    """What the table hears of a move. With a `keeper`, that is only that one was made."""
    return outcome if keeper is None else Outcome("The Storyteller acts in secret.", keeper=keeper)


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def in_brief(roll: Roll) -> str:
    return f"{_successes(roll.count)} on {dice(len(roll.labels))}"


def subject_of(roll: Roll) -> str:
    return f"roll {roll.number}"


def purpose(call: Call) -> str:
    """`Dexterity + Stealth, Blood Surge +2`."""
    surge = f"Blood Surge +{call.surge}" if call.surge else ""
    contest = "a contest" if call.contest and not call.label else ""
    return ", ".join(filter(None, (call.label, _NAMES.get(call.kind), contest, surge)))


def terms(call: Call, seat: Seat) -> str:
    """` for Wits + Awareness against difficulty 3`."""
    words = f" for {purpose(call)}" if purpose(call) else ""
    if call.hides(seat):
        return f"{words} against a hidden difficulty"
    known = call.difficulty is not None and call.kind != "remorse"
    return words + f" against difficulty {call.difficulty}" * known


def roll_outcome(state: State, roll: Roll, deed: str = "") -> Outcome:
    return told(describe(state, roll, SCREEN, deed), roll.call.secret_of)


def describe(state: State, roll: Roll, seat: Seat, deed: str = "") -> Outcome:
    """`deed` takes the place of "rolls 5 dice"."""
    name, call, tally = state.name(roll.who), roll.call, state.count(roll, seat)
    rival, hidden = state.rival(roll, seat), call.hides(seat)
    figured = v5.Count(tally.faces, None) if hidden else tally
    verdict = _contest(state, roll, rival, seat) if rival else _verdict(state, roll, tally, hidden)
    what = f"{name} {deed or f'rolls {dice(len(roll.labels))}'}"
    what += f" for {purpose(call)}" * bool(purpose(call))
    plain = call.kind == "roll" and not rival and hidden != "margin"
    said = f"{tally.headline.lower()}. {tally.detail}"
    said = said if plain else f"{verdict.text}. {verdict.detail}"
    notes = [*_hunger_warnings(state, roll), *["The difficulty is hidden."] * bool(hidden)]
    evidence: list[Block] = [] if rival else [_figures(figured)]
    evidence += [Text(note, "warn") for note in notes]
    evidence += [_row(state, each, seat) for each in (roll, rival) if each]
    text = " ".join([f"{what}: {said}", *notes])
    return Outcome(text, verdict, tuple(evidence), subject=subject_of(roll))


def _verdict(state: State, roll: Roll, tally: v5.Count, hidden: str) -> Banner:
    name, outcome = state.name(roll.who), tally.outcome
    if outcome is None:
        return Banner(tally.headline, f"{tally.prospects.capitalize()}.")
    known = tally.difficulty is not None and not hidden and roll.call.kind != "remorse"
    caption = _successes(tally) + f" against difficulty {tally.difficulty}" * known + "."
    if roll.call.kind == "frenzy":
        cost = "at no cost" if tally.pairs else "and it costs the turn"
        text = f"{name} resists, {cost}" if outcome.won else f"{name} frenzies"
        return Banner(text, caption, _tone(outcome))
    if roll.call.kind == "remorse":
        text = f"{name} keeps Humanity" if outcome.won else f"{name} loses 1 Humanity"
        return Banner(text, f"{caption} The Stains clear.", _tone(outcome))
    return Banner(outcome.spoken, caption, _tone(outcome))


def _contest(state: State, roll: Roll, rival: Roll, seat: Seat) -> Banner:
    sides = [
        (state.name(side.who), state.count(side, seat))
        for side in sorted((roll, rival), key=lambda side: not side.call.acting)
    ]
    detail = " ".join(f"{name}: {c.headline.lower()}, {_successes(c)}." for name, c in sides)
    margin = abs(roll.count.successes - rival.count.successes)
    for name, tally in sides:
        if tally.outcome and tally.outcome.won:
            how = f"by {margin}" if margin else "the tie"
            return Banner(f"{name} wins {how}", detail, _tone(tally.outcome))
    return Banner("Nobody wins", detail, "bad")


def _tone(outcome: v5.Outcome) -> Tone:
    return "warn" if outcome == "messy-critical" else "good" if outcome.won else "bad"


def _successes(tally: v5.Count) -> str:
    return counted(tally.successes, "success", "successes")


def _figures(tally: v5.Count) -> Figures:
    margin = "?" if tally.margin is None else f"{tally.margin:+}" if tally.margin else "0"
    return Figures(
        (
            (str(tally.successes), "success" if tally.successes == 1 else "successes"),
            (margin.replace("-", "−"), "margin"),
            (str(tally.pairs), "critical pair" if tally.pairs == 1 else "critical pairs"),
            (str(tally.skulls), "skull" if tally.skulls == 1 else "skulls"),
        )
    )


def _hunger_warnings(state: State, roll: Roll) -> list[str]:
    seen, due = sum(map(is_hunger, roll.labels)), min(roll.hunger, len(roll.labels))
    if seen == due or roll.who in (None, state.storyteller) or roll.call.kind != "roll":
        return []
    name, wanted = state.name(roll.who), counted(due, "Hunger die", "Hunger dice")
    if roll.seat is None:  # the tracks of the Storyteller's characters are not public
        return [f"The Hunger dice do not match {name}'s Hunger."]
    return [f"{name}'s Hunger is {roll.hunger}, so this pool should hold {wanted}. It has {seen}."]


def _row(state: State, roll: Roll, seat: Seat) -> Row:
    """The dice that name the outcome stand out, and those that do nothing fade."""
    tally = state.count(roll, seat)
    causes, marked = tally.causes, []
    for at, (label, face) in enumerate(zip(roll.labels, tally.faces, strict=True)):
        note = "rerolled" if at in roll.rerolled else ""
        if at in causes:
            marked.append(Face(label, "bad" if face.skull else "hit", note=note))
        else:
            marked.append(Face(label, "" if face.success or face.skull else "dim", note=note))
    name, kind = state.name(roll.who), kind_of(state.dice)
    return Row(name, tuple(marked), kind, note=purpose(roll.call), seat=roll.seat)
