"""What is known to lie on the table, and what each new look changes about that."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from companion._legacy.watch.glance import Transform
from companion._legacy.watch.look import Look
from companion._legacy.watch.rolls import judge_roll
from companion._legacy.watch.suspects import Suspects
from companion._legacy.watch.tracks import (
    STILL_THERE,
    UNCHANGED,
    Track,
    distance,
    same_place,
    spots,
)
from companion.vision.reading import Kind, Piece

_IDENTICAL = 0.975
_MOMENT, _UNDER_ARM = 4.0, 30.0
"""Seconds for which a hidden card stays known, without and with an arm seen over it."""
_OVERLAP = 1.6
_MOST_LOST = 60
_ids = count(1)


class Memory:
    def __init__(self, kind: Kind) -> None:
        self._cards = kind == "cards"
        self.tracks: list[Track] = []
        self._last_arrival = -np.inf
        self._suspects = Suspects()
        self._gone: list[Track] = []
        """What has left the table since anything last arrived."""

    def known(self) -> list[Track]:
        """Hidden cards count. Hidden dice do not, since a hand over dice usually takes them."""
        states = ("visible", "covered", "buried") if self._cards else ("visible",)
        return sorted((t for t in self.tracks if t.state in states), key=lambda t: t.piece.centre)

    def pieces(self) -> list[Piece]:
        """Those that are known, and those that are held back."""
        return [track.piece for track in (*self.known(), *self._suspects.held)]

    def carry(self, in_glance: Transform, in_frame: Transform) -> None:
        backdrops = {id(track.backdrop): track.backdrop for track in self.tracks}
        warped = {key: backdrop.warped(in_glance) for key, backdrop in backdrops.items()}
        for track in self.tracks:
            track.carry(in_frame)
            track.backdrop = warped[id(track.backdrop)]

    def age(self, time: float) -> bool:
        """Give up cards that were covered for too long, and say whether held pieces arrived."""
        for track in self.tracks:
            if track.state == "covered" and track.known_until < time:
                track.state = "lost"
        released = self._suspects.release(time)
        self.tracks += [
            replace(track, id=next(_ids), doubtful=not self._cards) for track in released
        ]
        return bool(released)

    def update(self, look: Look, pieces: Sequence[Piece]) -> bool:
        """Take in what was read, and say whether pieces arrived."""
        new, missing, turned = self._match(look, pieces)
        stayed = sum(t.state == "visible" and t not in missing for t in self.tracks)
        doubtful, appeared = False, len(new)
        if self._cards:
            new = self._follow_cards(look, new, missing)
        elif new := self._without_latecomers(look, new):
            if len(new) >= stayed - len(turned):  # a die of a new roll fell on an old one's place
                new += [track.piece for track in turned]
                self.tracks = [track for track in self.tracks if track not in turned]
                stayed -= len(turned)
            left = [track for track in missing if track.state != "lost" or look.quiet]
            verdict, pushed = judge_roll(new, left, stayed, look.image, quiet=look.quiet)
            for track, die in pushed:
                track.see(die, look.image, look.glance)
                missing.remove(track)
            new, doubtful = ([] if pushed else new), verdict == "perhaps" or look.unwatched
            doubtful |= all(self._is_back(look, die) for die in new)
            doubtful |= any(look.came_into_view(die.box) for die in new)
        arrivals = [self._start(look, piece, look.time) for piece in new]
        for track in arrivals:
            track.doubtful = doubtful
        if new:
            self._last_arrival, self._gone = look.time, []
        self._account_for(look, missing, arrivals, appeared, stayed)
        lost = [track for track in self.tracks if track.state == "lost"]
        if new and not self._cards:  # the last roll is over, unless an arm still lies on it
            self._gone += [track for track in lost if not track.under_arm]
            self.tracks = [track for track in self.tracks if track not in self._gone]
        self.tracks = [track for track in self.tracks if track not in lost[:-_MOST_LOST]]
        return bool(new)

    def _is_back(self, look: Look, die: Piece) -> bool:
        """No throw puts a die back exactly as it lay, so perhaps it never left."""
        return any(
            old.piece.label == die.label
            and same_place(old.piece, die)
            and old.likeness(look.image) >= UNCHANGED
            for old in self._gone
        )

    def _start(self, look: Look, piece: Piece, since: float) -> Track:
        self.tracks.append(Track.start(next(_ids), piece, since, look.image, look.glance))
        return self.tracks[-1]

    def _match(
        self, look: Look, pieces: Sequence[Piece]
    ) -> tuple[list[Piece], list[Track], list[Track]]:
        """The new pieces, the tracks not found, and those found in place but looking different."""
        free, new, turned = list(self.tracks), [], []
        for piece in pieces:
            here = [track for track in free if same_place(track.piece, piece)]
            here.sort(key=lambda t: (t.piece.label != piece.label, t.state != "visible"))
            likeness = here[0].likeness(look.image) if here else 0.0
            if here and _is_same(here[0], piece, likeness):
                track = here[0]
                free.remove(track)
                turned += [track] * (likeness < STILL_THERE)
                track.see(_better(track.piece, piece), look.image, look.glance)
            elif (
                likeness < 0.5
                or here[0].state == "lost"
                or self._explain(look, here[0]) != "under an arm"
            ):
                new.append(piece)  # otherwise a finger hides a pip, and the misreading is dropped
        missing, new = [], self._suspects.sift(look, new)
        for track in free:
            replaced = any(self._displaces(piece, track.piece) for piece in new)
            if track not in look.examined and not replaced:
                track.backdrop = look.glance if track.state == "visible" else track.backdrop
            elif not replaced and track.likeness(look.image) >= STILL_THERE:
                track.state, track.backdrop = "visible", look.glance
            else:
                missing.append(track)
        return new, missing, turned

    def _displaces(self, new: Piece, old: Piece) -> bool:
        """Two dice cannot overlap, however much the old place still looks like a die."""
        solid = not self._cards or new.label == old.label
        return same_place(new, old) or (solid and distance(new, old) < _OVERLAP)

    @staticmethod
    def _explain(look: Look, track: Track) -> str:
        return look.since(track.backdrop).explain(track.piece)

    def _follow_cards(self, look: Look, new: list[Piece], missing: list[Track]) -> list[Piece]:
        """A card that has left one place and appears in another was moved, and is not new."""
        unknown = []
        for card in new:
            alike = [t for t in missing if t.piece.label == card.label and t.state != "lost"]
            if alike:
                track = min(alike, key=lambda track: distance(track.piece, card))
                track.see(card, look.image, look.glance)
                missing.remove(track)
            else:
                unknown.append(card)
        return unknown

    def _without_latecomers(self, look: Look, dice: list[Piece]) -> list[Piece]:
        """A die found where the picture has not changed was missed before, and is no new roll."""
        late = [die for die in dice if look.changed_share(die.box) < 0.03]
        if all(look.looked_the_same(die) for die in dice if die not in late):
            late = dice  # only their surroundings changed, as when a hand comes to rest beside one
        for die in late:
            self._start(look, die, self._last_arrival)
        return [die for die in dice if die not in late]

    def _account_for(
        self, look: Look, missing: list[Track], arrivals: list[Track], appeared: int, stayed: int
    ) -> None:
        """Decide what became of the missing. `appeared` counts moved pieces as well as new ones."""
        something_happened = appeared > 0
        for track in missing:
            if track.state == "buried":
                continue
            if self._cards and (cover := _burier(look, track, arrivals)):
                track.state, track.buried_by = "buried", cover
                continue
            # A new roll ends the last, so its dice matter only if an arm may still lie on them.
            over = (
                arrivals
                and not self._cards
                and not look.since(track.backdrop).is_reached(track.piece)
            )
            why = "gone" if over else self._explain(look, track)
            if why == "gone":
                something_happened |= track.state != "lost"
                self.tracks.remove(track)
                self._gone.append(track)
            elif track.state != "lost":
                under_arm = why == "under an arm"
                if track.state == "visible" or under_arm != track.under_arm:
                    track.known_until = look.time + (_UNDER_ARM if under_arm else _MOMENT)
                track.state, track.under_arm = "covered", under_arm
        fresh_deal = appeared > 1 and not stayed
        for track in reversed(self.tracks):  # a pile is undone from its top
            if track.state == "covered":
                kept = not fresh_deal and (track.under_arm or not something_happened)
            elif track.state == "buried":
                cover = track.buried_by
                kept = cover is not None and cover in self.known() and _over(cover, track)
            else:
                continue
            track.state = track.state if kept else "lost"


def _is_same(track: Track, piece: Piece, likeness: float) -> bool:
    """Whether a piece read at a track's place is that piece, even if it was read differently."""
    if track.piece.label == piece.label:
        return track.state != "lost" or likeness >= 0.6
    return likeness >= (_IDENTICAL if piece.sure and track.piece.sure else STILL_THERE)


