"""Which of the pieces on the table answer the game's prompt, and whether anyone need be asked.

Pieces answer one prompt only. Dice are applied unasked only if they were rolled after the prompt
opened; cards may be turned up first, since people do that before anyone taps "challenge".
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from companion.rules.engine.game import Move
from companion.rules.engine.inputs import Pieces
from companion.table.auto_referee.keeping import Keeping
from companion.table.recognition.grouping import Assignment, assign
from companion.table.recognition.zones import Places
from companion.table.session.match import Match
from companion.table.storage.store import Entry
from companion.vision.reading import Reading
from companion.vision.tracking import Scene, Sighting

_REMEMBERED = 500
_TELLING_COUNT = 4
"""From so many cards on, a table that shows just as many as were dealt does not by chance."""
QUESTIONS = {
    "moving": "A die was still moving. Is this the whole roll?",
    "hidden": "A hand was over the dice. Is this the whole roll?",
    "unread": "There may be a die that I could not read. Is this the whole roll?",
    "missed": "I missed a roll. Tap in what it showed, or roll again.",
}
_OUT_OF_VIEW = "I cannot see the dice that were kept. Are these all of them?"
_PASSED_OVER = "The roll before this one was not counted. Is this the roll that is due?"


@dataclass(frozen=True, slots=True)
class Offer:
    reading: Reading
    shared: Assignment
    ids: frozenset[int]
    complete: bool
    """Every zone has as many pieces as the game expects."""
    auto: bool
    question: str = ""
    """What the camera itself is in doubt about."""
    kept: tuple[int, ...] = ()
    """The ids of the dice that were kept in view, as `shared.kept` begins."""


class Offers:
    """Remembers which pieces the game has had. Times are on the clock of the frames."""

    def __init__(self) -> None:
        self._match: Match | None = None
        self._opened = self._began = -math.inf
        self._used: dict[int, int] = {}
        """By piece, the move that took it."""
        self._undone: set[int] = set()
        self._for_redo: dict[int, int] = {}
        self._asked: Offer | None = None
        self._owed = False
        """What was asked about may be a player's roll, so the next one may be another's."""
        self._shown: frozenset[int] = frozenset()
        """The pieces of the last offer, whichever prompt it was for."""
        self._wary = self._passed_over = False
        self._keeping = Keeping()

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
            self._for_redo |= {id: move for id, move in self._used.items() if id in self._undone}
            self._used = {id: move for id, move in self._used.items() if id not in self._undone}
        else:
            made = [entry for entry in match.recent if entry.id > last.revision]
            standing = {entry.id for entry in match.recent}
            redone = {id: move for id, move in self._for_redo.items() if move in standing}
            self._used |= redone
            self._undone -= redone.keys()
            self._for_redo = {} if made else self._for_redo
            if made and _asked_of(last) == _asked_of(match) and not any(map(_is_play, made)):
                return  # a change of players, say, which leaves the same roll due
            if any(entry.parent < last.record.head for entry in made):
                if _asked_of(last) != _asked_of(match):  # it is another player's turn now
                    self._asked, self._passed_over, self._owed = None, self._owed, False
                return  # an edit, which leaves the next move waiting as before
            # Cards that were judged by eye are spent too.
            cards = scene is not None and scene.kind == "cards"
            for entry in (e for e in made if e.move.pieces or (cards and e.outcome.verdict)):
                if self._passed_over and not ours and self._is_earlier_roll(entry.move):
                    continue  # the dice that lie there are the next player's
                taken = self._asked.ids if ours and self._asked else lying
                self._used = dict.fromkeys(taken, entry.id) | self._used
                self._undone -= taken
                self._keeping.begin(self._dice_taken(scene, ours))
                if scene and scene.kind != "cards":  # the other dice lying about are nobody's roll
                    self._used = dict.fromkeys(lying, 0) | self._used
                # What was tapped in may be a roll that has not yet been seen to settle.
                self._wary |= not (ours or at_rest)
        self._opened, self._asked, self._owed, self._passed_over = time, None, False, False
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
        if field.spread:
            offer, self._owed = self._showdown(scene, field, places), False
        elif field.kind == "cards":
            offer = self._share(scene, self._with_known(scene, fresh, field), field, places)
            self._owed = offer.complete if offer else self._owed
        elif field.zones[0].held:
            offer = self._reroll(scene, fresh, field, places)
        else:
            offer = self._roll(scene, fresh, field, places)
        if offer is not None:
            self._asked, self._shown = offer, offer.ids
        return offer

    def awaits_answer(self) -> bool:
        """Whether the question that was asked outlives the pieces."""
        return self._owed

    def _showdown(self, scene: Scene, field: Pieces, places: Places) -> Offer | None:
        """The whole table, whenever it holds two hands and a card that has not been judged."""
        assert self._match is not None
        last = next((entry.move for entry in self._match.recent if entry.move.pieces), Move(""))
        judged = {seen.label for zone in last.pieces.values() for seen in zone}
        if all(seen.piece.label in judged for seen in scene.sightings):
            return None
        offer = self._share(scene, scene.sightings, field, places)
        if offer is None:
            return None
        held = [(zone, len(offer.shared.by_zone[zone.name])) for zone in field.zones]
        hands = sum(not zone.area and count >= (zone.expected or 1) for zone, count in held)
        dealt = all(count == zone.expected for zone, count in held if zone.area == "board")
        if hands < 2 or not (offer.shared.fits or dealt):
            return None
        given = {piece for group in offer.shared.by_zone.values() for piece in group}
        lying = (seen for seen in scene.sightings if seen.piece in given)
        return replace(offer, auto=self._are_trusted(lying, self._began))

    def _roll(
        self, scene: Scene, fresh: list[Sighting], field: Pieces, places: Places
    ) -> Offer | None:
        zones = tuple(structs.replace(zone, known=()) for zone in field.zones)  # only fresh dice go
        field, counted, asked = structs.replace(field, zones=zones), _is_counted(field), self._asked
        thrown = [die for die in fresh if die.since > self._opened]
        offer = self._share(scene, thrown, field, places)
        if self._has_missed(scene):
            self._passed_over, self._owed = self._owed, True
            return replace(offer or _nothing(scene, field), question=QUESTIONS["missed"])
        if offer is None:
            # Dice that lay there already are worth a question if their count fits, or else once.
            offer = self._share(scene, fresh, field, places)
            if offer is None or not offer.complete or (self._owed and asked and not asked.ids):
                return None
            if not counted and offer.ids == self._shown - self._undone:
                return None
            self._owed = True
            return offer
        if asked and offer.ids < asked.ids:  # a hand is over some of them, or gathers them up
            return replace(offer, auto=False) if offer.complete > asked.complete else None
        if counted and self._owed and asked:
            self._passed_over |= asked.ids.isdisjoint(offer.ids | self._undone)
        again = asked.question if asked and asked.ids == offer.ids else ""
        question = _PASSED_OVER if self._passed_over else QUESTIONS.get(scene.trouble, again)
        # Too many dice, all plain to see, are a slip that is rolled again.
        wanted = sum(zone.expected or 0 for zone in field.zones)
        slip = counted and len(offer.ids) > wanted and all(die.piece.sure for die in thrown)
        self._owed = bool(question) or not slip
        return replace(offer, auto=offer.auto and not question, question=question)

    def _reroll(
        self, scene: Scene, fresh: list[Sighting], field: Pieces, places: Places
    ) -> Offer | None:
        """The dice that were thrown again, with those that were kept."""
        zone, lying = field.zones[0], {die.id for die in scene.sightings}
        held = zone.held or ()
        any_number = structs.replace(field, zones=(structs.replace(zone, expected=None),))
        if self._has_missed(scene):
            self._owed = True
            return replace(_nothing(scene, field), question=QUESTIONS["missed"])
        self._keeping.note(lying, scene.time)
        offer = self._share(scene, fresh, any_number, places)
        asked = self._asked if self._owed else None
        if offer and asked and offer.ids < asked.ids:  # a hand is over some of them
            return None
        thrown = [die for die in fresh if offer and die.id in offer.ids]
        beside = [die for die in fresh if die not in thrown]
        if beside and self._keeping.take_as_moved(beside, lately=False):
            self._used |= dict.fromkeys((die.id for die in beside), 0)
        # A throw of one die that changes nothing is common. Of more, they were most likely carried.
        unchanged = len(thrown) > 1 and len(lying) == len(held)
        carried = unchanged or any(die.doubtful for die in thrown)
        if carried and self._keeping.take_as_moved(thrown, lately=True):
            self._used |= dict.fromkeys((die.id for die in thrown), 0)
            return None
        if offer is None:
            return None
        kept = self._keeping.kept(
            [d for d in scene.sightings if d not in thrown], len(thrown), held
        )
        rolled, stay = offer.shared.by_zone[zone.name], (*kept.lying.values(), *kept.unseen)
        shared = replace(offer.shared, by_zone={zone.name: (*stay, *rolled)}, kept=stay)
        reading = replace(offer.reading, pieces=(*kept.lying.values(), *rolled))
        complete = len(stay) + len(rolled) == len(held)
        trusted = self._are_trusted(thrown, self._opened)
        passed_over = bool(asked and asked.ids != offer.ids)
        guessed = kept.guessed or (passed_over and bool(kept.unseen))
        question = QUESTIONS.get(scene.trouble, _OUT_OF_VIEW * guessed)
        sure = all(piece.sure for piece in reading.pieces)
        self._owed, auto = True, complete and trusted and sure and not question
        return Offer(reading, shared, offer.ids, complete, auto, question, tuple(kept.lying))

    def _dice_taken(self, scene: Scene | None, ours: bool) -> dict[int, str]:
        """By id, the labels of the dice that the last move stands for."""
        lying = {die.id: die.piece.label for die in scene.sightings} if scene else {}
        if not ours or self._asked is None:
            return lying
        asked = self._asked
        kept = zip(asked.kept, (piece.label for piece in asked.shared.kept), strict=False)
        unseen = enumerate(piece.label for piece in asked.shared.kept[len(asked.kept) :])
        thrown = {id: label for id, label in lying.items() if id in asked.ids}
        return {-1 - at: label for at, label in unseen} | dict(kept) | thrown

    def _is_earlier_roll(self, move: Move) -> bool:
        """Whether dice that were tapped in are other than those that were asked about."""
        tapped = Counter(s.label.removeprefix("hunger-") for z in move.pieces.values() for s in z)
        pieces = self._asked.reading.pieces if self._asked else ()
        return tapped != Counter(piece.label.removeprefix("hunger-") for piece in pieces)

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
        # With no count to reach, more cards may follow, and a die may have gone unseen.
        finished = complete and _is_counted(field)
        after = self._opened
        if field.kind == "cards":  # a challenge vouches for cards that were not seen to arrive
            called = not all(map(_is_play, self._match.recent[:1]))
            vouched = called and len(new) >= _TELLING_COUNT
            after = -math.inf if vouched else self._began
        ids = frozenset(seen.id for seen in new)
        return Offer(reading, shared, ids, complete, finished and self._are_trusted(new, after))

    def _are_trusted(self, sightings: Iterable[Sighting], after: float) -> bool:
        """Whether all are sure, were seen to arrive `after` a time, and were never taken back."""
        return all(
            seen.piece.sure
            and not seen.doubtful
            and seen.id not in self._undone
            and seen.since > after
            for seen in sightings
        )

    def _has_missed(self, scene: Scene) -> bool:
        return scene.trouble == "missed" and scene.time > self._opened


def _asked_of(match: Match) -> object:
    prompt = match.camera_prompt()
    return prompt and (prompt.action, prompt.seats, prompt.pieces)


def _is_play(entry: Entry) -> bool:
    return bool(entry.move.pieces or entry.outcome.verdict)


def _nothing(scene: Scene, field: Pieces) -> Offer:
    reading = replace(scene.reading, pieces=())
    return Offer(reading, assign(reading, field), frozenset(), complete=False, auto=False)


def _is_counted(field: Pieces) -> bool:
    return all(zone.expected is not None for zone in field.zones)
