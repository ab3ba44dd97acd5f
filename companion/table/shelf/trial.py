"""Playing a game at random, to find what breaks it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import structs

from companion.errors import CompanionError, GameFaultError
from companion.rules.engine.game import Game, Move, begin, offered
from companion.rules.engine.inputs import Prompt
from companion.rules.engine.roster import advance, players_in, roster_prompts
from companion.rules.engine.sampling import random_answer, random_move, random_value
from companion.rules.engine.states import encode_state
from companion.table.shelf.guard import describe

MOST_MOVES = 1000
_LARGEST_STATE = 50_000
_SET_UPS = 50
_MOST_PLAYERS = 6


@dataclass(slots=True)
class Trial:
    moves: int = 0
    ended: bool = False
    fault: str = ""


def try_game(game: Game[Any], seed: int) -> Trial:
    """One game, with slips and changes of players tried on the side. A seed always plays alike."""
    trial = Trial()
    try:
        _play(game, trial, Random(seed))
    except GameFaultError as error:
        trial.fault = error.report
    except Exception as error:  # something that the game gave, and the engine cannot use
        trial.fault = f"Its prompts cannot be played. {describe(error)}"
    return trial


def _play(game: Game[Any], trial: Trial, random: Random) -> None:
    players, state = _set_up(game, random)
    while trial.moves < MOST_MOVES and not trial.ended and game.result(state) is None:
        trial.moves += 1
        _try_slips(game, players, state, random)
        try:
            move, after, outcome = random_move(game, state, random)
        except LookupError as error:
            advice = "If a random answer is seldom legal, give the game a `sample`."
            raise GameFaultError(f"{error}. {advice}") from None
        if advance(game, players, state, move)[:2] != (after, outcome):
            raise GameFaultError(
                f"The move {move.action!r} does something else when it is made again, so an edit "
                "would change the game. Leave chance to the cards and the dice."
            )
        if len(encode_state(after)) > _LARGEST_STATE:
            raise GameFaultError("The state is over 50 kB, and is stored with every move.")
        state, trial.ended = after, game.about.is_referee
    trial.ended |= game.result(state) is not None


def _set_up(game: Game[Any], random: Random) -> tuple[tuple[str, ...], Any]:
    fewest, most = game.about.players
    for _ in range(_SET_UPS):
        count = random.randint(fewest, min(most, max(fewest, _MOST_PLAYERS)))
        players = tuple(f"Player {seat + 1}" for seat in range(count))
        options = {field.name: random_value(field, random) for field in game.about.options}
        with _refusals() as refused:
            state = begin(game, players, options)
            game.title(state)
            return players, state
    raise GameFaultError(f"No random players and options were accepted: {refused[0]}")


def _try_slips(game: Game[Any], players: tuple[str, ...], state: Any, random: Random) -> None:
    """Each must be made or refused in words. None is kept."""
    changes = [] if game.about.is_referee else roster_prompts(game, players, state)
    for prompt in (*offered(game, state, None), *changes):
        with _refusals():
            move = _slip(game, state, prompt, random, own=prompt not in changes)
            after = advance(game, players, state, move).state
            roster_prompts(game, players_in(game, after, players), after)


def _slip(game: Game[Any], state: Any, prompt: Prompt, random: Random, *, own: bool) -> Move:
    """An answer with too few or too many pieces, or unsure ones, as a camera may give."""
    if not own:
        values = {field.name: random_value(field, random) for field in prompt.fields}
        return Move(prompt.action, values=values | {"name": "A newcomer"})
    move = random_answer(game, state, prompt, random)
    pieces = {
        zone: tuple(
            structs.replace(seen, sure=random.random() > 0.1)
            for seen in (held * 2)[: max(0, len(held) + random.choice((-9, -1, 0, 0, 1)))]
        )
        for zone, held in move.pieces.items()
    }
    return structs.replace(move, pieces=pieces, confirmed=random.random() < 0.5)


@contextmanager
def _refusals() -> Iterator[list[CompanionError]]:
    refused: list[CompanionError] = []
    try:
        yield refused
    except GameFaultError:
        raise
    except CompanionError as error:
        refused.append(error)
