"""Draw labelled card scenes into FOLDER. Run it again to go on where it stopped."""

from pathlib import Path

import click

from scripts.data.scenes import write_drawn
from scripts.data.synth.card_art import load_art
from scripts.data.synth.card_scenes import draw_cards

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=20_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--decks", type=_FOLDER, multiple=True, help="Drawn decks: PNG faces or SVG sheets.")
@click.option("--fonts", type=_FOLDER, help="A tree of TrueType and OpenType fonts.")
@click.option("--backgrounds", type=_FOLDER, multiple=True, help="JPEG photos with no cards.")
@click.option("--jokers", default=0.08, show_default=True, help="Their share of the cards.")
def main(
    folder: Path,
    count: int,
    seed: int,
    decks: tuple[Path, ...],
    fonts: Path | None,
    backgrounds: tuple[Path, ...],
    jokers: float,
) -> None:
    art = load_art(list(decks), fonts, folder.parent / "art")
    photos = [photo for each in backgrounds for photo in sorted(each.glob("*.jpg"))]
    write_drawn(folder, count, seed, lambda rng: draw_cards(rng, art, photos, jokers))
