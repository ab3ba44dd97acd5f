"""Score point and read on folders of labelled photos, swept by a simulated hand, or of clips.

A sweep ends when it is taken, or else with Done after its last frame. It is *right* if every
piece is right and sure, *asked* if a piece is unsure or the count is not met, and otherwise
*sure and wrong*.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.completeness import status_of
from companion.vision.camera.video import video_frames
from companion.vision.images import decode_image, encode_jpeg, load_image
from companion.vision.load import load_recogniser
from companion.vision.reading import Image, Kind, Piece
from companion.vision.tracking.sweep import Sweep
from scripts.data.photo_sets import FOLDER, kind_of, load_photos
from scripts.data.sweeps import Hand, hand_held

_SENT_SIDE = 1600
"""Pixels, as the page sends its frames."""

Frames = Iterable[tuple[float, Image]]


def point(frames: Frames, kind: Kind, count: int | None) -> tuple[tuple[Piece, ...], float | None]:
    """The pieces that pointing gives, and when they were taken, unless it needed Done."""
    sweep = Sweep(load_recogniser(kind))
    field = Pieces("pieces", "", kind, (Zone("all", "", count),))
    for time, image in frames:
        if status_of(sweep.add(image, time), field, count) == "complete":
            return sweep.total().reading.pieces, time
    return sweep.total().reading.pieces, None


def outcome(pieces: Sequence[Piece], labels: Sequence[str], count: int | None) -> str:
    if not all(piece.sure for piece in pieces) or count not in (None, len(pieces)) or not pieces:
        return "asked"
    return "right" if sorted(p.label for p in pieces) == sorted(labels) else "sure and wrong"


def _thinned(path: Path, rate: float) -> Iterator[tuple[float, Image]]:
    due = 0.0
    for time, image in video_frames(path):
        if time >= due:
            due = time + 0.99 / rate
            yield time, decode_image(encode_jpeg(image, _SENT_SIDE, 80))


def _cases(folder: Path, hand: Hand, every: int) -> Iterator[tuple[str, Frames, list[str]]]:
    lines = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    if lines and "video" in lines[0]:
        for line in lines[::every]:
            frames = _thinned(folder / line["video"], hand.rate)
            yield line["video"], frames, line["rests"][0]["pieces"]
        return
    for seed, photo in enumerate([each for each in load_photos(folder) if each.pieces][::every]):
        frames = hand_held(load_image(photo.image), hand, seed)
        yield Path(photo.image).name, frames, photo.pieces or []


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--every", default=1, type=click.IntRange(1), help="Use every Nth photo or clip.")
@click.option(
    "--window",
    default=Hand().window,
    type=click.FloatRange(0.1, 2),
    help="The share of a photo's width in one frame. From 1 up, the phone is held and not swept.",
)
@click.option("--rate", default=Hand().rate, type=click.FloatRange(0.5), help="Frames a second.")
@click.option("--no-count", is_flag=True, help="Do not say how many pieces there are.")
@click.option("--errors", is_flag=True, help="List each sweep that is not right.")
def main(
    folders: tuple[Path, ...], every: int, window: float, rate: float, no_count: bool, errors: bool
) -> None:
    for folder in folders:
        kind, tally = kind_of(folder), Counter[str]()
        for name, frames, labels in _cases(folder, Hand(window, rate), every):
            count = None if no_count else len(labels)
            pieces, taken = point(frames, kind, count)
            truth, seen = Counter(labels), Counter(piece.label for piece in pieces)
            wrong = Counter(piece.label for piece in pieces if piece.sure) - truth
            tally.update({"sweeps": 1, (result := outcome(pieces, labels, count)): 1})
            tally.update(taken=taken is not None, pieces=len(labels), wrong=wrong.total())
            tally.update(found=(seen & truth).total())
            if errors and result != "right":
                click.echo(
                    f"{name}: {result}; missing {[*(truth - seen).elements()]}, "
                    f"extra {[*(seen - truth).elements()]}, "
                    f"unsure {[piece.label for piece in pieces if not piece.sure]}"
                )
        click.echo(
            f"{folder.name}: {tally['sweeps']} sweeps, {tally['right']} right, "
            f"{tally['asked']} asked, {tally['sure and wrong']} sure and wrong; "
            f"{tally['taken']} taken with no tap; {tally['found']} of {tally['pieces']} pieces "
            f"found, {tally['wrong']} sure and wrong"
        )
