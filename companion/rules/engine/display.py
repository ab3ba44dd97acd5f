"""What a game can show. The web layer draws these few blocks once, for every game.

Blocks are stored with outcomes, so a field may be added (with a default) but never renamed.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from companion.pieces import Kind
from companion.rules.engine.inputs import Value

Tone: TypeAlias = Literal["plain", "good", "bad", "warn"]

BACK = "BACK"
"""The label of a face-down card, or of a die not yet rolled."""
GAP = "GAP"
"""The label of an empty place in a layout."""


class Face(Struct, frozen=True, omit_defaults=True):
    """One card or die.

    Labels are `AS`, `10H`, `JOKER`; `1` to `10`; `success`, `hunger-skull`; `hunger-7` for a
    numbered Hunger die; `BACK` and `GAP`. A card may be a bare rank (`K`) or suit (`H`).
    """

    label: str
    mark: Literal["", "hit", "bad", "dim", "missing"] = ""
    stands_for: str = ""
    """The card or rank that a joker is played as."""
    note: str = ""
    """A word or two under the piece."""


class Tap(Struct, frozen=True, omit_defaults=True):
    """The move that a tap on something in a view makes. A prompt must offer it."""

    action: str
    values: dict[str, Value] = {}


class Key(Struct, frozen=True, omit_defaults=True):
    label: str
    tap: Tap
    pressed: bool = False


class Counter(Struct, frozen=True, omit_defaults=True):
    """Something a player has: drawn as chips, card backs, dice, boxes of a track, or a number."""

    label: str
    value: int
    style: Literal["number", "chips", "cards", "dice", "hunger-dice", "track"] = "number"
    limit: int | None = None
    """The length of a track, or the most chips that a player can hold."""
    tap: Tap | None = None
    """A tap on a box of the track sends this, with the value that it asks for as `level`."""


class Player(Struct, frozen=True, omit_defaults=True):
    seat: int
    name: str
    counters: tuple[Counter, ...] = ()
    note: str = ""
    cards: tuple[Face, ...] = ()
    out: bool = False


class _Block(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Players(_Block, frozen=True):
    """The scoreboard. The page highlights the seats in `View.turn`."""

    players: tuple[Player, ...]


class Row(_Block, frozen=True):
    """Cards or dice in a row that wraps, or in a grid of so many `columns`."""

    label: str
    faces: tuple[Face, ...]
    kind: Kind = "cards"
    columns: int | None = None
    note: str = ""
    tone: Tone = "plain"
    seat: int | None = None
    """The player who rolled or played these. A tap on one then edits the move that brought it."""
    badge: str = ""
    """A word that is written over these pieces on the picture."""


class Banner(_Block, frozen=True):
    """Words large enough to read across a table."""

    text: str
    detail: str = ""
    tone: Tone = "plain"


class Figures(_Block, frozen=True):
    """A few numbers side by side, as large as a banner. Each is a value and its label."""

    figures: tuple[tuple[str, str], ...]


class Text(_Block, frozen=True):
    text: str
    tone: Tone = "plain"


class Grid(_Block, frozen=True):
    """A table of text. The first column heads its row."""

    label: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footer: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    """For each row, the `Prompt.subject` of the move that a tap on it edits, or ""."""


class Steps(_Block, frozen=True):
    """A numbered guide, with the step at index `current` highlighted."""

    label: str
    steps: tuple[str, ...]
    current: int | None = None


class Keys(_Block, frozen=True):
    """A row of moves that take one tap each."""

    label: str
    keys: tuple[Key, ...]


class Tracks(_Block, frozen=True):
    """Counters one above another, as on a character sheet."""

    counters: tuple[Counter, ...]


class Clock(_Block, frozen=True):
    """A countdown through levels, which the page runs by itself and sounds at each change."""

    levels: tuple[tuple[str, int], ...]
    """Each level's words and its seconds. The last never ends."""
    elapsed: float = 0
    since: float | None = None
    """The time at which so many seconds had elapsed. None while it is paused."""
    note: str = ""


class Box(Struct, frozen=True, omit_defaults=True):
    """One place on a score sheet. With a `tap` it is open, and `text` is what it would score."""

    text: str = ""
    tap: Tap | None = None


class Line(Struct, frozen=True, omit_defaults=True):
    label: str
    boxes: tuple[Box, ...]
    total: bool = False
    """It sums other lines."""


class ScoreSheet(_Block, frozen=True):
    """A column for each player, with the one at index `current` highlighted."""

    names: tuple[str, ...]
    lines: tuple[Line, ...]
    current: int | None = None


class Pegs(Struct, frozen=True, omit_defaults=True):
    """One lane of a peg board: the score, and what it was before the last points."""

    name: str
    front: int
    back: int = 0


class PegBoard(_Block, frozen=True):
    """A race to the last of so many `holes`, in streets of 30."""

    holes: int
    lanes: tuple[Pegs, ...]


class Group(_Block, frozen=True):
    """Blocks side by side where they fit; `folded` puts them behind a tap on the label."""

    label: str
    blocks: tuple[Block, ...]
    folded: bool = False


Block: TypeAlias = (
    Players
    | Row
    | Banner
    | Figures
    | Text
    | Grid
    | Steps
    | Keys
    | Tracks
    | Clock
    | ScoreSheet
    | PegBoard
    | Group
)


def faces(pieces: Iterable[object], hits: Iterable[object] = ()) -> tuple[Face, ...]:
    """Faces for anything whose `str` is a label, with one highlighted for each of `hits`."""
    wanted = [str(hit) for hit in hits]
    shown = []
    for label in map(str, pieces):
        if label in wanted:
            wanted.remove(label)
            shown.append(Face(label, "hit"))
        else:
            shown.append(Face(label))
    return tuple(shown)
