"""A poker night, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.rules.engine.game import About, Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games.poker_night import bank, clock, moves, open_play
from companion.rules.games.poker_night.prompts import prompts
from companion.rules.games.poker_night.roster import PokerRoster
from companion.rules.games.poker_night.sampling import sample
from companion.rules.games.poker_night.settlement import result_of
from companion.rules.games.poker_night.state import Bank, State
from companion.rules.games.poker_night.view import view
from companion.rules.poker.blinds import BlindClock, structure
from companion.rules.poker.money import parse_price


class PokerNight(Game[State]):
    """`only` is the variant. With a bank, the table may change it all the same."""

    state_type = State
    roster = PokerRoster()
    timed = True

    def __init__(self, about: About, only: str | None = None) -> None:
        self.about, self.only = about, only

    def start(self, players: tuple[str, ...], options: Options) -> State:
        nothing, buy_in = (0,) * len(players), options.get("buy-in", 1000)
        price, currency = parse_price(options.get("price", ""))
        own = {name: options[name] for name in ("scrotum", "empty_is_dead") if name in options}
        state = State(players, nothing, buy_in=buy_in, price=price, currency=currency, **own)
        if (blinds := options.get("blinds", "none")) != "none":
            state = replace(state, clock=BlindClock(structure(blinds, buy_in)))
        first = self.only or options.get("variant")
        if options.get("ledger") == "buy-ins":
            game = state.dealable(first or state.game).id
            return replace(state, bank=Bank((buy_in,) * len(players), nothing), game=game)
        return moves.deal_hand(state, first)[0] if first else state

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        if state.bank is None:
            return [*prompts(state, self.only), *clock.prompts(state.clock)]
        ledger = bank.prompts(state, state.bank, seat)
        if state.bank.counting:
            return list(ledger)
        offers = [*open_play.prompts(state), *ledger, *clock.prompts(state.clock)]
        return sorted(offers, key=lambda p: p.action in ("game", "button", "levels", "finish"))

    def why_not(self, state: State, move: Move) -> str:
        if state.hand and move.action in ("deal", "finish"):
            return "A hand is being played: finish it first, or call a misdeal."
        if state.hand and move.action == "showdown":
            return "Before the showdown, end the betting and enter what each player put in."
        if move.action == "show" and state.covered:
            return "The camera is covered until the table says that the cards are up."
        return super().why_not(state, move)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action in clock.ACTIONS:
            return clock.apply(state, move)
        if state.bank is None:
            return moves.apply(state, move, self.only)
        if move.action in bank.ACTIONS:
            return bank.apply(state, state.bank, move)
        return open_play.apply(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state, self.only, seat)

    def may_watch(self, state: State, seat: Seat) -> bool:
        """Anyone may be looking at any screen, so nobody sees exposed cards through the camera."""
        return not state.covered

    def result(self, state: State) -> Result | None:
        return result_of(state) if state.finished else None

    def heeds(self, option: str, options: Options) -> bool:
        plain = options.get("ledger") == "hands" and not options.get("price")
        return option != "variant" and not (plain and option in ("buy-in", "price"))

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        return sample(state, prompt, random)
