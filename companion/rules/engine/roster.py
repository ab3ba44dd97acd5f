"""Players change by moves: join, leave, sit out, come back and end now. Every game has them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import structs

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Block, Players
from companion.rules.engine.game import (
    Game,
    Move,
    Outcome,
    Result,
    Roster,
    State,
    View,
    offered,
    play,
)
from companion.rules.engine.inputs import (
    Choice,
    Field,
    Prompt,
    Toggle,
    Words,
    check_values,
    seat_options,
)
from companion.rules.engine.words import who_does

Absence: TypeAlias = Literal["left", "sitting out"]
ROSTER_ACTIONS = ("join", "leave", "sit-out", "come-back", "end-now")


class OpenRoster(Roster[State], ABC):
    """For a game that takes newcomers, and keeps a place for those who go.

    Its state has `players`, and `away`: a dict of `Absence` by seat. Seats are never renumbered.
    """

    def newcomer(self, state: State) -> tuple[Field, ...]:
        """What the table is asked about a newcomer, besides the name."""
        return ()

    @abstractmethod
    def join(self, state: State, move: Move) -> State:
        """Deal in the last of `state.players`, who has just been added."""

    def regroup(self, state: State) -> State:
        """Mend the turn, now that the players or those away have changed."""
        return state

    def playing(self, state: Any, players: int) -> Sequence[int]:
        return [seat for seat in range(players) if seat not in state.away]


class Step(NamedTuple):
    state: Any
    outcome: Outcome
    result: Result | None


def players_in(game: Game[Any], state: Any, first: Sequence[str]) -> tuple[str, ...]:
    """Everyone who has a seat. `first` are the players of a game that nobody can join."""
    return tuple(state.players if isinstance(game.roster, OpenRoster) else first)


def away_from(game: Game[Any], state: Any) -> Mapping[int, Absence]:
    return dict(state.away) if isinstance(game.roster, OpenRoster) else {}


def with_absences(view: View, away: Mapping[int, Absence]) -> View:
    """The view, with those who are away marked on its scoreboard."""

    def marked(block: Block) -> Block:
        if not isinstance(block, Players):
            return block
        players = (
            structs.replace(each, out=True, note=away[each.seat].capitalize())
            if each.seat in away
            else each
            for each in block.players
        )
        return structs.replace(block, players=tuple(players))

    return structs.replace(view, blocks=tuple(map(marked, view.blocks))) if away else view


def roster_prompts(game: Game[Any], players: Sequence[str], state: Any) -> list[Prompt]:
    """The changes on offer. In mid-round they are offered too, and must wait to be made."""
    roster, away, prompts = game.roster, away_from(game, state), []
    playing = roster.playing(state, len(players))

    def offer(action: str, label: str, seats: Sequence[int], confirm: str = "") -> None:
        if seats:
            who = Choice("player", "Who", seat_options(players, seats))
            prompts.append(Prompt(action, label, (who,), confirm=confirm))

    if isinstance(roster, OpenRoster):
        if len(players) < game.about.players[1]:
            prompts.append(Prompt("join", "Join", (Words("name", "Name"), *roster.newcomer(state))))
        offer("sit-out", "Sit out", playing)
        offer("come-back", "Come back", sorted(away))
        offer("leave", "Leave", [seat for seat in range(len(players)) if away.get(seat) != "left"])
    elif not game.about.private:
        offer("leave", "Concede", playing, "Concede the game?")
    counts = (Toggle("counts", "It counts as it stands"),) if roster.standing(state) else ()
    return [*prompts, Prompt("end-now", "End now", counts, hint=roster.better_ending(state))]


def prompt_behind(game: Game[Any], players: Sequence[str], state: Any, move: Move) -> Prompt | None:
    """The prompt that this move answers, if it is on offer to the move's seat."""
    if move.action in ROSTER_ACTIONS:
        prompts = roster_prompts(game, players_in(game, state, players), state)
    else:
        prompts = offered(game, state, move.seat)
    return next((prompt for prompt in prompts if prompt.action == move.action), None)


def changes_players(move: Move) -> bool:
    """Such a move is made only between rounds."""
    return move.action in ROSTER_ACTIONS and move.action != "end-now"


