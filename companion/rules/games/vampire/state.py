"""The characters, their latest rolls, and the dice that are awaited or in doubt.

`who` names a character: a player's by their seat, and the Storyteller's others from OTHERS up.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.engine.game import SCREEN, Move, Seat
from companion.rules.engine.inputs import Query
from companion.rules.engine.roster import Absence
from companion.rules.games._dice import DiceSet, is_hunger, v5_faces
from companion.rules.games.vampire.upgrade import from_version_1
from companion.rules.v5 import Count

OTHERS = 100
FEW = 2
"""The most dice that a throw holds if it may have been a Rouse check, or the rest of a pool."""

CallKind: TypeAlias = Literal["roll", "frenzy", "remorse", "reroll", "rouse", "rouse-again"]
POOLS = ("roll", "frenzy", "remorse")
ROUSES = ("rouse", "rouse-again")

Hidden: TypeAlias = Literal["", "margin", "difficulty", "roll"]
"""With `margin`, the table has been told the outcome, and still not the difficulty."""


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    """The character's, if it is not the player's."""
    hunger: int = 0
    willpower: int = 0
    """0 until it is set."""
    spent: int = 0
    humanity: int | None = None
    stains: int = 0
    potency: int = 1
    mortal: bool = False
    frenzy_due: bool = False
    luck: dict[str, int] = {}
    """Tallies of the rolls that are no longer kept."""

    @property
    def unspent(self) -> int:
        return max(0, self.willpower - self.spent)


class Call(Struct, frozen=True, omit_defaults=True):
    """Dice that are awaited from a character, and the terms on which they will be counted."""

    who: int | None
    kind: CallKind = "roll"
    pool: int | None = None
    difficulty: int | None = None
    label: str = ""
    surge: int = 0
    """The dice that a Blood Surge adds, which `pool` includes."""
    contest: int = 0
    acting: bool = False
    oblivion: bool = False
    hidden: Hidden = ""
    keeper: int | None = None
    """The seat that hid it. A later Storyteller is not told."""

    def hides(self, seat: Seat) -> Hidden:
        return "" if seat == self.keeper else self.hidden

    def kept_by(self, keeper: int | None) -> Call:
        """With the whole roll hidden by this seat, if there is one."""
        return self if keeper is None else replace(self, hidden="roll", keeper=keeper)

    @property
    def secret_of(self) -> int | None:
        """The only seat that may know of these dice."""
        return self.keeper if self.hidden == "roll" else None


class Roll(Struct, frozen=True, omit_defaults=True):
    number: int
    """Rolls are numbered as they were thrown, which is not always as they were counted."""
    labels: tuple[str, ...]
    hunger: int
    """The character's Hunger when it was rolled."""
    call: Call
    called: bool = False
    """The call stood before the dice were thrown."""
    rerolled: tuple[int, ...] = ()
    """Positions of the dice that Willpower was spent on."""
    replaced: tuple[str, ...] = ()
    """What those dice showed at first, once they have been rolled again."""
    unasked: bool = False

    @property
    def who(self) -> int | None:
        return self.call.who

    @property
    def seat(self) -> int | None:
        return self.who if self.who is not None and self.who < OTHERS else None

    @property
    def difficulty(self) -> int | None:
        return self.call.difficulty

    @property
    def count(self) -> Count:
        """At its own difficulty, hidden or not. `State.count` has what a seat may know."""
        return Count(v5_faces(self.labels), self.difficulty)

    @property
    def is_stray(self) -> bool:
        """Whether it may have been a Rouse check or its reroll, thrown before a word was said."""
        return self.unasked and self.call.kind == "roll" and len(self.labels) <= FEW

    @property
    def takes_more(self) -> bool:
        return self.call.kind != "remorse" and not self.rerolled

    @property
    def may_reroll(self) -> bool:
        regular = not all(map(is_hunger, self.labels))
        return self.call.kind == "roll" and regular and not self.rerolled


class Rouse(Struct, frozen=True, omit_defaults=True):
    """A character's last Rouse checks, one for each die."""

    call: Call
    dice: tuple[str, ...]
    """Those that stand."""
    hunger_before: int
    stains_before: int
    passed_over: dict[int, str] = {}
    """By position, the die that does not stand, after a reroll."""


class Held(Struct, frozen=True, omit_defaults=True):
    """A throw in doubt, which waits for someone to check it."""

    number: int
    query: Query
    who: int | None = None
    call: Call | None = None
    """The call that it seemed to answer, as that stood when it was thrown."""
    rivals: tuple[int, ...] = ()
    """The characters whose calls it would answer equally well."""
    joins: int = 0
    """The number of the roll that these dice were found too late for."""
    keeper: int | None = None

    def answers(self, call: Call) -> bool:
        return self.call is not None and (self.call.who, self.call.kind) == (call.who, call.kind)


