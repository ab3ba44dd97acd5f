"""Count all 12,994,800 cribbage hands, and compare with the known number that score each total."""

from collections import Counter
from itertools import combinations

import click

from companion.pieces import DECK
from companion.rules.games.cribbage.counting import count, total

KNOWN = {
    0: 1_009_008,
    1: 99_792,
    2: 2_813_796,
    3: 505_008,
    4: 2_855_676,
    5: 697_508,
    6: 1_800_268,
    7: 751_324,
    8: 1_137_236,
    9: 361_224,
    10: 388_740,
    11: 51_680,
    12: 317_340,
    13: 19_656,
    14: 90_100,
    15: 9_168,
    16: 58_248,
    17: 11_196,
    18: 2_708,
    20: 8_068,
    21: 2_496,
    22: 444,
    23: 356,
    24: 3_680,
    28: 76,
    29: 4,
}
"""For a hand that is not the crib. None scores 19, 25, 26 or 27."""


@click.command(help=__doc__)
def main() -> None:
    found = Counter(
        total(count(hand, starter))
        for hand in combinations(DECK, 4)
        for starter in DECK
        if starter not in hand
    )
    for points in range(max(found) + 1):
        click.echo(f"{points:2} {found[points]:9,} {KNOWN.get(points, 0):9,}")
    if found != KNOWN:
        raise click.ClickException("The counts differ from the known ones.")
    click.echo(f"All {found.total():,} hands agree.")
