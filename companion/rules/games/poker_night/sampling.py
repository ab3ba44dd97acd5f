"""Random answers as a table might give them, for the demo and the tests."""

from __future__ import annotations

from random import Random

from companion.pieces import CARD_LABELS
from companion.rules.engine.game import Move, Seen
from companion.rules.engine.inputs import Prompt, Value
from companion.rules.games.poker_night.reading import row_names
from companion.rules.games.poker_night.state import Hand, State
from companion.rules.poker.pots import apportion
from companion.rules.poker.variants import Variant


def sample(state: State, prompt: Prompt, random: Random) -> Move | None:
    if prompt.action in ("pot", "stakes") and state.hand:
        return Move(prompt.action, values=_stakes(state, state.hand, random))
    if prompt.action == "show":
        variant = state.variant(state.game)
        hands = min(len(state.dealt_in), variant.most_players)
        return Move("show", pieces=random_spread(variant, hands, random))
    if prompt.action == "stacks" and (bank := state.bank):
        luck = [random.randint(1, 9) for _ in bank.holders]
        stacks = apportion(bank.in_play + random.choice((0, 0, 5)), luck, sum(luck))
        return Move("stacks", values={f"stack-{s}": stacks.pop() for s in bank.holders})
    return None


def random_spread(variant: Variant, hands: int, random: Random) -> dict[str, tuple[Seen, ...]]:
    deck = [Seen(label) for label in random.sample(CARD_LABELS, len(CARD_LABELS))]

    def deal(count: int) -> tuple[Seen, ...]:
        return tuple(deck.pop() for _ in range(count))

    between = [deal(variant.shared) for _ in range(hands)]
    return {row: deal(variant.board_size) for row in row_names(variant)} | {
        f"hand-{n + 1}": (*deal(variant.kept), *between[n - 1], *between[n]) for n in range(hands)
    }


def _stakes(state: State, hand: Hand, random: Random) -> dict[str, Value]:
    """Most call, and now and then one is all in for less."""
    bet = random.randint(2, 40)
    values: dict[str, Value] = {
        f"put-{seat}": random.choice([bet, bet, random.randint(1, bet)]) for seat in state.dealt_in
    }
    return values | {f"put-{random.choice(state.still_in(hand))}": bet}