def advance(game: Game[Any], players: Sequence[str], state: Any, move: Move) -> Step:
    """Make any move: one of the game's own, or a change of players."""
    step = _advance(game, players, state, move)
    game.vet(step.state, len(players_in(game, step.state, players)))
    return step


def _advance(game: Game[Any], players: Sequence[str], state: Any, move: Move) -> Step:
    if move.action not in ROSTER_ACTIONS or game.result(state) is not None:
        state, outcome = play(game, state, move)
        return Step(state, outcome, game.result(state))
    move = check_change(game, players, state, move)
    if changes_players(move) and game.roster.mid_round(state):
        raise IllegalMoveError("Players change between rounds, and this one is not over.")
    players = players_in(game, state, players)
    if move.action == "end-now":
        standing = game.roster.standing(state) if move.flag("counts") else None
        text = "The game is ended early, and " + ("counts" if standing else "does not count")
        if standing:
            state, more = game.roster.wind_up(state)
            text += f". {more}" * bool(more)
        return Step(state, Outcome(text), standing or Result("Ended early, with no result"))
    if not isinstance(game.roster, OpenRoster):
        return _concede(game, players, state, move.number("player"))
    state = game.roster.regroup(_changed(game.roster, state, move))
    return Step(state, Outcome(describe_change(players, move)), game.result(state))


def check_change(game: Game[Any], players: Sequence[str], state: Any, move: Move) -> Move:
    """A change of players with its values checked, whether or not it must wait."""
    about, players = game.about, players_in(game, state, players)
    prompt = prompt_behind(game, players, state, move)
    if prompt is None:
        if move.action == "join" and isinstance(game.roster, OpenRoster):
            raise IllegalMoveError(f"{about.name} has at most {about.players[1]} seats.")
        raise IllegalMoveError(f"Nobody can {move.action.replace('-', ' ')} in this {about.name}.")
    move = structs.replace(move, values=check_values(prompt.fields, move.values), pieces={})
    if move.action == "join" and move.text("name").casefold() in map(str.casefold, players):
        raise IllegalMoveError(f"{move.text('name')} has a seat in this game already.")
    if move.action in ("leave", "sit-out") and isinstance(game.roster, OpenRoster):
        others = set(game.roster.playing(state, len(players))) - {move.number("player")}
        if len(others) < about.players[0]:
            raise IllegalMoveError("Too few players would be left. End the game instead.")
    return move


def describe_change(players: Sequence[str], move: Move) -> str:
    if move.action == "join":
        return f"{move.text('name')} joins"
    verb = {"leave": "leaves", "sit-out": "sits out", "come-back": "comes back"}[move.action]
    return f"{players[move.number('player')]} {verb}"


def _changed(roster: OpenRoster[Any], state: Any, move: Move) -> Any:
    if move.action == "join":
        grown = structs.replace(state, players=(*state.players, move.text("name")))
        return roster.join(grown, move)
    away = {seat: why for seat, why in state.away.items() if seat != move.number("player")}
    if move.action != "come-back":
        away[move.number("player")] = "left" if move.action == "leave" else "sitting out"
    return structs.replace(state, away=away)


def _concede(game: Game[Any], players: Sequence[str], state: Any, seat: int) -> Step:
    text = f"{players[seat]} concedes"
    if (after := game.roster.concede(state, seat)) is not None:
        return Step(after, Outcome(text), game.result(after))
    others = tuple(other for other in game.roster.playing(state, len(players)) if other != seat)
    if not others:
        return Step(state, Outcome(text), Result(text, losers=(seat,)))
    winners = who_does((players[other] for other in others), "win")
    return Step(state, Outcome(text), Result(f"{winners}: {text}", others))


def best_of(
    players: Sequence[str],
    scores: Sequence[int],
    among: Sequence[int],
    *,
    low: bool = False,
    absent: Iterable[int] = (),
) -> Result:
    """A `Roster.standing` for a game that is led by whoever has the best of these scores."""
    best = (min if low else max)(scores[seat] for seat in among)
    leaders = tuple(seat for seat in among if scores[seat] == best)
    absent = tuple(absent)
    if len(leaders) + len(absent) == len(players):
        return Result("A draw, as the game stands", scores=tuple(scores), absent=absent)
    winners = who_does((players[seat] for seat in leaders), "win")
    return Result(f"{winners} as the game stands", leaders, scores=tuple(scores), absent=absent)
