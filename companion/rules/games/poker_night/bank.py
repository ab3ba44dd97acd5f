"""The ledger of buy-ins: rebuys, cash-outs, and the count of the stacks that ends the night."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner
from companion.rules.engine.game import Move, Outcome, Seat
from companion.rules.engine.inputs import Choice, Number, Part, Prompt, Toggle, seat_options
from companion.rules.engine.words import counted
from companion.rules.games.poker_night import settlement
from companion.rules.games.poker_night.clock import paused
from companion.rules.games.poker_night.state import Bank, State
from companion.rules.poker.pots import apportion

ACTIONS = ("rebuy", "cash-out", "finish", "stacks", "share", "play-on")


def prompts(state: State, bank: Bank, seat: Seat) -> Iterator[Prompt]:
    if bank.counting:
        yield _stacks_prompt(state, bank)
        total = sum(bank.stacks.values())
        if bank.stacks.keys() == set(bank.holders) and total not in (0, bank.in_play):
            question = (
                "Scale the stacks that were sent so that the chips add up, and end the night?"
            )
            yield Prompt("share", "Share the difference", minor=True, confirm=question)
    chips = Number("chips", "Chips", 1, default=state.buy_in)
    who = Choice("player", "Who", seat_options(state.players), None if seat is None else str(seat))
    yield Prompt("rebuy", "Rebuy", (who, chips), minor=True, personal=True)
    fields = who, Number("chips", "Chips"), Toggle("leaves", "Stops playing", True)
    yield Prompt("cash-out", "Cash out", fields, minor=True, personal=True)
    if bank.counting:
        yield Prompt("play-on", "Play on", minor=True)
    else:
        yield Prompt("finish", "End the night", minor=True)


def _stacks_prompt(state: State, bank: Bank) -> Prompt:
    """Each player sends their own. A recount shows them all, to be put right."""
    fields = tuple(
        Number(f"stack-{s}", state.players[s], default=bank.stacks.get(s), optional=True, blank="…")
        for s in bank.holders
    )
    parts = () if bank.stacks else tuple(Part(f"stack-{s}", (s,)) for s in bank.holders)
    label, subject = "Count again" if bank.stacks else "Count the stacks", f"count {bank.counts}"
    return Prompt("stacks", label, fields, submit="Settle up", subject=subject, parts=parts)


def apply(state: State, bank: Bank, move: Move) -> tuple[State, Outcome]:
    match move.action:
        case "rebuy":
            return _rebuy(state, bank, move.number("player"), move.number("chips"))
        case "cash-out":
            return _cash_out(state, bank, move)
        case "finish":
            counts = max(bank.counts + 1, round(move.time * 1000))
            running = state.clock is not None and state.clock.since is not None
            bank = replace(bank, counting=True, stopped_clock=running, counts=counts, stacks={})
            clock = state.clock and paused(state.clock, move.time)
            return replace(state, bank=bank, clock=clock), Outcome("Time to count the stacks")
        case "play-on":
            state, text = replace(state, bank=replace(bank, counting=False)), "Play goes on"
            if state.clock and bank.stopped_clock:
                state = replace(state, clock=replace(state.clock, since=move.time))
                text += ", and the clock runs again"
            return state, Outcome(text)
        case "share":
            stacks = [bank.stacks.get(seat, 0) for seat in bank.holders]
            scaled = apportion(bank.in_play, stacks, sum(stacks))
            note = f"The difference of {abs(sum(stacks) - bank.in_play)} is shared by stack. "
            return _end(state, bank, dict(zip(bank.holders, scaled, strict=True)), note)
    return _count(state, bank, move)


def _added(chips: tuple[int, ...], more: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(each + more.get(seat, 0) for seat, each in enumerate(chips))


def _rebuy(state: State, bank: Bank, seat: int, chips: int) -> tuple[State, Outcome]:
    """A player who had cashed out is dealt in again."""
    away = {at: why for at, why in state.away.items() if at != seat or seat not in bank.gone}
    gone = tuple(at for at in bank.gone if at != seat)
    bank = replace(bank, bought=_added(bank.bought, {seat: chips}), gone=gone)
    text = f"{state.players[seat]} buys {counted(chips, 'more chip')}"
    return replace(state, bank=bank, away=away), Outcome(text)


def _cash_out(state: State, bank: Bank, move: Move) -> tuple[State, Outcome]:
    seat, chips = move.number("player"), move.number("chips")
    if seat in bank.gone:
        raise IllegalMoveError(f"{state.players[seat]} has cashed out already.")
    if chips > bank.in_play:
        raise IllegalMoveError(f"Only {counted(bank.in_play, 'chip')} can be on the table.")
    bank = replace(bank, cashed=_added(bank.cashed, {seat: chips}))
    text = f"{state.players[seat]} cashes out {counted(chips, 'chip')}"
    if not move.flag("leaves"):
        return replace(state, bank=bank), Outcome(f"{text}, and plays on")
    if len(set(state.dealt_in) - {seat}) < 2:
        raise IllegalMoveError("Too few players would be left. End the night instead.")
    stacks = {at: stack for at, stack in bank.stacks.items() if at != seat}
    bank = replace(bank, gone=(*bank.gone, seat), stacks=stacks)
    state = replace(state, bank=bank, away={**state.away, seat: "left"})
    button = state.after(seat) if state.button == seat else state.button
    return replace(state, button=button), Outcome(text)


def _count(state: State, bank: Bank, move: Move) -> tuple[State, Outcome]:
    stacks = {}
    for seat in bank.holders:
        given = move.optional_number(f"stack-{seat}")
        if (chips := bank.stacks.get(seat) if given is None else given) is None:
            raise IllegalMoveError(f"{state.players[seat]}'s stack is missing. Enter 0 for none.")
        stacks[seat] = chips
    if not (over := sum(stacks.values()) - bank.in_play):
        return _end(state, bank, stacks)
    headline = f"{counted(abs(over), 'chip')} too {'many' if over > 0 else 'few'}"
    detail = f"The stacks add up to {sum(stacks.values())}, and {bank.in_play} were in play. "
    detail += (
        "Count again, or enter a " + ("rebuy" if over > 0 else "cash-out") + " that was missed."
    )
    state = replace(state, bank=replace(bank, stacks=stacks, counts=bank.counts + 1))
    return state, Outcome(f"The chips do not add up: {headline}", Banner(headline, detail, "warn"))


def _end(
    state: State, bank: Bank, stacks: Mapping[int, int], note: str = ""
) -> tuple[State, Outcome]:
    bank = replace(bank, cashed=_added(bank.cashed, stacks), stacks={})
    net = tuple(cashed - bought for cashed, bought in zip(bank.cashed, bank.bought, strict=True))
    state = replace(state, bank=bank, net=net, finished=True)
    return state, Outcome(f"The night is over. {note}{settlement.in_words(state)}")
