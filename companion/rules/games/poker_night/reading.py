"""A showdown read from the table: where the cards lie, and what to ask before ruling."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from companion.pieces import Card
from companion.rules.engine.doubt import Doubt, Labels, settle, spell
from companion.rules.engine.game import Move
from companion.rules.engine.inputs import CARD_LABELS, Field, Pieces, Toggle, Zone
from companion.rules.engine.words import listed
from companion.rules.games.poker_night.about import between, board_names
from companion.rules.games.poker_night.state import Hand, State
from companion.rules.poker.pots import Pot, Stakes, build_pots
from companion.rules.poker.showdown import Deal, Showdown, show_down
from companion.rules.poker.variants import Variant

_TURNED = "The boards are upside down"


class Reading:
    def __init__(self, state: State, hand: Hand) -> None:
        self.state, self.hand = state, hand
        self.variant = state.variant(hand.variant)
        self.seats = state.still_in(hand)
        # The showdown knows only those who are dealt in, by their place in the ring.
        self._places = {seat: place for place, seat in enumerate(state.dealt_in)}
        self._names = tuple(state.players[seat] for seat in state.dealt_in)
        self.rows = row_names(self.variant)

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.pieces, *turned_switch(self.variant)

    @property
    def stakes(self) -> Stakes:
        return stakes_of(self.state, self.hand, self.state.dealt_in)

    @property
    def pieces(self) -> Pieces:
        variant, names = self.variant, self.state.players
        zones = [
            Zone(row, label, variant.board_size, area="board", columns=variant.grid * 3 or None)
            for row, label in zip(self.rows, board_names(variant), strict=True)
        ]
        discarded = variant.hole - variant.kept
        zones += [
            Zone(f"seat-{seat}", names[seat], self.hand.held[seat] - discarded, seat)
            for seat in self.seats
        ]
        for place, seat in enumerate(self.state.dealt_in if variant.shared else ()):
            pair = (seat, self.state.after(seat))
            label = between(self._names, place)
            unused = all(one in self.hand.folded for one in pair)
            zones.append(Zone(f"shared-{seat}", label, 1, between=pair, optional=unused))
        hint = layout_hint(variant)
        return Pieces("cards", "Showdown", "cards", tuple(zones), CARD_LABELS, hint=hint)

    def rule(self, move: Move) -> tuple[Deal, Showdown]:
        """Raises Doubt unless every reading of the table gives the same winners."""
        move, turned = self._without_phantoms(move), move.flag("turned")
        labels = {zone: move.labels(zone) for zone in move.pieces}
        deal = self._deal(labels, turned)
        # A picture does not say from which side the dealer laid the rows.
        either_way = len(self.rows) > 1 and move.from_camera and all(map(labels.get, self.rows))
        try:
            if not move.confirmed:
                ask_about_twins(labels)
            settle(self.pieces, move, lambda read: self._judge(read, turned).awards, anything=True)
        except Doubt as doubt:
            if not either_way:
                raise
            both = f"{doubt} {ask_which_way(self.variant, deal)}"  # one confirmation answers both
            raise Doubt(both, zone=doubt.zone, piece=doubt.piece, wanted=doubt.wanted) from None
        showdown = self._judge(labels, turned)
        if either_way and _takings(self._judge(labels, not turned)) != _takings(showdown):
            raise Doubt(ask_which_way(self.variant, deal))
        return deal, showdown

    def _without_phantoms(self, move: Move) -> Move:
        """Drop an unsure extra that cannot be real, from a place that is full of sure cards."""
        impossible = {"JOKER", *(p.label for zone in move.pieces.values() for p in zone if p.sure)}
        pieces = dict(move.pieces)
        for zone in self.pieces.zones:
            if sum(piece.sure for piece in pieces[zone.name]) == zone.expected:
                real = (p for p in pieces[zone.name] if p.sure or p.label not in impossible)
                pieces[zone.name] = tuple(real)
        return replace(move, pieces=pieces)

    def _judge(self, labels: Labels, turned: bool) -> Showdown:
        button = self._places[self.state.button]
        return show_down(self.variant, self._deal(labels, turned), self.stakes, button)

    def _deal(self, labels: Labels, turned: bool) -> Deal:
        def cards(zone: str) -> tuple[Card, ...]:
            return tuple(map(Card, labels.get(zone, ())))

        rows = [cards(row) for row in self.rows]
        if turned:
            rows = [row[::-1] for row in reversed(rows)]
        shared = {place: cards(f"shared-{seat}") for seat, place in self._places.items()}
        return Deal(
            self._names,
            hands={self._places[seat]: cards(f"seat-{seat}") for seat in self.seats},
            boards=tuple(rows[: self.variant.boards]),
            magnet=rows[-1] if self.variant.magnet else (),
            shared=shared if self.variant.shared else None,
        )


def stakes_of(state: State, hand: Hand, seats: Sequence[int]) -> Stakes:
    """By place among `seats`. A side pot that all its players muck stays with the last of them."""
    live, mucked = ([*map(seats.index, each)] for each in (state.still_in(hand), hand.mucked))
    stakes = build_pots([hand.put_in[seat] for seat in seats], [*live, *mucked])
    pots: Counter[tuple[int, ...]] = Counter()
    for pot in stakes.pots:
        playing = tuple(place for place in pot.seats if place in live)
        pots[playing or (max(pot.seats, key=mucked.index),)] += pot.chips
    return Stakes(tuple(Pot(chips, places) for places, chips in pots.items()), stakes.returned)


def row_names(variant: Variant) -> list[str]:
    return [name.lower().replace(" ", "-") for name in board_names(variant)]


def turned_switch(variant: Variant) -> tuple[Field, ...]:
    hint = "The magnet is the top row." if variant.magnet else "The rivers come first."
    return (Toggle("turned", _TURNED, hint=hint),) if len(row_names(variant)) > 1 else ()


def layout_hint(variant: Variant) -> str:
    if variant.magnet:
        return "Show all five cards of each hand, with its discards. The magnet is the lower row."
    if variant.boards > 1:
        return "Each board runs from its flop to its river."
    return "Clear the discards away first." * (variant.kept < variant.hole)


def ask_which_way(variant: Variant, deal: Deal) -> str:
    if variant.magnet:
        question = f"Is the magnet {' '.join(map(spell, deal.magnet))}?"
    else:
        question = f"Are the rivers {listed(spell(board[-1]) for board in deal.boards)}?"
    return f"{question} If not, switch “{_TURNED}”."


def ask_about_twins(labels: Labels) -> None:
    seen = set()
    for zone, held in labels.items():
        for position, label in enumerate(held):
            if label in seen:
                question = f"I see the {spell(label)} twice, and the deck has one. Which is wrong?"
                raise Doubt(question, zone=zone, piece=position)
            seen.add(label)


def _takings(showdown: Showdown) -> tuple[tuple[int, ...], set[int]]:
    """What each seat is paid, and who wins: a hand may be judged without chips."""
    return showdown.payouts, {award.seat for award in showdown.awards}
