"""The game on the table at one revision. It never changes, so any thread may read it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.rules.engine.game import SCREEN, Game, Seat, offered
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.registry import find_game
from companion.table.storage.store import Entry, GameRecord, Store

_RECENT = 30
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

    @classmethod
    def load(cls, store: Store, game_id: int) -> Match:
        record = store.game(game_id)
        game = find_game(record.kind)
        recent = tuple(store.history(record.head, _RECENT))
        before = store.state(recent[0].parent, game.state_type) if recent else None
        state = store.state(record.head, game.state_type)
        return cls(record, game, state, before, recent, store.seats(game_id))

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

    def may_watch(self, seat: Seat) -> bool:
        return self.game.may_watch(self.state, seat)

    def blind_seats(self) -> frozenset[Seat]:
        """Those who may not see the camera just now."""
        everyone = (None, SCREEN, *range(len(self.record.players)))
        return frozenset(seat for seat in everyone if not self.may_watch(seat))

    def camera_prompt(self) -> Prompt | None:
        """The prompt that a camera may answer unasked, if the game is waiting for one."""
        return next(
            (p for p in self.prompts(None) if p.pieces and p.pieces.camera and not p.minor), None
        )

    def correctable(self, seat: Seat) -> Prompt | None:
        """The prompt behind the last move, if this seat may see its pieces and put them right."""
        if not self.recent or not self.recent[0].move.pieces:
            return None
        if not (self.may_watch(seat) and self.game.may_watch(self.before, seat)):
            return None
        move = self.recent[0].move
        for prompt in offered(self.game, self.before, move.seat):
            if prompt.action == move.action and prompt.pieces and prompt.pieces.camera:
                return prompt
        return None
