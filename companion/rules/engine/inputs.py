"""What a game can ask for. The web layer draws these few fields once, for every game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import CARD_LABELS as CARD_LABELS
from companion.pieces import HUNGER_D10_LABELS as HUNGER_D10_LABELS
from companion.pieces import LABELS as LABELS
from companion.pieces import Kind
from companion.rules.engine.words import tidy

Value: TypeAlias = str | int | bool | tuple[str, ...] | None

MAX_TEXT = 200
MAX_LINES_TEXT = 2000


class Seen(Struct, frozen=True, omit_defaults=True):
    """A card or die as the camera or a finger gave it. A tapped piece is sure."""

    label: str
    sure: bool = True
    alternatives: tuple[str, ...] = ()
    """What else an unsure piece may be, likeliest first."""
    source: str = ""
    """Which piece of which picture it is; empty for a tapped one."""
    new_colour: bool = False
    """The table has not yet said whether dice of this one's colour are Hunger dice."""
    kept: bool = False
    """The camera saw this die kept from the throw before. See `Zone.held`."""


class Option(Struct, frozen=True, omit_defaults=True):
    """One button. With `children` it opens more buttons, so a claim is a path of three taps."""

    value: str
    label: str
    children: tuple[Option, ...] = ()
    face: str = ""
    """A card or die label to draw on the button (a die as `d6:4`, `v5:success`)."""
    hint: str = ""
    """Small print; on an option with children, the question that they answer."""
    disabled: bool = False
    """Drawn but not tappable. If it is sent anyway, the game states the rule."""


def leaves(options: Sequence[Option]) -> Iterator[Option]:
    for option in options:
        yield from leaves(option.children) if option.children else (option,)


def seat_options(names: Sequence[str], seats: Sequence[int] | None = None) -> tuple[Option, ...]:
    """Options that pick a player; read the answer with `Move.number`."""
    chosen = range(len(names)) if seats is None else seats
    return tuple(Option(str(seat), names[seat]) for seat in chosen)


