"""What one seat may act on just now: its characters, their calls and rolls, and the queue."""

from __future__ import annotations

from companion.rules.engine.game import Seat
from companion.rules.games.vampire.recasts import recasts
from companion.rules.games.vampire.rouse import to_pick
from companion.rules.games.vampire.state import POOLS, Call, Held, Roll, State

_CLAIMED_WITHIN = 3
"""Rolls, at the least. An earlier one that is nobody's is given away by editing its move."""


class Standpoint:
    def __init__(self, state: State, seat: Seat) -> None:
        self.state, self.seat = state, seat
        self.mine, self.runs_all = state.run_by(seat), state.runs_all(seat)
        self.tells = seat is not None and seat == state.storyteller
        self.calls = [c for c in state.awaited(seat) if c.who in self.mine or c.who is None]
        self.rolls = [r for r in state.shown(seat) if self.runs_all or r.who == seat]
        self.roll = next(iter(self.rolls), None) if self.runs_all else state.last_roll(seat, seat)
        """The roll that a difficulty or a label is given to."""

    @property
    def held(self) -> Held | None:
        """The throw in doubt that this seat is shown: its own first."""
        shown = [held for held in self.state.queue if held.keeper in (None, self.seat)]
        return min(shown, key=lambda held: not self.is_for_me(held), default=None)

    def is_for_me(self, held: Held) -> bool:
        return self.runs_all or held.who in (None, self.seat)

    @property
    def unclaimed(self) -> list[Roll]:
        """The rolls that are nobody's, the last thrown first, for as long as all take to roll."""
        thrown = sorted(self.state.shown(self.seat), key=lambda roll: -roll.number)
        reach = max(_CLAIMED_WITHIN, len(self.state.present) + 1)
        last = next(self.state.shown(self.seat), None)  # it may have waited long in the queue
        return [r for at, r in enumerate(thrown) if r.who is None and (at < reach or r == last)]

    @property
    def claimable(self) -> Roll | None:
        """The roll that can be given to another character."""
        roll = next(iter(self.unclaimed or self.state.shown(self.seat)), None)
        if roll is None or roll.call.kind != "roll" or roll.call.surge:
            return None
        others = set(self.mine) - {roll.who}
        return roll if others and not self.state.call_on(roll.who, "reroll") else None

    @property
    def adjustable(self) -> Call | None:
        return next((call for call in self.calls if call.kind in (*POOLS, "rouse")), None)

    @property
    def recast(self) -> tuple[Roll, int | None, dict[str, str]] | None:
        """The last roll, whose it is, and what else it may have been."""
        roll = next(self.state.shown(self.seat), None)
        if roll is None or not (self.runs_all or roll.who in (None, self.seat)):
            return None
        who = self.seat if roll.who is None and not self.runs_all else roll.who
        ways = dict(recasts(self.state, roll, who))
        return (roll, who, ways) if ways else None

    @property
    def may_set_difficulty(self) -> bool:
        call = self.roll and self.roll.call
        return bool(call and not (call.contest or call.kind == "remorse" or call.hides(self.seat)))

    @property
    def secrets(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.call.hidden and roll.call.keeper == self.seat]

    @property
    def picking(self) -> int | None:
        """The character who may pick which die of an Oblivion reroll stands."""
        return next((who for who in self.roused() if to_pick(self.state.rouses[who])), None)

    def roused(self) -> list[int]:
        """Those whose last Rouse checks this seat may go on with, the latest first."""
        checks = reversed(self.state.rouses.items())
        return [who for who, r in checks if who in self.mine and not r.call.hides(self.seat)]
