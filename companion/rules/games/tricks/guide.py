"""A trick as a private guide: steps for the performer, at some of which the camera helps."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK, Card
from companion.rules.engine.display import Banner, Block, Face, Group, Row, Steps, Text
from companion.rules.engine.doubt import settle
from companion.rules.engine.game import (
    About,
    Game,
    Move,
    Options,
    Outcome,
    Result,
    Seat,
    Section,
    Seen,
    View,
)
from companion.rules.engine.inputs import Number, Pieces, Prompt, Zone
from companion.rules.games._hands import PUBLIC_CREDIT

PERFORMER = 0


class Finding(Struct, frozen=True):
    """What the camera tells the performer."""

    banner: Banner
    cards: tuple[Face, ...] = ()
    passed: bool = True
    """False when something must be put right and shown again."""
    remember: tuple[Card, ...] = ()
    names: Card | None = None
    """The spectator's card."""


class State(Struct, frozen=True):
    performer: str
    step: int = 0
    finding: Finding | None = None
    remembered: tuple[Card, ...] = ()
    card: Card | None = None
    number: int = 0


@dataclass(frozen=True, slots=True)
class Look:
    label: str
    find: Callable[[tuple[Card, ...]], Finding]
    example: Callable[[Random], Sequence[Card]]
    """Cards as they lie when the trick is going well."""
    expected: int | None = None
    known: tuple[Card, ...] = ()
    among: tuple[Card, ...] = DECK


@dataclass(frozen=True, slots=True)
class Step:
    title: str
    text: str
    look: Look | None = None
    number: Number | None = None


def trick_box(id: str, name: str, effect: str, needs: str, emblem: tuple[str, ...]) -> About:
    """The rules page is open to the audience, so it tells the effect and never the method."""
    guide = (
        "Start the trick on your own phone to get the method, one step at a time. Other phones "
        "and the big screen show none of it, nor the camera's picture."
    )
    return About(
        id=id,
        name=name,
        summary=effect,
        shelf="tricks",
        players=(1, 1),
        uses=("cards",),
        rules=(Section("What the audience sees", (effect,)), Section("Performing", (needs, guide))),
        credit=PUBLIC_CREDIT,
        emblem=emblem,
        private=True,
    )


class Trick(Game[State]):
    state_type = State

    @abstractmethod
    def steps(self, state: State) -> Sequence[Step]:
        """The whole guide. Its wording may follow the state, but not its length."""

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players[PERFORMER])

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        """Any phone but the performer's gets them in words that give nothing away."""
        steps = self.steps(state)
        step, seats = steps[state.step], (PERFORMER,)
        if step.look is None:
            label = "Finish" if state.step == len(steps) - 1 else "Next step"
            if step.number:
                return (Prompt("next", step.number.label, (step.number,), seats, label),)
            return (Prompt("next", label, seats=seats),)
        field = _field(step.look)
        if seat != PERFORMER:
            zone = replace(field.zones[0], label="Cards", known=())
            field = Pieces(field.name, "Cards", "cards", (zone,))
        return (
            Prompt("look", field.label, (field,), seats, "Check"),
            Prompt("next", "Go on without the camera", seats=seats),
        )

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        step = self.steps(state)[state.step]
        # Everyone sees an outcome, so it says nothing of the step or of what was found.
        outcome = Outcome(f"{state.performer} carries on.")
        if step.look is None or move.action == "next":
            return replace(
                state,
                step=state.step + 1,
                finding=None,
                remembered=() if step.look else state.remembered,
                number=move.number(step.number.name) if step.number else state.number,
            ), outcome
        look = step.look
        settle(_field(look), move, lambda read: _find(look, read["cards"]).banner)
        finding = _find(look, move.labels("cards"))
        return replace(
            state,
            step=state.step + finding.passed,
            finding=finding,
            remembered=finding.remember or state.remembered,
            card=finding.names or state.card,
        ), outcome

    def view(self, state: State, seat: Seat) -> View:
        if result := self.result(state):
            shown = (Row("The card", (Face(state.card, "hit"),)),) if state.card else ()
            return View(result.text, blocks=shown)
        if seat != PERFORMER:
            watch = Text("Eyes on the cards. Only the performer's phone shows how it is done.")
            return View(f"{state.performer} is performing", blocks=(watch,))
        steps = self.steps(state)
        step, finding = steps[state.step], state.finding
        blocks: list[Block] = [finding.banner] if finding else []
        blocks.append(Banner(step.title, step.text))
        if finding and finding.cards:
            blocks.append(Row(finding.banner.text, finding.cards))
        guide = Steps("For your eyes only", tuple(step.text for step in steps), state.step)
        blocks.append(Group("The whole trick", (guide,), folded=True))
        return View(f"Step {state.step + 1} of {len(steps)}", (PERFORMER,), tuple(blocks))

    def result(self, state: State) -> Result | None:
        if state.step < len(self.steps(state)):
            return None
        if state.card:
            return Result(f"The card was the {state.card.spoken}")
        return Result(f"{state.performer} takes a bow")

    def may_watch(self, state: State, seat: Seat) -> bool:
        return seat == PERFORMER

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        look = self.steps(state)[state.step].look
        if look is None or prompt.pieces is None:
            return None
        return Move("look", pieces={"cards": tuple(map(Seen, look.example(random)))})


def _field(look: Look) -> Pieces:
    zone = Zone("cards", look.label, look.expected, known=look.known)
    return Pieces("cards", look.label, "cards", (zone,), look.among)


def _find(look: Look, labels: Sequence[str]) -> Finding:
    cards = tuple(map(Card, labels))
    if not cards:
        raise IllegalMoveError("No face-up card is in view.")
    for card in cards:
        if card.is_joker:
            raise IllegalMoveError("Take the jokers out for this trick.")
        if cards.count(card) > 1:
            raise IllegalMoveError(f"The {card.sign} is there twice, and a deck has one.")
    return look.find(cards)
