"""Changing an earlier move. The later ones are made again, on a new branch of the log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, structs

from companion.errors import CompanionError, IllegalMoveError
from companion.rules.engine.game import Outcome, Seat, Seen
from companion.rules.engine.inputs import Prompt, Several, Value
from companion.rules.engine.roster import ROSTER_ACTIONS, advance, players_in, prompt_behind
from companion.table.session.match import Match
from companion.table.session.playing import with_clean_name
from companion.table.session.staleness import StaleError
from companion.table.storage.log import Made
from companion.table.storage.store import Entry, NotFoundError, Store

_SEARCHED = 200
"""Moves looked through for the one behind a piece or a line that is still on the page."""


class Edit(Struct, frozen=True, kw_only=True):
    entry: int
    values: dict[str, Value] = {}
    pieces: dict[str, tuple[Seen, ...]] = {}
    """A field or a zone that is left out stays as it was."""
    confirmed: bool = False
    remove: bool = False
    lose: tuple[int, ...] = ()
    """The later moves that the sender has been shown would be lost, and gives up."""


class Lost(Struct, frozen=True):
    id: int
    text: str
    why: str


class LaterMovesError(CompanionError):
    """The edit would cost later moves, and its sender has not agreed to that."""

    def __init__(self, lost: Sequence[Lost]) -> None:
        moves = "A later move" if len(lost) == 1 else f"{len(lost)} later moves"
        super().__init__(f"{moves} would be lost by this change.")
        self.lost = lost


@dataclass(slots=True)
class Branch:
    """What the log would hold after an edit."""

    replaced: Entry
    state: Any
    moves: list[Made] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)
    reworded: int = 0
    """How many later moves stand with another outcome."""


@dataclass(frozen=True, slots=True)
class Editable:
    entry: Entry
    prompt: Prompt


def editable(store: Store, match: Match, entry_id: int, seat: Seat) -> Editable:
    """A move that stands, with its prompt, if this seat may see it."""
    entry = _since(store, match, entry_id)[0]
    if (found := _editable(store, match, entry, seat)) is None:
        raise IllegalMoveError("That move holds what you may not know.")
    return found


def move_about(store: Store, match: Match, subject: str, seat: Seat) -> Editable:
    """The latest move that filled in a form with this subject."""
    for found in _earlier(store, match, match.record.head, seat):
        if found.prompt.subject == subject and found.prompt.fields:
            return found
    raise NotFoundError("That move is too far back. Find it in the history.")


def move_with(
    store: Store, match: Match, upto: int, owner: int, label: str, row: Sequence[str], seat: Seat
) -> tuple[Editable, str]:
    """The move and zone that brought a piece in `owner`'s row, as entry `upto` left that row."""
    holding = []
    for found in _earlier(store, match, upto, seat):
        move, prompt = found.entry.move, found.prompt
        mover = prompt.seats[0] if len(prompt.seats) == 1 else move.seat
        for zone in prompt.pieces.zones if prompt.pieces else ():
            whose = mover if zone.seat is None else zone.seat
            if whose in (None, owner) and label in move.labels(zone.name):
                if sorted(move.labels(zone.name)) == sorted(row):
                    return found, zone.name
                holding.append((found, zone.name))
    if not holding:
        raise NotFoundError("That move is too far back. Find it in the history.")
    return holding[0]


def branch(store: Store, match: Match, edit: Edit, seat: Seat) -> Branch:
    """Work an edit out, and change nothing."""
    entry, *later = _since(store, match, edit.entry)
    editable(store, match, entry.id, seat)
    new = Branch(entry, store.state(entry.parent, match.game.state_type))
    if not edit.remove:
        # Only what the sender changed is laid over the move, which another may have edited since.
        seen = store.history(edit.entry, 1)[0].move
        values = {k: v for k, v in edit.values.items() if v != seen.values.get(k)}
        pieces = {k: v for k, v in edit.pieces.items() if v != seen.pieces.get(k, ())}
        move = structs.replace(
            entry.move,
            values=entry.move.values | values,
            pieces=entry.move.pieces | pieces,
            confirmed=edit.confirmed or (entry.move.confirmed and not pieces),
            unasked=None,
        )
        move = with_clean_name(move)
        step = advance(match.game, match.record.players, new.state, move)
        new.moves.append(Made(move, step.outcome, step.state, step.result, time=entry.time))
        new.state = step.state
    renumbered = edit.remove and entry.move.action in ROSTER_ACTIONS
    for each in later:
        try:
            made = _again(
                store, match, new, each, exact=renumbered or bool(new.lost), removing=edit.remove
            )
        except CompanionError as error:
            why = str(error) if each.outcome.is_open_to(seat) else "It would no longer fit."
            new.lost.append(Lost(each.id, each.outcome.text, why))
        else:
            new.moves.append(made)
            new.state = made.state
            new.reworded += made.outcome.text != each.outcome.text
    return new


