"""Less Is More: the lowest roll takes a die, and the most dice lose."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner, Block, Counter, Face, Player, Players, Row, Text
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Pieces, Prompt, Zone
from companion.rules.engine.words import counted, listed, who_does
from companion.rules.games._dice import (
    DiceSet,
    face_label,
    is_hunger,
    kind_of,
    roll_field,
    v5_faces,
)
from companion.rules.games.less_is_more_rules import ABOUT

_SMALLEST_SUPPLY = 5


class Dice(Struct, frozen=True):
    """A player's dice, or the supply."""

    regular: int = 0
    hunger: int = 0

    @property
    def total(self) -> int:
        return self.regular + self.hunger


class State(Struct, frozen=True):
    players: tuple[str, ...]
    dice: DiceSet
    highest: bool
    together: bool
    supply: Dice
    held: tuple[Dice, ...]
    rolling: tuple[int, ...]
    """Everyone, or only those who tied for lowest."""
    rolls: dict[int, tuple[str, ...]] = {}
    round: int = 1
    tiebreak: bool = False

    @property
    def v5(self) -> bool:
        return self.dice.startswith("v5")

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.rolling if seat not in self.rolls)

    def names(self, seats: Sequence[int]) -> list[str]:
        return [self.players[seat] for seat in seats]


class LessIsMore(Game[State]):
    about = ABOUT
    state_type = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        regular = options["supply"]
        supply = Dice(
            max(_SMALLEST_SUPPLY, 2 * len(players)) if regular is None else regular,
            options["hunger"] if options["dice"].startswith("v5") else 0,
        )
        needed = max(_SMALLEST_SUPPLY, len(players) + 1)
        if supply.total < needed:
            raise IllegalMoveError(
                f"The supply needs five dice or more, and more dice than players: at least "
                f"{needed}, not {supply.total}."
            )
        state = State(
            players,
            options["dice"],
            highest=options["score"] == "highest",
            together=options["together"],
            supply=supply,
            held=(Dice(),) * len(players),
            rolling=tuple(range(len(players))),
        )
        for seat in state.rolling:
            state = _take_die(state, seat)
        return state

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        roller = state.waiting[0]
        name = state.players[roller]
        several = len(state.waiting) > 1
        alone = Prompt(
            "roll",
            f"{name} rolls" if several and state.together else f"{name}'s roll",
            (_field(state, "roll"),),
            seats=(roller,),
            submit="Score it",
            rule=f"Players roll in turn, and {name} is next.",
            minor=several and state.together,
        )
        if not several:
            return (alone,)
        together = Prompt(
            "roll-all",
            "Everyone rolls at once",
            (_field(state, "roll-all"),),
            submit="Score them",
            minor=not state.together,
            habit=True,
        )
        return (together, alone) if state.together else (alone, together)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        field = _field(state, move.action)
        seats = dict(zip((zone.name for zone in field.zones), state.waiting, strict=False))

        def standings(read: Labels) -> list[tuple[int, int]]:
            for zone, seat in seats.items():
                _check_roll(state, seat, read[zone])
            return [_standing(state, read[zone]) for zone in seats]

        settle(field, move, standings, anything=True)
        new = {seat: move.labels(zone) for zone, seat in seats.items()}
        state = replace(state, rolls=state.rolls | new)
        text = "; ".join(f"{state.players[seat]} rolls {_worth(state, new[seat])}" for seat in new)
        if state.waiting:
            return state, Outcome(f"{text}.")
        return _close_round(state, text)

    def view(self, state: State, seat: Seat) -> View:
        players = tuple(_player(state, index) for index in range(len(state.players)))
        blocks: list[Block] = [*_rows(state), Players(players)]
        if result := self.result(state):
            return View(result.text, blocks=tuple(blocks))
        blocks.append(Text(f"Round {state.round}. The supply has {_describe(state.supply)}."))
        again = " again" if state.tiebreak else ""
        if state.together and len(state.waiting) > 1:
            status = who_does(state.names(state.waiting), "roll")
            return View(status + again, state.waiting, tuple(blocks))
        roller = state.waiting[0]
        status = f"{state.players[roller]} rolls {_describe(state.held[roller])}{again}"
        return View(status, (roller,), tuple(blocks))

    def result(self, state: State) -> Result | None:
        if state.supply.total:
            return None
        totals = tuple(dice.total for dice in state.held)
        most = counted(max(totals), "die", "dice")
        losers = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
        if len(losers) == len(totals):
            return Result(f"A draw: everyone holds {most}", scores=totals)
        text = f"{who_does(state.names(losers), 'lose')} with {most}"
        return Result(text, losers=losers, scores=totals)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if not state.v5:
            return None
        pieces = {
            zone.name: tuple(
                Seen(face_label(state.dice, random.randint(1, 10), die < state.held[seat].hunger))
                for die in range(state.held[seat].total)
            )
            for zone, seat in zip(_field(state, prompt.action).zones, state.waiting, strict=False)
        }
        return Move(prompt.action, pieces=pieces)


