"""Who takes what from the pot of a poker variant."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from companion.api.doubts import Held, as_read, question_about
from companion.api.given import Cards, Given, check_number, check_text, several
from companion.api.verdict import Verdict
from companion.errors import IllegalMoveError, UnreadableError
from companion.pieces import Card
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.words import listed
from companion.rules.poker.pots import Pot, Stakes, build_pots
from companion.rules.poker.showdown import Contest, Deal, Showdown, show_down
from companion.rules.poker.variants import Variant, find_variant
from companion.table.recognition.clusters import in_rows

DEFAULT_POT = 100


@dataclass(frozen=True)
class ShowdownVerdict(Verdict):
    payouts: tuple[int, ...]
    """The chips that each hand takes, with any bet of its own that nobody called."""
    contests: tuple[Contest, ...]
    """The high, the low or each board: its `name`, and each hand's best in `entries`."""
    removed: tuple[int, ...]
    """The boards that their rivers took out."""


def judge_showdown(
    variant: str,
    hands: Iterable[Given],
    *boards: Given,
    magnet: Given = "",
    shared: str | Iterable[str] | None = None,
    pot: int | None = None,
    put_in: Sequence[int] | None = None,
    omaha: bool = False,
    empty_is_dead: bool = False,
) -> ShowdownVerdict:
    """Split a pot among `hands`, given from the button's left. A board ends with its river.

    `put_in` makes side pots: each hand's chips, then each folded player's. Raises Doubt for
    readings that the variant cannot have dealt, such as a board of four cards.
    """
    check_text(variant, "variant")
    style = "omaha" if omaha else "board" if boards else "no-board"
    rules = find_variant(variant).with_options(style, empty_is_dead)
    holes = {f"Hand {n}": cards for n, cards in enumerate(several(hands, "hands", "Hand"), 1)}
    if not holes:
        raise UnreadableError("Give at least one hand.")
    rows, in_order = _boards(rules, several(boards, "boards", "Board"))
    between, stakes = _between(shared, len(holes)), _stakes(len(holes), pot, put_in)
    size = None if rules.passes_folds else 4 if rules.shared and between is None else rules.kept
    groups = {name: (cards, size) for name, cards in holes.items()}
    groups |= {name: (cards, rules.board_size) for name, cards in rows.items()}
    groups["Magnet"] = Cards.of(magnet, "magnet"), rules.board_size

    def judge(held: Held) -> Showdown:
        names, own = tuple(map(str.lower, holes)), dict(enumerate(held[name] for name in holes))
        deal = Deal(names, own, tuple(held[name] for name in rows), held["Magnet"], between)
        return show_down(rules, deal, stakes)

    question = question_about(groups, lambda held: judge(held).awards)
    held = as_read(groups)
    try:
        result = judge(held)
    except IllegalMoveError as error:
        if question:
            raise Doubt(f"{error} {question}") from None
        raise
    if not in_order:
        question = question or "The board does not lie in three clear rows. Is it read in order?"
    question = question or _ask_about_rivers(rows, held, judge)
    payouts = result.payouts[: len(holes)]
    return ShowdownVerdict(payouts, result.contests, result.removed, question=question)


def _boards(rules: Variant, given: list[Cards]) -> tuple[dict[str, Cards], bool]:
    """The boards by name, with cards from a camera as they lie; and whether that order is clear."""
    boards, clear = [], True
    for board in given:
        if board.pieces:
            grid = rules.grid and len(board.pieces) == rules.board_size
            lines, neat = in_rows(board.pieces, [3, 3, 3] if grid else [len(board.pieces)])
            board, clear = Cards.of([p for line in lines for p in line], "board"), clear and neat
        boards.append(board)
    if rules.grid and [len(board.seen) for board in boards] == [3, 3, 3]:
        if not all(board.typed for board in boards):
            raise UnreadableError("Give a grid as one reading of all nine cards, not row by row.")
        boards = [Cards(tuple(card for board in boards for card in board.seen))]
    return {f"Board {n}": board for n, board in enumerate(boards, 1)}, clear


def _ask_about_rivers(
    boards: dict[str, Cards], held: Held, judge: Callable[[Held], Showdown]
) -> str | None:
    """A picture does not say from which side a board was dealt, so the river may be either end."""
    if len(boards) < 2:
        return None
    ways = [[held[name]] + [held[name][::-1]] * (not each.typed) for name, each in boards.items()]
    paid = {
        judge({**held, **dict(zip(boards, way, strict=True))}).payouts for way in product(*ways)
    }
    rivers = listed(held[name][-1].sign for name in boards)
    return f"Are the rivers {rivers}?" if len(paid) > 1 else None


def _between(shared: str | Iterable[str] | None, hands: int) -> dict[int, tuple[Card, ...]] | None:
    if shared is None:
        return None
    given = Cards.of(shared, "shared")
    if not given.typed or len(given.seen) != hands:
        raise UnreadableError("Type one shared card for each hand: the one that lies after it.")
    return {seat: (card,) for seat, card in enumerate(given.cards)}


def _stakes(hands: int, pot: int | None, put_in: Sequence[int] | None) -> Stakes:
    seats = tuple(range(hands))
    if put_in is None:
        check_number(pot, "pot", 0)
        return Stakes((Pot(DEFAULT_POT if pot is None else pot, seats),), (0,) * hands)
    if pot is not None:
        raise UnreadableError("Give either the pot or what each player put in.")
    if not isinstance(put_in, Sequence) or len(put_in) < max(hands, 2) or None in list(put_in):
        raise UnreadableError("put_in takes a list with a number for each hand.")
    for chips in put_in:
        check_number(chips, "put_in", 0)
    stakes = build_pots(put_in, seats)
    if any(stakes.returned[hands:]):
        raise IllegalMoveError("A player who folded cannot have put in more than everyone else.")
    return stakes