def _again(
    store: Store, match: Match, new: Branch, entry: Entry, *, exact: bool, removing: bool
) -> Made:
    """Make a later move again. Once one is gone, the rest stand only if they mean just the same."""
    game, players, move = match.game, match.record.players, entry.move
    if new.moves and new.moves[-1].result:
        raise IllegalMoveError("The game would be over by then.")
    if move.seat is not None and move.seat >= len(players_in(game, new.state, players)):
        raise IllegalMoveError("Its player would not be in the game.")
    then = prompt_behind(game, players, store.state(entry.parent, game.state_type), move)
    now = prompt_behind(game, players, new.state, move)
    if then and now and len(then.seats) == 1 and then.seats != now.seats:
        raise IllegalMoveError("It would be another player's move.")
    if then and now and _asks(then, removing) != _asks(now, removing):
        raise IllegalMoveError("It would answer another question than it did.")
    if then and now and then.given != now.given:
        raise IllegalMoveError("It would be about something else than it was.")
    step = advance(game, players, new.state, move)
    if _gives_away(entry.outcome, step.outcome):
        raise IllegalMoveError("It would no longer be secret.")
    if exact and step.outcome.text != entry.outcome.text:
        raise IllegalMoveError("It follows from a move that would be gone.")
    return Made(move, step.outcome, step.state, step.result, entry.auto, entry.time)


def _gives_away(then: Outcome, now: Outcome) -> bool:
    told = now.keeper != then.keeper or (then.verdict is None and now.verdict is not None)
    return then.keeper is not None and told


def _asks(prompt: Prompt, removing: bool) -> list[object]:
    """Its fields. Where a move is removed, what is picked from may be another move's dice."""
    return [each if removing and isinstance(each, Several) else each.name for each in prompt.fields]


def _since(store: Store, match: Match, entry_id: int) -> list[Entry]:
    """The move and those after it. An edit renumbers moves, and they keep their times."""
    if not store.holds(match.record.id, entry_id) or not (named := store.history(entry_id, 1)):
        raise NotFoundError(f"The game on the table has no move {entry_id}.")
    is_recent = any(entry.id == entry_id for entry in match.recent)
    entries = list(match.recent) if is_recent else store.history(match.record.head)
    made = (named[0].time, named[0].move.action)
    places = [at for at, entry in enumerate(entries) if entry.id == entry_id] or [
        at for at, entry in enumerate(entries) if (entry.time, entry.move.action) == made
    ]
    if len(places) != 1:
        raise StaleError("That move has been taken back, so it was not changed.")
    return entries[places[0] :: -1]


def _editable(store: Store, match: Match, entry: Entry, seat: Seat) -> Editable | None:
    game, before = match.game, store.state(entry.parent, match.game.state_type)
    prompt = prompt_behind(game, match.record.players, before, entry.move)
    if prompt is None or not entry.outcome.is_open_to(seat):
        return None
    sees = game.may_watch(before, seat) or match.opens_own(entry.move, seat)
    if (prompt.pieces or game.about.private) and not sees:
        return None
    if prompt.pieces and not prompt.pieces.camera and seat != entry.move.seat:
        return None
    return Editable(entry, prompt)


def _earlier(store: Store, match: Match, upto: int, seat: Seat) -> Iterator[Editable]:
    if not store.holds(match.record.id, upto):
        raise NotFoundError(f"The game on the table has no move {upto}.")
    for entry in store.history(upto, _SEARCHED):
        if found := _editable(store, match, entry, seat):
            yield found
