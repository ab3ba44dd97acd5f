"""What a game is: a small pure object that the table runs and the pages draw.

A game never sees a camera, a phone or the database. A tap and a reading make the same `Move`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct, structs

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.display import Banner, Block, Keys
from companion.rules.engine.inputs import (
    HUNGER_D10_LABELS,
    LABELS,
    Field,
    Pieces,
    Prompt,
    Value,
    check_values,
)
from companion.rules.engine.inputs import Seen as Seen

State = TypeVar("State")
Options: TypeAlias = Mapping[str, Any]

Seat: TypeAlias = int | None
"""A player's index; None for a phone with no seat, which runs the game for anyone; or SCREEN."""
SCREEN = -1
"""The seat of the big screen, which everybody sees and nobody plays on."""

MAX_PLAYERS = 30
MAX_PIECES = 200


class Unasked(Struct, frozen=True, omit_defaults=True):
    """What the camera says of a throw that it sends to a prompt for `every_throw`."""

    doubt: str = ""
    """Why it may not be the whole roll, or a roll at all."""
    late: bool = False
    """These dice may belong to the throw before."""


class Move(Struct, frozen=True, omit_defaults=True):
    """The answer to a `Prompt`."""

    action: str
    seat: Seat = None
    """Who made it. `play` fills it in when only one seat may."""
    values: dict[str, Value] = {}
    pieces: dict[str, tuple[Seen, ...]] = {}
    """By zone name."""
    confirmed: bool = False
    """A person was asked, and says that the pieces are right as they stand: do not ask again."""
    unasked: Unasked | None = None
    """Nobody is there to answer a Doubt, so the game must keep the pieces and ask later."""
    time: float = 0
    """Seconds since 1970, in a game that is `timed`. The table sets it, and an edit keeps it."""

    @property
    def from_camera(self) -> bool:
        """Whether a piece was read from a picture, and nobody has vouched for the reading yet."""
        read = any(piece.source for zone in self.pieces.values() for piece in zone)
        return read and not self.confirmed

    def text(self, name: str) -> str:
        return str(self.values[name])

    def number(self, name: str) -> int:
        """A Number's answer, or a Choice's whose values are digits."""
        return int(self.text(name))

    def optional_number(self, name: str) -> int | None:
        return None if self.values.get(name) is None else self.number(name)

    def flag(self, name: str) -> bool:
        return bool(self.values.get(name))

    def picked(self, name: str) -> tuple[str, ...]:
        value = self.values.get(name)
        return value if isinstance(value, tuple) else ()

    def labels(self, zone: str) -> tuple[str, ...]:
        return tuple(piece.label for piece in self.pieces.get(zone, ()))


class Outcome(Struct, frozen=True, omit_defaults=True):
    """What a move did. It is stored with the move, and everyone sees it: put no secret in it."""

    text: str
    """One line for the history."""
    verdict: Banner | None = None
    """Shown large, and spoken, until the next move."""
    evidence: tuple[Block, ...] = ()
    keeper: int | None = None
    """The one seat that may see, or edit, the values and pieces of the move."""
    subject: str = ""
    """What the verdict is about. A later one with the same subject updates it."""

    def is_open_to(self, seat: Seat) -> bool:
        return self.keeper in (None, seat)


class View(Struct, frozen=True, omit_defaults=True):
    """What one seat sees of the state. The last outcome and the prompts are drawn around it."""

    status: str
    """Whose turn it is and for what: "Ann calls or challenges"."""
    turn: tuple[int, ...] = ()
    blocks: tuple[Block, ...] = ()
    keys: tuple[Keys, ...] = ()
    """Drawn under the thumb, above the open form."""


class Result(Struct, frozen=True, omit_defaults=True):
    """How a game ended. It is stored for the standings."""

    text: str
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    """If only these or the winners are named, the rest did the opposite. If both, the rest drew."""
    scores: tuple[int, ...] = ()
    """One for each seat, where the game has scores."""
    absent: tuple[int, ...] = ()
    """Those who had gone by the end, and so neither won nor lost."""
    cents: tuple[int, ...] = ()
    """One for each seat, where the scores are settled in money."""
    currency: str = ""


