"""`companion judge`: one verdict, with no game set up. Vision is loaded only for a photo."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import JOKER, Card, V5Face, parse_cards, parse_v5, show_cards
from companion.pieces.parsing import quote
from companion.rules import v5
from companion.rules.engine.words import counted, listed
from companion.rules.poker import best_hand, doubt, winners
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import judge as judge_claim
from companion.rules.poker.ladders import Ladder, bluff_ladder, high_hand_ladder
from companion.rules.poker.pots import Pot, Stakes, build_pots
from companion.rules.poker.showdown import Deal, show_down
from companion.rules.poker.variants import find_variant

if TYPE_CHECKING:
    from companion.vision.reading import Kind, Piece

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_photo = click.option("--photo", type=Path, metavar="FILE", help="Read the table from a photo.")


@click.group()
def judge() -> None:
    """Give one verdict, from typed cards or dice or from a photo."""


def _say(as_json: bool, answer: dict[str, Any], lines: Iterable[str]) -> None:
    click.echo(json.dumps(answer) if as_json else "\n".join(line for line in lines if line))


def _read(photo: Path, kind: Kind) -> tuple[Piece, ...]:
    from companion.vision.images import load_image
    from companion.vision.load import load_recogniser

    image = load_image(photo)
    pieces = load_recogniser(kind).read(image).pieces
    if not pieces:
        raise UnreadableError(f"I see no {'cards' if kind == 'cards' else 'dice'} in {photo}.")
    return pieces


def _doubt(question: str | None) -> dict[str, Any]:
    """The keys that a verdict from a photo adds."""
    return {"sure": question is None, "question": question}


def _add_calling_game(name: str, ladder: Ladder, jokers: int) -> None:
    @judge.command(name, help=f"Can a {ladder.game} claim be made from these cards?")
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
        claim = parse_claim(said)
        ladder.check(claim)
        question, extra, seen_line = None, {}, ""
        if photo:
            seen = [
                doubt.Seen(Card(p.label), p.sure, tuple(Card(label) for label, _ in p.alternatives))
                for p in _read(photo, "cards")
            ]
            ruling = doubt.rule(claim, seen, dealt, jokers=jokers)
            verdict, question, extra = ruling.verdict, ruling.question, _doubt(ruling.question)
            seen_line = "Seen: " + " ".join(p.card.sign + "?" * (not p.sure) for p in seen)
        else:
            verdict = judge_claim(claim, _one_deck(parse_cards(cards or ""), ladder.game))
        made = "made" if verdict.made else "not made"
        heading = f"Unsure, but as read it is {made}" if question else made.capitalize()
        used = f" ({show_cards(verdict.cards)})" if verdict.cards else ""
        lines = [f"{heading}: {claim}{used}.", verdict.reason, seen_line, question or ""]
        _say(as_json, verdict.to_json() | extra, lines)


def _one_deck(cards: tuple[Card, ...], game: str) -> tuple[Card, ...]:
    if not cards:
        raise UnreadableError("--cards names no cards.")
    for card in cards:
        if card is not JOKER and cards.count(card) > 1:
            raise IllegalMoveError(
                f"The {card.spoken} ({card}) is there twice: {game} has one deck."
            )
    return cards


_add_calling_game("bluff", bluff_ladder(), jokers=3)
_add_calling_game("high-hand", high_hand_ladder(), jokers=4)


@judge.command()
@click.argument("texts", nargs=-1, metavar="HAND HAND...")
@_json
def hands(texts: tuple[str, ...], as_json: bool) -> None:
    """Which hands win? They may be of any size, and from different decks."""
    if len(texts) < 2:
        raise click.UsageError('Give at least two hands, each in quotes: "AS AD" "KS KD".')
    ranked = [best_hand(parse_cards(text)) for text in texts]
    for number, hand in enumerate(ranked, 1):
        if not hand.cards:
            raise UnreadableError(f"Hand {number} names no cards.")
    best = winners(ranked)
    mark = " - wins" if len(best) == 1 else " - ties"
    lines = (
        f"Hand {n + 1}: {hand.name} ({show_cards(hand.cards)}){mark * (n in best)}"
        for n, hand in enumerate(ranked)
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
    style = "omaha" if omaha else "board" if boards else "no-board"
    variant = find_variant(name).with_options(style, empty_is_dead)
    if not holes:
        raise click.UsageError("Give each player's cards with --hand.")
    rows = tuple(map(parse_cards, boards))
    if variant.grid and [len(row) for row in rows] == [3, 3, 3]:
        rows = (rows[0] + rows[1] + rows[2],)
    between = None if shared is None else {n: (c,) for n, c in enumerate(parse_cards(shared))}
    if between is not None and len(between) != len(holes):
        raise click.UsageError("--shared takes one card for each --hand.")
    names = tuple(f"hand {number + 1}" for number in range(len(holes)))
    deal = Deal(names, dict(enumerate(map(parse_cards, holes))), rows, parse_cards(magnet), between)
    result = show_down(variant, deal, _stakes(len(holes), pot, put_in))
    lines = [f"Board {number + 1} is removed: its river is lowest." for number in result.removed]
    for seat, label in enumerate(names):
        lines.append(f"{label.capitalize()} takes {counted(result.payouts[seat], 'chip')}")
        for contest in result.contests:
            entry = contest.entries.get(seat)
            best = f"{entry.name} ({show_cards(entry.cards) or 'no cards'})" if entry else "none"
            lines.append(f"  {contest.name}: {best}" if contest.name else f"  {best}")
    _say(as_json, {"payouts": result.payouts[: len(holes)]}, lines)


def _stakes(players: int, pot: int | None, put_in: str | None) -> Stakes:
    seats = tuple(range(players))
    if put_in is None:
        return Stakes((Pot(100 if pot is None else pot, seats),), (0,) * players)
    if pot is not None:
        raise click.UsageError("Give either --pot or --put-in.")
    words = put_in.replace(",", " ").split()
    if len(words) < max(players, 2) or not all(re.fullmatch("[0-9]{1,15}", w) for w in words):
        raise UnreadableError(f"--put-in takes a number for each hand, not {quote(put_in)}.")
    stakes = build_pots([int(word) for word in words], seats)
    if any(stakes.returned[players:]):
        raise IllegalMoveError("A player who folded cannot have put in more than everyone else.")
    return stakes


@judge.command("v5")
@click.option("--dice", metavar="TEXT", help='The regular dice: "10 6 3".')
@click.option("--hunger", metavar="TEXT", help='The Hunger dice: "1 10".')
@_photo
@click.option("--pieces", type=click.Choice(["v5", "d10"]), default="v5", help="Dice in the photo.")
@click.option("--difficulty", type=int, help="Successes needed.")
@_json
def count_v5(
    dice: str | None,
    hunger: str | None,
    photo: Path | None,
    pieces: Kind,
    difficulty: int | None,
    as_json: bool,
) -> None:
    """Count a roll of Vampire: The Masquerade 5th edition dice."""
    if (dice is None and hunger is None) == (photo is None):
        raise click.UsageError("Give either --dice and --hunger, or --photo.")
    question, extra, seen_line = None, {}, ""
    if photo:
        seen = [(_v5_face(piece), piece.sure) for piece in _read(photo, pieces)]
        faces = [face for face, _ in seen]
        if unsure := [str(face) for face, sure in seen if not sure]:
            question = f"I am unsure of {counted(len(unsure), 'die', 'dice')}: {listed(unsure)}."
        extra = _doubt(question)
        seen_line = "Seen: " + " ".join(face + "?" * (not sure) for face, sure in seen)
    else:
        faces = [*parse_v5(dice or ""), *parse_v5(hunger or "", hunger=True)]
    count = v5.count(faces, difficulty)
    heading = f"Unsure, but as read: {count.headline.lower()}" if question else count.headline
    _say(as_json, count.to_json() | extra, [f"{heading}.", count.detail, seen_line, question or ""])


def _v5_face(piece: Piece) -> V5Face:
    return (
        V5Face.of(int(piece.label), piece.hunger) if piece.label.isdigit() else V5Face(piece.label)
    )
