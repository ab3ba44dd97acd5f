"""Bluff and High Hand: claim a poker hand among all dealt cards, until someone challenges."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import DECK
from companion.rules.engine.display import Banner, Block, Counter, Player, Players, Row, Text
from companion.rules.engine.game import About, Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import (
    CARD_LABELS,
    Choice,
    Field,
    Option,
    Pieces,
    Prompt,
    Value,
    Zone,
    seat_options,
)
from companion.rules.games import calling_rules
from companion.rules.games.claim_screens import (
    TABLE,
    claim_choice,
    claim_evidence,
    claim_faces,
    rule_on,
)
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import Claim, Ladder, bluff_ladder, high_hand_ladder
from companion.rules.poker.odds import chance, spoken_chance

_PLAIN_JOKERS = 2


class State(Struct, frozen=True):
    players: tuple[str, ...]
    chips: tuple[int, ...]
    out: tuple[int, ...] = ()
    """The seats that are out, in the order in which they went."""
    round: int = 1
    dealer: int = 0
    claim: str | None = None
    claimant: int = 0
    challenger: int | None = None
    pair_or_better: bool = False
    flush_below_set: bool = False
    face_up: bool = False
    odds: bool = False

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.out)

    @property
    def last_claim(self) -> Claim | None:
        return parse_claim(self.claim) if self.claim else None

    @property
    def turn(self) -> int:
        return self.after(self.claimant) if self.claim else self.dealer

    def after(self, seat: int) -> int:
        """The next player still in."""
        return next((other for other in self.still_in if other > seat), self.still_in[0])


@dataclass(frozen=True, kw_only=True)
class Calling(Game[State]):
    about: About
    ladder: Callable[[State], Ladder]
    public_jokers: int
    first_chips: int
    most_chips: int
    extra_cards: int
    """Cards dealt on top of one for each chip."""
    deals_to_out: bool
    anyone_challenges: bool
    state_type: type[State] = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, (self.first_chips,) * len(players), **options)

    def jokers(self, state: State) -> tuple[int, int]:
        """How many are shuffled in, and how many lie face up."""
        standing = self.public_jokers if state.face_up else 0
        return _PLAIN_JOKERS + self.public_jokers - standing, standing

    def deal(self, state: State) -> tuple[list[int], int]:
        """Each seat's number of cards, and by how many the deck falls short of the full deal."""
        seats = range(len(state.players))
        cards = [
            0 if seat in state.out and not self.deals_to_out else chips + self.extra_cards
            for seat, chips in enumerate(state.chips)
        ]
        short = max(0, sum(cards) - len(DECK) - self.jokers(state)[0])
        for _ in range(short):
            seat = max(
                (seat for seat in seats if cards[seat]),
                key=lambda s: (s in state.out, cards[s], (s - state.dealer - 1) % len(seats)),
            )
            cards[seat] -= 1
        return cards, short

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        if state.challenger is not None:
            return [self._reveal_prompt(state)]
        name = state.players[state.turn]
        raises = claim_choice(self.ladder(state), state.last_claim)
        prompts = []
        if raises.options or not state.claim:
            label = "Raise" if state.claim else "Claim"
            rule = f"Claims go round in turn, and it is {name}'s turn."
            prompts.append(Prompt("claim", label, (raises,), (state.turn,), rule=rule))
        if state.claim:
            prompts.append(self._challenge_prompt(state, seat))
        if raises.options:
            prompts.append(self._aloud_prompt(state))
        if state.claim and self.anyone_challenges and seat is not None and len(state.still_in) > 2:
            prompts.append(self._other_challenger_prompt(state, seat))
        return prompts

    def _challenge_prompt(self, state: State, seat: Seat) -> Prompt:
        if not self.anyone_challenges:
            rule = f"Only {state.players[state.turn]}, whose turn it is, may challenge."
            return Prompt("challenge", "Challenge", seats=(state.turn,), rule=rule)
        others = tuple(other for other in state.still_in if other != state.claimant)
        fields: tuple[Field, ...] = ()
        if seat is None and len(others) > 1:
            fields = (Choice("challenger", "Who challenges?", seat_options(state.players, others)),)
        rule = "Only a player who is still in may challenge, and not their own claim."
        return Prompt("challenge", "Challenge", fields, others, rule=rule)

    def _other_challenger_prompt(self, state: State, seat: int) -> Prompt:
        """A seated phone challenges as its own player, and the challenger may have no phone."""
        others = [other for other in state.still_in if other not in (seat, state.claimant)]
        who = Choice("challenger", "Who challenges?", seat_options(state.players, others))
        return Prompt("challenge-for", "Someone else challenges", (who,), minor=True)

    def _aloud_prompt(self, state: State) -> Prompt:
        names, seats = state.players, state.still_in
        fields: list[Field] = [claim_choice(self.ladder(state), state.last_claim, "The claim")]
        if self.anyone_challenges:
            fields.append(Choice("claimant", "Who made it?", seat_options(names, seats)))
            fields.append(Choice("challenger", "Who challenged?", seat_options(names, seats)))
        else:
            pairs = (
                Option(str(s), names[s], hint=f"{names[state.after(s)]} challenged") for s in seats
            )
            fields.append(Choice("claimant", "Who made it?", tuple(pairs)))
        label = "We called aloud"
        return Prompt(
            "aloud", label, tuple(fields), submit="Turn up the cards", minor=True, habit=True
        )

    def _reveal_prompt(self, state: State) -> Prompt:
        jokers, standing = self.jokers(state)
        dealt = sum(self.deal(state)[0])
        zone = Zone(TABLE, "All the cards", dealt, known=("JOKER",) * standing)
        hint = "By hand, only the cards that matter to the claim need tapping in."
        if standing:
            hint += " Face-up public jokers are counted already."
        labels = (*CARD_LABELS, *["JOKER"] * jokers)
        cards = Pieces("cards", "Turn up all the cards", "cards", (zone,), labels, hint=hint)
        return Prompt("reveal", "Turn up all the cards", (cards,), submit="Judge")

    def why_not(self, state: State, move: Move) -> str:
        if move.action in ("claim", "challenge", "aloud") and state.challenger is not None:
            return "The claim has been challenged: turn up the cards."
        if move.action in ("claim", "aloud"):
            return f"No claim is higher than {state.claim}, so it must be challenged."
        if move.action == "challenge":
            return "There is no claim to challenge yet."
        if move.action == "reveal":
            return "Cards are turned up only after a challenge."
        return super().why_not(state, move)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        if move.action == "reveal":
            return self._reveal(state, move)
        if move.action in ("claim", "aloud"):
            claim = parse_claim(move.text("claim"))
            self.ladder(state).check(claim, state.last_claim)
            claimant = state.turn if move.action == "claim" else move.number("claimant")
            state = replace(state, claim=str(claim), claimant=claimant)
            if move.action == "claim":
                return state, Outcome(f"{state.players[claimant]} claims {claim}")
        if "challenger" in move.values:
            challenger = move.number("challenger")
        else:
            challenger = state.turn if move.action == "aloud" or move.seat is None else move.seat
        if challenger == state.claimant:
            raise IllegalMoveError("Nobody may challenge their own claim.")
        names = state.players
        text = f"{names[challenger]} challenges {names[state.claimant]}'s {state.claim}"
        return replace(state, challenger=challenger), Outcome(text)

    def _reveal(self, state: State, move: Move) -> tuple[State, Outcome]:
        claim, dealt = state.last_claim, sum(self.deal(state)[0])
        assert claim is not None and state.challenger is not None
        verdict = rule_on(claim, move, dealt, *self.jokers(state))
        loser = state.challenger if verdict.made else state.claimant
        chips, name = list(state.chips), state.players[loser]
        after = replace(state, claim=None, claimant=0, challenger=None, round=state.round + 1)
        if chips[loser] >= self.most_chips:
            after = replace(after, out=(*state.out, loser))
            after, fate = replace(after, dealer=after.after(loser)), f"{name} is out"
        else:
            chips[loser] += 1
            after, fate = replace(after, chips=tuple(chips), dealer=loser), f"{name} takes a chip"
        evidence = claim_evidence(verdict, move.labels(TABLE))
        if state.odds:
            odds = spoken_chance(chance(claim, dealt, *self.jokers(state)))
            evidence += (Text(f"With {dealt} cards dealt, the chance of this claim was {odds}."),)
        found = "is there" if verdict.made else "is not there"
        whose = f"{state.players[state.claimant]}'s {claim} {found}"
        banner = Banner(fate, f"{whose}.", "good" if verdict.made else "bad")
        return after, Outcome(f"Round {state.round}: {whose}. {fate}", banner, evidence)

    def view(self, state: State, seat: Seat) -> View:
        cards, short = self.deal(state)
        names, blocks = state.players, list[Block]()
        if result := self.result(state):
            return View(result.text, blocks=(self._scoreboard(state, None),))
        if claim := state.last_claim:
            label = f"{names[state.claimant]}'s claim"
            blocks.append(Row(label, claim_faces(claim), note=f"among {sum(cards)} cards"))
        if short:
            warning = (
                f"This deal needs {sum(cards) + short} cards and the deck has {sum(cards)}, "
                "so some hands are dealt short, as shown."
            )
            blocks.append(Text(warning, "warn"))
        blocks.append(self._scoreboard(state, cards))
        if state.challenger is not None:
            status = f"{names[state.challenger]} challenges: turn up all {sum(cards)} cards"
            return View(status, (state.challenger,), tuple(blocks))
        status = f"{names[state.turn]} deals {sum(cards)} cards and calls first"
        if state.claim:
            status = f"{names[state.turn]} raises or challenges"
        return View(status, (state.turn,), tuple(blocks))

    def _scoreboard(self, state: State, cards: list[int] | None) -> Players:
        players = []
        for seat, name in enumerate(state.players):
            counters = [Counter("Chips", state.chips[seat], "chips", self.most_chips)]
            note = ""
            if cards and cards[seat]:
                counters.append(Counter("Cards", cards[seat], "cards"))
                if seat in state.out:
                    note = "Out, but still dealt"
                elif state.chips[seat] == self.most_chips:
                    note = "Out on the next loss"
                elif seat == state.dealer:
                    note = "Dealer"
            players.append(Player(seat, name, tuple(counters), note, out=seat in state.out))
        return Players(tuple(players))

    def result(self, state: State) -> Result | None:
        if len(state.still_in) > 1:
            return None
        return Result(f"{state.players[state.still_in[0]]} wins", state.still_in)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """Claims that people might make: small raises, to hands that have a fair chance."""
        if prompt.action not in ("claim", "aloud"):
            return None
        raises = self.ladder(state).raises(state.last_claim)
        dealt = sum(self.deal(state)[0])
        claim = random.choice(raises[: 3 * dealt])
        claimant, challenger = random.sample(state.still_in, 2)
        values: dict[str, Value] = {"claimant": str(claimant), "challenger": str(challenger)}
        return Move(prompt.action, values={"claim": str(claim), **values})


BLUFF = Calling(
    about=calling_rules.BLUFF,
    ladder=lambda state: bluff_ladder(not state.pair_or_better, not state.flush_below_set),
    public_jokers=1,
    first_chips=2,
    most_chips=8,
    extra_cards=0,
    deals_to_out=True,
    anyone_challenges=False,
)
HIGH_HAND = Calling(
    about=calling_rules.HIGH_HAND,
    ladder=lambda state: high_hand_ladder(),
    public_jokers=2,
    first_chips=0,
    most_chips=4,
    extra_cards=4,
    deals_to_out=False,
    anyone_challenges=True,
)
GAMES = (BLUFF, HIGH_HAND)
