"""Score the watcher on seeded drawn videos: `python -m scripts evaluate films`."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from companion.vision.load import load_recogniser
from companion.vision.reading import KINDS, Kind
from companion.vision.watch import Scene, watch_video
from scripts.data.films.evenings import evening
from scripts.data.films.film import Event

_EVENTS_A_FILM = 13
_KINDS: tuple[Kind, ...] = ("cards", "d6", "cards", "d10", "cards", "d6", "cards", "v5")
_EARLY, _LATE = 0.3, 2.2
"""Seconds round an event within which a scene is taken to report it."""


@dataclass
class Score:
    events: int = 0
    right: int = 0
    """Proposed once, with the right pieces."""
    applied: int = 0
    """Of those, sure and beyond doubt, so that no one would be asked."""
    wrong_applied: int = 0
    phantoms: int = 0
    phantoms_applied: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, events: Sequence[Event], scenes: Iterable[Scene], name: str = "") -> None:
        """A phantom counts as applied if it is sure, whatever count the game might expect."""
        waiting = list(events)
        self.events += len(events)
        for scene in scenes:
            labels = tuple(sorted(piece.label for piece in scene.reading.pieces))
            sure = all(seen.piece.sure and not seen.doubtful for seen in scene.sightings)
            near = [event for event in waiting if -_EARLY <= scene.time - event.time <= _LATE]
            where = f"{name} at {scene.time:.1f} s"
            if not near:
                self.phantoms += 1
                self.phantoms_applied += sure
                self.faults.append(f"{where}: phantom {labels}, {'sure' if sure else 'asked'}")
                continue
            waiting.remove(near[-1])
            if labels == near[-1].labels:
                self.right += 1
                self.applied += sure
            else:
                self.wrong_applied += sure and len(labels) == len(near[-1].labels)
                self.faults.append(f"{where}: {labels} for {near[-1].labels}")
        self.faults += [f"{name} at {event.time:.1f} s: missed {event.labels}" for event in waiting]


@click.command(help=__doc__)
@click.option("--films", default=16, show_default=True, help=f"{_EVENTS_A_FILM} events each.")
@click.option("--seed", default=0, show_default=True, help="The first film's seed.")
@click.option("--pieces", type=click.Choice(KINDS), help="Only the films of this kind.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the videos here for reuse.")
def main(films: int, seed: int, pieces: Kind | None, keep: Path | None) -> None:
    score = Score()
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(seed, seed + films):
            kind = _KINDS[number % len(_KINDS)]
            if pieces not in (None, kind):
                continue
            film, path = evening(kind, number, _EVENTS_A_FILM), folder / f"{kind}-{number}.avi"
            if not path.exists():
                film.write(path)
            score.add(film.events, watch_video(path, load_recogniser(kind)), path.name)
            click.echo(f"{path.name}: {score.right} of {score.events} right so far", err=True)
            if keep is None:
                path.unlink()
    for fault in score.faults:
        click.echo(fault)
    share = score.right / max(1, score.events)
    click.echo(f"Proposed once and rightly: {score.right} of {score.events} events ({share:.1%})")
    click.echo(f"Of those, applied with no question: {score.applied}")
    click.echo(f"Misread and sure, with the right count: {score.wrong_applied}")
    click.echo(f"Phantoms: {score.phantoms} proposed, {score.phantoms_applied} of them sure")
