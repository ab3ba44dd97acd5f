"""Train the card models in the folder RUN. Run it again to go on where it stopped."""

from pathlib import Path
from typing import Any

import click

from scripts.data.photo_sets import FOLDER
from scripts.train.recipe import Recipe, recipe_options

_WITH_CARDS = ("cards-clutter", "cards-european-deck", "cards-european-table", "cards-large-index")
_WITHOUT_CARDS = ("d6-mixed", "dice-heaps")


@click.command(help=__doc__)
@recipe_options
@click.option("--decks", type=FOLDER, multiple=True, help="Drawn decks: PNG faces or SVG sheets.")
@click.option("--fonts", type=FOLDER, help="A tree of TrueType and OpenType fonts.")
def main(decks: tuple[Path, ...], fonts: Path | None, **options: Any) -> None:
    recipe = Recipe(**options)
    drawn, real, exact = (recipe.run / name for name in ("drawn", "real", "exact"))
    recipe.stage(
        "draw",
        "data draw-cards",
        *(drawn, "--count", recipe.sized(14_000), "--seed", 16, "--jokers", 0.22),
        *(f"--decks={each}" for each in decks),
        *([f"--fonts={fonts}"] if fonts else []),
        *(f"--backgrounds={each}" for each in recipe.sets(*_WITHOUT_CARDS)),
    )
    data, mined = [str(drawn)], [drawn]
    weights = recipe.start or recipe.run / "first"
    if not recipe.start:
        recipe.train(weights / "cards-finder.onnx", data, 12_000, 0.003, None)
        recipe.train(weights / "cards-reader.onnx", data, 12_000, 0.003, None)
    if sets := recipe.sets(*_WITH_CARDS, *_WITHOUT_CARDS):
        recipe.stage("label", "data label-cards", real, *sets, "--models", weights)
        data, mined = [*data, f"{real}@3"], [*mined, real]
    data += recipe.corrected("cards", weights)

    finder, reader = recipe.finder("cards", data, 4000, weights), exact / "cards-reader.onnx"
    judge = weights / reader.name
    recipe.stage("mine", "data mine-negatives", *mined, "--finder", finder, "--reader", judge)
    recipe.train(reader, data, 9000, 0.002, weights)
    recipe.quantise(reader, data)
    recipe.finish()
