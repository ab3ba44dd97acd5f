"""What the pages show of a showdown, of all-in odds and of the payments."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from companion.pieces import Card, rank_name
from companion.rules.engine.display import GAP, Banner, Block, Face, Grid, Group, Row, Text, faces
from companion.rules.engine.game import Outcome
from companion.rules.engine.words import counted, listed, who_does
from companion.rules.games._hands import percent
from companion.rules.games.poker_night.about import between, board_names
from companion.rules.poker.equity import Equity
from companion.rules.poker.money import show_money
from companion.rules.poker.pots import Stakes, settle_up
from companion.rules.poker.showdown import Award, Contest, Deal, Showdown
from companion.rules.poker.variants import Variant


def showdown_outcome(
    number: int | None,
    variant: Variant,
    deal: Deal,
    stakes: Stakes,
    showdown: Showdown,
    put_in: Sequence[int] = (),
) -> Outcome:
    """`number` is the hand's, where hands are counted."""
    names, title = deal.names, f"Hand {number}, " * bool(number) + variant.name
    headline = _headline(names, showdown.awards)
    detail = " ".join(_best_of(contest, names) for contest in showdown.contests)
    if len(showdown.contests) == 1:
        detail = f"{detail} {_why(showdown.contests[0])}".rstrip()
    if side := dict.fromkeys(names[award.seat] for award in showdown.awards if award.pot):
        detail += f" Side pot{'s' * (len(stakes.pots) > 2)}: {listed(side)}."
    evidence = (
        *(
            _contest(contest, names, showdown.awards)
            for contest in showdown.contests
            if contest.entries
        ),
        *_payments(names, stakes, showdown),
        *put_in_grid(names, put_in),
        Group("The table", tuple(_table(variant, deal, showdown))),
    )
    return Outcome(
        f"{title}: {headline}. {detail}",
        Banner(headline, detail, "good"),
        evidence,
    )


def _headline(names: Sequence[str], awards: Sequence[Award]) -> str:
    """A pot is split only if it has several winners. Otherwise the main pot's comes first."""
    won: Counter[int] = Counter()
    for award in awards:
        won[award.seat] += award.chips
    if not any(won.values()):
        return who_does((names[seat] for seat in won), "win")
    if len({(award.pot, award.seat) for award in awards}) > len({award.pot for award in awards}):
        return f"Split: {listed(f'{names[seat]} {chips}' for seat, chips in won.most_common())}"
    return listed(f"{names[seat]} wins {chips}" for seat, chips in won.items())


def pot_name(number: int) -> str:
    return f"Side pot {number}" if number else "Main pot"


def pots_grid(names: Sequence[str], stakes: Stakes) -> Grid:
    rows = [
        (pot_name(number), str(pot.chips), ", ".join(names[seat] for seat in pot.seats))
        for number, pot in enumerate(stakes.pots)
    ]
    rows += [
        ("Uncalled", str(chips), f"Back to {names[seat]}")
        for seat, chips in enumerate(stakes.returned)
        if chips
    ]
    return Grid("Pots", ("Pot", "Chips", "Who plays for it"), tuple(rows))


def payments(
    names: Sequence[str], net: Sequence[int], currency: str | None = None
) -> tuple[tuple[str, str, str], ...]:
    """Each payer, payee and amount. With a `currency`, even an empty one, `net` is in cents."""
    return tuple(
        (names[a], names[b], str(owed) if currency is None else show_money(owed, currency))
        for a, b, owed in settle_up(net)
    )


def who_pays(names: Sequence[str], net: Sequence[int], currency: str | None = None) -> Block:
    if not (rows := payments(names, net, currency)):
        return Text("Everyone is level: nobody pays.")
    return Grid("Who pays whom", ("From", "To", "Chips" if currency is None else "Amount"), rows)


def put_in_grid(names: Sequence[str], put_in: Sequence[int]) -> tuple[Block, ...]:
    rows = tuple((name, str(chips)) for name, chips in zip(names, put_in, strict=False) if chips)
    total = ("In all", str(sum(put_in)))
    return (Grid("Put in", ("Who", "Chips"), rows, total),) if rows else ()


