"""The results that a change of the game brings, corrects or takes back."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from companion.table.session.match import Match
from companion.table.storage.store import Entry


class Event(Struct, frozen=True):
    """As it is posted in JSON. It holds only what the whole table saw."""

    event: Literal["result", "correction", "undo", "test"]
    id: str
    """The same in a result, its corrections and its undo."""
    time: str
    game: str
    kind: str
    players: tuple[str, ...]
    headline: str
    text: str
    game_result: str | None = None
    updates: str | None = None
    """The id of an earlier result that this one takes the place of."""


def events_between(before: Match | None, after: Match | None) -> Iterator[Event]:
    if before is None or after is None or before.record.id != after.record.id:
        return
    old, new = _results(before), _results(after)
    # Only the latest moves are at hand, so one that has merely passed out of reach is left alone.
    old_moves, new_moves = ({_key(e) for e in match.recent} for match in (before, after))
    shared = [key for key in map(_key, after.recent) if key in old_moves][-1:]
    reach = {*_beyond(before, shared), *_beyond(after, shared)}
    for key, entry in old.items():
        if key not in new and (key in new_moves or key not in reach):
            yield _event("undo", before, entry)
    for key, entry in reversed(new.items()):
        if key in old and _said(before, old[key]) != _said(after, entry):
            yield _event("correction", after, entry)
        elif key not in old and (key in old_moves or key not in reach):
            yield _event("result", after, entry)


def stamp(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")


def _key(entry: Entry) -> tuple[float, str]:
    """An edit renumbers moves, and they keep their times."""
    return entry.time, entry.move.action


def _beyond(match: Match, oldest_shared: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """The moves at hand that are older than any which both matches have."""
    keys = list(map(_key, match.recent))
    return keys[keys.index(oldest_shared[0]) + 1 :] if oldest_shared else []


def _results(match: Match) -> dict[tuple[float, str], Entry]:
    return {_key(e): e for e in match.recent if e.outcome.verdict or _ending(match, e)}


def _ending(match: Match, entry: Entry) -> str | None:
    result = match.record.result
    return result.text if result and entry.id == match.record.head else None


def _said(match: Match, entry: Entry) -> tuple[str, str | None]:
    return entry.outcome.text, _ending(match, entry)


def _event(event: Literal["result", "correction", "undo"], match: Match, entry: Entry) -> Event:
    record, outcome, ending = match.record, entry.outcome, _ending(match, entry)
    headline = outcome.verdict.text if outcome.verdict else ending or ""
    return Event(
        event,
        id=_id(match, entry),
        time=stamp(entry.time),
        game=record.name,
        kind=record.kind,
        players=record.players,
        headline=headline,
        text=outcome.text,
        game_result=ending,
        updates=_updated(match, entry),
    )


def _id(match: Match, entry: Entry) -> str:
    return f"{match.record.id}-{round(entry.time * 1e6)}"


def _updated(match: Match, entry: Entry) -> str | None:
    subject, before = entry.outcome.subject, match.recent[match.recent.index(entry) + 1 :]
    return next((_id(match, e) for e in before if subject and e.outcome.subject == subject), None)
