"""How a night ends: everyone's result, and who pays whom."""

from __future__ import annotations

from companion.rules.engine.display import Block, Grid, Text
from companion.rules.engine.game import Result
from companion.rules.engine.words import counted, listed
from companion.rules.games.poker_night.state import State
from companion.rules.poker.money import show_money
from companion.rules.poker.pots import apportion, settle_up


def result_of(state: State) -> Result:
    cents = tuple(apportion(state.price, state.net, state.buy_in)) if state.price else ()
    text, most = "Everyone ends level", max(state.net)
    if most:
        best = [seat for seat, net in enumerate(state.net) if net == most]
        ends = "ends" if len(best) == 1 else "end"
        text = f"{listed(state.players[seat] for seat in best)} {ends} {counted(most, 'chip')} up"
    up = tuple(seat for seat, net in enumerate(state.net) if net > 0)
    down = tuple(seat for seat, net in enumerate(state.net) if net < 0)
    return Result(text, up, down, state.net, cents=cents, currency=state.currency)


def payments(result: Result) -> list[tuple[int, int, str]]:
    """Each payer, payee and amount: in money if the night had a price, and else in chips."""
    if not result.cents:
        return [(a, b, str(chips)) for a, b, chips in settle_up(result.scores)]
    return [(a, b, show_money(cents, result.currency)) for a, b, cents in settle_up(result.cents)]


def in_words(state: State) -> str:
    names = state.players
    each = [f"{names[a]} pays {names[b]} {owed}" for a, b, owed in payments(result_of(state))]
    return f"{'; '.join(each) or 'Nobody pays'}."


def who_pays(state: State) -> Block:
    names = state.players
    rows = tuple((names[a], names[b], owed) for a, b, owed in payments(result_of(state)))
    if not rows:
        return Text("Everyone is level: nobody pays.")
    return Grid("Who pays whom", ("From", "To", "Amount" if state.price else "Chips"), rows)


def accounts(state: State) -> tuple[Block, ...]:
    if (bank := state.bank) is None:
        return ()
    columns = state.players, map(str, bank.bought), map(str, bank.cashed)
    return (
        Grid("Chips", ("Player", "Bought in", "Cashed out"), tuple(zip(*columns, strict=True))),
    )
