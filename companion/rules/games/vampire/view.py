"""What each seat sees of the evening. Only the Storyteller's has what is hidden."""

from __future__ import annotations

from collections.abc import Iterator

from companion.rules.engine.display import (
    Banner,
    Block,
    Counter,
    Face,
    Grid,
    Group,
    Key,
    Keys,
    Player,
    Players,
    Row,
    Tap,
    Text,
    Tracks,
)
from companion.rules.engine.game import SCREEN, Seat, View
from companion.rules.engine.words import counted, listed
from companion.rules.games._dice import kind_of
from companion.rules.games.vampire.calls import awaited
from companion.rules.games.vampire.characters import TRACKS, track_length
from companion.rules.games.vampire.keys import keys, reveal_keys
from companion.rules.games.vampire.luck import luck_grid
from companion.rules.games.vampire.report import describe, purpose
from companion.rules.games.vampire.rolls import ROLLS_KEPT
from companion.rules.games.vampire.rouse import describe_checks
from companion.rules.games.vampire.standpoint import Standpoint
from companion.rules.games.vampire.state import Roll, Sheet, State


def view(state: State, seat: Seat) -> View:
    plays = seat != SCREEN and not state.finished
    own = Standpoint(state, seat) if plays else None
    players = Players(tuple(_player(state, at, plays) for at in range(len(state.players))))
    blocks: list[Block] = [*(_secrets(own) if own else _queue(state)), players]
    blocks += (
        _sheet(state, who) for who in state.run_by(seat) if plays and who != state.storyteller
    )
    if rolls := list(state.shown(seat))[:ROLLS_KEPT]:
        rows = tuple(_line(state, roll, seat) for roll in rolls)
        latest = Grid("", ("Who", "Successes", "Outcome"), rows)
        blocks.append(Group("Latest rolls", (latest,), folded=seat != SCREEN))
    if (luck := luck_grid(state)).rows:
        label = f"Luck, over {counted(state.evening, 'evening')}" if state.chronicle else "Luck"
        blocks.append(Group(label, (luck,), folded=not state.finished))
    turn = (call.who for call in state.awaited(SCREEN) if call.who in state.present)
    return View(
        _status(state, seat),
        tuple(who for who in dict.fromkeys(turn) if who is not None),
        tuple(blocks),
        tuple(keys(own)) if own else (),
    )


def chronicle_sheet(state: State) -> tuple[Block, ...]:
    """Every player's character, at the table or not, and their luck."""
    seats = (seat for seat in range(len(state.players)) if seat != state.storyteller)
    sheets = {state.players[seat]: state.sheets[seat] for seat in seats} | state.resting
    players = (_character(at, *each, tapped=False) for at, each in enumerate(sheets.items()))
    luck = luck_grid(state)
    return (Players(tuple(players)), *[luck] * bool(luck.rows))


def _status(state: State, seat: Seat) -> str:
    if state.finished:
        return "The night is over"
    calls = state.awaited(seat)
    if calls := [call for call in calls if call.who == seat and seat is not None] or calls:
        names = list(dict.fromkeys(state.name(call.who) for call in reversed(calls)))
        if len(names) > 1:
            return f"{listed(names) if len(names) < 4 else f'{len(names)} characters'} roll"
        return f"{names[0]} {awaited(state, calls[0], seat)}"
    if held := [each for each in state.queue if each.keeper in (None, seat)]:
        return f"{counted(len(held), 'roll')} to check"
    return "The Storyteller's screen is up" if state.screened else "Roll when ready"


def _player(state: State, seat: int, plays: bool) -> Player:
    if seat == state.storyteller:
        return Player(seat, state.players[seat], note="Storyteller")
    return _character(seat, state.players[seat], state.sheets[seat], tapped=plays)


def _character(seat: int, player: str, sheet: Sheet, *, tapped: bool) -> Player:
    notes = [
        sheet.name,
        "Mortal" * sheet.mortal,
        f"Willpower {sheet.unspent} of {sheet.willpower}" * bool(sheet.willpower),
        f"Humanity {sheet.humanity}" * (sheet.humanity is not None),
        counted(sheet.stains, "Stain") * bool(sheet.stains),
    ]
    hunger = () if sheet.mortal else (_track(sheet, seat if tapped else None, "hunger"),)
    return Player(seat, player, hunger, " · ".join(filter(None, notes)))


def _track(sheet: Sheet, who: int | None, track: str) -> Counter:
    tap = None if who is None else Tap("track", {"who": who, "track": track})
    level = getattr(sheet, track) or 0
    return Counter(TRACKS[track], level, "track", track_length(sheet, track), tap)


def _sheet(state: State, who: int) -> Group:
    sheet = state.sheets[who]
    tracks = (_track(sheet, who, track) for track in TRACKS if track_length(sheet, track))
    natures = (
        Key(label, Tap("nature", {"who": who, "mortal": mortal}), mortal == sheet.mortal)
        for label, mortal in (("Vampire", False), ("Mortal or ghoul", True))
    )
    blocks = (Tracks(tuple(tracks)), Keys("", tuple(natures)))
    return Group(f"{state.name(who)}'s sheet", blocks, folded=True)


def _secrets(own: Standpoint) -> Iterator[Block]:
    state, seat = own.state, own.seat
    for who, rouse in state.rouses.items():
        if rouse.call.hidden and rouse.call.keeper == seat and who in own.mine:
            yield Text(f"In secret: {describe_checks(state, rouse).text}", "warn")
    if secrets := own.secrets:
        outcome = describe(state, secrets[0], seat)
        assert outcome.verdict is not None
        shown = (outcome.verdict, *outcome.evidence) if secrets[0].call.hidden == "roll" else ()
        reveals = (reveal_keys(own, roll) for roll in secrets)
        yield Group("Only you see this", (*shown, *reveals))


def _queue(state: State) -> Iterator[Block]:
    """For the big screen, which is sent no prompts."""
    if held := next((each for each in state.queue if each.keeper is None), None):
        dice = (Face(die.label, note="" if die.sure else "unsure") for die in held.query.pieces)
        yield Banner(held.query.text, "Answer on a phone.", "warn")
        if held.query.pieces:
            yield Row("", tuple(dice), kind_of(state.dice))


def _line(state: State, roll: Roll, seat: Seat) -> tuple[str, str, str]:
    tally, hidden = state.count(roll, seat), roll.call.hides(seat)
    against = "" if tally.difficulty is None or hidden else f" vs {tally.difficulty}"
    if rival := state.rival(roll, seat):
        against = f" vs {rival.count.successes}"
    outcome = tally.outcome.spoken if tally.outcome else "Open"
    notes = (
        purpose(roll.call),
        "Willpower" * bool(roll.rerolled),
        "hidden" * bool(roll.call.hidden),
    )
    note = ", ".join(filter(None, notes))
    return state.name(roll.who), f"{tally.successes}{against}", outcome + f" ({note})" * bool(note)
