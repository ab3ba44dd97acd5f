"""Read before and after teaching: real decks under PHOTOS, drawn V5 dice, and the cost in time.

PHOTOS holds `train/cards-black-deck`, `train/cards-large-index` and the card folders of `dev`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import click

from scripts.data.photo_sets import FOLDER
from scripts.evaluate.teaching_trials import dice, speed
from scripts.evaluate.teaching_trials.cards import CardTrials

_TRIALS = ("deck", "jokers", "others", "v5", "speed")


@click.command(help=__doc__)
@click.argument("photos", type=FOLDER)
@click.option("--only", type=click.Choice(_TRIALS), multiple=True, help="Run just this trial.")
@click.option("--every", default=1, help="Use every Nth photo of the untaught pieces.")
@click.option("--sets", default=8, show_default=True, help="V5 designs of each sort.")
@click.option("--rolls", default=6, show_default=True, help="Rolls of each design.")
def main(photos: Path, only: tuple[str, ...], every: int, sets: int, rolls: int) -> None:
    cards = cache(lambda: CardTrials(photos))
    trials: dict[str, Callable[[], Iterator[str]]] = {
        "deck": lambda: cards().black_deck(),
        "jokers": lambda: cards().wizard_jokers(every),
        "others": lambda: cards().other_decks(every),
        "v5": lambda: dice.trial(sets, rolls),
        "speed": lambda: speed.trial(cards().black_lessons),
    }
    for name in only or _TRIALS:
        for line in trials[name]():
            click.echo(line)