def _better(old: Piece, new: Piece) -> Piece:
    """Of two readings of one piece. Two sure readings that disagree leave it unsure."""
    if old.label == new.label:
        return (
            replace(old, box=new.box, keypoints=new.keypoints) if old.sure and not new.sure else new
        )
    if old.sure and new.sure:
        doubts = ((new.label, 0.5), *(pair for pair in old.alternatives if pair[0] != new.label))
        return replace(old, sure=False, confidence=0.5, alternatives=doubts)
    return new if new.sure else old


def _over(cover: Track, card: Track) -> bool:
    x1, y1, x2, y2 = cover.piece.box
    return any(
        x1 - size < at.real < x2 + size and y1 - size < at.imag < y2 + size
        for at, size in spots(card.piece)
    )


def _burier(look: Look, card: Track, arrivals: list[Track]) -> Track | None:
    """The one new card that was laid over this one, leaving no bare table where this one lay."""
    if len(arrivals) != 1 or card.state == "lost" or not _over(arrivals[0], card):
        return None
    change = look.since(card.backdrop)
    in_its_place = distance(arrivals[0].piece, card.piece) < 0.3  # no hand lays a card so exactly
    return (
        None
        if in_its_place or change.is_new_view or change.bared(card.piece) > 0.03
        else arrivals[0]
    )
