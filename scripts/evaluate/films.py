"""Score the watcher on seeded films: `python -m scripts evaluate films`."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import click

from companion.pieces import Kind
from companion.vision.load import load_recogniser
from companion.vision.tracking import Scene, watch_video
from scripts.data.films.evenings import SETTINGS, evening, over_photo
from scripts.data.films.film import Event, Film
from scripts.data.photo_sets import FOLDER, kind_of, load_photos

_EVENTS_A_FILM = 11
_KINDS: tuple[Kind, ...] = ("cards", "d6", "d10", "d6", "v5")
_PHOTOS_A_FOLDER = 12
_EARLY, _LATE = 0.3, 2.2
"""Seconds round an event within which a scene is taken to report it."""
_COLUMNS = ("events", "right", "right and sure", "asked", "wrong", "lost", "phantoms", "sure ones")


@dataclass
class Score:
    """Each event is `right`, `asked` about, `wrong` and sure, or `lost`."""

    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, events: Sequence[Event], scenes: Iterable[Scene], name: str = "") -> None:
        """A phantom counts as sure if its pieces are, whatever count a game might expect."""
        waiting = list(events)
        self.counts["events"] += len(events)
        for scene in scenes:
            labels = tuple(sorted(piece.label for piece in scene.pieces))
            doubts = (seen.doubtful or not seen.piece.sure for seen in scene.sightings)
            sure = not scene.trouble and not any(doubts)
            near = [event for event in waiting if -_EARLY <= scene.time - event.time <= _LATE]
            where = f"{name} at {scene.time:.1f} s: {'sure of' if sure else 'asked'} {labels}"
            if not near:
                self.counts.update({"phantoms": 1, "sure ones": sure})
                self.faults.append(f"{where}, a phantom {scene.trouble}")
                continue
            waiting.remove(near[-1])
            if labels == near[-1].labels:
                self.counts.update({"right": 1, "right and sure": sure})
            else:
                self.counts["wrong" if sure else "asked"] += 1
                self.faults.append(f"{where} for {near[-1].labels} {scene.trouble}")
        self.counts["lost"] += len(waiting)
        self.faults += [f"{name} at {event.time:.1f} s: lost {event.labels}" for event in waiting]


def drawn_films(count: int, seed: int) -> Iterator[tuple[str, Film]]:
    """Each with the name of its setting. In 35 of them every kind meets every setting."""
    for number in range(seed, seed + count):
        kind, setting = _KINDS[number % len(_KINDS)], SETTINGS[number % len(SETTINGS)]
        yield setting.name, evening(kind, number, _EVENTS_A_FILM, setting)


def photo_films(folder: Path) -> Iterator[tuple[str, Film]]:
    photos = [photo for photo in load_photos(folder) if photo.pieces]
    spread = photos[:: max(1, len(photos) // _PHOTOS_A_FOLDER)][:_PHOTOS_A_FOLDER]
    for seed, photo in enumerate(spread):
        yield (
            folder.resolve().name,
            over_photo(kind_of(folder), seed, photo.image, photo.pieces or ()),
        )


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, type=FOLDER)
@click.option("--films", default=35, show_default=True, help=f"{_EVENTS_A_FILM} events each.")
@click.option("--seed", default=0, show_default=True, help="The first film's seed.")
@click.option("--only", default="", help="Only the films with this in their name.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the videos here for reuse.")
def main(folders: tuple[Path, ...], films: int, seed: int, only: str, keep: Path | None) -> None:
    """With FOLDERS of labelled photos, a hand-held camera moves over those instead."""
    over_photos = (each for folder in folders for each in photo_films(folder))
    scores: dict[str, Score] = defaultdict(Score)
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, film in over_photos if folders else drawn_films(films, seed):
            path = folder / f"{name}-{film.kind}-{film.seed}.mp4"
            if only not in path.name:
                continue
            if not path.exists():
                film.write(path)
            scenes = list(watch_video(path, load_recogniser(film.kind)))
            if folders:  # while the camera swings over, it rightly reports what it has passed
                scenes = [replace(scene, time=film.events[0].time) for scene in scenes[-1:]]
            known, score = len(scores[name].faults), scores[name]
            score.add(film.events, scenes, path.name)
            for fault in score.faults[known:]:
                click.echo(fault)
            if keep is None:
                path.unlink()
    total = sum((score.counts for score in scores.values()), Counter[str]())
    click.echo(" " * 20 + "  ".join(_COLUMNS))
    for name, counts in [*((name, score.counts) for name, score in scores.items()), ("all", total)]:
        click.echo(f"{name:20}" + "  ".join(f"{counts[each]:{len(each)}}" for each in _COLUMNS))
