"""Which of the pieces on the table answer the game's prompt, and whether anyone need be asked.

Pieces answer one prompt only. Dice are applied unasked only if they were rolled after the prompt
opened; cards may be turned up first, since people do that before anyone taps "challenge".
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from companion.rules.engine.inputs import Pieces
from companion.table.recognition.grouping import Assignment, assign
from companion.table.recognition.zones import Places
from companion.table.session.match import Match
from companion.vision.reading import Reading
from companion.vision.watch import Scene, Sighting

_REMEMBERED = 500


@dataclass(frozen=True, slots=True)
class Offer:
    reading: Reading
    shared: Assignment
    ids: frozenset[int]
    complete: bool
    """Every zone has as many pieces as the game expects."""
    auto: bool


class Ledger:
    """Remembers which pieces the game has had. Times are on the clock of the frames."""

    def __init__(self) -> None:
        self._match: Match | None = None
        self._opened = self._began = -math.inf
        self._used: dict[int, int] = {}
        """By piece, the move that took it."""
        self._undone: set[int] = set()
        self._asked: Offer | None = None
        self._shown: frozenset[int] = frozenset()
        """The pieces of the last offer, whichever prompt it was for."""
        self._wary = self._passed_over = False

    def follow(
        self, match: Match | None, time: float, scene: Scene | None, *, at_rest: bool, ours: bool
    ) -> None:
        """Note a change in the game. `ours` says that its last move took the last offer."""
        last, self._match = self._match, match
        if match is None or (last is not None and last.revision == match.revision):
            return
        lying = {seen.id for seen in scene.sightings} if scene else set()
        if last is None or last.record.id != match.record.id:
            self._began = time
            self._used = dict.fromkeys(self._used, 0)
        elif match.record.head < last.record.head:
            self._undone |= {id for id, move in self._used.items() if move > match.record.head}
            self._used = {id: move for id, move in self._used.items() if id not in self._undone}
        else:
            made = [entry for entry in match.recent if entry.id > last.revision]
            if any(entry.parent < last.record.head for entry in made):
                return  # a correction of the last move, which leaves the next one waiting as before
            # Cards that were judged by eye are spent too.
            cards = scene is not None and scene.kind == "cards"
            for entry in (e for e in made if e.move.pieces or (cards and e.outcome.verdict)):
                taken = self._asked.ids if ours and self._asked else lying
                self._used = dict.fromkeys(taken, entry.id) | self._used
                self._undone -= taken
                if scene and scene.kind != "cards":  # the other dice lying about are nobody's roll
                    self._used = dict.fromkeys(lying, 0) | self._used
                # What was tapped in may be a roll that has not yet been seen to settle.
                self._wary |= not (ours or at_rest)
        self._opened, self._asked, self._passed_over = time, None, False
        for id in sorted(self._used.keys() - lying)[:-_REMEMBERED]:
            del self._used[id]

    def settled(self, time: float, *, first: bool) -> None:
        """Note that the table is at rest. What the `first` scene holds was not seen to arrive."""
        if self._wary or first:
            self._opened, self._wary = time, False
        if first:
            self._began = time

    def offer(self, scene: Scene, field: Pieces, places: Places) -> Offer | None:
        """The answer that the scene holds, if it holds any."""
        fresh = [seen for seen in scene.sightings if seen.id not in self._used]
        if field.kind == "cards":
            offer = self._share(scene, self._with_known(scene, fresh, field), field, places)
        else:
            offer = self._roll(scene, fresh, field, places)
        if offer is not None:
            self._asked, self._shown = offer, offer.ids
        return offer

    def _roll(
        self, scene: Scene, fresh: list[Sighting], field: Pieces, places: Places
    ) -> Offer | None:
        zones = tuple(structs.replace(zone, known=()) for zone in field.zones)  # only fresh dice go
        field, counted = structs.replace(field, zones=zones), _is_counted(field)
        offer = self._share(scene, [d for d in fresh if d.since > self._opened], field, places)
        if offer is None:
            # Dice that lay there already are worth a question if their count fits, or else once.
            offer = self._share(scene, fresh, field, places)
            if offer is None or not offer.complete:
                return None
            return offer if counted or offer.ids != self._shown - self._undone else None
        if counted and self._asked and self._asked.complete:
            # If the roll that was asked about went unanswered, this one may be the next player's.
            self._passed_over |= self._asked.ids.isdisjoint(offer.ids | self._undone)
        return replace(offer, auto=offer.auto and not self._passed_over)

    def awaits_answer(self) -> bool:
        """Whether a whole answer was asked about: that question outlives the pieces."""
        return self._asked is not None and self._asked.complete

    def _with_known(self, scene: Scene, fresh: list[Sighting], field: Pieces) -> list[Sighting]:
        """The cards that the game knows to be lying there help to tell whose the new ones are."""
        known = Counter(label for zone in field.zones for label in zone.known)
        old = []
        for seen in scene.sightings:
            if seen.id in self._used and known[seen.piece.label] > 0:
                known[seen.piece.label] -= 1
                old.append(seen)
        return [*old, *fresh]

    def _share(
        self, scene: Scene, sightings: Sequence[Sighting], field: Pieces, places: Places
    ) -> Offer | None:
        assert self._match is not None
        reading = replace(scene.reading, pieces=tuple(seen.piece for seen in sightings))
        old = [seen.piece for seen in sightings if seen.id in self._used]
        shared = assign(reading, field, self._match.record.players, places, old)
        given = [piece for group in (*shared.by_zone.values(), *shared.loose) for piece in group]
        new = [seen for seen in sightings if seen.piece in given and seen.id not in self._used]
        if not new:
            return None
        counts = [(len(shared.by_zone[zone.name]), zone.expected) for zone in field.zones]
        complete = all(expected in (None, count) for count, expected in counts)
        dice = field.kind != "cards"
        # With no count to reach, more cards may follow, and a die may have gone unseen.
        finished = complete and _is_counted(field)
        trusted = all(
            seen.piece.sure
            and not seen.doubtful
            and seen.id not in self._undone
            and seen.since > (self._opened if dice else self._began)
            for seen in new
        )
        ids = frozenset(seen.id for seen in new)
        return Offer(reading, shared, ids, complete, finished and trusted)


def _is_counted(field: Pieces) -> bool:
    return all(zone.expected is not None for zone in field.zones)
