"""Directing a drawn video: things that players do, and things that merely happen to a table."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from companion.demo.drawing.table import Placed, scatter
from companion.rules.engine.inputs import LABELS
from companion.vision.reading import Box, Image, Kind
from scripts.data.films.footage import Flaws, Sensor, write_h264
from scripts.data.films.shots import RATE, SKINS, Hand, Shot, render, write_video


@dataclass(frozen=True, slots=True)
class Event:
    time: float
    """When the table came to rest."""
    labels: tuple[str, ...]
    """Sorted: the dice on the table, or every card that has been turned up."""


class Film:
    """Each method adds some seconds. Those that the watcher should report add to `events`."""

    def __init__(
        self, kind: Kind, seed: int, size: tuple[int, int] = (1280, 720), noise: float = 3.0
    ) -> None:
        self.kind, self.seed, self.size, self.flaws = kind, seed, size, Flaws(noise)
        self.rate = RATE
        """Frames a second in the file. It is always directed at `RATE`."""
        self.rest = 0.9
        """Seconds for which the table is left alone after an event."""
        self.rng = np.random.default_rng(seed)
        self.shots: list[Shot] = []
        self.events: list[Event] = []
        self.now = Shot()
        self.die_width = round(size[0] / 22)
        self._fidgeting = False
        self._tremor: complex | None = None
        self.wait(0.6)

    @property
    def time(self) -> float:
        return len(self.shots) / RATE

    def frames(self, first: int = 0) -> Iterator[Image]:
        """One for each shot."""
        return self._film([number / RATE for number in range(first, len(self.shots))])

    def write(self, path: Path) -> Path:
        """As H.264 if the name ends in .mp4, or else as a webcam's Motion JPEG."""
        if path.suffix != ".mp4":
            return write_video(path, self.frames(), self.size)
        times = [number / self.rate for number in range(int(self.time * self.rate))]
        return write_h264(path, self._film(times), self.size, self.rate)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * RATE)):
            self._shoot()

    def roll(self, labels: Sequence[str], box: Box | None = None, *, pause: float = 0) -> None:
        """Pick up the dice that lie there, wait `pause` seconds, and throw these."""
        width, height = self.size
        box = box or (0.2 * width, 0.15 * height, 0.8 * width, 0.85 * height)
        offset = self.rng.uniform(-0.08, 0.08, 2) * self.size
        box = (box[0] + offset[0], box[1] + offset[1], box[2] + offset[0], box[3] + offset[1])
        seed = int(self.rng.integers(1 << 30))
        self.throw(scatter(self.kind, labels, box, seed, self.die_width), pause=pause)

    def throw(self, dice: Sequence[Placed], *, pause: float = 0, keep: bool = False) -> None:
        """Dice tumble in from one side, and come to rest one by one at these places."""
        if self.now.pieces and not keep:
            self.sweep(pause)
        lying, way = self.now.pieces, cmath.rect(1, self.rng.uniform(0, math.tau))
        middle = complex(np.mean([complex(die.x, die.y) for die in dice]))
        hand = replace(self._hand(middle - way * 0.6 * self.size[0]), heading=cmath.phase(way))
        stops = self.rng.integers(5, 11, len(dice))
        for frame in range(max(stops)):
            flying = [
                self._tumbling(die, way, 1 - frame / stop) if frame < stop else die
                for die, stop in zip(dice, stops, strict=True)
            ]
            leaving = replace(hand, palm=hand.palm - way * hand.width * frame**2 / 6)
            self._shoot(pieces=(*lying, *flying), hand=leaving if frame < 5 else None)
        self.now = replace(self.now, pieces=(*lying, *dice))
        self._settle()

    def lay(self, *pieces: Placed) -> None:
        """A hand puts pieces down, each in place of a face-down card that lies at its spot."""
        spots = {(piece.x, piece.y) for piece in pieces}
        others = [piece for piece in self.now.pieces if (piece.x, piece.y) not in spots]
        self._reach(complex(pieces[0].x, pieces[0].y), (*others, *pieces))
        if any(piece.label != "BACK" for piece in pieces):
            self._settle()

    def show_photo(self, path: str, labels: Sequence[str]) -> None:
        """The camera swings over from elsewhere, and comes to point at a real table."""
        start = cmath.rect(0.4 * self.size[0], self.rng.uniform(0, math.tau))
        self.now = replace(self.now, photo=path)
        for left in np.linspace(1, 0, 10):
            blur = round(abs(start) * left / 12)
            self._shoot(shift=self.now.shift + start * left**2, blur=blur)
        self.events.append(Event(self.time, tuple(sorted(labels))))
        self.wait(self.rest)

    def sweep(self, pause: float = 0.8) -> None:
        """A hand gathers everything up."""
        middle = np.mean([complex(piece.x, piece.y) for piece in self.now.pieces])
        self._reach(complex(middle), ())
        self.wait(pause)

    def pick_up(self, pieces: Sequence[Placed], pause: float = 0.5) -> None:
        """A hand takes these, and leaves the rest."""
        rest = tuple(piece for piece in self.now.pieces if piece not in pieces)
        self._reach(complex(np.mean([complex(piece.x, piece.y) for piece in pieces])), rest)
        self.wait(pause)

    def cover(self, seconds: float = 1.2) -> None:
        """A hand rests on a piece, and leaves it as it was."""
        self._reach(self._some_piece(), self.now.pieces, seconds)
        self.wait(0.8)

    def hover(self, seconds: float = 1.4) -> None:
        """A hand hangs over the edge of the table, never quite still."""
        width, height = self.size
        hand = replace(self._hand(complex(0.04 * width, 0.5 * height)), heading=0.2)
        for share in np.minimum(1, 4 * np.sin(np.linspace(0, math.pi, round(seconds * RATE)))):
            at = hand.palm - (1 - share) * 0.25 * width + complex(*self.rng.normal(0, 4, 2))
            self._shoot(hand=replace(hand, palm=at))
        self.wait(0.5)

    def pass_hand(self) -> None:
        hand = self._hand(self._some_piece())
        across = cmath.rect(0.7 * self.size[0], hand.heading + math.pi / 2)
        for share in np.linspace(-1, 1, 12):
            self._shoot(hand=replace(hand, palm=hand.palm + share * across))
        self.wait(0.8)

    def pass_shadow(self) -> None:
        """Someone leans over the table, stays a moment, and leaves."""
        over = self._some_piece()
        for share in [*np.linspace(-1, 0, 6), *[0] * 12, *np.linspace(0, 1, 6)]:
            self._shoot(shadow=over + share * self.size[0])
        self.wait(0.7)

    def change_light(self) -> None:
        level = (
            self.rng.uniform(0.5, 0.7) if self.now.light[1] > 0.8 else self.rng.uniform(0.9, 1.1)
        )
        warmth = self.rng.uniform(0.85, 1.05)
        self.now = replace(self.now, light=(level * warmth, level, level / warmth))
        self.wait(1.0)

    def flicker(self) -> None:
        for frame in range(RATE):
            gain = self.rng.uniform(0.8, 1.1)
            self._shoot(bands=2.1 * frame, light=tuple(gain * each for each in self.now.light))
        self.wait(0.6)

    def black_out(self) -> None:
        for _ in range(RATE):
            self._shoot(light=(0.02, 0.02, 0.02))
        self.wait(0.8)

    def shake(self) -> None:
        for _ in range(7):
            self._shoot(shift=self.now.shift + complex(*self.rng.normal(0, 9, 2)), blur=7)
        self.wait(0.8)

    def nudge(self) -> None:
        """The camera is knocked, and stays pointing a little elsewhere."""
        shift = complex(*self.rng.uniform(-0.035, 0.035, 2) * self.size)
        self.now = replace(self.now, shift=shift, turn=self.rng.uniform(-2, 2))
        self.shake()

    def fidget(self, on: bool = True) -> None:
        """From now on a hand at the edge of the picture never keeps still."""
        self._fidgeting = on

    def tremble(self) -> None:
        """From now on the camera is held in a hand."""
        self._tremor = 0j

    def _film(self, times: Sequence[float]) -> Iterator[Image]:
        shots = [self.shots[int(time * RATE + 1e-6)] for time in times]
        sensor = Sensor(self.size, self.flaws, self.seed + round(RATE * min(times, default=0)))
        return map(sensor.capture, render(shots, self.size, self.seed), times)

    def _shoot(self, **passing: Any) -> None:
        if self._tremor is not None:
            self._tremor = 0.8 * self._tremor + complex(*self.rng.normal(0, self.size[0] / 1600, 2))
            shift, turn = 0.98 * self.now.shift + self._tremor, 0.9 * self.now.turn
            self.now = replace(self.now, shift=shift, turn=turn + self.rng.normal(0, 0.04))
        if self._fidgeting:
            palm = complex(*self.rng.normal(0, 7, 2)) + complex(10, 0.9 * self.size[1])
            passing["fidget"] = Hand(palm, -0.3, self.size[0] // 14, 1)
        self.shots.append(replace(self.now, **passing))

    def _settle(self) -> None:
        labels = sorted(piece.label for piece in self.now.pieces if piece.label != "BACK")
        self.events.append(Event(self.time, tuple(labels)))
        self.wait(self.rest)

    def _tumbling(self, die: Placed, way: complex, left: float) -> Placed:
        at = complex(die.x, die.y) - way * self.size[0] * 0.45 * left**2
        label, tilt, towards = die.label, 12 + 90 * left, self.rng.uniform(0, 360)
        if left > 0.25:
            label, tilt = str(self.rng.choice(LABELS[self.kind])), self.rng.uniform(10, 60)
        angle = die.angle + 400 * left**2
        return replace(
            die, label=label, x=at.real, y=at.imag, angle=angle, tilt=tilt, towards=towards
        )

    def _some_piece(self) -> complex:
        if not self.now.pieces:
            return complex(*self.size) / 2
        piece = self.now.pieces[self.rng.integers(len(self.now.pieces))]
        return complex(piece.x, piece.y)

    def _hand(self, palm: complex) -> Hand:
        heading = self.rng.choice([-1, 1]) * math.pi / 2 + self.rng.uniform(-0.7, 0.7)
        return Hand(palm, heading, self.size[0] // 8, int(self.rng.integers(len(SKINS))))

    def _reach(self, to: complex, then: tuple[Placed, ...], stay: float = 0.1) -> None:
        hand = self._hand(to)
        back = -cmath.rect(1.3 * self.size[1], hand.heading)
        for share in (0.75, 0.45, 0.22, 0.07, *[0] * round(stay * RATE)):
            self._shoot(hand=replace(hand, palm=to + share * back))
        self.now = replace(self.now, pieces=then)
        for share in (0.05, 0.2, 0.45, 0.75):
            self._shoot(hand=replace(hand, palm=to + share * back))