def odds_outcome(variant: Variant, deal: Deal, odds: Equity) -> Outcome:
    about = "" if odds.exact else "about "
    ranked = sorted(odds.shares, key=lambda seat: -odds.shares[seat])
    shares = {seat: about + percent(share) for seat, share in odds.shares.items()}
    said = [f"{shares[seat]} for {deal.names[seat]}" for seat in ranked]
    detail = f"Exact, over all {odds.run_outs:,} ways that the cards can come."
    if odds.hindsight:
        detail = (
            "Only a guide: each hand is taken to keep whichever two cards turn out best, "
            "which no player can know. Show the hands after the discards for the true odds."
        )
    elif not odds.exact:
        points = counted(math.ceil(100 * odds.margin), "point")
        detail = f"Sampled from {odds.run_outs:,} deals, so good to about {points}."
    hands = (
        Row(shares[s].capitalize(), faces(deal.hands[s]), badge=shares[s].replace("about ", "≈"))
        for s in ranked
    )
    boards = (
        Row(name, _laid(variant, row), columns=variant.grid * 3 or None)
        for name, row in zip(board_names(variant), (*deal.boards, deal.magnet), strict=False)
        if row
    )
    text = f"{variant.name}, all-in odds: {', '.join(said)}. {detail}"
    banner = Banner(said[0][0].upper() + said[0][1:], f"All-in odds. {detail}")
    return Outcome(text, banner, (Group("", tuple(hands)), Group("The table", tuple(boards))))


def _laid(variant: Variant, row: Sequence[Card]) -> tuple[Face, ...]:
    """A board that is partly dealt, with its empty places."""
    laid = dict(zip(variant.dealing_order, row, strict=False))
    return faces(laid.get(place, GAP) for place in range(variant.board_size))


def _best_of(contest: Contest, names: Sequence[str]) -> str:
    best = contest.winners(list(contest.entries))
    if not best:
        return f"No {contest.name.lower()}."
    hand = contest.entries[best[0]].name
    if not contest.name:
        return f"{listed(names[seat] for seat in best)}: {hand}."
    return f"{contest.name}: {listed(names[seat] for seat in best)}, {hand}."


def _why(contest: Contest) -> str:
    """What the best hand beats, and by which card where both have one name."""
    top, *rest = sorted(contest.entries.values(), key=lambda entry: entry.strength, reverse=True)
    second = next((entry for entry in rest if entry.strength < top.strength), None)
    if second is None:
        return "The best five cards are equal, and suits do not count." * bool(rest)
    if second.name != top.name:
        return f"That beats {second.name}."
    pairs = zip(top.strength, second.strength, strict=False)
    ours, theirs = next(map(rank_name, pair) for pair in pairs if pair[0] != pair[1])
    return f"The next hand has the same, and the {ours} beats its {theirs}."


def _contest(contest: Contest, names: Sequence[str], awards: Sequence[Award]) -> Group:
    """Every player's best five, from the strongest down."""
    rows = []
    for seat, entry in sorted(contest.entries.items(), key=lambda e: e[1].strength, reverse=True):
        won = [
            award.chips for award in awards if (award.contest, award.seat) == (contest.name, seat)
        ]
        rows.append(
            Row(
                f"{names[seat]}: {entry.name}",
                faces(entry.cards, entry.cards if won else ()),
                note=f"Wins {counted(sum(won), 'chip')}" if any(won) else "",
                tone="good" if won else "plain",
            )
        )
    return Group(contest.name, tuple(rows))


def _payments(names: Sequence[str], stakes: Stakes, showdown: Showdown) -> Iterator[Block]:
    rows = [
        (
            f"{pot_name(award.pot)}, {award.contest.lower()}".rstrip(", "),
            names[award.seat],
            str(award.chips),
        )
        for award in showdown.awards
    ]
    rows += [("Uncalled", names[s], str(chips)) for s, chips in enumerate(stakes.returned) if chips]
    if len(rows) > 1 and any(showdown.payouts):
        yield Grid("Pay out", ("Pot", "To", "Chips"), tuple(rows))


def _table(variant: Variant, deal: Deal, showdown: Showdown) -> Iterator[Row]:
    rows = (*deal.boards, deal.magnet)
    for number, (name, cards) in enumerate(zip(board_names(variant), rows, strict=False)):
        if number in showdown.removed:
            dimmed = (*(Face(str(card), "dim") for card in cards[:-1]), Face(str(cards[-1]), "bad"))
            yield Row(name, dimmed, note="Removed: its river is lowest.", tone="bad")
        else:
            yield Row(name, faces(cards), columns=variant.grid * 3 or None)
    for seat, held in deal.hands.items():
        hole = deal.hole(seat)
        gone = (Face(str(card), "dim", note="gone") for card in held if card not in hole)
        kept = faces(card for card in held if card in hole)
        won = dict.fromkeys(a.contest or "Wins" for a in showdown.awards if a.seat == seat)
        yield Row(deal.names[seat], (*kept, *gone), badge=", ".join(won))
    for seat, cards in (deal.shared or {}).items():
        if cards:
            yield Row(between(deal.names, seat), faces(cards))
