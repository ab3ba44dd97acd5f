"""For a game that takes every throw: which dice are a new one, whose, and what is in doubt."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Move, Unasked
from companion.rules.engine.inputs import Prompt
from companion.table.auto_referee.offers import QUESTIONS
from companion.table.recognition.clusters import piece_width, place
from companion.table.recognition.drafts import make_draft
from companion.table.recognition.grouping import assign
from companion.table.recognition.grouping.settings import TOGETHER
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.zones import Places
from companion.table.session.match import Match
from companion.table.session.session import Session, StaleError
from companion.vision.reading import Piece, Reading
from companion.vision.tracking import Scene, Sighting

_REMEMBERED = 500
_LATE = 8.0
"""Seconds after a throw within which a die that is found beside it may be a part of it."""


@dataclass(frozen=True, slots=True)
class _Thrown:
    time: float
    ids: frozenset[int]
    troubled: bool


class Throws:
    """It must be shown every scene, whatever the game, to know which dice are old."""

    def __init__(self, session: Session, pictures: Pictures) -> None:
        self._session, self._pictures = session, pictures
        self._known: deque[int] = deque(maxlen=_REMEMBERED)
        self._last = _Thrown(-math.inf, frozenset(), troubled=False)
        self._unsent: deque[tuple[int, Move]] = deque()
        """With its game. A move stays here while it cannot be saved."""

    def fresh(self, scene: Scene) -> list[Sighting]:
        """The dice that no earlier scene had."""
        fresh = [die for die in scene.sightings if die.id not in self._known]
        if scene.trouble != "missed":  # those were only glimpsed, and may yet come to rest
            lying = [die.id for die in scene.sightings]
            self._known = deque(
                [*(id for id in self._known if id not in lying), *lying], _REMEMBERED
            )
        return fresh

    def take(
        self,
        match: Match,
        prompt: Prompt,
        scene: Scene,
        dice: Sequence[Sighting],
        places: Places,
        doubt: str = "",
    ) -> None:
        """Make a move of each player's share of the fresh `dice`. `doubt` holds for them all."""
        field, last = prompt.pieces, self._last
        assert field is not None
        lying = last.ids & {die.id for die in scene.sightings}
        late = bool(lying) and scene.time - last.time < _LATE and (last.troubled or not scene.event)
        reading = replace(scene.reading, pieces=tuple(die.piece for die in dice))
        shares = _by_zone(reading, match.record.players, places)
        missed = scene.trouble == "missed"
        if not (scene.event or late) or not (shares or missed):
            return
        self._last = _Thrown(scene.time, frozenset(die.id for die in dice), bool(scene.trouble))
        if any(die.doubtful for die in dice):
            doubt = "I did not see these dice thrown. Are they a roll?"
        doubt = QUESTIONS.get(scene.trouble, doubt)
        picture = self._pictures.add(scene.image, reading, match.blind_seats())
        for seat, pieces, mixed in _throws(shares, match.record.players, match.hides_from(None)):
            shared = assign(replace(reading, pieces=pieces), field)
            zones = make_draft(picture, field, shared).zones
            unasked = Unasked(doubt or mixed, late and not missed and len(shares) == 1)
            move = Move(prompt.action, seat, pieces=zones, unasked=unasked)
            self._unsent.append((match.record.id, move))

    def send(self) -> None:
        """Raises CompanionError for a move that cannot be saved, or that the game refuses."""
        while self._unsent and (match := self._session.match):
            game, move = self._unsent[0]
            try:
                if game == match.record.id and not match.record.result:
                    self._session.move(match.revision, move, auto=True)
            except StaleError:
                continue
            except IllegalMoveError:
                self._unsent.popleft()
                raise
            self._unsent.popleft()


def _by_zone(
    reading: Reading, players: Sequence[str], places: Places
) -> dict[int | None, list[Piece]]:
    """The dice by the seat whose zone they lie in. With a tray, those outside any are left out."""
    seats = {name: seat for seat, name in enumerate(players)}
    shares: dict[int | None, list[Piece]] = {}
    for die in reading.pieces:
        point = die.centre[0] / reading.size[0], die.centre[1] / reading.size[1]
        zones = [zone for zone in places.zones if zone.holds(point)]
        roles = {zone.role for zone in zones}
        if "ignore" in roles or (places.drawn("tray") and not roles & {"tray", "player"}):
            continue
        theirs = [zone for zone in zones if zone.player in seats]
        nearest = min(theirs, key=lambda zone: math.dist(zone.centre, point), default=None)
        shares.setdefault(seats[nearest.player] if nearest else None, []).append(die)
    return shares


def _throws(
    shares: dict[int | None, list[Piece]], players: Sequence[str], secret: bool
) -> Iterator[tuple[int | None, tuple[Piece, ...], str]]:
    """Each with its seat, its dice, and any doubt that they are one player's whole roll.

    Dice in nobody's zone may be `secret`, and then never join a player's.
    """
    if not shares:
        yield None, (), ""
    for seat, dice in shares.items():
        others = [die for other, theirs in shares.items() if other != seat for die in theirs]
        reach = TOGETHER["dice"] * piece_width([*dice, *others])
        if secret or None not in shares or len(shares) == 1:
            near = any(abs(place(a) - place(b)) < reach for a in dice for b in others)
            yield seat, tuple(dice), "Dice lie across two zones. Is this the whole roll?" * near
        elif len(shares) > 2:
            yield seat, tuple(dice), "Some dice lie in nobody's zone. Is this the whole roll?"
        elif seat is not None:
            doubt = f"Some dice lie outside {players[seat]}'s zone. Is this one roll?"
            yield seat, (*dice, *others), doubt
