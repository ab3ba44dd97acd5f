"""`companion read`: the pieces in photos and videos."""

import glob
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from companion.api import photos
from companion.api.recognisers import recogniser_for
from companion.api.video import Scene, watch
from companion.cli import complain
from companion.errors import CompanionError
from companion.pieces import KINDS, Kind
from companion.vision.annotate import annotate
from companion.vision.camera.video import is_video
from companion.vision.images import NotAPictureError, encode_jpeg
from companion.vision.reading import Image, Reading

_TROUBLES = {
    "moving": "(a die was still moving)",
    "hidden": "(a hand was over the dice)",
    "unread": "(a die may be unread)",
    "missed": "(a throw was missed)",
}


class _Report:
    """Prints readings, and writes annotated pictures under names that do not collide."""

    def __init__(self, as_json: bool, folder: Path | None, sources: tuple[str, ...]) -> None:
        self._as_json, self._folder = as_json, folder
        self._taken = {Path(source).resolve() for source in sources}

    def line(self, source: str, reading: Reading, scene: Scene | None = None) -> None:
        time, trouble = (scene.time, scene.trouble) if scene else (None, "")
        if self._as_json:
            when: dict[str, object] = {} if time is None else {"time": round(time, 2)}
            when |= {"trouble": trouble} if trouble else {}
            when |= {"blurred": True} if reading.blurred else {}
            pieces = [piece.to_json() for piece in reading.pieces]
            click.echo(json.dumps({"source": source, **when, "pieces": pieces}))
            return
        names = (
            ("hunger-" if piece.hunger and piece.label.isdigit() else "")
            + piece.label
            + ("" if piece.sure else "?")
            for piece in reading.pieces
        )
        at = "" if time is None else f" at {time:.1f} s"
        found = " ".join([*names, *([_TROUBLES[trouble]] if trouble else [])]) or "nothing found"
        found += " (too blurred to trust: take another)" * reading.blurred
        click.echo(f"{click.format_filename(source)}{at}: {found}")

    def picture(self, stem: str, draw: Callable[[], Image]) -> None:
        if self._folder is None:
            return
        path, copy = self._folder / f"{stem}.jpg", 1
        while path.resolve() in self._taken:
            copy += 1
            path = self._folder / f"{stem}-{copy}.jpg"
        self._taken.add(path.resolve())
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(encode_jpeg(draw()))
        except OSError as error:
            raise CompanionError(f"Cannot write {path}: {error.strerror}.") from error


def _read_file(source: str, kind: Kind, weights: dict[str, Any], report: _Report) -> None:
    path = Path(source)
    try:
        reading = photos.read(source, kind, **weights)
    except NotAPictureError:
        if not is_video(path):
            raise
        for scene in watch(path, kind, **weights):
            report.line(source, scene.reading, scene)
            report.picture(
                f"{path.stem}-{scene.time:.1f}s", partial(annotate, scene.image, scene.reading)
            )
    else:
        report.line(source, reading)
        report.picture(path.stem, reading.plot)


def _matching(name: str) -> list[str]:
    """The files that `*.jpg` names, since Windows' shells leave that to the program."""
    wild = "*" in name or "?" in name
    if wild and not glob.glob(glob.escape(name)):  # noqa: PTH207
        return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207
    return [name]


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--pieces", "kind", type=click.Choice(KINDS), default="cards", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each reading.")
@click.option(
    "--annotate",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each picture here with its pieces marked.",
)
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your own Ultralytics detector (.onnx or .pt).",
)
@click.option("--models", type=Path, metavar="DIR", help="A folder of weights that you trained.")
@click.option("--profile", metavar="NAME|FILE", help="Use what this profile has been taught.")
def read(
    files: tuple[str, ...],
    kind: Kind,
    as_json: bool,
    folder: Path | None,
    model: Path | None,
    profile: str | None,
    models: Path | None,
) -> int:
    """Read the cards or dice in photos or videos. A `?` marks an unsure piece."""
    weights: dict[str, Any] = {"model": model, "profile": profile, "models": models}
    recogniser_for(kind, **weights)  # a bad model or profile is one complaint, not one a file
    files = tuple(path for name in files for path in _matching(name))
    report, status = _Report(as_json, folder, files), 0
    for source in files:
        try:
            _read_file(source, kind, weights, report)
        except CompanionError as error:
            complain(str(error))
            status = 2
    return status
