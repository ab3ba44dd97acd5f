"""Prices, blinds and payments."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import UnreadableError
from companion.rules.poker.blinds import STRUCTURES, Level, parse_levels, structure, write_levels
from companion.rules.poker.money import parse_price
from companion.rules.poker.pots import apportion, settle_up


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("20", (2000, "")),
        ("$12.5", (1250, "$")),
        ("12,50 €", (1250, "€")),
        ("£ .50", (50, "£")),
        ("1,000 kr.", (100000, "kr")),
        ("1.234,56€", (123456, "€")),
        ("CHF 20.-", (2000, "CHF")),
        ("", (0, "")),
    ],
)
def test_a_price_is_read_as_people_write_it(typed, price):
    assert parse_price(typed) == price


@pytest.mark.parametrize("typed", ["-5", "free", "0.125", "1.2.3", "5 or 10", "20c", "50p"])
def test_what_is_no_price_is_refused(typed):
    with pytest.raises(UnreadableError, match="not a price"):
        parse_price(typed)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-5000, 5000), max_size=13), st.integers(1, 9999), st.integers(1, 3000))
def test_a_ledger_is_cleared_to_the_cent(some, price, buy_in):
    net = [*some, -sum(some)]
    cents = apportion(price, net, buy_in)
    assert all(abs(c - chips * price / buy_in) < 1 for c, chips in zip(cents, net, strict=True))
    payments = settle_up(cents)
    for payer, payee, owed in payments:
        assert cents[payer] < 0 < owed <= cents[payee]
        cents[payer] += owed
        cents[payee] -= owed
    assert not any(cents) and len(payments) < len(net)


def test_groups_that_can_settle_among_themselves_do():
    assert len(settle_up([10, -7, -3, 9, -5, -4])) == 4


@pytest.mark.parametrize("name", STRUCTURES)
@pytest.mark.parametrize("buy_in", [1, 50, 1000, 20_000])
def test_a_structure_rises_and_reads_back(name, buy_in):
    levels = structure(name, buy_in)
    bigs = [level.big for level in levels if level.big]
    assert bigs == sorted(set(bigs)) and bigs[0] <= max(2, buy_in / 25) < bigs[-1]
    assert parse_levels(write_levels(levels)) == levels


def test_levels_are_read_as_people_write_them():
    typed = "25-50 15m\n50 / 100\nPause 5\n100/200/25, 12 minutes\n1,000/2,000 ante 200"
    levels = (15, 25, 50), (15, 50, 100), (5,), (12, 100, 200, 25), (12, 1000, 2000, 200)
    assert parse_levels(typed) == tuple(Level(*each) for each in levels)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("soon", "no level"), ("50/25", "small blind"), ("1/2 0", "a minute"), ("break", "last line")],
)
def test_a_wrong_level_is_refused_with_its_cause(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_levels(typed)
