"""The moves on offer to a seat: for dice, for a roll that has been made, and for the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.rules.engine.doubt import spell
from companion.rules.engine.inputs import (
    Choice,
    Field,
    Number,
    Option,
    Prompt,
    Several,
    Toggle,
    Value,
    Words,
)
from companion.rules.games._dice import is_hunger, kind_of
from companion.rules.games.vampire.calls import awaited
from companion.rules.games.vampire.characters import MOST_OTHERS, TRACKS
from companion.rules.games.vampire.report import in_brief
from companion.rules.games.vampire.rolls import WILLPOWER_DICE, dice_field
from companion.rules.games.vampire.rouse import MOST_CHECKS, to_pick, to_reroll
from companion.rules.games.vampire.standpoint import Standpoint
from companion.rules.games.vampire.state import OTHERS, POOLS, Call, Held, Roll
from companion.rules.v5 import MAX_DIFFICULTY, MAX_HUNGER, MAX_POOL, TRACK, surge_dice

_DIFFICULTY = Number("difficulty", "Difficulty", most=MAX_DIFFICULTY, optional=True)
_LABEL = Words("label", "Label", hint="Such as Dexterity + Stealth")
_HIDE = (Option("", "Nothing"), Option("difficulty", "The difficulty"), Option("roll", "The roll"))
_NOBODY = Option("", "Nobody yet")
_DICE_ACTIONS = {"reroll": "reroll", "rouse": "rouse-die", "rouse-again": "rouse-die"}


class Offers(Standpoint):
    """Every prompt is personal: one player's move never uses up, or closes, another's."""

    def all(self) -> list[Prompt]:
        named: list[Prompt] = []
        for prompt in (*self._dice(), *self._afterwards(), *self._setting_up(), *self._table()):
            if any(prompt.action == other.action for other in named):
                prompt = replace(prompt, action=f"{prompt.action}:{prompt.given['who']}")
            named.append(replace(prompt, personal=True))
        return named

    def _dice(self) -> Iterator[Prompt]:
        """The form that should be open comes first, but the plain action goes to a new roll."""
        state, pool = self.state, None
        if not self.runs_all:
            pool = next((call for call in self.calls if call.kind in POOLS), None)
        fields = (*self._who("Who rolls"), *self._terms(), dice_field(state, pool or Call(None)))
        label = (
            f"Roll{awaited(state, pool, self.seat).removeprefix('rolls')}" if pool else "New roll"
        )
        extras = ("difficulty", "label", "hide")
        roll = Prompt("roll", label, fields, submit="Count", extras=extras, given=self._given())
        yield Prompt(
            "throw",
            "A throw",
            (self._whose(None), _DIFFICULTY, _LABEL, dice_field(state, Call(None))),
            unlisted=True,
            every_throw=True,
        )
        first = next((call for call in self.calls if self._is_mine_to_roll(call)), None)
        for call in self.calls:
            if call != pool:
                yield replace(self._awaited(call), minor=call != first)
            elif call == first:
                yield roll
        if held := self.held:
            yield self._check(held)
            yield Prompt("drop", "Not a roll", given={"held": held.number}, unlisted=True)
        if pool is None or pool != first:
            yield roll

    def _is_mine_to_roll(self, call: Call) -> bool:
        return (
            self.state.is_storytellers(call.who) if self.tells else call.who in (None, *self.mine)
        )

    def _awaited(self, call: Call) -> Prompt:
        state = self.state
        fields: tuple[Field, ...] = (dice_field(state, call),)
        action = _DICE_ACTIONS.get(call.kind, f"roll:{call.who}")
        if call.kind == "rouse-again" and state.call_on(call.who, "rouse") and self.runs_all:
            action = f"rouse-die:again-{call.who}"
        label = f"{state.name(call.who)} {awaited(state, call, self.seat)}"
        given: dict[str, Value] = {"who": call.who, "kind": call.kind}
        return Prompt(action, label, fields, self._seats(call.who), "Count", given=given)

    def _check(self, held: Held) -> Prompt:
        field = replace(dice_field(self.state, Call(None)), query=held.query)
        return Prompt(
            "check",
            "A roll in doubt" if held.who is None else f"{self.state.name(held.who)}'s roll",
            (self._whose(held), field),
            submit="Count",
            minor=not self.is_for_me(held),
            subject=f"throw {held.number}",
            extras=() if held.rivals else ("who",),
            given={"held": held.number},
        )

    def _whose(self, held: Held | None) -> Choice:
        if held and held.rivals:
            own = str(self.seat) if self.seat in held.rivals else None
            return Choice("who", "Whose", self._options(held.rivals), own)
        known = held.who if held else None
        whose = dict.fromkeys((*self.state.present, *self.mine, *[known] * (known is not None)))
        options = (_NOBODY, *self._options([who for who in whose if who is not None]))
        return Choice("who", "Whose", options, "" if known is None else str(known))

    def _afterwards(self) -> Iterator[Prompt]:
        state = self.state
        if self.calls:
            call = self.calls[0]
            label = "Keep the roll as it was" if call.kind == "reroll" else "Call it off"
            given: dict[str, Value] = {"who": call.who, "kind": call.kind}
            yield Prompt("cancel", self._for(call.who, label), minor=True, given=given)
        if adjustable := self.adjustable:
            yield self._adjust(adjustable)
        for roll in self.rolls:
            if roll == state.last_roll(roll.who, self.seat) and roll.may_reroll:
                yield self._willpower(roll)
        for who in self.roused():
            if to_reroll(state.rouses[who]) and not state.call_on(who, "rouse-again"):
                label, seats = self._for(who, "Reroll the Rouse check"), self._seats(who)
                yield Prompt("rouse-again", label, (), seats, minor=True, given={"who": who})
        yield self._rouse()
        if (picker := self.picking) is not None:
            dice = tuple(Option(str(at), f"Die {at + 1}") for at in to_pick(state.rouses[picker]))
            swap = Choice("die", "Which die stands", dice)
            yield Prompt("pick", swap.label, (swap,), given={"who": picker}, unlisted=True)
        yield from self._about_rolls()

    def _about_rolls(self) -> Iterator[Prompt]:
        if roll := self.roll:
            about: dict[str, Value] = {"roll": roll.number}
            label = replace(_LABEL, default=roll.call.label)
            yield Prompt("label", "Label", (label,), submit="Label it", minor=True, given=about)
            if self.may_set_difficulty:
                hide = Toggle(
                    "hide", "Keep it hidden", self.state.screened or bool(roll.call.hidden)
                )
                fields = (_DIFFICULTY, hide) if self.tells else (_DIFFICULTY,)
                name, seats = "Recount at a difficulty", self._seats(roll.who)
                yield Prompt(
                    "difficulty", name, fields, seats, "Count again", minor=True, given=about
                )
        if roll := self.claimable:
            yield self._credit(roll)
        if recast := self.recast:
            roll, who, ways = recast
            way = Choice("as", "It was", tuple(Option(*each) for each in ways.items()))
            given = {"roll": roll.number, "who": who}
            yield Prompt("recast", way.label, (way,), given=dict(given), unlisted=True)
        if self.secrets:
            numbers = tuple(Option(str(r.number), self.state.name(r.who)) for r in self.secrets)
            what = Choice("what", "Tell", (Option("outcome", "The outcome"), Option("all", "All")))
            yield Prompt("reveal", "Reveal", (Choice("roll", "Roll", numbers), what), unlisted=True)

    def _credit(self, roll: Roll) -> Prompt:
        whose = tuple(replace(who, default=None) for who in self._who("Who"))
        name, given = "Change who rolled" if whose else "That was my roll", self._given()
        if roll.who is not None:
            return Prompt("credit", name, whose, minor=True, given={"roll": roll.number, **given})
        rolls = tuple(Option(str(each.number), in_brief(each)) for each in self.unclaimed)
        which = Choice("roll", "Which roll", rolls, str(roll.number))
        return Prompt("credit", name, (*whose, which), minor=True, given=given, unlisted=True)

    def _willpower(self, roll: Roll) -> Prompt:
        kind = kind_of(self.state.dice)
        options = tuple(
            Option(str(at), spell(label), face=f"{kind}:{label}", disabled=is_hunger(label))
            for at, label in enumerate(roll.labels)
        )
        hint = "Up to three regular dice."
        return Prompt(
            "willpower",
            self._for(roll.who, "Willpower"),
            (Several("dice", "Dice to reroll", options, 1, WILLPOWER_DICE, hint=hint),),
            self._seats(roll.who),
            "Reroll",
            minor=True,
            subject=f"roll {roll.number}",
            given={"who": roll.who, "roll": roll.number},
        )

    def _rouse(self) -> Prompt:
        whose = tuple(replace(who, default=None) for who in self._who("Who"))
        starving = not whose and self.state.sheets[self.mine[0]].hunger == MAX_HUNGER
        confirm = "At Hunger 5 a Rouse check is made only when forced. Is it?" * starving
        return Prompt(
            "rouse", "Rouse check", whose, minor=True, confirm=confirm, given=self._given()
        )

    def _adjust(self, call: Call) -> Prompt:
        given: dict[str, Value] = {"who": call.who, "kind": call.kind}
        if call.kind == "rouse":
            checks = Number("pool", "Checks", 1, MOST_CHECKS, call.pool)
            fields = (checks, Toggle("oblivion", "For Oblivion", call.oblivion))
            return Prompt("adjust", "Rouse checks", fields, given=given, unlisted=True)
        pool = Number("pool", "Dice in the pool", 1, MAX_POOL, call.pool, True, blank="any")
        label = self._for(call.who, "Change the pool")
        return Prompt("adjust", label, (pool,), submit="Change it", minor=True, given=given)

    def _setting_up(self) -> Iterator[Prompt]:
        state, who = self.state, self._who("Who rolls")
        pool = Number("pool", "Dice in the pool", 1, MAX_POOL, optional=True, blank="any")
        worked_out = replace(pool, blank="auto", hint="Empty: from the character's sheet")

        def offer(action: str, label: str, *fields: Field, hint: str = "") -> Prompt:
            return Prompt(
                action, label, (*who, *fields), hint=hint, minor=True, given=self._given()
            )

        if self.runs_all and len(self.mine) > 1:
            everyone = tuple(map(str, state.coterie))
            whom = Several("from", "From", self._options(self.mine), 1, default=everyone)
            fields = (whom, *self._terms(hiding=_HIDE[:2]), pool)
            yield Prompt("call-for", "Call for a roll", fields, minor=True, extras=("pool",))
        if sides := self._sides():
            yield Prompt("contest", "Contest", (Choice("sides", "Contest", sides),), minor=True)
        more = "" if who else f"Adds {surge_dice(state.sheets[self.mine[0]].potency)}. "
        usual = replace(pool, label="Dice before the surge")
        yield offer("surge", "Blood Surge", usual, hint=f"{more}A Rouse check follows the roll.")
        yield offer("frenzy", "Frenzy", _DIFFICULTY, worked_out)
        yield offer("remorse", "Remorse", worked_out)
        hint = "The camera then asks if it sees another number of dice."
        counted = replace(pool, default=5, optional=False)
        yield offer("call", "Announce a roll", counted, _DIFFICULTY, _LABEL, hint=hint)

    def _sides(self) -> tuple[Option, ...]:
        """Each value is `acting:other`."""
        state = self.state

        def against(who: int) -> tuple[Option, ...]:
            others = (each for each in dict.fromkeys((*state.present, *self.mine)) if each != who)
            return tuple(Option(f"{who}:{other}", state.name(other)) for other in others)

        if len(self.mine) == 1:
            return against(self.mine[0])
        return tuple(Option(str(w), state.name(w), against(w), hint="Against") for w in self.mine)

    def _table(self) -> Iterator[Prompt]:
        state = self.state
        whose = Choice("who", "Who", self._options((*range(len(state.players)), *self.mine)))
        track = Choice("track", "Track", tuple(Option(*each) for each in TRACKS.items()))
        level = Number("level", "Level", most=TRACK)
        yield Prompt("track", "Set a track", (whose, track, level), unlisted=True)
        mortal = Toggle("mortal", "A mortal or a ghoul")
        yield Prompt("nature", "Vampire or mortal", (whose, mortal), unlisted=True)
        yield Prompt("hunger", "Set Hunger", (self._hunger(),), unlisted=True)
        if self.tells:
            label = "Lower the screen" if state.screened else "Raise the screen"
            yield Prompt("screen", label, minor=True, given={"up": not state.screened})
        if self.runs_all and state.storyteller in (None, self.seat):
            hunger = Number("hunger", "Hunger", most=MAX_HUNGER, default=1)
            fields = (Words("name", "Name"), hunger, mortal)
            if len(state.others) < MOST_OTHERS:
                yield Prompt("add-character", "Add a character", fields, submit="Add", minor=True)
            if state.others:
                gone = Choice("who", "Who", self._options(state.others))
                yield Prompt("remove-character", "Remove a character", (gone,), minor=True)
        naming: tuple[Field, ...] = (*self._who("Who"), Words("name", "The character's name"))
        yield Prompt("rename", "Name a character", naming, minor=True, given=self._given())
        if self.tells or (state.storyteller is None and self.runs_all and len(state.present) > 1):
            teller = Choice("who", "Storyteller", (*self._players(), Option("", "Nobody")))
            yield Prompt("storytell", "Choose the Storyteller", (teller,), minor=True)
        elif state.storyteller is None:
            label, own = "I am the Storyteller", {"who": str(self.mine[0])}
            yield Prompt("storytell", label, minor=True, given=dict(own))
        yield Prompt("finish", "End the night", minor=True, confirm="End the night, for everyone?")

    def _hunger(self) -> Choice:
        """Each value is `seat:level`."""
        seats, levels = range(len(self.state.players)), range(MAX_HUNGER + 1)
        options = (Option(f"{s}:{n}", f"{self.state.name(s)}: {n}") for s in seats for n in levels)
        return Choice("level", "Hunger", tuple(options))

    def _terms(self, hiding: tuple[Option, ...] = _HIDE) -> tuple[Field, ...]:
        return (_DIFFICULTY, *[Choice("hide", "Hide", hiding, "")] * self.tells, _LABEL)

    def _who(self, label: str) -> tuple[Choice, ...]:
        """Asked only of a phone that acts for several. It suggests whoever is likeliest."""
        if len(self.mine) == 1:
            return ()
        lately = [*(c.who for c in self.calls if c.kind in POOLS), *(r.who for r in self.rolls)]
        likely = [who for who in lately if who in self.mine]
        if self.tells:
            likely = [*filter(self.state.is_storytellers, [*likely, *self.mine])]
        return (Choice("who", label, self._options(self.mine), str([*likely, *self.mine][0])),)

    def _given(self) -> dict[str, Value]:
        return {"who": self.mine[0]} if len(self.mine) == 1 else {}

    def _options(self, characters: Sequence[int]) -> tuple[Option, ...]:
        return tuple(Option(str(who), self.state.name(who)) for who in dict.fromkeys(characters))

    def _players(self) -> tuple[Option, ...]:
        return tuple(Option(str(seat), self.state.players[seat]) for seat in self.state.present)

    def _seats(self, who: int | None) -> tuple[int, ...]:
        """Naming the player lets a neighbour's phone stand in, if they have none."""
        player = who is not None and who < OTHERS and not self.state.is_storytellers(who)
        return (who,) if who is not None and player and self.seat in (None, who) else ()

    def _for(self, who: int | None, label: str) -> str:
        return f"{label}: {self.state.name(who)}" if len(self.mine) > 1 else label
