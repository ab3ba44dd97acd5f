"""The hands-free table: it feeds the camera to a watcher, and offers what that sees to the game."""

from __future__ import annotations

import logging
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.rules.engine.inputs import Pieces, Prompt
from companion.table.auto_referee.offers import Offers
from companion.table.auto_referee.proposals import Proposals
from companion.table.auto_referee.throws import Throws
from companion.table.notifier import Notifier
from companion.table.recognition.camera_setup import CameraSettings, CameraSetup
from companion.table.recognition.clusters import middle
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.recognisers import Recognisers
from companion.table.recognition.zones import Places
from companion.table.session.match import Match
from companion.table.session.session import GameChange, Session
from companion.vision.reading import Box, Image, Kind, Piece, Reading, confirms
from companion.vision.tracking import Scene, Watcher

_log = logging.getLogger(__name__)
_GAP = 2.5
"""Seconds without a frame after which anything may have happened on the table."""
_ZONES_EVERY = 0.5
"""Seconds between looks at where the zones lie. They are also found anew for each offer."""
_ZONES_LOST_AFTER = 2.5
"""Seconds for which they cannot be found before anyone is told. An arm passes in less."""


@dataclass(frozen=True, slots=True)
class _CurrentRecogniser:
    """Asks the table for its recogniser at each reading, since teaching replaces it."""

    recognisers: Recognisers
    kind: Kind

    def read(self, image: Image, region: Box | None = None) -> Reading:
        return self.recognisers.of(self.kind).read(image, region)

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        return confirms(self.recognisers.of(self.kind), image, pieces)