class _Field(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    name: str
    label: str


class Choice(_Field, frozen=True):
    """One of the options. A prompt with only this field is sent by the tap that answers it."""

    options: tuple[Option, ...]
    default: str | None = None
    typed: bool = False
    """Also take any text, which the game parses itself: a claim as people say it."""
    hint: str = ""


class Several(_Field, frozen=True):
    """Between `least` and `most` of the options, as a tuple of their values."""

    options: tuple[Option, ...]
    least: int = 0
    most: int | None = None
    default: tuple[str, ...] = ()
    hint: str = ""


class Number(_Field, frozen=True):
    least: int = 0
    most: int = 1_000_000_000
    default: int | None = None
    optional: bool = False
    """It may be left empty, which gives None."""
    hint: str = ""
    blank: str = "none"
    """What an optional number shows while it is empty."""


class Toggle(_Field, frozen=True):
    default: bool = False
    hint: str = ""


class Words(_Field, frozen=True):
    default: str = ""
    hint: str = ""
    suggestions: tuple[str, ...] = ()
    lines: bool = False
    """It takes several lines, and keeps those that are not empty."""


class Subset(_Field, frozen=True):
    """Some of the `available` cards, picked by suit, rank or one by one; a tuple of labels."""

    available: tuple[str, ...]
    default: tuple[str, ...] = ()
    hint: str = ""


class Zone(Struct, frozen=True, omit_defaults=True):
    """A place on the table that pieces are read from."""

    name: str
    label: str
    expected: int | None = None
    """How many new pieces should be there; None when any number will do."""
    seat: int | None = None
    """The player whose area of the camera picture this is."""
    area: Literal["", "board", "tray"] = ""
    """The shared area of the camera picture, when it is no player's."""
    between: tuple[int, ...] = ()
    """The two seats that share it, when it lies between their areas."""
    columns: int | None = None
    """The pieces lie in a grid this wide, and come row by row. Otherwise, left to right."""
    known: tuple[str, ...] = ()
    """Labels already lying there. The camera sees them again, so they are taken off a reading."""
    optional: bool = False
    """It may be left empty, as a folded hand is."""
    places: tuple[int, ...] = ()
    """For a grid that is not dealt row by row, the place of each piece in turn."""
    held: tuple[str, ...] | None = None
    """For dice that may be kept between throws: those of the last throw, or () before the first.

    The answer is all the dice, kept and thrown. It must be the only zone, and have a count.
    """


class Spread(Struct, frozen=True, omit_defaults=True):
    """Boards, and hands that are nobody's, to be told apart by how the cards lie alone."""

    stages: tuple[int, ...]
    """How many cards each board may hold, the most first."""
    hands: tuple[int, ...] = ()
    """How many a hand may hold, the number at a showdown first. Empty for any."""
    shared: bool = False
    """One card lies between each two neighbours, and goes to both."""


class Query(Struct, frozen=True, omit_defaults=True):
    """Pieces that the camera read earlier, and the question about them. See `Doubt`."""

    text: str
    pieces: tuple[Seen, ...]
    piece: int | None = None
    wanted: tuple[str, ...] = ()
    refusal: bool = False
    final: bool = False
    """It is the referee's own question, so to say that the pieces are right confirms them."""


class Pieces(_Field, frozen=True):
    """Cards or a roll of dice, from the camera, a photo or taps. At most one to a prompt.

    The answer is `Move.pieces`, by zone name. Counts and doubt are the game's to judge: see
    `companion.rules.engine.doubt`.
    """

    kind: Kind
    zones: tuple[Zone, ...]
    labels: tuple[str, ...] = ()
    """The labels on offer, a card once for each copy of it; all of the kind's when empty."""
    camera: bool = True
    """False for cards that must be tapped in because they are never shown to the table."""
    hint: str = ""
    query: Query | None = None
    """The form opens with this, in its first zone."""
    spread: Spread | None = None
    """The zones that are not boards are then filled in order, as many as there are hands."""

    @property
    def offered(self) -> tuple[str, ...]:
        return self.labels or LABELS[self.kind]


Field: TypeAlias = Choice | Several | Number | Toggle | Words | Subset | Pieces


class Part(Struct, frozen=True):
    """A field or a zone of a shared prompt, which these players may send from their own phones."""

    name: str
    seats: tuple[int, ...]


class Prompt(Struct, frozen=True, omit_defaults=True):
    """One move on offer: a button when it has no fields, otherwise a form."""

    action: str
    label: str
    fields: tuple[Field, ...] = ()
    seats: tuple[int, ...] = ()
    """Who may make it; empty for anyone. A phone with no seat may make it for them."""
    submit: str = ""
    """The words on a form's button, when not the label."""
    hint: str = ""
    rule: str = ""
    """What a seat that may not make this move is told."""
    minor: bool = False
    """Drawn small, and folded until tapped. The camera never answers a minor prompt unasked."""
    habit: bool = False
    """A way of playing: a phone that used it last finds it open when it is offered again."""
    subject: str = ""
    """What it asks about, such as "round 3", where the same words are asked again and again.

    A move or a draft that was meant for one subject is never taken for another.
    """
    parts: tuple[Part, ...] = ()
    """The move is made when all of these are in. It needs a `subject` that never comes again."""
    personal: bool = False
    """Each player has their own, so one player's answer does not use up another's.

    It is the sender's own, or that of whoever a field called `player` names.
    """
    confirm: str = ""
    """What the phone asks before it sends a drastic move: "End the game?"."""
    extras: tuple[str, ...] = ()
    """The names of fields that are seldom filled in, and so are folded away."""
    given: dict[str, Value] = {}
    """Values that the move gets without asking, such as which roll it is about."""
    unlisted: bool = False
    """It has no button. A `Tap` in the view answers it, or the camera does."""
    every_throw: bool = False
    """The camera sends it each throw at once, sure or not, from the seat whose zone it lies in."""

    @property
    def pieces(self) -> Pieces | None:
        return next((field for field in self.fields if isinstance(field, Pieces)), None)


def is_unanswerable(field: Field) -> bool:
    """Whether it offers nothing, or its own default would be refused."""
    match field:
        case Number(least=least, most=most, default=default):
            return not least <= (least if default is None else default) <= most
        case Choice(options=options, default=default, typed=False):
            values = [option.value for option in leaves(options)]
            return not values or default not in (None, *values)
        case Several(options=options, least=least, most=limit):
            return least > min(len(options), least if limit is None else limit)
        case Subset(available=available):
            return not available
        case Pieces(zones=zones):
            return not zones
    return False


def check_values(fields: Sequence[Field], values: Mapping[str, Value]) -> dict[str, Value]:
    """The answers to `fields`, with defaults filled in and anything else dropped."""
    return {
        field.name: _check(field, values.get(field.name))
        for field in fields
        if not isinstance(field, Pieces)
    }


def _check(field: Choice | Several | Number | Toggle | Words | Subset, value: Value) -> Value:
    if value is None:
        if isinstance(field, Number) and field.optional:
            return None
        value = field.default
    if value is None:
        raise IllegalMoveError(f"“{field.label}” needs an answer.")
    longest = MAX_LINES_TEXT if isinstance(field, Words) and field.lines else MAX_TEXT
    if isinstance(value, str) and len(value) > longest:
        raise UnreadableError(f"“{field.label}” takes at most {longest} characters.")
    match field, value:
        case (Toggle(), bool()) | (Choice(typed=True), str()):
            return value
        case Words(lines=True), str(typed):
            return "\n".join(filter(None, map(tidy, typed.splitlines())))
        case Words(), str(typed):
            return tidy(typed)
        case Number(least=least, most=most), int(number) if not isinstance(value, bool):
            if not least <= number <= most:
                raise IllegalMoveError(f"“{field.label}” must be from {least} to {most}.")
            return number
        case Number(), str():
            raise UnreadableError(f"“{field.label}” takes a whole number, not “{value}”.")
        case Choice(options=options), str() | int():
            if all(option.value != str(value) for option in leaves(options)):
                raise IllegalMoveError(f"“{value}” is not on offer for “{field.label}”.")
            return str(value)
        case Several(options=options, least=least, most=limit), tuple(picked):
            picked = _among(field.label, picked, [option.value for option in options])
            if len(picked) < least:
                raise IllegalMoveError(f"“{field.label}” takes at least {least}.")
            if limit is not None and len(picked) > limit:
                raise IllegalMoveError(f"“{field.label}” takes at most {limit}.")
            return picked
        case Subset(), tuple(picked):
            return _among(field.label, picked, LABELS["cards"])
    raise UnreadableError(f"“{field.label}” cannot take that kind of answer.")


def _among(label: str, picked: Sequence[str], offered: Sequence[str]) -> tuple[str, ...]:
    for value in picked:
        if value not in offered:
            raise IllegalMoveError(f"“{value[:MAX_TEXT]}” is not on offer for “{label}”.")
    return tuple(dict.fromkeys(picked))
