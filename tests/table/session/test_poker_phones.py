"""Several phones at a poker night's ledger."""

import pytest

from companion.rules.engine.game import Move
from companion.table.session.session import StaleError


@pytest.fixture
def session(table):
    table.session.start("poker", ["Ann", "Bob", "Cy", "Di"], {})
    return table.session


def test_one_rebuy_from_two_phones_counts_once_and_two_cash_outs_both_count(session):
    seen = session.match.revision
    session.move(seen, Move("rebuy", 1))
    with pytest.raises(StaleError):
        session.move(seen, Move("rebuy", 0, {"player": "1"}))
    for seat in (2, 3):
        session.move(seen, Move("cash-out", seat, {"chips": 700}))
    bank = session.match.state.bank
    assert (bank.bought, bank.cashed) == ((1000, 2000, 1000, 1000), (0, 0, 700, 700))


def test_the_stacks_of_a_count_that_was_undone_do_not_come_back(session):
    session.move(session.match.revision, Move("finish"))
    session.send_part(session.match.revision, Move("stacks", 0, {"stack-0": 1500}))
    session.undo(session.match.revision)
    session.move(session.match.revision, Move("finish"))
    assert session.match.parts_of(session.match.prompts(None)[0]) == []
