"""Time opening a game of 10,000 moves and making the next, against a game of 10.

python -m scripts bench long-game [--moves 10000]
"""

import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.rules.engine.game import Move
from companion.table.session.guests import Phone
from companion.table.table import Table
from companion.table.views import Views

_SHORT = 10
_REPEATS = 7


def _add_round(table: Table, score: int) -> None:
    assert table.session.match is not None
    prompt = table.session.match.prompts(None)[0]
    move = Move(prompt.action, values={field.name: score % 50 for field in prompt.fields})
    table.session.move(table.session.match.revision, move)


def _measure(moves: int) -> tuple[float, float]:
    """Median milliseconds from the closed file to a phone's state, and for one more move."""
    with TemporaryDirectory() as folder:
        with closing(Table(Path(folder))) as table:
            table.store.database.query("PRAGMA synchronous = OFF")  # only while filling it
            table.session.start("scorepad", ["Ann", "Bo", "Cy", "Dee"], {})
            for number in range(moves):
                _add_round(table, number)
        opening, moving = [], []
        for number in range(_REPEATS):
            start = time.perf_counter()
            with closing(Table(Path(folder))) as table:
                Views(table).state(Phone("phone", False))
                opened = time.perf_counter()
                _add_round(table, number)
                Views(table).state(Phone("phone", False))
                opening.append(opened - start)
                moving.append(time.perf_counter() - opened)
    return 1000 * statistics.median(opening), 1000 * statistics.median(moving)


@click.command(help=__doc__)
@click.option("--moves", default=10_000, show_default=True)
def main(moves: int) -> None:
    short, long = _measure(_SHORT), _measure(moves)
    for count, (opening, moving) in ((_SHORT, short), (moves, long)):
        click.echo(f"{count:>6} moves: opens in {opening:.1f} ms, next move in {moving:.1f} ms")
    click.echo(f"Ratio: opening {long[0] / short[0]:.1f}, moving {long[1] / short[1]:.1f}")
