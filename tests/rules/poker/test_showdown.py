from collections import Counter
from random import Random

import pokerkit
import pytest

from companion.errors import IllegalMoveError
from companion.pieces import DECK, parse_cards
from companion.rules.poker.pots import build_pots
from companion.rules.poker.showdown import Deal, show_down
from companion.rules.poker.variants import VARIANTS, find_variant

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


def judged(variant, boards, hands, put_in=None, magnet="", button=-1, **options):
    hands = hands.split("|")
    put_in = put_in or [60] * len(hands)
    deal = Deal(
        NAMES[: len(put_in)],
        dict(enumerate(map(parse_cards, hands))),
        tuple(parse_cards(board) for board in boards.split("|") if board),
        parse_cards(magnet),
    )
    stakes = build_pots(put_in, range(len(hands)))
    return show_down(VARIANTS[variant].with_options(**options), deal, stakes, button)


def payouts(*args, **options):
    return list(judged(*args, **options).payouts)


def test_player_limits_are_what_one_deck_allows():
    limits = [variant.most_players for variant in VARIANTS.values()]
    assert limits == [23, 11, 15, 11, 9, 11, 15, 9, 23, 10, 8, 15]
    assert VARIANTS["scrotum"].with_options("no-board").most_players == 10


def test_variants_are_found_by_name():
    assert all(find_variant(variant.name) is variant for variant in VARIANTS.values())


def test_omaha_takes_exactly_two_hole_cards():
    assert payouts("hi-lo", "9h 10h jh kh 9c", "ah 2s 3d 4c|9s 2d 3c 4d") == [0, 120]


def test_three_cards_may_play_all_three_or_none():
    assert payouts("3-cards", "2h 7h 9c jd ks", "3h 4h qh|kd kh 5c") == [120, 0]
    assert payouts("3-cards", "10h jh qh kh ah", "2c 3c 4c|as ad ac") == [60, 60]


def test_hi_lo_odd_chips_go_to_the_largest_remainders_then_the_high_then_left_of_the_button():
    table = ("hi-lo", "3c 5d 8h ks qd", "as 2s 9c 9d|ad 2d jc jh|kh kd 10c 10d")
    assert payouts(*table, [20, 20, 20]) == [15, 15, 30]
    assert payouts(*table, [21, 21, 21]) == [16, 16, 31]
    assert payouts(*table, [22, 22, 22]) == [17, 16, 33]
    assert payouts(*table, [22, 22, 22], button=0) == [16, 17, 33]
    halves = ("hi-lo", "3c 5d 8h ks qd", "as 2s 9c 9d|kh kd 10c 10d")
    assert payouts(*halves, [5, 5, 1]) == [5, 6, 0]


def test_equal_hands_get_equal_pay():
    result = judged("hi-lo", "3c 5d 8h ks qd", "as 2s 9c 9d|ad 2d 9h 9s", [5, 5])
    assert result.payouts == (5, 5)
    assert sum(award.chips for award in result.awards if award.contest == "High") == 5


def test_a_side_pot_with_no_low_among_its_players_goes_to_its_high():
    table = ("hi-lo", "3c 5d 8h ks qd", "as 2s 9c 9d|qh qs jc jh|kh kd 10c 10d")
    assert payouts(*table, [10, 50, 50]) == [15, 0, 95]


SQUID_HANDS = "as ad 6c 7d|kc kd 6h 7s"


@pytest.mark.parametrize(
    ("rivers", "removed", "paid"),
    [
        ("2c 9d ac", (0,), [60, 60]),
        ("9d 2c ac", (1,), [120, 0]),
        ("2c 9d 2d", (0, 2), [0, 120]),
        ("2c 2s 2h", (0, 2), [0, 120]),
        ("2h 2d 2c", (1, 2), [120, 0]),
    ],
)
def test_squid_game_removes_the_lowest_river(rivers, removed, paid):
    turns = ["3s 8h jd qc", "ks 3h 8d jc", "3d 8c jh qs"]
    boards = "|".join(f"{a} {b}" for a, b in zip(turns, rivers.split(), strict=True))
    result = judged("squid-game", boards, SQUID_HANDS)
    assert (result.removed, list(result.payouts)) == (removed, paid)


def test_an_odd_chip_between_boards_goes_left_of_the_button():
    boards = "3s 8h jd qc 2c|ks 3h 8d jc 9d|3d 8c jh qs ac"
    assert payouts("squid-game", boards, SQUID_HANDS, [50, 50, 1]) == [51, 50, 0]
    assert payouts("squid-game", boards, SQUID_HANDS, [50, 50, 1], button=0) == [50, 51, 0]


def test_tic_tac_toe_plays_only_lines():
    hands = "ah kh 3c 4d|qs qd 3d 4c"
    assert payouts("tic-tac-toe", "2h 6s 8c 10d 7h js 8d 5c 9h", hands) == [120, 0]
    assert payouts("tic-tac-toe", "2h 6s 8c 10d 7h js 8d 9h 5c", hands) == [0, 120]


def test_shared_cards_belong_to_both_neighbours_and_outlast_a_fold():
    shared = dict(enumerate((card,) for card in parse_cards("ks qs 2d")))
    hands = {0: parse_cards("kd 3c"), 2: parse_cards("4c 5d")}
    deal = Deal(NAMES[:3], hands, (parse_cards("kh 7c 9d jh 2s"),), shared=shared)
    assert set(deal.hole(0)) == {"KD", "3C", "KS", "2D"}
    assert set(deal.hole(2)) == {"4C", "5D", "QS", "2D"}
    result = show_down(VARIANTS["shared-cards"], deal, build_pots([5, 5, 5], [0, 2]))
    assert result.payouts == (15, 0, 0)
    assert payouts("shared-cards", "kh 7c 9d jh 2s", "kd 3c ks 2d|4c 5d ks 2d") == [120, 0]