class Section(Struct, frozen=True, omit_defaults=True):
    """Part of a rules page."""

    title: str
    paragraphs: tuple[str, ...] = ()
    blocks: tuple[Block, ...] = ()


class About(Struct, frozen=True, kw_only=True):
    """A game's box: what the shelf, the set-up page and the rules page show."""

    id: str
    name: str
    summary: str
    shelf: Literal["cards", "dice", "poker", "tricks", "tools"]
    players: tuple[int, int]
    """The fewest and the most. (0, 0) makes a referee: one form, one verdict, nothing stored."""
    uses: tuple[Literal["cards", "dice"], ...]
    rules: tuple[Section, ...] = ()
    rulings: tuple[str, ...] = ()
    options: tuple[Field, ...] = ()
    credit: str = ""
    emblem: tuple[str, ...] = ()
    """Up to three pieces for the box lid: `KS`, `JOKER`, `d6:5`, `v5:critical`."""
    private: bool = False
    """The phone that starts it takes seat 0, as a trick's performer does."""
    series: str = ""
    """The name of a `Words` option. Games that are given the same words follow one another."""
    within: str = ""
    """The game that has this one as its `variant` option. The shelf shows it only to a search."""

    @property
    def is_referee(self) -> bool:
        return self.players == (0, 0)


class Roster(Generic[State]):
    """How a game lets its players go. With this one, nobody joins and whoever leaves concedes.

    `companion.rules.engine.roster` makes the moves, and has the roster for games that take
    newcomers.
    """

    def standing(self, state: State) -> Result | None:
        """The result if the game ends now and counts. None if it cannot count half played."""
        return None

    def better_ending(self, state: State) -> str:
        """Advice for whoever is about to end the game early."""
        return ""

    def wind_up(self, state: State) -> tuple[State, str]:
        """The state of a game that is ended early and counts, and anything that is left to say."""
        return state, ""

    def concede(self, state: State, seat: int) -> State | None:
        """The game without this player. None ends it, and the others win."""
        return None

    def playing(self, state: State, players: int) -> Sequence[int]:
        """The seats that are neither out nor away."""
        return range(players)

    def mid_round(self, state: State) -> bool:
        """Whether a change of players must wait for the round or the hand to end."""
        return False


class Game(ABC, Generic[State]):
    """Subclass this, with a frozen `msgspec.Struct` as the state.

    The state is stored as JSON after every move, so it must stay small however long the game runs
    (the history is kept for you), and a field added later needs a default.
    """

    about: About
    state_type: type[State]
    roster: Roster[Any] = Roster()
    timed: bool = False
    """Whether its moves are given their `time`."""
    own_pieces_open: bool = False
    """Whether a seat that may not watch can still see and correct the pieces of its own moves."""
    origin: str = ""
    """The file or package that a game of the host's own came from. The shelf sets it."""

    @abstractmethod
    def start(self, players: tuple[str, ...], options: Options) -> State:
        """The first state. The player count and each option are already checked."""

    @abstractmethod
    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        """The moves on offer, the usual one first. Those for other seats are filtered out later."""

    @abstractmethod
    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        """The next state. Raises IllegalMoveError with the rule broken, or Doubt with a question.

        Called through `play`, so the move answers a prompt and its values fit their fields.
        """

    @abstractmethod
    def view(self, state: State, seat: Seat) -> View:
        """What this seat may know. Anyone may be holding a phone with no seat."""

    def result(self, state: State) -> Result | None:
        """How the game ended, or None while it goes on."""
        return None

    def carry_over(self, state: State, earlier: State) -> State:
        """The first state, with what it inherits from the last game of its series."""
        return state

    def series_sheet(self, state: State) -> tuple[Block, ...]:
        """What the page of a series shows everyone, from the state of its latest game."""
        return self.view(state, SCREEN).blocks

    def heeds(self, option: str, options: Options) -> bool:
        """Whether this option makes any difference, given the others."""
        return True

    def title(self, state: State) -> str:
        """What this game is called on the pages and in the night's list."""
        return self.about.name

    def may_watch(self, state: State, seat: Seat) -> bool:
        """Whether this seat may see camera pictures, and what is read from them, just now."""
        return True

    def why_not(self, state: State, move: Move) -> str:
        """The rule broken by a move that no prompt offers."""
        return f"That move cannot be made now. {self.view(state, move.seat).status}".rstrip()

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """A random answer for the demo and the tests, where a blind one is seldom legal."""
        return None

    def vet(self, state: State, players: int) -> None:
        """Raise if a new state must not be stored. The shelf supplies it for own games."""
        return


