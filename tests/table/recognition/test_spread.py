"""Boards and hands are found from where they lie, and a wrong grouping is never certain."""

from dataclasses import replace
from random import Random

import pytest

from companion.api.tables import sort_table
from companion.demo.drawing.table import Placed, row
from companion.rules.games.poker_night.spread import spread_field
from companion.rules.poker.variants import VARIANTS
from companion.table.recognition.grouping.showdown import find_layout
from scripts.data.poker_tables import deal_table
from tests.table.recognition.test_showdown_reading import faultless

EACH = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
HOLDEM, BOARD = VARIANTS["holdem"], ["2C", "7D", "9H", "JS", "3S"]


def sets(groups):
    return sorted(sorted(getattr(c, "label", c) for c in group) for group in groups if group)


def pieces_of(cards):
    return faultless([card for card in cards if card.label != "BACK"]).pieces


def is_right(layout, table):
    return (sets(layout.boards), sets(layout.hands)) == (sets(table.rows), sets(table.hands))


@EACH
def test_tables_of_every_street_are_sorted(variant):
    certain = 0
    for seed in range(40):
        stage = variant.stages[-1 if seed % 4 else seed // 4 % 3]
        table = deal_table(variant, Random(seed), stage)
        layout = find_layout(pieces_of(table.cards), spread_field(variant))
        assert is_right(layout, table) or not layout.certain, seed
        certain += layout.certain
    assert certain >= 30


@EACH
def test_a_card_that_is_missed_never_gives_a_sure_verdict(variant):
    for random in map(Random, range(25)):
        table = deal_table(variant, random)
        needed = [label for group in (*table.rows, *table.hands) for label in group]
        missed = random.choice(needed)
        cards = pieces_of(card for card in table.cards if card.label != missed)
        assert not sort_table(variant, cards).sure


def test_a_grid_comes_in_the_order_of_dealing():
    variant = VARIANTS["tic-tac-toe"]
    for seed in range(10):
        table = deal_table(variant, Random(seed))
        (grid,) = find_layout(pieces_of(table.cards), spread_field(variant)).boards
        for street in (slice(4), slice(4, 8), slice(8, 9)):
            assert sets([grid[street]]) == sets([table.rows[0][street]])


def hands_at(*spots):
    labels = (["AS", "AD"], ["KS", "KD"])
    return [c for two, at in zip(labels, spots, strict=True) for c in row("cards", two, *at, 100)]


def test_a_gap_after_the_flop_and_cards_pushed_up_leave_it_one_board():
    places = ((600, 500), (710, 445), (820, 500), (990, 450), (1100, 500))
    board = [Placed("cards", card, *at, 100) for card, at in zip(BOARD, places, strict=True)]
    table = sort_table(HOLDEM, pieces_of(board + hands_at((400, 900), (1300, 900))))
    assert table.sure and table.deal.boards == (tuple(BOARD),)


@pytest.mark.parametrize("spots", [((700, 900), (924, 900)), ((1292, 500), (400, 900))])
def test_hands_that_run_into_each_other_or_into_the_board_are_a_question(spots):
    cards = row("cards", BOARD, 900, 500, 100) + hands_at(*spots)
    assert not sort_table(HOLDEM, pieces_of(cards)).sure


def test_three_open_rows_of_five_do_not_say_which_is_the_board():
    rows = (BOARD, ["AS", "AD", "4C", "5C", "6H"], ["KS", "KD", "4H", "5H", "6D"])
    cards = [c for n, five in enumerate(rows) for c in row("cards", five, 900, 200 + 300 * n, 100)]
    assert not sort_table(VARIANTS["scrotum"], pieces_of(cards)).sure


def test_an_unsure_joker_among_the_chips_is_left_out():
    cards = row("cards", BOARD, 900, 500, 100) + hands_at((400, 900), (1300, 900))
    *real, joker = pieces_of([*cards, Placed("cards", "JOKER", 900, 150, 100)])
    assert sort_table(HOLDEM, [*real, replace(joker, sure=False)]).sure
    assert not sort_table(HOLDEM, [*real, joker]).sure


@pytest.mark.parametrize(
    ("variant", "groups"),
    [
        ("holdem", [("2C 7D 9H", 700, 500), ("KH 3S", 1080, 500)]),
        ("holdem", [("2C 7D 9H", 700, 500), ("KH 3S", 700, 660)]),
        ("holdem", [("2C 7D 9H JS 3S", 700, 500), ("9D 9C", 868, 655)]),
        (
            "scrotum",
            [
                ("2C 7D 9H JS 3S", 1500, 200),
                ("4C 5C 6C 8C 9C", 300, 500),
                ("4H 5H 6H 8H 10H", 938, 500),
            ],
        ),
    ],
)
def test_cards_that_may_be_no_hand_or_two_hands_are_a_question(variant, groups):
    cards = [c for text, x, y in groups for c in row("cards", text.split(), x, y, 100)]
    cards += hands_at((200, 1000), (1500, 1000)) * (variant == "holdem")
    assert not find_layout(pieces_of(cards), spread_field(VARIANTS[variant])).certain
