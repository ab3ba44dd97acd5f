"""`companion judge`: one verdict, with no game set up. Vision is loaded only for a photo."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from companion.api.claims import CALLING_GAMES, judge_claim
from companion.api.hands import judge_hands
from companion.api.rolls import judge_v5
from companion.api.verdict import Verdict
from companion.cli.answers import json_option, photo_option, read_pieces, say
from companion.cli.scoring import cribbage, yacht
from companion.cli.showdown import showdown
from companion.pieces import Card, Kind, show_cards
from companion.vision.reading import Piece


@click.group()
def judge() -> None:
    """Give one verdict, from typed cards or dice or from a photo."""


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
    @photo_option
    @click.option("--dealt", type=click.IntRange(1), help="How many cards the photo should show.")
    @json_option
    def command(
        said: str, cards: str | None, photo: Path | None, dealt: int | None, as_json: bool
    ) -> None:
        if (cards is None) == (photo is None):
            raise click.UsageError("Give either --cards or --photo.")
        pieces = read_pieces(photo, "cards") if photo else ()
        verdict = judge_claim(name, said, pieces or cards or "", dealt=dealt)
        made = "made" if verdict.made else "not made"
        heading = made.capitalize() if verdict.sure else f"Unsure, but as read it is {made}"
        used = f" ({show_cards(verdict.cards)})" if verdict.cards else ""
        seen = _seen((Card(piece.label).sign for piece in pieces), pieces)
        lines = [f"{heading}: {verdict.claim}{used}.", verdict.reason, seen, verdict.question or ""]
        say(as_json, _keys(verdict, "made", "cards", "missing", photo=photo), lines)


for _name, (_ladder, _) in CALLING_GAMES.items():
    _add_calling_game(_name, _ladder.game)


@judge.command()
@click.argument("texts", nargs=-1, metavar="HAND HAND...")
@json_option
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
    say(as_json, {"winners": best}, lines)


for _command in (showdown, yacht, cribbage):
    judge.add_command(_command)


@judge.command("v5")
@click.option("--dice", metavar="TEXT", help='The regular dice: "10 6 3".')
@click.option("--hunger", metavar="TEXT", help='The Hunger dice: "1 10".')
@photo_option
@click.option("--pieces", type=click.Choice(["v5", "d10"]), default="v5", help="Dice in the photo.")
@click.option("--pool", type=click.IntRange(1), help="How many dice the photo should show.")
@click.option("--difficulty", type=int, help="Successes needed.")
@click.option("--against", metavar="TEXT", help='In a contest, the other side\'s dice: "6 9 1".')
@json_option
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
    rolled = read_pieces(photo, pieces) if photo else ()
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
    say(as_json, _keys(verdict, "successes", "skulls", "margin", "outcome", photo=photo), lines)