def begin(game: Game[State], players: Sequence[str], options: Mapping[str, Value]) -> State:
    """Check the players and options, and give the first state."""
    fewest, most = game.about.players
    if not fewest <= len(players) <= most:
        span = str(fewest) if fewest == most else f"{fewest} to {most}"
        noun = "player" if most == 1 else "players"
        raise IllegalMoveError(f"{game.about.name} takes {span} {noun}, not {len(players)}.")
    state = game.start(tuple(players), check_values(game.about.options, options))
    game.vet(state, len(players))
    return state


def offered(game: Game[State], state: State, seat: Seat) -> list[Prompt]:
    """The prompts that this seat may answer."""
    if seat == SCREEN or game.result(state) is not None:
        return []
    return [prompt for prompt in game.prompts(state, seat) if _may_answer(prompt, seat)]


def play(game: Game[State], state: State, move: Move) -> tuple[State, Outcome]:
    """Check a move against the prompts on offer, and apply it."""
    if game.result(state) is not None:
        raise IllegalMoveError("The game is over.")
    named = [prompt for prompt in game.prompts(state, move.seat) if prompt.action == move.action]
    if not named:
        raise IllegalMoveError(game.why_not(state, move))
    prompt = next((prompt for prompt in named if _may_answer(prompt, move.seat)), None)
    if prompt is None:
        status = game.view(state, move.seat).status
        raise IllegalMoveError(named[0].rule or f"It is not your turn. {status}")
    checked = structs.replace(
        move,
        seat=prompt.seats[0] if len(prompt.seats) == 1 else move.seat,
        values=check_values(prompt.fields, move.values) | prompt.given,
        pieces=check_pieces(prompt.pieces, move) if prompt.pieces else {},
    )
    return game.apply(state, checked)


def _may_answer(prompt: Prompt, seat: Seat) -> bool:
    return seat is None or not prompt.seats or seat in prompt.seats


def check_pieces(field: Pieces, move: Move) -> dict[str, tuple[Seen, ...]]:
    """Every zone's pieces. A label need only exist: whether it may be there is the game's rule."""
    names = [zone.name for zone in field.zones]
    if strays := [name for name in move.pieces if name not in names]:
        raise UnreadableError(f"There is no place called “{strays[0][:40]}” in this move.")
    if sum(map(len, move.pieces.values())) > MAX_PIECES:
        raise UnreadableError(f"A move takes at most {MAX_PIECES} cards or dice.")
    real = HUNGER_D10_LABELS if field.kind == "d10" else LABELS[field.kind]
    noun = "a card" if field.kind == "cards" else f"a face of a {field.kind} die"
    for pieces in move.pieces.values():
        for piece in pieces:
            for label in (piece.label, *piece.alternatives):
                if label not in real:
                    raise UnreadableError(f"“{label[:40]}” is not {noun}.")
    return {
        name: tuple(
            Seen(piece.label, kept=piece.kept) if move.confirmed else piece
            for piece in move.pieces.get(name, ())
        )
        for name in names
    }
