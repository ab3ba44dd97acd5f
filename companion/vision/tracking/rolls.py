"""From dice at rest to rolls: when a roll is whole, whether it is new, and when one was missed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.vision.tracking.foreground import Foreground
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import distance, holds, spots, union, widened
from companion.vision.tracking.pushes import judge_roll
from companion.vision.tracking.scene import Sighting, Trouble
from companion.vision.tracking.settings import RollSettings
from companion.vision.tracking.throws import Throw
from companion.vision.tracking.tracker import Tracker
from companion.vision.tracking.tracks import Track

_IN_HAND = 0.25
"""The share of a die's surroundings that an arm covers if it holds or hides the die."""


@dataclass(frozen=True, slots=True)
class Report:
    """The pieces that are known, as of one frame."""

    frame: Frame
    time: float
    sightings: tuple[Sighting, ...]
    event: bool = False
    trouble: Trouble = ""


@dataclass(frozen=True, slots=True)
class _Landing:
    """The dice of a roll at its best moment so far, kept in case a hand takes them."""

    frame: Frame
    dice: list[Track]
    stayed: list[Track]
    sightings: dict[Track, Sighting]
    trouble: Trouble


class Rolls:
    def __init__(self, tracker: Tracker, settings: RollSettings) -> None:
        self._tracker, self._settings = tracker, settings
        self._counted: list[Track] = []
        self._gone: dict[Track, float] = {}
        """What has been picked up since the last roll, and when its place was first bare."""
        self._bare_since: dict[Track, float] = {}
        self._in_the_open: set[Track] = set()
        self._throw = Throw()
        self._landing: _Landing | None = None
        self._before: Frame | None = None
        """The table with no roll waiting to be reported. None if it has not been watched."""
        self._moved_at = -math.inf
        self._reached = False
        """An arm has been over the dice that are waiting to be reported."""
        self._unwatched = True
        self.busy = True
        """A throw is under way."""

    def distrust(self) -> None:
        """Dice that are found next may have come at any time."""
        self._unwatched = True

    def update(
        self, frame: Frame, foreground: Foreground, *, unread: bool, last: bool = False
    ) -> Report | None:
        """`unread`: part of the picture waits to be read. `last`: no frame will follow."""
        settling = self._tracker.settling()
        self._note_places(frame, foreground)
        if not self._unwatched:
            self._throw.watch(frame, foreground, settling, self._counted)
        dice = [t for t in self._tracker.tracks if t.at_rest and t not in self._counted]
        report = self._land(frame, foreground, dice, unread, last) if dice else None
        if not dice:
            self._landing = None
            over = frame.time - self._throw.last_sign > self._settings.missed_after
            if (over or last) and not any(die in self._in_the_open for die in settling):
                report = self._end_throw(frame)
        waiting = any(t not in self._counted for t in self._tracker.tracks)
        self.busy = self._throw.is_seen or any(
            t not in self._counted and t in self._in_the_open for t in self._tracker.tracks
        )
        if not (waiting or unread or self._throw.frame):
            self._unwatched = False
            if self._before is None or frame.camera_moving:
                self._before = frame
        if report or self.busy or self._unwatched:
            return report
        return Report(frame, frame.time, _sightings([t for t in self._counted if t.visible]))

    def _note_places(self, frame: Frame, foreground: Foreground) -> None:
        """Which dice lie clear of any hand, and which counted ones have been picked up."""
        tracks = self._tracker.tracks
        self._counted = [die for die in self._counted if die in tracks]
        self._in_the_open &= set(tracks)
        for die in (die for die in tracks if die.visible):
            foreground.die_width = die.piece.box[2] - die.piece.box[0]
            if foreground.arm_share(widened(die.piece.box, foreground.die_width / 2)) < _IN_HAND:
                self._in_the_open.add(die)
        self._bare_since = {
            die: self._bare_since.get(die, frame.time)
            for die in self._counted
            if not (die.visible or frame.camera_moving or foreground.is_under_arm(die.piece))
            and foreground.is_bare(die.piece)
        }
        for die, since in self._bare_since.items():
            if frame.time - since > self._settings.gone_after:
                self._tracker.drop(die)
                self._gone[die] = since
                foreground.take_as_table(die.piece.box)

    def _land(
        self, frame: Frame, foreground: Foreground, dice: list[Track], unread: bool, last: bool
    ) -> Report | None:
        """Report the dice that have come to rest, once the roll is whole or cannot wait."""
        hidden, best = [die for die in dice if not die.visible], self._landing
        if hidden:
            taken = any(foreground.is_under_arm(die.piece) for die in hidden)
            away = frame.time - max(die.seen for die in hidden)
            if best and any(die in self._in_the_open for die in best.dice):
                most = 2 * sum(not die.visible for die in best.dice) >= len(best.dice)
                self._reached |= taken
                gathered = most and self._reached and (away > 0.3 or not taken)
                if last or best.trouble != "moving" or gathered:
                    return self._report(best, frame, foreground)
                if taken and away < self._settings.arm_wait:
                    return None
            self._tracker.drop(*hidden)  # knocked on by another die, or only shown in a palm
            self._landing = None
            return None
        self._reached = False
        if not (self._throw.is_seen or last) and any(
            self._overlaps_counted(die) and foreground.is_in_reach(die.piece) for die in dice
        ):
            self._landing = None
            return None  # a finger on a counted die hides a pip
        trouble = self._trouble(frame, foreground, dice)
        stayed = [die for die in self._counted if die.visible]
        sightings = {die: die.sighting for die in (*stayed, *dice)}
        now = _Landing(frame, dice, stayed, sightings, trouble)
        if best is None or best.dice != dice or trouble != "moving":
            self._landing = now
        waited = frame.time - max(die.since for die in dice) - self._tracker.settings.rest
        round_them = union(*(die.piece.box for die in dice))
        reach = self._settings.arm_reach * foreground.die_width
        if trouble == "moving":
            wait, self._moved_at = self._settings.longest_tumble, frame.time
        elif trouble == "hidden" or foreground.arm_moves_in(widened(round_them, reach)):
            wait = self._settings.arm_wait
            now = _Landing(frame, dice, stayed, sightings, "hidden")
        else:
            wait = self._settings.stir_wait if foreground.stirs else 0
            if trouble or unread or any(die.stale for die in stayed):
                # The last to stop needs its time to be read, however long the others have lain.
                lag = max(0.0, waited - (frame.time - self._moved_at))
                wait = max(wait, lag + self._settings.read_wait)
        blind = frame.time - foreground.lost_sight < self._settings.read_wait
        ripe = waited >= wait and not blind and self._tracker.slipped_at != frame.time
        return self._report(now, frame, foreground) if last or ripe else None

    def _trouble(self, frame: Frame, foreground: Foreground, dice: Sequence[Track]) -> Trouble:
        settling = [die for die in self._tracker.settling() if die in self._in_the_open]
        if settling or any(blob.moving for blob in foreground.blobs):
            return "moving"
        if any(die not in self._in_the_open for die in dice):
            return "hidden"
        return "unread" if any(blob.apart for blob in foreground.blobs) else ""

    def _overlaps_counted(self, die: Track) -> bool:
        return any(self._tracker.overlap(die, old) for old in self._counted)

    def _report(self, landing: _Landing, frame: Frame, foreground: Foreground) -> Report:
        new, stayed, throw = list(landing.dice), list(landing.stayed), self._throw
        left = [die for die in (*self._counted, *self._gone) if die not in stayed]
        before, thrown = self._before, throw.is_seen
        late = [die for die in new if before and self._tracker.was_in(die, before)]
        late = [die for die in late if not any(distance(die.piece, o.piece) < 1 for o in left)]
        # A die that had left the table before the throw began was not pushed to its new place.
        near = [die for die in left if not thrown or self._gone.get(die, math.inf) >= throw.began]
        verdict, pushed = judge_roll(
            new, near, landing.frame.image, stayed=len(stayed), thrown=thrown,
            bumped=self._settings.bumped,
        )  # fmt: skip
        for old, die in pushed:
            die.id, die.since, die.doubtful = old.id, old.since, old.doubtful
        unsure = not any(die.piece.sure for die in new)
        # With no throw seen, a die that a moving camera finds was most likely there all along.
        came_into_view = any(self._was_out_of_view(die, frame) for die in new)
        stray = not thrown and bool(before and (came_into_view or (frame.camera_moving and stayed)))
        rolled = verdict != "pushed" and len(late) < len(new) and not stray
        doubtful = verdict == "perhaps" or self._unwatched or bool(landing.trouble) or not rolled
        doubtful |= (unsure and not thrown) or all(map(self._is_back, new))
        # A camera that is turned to some dice reports them, as one that starts on them does.
        rolled |= not (stayed or left) and (came_into_view or frame.camera_moving)
        if rolled and len(new) >= len(stayed) - sum(die.turned for die in stayed):
            for die in (die for die in stayed if die.turned):  # it fell on an old one's place
                fresh = Track(die.piece, die.patches, new[0].since, die.seen)
                die.id, die.since = fresh.id, fresh.since
                new.append(die)
        for die in new:
            die.doubtful = doubtful if verdict != "pushed" else die.doubtful
        over = [old for old, _ in pushed]
        if rolled:  # the last roll is over, unless an arm still lies on it
            over = [die for die in left if not foreground.is_under_arm(die.piece)]
        over += [o for o in left if any(self._tracker.overlap(o, die) for die in new)]
        self._tracker.drop(*over)
        self._gone = {die: at for die, at in self._gone.items() if not (rolled or die in over)}
        if rolled and not thrown:  # they may only have been hidden, and then they will be back
            self._gone = dict.fromkeys(over, frame.time)
        self._counted = [die for die in self._counted if die not in over] + landing.dice
        for die in self._counted:
            die.turned = False
        self._throw, self._landing, self._unwatched = Throw(), None, False
        self._before = landing.frame
        sightings = [
            Sighting(seen.piece, die.id, die.since, die.doubtful)
            for die, seen in landing.sightings.items()
        ]
        time = max(die.since for die in new) if rolled else frame.time
        sightings.sort(key=lambda seen: seen.piece.centre)
        return Report(
            landing.frame, time, tuple(sightings), rolled, landing.trouble if rolled else ""
        )

    def _was_out_of_view(self, die: Track, frame: Frame) -> bool:
        if self._before is None:
            return False
        at, size = spots(die.piece)[0]
        movement = frame.to(self._before)
        return bool(movement) and not holds(widened(self._before.whole, -size), movement(at))

    def _is_back(self, die: Track) -> bool:
        """No throw puts a die back as it lay, so perhaps it never left.

        Its look cannot tell: the last one may have been taken with a finger across it.
        """
        return any(
            old.piece.label == die.piece.label
            and distance(old.piece, die.piece) < self._settings.back_within
            for old in self._gone
        )

    def _end_throw(self, frame: Frame) -> Report | None:
        """A throw is over with no new die at rest."""
        throw, self._throw = self._throw, Throw()
        turned = [die for die in self._counted if die.turned and die.visible]
        for die in self._counted:
            die.turned = False
        if not throw.is_seen or throw.frame is None:
            return None
        if turned:  # it may have fallen on its old place, with its old value
            for die in turned:
                die.id, die.since, die.doubtful = (
                    Track(die.piece, [], 0, 0).id,
                    throw.last_sign,
                    True,
                )
            visible = [die for die in self._counted if die.visible]
            return Report(frame, throw.last_sign, _sightings(visible), True)
        return Report(throw.frame, throw.last_sign, throw.glimpse, True, "missed")


def _sightings(tracks: Sequence[Track]) -> tuple[Sighting, ...]:
    return tuple(track.sighting for track in sorted(tracks, key=lambda track: track.piece.centre))
