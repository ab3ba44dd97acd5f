"""What the table sees of Bluff and High Hand, and how they end."""

from __future__ import annotations

from companion.rules.engine.display import Block, Counter, Player, Players, Row, Text
from companion.rules.engine.game import Result, View
from companion.rules.games._claims import claim_faces
from companion.rules.games.calling.hands import hands_made
from companion.rules.games.calling.state import Rules, State


def view(rules: Rules, state: State) -> View:
    cards, short = rules.deal(state)
    names, blocks = state.players, list[Block]()
    if result := result_of(state):
        return View(result.text, blocks=(_scoreboard(rules, state, None),))
    if claim := state.last_claim:
        label = f"{names[state.claimant]} claims {claim}"
        blocks.append(Row(label, claim_faces(claim), note=f"among {sum(cards)} cards"))
    blocks += shown_hands(rules, state)
    if short:
        warning = (
            f"This deal needs {sum(cards) + short} cards and the deck has {sum(cards)}, "
            "so some hands are dealt short, as shown."
        )
        blocks.append(Text(warning, "warn"))
    blocks.append(_scoreboard(rules, state, cards))
    if state.challenger is not None:
        status = f"{names[state.challenger]} challenges: turn up all {sum(cards)} cards"
        return View(status, (state.challenger,), tuple(blocks))
    if state.shown and not state.claim:
        return View("The cards are up: who lost?", blocks=tuple(blocks))
    status = f"{names[state.turn]} deals {sum(cards)} cards and calls first"
    if state.claim:
        status = f"{names[state.turn]} raises or challenges"
    return View(status, (state.turn,), tuple(blocks))


def shown_hands(rules: Rules, state: State) -> tuple[Block, ...]:
    if not state.shown:
        return ()
    dealt = sum(rules.deal(state)[0])
    return hands_made(rules.ladder(state), state.shown, dealt, rules.jokers(state)[1])


def _scoreboard(rules: Rules, state: State, cards: list[int] | None) -> Players:
    players = []
    for seat, name in enumerate(state.players):
        counters = [Counter("Chips", state.chips[seat], "chips", rules.most_chips)]
        note = ""
        if cards and cards[seat]:
            counters.append(Counter("Cards", cards[seat], "cards"))
            if seat in state.out:
                note = "Out, but still dealt"
            elif state.chips[seat] == rules.most_chips:
                note = "Out on the next loss"
            elif seat == state.dealer:
                note = "Dealer"
        players.append(Player(seat, name, tuple(counters), note, out=seat in state.out))
    return Players(tuple(players))


def result_of(state: State) -> Result | None:
    if len(state.still_in) > 1:
        return None
    absent = tuple(sorted(state.away.keys() - state.out))
    return Result(f"{state.players[state.still_in[0]]} wins", state.still_in, absent=absent)
