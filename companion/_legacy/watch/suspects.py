"""Holding back unsure pieces that may be only the edge of a finger, or a trick of the noise."""

from companion._legacy.watch.look import Look
from companion._legacy.watch.tracks import STILL_THERE, Track, same_place, spot_boxes
from companion.vision.reading import Piece

_HELD = 2.5
"""Seconds after which a piece beside a hand that has not moved is believed after all."""


class Suspects:
    def __init__(self) -> None:
        self.held: list[Track] = []

    def sift(self, look: Look, new: list[Piece]) -> list[Piece]:
        """The new pieces that can be believed now, with any held earlier that have proved real."""
        if look.before is None:
            return new
        earlier, self.held = self.held, []
        waiting = [
            track
            for track in earlier
            if track.likeness(look.image) >= STILL_THERE
            and not any(same_place(track.piece, piece) for piece in new)
        ]
        believed = []
        for piece in new:
            held = next((track for track in earlier if same_place(track.piece, piece)), None)
            if piece.sure:
                believed.append(piece)
            elif held or max(map(look.changed_share, spot_boxes(piece))) > 0.1:
                since, backdrop = (held.since, held.backdrop) if held else (look.time, look.before)
                waiting.append(Track.start(0, piece, since, look.image, backdrop))
        if not believed:  # beside a sure newcomer, an unsure one is most likely real too
            self.held = [t for t in waiting if look.since(t.backdrop).is_reached(t.piece)]
        return believed + [track.piece for track in waiting if track not in self.held]

    def release(self, time: float) -> list[Track]:
        """Those that have been held for long enough."""
        due = [track for track in self.held if time - track.since > _HELD]
        self.held = [track for track in self.held if track not in due]
        return due