class State(Struct, frozen=True):
    VERSION: ClassVar[int] = 2

    players: tuple[str, ...]
    dice: DiceSet
    sheets: dict[int, Sheet]
    rolls: tuple[Roll, ...] = ()
    """The latest few and each character's last, in the order that they were counted."""
    rolled: int = 0
    numbered: int = 0
    """The last number given to a throw or a contest."""
    calls: tuple[Call, ...] = ()
    rouses: dict[int, Rouse] = {}
    queue: tuple[Held, ...] = ()
    storyteller: int | None = None
    screened: bool = False
    """The Storyteller's rolls are hidden, and so is the camera's picture."""
    chronicle: str = ""
    evening: int = 1
    resting: dict[str, Sheet] = {}
    """By player, the chronicle's characters who are not at the table tonight."""
    finished: bool = False
    away: dict[int, Absence] = {}

    @staticmethod
    def upgraded(stored: dict[str, Any], version: int) -> dict[str, Any]:
        return from_version_1(stored)

    @property
    def hunger(self) -> tuple[int, ...]:
        return tuple(self.sheets[seat].hunger for seat in range(len(self.players)))

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    @property
    def coterie(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.present if seat != self.storyteller)

    @property
    def others(self) -> tuple[int, ...]:
        return tuple(who for who in self.sheets if who >= OTHERS)

    def number_for(self, move: Move) -> int:
        """From the move's time, so that an edit of an earlier move renumbers nothing."""
        return max(self.numbered + 1, round(move.time * 1e6))

    def name(self, who: int | None) -> str:
        if who is None:
            return "Someone"
        own = "" if who == self.storyteller else self.sheets[who].name
        return own or self.players[who]

    def runs_all(self, seat: Seat) -> bool:
        """The Storyteller, and a phone with no seat in the game, may act for anyone."""
        return seat != SCREEN and (seat in (None, self.storyteller) or seat in self.away)

    def is_storytellers(self, who: int | None) -> bool:
        return who is not None and (who >= OTHERS or who == self.storyteller)

    def run_by(self, seat: Seat) -> tuple[int, ...]:
        """The characters that this seat may act for."""
        if not self.runs_all(seat):
            return () if seat is None or seat == SCREEN else (seat,)
        return (*self.present, *(self.others if self.storyteller in (None, seat) else ()))

    def shown(self, seat: Seat) -> Iterator[Roll]:
        """The rolls that this seat may know of, the last counted first."""
        return (roll for roll in reversed(self.rolls) if roll.call.hides(seat) != "roll")

    def awaited(self, seat: Seat) -> list[Call]:
        """The calls that this seat may know of, the latest first."""
        return [call for call in reversed(self.calls) if call.hides(seat) != "roll"]

    def last_roll(self, who: int | None, seat: Seat) -> Roll | None:
        """The character's last that this seat may know of."""
        own = (roll for roll in self.shown(seat) if roll.who == who)
        return max(own, key=lambda roll: roll.number, default=None)

    def roll(self, number: int) -> Roll:
        return next(roll for roll in self.rolls if roll.number == number)

    def call_on(self, who: int | None, *kinds: str) -> Call | None:
        return next((c for c in self.calls if c.who == who and c.kind in kinds), None)

    def rival(self, roll: Roll, seat: Seat) -> Roll | None:
        """The other side's roll in a contest, once this seat may know it."""
        contest = roll.call.contest
        sides = (r for r in self.shown(seat) if contest and r.call.contest == contest)
        return next((side for side in sides if side.number != roll.number), None)

    def count(self, roll: Roll, seat: Seat) -> Count:
        """The roll at the difficulty that this seat may judge it by."""
        difficulty = None if roll.call.hides(seat) == "difficulty" else roll.difficulty
        if rival := self.rival(roll, seat):
            difficulty = rival.count.successes + (not roll.call.acting)
        return Count(v5_faces(roll.labels), difficulty)

    def with_sheet(self, who: int, **changes: Any) -> State:
        return replace(self, sheets={**self.sheets, who: replace(self.sheets[who], **changes)})

    def with_roll(self, roll: Roll) -> State:
        rolls = (roll if each.number == roll.number else each for each in self.rolls)
        return replace(self, rolls=tuple(rolls))

    def without(self, call: Call | None) -> State:
        return replace(self, calls=tuple(each for each in self.calls if each != call))

    def with_call(self, call: Call, instead: Call | None = None) -> State:
        return replace(self, calls=(*self.without(instead).calls, call))
