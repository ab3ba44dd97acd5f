"""A showdown, or all-in odds, between hands that have no names and are known by their cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import Card, show_cards
from companion.rules.engine.doubt import Doubt, Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import CARD_LABELS, Field, Pieces, Spread, Zone
from companion.rules.games.poker_night import report
from companion.rules.games.poker_night.about import board_names
from companion.rules.games.poker_night.reading import (
    ask_about_twins,
    ask_which_way,
    layout_hint,
    row_names,
    turned_switch,
)
from companion.rules.games.poker_night.state import Shown
from companion.rules.poker.equity import equity
from companion.rules.poker.pots import Pot, Stakes
from companion.rules.poker.showdown import Deal, check_deal, show_down
from companion.rules.poker.variants import Variant

_DEAD = "dead"
_NAMED_BY = 4
"""The most cards in a hand's name."""


def spread_field(variant: Variant) -> Pieces:
    board = Zone("", "", variant.board_size, area="board", optional=True)
    board = replace(board, columns=3, places=variant.dealing_order) if variant.grid else board
    rows = (
        replace(board, name=name, label=label)
        for name, label in zip(row_names(variant), board_names(variant), strict=True)
    )
    hands = (
        Zone(f"hand-{number}", f"Hand {number}", _hand_size(variant), optional=True)
        for number in range(1, variant.most_players + 1)
    )
    sizes = () if variant.passes_folds else tuple(range(variant.kept, variant.hole + 1))
    spread = Spread(variant.stages[::-1], sizes, variant.shared)
    dead = Zone(_DEAD, "Out of play", area="tray", optional=True)
    zones, hint = (*rows, *hands, dead), layout_hint(variant)
    return Pieces(
        "cards",
        "Showdown",
        "cards",
        zones,
        CARD_LABELS * (1 + variant.shared),
        hint=hint,
        spread=spread,
    )


def spread_fields(variant: Variant) -> tuple[Field, ...]:
    return spread_field(variant), *turned_switch(variant)


def read_spread(variant: Variant, move: Move) -> Shown:
    """Raises Doubt unless every reading of the table puts the hands in the same order."""
    rows, turned = row_names(variant), move.flag("turned")
    labels = {zone: move.labels(zone) for zone, held in move.pieces.items() if held or zone in rows}
    dead = labels.pop(_DEAD, ())
    if len(labels) < len(rows) + 2:
        raise IllegalMoveError("A showdown takes at least two hands, a little apart.")
    longest = max((len(labels[row]) for row in rows), default=variant.board_size)
    stage = next((count for count in variant.stages if count >= longest), variant.board_size)
    whole = stage == variant.board_size or not rows

    def shown(read: Labels, turned: bool = turned) -> Shown:
        laid = [read[row] for row in rows]
        if turned:
            laid = [row[::-1] for row in reversed(laid)]
        hands = tuple(held for zone, held in read.items() if zone not in rows)
        return Shown(variant.id, tuple(laid), hands, dead)

    def order(table: Shown) -> object:
        if whole:
            return _order(variant, table)
        check_deal(variant, deal_of(variant, table), unfinished=True)
        return table.hands, table.rows if variant.magnet or variant.grid else _sets(table.rows)

    size = _hand_size(variant)
    if not whole and variant.kept < variant.hole:
        sizes = Counter(len(held) for zone, held in labels.items() if zone not in rows)
        size = min(max(sizes.most_common(1)[0][0], variant.kept), variant.hole)
    field = spread_field(variant)
    zones = (
        replace(zone, expected=stage if zone.name in rows else size, optional=False)
        for zone in field.zones
        if zone.name in labels
    )
    field, table = replace(field, zones=tuple(zones)), shown(labels)
    either_way = len(rows) > 1 and move.from_camera and all(table.rows)
    try:
        if not move.confirmed and not variant.shared:
            ask_about_twins(labels | {_DEAD: dead})
        ruling = settle(field, move, lambda read: order(shown(read)), anything=True)
        if move.from_camera and size is None and sum(map(len, table.hands)) % variant.hole:
            raise Doubt(f"The hands do not add up to deals of {variant.hole}. Is a card missing?")
        if move.from_camera and variant.kept < variant.hole and longest:
            raise Doubt("Are these all hands, with no discard among them?")
    except Doubt as doubt:
        if either_way:  # one confirmation answers both
            doubt.args = (f"{doubt} {ask_which_way(variant, deal_of(variant, table))}",)
        raise
    if either_way and order(shown(labels, not turned)) != ruling:
        raise Doubt(ask_which_way(variant, deal_of(variant, table)))
    return table


def deal_of(variant: Variant, shown: Shown) -> Deal:
    rows = [tuple(map(Card, row)) for row in shown.rows]
    if variant.grid and len(rows[0]) == variant.board_size:
        rows = [tuple(card for _, card in sorted(zip(variant.dealing_order, rows[0], strict=True)))]
    hands = [tuple(map(Card, hand)) for hand in shown.hands]
    names = (show_cards(hand[:_NAMED_BY]) + " …" * (len(hand) > _NAMED_BY) for hand in hands)
    magnet = rows[-1] if variant.magnet else ()
    return Deal(tuple(names), dict(enumerate(hands)), tuple(rows[: variant.boards]), magnet)


def is_whole(variant: Variant, shown: Shown) -> bool:
    return all(len(row) == variant.board_size for row in shown.rows)


def one_pot(shown: Shown, chips: int = 0) -> Stakes:
    return Stakes((Pot(chips, tuple(range(len(shown.hands)))),), (0,) * len(shown.hands))


def verdict_on(
    variant: Variant,
    shown: Shown,
    stakes: Stakes | None = None,
    put_in: Sequence[int] = (),
    first: int = 0,
) -> Outcome:
    """`put_in` has each hand's chips, then each folded player's. `first` is left of the button."""
    deal = deal_of(variant, shown)
    subject = " ".join(sorted(label for row in shown.rows for label in row))
    if not is_whole(variant, shown):
        odds = equity(variant, deal, tuple(map(Card, shown.dead)))
        return replace(report.odds_outcome(variant, deal, odds), subject=subject)
    folded = ("Folded",) * (len(put_in) - len(shown.hands))
    deal = Deal((*deal.names, *folded), deal.hands, deal.boards, deal.magnet)
    stakes = stakes or one_pot(shown)
    showdown = show_down(variant, deal, stakes, first - 1)
    outcome = report.showdown_outcome(None, variant, deal, stakes, showdown, put_in)
    return replace(outcome, subject=subject)


def _hand_size(variant: Variant) -> int | None:
    return None if variant.passes_folds else variant.kept + 2 * variant.shared


def _sets(rows: Sequence[Sequence[str]]) -> set[frozenset[str]]:
    return set(map(frozenset, rows))


def _order(variant: Variant, shown: Shown) -> object:
    """Who beats whom, down to the last hand, since side pots may be asked for later."""
    orders = []
    for contest in show_down(variant, deal_of(variant, shown), one_pot(shown)).contests:
        strengths = sorted({entry.strength for entry in contest.entries.values()})
        places = tuple((seat, strengths.index(e.strength)) for seat, e in contest.entries.items())
        orders.append((contest.name * (variant.boards == 1), places))
    return sorted(orders)