def test_scrotum_and_its_options():
    board, hands = "2c 7d 9s jc kd", "ah kh 8h 4h 3h|9c 9d 5s 6s qd 2d"
    assert payouts("scrotum", board, hands) == [0, 120]
    assert payouts("scrotum", "", hands, scrotum="no-board") == [120, 0]
    assert payouts("scrotum", "2c 7d 10s jc kd", hands) == [120, 0]
    assert payouts("scrotum", "2c 7d 10s jc kd", hands, scrotum="omaha") == [0, 120]


@pytest.mark.parametrize(
    ("hands", "dead", "paid"),
    [
        ("kh kd 2s 3s 4s|ah 7d 2h 3h 4h", False, [60, 60]),
        ("kh kd|ah 7d", False, [60, 60]),
        ("2s 3s 4s 5s 6s|ah 7d", False, [60, 60]),
        ("2s 3s 4s 5s 6s|ah 7d", True, [0, 120]),
        ("kh|ah", False, [0, 120]),
        ("kh|10d", False, [60, 60]),
        ("|2s", True, [60, 60]),
    ],
)
def test_magnet(hands, dead, paid):
    board, magnet = "ks 9c 8d jh qc", "2c 3c 4c 5c 6c"
    assert payouts("magnet", board, hands, magnet=magnet, empty_is_dead=dead) == paid


@pytest.mark.parametrize(
    ("variant", "boards", "hands", "cause"),
    [
        ("pineapple", "2c 3c 4c 5d 9h", "as ks qs|ad kd", "2 cards after the discards, but Ann"),
        ("hi-lo", "2c 3c 4c 5d", "as ks qs js|ad kd qd jd", "5 cards, not 4"),
        ("squid-game", "2c 3c 4c 5d 9h", "as ks qs js|ad kd qd jd", "3 boards, not 1"),
        ("1-hidden", "2c 3c 4c 5d 9h", "as ks|as kd", "ace of spades .* twice"),
        ("1-hidden", "2c 3c 4c 5d 9h", "as joker|ad kd", "without jokers"),
        ("magnet", "2c 3c 4c 5d 9h", "as ks|ad kd", "magnet"),
        ("shared-cards", "2c 3c 4c 5d 9h", "as ks|ad kd", "two beside"),
        ("shared-cards", "2c 3c 4c 5d 9h", "as ks qs js|as ks qs jd", "twice"),
    ],
)
def test_a_table_that_cannot_be_is_refused(variant, boards, hands, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        payouts(variant, boards, hands)


def kit(cards):
    return "".join(card.replace("10", "T")[0] + card[-1].lower() for card in cards)


def pokerkit_payouts(hand_types, hands, board, put_in):
    """Everyone goes all in before the flop. Stakes are chosen so that no chip is odd."""
    manual = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING"}
    automations = tuple(step for step in pokerkit.Automation if step.name not in manual)

    class Rules(pokerkit.NoLimitTexasHoldem):
        hole_dealing_count = len(hands[0])

    Rules.hand_types = hand_types
    state = Rules(automations, True, 1, 0, 1)(put_in, len(hands))
    for hand in hands:
        state.deal_hole(kit(hand))
    while state.actor_index is not None:
        if state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
        else:
            state.check_or_call()
    for cards in (board[:3], board[3:4], board[4:]):
        state.burn_card("??")
        state.deal_board(kit(cards))
    assert not state.status
    return tuple(state.stacks)


ORACLES = {
    "hold'em": ("holdem", 2, (pokerkit.StandardHighHand,)),
    "omaha": ("omaha", 4, (pokerkit.OmahaHoldemHand,)),
    "hi-lo": ("hi-lo", 4, (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand)),
}


@pytest.mark.parametrize(("game", "deals"), [("hold'em", 100), ("omaha", 40), ("hi-lo", 80)])
def test_payouts_agree_with_pokerkit(game, deals):
    name, hole, hand_types = ORACLES[game]
    rng, kinds = Random(game), Counter()
    for _ in range(deals):
        players = rng.randint(2, 4)
        deck = rng.sample(DECK, 5 + players * hole)
        board = tuple(deck[:5])
        hands = [tuple(deck[5 + seat :: players]) for seat in range(players)]
        put_in = [240 * rng.randint(1, 3) for _ in hands]
        stakes = build_pots(put_in, range(players))
        deal = Deal(NAMES[:players], dict(enumerate(hands)), (board,))
        ours = show_down(VARIANTS[name], deal, stakes)
        lows = {award.pot for award in ours.awards if award.contest == "Low"}
        if 0 < len(lows) < len(stakes.pots):
            # pokerkit misplays a side pot that has no low, so it is given each pot as a game.
            theirs = list(stakes.returned)
            for pot in stakes.pots:
                each = [pot.chips // len(pot.seats)] * len(pot.seats)
                paid = pokerkit_payouts(hand_types, [hands[s] for s in pot.seats], board, each)
                for seat, chips in zip(pot.seats, paid, strict=True):
                    theirs[seat] += chips
        else:
            theirs = pokerkit_payouts(hand_types, hands, board, put_in)
        assert ours.payouts == tuple(theirs), (hands, board, put_in)
        kinds.update(side_pots=len(stakes.pots) > 1, lows=bool(lows))
    assert kinds["side_pots"] > 5
    assert (kinds["lows"] > 5) == (game == "hi-lo")
