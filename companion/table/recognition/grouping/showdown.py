"""The boards and hands of a poker table, from where its cards lie and nothing else.

Each way to take the boards out is tried, and the rest are joined into hands, the nearest first.
The result is certain only if it is clear, and no other way makes sense too.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.rules.engine.inputs import Pieces, Spread, Zone
from companion.table.recognition.clusters import Cluster
from companion.table.recognition.grouping import settings
from companion.table.recognition.grouping.boards import Cards, Felt
from companion.vision.reading import Piece

_PLAYING = 5
"""The fewest cards in a hand of no set size."""


@dataclass(frozen=True, slots=True)
class Layout:
    boards: tuple[Cluster, ...]
    """Each in the order that its zone takes."""
    hands: tuple[Cluster, ...]
    """Clockwise. A shared card is in both its hands."""
    fits: bool
    """Every board and hand has a number of cards that it may."""
    certain: bool
    strays: tuple[Piece, ...] = ()
    """Cards that lie alone: discards, or all that was read of a hand."""


@dataclass(frozen=True, slots=True)
class _Way:
    boards: tuple[Cards, ...]
    tidy: bool
    hands: tuple[Cards, ...]
    misfits: int
    """Cards in hands of a wrong size."""
    clearness: float
    widest: float
    """The widest gap inside a hand."""

    @property
    def dealt(self) -> set[int]:
        return {card for board in self.boards for card in board}


def find_layout(pieces: Sequence[Piece], field: Pieces) -> Layout:
    """An unsure joker, or an unsure twin of a sure card, is left out if all is clear without it."""
    impossible = {"JOKER", *(piece.label for piece in pieces if piece.sure)}
    real = [piece for piece in pieces if piece.sure or piece.label not in impossible]
    layout = _layout(pieces, field)
    misfit = layout.strays or not layout.fits
    if misfit and len(real) < len(pieces) and (without := _layout(real, field)).certain:
        return without
    return layout


def _layout(pieces: Sequence[Piece], field: Pieces) -> Layout:
    spread, zones = field.spread, [zone for zone in field.zones if zone.area == "board"]
    assert spread is not None
    if not pieces:
        return Layout(((),) * len(zones), (), fits=False, certain=False)
    felt = Felt(pieces)
    ways = [
        _with_hands(felt, spread, boards, tidy, size)
        for boards, tidy in _boards(felt, spread, zones)
        for size in _hand_sizes(spread, boards)
    ]

    def merit(way: _Way) -> tuple[float, ...]:
        board, clear = tuple(way.dealt), way.clearness > settings.RIVAL_HAND
        whole = spread.shared * way.tidy * len(board)  # lone shared cards must not break it up
        shape = way.tidy, len(board), felt.lies_open(board), -_off_centre(felt, way, board)
        return clear and way.tidy and not way.misfits, whole, -way.misfits, *shape

    best, *others = sorted(ways, key=merit, reverse=True)
    rivals = [way for way in others if merit(way)[0] and not _yields(felt, way, best)]
    clear = best.tidy and best.clearness >= settings.CLEAR_HAND and not rivals
    clear = (
        clear and not best.misfits and not any(_misleads(felt, spread, best, h) for h in best.hands)
    )

    def cards(groups: Iterable[Cards]) -> tuple[Cluster, ...]:
        return tuple(tuple(pieces[card] for card in group) for group in groups)

    strays = tuple(card for (card,) in cards(hand for hand in best.hands if len(hand) == 1))
    hands, fits = cards(hand for hand in best.hands if len(hand) > 1), best.misfits == len(strays)
    return Layout(cards(best.boards), hands, fits, clear, strays)


def _boards(
    felt: Felt, spread: Spread, zones: list[Zone]
) -> Iterator[tuple[tuple[Cards, ...], bool]]:
    """Each way that the boards may lie, and whether they lie as a dealer lays them."""
    yield ((),) * len(zones), True
    for stage in filter(None, spread.stages if zones else ()):
        if zones[0].columns:
            for heap in felt.heaps(stage, spread.hands):
                cards, neat = felt.grid(heap)
                laid = dict(zip(sorted(zones[0].places[:stage]), cards, strict=True))
                yield (tuple(laid[place] for place in zones[0].places[:stage]),), neat
            continue
        # Before the river a fan is a hand. Only a whole board is ever squared up.
        whole = stage == spread.stages[0]
        rows = [row for row in felt.rows(stage) if whole or felt.lies_open(row)]
        for chosen in combinations(rows, len(zones)):
            if len(set().union(*chosen)) == stage * len(zones):
                yield felt.in_order(chosen), all(map(felt.is_even, chosen))
        if whole and len(zones) == 1:
            for heap in felt.heaps(stage, spread.hands):
                if not any(set(heap) == set(row) for row in rows):
                    yield felt.in_order([heap]), False


def _hand_sizes(spread: Spread, boards: tuple[Cards, ...]) -> Sequence[int | None]:
    whole = all(len(board) == spread.stages[0] for board in boards)
    return (spread.hands[:1] if whole else spread.hands) or (None,)


def _with_hands(
    felt: Felt, spread: Spread, boards: tuple[Cards, ...], tidy: bool, size: int | None
) -> _Way:
    dealt = tuple(card for board in boards for card in board)
    group: dict[int, Cards] = {card: (card,) for card in felt.all if card not in dealt}
    inside, outside = dict.fromkeys(group, settings.TOUCHING), dict.fromkeys(group, math.inf)
    for gap, a, b in felt.pairs:
        joined = (*group[a], *group[b]) if a in group and b in group else ()
        if joined and group[a] == group[b]:
            continue
        if joined and gap < settings.HAND_REACH and len(joined) <= (size or len(joined)):
            group |= dict.fromkeys(joined, joined)
            inside[a] = max(inside[a], gap)
        else:
            outside |= {card: min(outside[card], gap) for card in (a, b) if card in group}
    centre = felt.middle(dealt or felt.all)
    hands = sorted(set(group.values()), key=lambda hand: cmath.phase(felt.middle(hand) - centre))
    hands = [tuple(sorted(hand, key=lambda card: felt.places[card].real)) for hand in hands]
    clearness = min(
        (
            min(outside[card] for card in hand) / max(inside[card] for card in hand)
            for hand in hands
        ),
        default=math.inf,
    )
    if spread.shared:
        hands, misfits = _with_shared_cards(hands)
    else:
        misfits = sum(len(hand) for hand in hands if len(hand) < (size or _PLAYING))
    return _Way(boards, tidy, tuple(hands), misfits, clearness, max(inside.values(), default=0))


def _with_shared_cards(ring: list[Cards]) -> tuple[list[Cards], int]:
    """Each pair takes the single cards on either side. A third single may be half a hand."""
    hands, misfits = [], 0
    for at, own in enumerate(ring):
        sides = [ring[(at + side) % len(ring)] for side in (-1, 1)] if len(ring) > 2 else []
        singles = [side for side in sides if len(side) == 1]
        if len(own) > 1 or len(singles) == len(sides):
            hands.append(own if len(own) == 1 else (*own, *(card for (card,) in singles)))
            misfits += len(own) * (len(hands[-1]) != 4)
    return hands, misfits


def _misleads(felt: Felt, spread: Spread, way: _Way, hand: Cards) -> bool:
    """Whether a hand lies as something does that is no player's hand."""
    board, own = tuple(way.dealt), hand[:2] if spread.shared else hand
    others = [card for other in way.hands if other != hand for card in other]

    def nearest(card: int, among: Iterable[int]) -> float:
        return min((felt.gap(card, to) for to in among if to != card), default=math.inf)

    if spread.shared:  # if one is much the further, a card was missed and this is a folder's
        near, far = sorted(abs(felt.places[card] - felt.middle(own)) for card in hand[2:])
        if far > settings.FLANKING * near:
            return True
    if not spread.hands and (  # two hands close together, or one in two fans
        way.widest > settings.ONE_FAN or min(nearest(c, others) for c in own) < settings.NEAR
    ):
        return True
    if way.boards and not board:  # a flop that is squared up
        return len(way.hands) > 2 and len(own) in spread.stages
    if not board or not felt.lies_open(own):
        return False
    row = way.boards[0]
    along = (felt.places[row[-1]] - felt.places[row[0]]) / felt.gap(row[0], row[-1])
    if len(row) + len(own) <= spread.stages[0]:  # the turn and river, laid apart or below
        beside = abs(((felt.middle(own) - felt.middle(row)) / along).imag) < settings.OFF_LINE
        reach = settings.NEAR if beside else settings.HAND_REACH
        return min(nearest(card, board) for card in own) < reach
    return len(own) == 2 and all(  # the board is run twice
        any(
            abs(((felt.places[card] - felt.places[to]) / along).real) < settings.IN_LINE
            and felt.gap(card, to) < settings.HAND_REACH
            for to in row
        )
        for card in own
    )


def _off_centre(felt: Felt, way: _Way, cards: Cards) -> float:
    groups = [group for group in (*way.boards, *way.hands) if group]
    centre = sum(map(felt.middle, groups)) / len(groups)
    return abs(felt.middle(cards) - centre) / felt.widths[cards[0]] if cards else math.inf


def _yields(felt: Felt, rival: _Way, best: _Way) -> bool:
    """Whether a way that makes sense is still plainly worse than the best."""
    if rival.dealt and rival.dealt < best.dealt:
        return True  # a dealer's gap after the flop
    if not best.dealt or rival.dealt == best.dealt:
        return False
    # A hand has as many cards as a board. The board must be both the open one and the central one.
    central = _off_centre(felt, best, tuple(best.dealt)) * settings.CLEARLY_CENTRAL
    return felt.lies_open(tuple(best.dealt)) and all(
        not felt.lies_open(hand) and _off_centre(felt, best, hand) > central
        for hand in best.hands
        if not rival.dealt or rival.dealt.intersection(hand)
    )
