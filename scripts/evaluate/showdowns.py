"""Sort poker tables into boards and hands: the hold'em photos of FOLDER, and drawn tables."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import click

from companion import read
from companion.api.tables import SortedTable, sort_table
from companion.rules.poker.variants import VARIANTS
from scripts.data.photo_sets import FOLDER
from scripts.data.poker_tables import deal_table, photograph


def is_right(
    table: SortedTable, rows: Iterable[Sequence[str]], hands: Iterable[Sequence[str]]
) -> bool:
    def sets(groups: Iterable[Sequence[str]]) -> list[list[str]]:
        return sorted(sorted(group) for group in groups if group)

    deal = table.deal
    return (sets((*deal.boards, deal.magnet)), sets(deal.hands.values())) == (
        sets(rows),
        sets(hands),
    )


def _report(name: str, marks: list[tuple[bool, bool]]) -> None:
    counts = Counter(marks)
    click.echo(
        f"{name:22}{sum(right for right, _ in marks):4} of {len(marks)} right"
        f"{counts[True, True]:4} sure and right{counts[False, True]:4} sure and wrong"
    )


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER, required=False)
@click.option("--drawn", default=20, show_default=True, help="Tables for each variant.")
def main(folder: Path | None, drawn: int) -> None:
    if folder:
        marks = []
        for photo in map(json.loads, (folder / "labels.jsonl").read_bytes().splitlines()):
            if "board" in photo:
                table = sort_table(VARIANTS["holdem"], read(folder / photo["image"]).pieces)
                marks.append((is_right(table, [photo["board"]], photo["hands"]), table.sure))
        _report(folder.name, marks)
    for variant in VARIANTS.values() if drawn else ():
        marks = []
        for random in map(Random, range(drawn)):
            dealt = deal_table(variant, random)
            table = sort_table(variant, read(photograph(dealt, random)).pieces)
            marks.append((is_right(table, dealt.rows, dealt.hands), table.sure))
        _report(f"drawn {variant.name}", marks)
