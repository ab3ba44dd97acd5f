"""What the table sees of Draw, and how it ends."""

from __future__ import annotations

from math import comb

from companion.rules.engine.display import Block, Counter, Group, Player, Players, Row, Text, faces
from companion.rules.engine.game import Result, View
from companion.rules.engine.words import counted
from companion.rules.games._hands import hand_row, outs, percent
from companion.rules.games.draw.state import BOTH, State
from companion.rules.poker import best_hand


def view(state: State) -> View:
    acting = state.acting
    blocks: list[Block] = [
        hand_row(side.name, side.hand, "plain" if index in acting else "good", seat=index)
        for index, side in enumerate(state.sides)
        if side.hand
    ]
    blocks.append(Players(tuple(_player(state, index) for index in BOTH)))
    if result := result_of(state):
        return View(result.text, blocks=tuple(blocks))
    if state.opening:
        return View("Both players turn their top card", acting, tuple(blocks))
    if state.outs and acting != BOTH:
        blocks.append(_outs(state, acting[0]))
    return View(_status(state), acting, tuple(blocks))


def result_of(state: State) -> Result | None:
    points = tuple(side.points for side in state.sides)
    if max(points) >= state.target:
        winner = points.index(max(points))
        text = f"{state.sides[winner].name} wins {max(points)}–{min(points)}"
        return Result(text, (winner,), scores=points)
    empty = [seat for seat in BOTH if not state.sides[seat].deck]
    if not empty or state.acting != BOTH:
        return None
    if len(empty) == len(BOTH):
        return Result("A draw: both players have run out of cards", scores=points)
    loser, rival = state.sides[empty[0]], state.sides[1 - empty[0]]
    text = f"{rival.name} wins: {loser.name} has run out of cards"
    return Result(text, (1 - empty[0],), scores=points)


def _status(state: State) -> str:
    seat = state.acting[0]
    side = state.sides[seat]
    worse, better = best_hand(side.hand), best_hand(state.sides[1 - seat].hand)
    if state.acting == BOTH:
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
