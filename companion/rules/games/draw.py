"""Draw, and its variants A and B: the worse hand draws again or folds."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK, JOKER, Card, show_cards
from companion.rules.engine.display import (
    Banner,
    Block,
    Counter,
    Group,
    Player,
    Players,
    Row,
    Text,
    faces,
)
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Pieces, Prompt, Zone
from companion.rules.engine.words import counted
from companion.rules.games._hands import hand_row, outs, percent, without
from companion.rules.games.draw_rules import ABOUT
from companion.rules.poker import best_hand

_LOOK = 3
_BOTH = (0, 1)


class Side(Struct, frozen=True):
    name: str
    deck: int
    pile: int = 0
    """The side pile of the variants."""
    hand: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    points: int = 0


class State(Struct, frozen=True):
    sides: tuple[Side, ...]
    variant: Literal["classic", "a", "b"]
    outs: bool

    @property
    def target(self) -> int:
        return 6 if self.variant == "classic" else 5

    @property
    def opening(self) -> bool:
        return not self.sides[0].hand

    @property
    def acting(self) -> tuple[int, ...]:
        """The seat with the worse hand, or both when the hands are equal or empty."""
        first, second = (best_hand(side.hand) for side in self.sides)
        return _BOTH if first == second else (int(first > second),)

    def unseen(self, seat: int) -> tuple[Card, ...]:
        side = self.sides[seat]
        return without(_full_deck(self.variant), side.hand + side.discards)

    def looks_at(self, seat: int) -> int:
        side = self.sides[seat]
        look = 1 if self.opening or self.variant == "classic" else _LOOK
        return min(look, side.deck + side.pile)

    def may_play(self, seat: int) -> int:
        return self.looks_at(seat) if self.variant == "b" else 1


class Draw(Game[State]):
    about = ABOUT
    state_type = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        size = len(_full_deck(options["variant"]))
        sides = tuple(Side(name, size) for name in players)
        return State(sides, options["variant"], options["outs"])

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        acting = state.acting
        if acting == _BOTH:
            label = "Both turn a card" if state.opening else "Both draw"
            return (Prompt("draw", label, (_field(state),), submit="Play"),)
        side, rival = state.sides[acting[0]], state.sides[1 - acting[0]]
        rule = f"The worse hand acts, and that is {side.name}'s."
        fold = Prompt("fold", f"Fold: a point to {rival.name}", seats=acting, rule=rule)
        if not side.deck:
            return (fold,)
        draw = Prompt("draw", f"{side.name} draws", (_field(state),), acting, "Play", rule=rule)
        return draw, fold

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action == "fold":
            return _fold(state)
        field = _field(state)

        def played(read: Labels) -> dict[int, tuple[Card, ...]]:
            zones = zip(state.acting, field.zones, strict=True)
            return {seat: _checked(state, seat, read[zone.name]) for seat, zone in zones}

        sides, lines = list(state.sides), []
        for seat, cards in settle(field, move, played, anything=True).items():
            sides[seat], reshuffled = _after_draw(sides[seat], cards, state.looks_at(seat))
            line = f"{sides[seat].name} {'turns' if state.opening else 'draws'} {show_cards(cards)}"
            lines.append(
                line + (" and shuffles the side pile into a new deck." * reshuffled or ".")
            )
        return replace(state, sides=tuple(sides)), Outcome(" ".join(lines))

    def view(self, state: State, seat: Seat) -> View:
        acting = state.acting
        blocks: list[Block] = [
            hand_row(side.name, side.hand, "plain" if index in acting else "good")
            for index, side in enumerate(state.sides)
            if side.hand
        ]
        blocks.append(Players(tuple(_player(state, index) for index in _BOTH)))
        if result := self.result(state):
            return View(result.text, blocks=tuple(blocks))
        if state.opening:
            return View("Both players turn their top card", acting, tuple(blocks))
        if state.outs and acting != _BOTH:
            blocks.append(_outs(state, acting[0]))
        return View(_status(state), acting, tuple(blocks))

    def result(self, state: State) -> Result | None:
        points = tuple(side.points for side in state.sides)
        if max(points) >= state.target:
            winner = points.index(max(points))
            text = f"{state.sides[winner].name} wins {max(points)}–{min(points)}"
            return Result(text, (winner,), scores=points)
        empty = [seat for seat in _BOTH if not state.sides[seat].deck]
        if not empty or state.acting != _BOTH:
            return None
        if len(empty) == len(_BOTH):
            return Result("A draw: both players have run out of cards", scores=points)
        loser, rival = state.sides[empty[0]], state.sides[1 - empty[0]]
        text = f"{rival.name} wins: {loser.name} has run out of cards"
        return Result(text, (1 - empty[0],), scores=points)

    def why_not(self, state: State, move: Move) -> str:
        if move.action == "fold":
            return f"Only the worse hand may fold. {self.view(state, None).status}."
        if move.action == "draw":
            return f"{state.sides[state.acting[0]].name} has no card left, and can only fold."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.pieces is None:
            return None
        pieces = {}
        for seat, zone in zip(state.acting, prompt.pieces.zones, strict=True):
            cards = random.sample(state.unseen(seat), random.randint(1, state.may_play(seat)))
            pieces[zone.name] = tuple(map(Seen, cards))
        return Move(prompt.action, pieces=pieces)


def _full_deck(variant: str) -> tuple[Card, ...]:
    return (*DECK, JOKER, JOKER) if variant == "classic" else DECK


def _field(state: State) -> Pieces:
    def zone(seat: int) -> Zone:
        side, expected = state.sides[seat], 1 if state.may_play(seat) == 1 else None
        return Zone(f"seat-{seat}", side.name, expected, seat=seat, known=side.hand)

    zones = tuple(map(zone, state.acting))
    if len(zones) == 1:
        # Only one player adds cards, so whatever is new on the whole table is theirs.
        known = state.sides[0].hand + state.sides[1].hand
        zones = (replace(zones[0], seat=None, known=known),)
    hint = ""
    if state.variant != "classic" and not state.opening:
        play = "one" if state.variant == "a" else "one, two or three"
        hint = f"Look at three, play {play}, and put the rest on the side pile."
    labels = tuple(card for seat in state.acting for card in state.unseen(seat))
    return Pieces("cards", "The cards played", "cards", zones, labels, hint=hint)


def _checked(state: State, seat: int, labels: Sequence[str]) -> tuple[Card, ...]:
    side, cards, most = state.sides[seat], tuple(map(Card, labels)), state.may_play(seat)
    if not 1 <= len(cards) <= most:
        due = "one card" if most == 1 else f"1 to {most} cards"
        raise IllegalMoveError(f"{side.name} plays {due} in this draw, not {len(cards)}.")
    for card in without(cards, state.unseen(seat)):
        if not card.is_joker:
            raise IllegalMoveError(f"{side.name}'s deck has one {card.sign}, and it is played.")
        if state.variant == "classic":
            raise IllegalMoveError(f"{side.name}'s deck has two jokers, and both are played.")
        raise IllegalMoveError("The variants are played without jokers.")
    return cards


def _after_draw(side: Side, cards: tuple[Card, ...], looked: int) -> tuple[Side, bool]:
    """The side after playing `cards` out of those looked at, and whether its pile was shuffled."""
    deck, pile = side.deck - looked, side.pile
    reshuffled = deck < 0
    if reshuffled:
        deck, pile = deck + pile, 0
    pile += looked - len(cards)
    if pile and not deck:
        deck, pile, reshuffled = pile, 0, True
    return replace(side, deck=deck, pile=pile, hand=side.hand + cards), reshuffled


def _fold(state: State) -> tuple[State, Outcome]:
    folder = state.acting[0]
    sides = tuple(
        replace(
            side, hand=(), discards=side.discards + side.hand, points=side.points + (seat != folder)
        )
        for seat, side in enumerate(state.sides)
    )
    headline = f"A point to {sides[1 - folder].name}"
    score = ", ".join(f"{side.name} {side.points}" for side in sides)
    return replace(state, sides=sides), Outcome(
        f"{sides[folder].name} folds. {score}.",
        Banner(headline, f"{score}. Clear both hands away."),
        tuple(hand_row(side.name, side.hand) for side in state.sides),
    )


def _status(state: State) -> str:
    seat = state.acting[0]
    side = state.sides[seat]
    worse, better = best_hand(side.hand), best_hand(state.sides[1 - seat].hand)
    if state.acting == _BOTH:
        return f"Both draw: the hands are equal ({worse.name})"
    why = f"{worse.name} is behind {better.name}"
    if worse.name == better.name:
        why = f"both have {worse.name}, and {side.name}'s other cards are lower"
        if better.ranks[: len(worse.ranks)] == worse.ranks:
            why = f"both have {worse.name}, and {side.name} lacks a kicker"
    return f"{side.name} {'draws or folds' if side.deck else 'has no card, and folds'}: {why}"


def _player(state: State, seat: int) -> Player:
    side = state.sides[seat]
    counters = [
        Counter(f"of {state.target} points", side.points, "chips", state.target),
        Counter("in the deck", side.deck),
    ]
    if state.variant != "classic":
        counters.append(Counter("on the side", side.pile))
    return Player(seat, side.name, tuple(counters))


def _outs(state: State, seat: int) -> Block:
    side, unseen, looked = state.sides[seat], state.unseen(seat), state.looks_at(seat)
    ahead = outs(side.hand, state.sides[1 - seat].hand, unseen)
    if not ahead:
        return Text(f"No outs: no single card puts {side.name} ahead.")
    chance = 1 - comb(len(unseen) - len(ahead), looked) / comb(len(unseen), looked)
    label = f"{counted(len(ahead), 'out')} in {len(unseen)} unseen cards: {percent(chance)}"
    note = "The chance of one among the three, counting the side pile as unseen." * (looked > 1)
    row = Row(f"Each puts {side.name} ahead", faces(ahead), note=note)
    return Group(label, (row,), folded=True)


GAMES = (Draw(),)
