"""What one phone is told. Secrets are stripped here, before anything leaves the server."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

import msgspec

from companion.rules.engine.game import SCREEN, Move, Seat, Seen
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.parts import filled_in
from companion.rules.engine.roster import OpenRoster, away_from, describe_change, with_absences
from companion.table.auto_referee.referee import AutoReferee
from companion.table.recognition.camera_setup import CameraSetup
from companion.table.recognition.drafts import Shot
from companion.table.recognition.pictures import Pictures
from companion.table.session.changes import Notice
from companion.table.session.guests import Phone
from companion.table.session.match import Match
from companion.table.table import Table

_RECENT_LINES = 4
_LARGE = 4000


class Views:
    """Encodes the state for each phone. Those in the same seat share the work."""

    def __init__(self, table: Table) -> None:
        self._session, self._guests, self._notifier = table.session, table.guests, table.notifier
        self._camera_setup, self._auto_referee = table.camera_setup, table.auto_referee
        self._filming, self._shelf = table.filming, table.store.shelf
        self._photos, self._pictures = table.photos, table.pictures
        self._proposals, self._extras = table.proposals, table.extras
        self._games: tuple[tuple[object, ...], dict[Seat, msgspec.Raw]] = ((), {})

    def state(self, phone: Phone, *, screen: bool = False) -> bytes:
        version = self._notifier.version  # read first: what follows is at least this new
        match, proposal = self._session.match, self._proposals.current
        seat = SCREEN if screen else match.seat_of(phone.id) if match else None
        source, games = self._games
        if not source or source[0] is not match or source[1] is not proposal:
            self._games = _, games = (match, proposal), {}
        if match and seat not in games:
            game = _game(self._pictures, match, seat)
            if proposal and proposal.revision == match.revision and match.may_watch(seat):
                game["proposal"] = proposal
                game["proposal_for"] = _asked_for(match.camera_prompt())
            games[seat] = msgspec.Raw(msgspec.json.encode(game))
        return msgspec.json.encode(
            {
                "version": version,
                "now": time.time(),
                "you": {
                    "host": phone.host,
                    "seat": seat,
                    "may_watch": self._session.may_watch(seat),
                    "name": self._guests.names.get(phone.id),
                },
                "notice": _notice(self._session.notice, phone),
                "game": games.get(seat),
                "faults": self._shelf.faults if phone.host and not screen else (),
                "camera": self._camera_setup.camera.status(),
                "filming": self._filming.role_of(phone),
                "invitation": self._guests.renewals,
                "guests": self._guests.count,
                "demo": self._photos.drawn_table is not None,
                "live": _live(self._camera_setup, self._auto_referee),
                **{key: extra(seat) for key, extra in self._extras.items()},
            }
        )


def _notice(notice: Notice | None, phone: Phone) -> dict[str, Any] | None:
    if notice is None:
        return None
    return {"id": notice.id, "text": notice.text, "yours": notice.phone == phone.id}


def _asked_for(prompt: Prompt | None) -> dict[str, Any] | None:
    """Enough to draw a proposal on the big screen, which is sent no prompts."""
    if prompt is None or prompt.pieces is None:
        return None
    zones = {zone.name: zone.label for zone in prompt.pieces.zones}
    return {"label": prompt.label, "kind": prompt.pieces.kind, "zones": zones}


def _live(setup: CameraSetup, referee: AutoReferee) -> dict[str, Any]:
    return {
        "source": setup.camera.source.kind,
        "mirrored": setup.settings.mirrored,
        "always_confirm": setup.settings.always_confirm,
        "areas": setup.settings.places.zones,
        "zones_lost": setup.settings.zones_lost,
        "trouble": referee.trouble,
    }


def _game(kept: Pictures, match: Match, seat: Seat) -> dict[str, Any]:
    record = match.record
    prompts = [] if match.is_audience(seat) else match.prompts(seat)
    moved_on = bool(match.recent) and match.recent[0].outcome.verdict is None
    judged = next((entry for entry in match.recent if entry.outcome.verdict), None)
    away, for_camera = away_from(match.game, match.state), match.camera_prompt()
    undone = match.undone.move if match.undone and match.undone.outcome.is_open_to(seat) else None
    undone = undone if undone and undone.action in _actions(prompts) else None
    listed = [prompt for prompt in prompts if not prompt.unlisted]
    queried = (
        seen for p in listed if p.pieces and p.pieces.query for seen in p.pieces.query.pieces
    )
    return {
        "id": record.id,
        "kind": record.kind,
        "name": record.name,
        "started": record.started,
        "private": match.game.about.private,
        "revision": record.revision,
        "players": record.players,
        "taken": sorted(match.seats),
        "view": with_absences(match.game.view(match.state, seat), away),
        "audience": match.is_audience(seat),
        "prompts": [_brief(prompt) if prompt.minor else prompt for prompt in listed],
        "query_pictures": _shots(kept, match, queried, seat),
        "stand_in": [_brief(p) for p in match.stand_in_prompts(seat) if not p.unlisted],
        "result": record.result,
        "last": _last(kept, match, seat),
        "verdict": judged.outcome if judged and (seat == SCREEN or moved_on) else None,
        "recent": [entry.outcome.text for entry in match.recent[:_RECENT_LINES]],
        "recent_moves": [entry.id for entry in match.recent[:_RECENT_LINES]],
        "proposal": None,
        "camera_seats": for_camera.seats if for_camera else (),
        "verdict_move": judged and judged.id,
        "verdict_has_pieces": bool(judged and judged.move.pieces),
        "undone": undone and {"action": undone.action, "values": undone.values},
        "takes_newcomers": isinstance(match.game.roster, OpenRoster),
        "parts": {p.action: _parts(match, p) for p in prompts if p.parts},
        "answered": {entry.move.action: entry.time for entry in reversed(match.recent)},
        "away": away,
        "waiting": []
        if record.result
        else [describe_change(record.players, m) for m in match.waiting],
        "can_undo": bool(match.recent) or match.before_edit is not None,
        "can_redo": match.to_redo is not None,
        "cover": match.cover and match.cover.name,
        "hiding": any(map(match.hides_from, (None, SCREEN))),
    }


def _actions(prompts: list[Prompt]) -> set[str]:
    return {prompt.action for prompt in prompts}


def _parts(match: Match, prompt: Prompt) -> dict[str, Any]:
    sent = filled_in(prompt, Move(prompt.action), match.parts_of(prompt))
    return {"values": sent.values, "pieces": sent.pieces}


def _brief(prompt: Prompt) -> object:
    """A folded form is left out if it is large: 30 copies of every claim would choke the Wi-Fi."""
    encoded = msgspec.json.encode(prompt)
    if len(encoded) <= _LARGE:
        return msgspec.Raw(encoded)
    return {**msgspec.to_builtins(msgspec.structs.replace(prompt, fields=())), "deferred": True}


def _last(kept: Pictures, match: Match, seat: Seat) -> dict[str, Any] | None:
    if not match.recent:
        return None
    entry = match.recent[0]
    last: dict[str, Any] = {
        "id": entry.id,
        "action": entry.move.action,
        "time": entry.time,
        "auto": entry.auto,
        "outcome": entry.outcome,
    }
    if prompt := match.correctable(seat):
        last["field"] = prompt.pieces
        last["seat"] = prompt.seats[0] if len(prompt.seats) == 1 else entry.move.seat
        last["pieces"] = entry.move.pieces
        last["pictures"] = pictures_of(kept, match, entry.move, seat)
    return last


def pictures_of(kept: Pictures, match: Match, move: Move, seat: Seat) -> list[Shot]:
    """Those still kept that the move's pieces were read from, if this seat may see them."""
    return _shots(kept, match, (piece for zone in move.pieces.values() for piece in zone), seat)


def _shots(kept: Pictures, match: Match, pieces: Iterable[Seen], seat: Seat) -> list[Shot]:
    return [Shot.of(each) for each in kept.behind(pieces) if each.is_open_to(match, seat)]
