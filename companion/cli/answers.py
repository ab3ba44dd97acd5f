"""What the `judge` commands share. Vision is loaded only for a photo."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from companion.errors import UnreadableError
from companion.pieces import Kind
from companion.vision.reading import TOO_BLURRED, Piece

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
photo_option = click.option(
    "--photo", type=Path, metavar="FILE", help="Read the table from a photo."
)


def say(as_json: bool, answer: dict[str, Any], lines: Iterable[str]) -> None:
    click.echo(json.dumps(answer) if as_json else "\n".join(line for line in lines if line))


def read_pieces(photo: Path, kind: Kind) -> tuple[Piece, ...]:
    from companion.api.photos import read

    reading = read(photo, kind)
    if reading.blurred:
        click.echo(TOO_BLURRED, err=True)
    pieces = reading.pieces
    if not pieces:
        raise UnreadableError(f"I see no {'cards' if kind == 'cards' else 'dice'} in {photo}.")
    return pieces
