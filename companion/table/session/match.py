"""The game on the table at one revision. It never changes, so any thread may read it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from companion.rules.engine.game import SCREEN, Game, Move, Seat, offered
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.parts import names_in
from companion.table.session.cover import Cover
from companion.table.storage.log import SentPart
from companion.table.storage.store import Entry, GameRecord, Store

RECENT = 30
"""How far back the last verdict is looked for."""


@dataclass(frozen=True, slots=True)
class Match:
    record: GameRecord
    game: Game[Any]
    state: Any
    before: Any
    """The state before the last move, which a correction starts from. None at the start."""
    recent: tuple[Entry, ...]
    """The last few moves, the newest first."""
    seats: Mapping[int, str]
    """The phone in each seat that is taken."""
    _prompts: dict[Seat, list[Prompt]] = field(default_factory=dict, compare=False, repr=False)
    parts: tuple[SentPart, ...] = ()
    waiting: tuple[Move, ...] = ()
    """Changes of players that wait for the round to end."""
    before_edit: int | None = None
    """If the last thing done was an edit, the entry that stood before it."""
    to_redo: int | None = None
    """The entry that the last undo left."""
    undone: Entry | None = None
    """The move that the last undo took, whose answers its form shows again."""
    cover: Cover | None = None

    @classmethod
    def load(cls, store: Store, game_id: int) -> Match:
        record = store.game(game_id)
        game = store.rules_of(record)
        recent = tuple(store.history(record.head, RECENT))
        before = store.state(recent[0].parent, game.state_type) if recent else None
        state = store.state(record.head, game.state_type)
        seats = {
            at: phone for at, phone in store.seats(game_id).items() if at < len(record.players)
        }
        to_redo = store.log.to_redo(game_id)
        redone = [] if to_redo is None else store.history(to_redo, 1)
        match = cls(
            *(record, game, state, before, recent, seats),
            waiting=msgspec.convert(store.setting(f"waiting-{game_id}", ()), tuple[Move, ...]),
            before_edit=store.log.before_edit(game_id, record.head),
            to_redo=to_redo,
            undone=next((entry for entry in redone if entry.parent == record.head), None),
            cover=Cover.load(store),
        )
        shared = any(prompt.parts for prompt in match.prompts(None))
        return replace(match, parts=store.log.parts(game_id)) if shared else match

    @property
    def revision(self) -> int:
        return self.record.revision

    def seat_of(self, phone_id: str) -> int | None:
        return next((seat for seat, phone in self.seats.items() if phone == phone_id), None)

    def prompts(self, seat: Seat) -> list[Prompt]:
        if seat not in self._prompts:
            self._prompts[seat] = [] if self.record.result else offered(self.game, self.state, seat)
        return self._prompts[seat]

    def is_audience(self, seat: Seat) -> bool:
        """Whether this seat only looks on, at a private game that another phone runs."""
        return self.game.about.private and seat != 0 and 0 in self.seats

    def stand_in_prompts(self, seat: Seat) -> list[Prompt]:
        """The moves of players who have no phone, which a seated phone may make for them."""
        if seat in (None, SCREEN) or len(self.seats) == len(self.record.players):
            return []
        return [p for p in self.prompts(None) if p.seats and self.seats.keys().isdisjoint(p.seats)]

    def stands_in(self, seat: Seat, action: str) -> bool:
        return any(prompt.action == action for prompt in self.stand_in_prompts(seat))

    def parts_of(self, prompt: Prompt) -> list[Move]:
        """The parts that have been sent for this prompt and not yet used, the oldest first."""
        waiting: list[Move] = []
        for sent in self.parts:
            if (sent.part.action, sent.subject) == (prompt.action, prompt.subject):
                waiting = [*waiting, sent.part] if names_in(sent.part) else []
        return waiting

    @property
    def mid_round(self) -> bool:
        """Whether a change of players must wait. A round has begun once a part of it is in."""
        begun = any(map(self.parts_of, self.prompts(None)))
        return begun or self.game.roster.mid_round(self.state)

    def may_watch(self, seat: Seat) -> bool:
        return self.cover is None and not self.hides_from(seat)

    def hides_from(self, seat: Seat) -> bool:
        """Whether this game has something on the table that this seat must not see."""
        performed = self.game.about.private and self.record.result is not None
        return not performed and not self.game.may_watch(self.state, seat)

    def opens_own(self, move: Move, seat: Seat) -> bool:
        """Whether this seat may see the move's pieces even while it may not watch the table."""
        return self.game.own_pieces_open and seat is not None and seat == move.seat

    def blind_seats(self) -> frozenset[Seat]:
        """Those who may not see the camera just now."""
        everyone = (None, SCREEN, *range(len(self.record.players)))
        return frozenset(seat for seat in everyone if not self.may_watch(seat))

    def camera_prompt(self) -> Prompt | None:
        """The prompt that a camera may answer unasked, if the game is waiting for one."""
        prompts = [] if self.cover else self.prompts(None)
        return next((p for p in prompts if p.pieces and p.pieces.camera and not p.minor), None)

    def correctable(self, seat: Seat) -> Prompt | None:
        """The prompt behind the last move, if this seat may see its pieces and put them right."""
        if not self.recent or not self.recent[0].move.pieces:
            return None
        last = self.recent[0]
        if not last.outcome.is_open_to(seat) or (last.move.unasked and not last.outcome.verdict):
            return None
        move = last.move
        blind = self.hides_from(seat) or not self.game.may_watch(self.before, seat)
        if blind and not self.opens_own(move, seat):
            return None
        for prompt in offered(self.game, self.before, move.seat):
            if prompt.action == move.action and prompt.pieces and prompt.pieces.camera:
                return prompt
        return None
