"""What the table sees of a poker night."""

from __future__ import annotations

from msgspec.structs import replace

from companion.rules.engine.display import Block, Counter, Group, Keys, Player, Players, Text
from companion.rules.engine.game import SCREEN, Seat, View
from companion.rules.games.poker_night import clock, open_play, report, settlement
from companion.rules.games.poker_night.about import guide, layout
from companion.rules.games.poker_night.reading import stakes_of
from companion.rules.games.poker_night.state import Bank, State
from companion.rules.poker.money import show_money
from companion.rules.poker.variants import VARIANTS


def view(state: State, only: str | None, seat: Seat) -> View:
    if state.finished:
        blocks = settlement.who_pays(state), _ledger(state), *settlement.accounts(state)
        return View(settlement.result_of(state).text, blocks=blocks)
    if state.bank and state.bank.counting:
        return View(f"Count the stacks: {state.bank.in_play} are in play", blocks=(_ledger(state),))
    own = _open_play(state) if state.bank else _by_hand(state, only)
    blocks = *clock.face(state), *own.blocks, *(clock.schedule(state.clock) * (seat != SCREEN))
    keys = (*(open_play.keys(state) if state.bank else ()), *clock.keys(state.clock))
    return replace(own, blocks=blocks, keys=(Keys("", keys),) if keys and seat != SCREEN else ())


def _open_play(state: State) -> View:
    variant = state.variant(state.game)
    how = Group(f"How to deal {variant.name}", (layout(variant), guide(variant)), folded=True)
    notes = [Text("The camera is covered until the cards are up.", "warn")] * state.covered
    notes += [Text("Tap Next hand before you deal again.", "warn")] * state.turned_up
    return View(variant.name, blocks=(*notes, _ledger(state), how))


def _by_hand(state: State, only: str | None) -> View:
    names, hand = state.players, state.hand
    if hand is None:
        deed = "deals next" if only else "picks the game and deals"
        return View(f"{names[state.button]} {deed}", (state.button,), (_ledger(state),))
    variant = state.variant(hand.variant)
    blocks: tuple[Block, ...]
    if hand.phase == "streets":
        street = variant.streets[hand.street]
        status = f"{variant.name}: the {street.name}"
        whole = Group("The whole hand", (guide(variant, hand.street),), folded=True)
        blocks = (Text(street.guide), layout(variant, hand.street), whole, _ledger(state))
    elif hand.phase == "pot":
        status, blocks = f"{variant.name}: count the pot", ()
    else:
        status, stakes = f"{variant.name}: showdown", stakes_of(state, hand, range(len(names)))
        plain = len(stakes.pots) == 1 and not any(stakes.returned)
        pots = () if plain else (report.pots_grid(names, stakes),)
        blocks = (Text(variant.showdown), *pots, *report.put_in_grid(names, hand.put_in))
    return View(status, (state.button,), blocks)


def _ledger(state: State) -> Players:
    hand, players = state.hand, []
    cents = settlement.result_of(state).cents if state.finished else ()
    for seat, name in enumerate(state.players):
        counters = [Counter("Net", state.net[seat])]
        if state.bank and not state.finished:
            counters = _account(state.bank, seat)
        if hand and seat in state.still_in(hand) and VARIANTS[hand.variant].passes_folds:
            counters.append(Counter("Cards", hand.held[seat], "cards"))
        note = (
            show_money(cents[seat], state.currency, signed=True) if cents else _place(state, seat)
        )
        players.append(Player(seat, name, tuple(counters), note))
    return Players(tuple(players))


def _account(bank: Bank, seat: int) -> list[Counter]:
    out = [Counter("Cashed out", bank.cashed[seat])] * bool(bank.cashed[seat] or seat in bank.gone)
    return [Counter("Bought in", bank.bought[seat]), *out]


def _place(state: State, seat: int) -> str:
    if state.hand and seat in state.hand.folded:
        return "Folded"
    if state.finished or (state.bank and state.bank.counting):
        return ""
    places = [("Button", state.button)]
    if state.clock or state.bank:
        places += zip(("Small blind", "Big blind"), state.blinds, strict=True)
    return ", ".join(word for word, at in places if at == seat)
