"""How a night ends: everyone's result, and who pays whom."""

from __future__ import annotations

from companion.rules.engine.display import Block, Grid
from companion.rules.engine.game import Result
from companion.rules.engine.words import counted, listed
from companion.rules.games.poker_night import report
from companion.rules.games.poker_night.state import State
from companion.rules.poker.money import least_coin
from companion.rules.poker.pots import apportion


def result_of(state: State) -> Result:
    coin = least_coin(state.price, state.currency)
    coins = apportion(state.price // coin, state.net, state.buy_in) if state.price else ()
    cents = tuple(coin * count for count in coins)
    text, most = "Everyone ends level", max(state.net)
    if most:
        best = [seat for seat, net in enumerate(state.net) if net == most]
        ends = "ends" if len(best) == 1 else "end"
        text = f"{listed(state.players[seat] for seat in best)} {ends} {counted(most, 'chip')} up"
    up = tuple(seat for seat, net in enumerate(state.net) if net > 0)
    down = tuple(seat for seat, net in enumerate(state.net) if net < 0)
    return Result(text, up, down, state.net, cents=cents, currency=state.currency)


def _owed(state: State) -> tuple[tuple[int, ...], str | None]:
    return (result_of(state).cents, state.currency) if state.price else (state.net, None)


def in_words(state: State) -> str:
    each = [f"{a} pays {b} {owed}" for a, b, owed in report.payments(state.players, *_owed(state))]
    return f"{'; '.join(each) or 'Nobody pays'}."


def who_pays(state: State) -> Block:
    return report.who_pays(state.players, *_owed(state))


def accounts(state: State) -> tuple[Block, ...]:
    if (bank := state.bank) is None:
        return ()
    columns = state.players, map(str, bank.bought), map(str, bank.cashed)
    return (
        Grid("Chips", ("Player", "Bought in", "Cashed out"), tuple(zip(*columns, strict=True))),
    )
