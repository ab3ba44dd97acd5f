from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import IllegalMoveError
from companion.rules.poker.pots import Pot, build_pots, settle_up, split_pot

seeded = settings(derandomize=True, deadline=None, database=None)


def test_side_pots_hold_folded_chips_and_an_uncalled_bet_goes_back():
    stakes = build_pots([10, 30, 50, 80, 20], still_in=[0, 1, 2, 3])
    assert stakes.pots == (Pot(50, (0, 1, 2, 3)), Pot(70, (1, 2, 3)), Pot(40, (2, 3)))
    assert stakes.returned == (0, 0, 0, 30, 0)


def test_chips_that_nobody_could_win_are_refused():
    with pytest.raises(IllegalMoveError, match="nobody could win"):
        build_pots([10, 50, 50], still_in=[0])


@seeded
@given(st.lists(st.integers(0, 500), min_size=2, max_size=9), st.sets(st.integers(0, 8)))
def test_pots_conserve_chips(put_in, folded):
    still_in = {put_in.index(max(put_in)), *(set(range(len(put_in))) - folded)}
    stakes = build_pots(put_in, still_in)
    assert sum(pot.chips for pot in stakes.pots) + sum(stakes.returned) == sum(put_in)
    for seat in still_in:
        most = sum(pot.chips for pot in stakes.pots if seat in pot.seats) + stakes.returned[seat]
        assert most == sum(min(chips, put_in[seat]) for chips in put_in)


def test_odd_chips_go_one_each_to_the_first():
    with pytest.warns(DeprecationWarning, match="split_pot"):
        from companion.rules.poker.pots import divide
    assert divide(11, 3) == [4, 4, 3]


@seeded
@given(
    st.integers(0, 500), st.lists(st.sets(st.integers(0, 5), min_size=1), min_size=1, max_size=3)
)
def test_a_split_makes_and_loses_no_chip_and_pays_each_within_one_of_their_share(chips, parts):
    paid = split_pot(chips, [sorted(winners) for winners in parts], range(6))
    assert [set(shares) for shares in paid] == parts
    assert sum(sum(shares.values()) for shares in paid) == chips
    for seat in range(6):
        exact = sum(Fraction(chips, len(parts) * len(part)) for part in parts if seat in part)
        assert abs(sum(shares.get(seat, 0) for shares in paid) - exact) < 1


@seeded
@given(st.lists(st.integers(-500, 500), min_size=1, max_size=12))
def test_settling_up_clears_the_ledger(net):
    net = [*net, -sum(net)]
    left = list(net)
    payments = settle_up(net)
    for payer, payee, chips in payments:
        assert net[payer] < 0 < min(chips, net[payee])
        left[payer] += chips
        left[payee] -= chips
    assert not any(left)
    assert len(payments) < len(net)


def test_equal_debts_are_paired():
    assert sorted(settle_up([-7, -4, -4, 8, 7])) == [(0, 4, 7), (1, 3, 4), (2, 3, 4)]
