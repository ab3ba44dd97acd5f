"""`companion judge showdown`: who takes what, from typed cards or a photo of the whole table."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from companion.api.given import Given
from companion.api.showdowns import ShowdownVerdict, judge_showdown
from companion.api.tables import SortedTable, sort_table
from companion.cli.answers import json_option, photo_option, read_pieces, say
from companion.errors import UnreadableError
from companion.pieces import show_cards
from companion.pieces.parsing import quote
from companion.rules.engine.words import counted
from companion.rules.poker.equity import equity
from companion.rules.poker.variants import find_variant


@click.command()
@click.argument("name", metavar="VARIANT")
@click.option(
    "--board", "boards", multiple=True, metavar="TEXT", help="River last; a grid by rows."
)
@click.option("--hand", "holes", multiple=True, metavar="TEXT", help="From the button's left.")
@click.option("--magnet", default="", metavar="TEXT", help="Magnet's second board.")
@click.option("--shared", metavar="TEXT", help="Shared Cards: the card after each hand.")
@click.option("--pot", type=click.IntRange(0), help="Chips in the pot.  [default: 100]")
@click.option("--put-in", metavar="TEXT", help="Each hand's chips, then each folded player's.")
@click.option("--omaha", is_flag=True, help="Scrotum: play exactly two hole cards.")
@click.option("--empty-is-dead", is_flag=True, help="Magnet: a hand with no cards left is dead.")
@photo_option
@click.option("--no-board", is_flag=True, help="Scrotum: the photo shows no board.")
@json_option
def showdown(
    name: str,
    boards: tuple[str, ...],
    holes: tuple[str, ...],
    magnet: str,
    shared: str | None,
    pot: int | None,
    put_in: str | None,
    omaha: bool,
    empty_is_dead: bool,
    photo: Path | None,
    no_board: bool,
    as_json: bool,
) -> None:
    """Split the pot of a poker variant, such as holdem, omaha or squid-game."""
    if photo and (holes or boards or magnet or shared):
        raise click.UsageError("Give either --photo, or --hand and the other cards.")
    if not (holes or photo):
        raise click.UsageError("Give each player's cards with --hand, or the table with --photo.")
    if pot is not None and put_in is not None:
        raise click.UsageError("Give either --pot or --put-in.")

    def pay(hands: Sequence[Given], rows: Sequence[Given], pulls: Given) -> ShowdownVerdict:
        chips = None if put_in is None else _chips(put_in, len(hands))
        options: dict[str, Any] = {"omaha": omaha, "empty_is_dead": empty_is_dead}
        return judge_showdown(
            name, hands, *rows, magnet=pulls, shared=shared, pot=pot, put_in=chips, **options
        )

    if photo is None:
        result = pay(holes, boards, magnet)
        say(as_json, {"payouts": result.payouts}, _paid(result))
        return
    style = "omaha" if omaha else "no-board" if no_board else "board"
    variant = find_variant(name).with_options(style, empty_is_dead)
    table = sort_table(variant, read_pieces(photo, "cards"))
    deal, answer, lines = table.deal, _as_json(table), list(_laid_out(table))
    if table.fits and table.whole:
        result = pay(list(deal.hands.values()), deal.boards, deal.magnet or "")
        answer["payouts"], lines = result.payouts, [*lines, *_paid(result)]
    elif table.fits:
        odds = equity(variant, deal)
        answer["odds"] = {"shares": list(odds.shares.values()), "exact": odds.exact}
        about = "about " * (not odds.exact)
        lines += (f"Hand {n + 1} has {about}{share:.1%}" for n, share in odds.shares.items())
    say(as_json, answer, [*lines, f"Unsure. {table.question}" * (not table.sure)])


def _as_json(table: SortedTable) -> dict[str, Any]:
    deal = table.deal
    return {
        "payouts": [],
        "board": [card for board in deal.boards for card in board],
        **({"magnet": deal.magnet} if deal.magnet else {}),
        "hands": list(deal.hands.values()),
        "sure": table.sure,
        "question": table.question,
    }


def _laid_out(table: SortedTable) -> Iterator[str]:
    yield from (f"Board: {show_cards(board) or 'none'}" for board in table.deal.boards)
    yield f"Magnet: {show_cards(table.deal.magnet)}" * bool(table.deal.magnet)
    yield from (f"Hand {n + 1}: {show_cards(hand)}" for n, hand in table.deal.hands.items())


def _paid(result: ShowdownVerdict) -> Iterator[str]:
    yield from (f"Board {n + 1} is removed: its river is lowest." for n in result.removed)
    for seat, chips in enumerate(result.payouts):
        yield f"Hand {seat + 1} takes {counted(chips, 'chip')}"
        for contest in result.contests:
            entry = contest.entries.get(seat)
            best = f"{entry.name} ({show_cards(entry.cards) or 'no cards'})" if entry else "none"
            yield f"  {contest.name}: {best}" if contest.name else f"  {best}"


def _chips(put_in: str, players: int) -> list[int]:
    words = put_in.split()
    if len(words) > 1:  # spaces part the numbers, so a comma within one marks its thousands
        words = [re.sub("(?<=[0-9]),(?=[0-9]{3}(,|$))", "", word) for word in words]
    words = " ".join(words).replace(",", " ").split()
    if len(words) < max(players, 2) or not all(re.fullmatch("[0-9]{1,15}", w) for w in words):
        raise UnreadableError(f"--put-in takes a number for each hand, not {quote(put_in)}.")
    return [int(word) for word in words]
