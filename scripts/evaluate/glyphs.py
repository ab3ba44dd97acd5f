"""Read the indices of drawn decks, by glyph: other languages' letters, and those of none."""

from collections import Counter
from pathlib import Path

import click
import numpy as np

from companion.resources import MODELS
from companion.vision.cards.corners import CornerReader
from companion.vision.cards.labels import GLYPHS, UNKNOWN
from companion.vision.cards.settings import SURE
from scripts.data.photo_sets import FOLDER
from scripts.data.scenes import from_rows
from scripts.data.synth.card_art import load_art
from scripts.data.synth.card_scenes import draw_cards


@click.command(help=__doc__)
@click.option("--models", type=FOLDER, default=MODELS, help="A folder of other weights to score.")
@click.option("--fonts", type=FOLDER, help="A tree of TrueType and OpenType fonts.")
@click.option("--scenes", default=600, show_default=True)
def main(models: Path, fonts: Path | None, scenes: int) -> None:
    reader, art, counts = CornerReader(models), load_art([], fonts, Path()), Counter[str]()
    for number in range(scenes):
        image, targets = draw_cards(np.random.default_rng([1000, number]), art, [], 0)
        for target in (each for each in targets if not each.doubtful):
            glyph = GLYPHS[target.labels["rank"]]
            counts[glyph] += 1
            for corner in reader.read(image, from_rows([target.at])):
                assert corner.glyphs is not None
                right, sure = GLYPHS[corner.glyphs.argmax()] == glyph, corner.certainty >= SURE
                counts[f"{glyph} right"] += right
                counts[f"{glyph} wrong"] += sure and (glyph == UNKNOWN or not right)
    for glyph in filter(counts.get, GLYPHS):
        named, wrong = counts[f"{glyph} right"], counts[f"{glyph} wrong"]
        click.echo(f"{glyph:8}{named:5} of {counts[glyph]:4} right{wrong:4} sure and wrong")
