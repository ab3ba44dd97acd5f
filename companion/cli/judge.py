"""`companion judge`: one verdict, with no game set up. Vision is loaded only for a photo."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from companion.api.claims import CALLING_GAMES, judge_claim
from companion.api.hands import judge_hands
from companion.api.rolls import judge_v5
from companion.api.showdowns import judge_showdown
from companion.api.verdict import Verdict
from companion.errors import UnreadableError
from companion.pieces import Card, Kind, show_cards
from companion.pieces.parsing import quote
from companion.rules.engine.words import counted
from companion.vision.reading import Piece

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_photo = click.option("--photo", type=Path, metavar="FILE", help="Read the table from a photo.")


@click.group()
def judge() -> None:
    """Give one verdict, from typed cards or dice or from a photo."""


def _say(as_json: bool, answer: dict[str, Any], lines: Iterable[str]) -> None:
    click.echo(json.dumps(answer) if as_json else "\n".join(line for line in lines if line))


def _read(photo: Path, kind: Kind) -> tuple[Piece, ...]:
    from companion.api.photos import read

    pieces = read(photo, kind).pieces
    if not pieces:
        raise UnreadableError(f"I see no {'cards' if kind == 'cards' else 'dice'} in {photo}.")
    return pieces


def _keys(verdict: Verdict, *names: str, photo: Path | None = None) -> dict[str, Any]:
    """The JSON of a verdict. One from a photo also says whether it is sure."""
    return {
        name: getattr(verdict, name) for name in (*names, *(("sure", "question") if photo else ()))
    }


def _seen(names: Iterable[object], pieces: Iterable[Piece]) -> str:
    marked = [f"{name}{'?' * (not piece.sure)}" for name, piece in zip(names, pieces, strict=False)]
    return f"Seen: {' '.join(marked)}" if marked else ""


def _add_calling_game(name: str, title: str) -> None:
    @judge.command(name, help=f"Can a {title} claim be made from these cards?")
    @click.option("--claim", "said", required=True, metavar="TEXT", help="As it was said.")
    @click.option("--cards", metavar="TEXT", help="All the cards that were turned up.")
    @_photo
    @click.option("--dealt", type=click.IntRange(1), help="How many cards the photo should show.")
    @_json
    def command(
        said: str, cards: str | None, photo: Path | None, dealt: int | None, as_json: bool
    ) -> None:
        if (cards is None) == (photo is None):
            raise click.UsageError("Give either --cards or --photo.")
        pieces = _read(photo, "cards") if photo else ()
        verdict = judge_claim(name, said, pieces or cards or "", dealt=dealt)
        made = "made" if verdict.made else "not made"
        heading = made.capitalize() if verdict.sure else f"Unsure, but as read it is {made}"
        used = f" ({show_cards(verdict.cards)})" if verdict.cards else ""
        seen = _seen((Card(piece.label).sign for piece in pieces), pieces)
        lines = [f"{heading}: {verdict.claim}{used}.", verdict.reason, seen, verdict.question or ""]
        _say(as_json, _keys(verdict, "made", "cards", "missing", photo=photo), lines)


for _name, (_ladder, _) in CALLING_GAMES.items():
    _add_calling_game(_name, _ladder.game)


@judge.command()
@click.argument("texts", nargs=-1, metavar="HAND HAND...")
@_json
def hands(texts: tuple[str, ...], as_json: bool) -> None:
    """Which hands win? They may be of any size, and from different decks."""
    if len(texts) < 2:
        raise click.UsageError('Give at least two hands, each in quotes: "AS AD" "KS KD".')
    verdict = judge_hands(texts)
    best = verdict.winners
    mark = " - wins" if len(best) == 1 else " - ties"
    lines = (
        f"Hand {n + 1}: {hand.name} ({show_cards(hand.cards)}){mark * (n in best)}"
        for n, hand in enumerate(verdict.hands)
    )
    _say(as_json, {"winners": best}, lines)


@judge.command()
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
@_json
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
    as_json: bool,
) -> None:
    """Split the pot of a poker variant, such as hi-lo, squid-game or tic-tac-toe."""
    if not holes:
        raise click.UsageError("Give each player's cards with --hand.")
    if pot is not None and put_in is not None:
        raise click.UsageError("Give either --pot or --put-in.")
    result = judge_showdown(
        name,
        holes,
        *boards,
        magnet=magnet,
        shared=shared,
        pot=pot,
        put_in=None if put_in is None else _chips(put_in, len(holes)),
        omaha=omaha,
        empty_is_dead=empty_is_dead,
    )
    lines = [f"Board {number + 1} is removed: its river is lowest." for number in result.removed]
    for seat, chips in enumerate(result.payouts):
        lines.append(f"Hand {seat + 1} takes {counted(chips, 'chip')}")
        for contest in result.contests:
            entry = contest.entries.get(seat)
            best = f"{entry.name} ({show_cards(entry.cards) or 'no cards'})" if entry else "none"
            lines.append(f"  {contest.name}: {best}" if contest.name else f"  {best}")
    _say(as_json, {"payouts": result.payouts}, lines)


def _chips(put_in: str, players: int) -> list[int]:
    words = put_in.replace(",", " ").split()
    if len(words) < max(players, 2) or not all(re.fullmatch("[0-9]{1,15}", w) for w in words):
        raise UnreadableError(f"--put-in takes a number for each hand, not {quote(put_in)}.")
    return [int(word) for word in words]


@judge.command("v5")
@click.option("--dice", metavar="TEXT", help='The regular dice: "10 6 3".')
@click.option("--hunger", metavar="TEXT", help='The Hunger dice: "1 10".')
@_photo
@click.option("--pieces", type=click.Choice(["v5", "d10"]), default="v5", help="Dice in the photo.")
@click.option("--pool", type=click.IntRange(1), help="How many dice the photo should show.")
@click.option("--difficulty", type=int, help="Successes needed.")
@click.option("--against", metavar="TEXT", help='In a contest, the other side\'s dice: "6 9 1".')
@_json
def count_v5(
    dice: str | None,
    hunger: str | None,
    photo: Path | None,
    pieces: Kind,
    pool: int | None,
    difficulty: int | None,
    against: str | None,
    as_json: bool,
) -> None:
    """Count a roll of Vampire: The Masquerade 5th edition dice."""
    if (dice is None and hunger is None) == (photo is None):
        raise click.UsageError("Give either --dice and --hunger, or --photo.")
    rolled = _read(photo, pieces) if photo else ()
    verdict = judge_v5(
        rolled or dice or "",
        hunger=hunger or "",
        difficulty=difficulty,
        pool=pool or len(rolled) or None,
        against=against,
    )
    heading = (
        verdict.headline if verdict.sure else f"Unsure, but as read: {verdict.headline.lower()}"
    )
    lines = [f"{heading}.", verdict.detail, _seen(verdict.faces, rolled), verdict.question or ""]
    _say(as_json, _keys(verdict, "successes", "skulls", "margin", "outcome", photo=photo), lines)
