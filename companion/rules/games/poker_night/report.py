"""What the pages show of a showdown and of the ledger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.rules.engine.display import Banner, Block, Face, Grid, Group, Row, Text, faces
from companion.rules.engine.game import Outcome
from companion.rules.engine.words import counted, listed, who_does
from companion.rules.games.poker_night.about import between, board_names
from companion.rules.poker.pots import Stakes, settle_up
from companion.rules.poker.showdown import Award, Contest, Deal, Showdown
from companion.rules.poker.variants import Variant


def showdown_outcome(
    number: int, variant: Variant, deal: Deal, stakes: Stakes, showdown: Showdown
) -> Outcome:
    names = deal.names
    won: Counter[int] = Counter()
    for award in showdown.awards:
        won[award.seat] += award.chips
    headline = who_does((names[seat] for seat in won), "win")
    if any(won.values()):
        shares = [f"{names[seat]} {chips}" for seat, chips in won.most_common()]
        headline = (
            f"{headline} {sum(won.values())}" if len(won) == 1 else f"Split: {listed(shares)}"
        )
    detail = " ".join(_best_of(contest, names) for contest in showdown.contests)
    if side := dict.fromkeys(names[award.seat] for award in showdown.awards if award.pot):
        detail += f" Side pot{'s' * (len(stakes.pots) > 2)}: {listed(side)}."
    evidence = (
        *(
            _contest(contest, names, showdown.awards)
            for contest in showdown.contests
            if contest.entries
        ),
        *_payments(names, stakes, showdown),
        Group("The table", tuple(_table(variant, deal, showdown))),
    )
    return Outcome(
        f"Hand {number}, {variant.name}: {headline}. {detail}",
        Banner(headline, detail, "good"),
        evidence,
    )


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


def payments(names: Sequence[str], net: Sequence[int]) -> str:
    """As `who_pays`, for the history and its exports."""
    each = [f"{names[a]} pays {names[b]} {chips}" for a, b, chips in settle_up(net)]
    return f"{'; '.join(each) or 'Nobody pays'}."


def who_pays(names: Sequence[str], net: Sequence[int]) -> Block:
    rows = tuple((names[a], names[b], str(chips)) for a, b, chips in settle_up(net))
    if not rows:
        return Text("Everyone is level: nobody pays.")
    return Grid("Who pays whom", ("From", "To", "Chips"), rows)


def _best_of(contest: Contest, names: Sequence[str]) -> str:
    best = contest.winners(list(contest.entries))
    if not best:
        return f"No {contest.name.lower()}."
    hand = contest.entries[best[0]].name
    if not contest.name:
        return f"{listed(names[seat] for seat in best)}: {hand}."
    return f"{contest.name}: {listed(names[seat] for seat in best)}, {hand}."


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
        yield Row(deal.names[seat], (*faces(card for card in held if card in hole), *gone))
    for seat, cards in (deal.shared or {}).items():
        if cards:
            yield Row(between(deal.names, seat), faces(cards))
