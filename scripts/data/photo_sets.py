"""Folders of labelled photos.

A folder's name starts with the kind of piece (`cards-`, `d6-`, `d10-`, `v5-`). Its `labels.jsonl`
has a line for each photo: `image`; `pieces`, everything face up, where that is known; and `boxes`,
each a `label` and a pixel `box`, where there are any.
"""

from pathlib import Path

import click
import msgspec

from companion.vision.reading import KINDS, Box, Kind

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class LabelledBox(msgspec.Struct):
    label: str
    box: Box


class Photo(msgspec.Struct):
    image: str
    pieces: list[str] | None = None
    boxes: list[LabelledBox] = []

    @property
    def has_joker(self) -> bool:
        return "JOKER" in [*(self.pieces or ()), *(each.label for each in self.boxes)]


def load_photos(folder: Path) -> list[Photo]:
    """The folder's photos, with the paths of their images resolved."""
    try:
        photos = msgspec.json.Decoder(Photo).decode_lines((folder / "labels.jsonl").read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise click.ClickException(f"Cannot read the labels of {folder}: {error}") from error
    for photo in photos:
        photo.image = str((folder / photo.image).resolve())
    return photos


def kind_of(folder: Path) -> Kind:
    for kind in KINDS:
        if folder.resolve().name.startswith(f"{kind}-"):
            return kind
    raise click.ClickException(f"The name of {folder} must start with one of {', '.join(KINDS)}")