def _field(state: State, action: str) -> Pieces:
    if action == "roll":
        held = state.held[state.waiting[0]]
        label = f"{state.players[state.waiting[0]]}'s roll"
        return roll_field(state.dice, label, Zone("roll", label, held.total, area="tray"))
    zones = (
        Zone(f"seat-{seat}", state.players[seat], state.held[seat].total, seat=seat)
        for seat in state.waiting
    )
    return roll_field(state.dice, "The rolls", *zones)


def _check_roll(state: State, seat: int, labels: Sequence[str]) -> None:
    hunger = sum(map(is_hunger, labels))
    rolled = Dice(len(labels) - hunger, hunger)
    if rolled != state.held[seat]:
        raise IllegalMoveError(
            f"A player rolls all the dice they hold: {state.players[seat]} has "
            f"{_describe(state.held[seat])}, and this roll has {_describe(rolled)}."
        )


def _points(state: State, labels: Sequence[str]) -> list[int]:
    if state.v5:
        return [face.success + face.critical for face in v5_faces(labels)]
    return [int(label) for label in labels]


def _standing(state: State, labels: Sequence[str]) -> tuple[int, int]:
    """Minus the skulls, then the points: the smallest standing loses."""
    skulls = sum(face.skull for face in v5_faces(labels)) if state.v5 else 0
    points = _points(state, labels)
    return -skulls, max(points) if state.highest else sum(points)


def _close_round(state: State, rolled: str) -> tuple[State, Outcome]:
    standings = {seat: _standing(state, state.rolls[seat]) for seat in state.rolling}
    worst = min(standings.values())
    lowest = tuple(seat for seat in state.rolling if standings[seat] == worst)
    worth = _worth(state, state.rolls[lowest[0]])
    if len(lowest) > 1:
        after = replace(state, rolls={}, rolling=lowest, tiebreak=True)
        tie = f"{listed(state.names(lowest))} tie"
        verdict = Banner(tie, f"Each has {worth}. They roll again.", "warn")
    else:
        loser = lowest[0]
        die = "a Hunger die" if _takes_hunger(state, loser) else "a die"
        everyone = tuple(range(len(state.players)))
        after = replace(state, rolls={}, rolling=everyone, round=state.round + 1, tiebreak=False)
        after = _take_die(after, loser)
        why = f"Skulls lose first: {worth}." if worst[0] else f"The lowest roll: {worth}."
        verdict = Banner(f"{state.players[loser]} takes {die}", why, "bad")
    return after, Outcome(f"{rolled}. {verdict.text}.", verdict, _rows(state, lowest))


def _takes_hunger(state: State, seat: int) -> bool:
    extra = state.held[seat].total  # the starting die is number 0
    return bool(state.supply.hunger) and (not state.supply.regular or (extra > 0 and not extra % 2))


def _take_die(state: State, seat: int) -> State:
    die = Dice(hunger=1) if _takes_hunger(state, seat) else Dice(regular=1)
    held = list(state.held)
    held[seat] = Dice(held[seat].regular + die.regular, held[seat].hunger + die.hunger)
    supply = Dice(state.supply.regular - die.regular, state.supply.hunger - die.hunger)
    return replace(state, held=tuple(held), supply=supply)


def _describe(dice: Dice) -> str:
    if not dice.hunger:
        return counted(dice.regular, "die", "dice")
    hunger = counted(dice.hunger, "Hunger die", "Hunger dice")
    return f"{dice.regular} regular and {hunger}" if dice.regular else hunger


def _worth(state: State, labels: Sequence[str]) -> str:
    skulls, points = _standing(state, labels)
    if not state.v5:
        return str(points)
    worth = counted(points, "point")
    return f"{counted(-skulls, 'skull')} and {worth}" if skulls else worth


def _player(state: State, seat: int) -> Player:
    held = state.held[seat]
    counters = [Counter("die" if held.regular == 1 else "dice", held.regular, "dice")]
    if held.hunger:
        counters.append(Counter("Hunger", held.hunger, "hunger-dice"))
    note = ""
    if state.v5 and state.supply.total:
        note = f"Next die: {'Hunger' if _takes_hunger(state, seat) else 'regular'}"
    return Player(seat, state.players[seat], tuple(counters), note)


def _rows(state: State, lowest: Sequence[int] = ()) -> tuple[Row, ...]:
    return tuple(
        Row(
            f"{state.players[seat]}: {_worth(state, labels)}",
            _marked(state, labels),
            kind_of(state.dice),
            tone="bad" if seat in lowest else "plain",
        )
        for seat, labels in sorted(state.rolls.items())
    )


def _marked(state: State, labels: Sequence[str]) -> tuple[Face, ...]:
    """Skulls stand out, and dice that add nothing fade."""
    points = _points(state, labels)
    best = points.index(max(points))
    return tuple(
        Face(label, "bad")
        if state.v5 and v5_faces([label])[0].skull
        else Face(label, "" if points[at] and (at == best or not state.highest) else "dim")
        for at, label in enumerate(labels)
    )


GAMES = (LessIsMore(),)
