"""Each variant's box: its rules page, layout picture and options."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules.engine.display import BACK, GAP, Block, Face, Grid, Group, Row, Steps
from companion.rules.engine.game import About, Section
from companion.rules.engine.inputs import Choice, Field, Number, Option, Toggle, Words
from companion.rules.games._hands import PUBLIC_CREDIT
from companion.rules.poker.blinds import STRUCTURES
from companion.rules.poker.variants import VARIANTS, Variant

_SCROTUM = Choice(
    "scrotum",
    "Scrotum's showdown",
    (
        Option("board", "Best five, with a board"),
        Option("omaha", "Omaha"),
        Option("no-board", "No board"),
    ),
    default="board",
)
_EMPTY_IS_DEAD = Toggle(
    "empty_is_dead", "In Magnet, a hand with no cards left is dead", hint="Otherwise it sums to 0."
)
VARIANT = Choice(
    "variant", "Game", tuple(Option(v.id, v.name) for v in VARIANTS.values()), default="holdem"
)
VARIANT_OPTIONS = (_SCROTUM, _EMPTY_IS_DEAD)
_LEDGERS = (Option("buy-ins", "By buy-ins"), Option("hands", "Hand by hand"))
_BLINDS = (
    *(Option(name, f"{minutes} min levels") for name, (minutes, *_) in STRUCTURES.items()),
    Option("fixed", "Fixed"),
    Option("none", "Not shown"),
)
_CHIPS = Section(
    "Chips",
    (
        "Bet with real chips. By buy-ins, a hand needs no tap: enter rebuys and cash-outs, and "
        "everyone's stack at the end. A result is what was cashed out less what was bought in.",
        "Hand by hand, enter what each player put in and who folded, then show the cards.",
        "The button moves left after each hand, and the blinds sit to its left. Of two players, "
        "the button posts the small blind.",
    ),
)
SHOWDOWN = Section(
    "A showdown",
    (
        "Leave the board in its row, and turn each hand up a little apart from the others. Chips "
        "and face-down cards may stay. Clear face-up discards away.",
        "If the board is not complete, each hand gets its all-in odds.",
    ),
)
_RULINGS = (
    "No chip is made or lost. Each player's exact share of a pot is rounded down. The chips left "
    "go to the largest remainders; among equal ones, to a winner of the high, then from the "
    "button's left.",
    "The limit on players leaves no cards to burn: burn only if the deck allows.",
)


def board_names(variant: Variant) -> list[str]:
    """The rows in the middle of the table, from the top."""
    if variant.boards > 1:
        return [f"Board {number + 1}" for number in range(variant.boards)]
    return ["Board"] * variant.boards + ["Magnet"] * variant.magnet


def between(names: Sequence[str], seat: int) -> str:
    """The place of the card that a seat shares with the next."""
    return f"Between {names[seat]} and {names[(seat + 1) % len(names)]}"


def layout(variant: Variant, street: int | None = None) -> Group:
    """The table as it lies on a street, or all of it with each card's street named."""
    dealt_on = {place: n for n, dealt in enumerate(variant.streets) for place in dealt.places}

    def board_card(place: int) -> Face:
        number = dealt_on[place]
        if street is None or number >= street:
            label = BACK if street in (None, number) else GAP
            return Face(label, "hit" if number == street else "", note=variant.streets[number].name)
        return Face(BACK)

    rows: list[Block] = [
        Row(
            name,
            tuple(map(board_card, range(variant.board_size))),
            columns=variant.grid * 3 or None,
        )
        for name in board_names(variant)
    ]
    hole = [Face(BACK, "hit" if street == 0 else "")] * variant.kept
    for number, dealt in enumerate(variant.streets):
        if dealt.discards and (street is None or street <= number):
            hole.append(Face(BACK, "bad" if street == number else "dim", note="discard"))
    if variant.exposed:
        hole[-1] = Face(BACK, hole[-1].mark, note="shown")
    if variant.shared:
        hole = [Face(BACK, "dim", note="shared"), *hole, Face(BACK, "dim", note="shared")]
    return Group("Layout" if street is None else "", (*rows, Row("Each player", tuple(hole))))


def guide(variant: Variant, street: int | None = None) -> Steps:
    steps = [f"{dealt.name.capitalize()}: {dealt.guide}" for dealt in variant.streets]
    return Steps("Street by street", (*steps, f"Showdown: {variant.showdown}"), street)


def _night_options(by_hand: bool) -> tuple[Field, ...]:
    return (
        Number("buy-in", "Chips in a buy-in", 1, default=1000),
        Words("price", "Price of a buy-in", hint="Such as $20. Leave it empty to settle in chips."),
        Choice("blinds", "Blinds", _BLINDS, "none" if by_hand else "standard"),
        Choice("ledger", "Ledger", _LEDGERS, "hands" if by_hand else "buy-ins"),
    )


def box(variant: Variant) -> About:
    """Programs that start one of the notes' variants by its own id expect it hand by hand."""
    own = [_SCROTUM] * variant.passes_folds, [_EMPTY_IS_DEAD] * variant.magnet
    from_notes = variant.id not in ("holdem", "omaha")
    return About(
        id=variant.id,
        name=variant.name,
        summary=variant.summary,
        shelf="poker",
        players=(2, variant.with_options("no-board").most_players),
        uses=("cards",),
        rules=(Section("The deal", blocks=(layout(variant), guide(variant))), SHOWDOWN, _CHIPS),
        rulings=(*variant.rulings, *_RULINGS),
        options=(*own[0], *own[1], *_night_options(by_hand=from_notes)),
        credit=PUBLIC_CREDIT * from_notes,
        emblem=variant.emblem,
        within=POKER.id,
    )


POKER = About(
    id="poker",
    name="Poker",
    summary="Hold'em, Omaha and ten more: a blind clock, hard showdowns, and who pays whom.",
    shelf="poker",
    players=(2, max(variant.most_players for variant in VARIANTS.values())),
    uses=("cards",),
    rules=(
        Section(
            "The variants",
            ("Before each hand, the player on the button picks one that the deck can serve.",),
            (
                Grid(
                    "",
                    ("Variant", "In short", "Players"),
                    tuple((v.name, v.summary, f"2–{v.most_players}") for v in VARIANTS.values()),
                ),
            ),
        ),
        SHOWDOWN,
        _CHIPS,
    ),
    rulings=(
        *(f"{v.name}: {ruling}" for v in VARIANTS.values() for ruling in v.rulings),
        *_RULINGS,
    ),
    options=(VARIANT, *_night_options(by_hand=False), *VARIANT_OPTIONS),
    credit=PUBLIC_CREDIT,
    emblem=("AS", "KH", "QC"),
)
DEALERS_CHOICE = replace(
    POKER,
    id="dealers-choice",
    name="Dealer's choice",
    summary="Any of the poker variants, picked anew for each hand.",
    options=(*VARIANT_OPTIONS, *_night_options(by_hand=True)),
    within=POKER.id,
)
