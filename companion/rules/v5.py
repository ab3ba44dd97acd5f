"""Counting a roll of Vampire: The Masquerade 5th edition dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from companion.errors import IllegalMoveError
from companion.pieces import V5Face

MAX_HUNGER = 5
MAX_DIFFICULTY = 99
MAX_POOL = 60
TRACK = 10
"""The boxes of Willpower, Humanity and Blood Potency."""
HUNGER_FRENZY_DIFFICULTY = 4


class Outcome(StrEnum):
    SUCCESS = "success"
    CRITICAL = "critical"
    MESSY_CRITICAL = "messy-critical"
    FAILURE = "failure"
    TOTAL_FAILURE = "total-failure"
    BESTIAL_FAILURE = "bestial-failure"

    @property
    def won(self) -> bool:
        return not self.endswith("failure")

    @property
    def spoken(self) -> str:
        return self.replace("-", " ").capitalize()


@dataclass(frozen=True, slots=True)
class Count:
    """What a roll comes to. Make one with `count`, which refuses an impossible roll."""

    faces: tuple[V5Face, ...]
    difficulty: int | None

    @property
    def pairs(self) -> int:
        """Pairs of tens, across both colours."""
        return sum(face.critical for face in self.faces) // 2

    @property
    def successes(self) -> int:
        return sum(face.success for face in self.faces) + 2 * self.pairs

    @property
    def skulls(self) -> int:
        return sum(face.skull for face in self.faces)

    @property
    def margin(self) -> int | None:
        return None if self.difficulty is None else self.successes - self.difficulty

    @property
    def outcome(self) -> Outcome | None:
        """None while it depends on the difficulty. A roll with no success fails any test."""
        if not self.successes:
            return self._if_lost
        if self.margin is None:
            return None
        return self._if_won if self.margin >= 0 else self._if_lost

    @property
    def causes(self) -> tuple[int, ...]:
        """Positions of the dice that give the outcome its name, or might yet do so."""
        outcome = self.outcome
        possible = {outcome} if outcome else {self._if_won, self._if_lost}
        tens = bool(possible & {Outcome.CRITICAL, Outcome.MESSY_CRITICAL})
        skulls = Outcome.BESTIAL_FAILURE in possible
        plain = Outcome.SUCCESS in possible or outcome is Outcome.FAILURE
        return tuple(
            position
            for position, face in enumerate(self.faces)
            if (tens and face.critical) or (skulls and face.skull) or (plain and face.success)
        )

    @property
    def headline(self) -> str:
        """`Messy critical`, or `4 successes` while the outcome is open."""
        return self.outcome.spoken if self.outcome else self._successes_text

    @property
    def detail(self) -> str:
        """The figures behind the headline, and what an open roll may still become."""
        figures = [self._successes_text] if self.outcome else []
        if self.margin is not None:
            margin = f"{self.margin:+}" if self.margin else "0"
            figures = [f"{self._successes_text} against difficulty {self.difficulty}"]
            figures.append(f"margin {margin}")
        if self.pairs:
            figures.append(f"{self.pairs} critical pair{'s' * (self.pairs > 1)}")
        if self.skulls:
            figures.append(f"{self.skulls} skull{'s' * (self.skulls > 1)}")
        sentences = [", ".join(figures), self.prospects]
        if self.margin == 0 and not self.successes:
            sentences.append("a roll with no success never wins")
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences if text)

    @property
    def prospects(self) -> str:
        """What an open roll may become: `messy if this wins`. Empty once it is decided."""
        if self.outcome:
            return ""
        prospects = []
        if self.pairs:
            messy = self._if_won is Outcome.MESSY_CRITICAL
            prospects.append(f"{'messy' if messy else 'critical'} if this wins")
        if self.skulls:
            prospects.append("bestial if this fails")
        return ", ".join(prospects) or f"wins at difficulty {self.successes} or less"

    def to_json(self) -> dict[str, Any]:
        """What `companion judge v5 --json` prints."""
        return {
            "successes": self.successes,
            "skulls": self.skulls,
            "margin": self.margin,
            "outcome": self.outcome,
        }

    @property
    def _successes_text(self) -> str:
        return f"{self.successes} success{'es' * (self.successes != 1)}"

    @property
    def _if_won(self) -> Outcome:
        if not self.pairs:
            return Outcome.SUCCESS
        return Outcome.MESSY_CRITICAL if V5Face.HUNGER_CRITICAL in self.faces else Outcome.CRITICAL

    @property
    def _if_lost(self) -> Outcome:
        if self.skulls:
            return Outcome.BESTIAL_FAILURE
        return Outcome.FAILURE if self.successes else Outcome.TOTAL_FAILURE


def count(faces: Sequence[V5Face], difficulty: int | None = None) -> Count:
    """Count a pool of regular and Hunger dice."""
    if not faces:
        raise IllegalMoveError("A roll needs at least one die.")
    if len(faces) > MAX_POOL:
        raise IllegalMoveError(f"A pool holds at most {MAX_POOL} dice, not {len(faces)}.")
    hunger = sum(face.hunger for face in faces)
    if hunger > MAX_HUNGER:
        raise IllegalMoveError(
            f"Hunger stops at {MAX_HUNGER}, so a pool cannot hold {hunger} Hunger dice."
        )
    if difficulty is not None and not 0 <= difficulty <= MAX_DIFFICULTY:
        raise IllegalMoveError(f"A difficulty is from 0 to {MAX_DIFFICULTY}, not {difficulty}.")
    return Count(tuple(faces), difficulty)


def contest(faces: Sequence[V5Face], against: Sequence[V5Face]) -> Count:
    """Count the acting side's roll. The other's successes are its difficulty, so it wins a tie."""
    return replace(count(faces), difficulty=count(against).successes)


def surge_dice(blood_potency: int) -> int:
    return (blood_potency + 1) // 2 + 1


def frenzy_pool(unspent_willpower: int, humanity: int) -> int:
    return max(1, unspent_willpower + humanity // 3)


def remorse_pool(humanity: int, stains: int) -> int:
    return max(1, TRACK - humanity - stains)
