"""A night on a ledger of buy-ins, with showdowns between hands that have no names."""

from random import Random

import pytest

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import SCREEN, Move, play
from companion.rules.engine.registry import find_game
from companion.rules.engine.roster import advance
from companion.rules.engine.sampling import playout
from companion.rules.poker.variants import VARIANTS
from tests.rules.games.sitting import NAMES, Sitting, seen

BOARD = "2C 7D 9H JS 3S"


def night(players=3, **options):
    return Sitting(find_game("poker"), players, **options)


def stacks(table, *chips):
    return table.do("stacks", **{f"stack-{s}": n for s, n in enumerate(chips) if n is not None})


def at(table, time, action, **values):
    move = Move(action, values=values, time=time)
    table.state, table.outcome = play(table.game, table.state, move)
    return table.state.clock


def grid(table, label):
    return next(b for b in table.outcome.evidence if getattr(b, "label", "") == label).rows


def test_a_night_of_rebuys_and_a_cash_out_settles_to_the_cent():
    table = night(buy_in=300, price="$10").do("rebuy", seat=1).do("cash-out", seat=2, chips=100)
    stacks(table.do("finish"), 1001, 99)
    assert table.result.scores == (701, -501, -200)
    assert table.result.cents == (2337, -1670, -667)
    assert table.outcome.text == "The night is over. Bob pays Ann $16.70; Cy pays Ann $6.67."


@pytest.mark.parametrize(
    ("price", "cents", "paid"),
    [
        ("¥1,000", (233700, -167000, -66700), "Bob pays Ann ¥1670; Cy pays Ann ¥667."),
        ("10 krw", (2400, -1700, -700), "Bob pays Ann 17 krw; Cy pays Ann 7 krw."),
        ("¥10.50", (2454, -1754, -700), "Bob pays Ann ¥17.54; Cy pays Ann ¥7."),
    ],
)
def test_a_currency_with_no_cents_is_settled_in_whole_units(price, cents, paid):
    table = night(buy_in=300, price=price).do("rebuy", seat=1).do("finish")
    assert stacks(table, 1001, 99, 100).result.cents == cents
    assert table.outcome.text.endswith(paid)


def test_chips_that_do_not_add_up_are_counted_again_or_shared():
    table = stacks(night(buy_in=100).do("finish"), 200, 90, 0)
    assert (table.verdict, table.result) == ("10 chips too few", None)
    assert [field.default for field in table.prompt("stacks").fields] == [200, 90, 0]
    assert table.do("share").result.scores == (107, -7, -100)
    table = stacks(night(buy_in=100).do("finish"), 200, 200, 0).do("rebuy", player=2)
    assert stacks(table).result.scores == (100, 100, -200)


