"""Rule on seeded claims near the boundary, from labelled card photos, and count the outcomes.

Half the claims are just made (false without one of the cards), and half are one card short.
"""

from collections import Counter
from pathlib import Path
from random import Random

import click

from companion.pieces import Card
from companion.rules.poker.claims import Claim, judge
from companion.rules.poker.doubt import Seen, rule
from companion.rules.poker.ladders import bluff_ladder
from companion.vision.images import load_image
from companion.vision.load import load_recogniser
from scripts.data.photo_sets import FOLDER, load_photos


def boundary_claims(cards: list[Card], random: Random, each: int) -> list[Claim]:
    made, short = [], []
    for claim in bluff_ladder().raises():
        verdict = judge(claim, cards)
        if verdict.missing == 1:
            short.append(claim)
        elif verdict.made:
            fewer = (cards[:at] + cards[at + 1 :] for at in range(len(cards)))
            made += [claim] * any(not judge(claim, rest).made for rest in fewer)
    return [claim for group in (made, short) if group for claim in random.choices(group, k=each)]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--claims", default=20, show_default=True, help="Claims for each photo.")
@click.option("--seed", default=0, show_default=True)
@click.option("--models", type=FOLDER, help="A folder of other weights to score.")
def main(folders: tuple[Path, ...], models: Path | None, claims: int, seed: int) -> None:
    recogniser, random = load_recogniser("cards", None, models), Random(seed)
    for folder in folders:
        tally: Counter[str] = Counter()
        for photo in load_photos(folder):
            if not photo.pieces:
                continue
            cards = [Card(label) for label in photo.pieces]
            seen = [
                Seen(
                    Card(each.label),
                    each.sure,
                    tuple(Card(label) for label, _ in each.alternatives),
                )
                for each in recogniser.read(load_image(photo.image)).pieces
            ]
            for claim in boundary_claims(cards, random, claims // 2):
                ruling = rule(claim, seen, len(cards), one_deck=len(set(cards)) == len(cards))
                right = ruling.verdict.made == judge(claim, cards).made
                tally["asked" if ruling.question else "right" if right else "wrong"] += 1
                if not ruling.question and not right:
                    click.echo(f"{Path(photo.image).name}: wrong on {claim}")
        total = max(1, tally.total())
        shares = (
            f"{key} {tally[key] / total:.2%} ({tally[key]})" for key in ("right", "wrong", "asked")
        )
        click.echo(f"{folder.name}: {total} challenges, {', '.join(shares)}")
