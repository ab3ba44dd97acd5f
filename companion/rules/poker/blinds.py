"""Blind structures, and where a clock stands in one."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate, count, islice

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import UnreadableError

MOST_LEVELS = 60
STRUCTURES = {"turbo": (10, 200, 6), "standard": (20, 200, 4), "deep": (30, 400, 3)}
"""The minutes of a level, the small blinds in a buy-in at first, and the levels between breaks."""

_BREAK_MINUTES = 10
_LEVELS = 16
_ROUND_BLINDS = (10, 15, 25, 50, 75)
_MINUTES = r"(?P<minutes>\d{1,3}) ?(?:m|mins?|minutes?|')?\.?"
_GAP = r"(?:[ ,:;]+(?:for )?)"
_CHIPS = r"(?:\d{1,3}(?:[,.]\d{3})+|\d{1,9})"
_LEVEL = re.compile(
    rf"(?P<small>{_CHIPS}) ?[/–-] ?(?P<big>{_CHIPS})(?:(?: ?[/–-] ?|,? ante )(?P<ante>{_CHIPS}))?"
    rf"(?:{_GAP}{_MINUTES})?"
)
_BREAK = re.compile(rf"(?:break|pause)(?:{_GAP}{_MINUTES})?")


class Level(Struct, frozen=True, array_like=True):
    """A break has no blinds."""

    minutes: int
    small: int = 0
    big: int = 0
    ante: int = 0

    def __str__(self) -> str:
        ante = f" ante {self.ante}" * bool(self.ante)
        return f"{self.small}/{self.big}{ante}" if self.big else "Break"


class BlindClock(Struct, frozen=True, omit_defaults=True):
    levels: tuple[Level, ...]
    elapsed: float = 0
    """Seconds of play, up to `since`."""
    since: float | None = None
    """When it was last started, in seconds since 1970. None while it is paused."""

    @property
    def starts(self) -> list[int]:
        return list(accumulate((60 * level.minutes for level in self.levels[:-1]), initial=0))

    def at(self, now: float) -> float:
        return self.elapsed + (0 if self.since is None else max(0, now - self.since))

    def level_at(self, now: float) -> int:
        return bisect_right(self.starts, self.at(now)) - 1

    def set_to(self, elapsed: float, now: float) -> BlindClock:
        return replace(self, elapsed=elapsed, since=None if self.since is None else now)

    def with_levels(self, levels: tuple[Level, ...], now: float) -> BlindClock:
        """It stays in the level of the same number, for as long as that has run."""
        level, edited = self.level_at(now), replace(self, levels=levels)
        spent, level = self.at(now) - self.starts[level], min(level, len(levels) - 1)
        return edited.set_to(edited.starts[level] + min(spent, 60 * levels[level].minutes), now)


def structure(name: str, buy_in: int) -> tuple[Level, ...]:
    """Round blinds that suit the buy-in. Any other name than those of STRUCTURES never rises."""
    minutes, depth, between_breaks = STRUCTURES.get(name, STRUCTURES["standard"])
    tens = (blind * 10**power for power in count() for blind in _ROUND_BLINDS)
    smalls = (small for each in ((1, 2, 3, 5), tens) for small in each if small >= buy_in / depth)
    levels: list[Level] = []
    for number, small in enumerate(islice(smalls, _LEVELS if name in STRUCTURES else 1)):
        if number and number % between_breaks == 0:
            levels.append(Level(_BREAK_MINUTES))
        levels.append(Level(minutes, small, 2 * small))
    return tuple(levels)


def write_levels(levels: tuple[Level, ...]) -> str:
    return "\n".join(f"{level} for {level.minutes} min" for level in levels)


def parse_levels(text: str) -> tuple[Level, ...]:
    """A line for each. One with no minutes lasts as long as the last of its kind."""
    levels: list[Level] = []
    minutes = {True: STRUCTURES["standard"][0], False: _BREAK_MINUTES}
    for line in text.splitlines():
        found = _LEVEL.fullmatch(line.casefold()) or _BREAK.fullmatch(line.casefold())
        if found is None:
            raise UnreadableError(
                f"“{line[:40]}” is no level. Write “25/50 for 20 min” or “Break for 10 min”."
            )
        numbers = {key: int(re.sub(r"\D", "", n)) for key, n in found.groupdict().items() if n}
        plays = "big" in numbers
        minutes[plays] = numbers.setdefault("minutes", minutes[plays])
        level = Level(**numbers)
        if not level.minutes:
            raise UnreadableError(f"“{line}”: a level lasts at least a minute.")
        if plays and (not level.big or level.small > level.big):
            raise UnreadableError(f"“{line}”: the small blind comes first, then the big.")
        levels.append(level)
    if not levels or not levels[-1].big:
        raise UnreadableError("The last line must be blinds, which then stay for good.")
    if len(levels) > MOST_LEVELS:
        raise UnreadableError(f"A clock takes at most {MOST_LEVELS} levels and breaks.")
    return tuple(levels)
