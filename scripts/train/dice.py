"""Train the dice models in the folder RUN. Run it again to go on where it stopped."""

from typing import Any

import click

from scripts.train.recipe import Recipe, recipe_options

_WITH_DICE = ("d6-tray", "d6-mixed", "dice-heaps")
_WITHOUT_DICE = ("cards-clutter", "cards-large-index", "cards-black-deck", "cards-european-table")


@click.command(help=__doc__)
@recipe_options
def main(**options: Any) -> None:
    recipe = Recipe(**options)
    drawn = recipe.run / "drawn"
    recipe.stage(
        "draw",
        "data draw-dice",
        *(drawn, "--count", recipe.sized(13_000), "--seed", 15),
        *(f"--backgrounds={each}" for each in recipe.sets("cards-clutter")),
    )
    data = [str(drawn)]
    weights = recipe.start or recipe.run / "first"
    if not recipe.start:
        for network, steps in (("finder", 6500), ("aligner", 16_000), ("reader", 9000)):
            recipe.train(weights / f"dice-{network}.onnx", data, steps, 0.003, None)
    for name, names, every in (("real", _WITH_DICE, 1), ("cards", _WITHOUT_DICE, 2)):
        if sets := recipe.sets(*names):
            out = recipe.run / name
            arguments = ("--out", out, "--models", weights, "--every", every)
            recipe.stage(f"label-{name}", "data label-dice", *sets, *arguments)
            data.append(f"{out}@2")
    data += recipe.corrected("dice", weights)

    finder = recipe.finder("dice", data, 3000, weights)
    recipe.stage("mine", "data mine-negatives", drawn, "--finder", finder)
    for network, steps, rate in (("aligner", 18_000, 0.002), ("reader", 9000, 0.0015)):
        exact = recipe.run / "exact" / f"dice-{network}.onnx"
        recipe.train(exact, data, steps, rate, weights)
        recipe.quantise(exact, data)
    recipe.finish()
