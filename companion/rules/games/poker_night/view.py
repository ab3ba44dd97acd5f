"""What the table sees of a poker night, and how it ends."""

from __future__ import annotations

from companion.rules.engine.display import Block, Counter, Group, Player, Players, Text
from companion.rules.engine.game import Result, View
from companion.rules.engine.words import counted, listed
from companion.rules.games.poker_night import report
from companion.rules.games.poker_night.about import guide, layout
from companion.rules.games.poker_night.state import State
from companion.rules.poker.pots import build_pots
from companion.rules.poker.variants import VARIANTS


def view(state: State, only: str | None) -> View:
    names, hand = state.players, state.hand
    dealer = names[state.button]
    if result := result_of(state):
        return View(result.text, blocks=(report.who_pays(names, state.net), _ledger(state)))
    if hand is None:
        status = f"{dealer} deals next" if only else f"{dealer} picks the game and deals"
        return View(status, (state.button,), (_ledger(state),))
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
        status = f"{variant.name}: showdown"
        stakes = build_pots(hand.put_in, state.still_in(hand))
        plain = len(stakes.pots) == 1 and not any(stakes.returned)
        pots = () if plain else (report.pots_grid(names, stakes),)
        blocks = (Text(variant.showdown), *pots)
    return View(status, (state.button,), blocks)


def result_of(state: State) -> Result | None:
    if not state.finished:
        return None
    most = max(state.net)
    if not most:
        return Result("Everyone ends level", scores=state.net)
    best = tuple(seat for seat, net in enumerate(state.net) if net == most)
    ends = "ends" if len(best) == 1 else "end"
    text = f"{listed(state.players[seat] for seat in best)} {ends} {counted(most, 'chip')} up"
    up = tuple(seat for seat, net in enumerate(state.net) if net > 0)
    down = tuple(seat for seat, net in enumerate(state.net) if net < 0)
    return Result(text, up, down, state.net)


def _ledger(state: State) -> Players:
    hand, players = state.hand, []
    for seat, name in enumerate(state.players):
        counters = [Counter("Net", state.net[seat])]
        folded = hand is not None and seat in hand.folded
        if hand and seat in state.still_in(hand) and VARIANTS[hand.variant].passes_folds:
            counters.append(Counter("Cards", hand.held[seat], "cards"))
        on_button = seat == state.button and not state.finished
        note = "Folded" if folded else "Button" if on_button else ""
        players.append(Player(seat, name, tuple(counters), note))
    return Players(tuple(players))
