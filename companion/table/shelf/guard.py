"""A host's own game, with everything that it raises or returns checked."""

import copy
import inspect
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec

from companion.errors import CompanionError, GameFaultError
from companion.rules.engine.display import Block
from companion.rules.engine.game import SCREEN, Game, Move, Outcome, Result, View
from companion.rules.engine.inputs import Field, Prompt, is_unanswerable
from companion.rules.engine.roster import ROSTER_ACTIONS, Absence, OpenRoster
from companion.rules.engine.states import decode_state, encode_state
from companion.table.shelf.finding import Origin

_MAY_REFUSE = ("start", "apply", "join")
_STAND_INS = {
    "prompts": (),
    "view": View("This game has a fault. The host has the details."),
    "result": None,
    "may_watch": False,
    "series_sheet": (),
    "heeds": True,
}
"""What the pages are given when a state that is stored already cannot be shown."""


def guarded(
    game: Game[Any], origin: Origin, report: Callable[[str], None], *, strict: bool = False
) -> Game[Any]:
    """A copy that turns any failure into a GameFaultError, after it has called `report`.

    Unless it is `strict`, what only shows a state gives a stand-in, so that the pages go on.
    """
    guard, safe = _Guard(game, origin, report), copy.copy(game)
    safe.roster, safe.origin = copy.copy(game.roster), origin.name
    for name, shape in _game_shapes(game.state_type).items():
        call = guard.show if name in _STAND_INS and not strict else guard.call
        setattr(safe, name, partial(call, game, name, shape))
    for name, shape in _roster_shapes(game.state_type).items():
        if hasattr(game.roster, name):
            setattr(safe.roster, name, partial(guard.call, game.roster, name, shape))
    vars(safe)["vet"] = guard.vet
    return safe


def describe(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return " ".join(f"{type(error).__name__}: {words}".split())[:400]


def _game_shapes(state: Any) -> dict[str, Any]:
    return {
        "start": state,
        "prompts": tuple[Prompt, ...],
        "apply": tuple[state, Outcome],
        "view": View,
        "result": Result | None,
        "carry_over": state,
        "series_sheet": tuple[Block, ...],
        "heeds": bool,
        "title": Annotated[str, msgspec.Meta(min_length=1, max_length=40)],
        "may_watch": bool,
        "why_not": str,
        "sample": Move | None,
    }


def _roster_shapes(state: Any) -> dict[str, Any]:
    return {
        "standing": Result | None,
        "better_ending": str,
        "wind_up": tuple[state, str],
        "concede": state | None,
        "playing": tuple[int, ...],
        "mid_round": bool,
        "newcomer": tuple[Field, ...],
        "join": state,
        "regroup": state,
    }


class _Seated(msgspec.Struct):
    """What the state of a game with an `OpenRoster` has."""

    players: tuple[str, ...]
    away: dict[int, Absence]


class _Guard:
    def __init__(self, game: Game[Any], origin: Origin, report: Callable[[str], None]) -> None:
        self._game, self._origin, self._report = game, origin, report

    def call(self, owner: object, name: str, shape: Any, *arguments: Any) -> Any:
        """The game gets a copy of the state, and what it gives must come back whole from JSON."""
        method, state_type = getattr(owner, name), self._game.state_type
        try:
            given = method(*(copy.deepcopy(a) if type(a) is state_type else a for a in arguments))
        except (Exception, SystemExit) as error:
            if isinstance(error, CompanionError) and name in _MAY_REFUSE:
                raise
            raise self._fault(self._origin.locate(error), describe(error), method) from error
        try:
            return msgspec.json.decode(msgspec.json.encode(given, enc_hook=_listed), type=shape)
        except Exception as error:
            raise self._fault("", f"{name} returns the wrong thing: {error}", method) from error

    def show(self, owner: object, name: str, shape: Any, *arguments: Any) -> Any:
        try:
            return self.call(owner, name, shape, *arguments)
        except GameFaultError:
            return _STAND_INS[name]

    def vet(self, state: Any, players: int) -> None:
        game, roster = self._game, self._game.roster
        ask = {n: partial(self.call, game, n, s) for n, s in _game_shapes(type(state)).items()}
        try:
            decode_state(encode_state(state), game.state_type)
            if isinstance(roster, OpenRoster):
                seated = msgspec.convert(state, _Seated, from_attributes=True)
                if not set(seated.away) < set(range(len(seated.players))):
                    raise ValueError("away must name some of the seats, and not all")
        except Exception as error:
            raise self._fault("", f"its state will not do: {error}", game.start) from error
        seats = range(players)
        result = ask["result"](state)
        for seat in (None, SCREEN, *seats):
            ask["view"](state, seat), ask["may_watch"](state, seat)
            for prompt in ask["prompts"](state, seat) if seat != SCREEN and not result else ():
                if prompt.action in ROSTER_ACTIONS or not set(prompt.seats) <= set(seats):
                    words = f"the prompt {prompt.action!r} has a reserved action or no such seat"
                    raise self._fault("", words, game.prompts)
                if field := next(filter(is_unanswerable, prompt.fields), None):
                    words = f"{field.name!r} in the prompt {prompt.action!r} cannot be answered"
                    raise self._fault("", words, game.prompts)
        standing = self.call(roster, "standing", Result | None, state)
        for ending, method in ((result, game.result), (standing, roster.standing)):
            if ending and not _fits(ending, players):
                raise self._fault("", f"a result must be for {players} seats", method)

    def _fault(self, place: str, words: str, method: Callable[..., Any]) -> GameFaultError:
        code = getattr(inspect.unwrap(method), "__code__", None)
        place = place or (f"{code.co_filename}, line {code.co_firstlineno}" if code else "")
        name = self._game.about.name
        report = f"{name} failed in {place or self._origin.name}: {words}"
        self._report(report)
        return GameFaultError(
            f"{name} has a fault, so nothing was changed. The host has the details.", report
        )


def _listed(value: Any) -> list[Any]:
    """A range or a generator, where a tuple is wanted."""
    return list(value)


def _fits(result: Result, players: int) -> bool:
    named = {*result.winners, *result.losers, *result.absent}
    return named <= set(range(players)) and {len(result.scores), len(result.cents)} <= {0, players}
