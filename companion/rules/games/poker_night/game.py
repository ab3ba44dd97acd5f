"""The course of a hand: the streets, what was put in, the showdown, and the ledger."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.rules.engine.display import Banner, Block, Counter, Group, Player, Players, Text
from companion.rules.engine.game import About, Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import (
    Choice,
    Field,
    Number,
    Option,
    Prompt,
    Several,
    Value,
    seat_options,
)
from companion.rules.engine.words import counted, listed
from companion.rules.games.poker_night import report
from companion.rules.games.poker_night.boxes import guide, layout
from companion.rules.games.poker_night.reading import Reading
from companion.rules.games.poker_night.state import Hand, State
from companion.rules.poker.pots import build_pots
from companion.rules.poker.variants import VARIANTS

_PUT_IN_HINT = (
    "Count the whole hand, blinds and antes too. Leave a player blank who called the highest "
    "amount, or who folded without betting."
)


class PokerNight(Game[State]):
    state_type = State

    def __init__(self, about: About, only: str | None = None) -> None:
        self.about, self.only = about, only

    def start(self, players: tuple[str, ...], options: Options) -> State:
        state = State(players, (0,) * len(players), **options)
        return _deal(state, self.only)[0] if self.only else state

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        hand = state.hand
        if hand is None:
            finish = Prompt("finish", "End the night and settle up", minor=True)
            return [self._deal_prompt(state), finish]
        variant = state.variant(hand.variant)
        seats = seat_options(state.players, state.still_in(hand))
        fold = Prompt("fold", "Fold", (Choice("player", "Who folds?", seats),), minor=True)
        folds = [fold] if len(seats) > 1 else []
        void = Prompt("void", "Misdeal", minor=True)
        if hand.phase == "showdown":
            fields = Reading(state, hand).fields
            muck = replace(fold, label="Muck a hand")
            return [Prompt("showdown", "Showdown", fields, submit="Judge"), muck, void]
        if hand.phase == "pot":
            return [_pot_prompt(state, hand), *(folds if variant.passes_folds else ()), void]
        later = variant.streets[hand.street + 1 :]
        onward = [Prompt("street", f"Deal the {street.name}") for street in later[:1]]
        return [*onward, Prompt("close", "Count the pot", minor=bool(later)), *folds, void]

    def _deal_prompt(self, state: State) -> Prompt:
        if self.only:
            return Prompt("deal", "Deal the next hand")
        options = []
        for variant in map(state.variant, VARIANTS):
            crowded = len(state.players) > variant.most_players
            hint = f"Up to {variant.most_players} players" if crowded else ""
            options.append(Option(variant.id, variant.name, hint=hint, disabled=crowded))
        return Prompt("deal", "Pick the game", (Choice("variant", "Variant", tuple(options)),))

    def why_not(self, state: State, move: Move) -> str:
        if state.hand and move.action in ("deal", "finish"):
            return "A hand is being played: finish it first, or call a misdeal."
        if state.hand and move.action == "showdown":
            return "Before the showdown, end the betting and enter what each player put in."
        return super().why_not(state, move)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        hand = state.hand
        if move.action == "finish":
            return replace(state, finished=True), Outcome("The night is over")
        if hand is None:
            return _deal(state, self.only or move.text("variant"))
        match move.action:
            case "void":
                return replace(state, hand=None), Outcome("Misdeal: all bets go back")
            case "street":
                street = state.variant(hand.variant).streets[hand.street + 1]
                hand, text = (
                    replace(hand, street=hand.street + 1),
                    f"{state.players[state.button]} deals the {street.name}",
                )
            case "close":
                hand, text = replace(hand, phase="pot"), "The betting is over"
            case "fold":
                hand, text = _fold(state, hand, move.number("player"))
            case "pot":
                hand, text = _count_pot(state, hand, move)
            case _:
                deal, showdown = Reading(state, hand).rule(move)
                stakes = build_pots(hand.put_in, state.still_in(hand))
                variant = state.variant(hand.variant)
                outcome = report.showdown_outcome(state.played + 1, variant, deal, stakes, showdown)
                return _pay(state, hand, showdown.payouts), outcome
        if hand.phase == "showdown" and len(state.still_in(hand)) == 1:
            return _pay_last_player(state, hand)
        return replace(state, hand=hand), Outcome(text)

    def view(self, state: State, seat: Seat) -> View:
        names, hand = state.players, state.hand
        dealer = names[state.button]
        if result := self.result(state):
            return View(result.text, blocks=(report.who_pays(names, state.net), _ledger(state)))
        if hand is None:
            status = f"{dealer} deals next" if self.only else f"{dealer} picks the game and deals"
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

    def may_watch(self, state: State, seat: Seat) -> bool:
        """Anyone may be looking at any screen, so nobody sees exposed cards through the camera."""
        hand = state.hand
        return hand is None or hand.phase == "showdown" or not VARIANTS[hand.variant].exposed

    def result(self, state: State) -> Result | None:
        if not state.finished:
            return None
        most = max(state.net)
        if not most:
            return Result("Everyone ends level", scores=state.net)
        best = tuple(seat for seat, net in enumerate(state.net) if net == most)
        ends = "ends" if len(best) == 1 else "end"
        text = f"{listed(state.players[seat] for seat in best)} {ends} {counted(most, 'chip')} up"
        return Result(text, best, scores=state.net)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """A pot as a table might build it: most call, and now and then one is all in for less."""
        if prompt.action != "pot" or state.hand is None:
            return None
        bet = random.randint(2, 40)
        values: dict[str, Value] = {
            f"put-{seat}": random.choice([bet, bet, random.randint(1, bet)])
            for seat in range(len(state.players))
        }
        values[f"put-{random.choice(state.still_in(state.hand))}"] = bet
        return Move("pot", values=values)


def _deal(state: State, name: str) -> tuple[State, Outcome]:
    variant, count = state.variant(name), len(state.players)
    if count > variant.most_players:
        raise IllegalMoveError(
            f"One deck serves up to {variant.most_players} players of {variant.name}, not {count}."
        )
    text = f"{state.players[state.button]} deals {variant.name}"
    return replace(state, hand=Hand(name, (variant.hole,) * count)), Outcome(text)


def _fold(state: State, hand: Hand, seat: int) -> tuple[Hand, str]:
    names = state.players
    hand = replace(hand, folded=(*hand.folded, seat))
    others = sorted(state.still_in(hand), key=lambda other: (other - seat) % len(names))
    if hand.phase == "showdown":
        build_pots(hand.put_in, others)  # refuses to leave a side pot with nobody in it
        return hand, f"{names[seat]} mucks"
    text = f"{names[seat]} folds"
    if len(others) == 1:
        return replace(hand, phase="pot"), text
    if state.variant(hand.variant).passes_folds:
        held = list(hand.held)
        for card in range(held[seat]):
            held[others[card % len(others)]] += 1
        held[seat] = 0
        passed = [
            f"{held[s] - hand.held[s]} to {names[s]}" for s in others if held[s] > hand.held[s]
        ]
        return replace(hand, held=tuple(held)), f"{text}: deal {listed(passed)}"
    return hand, text


def _pot_prompt(state: State, hand: Hand) -> Prompt:
    seats = state.still_in(hand)
    fields: list[Field] = [
        Number(
            f"put-{seat}", name, optional=True, hint="" if seat in seats else "Folded", blank="…"
        )
        for seat, name in enumerate(state.players)
    ]
    # Where folded hands are dealt out, the order of the folds matters, so each is a move.
    if len(seats) > 1 and not state.variant(hand.variant).passes_folds:
        fields.append(Several("folded", "Who folded?", seat_options(state.players, seats)))
    return Prompt("pot", "What did each put in?", tuple(fields), submit="Next", hint=_PUT_IN_HINT)


def _count_pot(state: State, hand: Hand, move: Move) -> tuple[Hand, str]:
    hand = replace(hand, folded=(*hand.folded, *map(int, move.picked("folded"))))
    seats = state.still_in(hand)
    if not seats:
        raise IllegalMoveError("Not everyone can fold: the last player in takes the pot.")
    entered = [move.optional_number(f"put-{seat}") for seat in range(len(state.players))]
    highest = max(chips or 0 for chips in entered)
    put_in = tuple(
        (highest if seat in seats else 0) if chips is None else chips
        for seat, chips in enumerate(entered)
    )
    for seat in seats:
        if highest and not put_in[seat] and len(seats) > 1:
            raise IllegalMoveError(
                f"{state.players[seat]} put in nothing, so cannot still be in. Mark them as folded."
            )
    build_pots(put_in, seats)
    text = f"The pot is {counted(sum(put_in), 'chip')}" if highest else "No chips are counted"
    return replace(hand, put_in=put_in, phase="showdown"), text


def _pay_last_player(state: State, hand: Hand) -> tuple[State, Outcome]:
    [seat] = state.still_in(hand)
    stakes = build_pots(hand.put_in, [seat])
    payouts = list(stakes.returned)
    payouts[seat] += stakes.pots[0].chips
    headline = f"{state.players[seat]} wins {stakes.pots[0].chips or ''}".rstrip()
    text = f"Hand {state.played + 1}, {VARIANTS[hand.variant].name}: {headline}, uncontested"
    evidence = (report.pots_grid(state.players, stakes),) if any(stakes.returned) else ()
    banner = Banner(headline, "Everyone else folded.", "good")
    return _pay(state, hand, payouts), Outcome(text, banner, evidence)


def _pay(state: State, hand: Hand, payouts: Sequence[int]) -> State:
    net = (a + won - put for a, won, put in zip(state.net, payouts, hand.put_in, strict=True))
    button = (state.button + 1) % len(state.players)
    return replace(state, net=tuple(net), hand=None, button=button, played=state.played + 1)


def _ledger(state: State) -> Players:
    hand, players = state.hand, []
    for seat, name in enumerate(state.players):
        counters = [Counter("Net", state.net[seat])]
        folded = hand is not None and seat in hand.folded
        if hand and not folded and VARIANTS[hand.variant].passes_folds:
            counters.append(Counter("Cards", hand.held[seat], "cards"))
        on_button = seat == state.button and not state.finished
        note = "Folded" if folded else "Button" if on_button else ""
        players.append(Player(seat, name, tuple(counters), note))
    return Players(tuple(players))