class AutoReferee:
    """`feed` belongs to one thread, which `start` provides. The rest is for any thread."""

    def __init__(
        self,
        session: Session,
        setup: CameraSetup,
        recognisers: Recognisers,
        pictures: Pictures,
        proposals: Proposals,
        notifier: Notifier,
    ) -> None:
        self._session, self._setup, self._camera = session, setup, setup.camera
        self._recognisers, self._pictures = recognisers, pictures
        self._proposals, self._notifier = proposals, notifier
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._watcher: Watcher | None = None
        self._offers, self._throws = Offers(), Throws(session, pictures)
        self._match: Match | None = None
        self._field: Pieces | None = None
        self._keeps = False
        """The game keeps dice between throws, which may be set down beside the tray."""
        self._offered: tuple[object, ...] = ()
        self._offered_reading: Reading | None = None
        self._view: tuple[object, ...] = ()
        self._last_frame, self._first = 0.0, True
        self._zones_sought, self._zones_missing = -math.inf, math.inf
        self.trouble = ""
        session.on_change(self._remember_spots)

    def start(self) -> None:
        """Watch the camera until `close`."""
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread is not None:
            self._thread.join(2)

    @property
    def kind(self) -> Kind | None:
        """The pieces that are being watched for."""
        return self._watcher.recogniser.kind if self._watcher else None

    def feed(self, image: Image, time: float) -> None:
        """Take the next frame, with its time in seconds on any steady clock."""
        self._follow_game(time)
        self._follow_zones(image, time)
        watcher, settings = self._watcher, self._setup.settings
        if watcher is None:
            return
        view = (self._camera.source, settings.mirrored)
        if view != self._view or time - self._last_frame > _GAP:
            watcher.look_again(at_everything=view != self._view)
        self._view, self._last_frame = view, time
        only, ignored = _heeded(self._setup.places, watcher.recogniser.kind)
        watcher.confine([] if self._keeps else only, ignored)
        self._first |= watcher.scene is None
        if scene := watcher.feed(image, time):
            self._take_throw(scene, settings)
        if watcher.at_rest and watcher.latest is not None:
            self._offers.settled(time, first=self._first)
            self._first = False
            self._make_offer(watcher.latest, settings)
        self._throws.send()

    def _run(self) -> None:
        number = 0
        while not self._stop.is_set():
            frame = self._camera.next_frame(number, timeout=0.1)
            if frame is None:
                continue
            number, trouble = frame.number, ""
            try:
                self.feed(frame.image, frame.time)
            except CompanionError as error:
                trouble = str(error)
            except Exception:  # the game goes on by taps, and the next scene may be read
                trouble = (
                    "The camera's picture could not be read. The laptop's window has the details."
                )
                if trouble != self.trouble:
                    _log.exception("The watcher failed")
                self._watcher = self._match = None
            if trouble != self.trouble:
                self.trouble = trouble
                self._notifier.notify()
            self._stop.wait(1.0 if trouble else 0)

    def _follow_game(self, time: float) -> None:
        match, watcher = self._session.match, self._watcher
        if match is self._match:
            return
        self._offers.follow(
            match,
            time,
            watcher.scene if watcher else None,
            at_rest=watcher is None or watcher.at_rest,
            ours=self._took_offer(match),
        )
        if match and self._offers.awaits_answer():
            self._proposals.renew(match.revision)
        prompt = match.camera_prompt() if match else None
        self._match, self._field = match, prompt.pieces if prompt else None
        if self._field:
            self._keeps = any(zone.held is not None for zone in self._field.zones)
        # Between prompts the watching goes on, so that it is known which pieces are old.
        kind = self._field.kind if self._field else self.kind
        if match is None or not match.game.about.uses:
            kind = None
        elif self._field is None and match.game.about.uses == ("cards",):
            kind = "cards"
        if kind != self.kind:
            self._watcher = Watcher(_CurrentRecogniser(self._recognisers, kind)) if kind else None

    def _follow_zones(self, image: Image, time: float) -> None:
        if 0 <= time - self._zones_sought < _ZONES_EVERY:
            return
        found, self._zones_sought = self._setup.places_in(image) is not None, time
        self._zones_missing = math.inf if found else min(self._zones_missing, time)
        if time - self._zones_missing >= _ZONES_LOST_AFTER:
            self._setup.give_up_places()

    def _took_offer(self, match: Match | None) -> bool:
        if match is None or not match.recent:
            return False
        pieces = [seen for zone in match.recent[0].move.pieces.values() for seen in zone]
        pictures = self._pictures.behind(pieces)
        return any(picture.reading is self._offered_reading for picture in pictures)

    def _prompt_for_throws(self) -> Prompt | None:
        prompt = self._match.camera_prompt() if self._match else None
        return prompt if prompt and prompt.every_throw else None

    def _take_throw(self, scene: Scene, settings: CameraSettings) -> None:
        """What the first scene holds lay there before, and may have been counted then."""
        dice, prompt = self._throws.fresh(scene), self._prompt_for_throws()
        if self._match is None or prompt is None or self._first:
            return
        places = self._setup.places_in(scene.image)
        doubt = "Is this right?" * settings.always_confirm
        if places is None and settings.places.zones:
            doubt = "The camera has moved, so its zones are not used. Is this one roll?"
        self._throws.take(self._match, prompt, scene, dice, places or Places(), doubt)

    def _make_offer(self, scene: Scene, settings: CameraSettings) -> None:
        match, field = self._match, self._field
        if match is None or field is None or self._prompt_for_throws():
            return
        situation = (match.revision, scene.gist, self._setup.drawings, settings.zones_lost)
        if situation == self._offered and not scene.event:
            return
        self._offered = situation
        places = self._setup.places_in(scene.image)
        offer = self._offers.offer(scene, field, places or Places())
        if offer is not None:
            self._offered_reading = offer.reading
            unplaced = places is None and bool(settings.places.zones)
            self._proposals.propose(
                match.revision,
                scene.image,
                offer.reading,
                offer.shared,
                auto=offer.auto and not (settings.always_confirm or unplaced),
                question=offer.question,
            )
        elif not self._offers.awaits_answer():
            self._proposals.withdraw()

    def _remember_spots(self, change: GameChange) -> None:
        """Learn where each player's pieces lie, from a move that shared out a camera picture."""
        match = change.match
        prompt = match.correctable(None) if match else None
        if not (match and prompt and prompt.pieces and len(prompt.pieces.zones) > 1):
            return
        spots, taken_in = {}, None
        for zone in prompt.pieces.zones:
            taken = match.recent[0].move.pieces.get(zone.name, ())
            found = filter(None, (self._pictures.find(seen.source) for seen in taken))
            seen = [(picture, piece) for picture, piece in found if not picture.owner]
            if zone.seat is not None and seen:
                taken_in = seen[0][0]
                at, (width, height) = middle([piece for _, piece in seen]), taken_in.reading.size
                name = match.record.players[zone.seat]
                spots[name] = (at.real / width, at.imag / height)
        if taken_in is not None:
            self._setup.remember_spots(spots, taken_in.image())


def _heeded(places: Places, kind: Kind) -> tuple[list[Box], list[Box]]:
    """Where motion matters, and where it never does. With a tray, dice lie only in drawn areas."""
    tray = kind != "cards" and places.drawn("tray")
    only = [area.box for area in places.zones if tray and area.role in ("tray", "player")]
    return only, [area.box for area in places.drawn("ignore")]