def test_a_latecomer_buys_in_and_one_who_cashed_out_can_buy_back_in():
    table = night().do("cash-out", seat=0, chips=1500)
    assert (table.state.button, table.state.blinds) == (1, (1, 2))
    joining = Move("join", values={"name": "Di", "chips": 500})
    table.state = advance(table.game, NAMES[:3], table.state, joining).state
    table.do("rebuy", seat=0, chips=200).do("finish")
    assert stacks(table, 0, 1200, 500, 500).result.scores == (300, 200, -500, 0)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (lambda: night().do("cash-out", player=0, chips=3001), "Only 3000 chips"),
        (lambda: night(2).do("cash-out", player=0, chips=5), "End the night instead"),
        (lambda: stacks(night().do("finish"), 3000, None, 0), "Bob's stack is missing"),
        (lambda: night().do("show", BOARD, "AS AD"), "at least two hands"),
        (lambda: night(price="lots"), "not a price"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(move, rule):
    with pytest.raises((IllegalMoveError, UnreadableError), match=rule):
        move()


@pytest.mark.parametrize(
    ("hands", "headline", "why"),
    [
        (("AS AD", "JD 4D"), "A♠ A♦ wins", "That beats pair of jacks."),
        (("JH KD", "JD QD"), "J♥ K♦ wins", "the king beats its queen"),
        (("AS 4H", "AD 4D"), "A♠ 4♥ and A♦ 4♦ win", "suits do not count"),
    ],
)
def test_a_showdown_names_the_winner_by_its_cards_and_says_why(hands, headline, why):
    table = night().do("show", BOARD, *hands)
    assert table.verdict == headline and why in table.outcome.verdict.detail
    assert ("split" in table.actions) == (" and " in headline)


def test_amounts_are_asked_for_afterwards_and_shown():
    table = night().do("show", BOARD, "AS 4H", "AD 4D").do("split", pot=101, first=1)
    assert table.verdict == "Split: A♦ 4♦ 51 and A♠ 4♥ 50"
    table.do("show", BOARD, "AS AD", "KS KD", "QS QD")
    table.do("side-pots", folded="5, 20", **{"put-0": 10, "put-1": 50, "put-2": 70})
    assert [row[2] for row in grid(table, "Pay out")] == ["45", "90", "20"]
    assert [row[1] for row in grid(table, "Put in")] == ["10", "50", "70", "5", "20"]


@pytest.mark.parametrize(
    ("hands", "headline"),
    [
        (("AS AD", "KS KD", "QS QD"), "A♠ A♦ wins 30 and K♠ K♦ wins 80"),
        (("KS KD", "AS AD", "QS QD"), "A♠ A♦ wins 110"),
        (("AS AD", "KS KD", "KH KC"), "Split: K♠ K♦ 40, K♥ K♣ 40 and A♠ A♦ 30"),
    ],
)
def test_side_pots_are_called_split_only_if_one_of_them_is(hands, headline):
    table = night().do("show", BOARD, *hands)
    assert table.do("side-pots", **{"put-0": 10, "put-1": 50, "put-2": 50}).verdict == headline


def test_a_doubt_that_could_change_any_place_is_a_question():
    with pytest.raises(Doubt, match="Hand 2: I see 1 of 2"):
        night().do("show", BOARD, "AS AD", "KS")
    with pytest.raises(Doubt, match="not sure of the 4♦"):
        night().do("show", BOARD, "JH JD", "KS KD", "7H 4D?")
    assert night().do("show", BOARD, "AS AD", "KD 4D?").verdict == "A♠ A♦ wins"


def test_an_unfinished_board_gives_odds_and_says_whether_they_are_exact():
    table = night().do("show", "2H 7H 9C 3S", "AH KH", "QS QD")
    assert table.verdict == "66% for Q♠ Q♦" and "Exact, over all 44" in table.outcome.text
    assert "About" in table.do("show", "", "AH KH", "QS QD").verdict
    assert "Sampled" in table.outcome.text and "side-pots" not in table.actions


def test_odds_before_a_discard_are_never_called_exact():
    table = night(variant="pineapple").do("show", "2H 7H 9C", "AH KH 2C", "QS QD 3C")
    assert table.verdict.startswith("About") and "Exact" not in table.outcome.text
    assert "which no player can know" in table.outcome.verdict.detail
    assert "Exact" in table.do("show", "2H 7H 9C", "AH KH", "QS QD").outcome.text


def test_the_clock_keeps_time_through_pauses_skips_and_edits():
    table = night(blinds="turbo")
    assert at(table, 100, "start-clock").level_at(100 + 599) == 0
    assert at(table, 750, "pause-clock").at(9999) == 650
    assert at(table, 2000, "start-clock").level_at(2550) == 2
    clock = at(table, 2010, "levels", levels="1/2 5\n \n2/4 30\nbreak\n4/8")
    assert (clock.level_at(2010), clock.at(2010)) == (1, 300 + 60)
    at(table, 2020, "next-level")
    assert table.outcome.text == "The level changes: break"
    assert at(table, 2030, "finish").since is None


def test_playing_on_leaves_the_clock_as_it_was_before_the_count():
    table = night(blinds="turbo")
    for time, action in ((100, "start-clock"), (160, "finish"), (900, "play-on")):
        clock = at(table, time, action)
    assert clock.at(910) == 70 and "the clock runs again" in table.outcome.text
    for time, action in ((910, "pause-clock"), (920, "finish"), (930, "play-on")):
        clock = at(table, time, action)
    assert clock.at(9999) == 70


def test_1_hidden_is_covered_until_the_cards_are_up_and_again_for_the_next_hand():
    table = night().do("game", variant="1-hidden")
    assert not table.game.may_watch(table.state, SCREEN) and "show" not in table.actions
    table.do("turn-up").do("show", BOARD, "AS AD", "KS KD")
    assert table.game.may_watch(table.state, 0) and "show" in table.actions
    assert not table.game.may_watch(table.do("next-hand").state, 0) and table.prompt("game").confirm
    assert not table.game.may_watch(table.do("finish").state, 0)


def test_cards_that_are_out_of_play_cannot_come():
    zones = {"board": "2H 7H 9C 3S", "hand-1": "AH KH", "hand-2": "QS QD", "dead": "4H 5H"}
    move = Move("show", pieces={name: seen(cards) for name, cards in zones.items()})
    table = night()
    assert "over all 42" in play(table.game, table.state, move)[1].text


def test_no_difference_is_shared_while_a_stack_is_missing():
    table = stacks(night().do("finish"), 2000, 1000, 1000)
    table.state = advance(table.game, NAMES, table.state, Move("join", values={"name": "Di"})).state
    assert "share" not in table.actions


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_nights_sum_to_zero_and_their_splits_make_and_lose_no_chip(variant):
    game, ended, split = find_game("poker"), 0, 0
    for seed in range(6):
        options = {"variant": variant, "price": "€7.77", "buy-in": 330}
        for _, move, state, outcome in playout(game, NAMES, options, Random(seed), 60):
            grids = {block.label: block for block in outcome.evidence if hasattr(block, "rows")}
            if paid := grids.get("Pay out"):
                staked = move.values.get("pot") or int(grids["Put in"].footer[1])
                assert sum(int(row[2]) for row in paid.rows) == staked
                split += 1
            if result := game.result(state):
                assert sum(result.scores) == sum(result.cents) == 0
                ended += 1
    assert ended and split
