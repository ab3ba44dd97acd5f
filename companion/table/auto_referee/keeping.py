"""Dice that are kept between throws: left lying, moved to one side, or taken out of view."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from companion.vision.reading import Piece
from companion.vision.tracking import Sighting

_APART = 1.0
"""Seconds between the leaving of two dice that were not taken by one reach of a hand."""
_LONG_AGO = 1e12


@dataclass(frozen=True, slots=True)
class Kept:
    lying: dict[int, Piece]
    """Those in view, by id."""
    unseen: tuple[Piece, ...]
    guessed: bool
    """Other dice of the last throw might as well be the unseen ones."""


class Keeping:
    """Follows the dice of the last throw, as the game has them, from one scene to the next."""

    def __init__(self) -> None:
        self._read: dict[int, str] = {}
        """By id, what each was taken to show when the throw was made a move."""
        self._left_at: dict[int, float] = {}

    def begin(self, dice: dict[int, str]) -> None:
        """A negative id stands for a die that was out of view already."""
        self._read, self._left_at = dict(dice), {id: -_LONG_AGO for id in dice if id < 0}

    def note(self, lying: Collection[int], time: float) -> None:
        self._left_at = {id: self._left_at.get(id, time) for id in self._read if id not in lying}

    def take_as_moved(self, dice: Sequence[Sighting], *, lately: bool) -> bool:
        """If dice that have left show just what these do, these are they, set aside.

        With `lately`, only those that left last will do.
        """
        since = max([0.0, *self._left_at.values()]) - _APART if lately else -math.inf
        gone = {id: self._read[id] for id, time in self._left_at.items() if time > since}
        moved = {}
        for die in dice:
            alike = [id for id, label in gone.items() if label == die.piece.label]
            if not alike:
                return False
            old = min(alike, key=self._left_at.__getitem__)
            moved[old] = die.id
            del gone[old]
        for old, new in moved.items():
            self._read[new] = self._read.pop(old)
            del self._left_at[old]
        return True

    def kept(self, others: Sequence[Sighting], thrown: int, held: Sequence[str]) -> Kept:
        """Of `held`, those that were not `thrown`. `others` are the old dice that are in view."""
        left = Counter(held)
        lying: dict[int, Piece] = {}
        for die in sorted(others, key=lambda die: die.id not in self._read):
            piece = self._as_held(die, held)
            if die.id in self._read or (left[piece.label] > 0 and len(lying) + thrown < len(held)):
                sure = piece.sure and left[piece.label] > 0
                lying[die.id] = replace(piece, sure=sure)
                left[piece.label] -= 1
        missing = len(held) - thrown - len(lying)
        labels, guessed = self._out_of_view(lying.keys(), +left, missing)
        unseen = tuple(Piece(label, 1.0, True, (0, 0, n, n)) for n, label in enumerate(labels))
        return Kept(lying, unseen, guessed)

    def _as_held(self, die: Sighting, held: Sequence[str]) -> Piece:
        """Someone may have corrected the throw since it was read."""
        if die.id not in self._read:
            return die.piece
        read, label = Counter(self._read.values()), self._read[die.id]
        wrong, right = read - Counter(held), list(Counter(held) - read)
        if label not in wrong or not right:
            return replace(die.piece, label=label, sure=True, alternatives=())
        if len(right) == 1 and wrong[label] == read[label]:
            return replace(die.piece, label=right[0], sure=True, alternatives=())
        others = tuple((each, 0.5) for each in right)
        return replace(die.piece, label=label, sure=False, alternatives=others)

    def _out_of_view(
        self, lying: Collection[int], left: Counter[str], missing: int
    ) -> tuple[list[str], bool]:
        """People set the kept dice aside, and then gather the rest. The counts must bear it out."""
        if missing <= 0:
            return [], False
        gone = sorted(self._read.keys() - set(lying), key=self._left_at.__getitem__)
        labels, times = [self._read[id] for id in gone], [self._left_at[id] for id in gone]
        breaks = {at for at in range(1, len(gone)) if times[at] - times[at - 1] >= _APART}
        if Counter(labels) == left and missing == max(breaks, default=0):
            # The dice to throw may have been picked up first, or one of them may have gone astray.
            reversible = len(gone) - missing in breaks and gone[0] >= 0
            astray = bool(lying) and gone[missing - 1] >= 0
            return labels[:missing], reversible or astray
        commonest = sorted(left.elements(), key=lambda label: (left[label], label), reverse=True)
        return commonest[:missing], True
