"""Random legal play, from a game's prompts alone. The demo and the property tests use it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random

from companion.errors import CompanionError, GameFaultError
from companion.rules.engine.game import Game, Move, Outcome, Seen, State, begin, offered, play
from companion.rules.engine.inputs import (
    Choice,
    Field,
    Number,
    Pieces,
    Prompt,
    Several,
    Subset,
    Toggle,
    Value,
    leaves,
)

_TRIES = 300
_MINOR_WEIGHT = 0.1


def random_value(field: Field, random: Random) -> Value:
    match field:
        case Choice():
            return random.choice(list(leaves(field.options))).value
        case Several():
            values = [option.value for option in field.options if not option.disabled]
            most = len(values) if field.most is None else min(field.most, len(values))
            return tuple(random.sample(values, random.randint(field.least, most)))
        case Number():
            if field.optional and random.random() < 0.3:
                return None
            middle = field.default or max(field.least, min(0, field.most))
            return random.randint(max(field.least, middle - 6), min(field.most, middle + 6))
        case Toggle():
            return random.random() < 0.5
        case Subset():
            return tuple(random.sample(field.available, random.randint(1, len(field.available))))
    return ""


def random_pieces(field: Pieces, random: Random) -> dict[str, tuple[Seen, ...]]:
    """The expected number for each zone: cards dealt from those on offer, or dice rolled."""
    deck = list(field.offered)
    random.shuffle(deck)
    dealt = {}
    for zone in field.zones:
        count = random.randint(1, 5) if zone.expected is None else zone.expected
        if field.kind == "cards":
            labels, deck = deck[:count], deck[count:]
        else:
            labels = random.choices(deck, k=count)
        dealt[zone.name] = tuple(map(Seen, labels))
    return dealt


def random_answer(game: Game[State], state: State, prompt: Prompt, random: Random) -> Move:
    """An answer that fits the prompt's fields. It may still break a rule."""
    return game.sample(state, prompt, random) or Move(
        prompt.action,
        values={
            field.name: random_value(field, random)
            for field in prompt.fields
            if not isinstance(field, Pieces)
        },
        pieces=random_pieces(prompt.pieces, random) if prompt.pieces else {},
    )


def random_move(game: Game[State], state: State, random: Random) -> tuple[Move, State, Outcome]:
    """A legal move with what it leads to. Raises LookupError when none is found."""
    prompts = [prompt for prompt in offered(game, state, None) if not prompt.every_throw]
    refusal = "no prompt is on offer"
    for _ in range(_TRIES if prompts else 0):
        weights = [_MINOR_WEIGHT if prompt.minor else 1 for prompt in prompts]
        move = random_answer(game, state, random.choices(prompts, weights)[0], random)
        try:
            return move, *play(game, state, move)
        except GameFaultError:
            raise
        except CompanionError as error:
            refusal = str(error)
    raise LookupError(f"No legal move was found in {game.about.name}: {refusal}")


def playout(
    game: Game[State],
    players: tuple[str, ...],
    options: Mapping[str, Value],
    random: Random,
    limit: int = 300,
) -> Iterator[tuple[State, Move, State, Outcome]]:
    """Play until the end, or for `limit` moves: (state before, move, state after, outcome)."""
    state = begin(game, players, options)
    for _ in range(limit):
        if game.result(state) is not None:
            return
        move, after, outcome = random_move(game, state, random)
        yield state, move, after, outcome
        state = after
