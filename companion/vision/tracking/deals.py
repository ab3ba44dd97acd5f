"""From cards at rest to the cards on the table: dealt, moved, covered, buried or taken."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.vision.tracking.foreground import Foreground
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import distance, holds, spots, widened
from companion.vision.tracking.rolls import Report
from companion.vision.tracking.settings import DealSettings
from companion.vision.tracking.tracker import Tracker
from companion.vision.tracking.tracks import Track

_MOST_LOST = 60
_BARED = 0.03
"""The share of a card's place that shows table if it was taken, and not covered."""


@dataclass(slots=True)
class _Absence:
    """Why a known card is not seen."""

    under_arm: bool = False
    bare_since: float = math.inf
    buried_by: Track | None = None


class Deals:
    def __init__(self, tracker: Tracker, settings: DealSettings) -> None:
        self._tracker, self._settings = tracker, settings
        self._known: list[Track] = []
        self._absent: dict[Track, _Absence] = {}
        self._lost: list[Track] = []
        """Given up while covered. They are still followed, to be the same cards if they show."""
        self._before: Frame | None = None
        """The table at the last change of cards."""
        self._labels: list[str] = []
        self._changed_at = math.inf
        self.busy = True
        """Cards are being laid or taken."""

    def distrust(self) -> None:
        """Cards count whenever they came, so a gap in the frames changes nothing."""

    def update(
        self, frame: Frame, foreground: Foreground, *, unread: bool, last: bool = False
    ) -> Report | None:
        """`unread`: part of the picture waits to be read. `last`: no frame will follow."""
        self._known = [card for card in self._known if card in self._tracker.tracks]
        new, gone = self._arrivals(), self._departures(frame, foreground)
        settling = self._tracker.settling()
        self.busy = bool(new or gone)
        self._changed_at = min(self._changed_at, frame.time) if self.busy else math.inf
        if self._before is None and (unread or settling) and not new:
            return None
        time = frame.time
        if self.busy:
            wait = self._wait(frame, foreground, new, unread or bool(settling))
            if time - self._changed_at < wait and not last:
                return None
            time = max((card.since for card in new), default=time)
            self._take_in(frame, foreground, new, gone)
        if self.busy or self._before is None or frame.camera_moving:
            self._before, self.busy, self._changed_at = frame, False, math.inf
        known = sorted(self._known, key=lambda card: card.piece.centre)
        labels, earlier = sorted(card.piece.label for card in known), self._labels
        self._labels = labels
        return Report(
            frame, time, tuple(card.sighting for card in known), bool(labels) and labels != earlier
        )

    def _arrivals(self) -> list[Track]:
        new = []
        for card in self._tracker.tracks:
            if not card.at_rest or card in self._known:
                continue
            if card in self._lost:
                new += [card] * (card.visible and not card.stale)
            elif not card.visible or (
                # What comes and goes in a picture that has not changed is the noise.
                card.wavers and self._before and self._tracker.was_in(card, self._before)
            ):
                self._tracker.drop(card)
            else:
                new.append(card)
        return new

    def _departures(self, frame: Frame, foreground: Foreground) -> list[Track]:
        """The known cards that have been taken, or covered for too long."""
        self._absent = {
            card: self._absent.get(card, _Absence()) for card in self._known if not card.visible
        }
        gone = []
        for card, absence in self._absent.items():
            if absence.buried_by in self._known:
                continue
            in_view = any(holds(frame.whole, at) for at, _ in spots(card.piece))
            covered = not in_view or foreground.is_under_arm(card.piece)
            bare = not covered and foreground.is_bare(card.piece)
            absence.under_arm = covered or (absence.under_arm and not bare)
            absence.bare_since = min(absence.bare_since, frame.time) if bare else math.inf
            taken = frame.time - absence.bare_since > self._settings.gone_after
            if taken or frame.time - card.seen > self._settings.covered[absence.under_arm]:
                gone.append(card)
        while freed := [
            card
            for card, absence in self._absent.items()
            if card not in gone and absence.buried_by in gone
        ]:
            gone += freed  # a pile goes with its top card
        return gone

    def _wait(self, frame: Frame, foreground: Foreground, new: list[Track], unread: bool) -> float:
        """Seconds that this change can wait, so that one act of dealing gives one scene."""
        sure = any(card.piece.sure for card in new)
        places = [card.piece.box for card in (*new, *self._absent)] if new else [frame.whole]
        reached = any(
            foreground.arm_moves_in(widened(box, 0.2 * (box[2] - box[0]))) for box in places
        )
        beside = (
            widened(card.piece.box, 0.3 * (card.piece.box[2] - card.piece.box[0])) for card in new
        )
        if reached or (not sure and any(map(foreground.arm_share, beside))):
            return self._settings.arm_wait[not sure]
        return self._settings.arm_wait[0] if unread else 0.0

    def _take_in(
        self, frame: Frame, foreground: Foreground, new: list[Track], gone: list[Track]
    ) -> None:
        dealt = []
        for card in new:
            alike = [old for old in self._absent if old.piece.label == card.piece.label]
            if alike:  # it has left one place and appears in another, so it was moved
                old = min(alike, key=lambda old: distance(old.piece, card.piece))
                card.id, card.since = old.id, old.since
                self._forget(old)
            else:
                dealt.append(card)
        fresh_deal = len(new) > 1 and not any(card.visible for card in self._known)
        for card, absence in list(self._absent.items()):
            if absence.buried_by in self._known and not fresh_deal and card not in gone:
                continue
            if cover := self._burier(card, dealt, foreground):
                absence.buried_by = cover
            elif absence.bare_since < math.inf or self._is_replaced(card, new):
                self._forget(card)
            elif card in gone or fresh_deal or not foreground.is_under_arm(card.piece):
                self._known.remove(card)
                self._lost.append(card)
        self._known += new
        self._tracker.drop(*self._lost[:-_MOST_LOST])
        self._lost = [card for card in self._lost[-_MOST_LOST:] if card not in new]

    def _forget(self, card: Track) -> None:
        self._known.remove(card)
        self._absent.pop(card)
        self._tracker.drop(card)

    def _is_replaced(self, card: Track, new: Sequence[Track]) -> bool:
        return any(distance(card.piece, other.piece) < 0.3 for other in new)

    def _burier(self, card: Track, dealt: list[Track], foreground: Foreground) -> Track | None:
        """The one new card that was laid over this one, leaving no bare table where this lay."""
        if len(dealt) != 1 or self._before is None or self._is_replaced(card, dealt):
            return None  # no hand lays a card so exactly
        cover = dealt[0]
        over = any(holds(widened(cover.piece.box, size), at) for at, size in spots(card.piece))
        return cover if over and foreground.bared(card.piece, self._before) < _BARED else None
