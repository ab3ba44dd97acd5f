"""Time the poker rules, with pokerkit's seven-card evaluation in the same run as the baseline.

python -m scripts bench rules
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import click
from pokerkit import StandardHighHand

from companion.pieces import DECK, JOKER, Card
from companion.rules.poker import best_hand, doubt
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import judge
from companion.rules.poker.ladders import high_hand_ladder
from companion.rules.poker.odds import chance
from companion.rules.poker.pots import build_pots
from companion.rules.poker.showdown import Deal, show_down
from companion.rules.poker.variants import VARIANTS

_ROUNDS = 300
_FULL_DECK = [*DECK, *[JOKER] * 4]


def _judge_said(text: str, cards: list[Card]) -> str:
    return judge(parse_claim(text), cards).reason


def _jobs(random: Random) -> Iterator[tuple[str, Callable[[], object]]]:
    """One of each job, on new cards."""
    seven = random.sample(DECK, 7)
    spelled = "".join(card.replace("10", "T")[0] + card[-1].lower() for card in seven)
    yield "pokerkit, best of 7 cards", partial(StandardHighHand.from_game, spelled)
    yield "best of 7 cards", partial(best_hand, seven)
    yield "best of 56 cards", partial(best_hand, random.sample(_FULL_DECK, 56))
    claim = random.choice(high_hand_ladder().raises())
    for count in (20, 56):
        cards = random.sample(_FULL_DECK, count)
        yield f"parse and judge a claim, {count} cards", partial(_judge_said, str(claim), cards)
    seen = [doubt.Seen(card, sure=n > 0) for n, card in enumerate(random.sample(_FULL_DECK, 19))]
    yield "rule with doubt, 19 of 20 cards", partial(doubt.rule, claim, seen, 20, jokers=4)
    yield "odds of a claim, 20 cards", partial(chance, claim, 20, 4)
    deck = tuple(random.sample(DECK, 52))
    boards = tuple(deck[36 + 5 * n : 41 + 5 * n] for n in range(3))
    deal = Deal(tuple("ABCDEFGHI"), {n: deck[4 * n : 4 * n + 4] for n in range(9)}, boards)
    stakes = build_pots([random.randint(1, 99) for _ in range(9)], range(9))
    yield "Squid Game showdown, 9 players", partial(show_down, VARIANTS["squid-game"], deal, stakes)


@click.command(help=__doc__)
def main() -> None:
    random = Random(0)
    times: dict[str, list[float]] = {}
    for _ in range(_ROUNDS):
        for name, job in _jobs(random):
            started = time.perf_counter()
            job()
            times.setdefault(name, []).append((time.perf_counter() - started) * 1000)
    baseline = statistics.median(next(iter(times.values())))
    print(f"{'':36}{'median ms':>10}{'95th ms':>10}{'× baseline':>12}")
    for name, taken in times.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        print(f"{name:36}{median:10.3f}{slow:10.3f}{median / baseline:12.2f}")
