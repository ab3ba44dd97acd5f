"""Time all-in odds, beside pokerkit counting the same run-outs of a hold'em flop."""

import statistics
import time
from itertools import combinations
from random import Random

import click
from pokerkit import StandardHighHand

from companion.pieces import DECK, Card
from companion.rules.poker.equity import equity
from companion.rules.poker.showdown import Deal
from companion.rules.poker.variants import VARIANTS, Variant

_ROUNDS = 3


def _flop(variant: Variant, random: Random) -> Deal:
    deck = random.sample(DECK, len(DECK))

    def take(count: int) -> tuple[Card, ...]:
        return tuple(deck.pop() for _ in range(count))

    stage, shared = variant.stages[1], take(2 * variant.shared)
    hands = {seat: take(variant.kept) + shared for seat in range(2)}
    boards = tuple(take(stage) for _ in range(variant.boards))
    return Deal(("A", "B"), hands, boards, take(stage * variant.magnet))


def pokerkit_share(deal: Deal) -> float:
    """The first of two hold'em hands' share, over every run-out."""

    def spelled(cards: tuple[Card, ...]) -> str:
        return "".join(card.replace("10", "T")[0] + card[-1].lower() for card in cards)

    unseen = [
        card for card in DECK if card not in (*deal.boards[0], *deal.hands[0], *deal.hands[1])
    ]
    shares = []
    for more in combinations(unseen, 5 - len(deal.boards[0])):
        board = spelled(deal.boards[0] + more)
        ours, theirs = (StandardHighHand.from_game(spelled(h), board) for h in deal.hands.values())
        shares.append(0.5 if ours == theirs else ours > theirs)
    return statistics.fmean(shares)


@click.command(help=__doc__)
def main() -> None:
    baseline, deals = [], [_flop(VARIANTS["holdem"], Random(seed)) for seed in range(_ROUNDS)]
    for deal in deals:
        started = time.process_time()
        pokerkit_share(deal)
        baseline.append(time.process_time() - started)
    click.echo(f"{'Two hands on the flop':24}{'run-outs':>16}{'most ms':>8}{'× baseline':>12}")
    click.echo(f"{'pokerkit, hold’em':24}{'990 exact':>16}{statistics.median(baseline) * 1e3:8.0f}")
    for variant in VARIANTS.values():
        times = []
        for seed in range(_ROUNDS):
            deal, started = _flop(variant, Random(seed)), time.process_time()
            found = equity(variant, deal)
            times.append(time.process_time() - started)
        taken, how = max(times), "exact" if found.exact else "sampled"
        ratio = taken / statistics.median(baseline)
        click.echo(
            f"{variant.name:24}{f'{found.run_outs} {how}':>16}{taken * 1e3:8.0f}{ratio:12.3f}"
        )
