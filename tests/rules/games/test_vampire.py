import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from companion._legacy.v5_counter.game import V5Counter
from companion.errors import CompanionError, IllegalMoveError, UnreadableError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import SCREEN, Move, Unasked, begin, offered, play
from companion.rules.engine.roster import advance
from companion.rules.engine.sampling import playout, random_answer
from companion.rules.engine.states import decode_state, encode_state
from companion.rules.games.vampire import GAMES
from companion.rules.games.vampire.luck import luck_grid
from companion.rules.games.vampire.moves import ACTIONS
from companion.rules.games.vampire.state import State
from tests.rules.games.sitting import NAMES, Sitting, seen


def counter(players=2, **options):
    return Sitting(GAMES[0], players, **{"dice": "v5-numbered", **options})


def test_a_roll_is_named_and_its_causes_are_marked():
    table = counter(hunger=2).do("roll", "10 6 3 hunger-1 hunger-10", difficulty=4)
    assert table.verdict == "Messy critical"
    assert table.outcome.verdict.detail == "5 successes against difficulty 4."
    figures, row = table.outcome.evidence
    assert [value for value, _ in figures.figures] == ["5", "+1", "1", "1"]
    assert [face.mark for face in row.faces] == ["hit", "", "dim", "", "hit"]


def test_symbol_dice_count_as_numbered_ones_do():
    table = counter(dice="v5").do("roll", "success blank hunger-skull", difficulty=2)
    assert table.verdict == "Bestial failure"


def test_the_difficulty_can_be_given_afterwards():
    table = counter().do("roll", "10 hunger-10", who=1)
    assert (table.verdict, table.outcome.verdict.tone) == ("4 successes", "plain")
    assert "Messy if this wins" in table.outcome.verdict.detail
    assert table.do("difficulty", difficulty=5).verdict == "Failure"
    assert table.state.rolled == 1


@pytest.mark.parametrize(
    ("hunger", "dice", "warned"),
    [(2, "6 7 hunger-3", True), (0, "hunger-3", True), (3, "hunger-3 hunger-4", False)],
)
def test_hunger_dice_are_checked_against_hunger(hunger, dice, warned):
    table = counter(hunger=hunger).do("roll", dice)
    assert (f"Ann's Hunger is {hunger}" in table.shown()) == warned


def test_willpower_counts_again_at_the_same_difficulty():
    table = counter().do("roll", "10 2 3 hunger-1", difficulty=3)
    assert table.verdict == "Bestial failure"
    table.do("willpower", dice=("1", "2"))
    assert table.prompt("reroll").pieces.zones[0].known == ("10", "hunger-1")
    assert table.do("reroll", "10 4").verdict == "Critical"
    assert table.state.rolls[-1].labels == ("10", "10", "4", "hunger-1")
    with pytest.raises(IllegalMoveError, match="only once"):
        table.do("willpower", dice=("2",))


def test_willpower_refuses_hunger_dice_and_a_fourth_die():
    table = counter().do("roll", "2 2 2 2 hunger-1")
    with pytest.raises(IllegalMoveError, match="never rerolls a Hunger die"):
        table.do("willpower", dice=("4",))
    with pytest.raises(IllegalMoveError, match="at most 3"):
        table.do("willpower", dice=("0", "1", "2", "3"))
    table.do("willpower", dice=("0",))
    with pytest.raises(IllegalMoveError, match="never rerolls a Hunger die"):
        table.do("reroll", "hunger-6")
    with pytest.raises(IllegalMoveError, match="takes 1 die, not 2"):
        table.do("reroll", "6 7", confirmed=True)
    assert "willpower" in table.do("cancel").actions


def test_each_seat_rerolls_its_own_last_roll():
    table = counter(hunger=0).do("roll", "2 3", seat=1).do("roll", "9", seat=0)
    table.do("willpower", seat=1, dice=("0",)).do("reroll", "8", seat=1)
    assert [(roll.seat, roll.labels) for roll in table.state.rolls] == [
        (1, ("8", "3")),
        (0, ("9",)),
    ]


@pytest.mark.parametrize(
    ("hunger", "dice", "after"),
    [(1, ["6"], 1), (1, ["5"], 2), (1, ["5", "1"], 2), (1, ["5", "9"], 1), (5, ["2", "2"], 5)],
)
def test_a_rouse_check_raises_hunger_once_at_most(hunger, dice, after):
    table = counter(hunger=hunger).do("rouse", who=1).do("rouse-die", dice[0])
    for die in dice[1:]:
        table.do("rouse-again").do("rouse-die", die)
        with pytest.raises(IllegalMoveError, match="only once"):
            table.do("rouse-again")
    assert table.state.hunger == (hunger, after)


def test_a_roll_can_be_credited_to_another_player():
    table = counter().do("hunger", level="1:2").do("roll", "6 hunger-2 hunger-7")
    assert "should hold" in table.outcome.text
    assert table.do("credit", seat=1).outcome.text == (
        "Bob rolled those 3 dice: 2 successes. Wins at difficulty 2 or less."
    )
    assert table.do("credit", who=0).state.rolls[0].seat == 0


def test_hunger_is_set_by_hand():
    assert counter().do("hunger", level="1:4").state.hunger == (1, 4)


def test_an_announced_roll_asks_about_a_different_count():
    table = counter().do("call", who=1, pool=3, difficulty=1)
    with pytest.raises(Doubt, match="2 of 3 dice"):
        table.do("roll", "6 hunger-2")
    assert table.do("roll", "6 2 hunger-2").outcome.text.startswith("Bob rolls 3 dice: success")


def test_an_unsure_die_is_asked_about():
    with pytest.raises(Doubt, match="not sure of the 3"):
        counter().do("roll", "6 3?2 hunger-2")


def test_impossible_rolls_are_refused():
    with pytest.raises(UnreadableError, match="11"):
        counter().do("roll", "11")
    with pytest.raises(IllegalMoveError, match="6 Hunger dice"):
        counter().do("roll", "hunger-2 " * 6)


def sheet(table, who=0, **tracks):
    for track, level in tracks.items():
        table.do("track", who=who, track=track, level=level)
    return table


def throw(table, dice, seat=None, doubt="", late=False):
    move = Move("throw", seat, pieces={"roll": seen(dice)}, unasked=Unasked(doubt, late))
    table.state, table.outcome = play(table.game, table.state, move)
    return table


def refused(table, rule, *move, **values):
    before = table.state
    with pytest.raises(IllegalMoveError, match=rule):
        table.do(*move, **values)
    assert table.state == before


def test_rerolls_stay_open_side_by_side_until_their_own_player_rolls_again():
    table = counter(3, hunger=0).do("roll", "2 3 9", seat=0).do("willpower", seat=0, dice=("0",))
    table.do("rouse", seat=1).do("roll", "4 4", seat=2).do("rouse-die", "3", seat=1)
    table.do("roll", "8", seat=2).do("track", seat=2, who=2, track="hunger", level=3)
    assert table.prompt("cancel", 2) is None
    assert table.do("reroll", "7", seat=0).outcome.text.startswith(
        "Ann rerolls 1 of 3 dice: 2 succ"
    )
    for _ in range(20):
        table.do("roll", "6", seat=0)
    assert table.prompt("rouse-again", 1) and table.prompt("willpower", 2)
    assert table.do("roll", "6 hunger-2", seat=1).prompt("rouse-again", 1) is None


def test_a_phone_for_everyone_has_each_players_reroll():
    table = counter(hunger=0).do("roll", "2 3", who=0).do("roll", "4", who=1)
    table.do("willpower:0", dice=("1",)).do("willpower", dice=("0",))
    table.do("reroll:0", "9").do("reroll", "10")
    assert [roll.labels for roll in table.state.rolls] == [("2", "9"), ("10",)]


def test_willpower_is_spent_from_the_sheet_and_given_back_if_no_die_is_rerolled():
    table = sheet(counter(), willpower=1).do("roll", "2 hunger-2", seat=0)
    assert table.do("willpower", dice=("0",)).state.sheets[0].unspent == 0
    assert table.do("cancel").state.sheets[0].unspent == 1
    table.do("willpower", dice=("0",)).do("reroll", "3").do("roll", "2 hunger-2", seat=0)
    refused(table, "has none left", "willpower", dice=("0",))


@pytest.mark.parametrize(
    ("acting", "other", "verdict", "detail"),
    [
        ("6 7", "8 9", "Ann wins the tie", "Ann: success, 2 successes. Bob: failure, 2 successes."),
        (
            "6 hunger-1",
            "10 hunger-10",
            "Bob wins by 3",
            "Ann: bestial failure, 1 success. Bob: messy",
        ),
        ("2", "3", "Nobody wins", "Ann: total failure"),
    ],
)
def test_a_contest_is_judged_whichever_side_rolls_first(acting, other, verdict, detail):
    for order in (1, -1):
        table = counter().do("contest", seat=0, sides="0:1")
        for seat, dice in [(0, acting), (1, other)][::order]:
            table.do("roll", dice, seat=seat)
        assert table.verdict == verdict and table.outcome.verdict.detail.startswith(detail)
    refused(table, "contest has no difficulty", "difficulty", seat=0, difficulty=1)


def test_either_side_of_a_contest_can_turn_it_with_willpower():
    table = counter(hunger=0).do("contest", sides="0:1").do("roll", "6 2", seat=0)
    assert table.do("roll", "6 2", seat=1).verdict == "Ann wins the tie"
    table.do("willpower", seat=1, dice=("1",))
    assert table.do("reroll", "7", seat=1).verdict == "Bob wins by 1"
    table.do("willpower", seat=0, dice=("1",))
    assert table.do("reroll", "7", seat=0).verdict == "Ann wins the tie"


def test_each_failed_rouse_check_adds_hunger_and_the_failures_are_rerolled():
    table = counter().do("rouse", seat=0).do("adjust", seat=0, pool=3)
    refused(table, "take 3 dice, not 2", "rouse-die", "2 3", seat=0, confirmed=True)
    assert table.do("rouse-die", "2 7 3", seat=0).verdict == "1 of 3 Rouse checks passed"
    assert table.state.hunger == (3, 1)
    assert table.do("rouse-again").do("rouse-die", "9 4").state.hunger == (2, 1)


def test_oblivion_stains_on_a_1_or_a_10_and_the_player_picks_after_a_reroll():
    table = counter().do("rouse", seat=0).do("adjust", seat=0, oblivion=True)
    table.do("rouse-die", "10", seat=0)
    assert (table.state.sheets[0].hunger, table.state.sheets[0].stains) == (1, 1)
    assert "picks which die" in table.do("rouse-again").do("rouse-die", "3").outcome.text
    table.do("pick", seat=0, die=0)
    assert (table.state.sheets[0].hunger, table.state.sheets[0].stains) == (2, 0)
    assert table.do("rouse", seat=1).do("rouse-die", "1", seat=1).state.sheets[1].stains == 0


def test_a_regular_blank_cannot_settle_an_oblivion_check():
    table = counter(dice="v5").do("rouse", seat=0).do("adjust", seat=0, oblivion=True)
    refused(table, "Roll Hunger dice", "rouse-die", "blank")
    assert table.do("rouse-die", "hunger-skull").state.sheets[0].stains == 1


def test_a_forced_check_at_hunger_5_brings_a_frenzy_test():
    table = sheet(counter(hunger=5), willpower=5, unspent=3, humanity=8)
    assert "forced" in table.prompt("rouse", 0).confirm
    refused(table, "nobody may choose at Hunger 5", "surge", seat=0)
    assert "difficulty 4 is due" in table.do("rouse", seat=0).do("rouse-die", "8").outcome.text
    (key,) = table.game.view(table.state, 0).keys[-1].keys
    assert table.do(key.tap.action, seat=0, **key.tap.values).status.endswith(
        "rolls 5 dice for Frenzy against difficulty 4"
    )
    refused(table, "no Hunger dice", "roll", "6 6 6 6 hunger-6", seat=0)
    assert table.do("roll", "6 6 6 6 2", seat=0).verdict == "Ann resists, and it costs the turn"
    refused(table, "cannot be rerolled", "willpower", seat=0, dice=("4",))
    assert table.state.hunger[0] == 5 and not table.state.sheets[0].frenzy_due


@pytest.mark.parametrize(
    ("dice", "verdict"), [("10 10", "Ann resists, at no cost"), ("6 2", "Ann frenzies")]
)
def test_frenzy_with_no_sheet_takes_any_pool(dice, verdict):
    assert counter().do("frenzy", seat=0, difficulty=3).do("roll", dice, seat=0).verdict == verdict


@pytest.mark.parametrize(
    ("humanity", "stains", "dice", "after"), [(7, 1, "2 6", 7), (7, 1, "2 5", 6), (8, 4, "1", 7)]
)
def test_remorse_clears_the_stains_and_may_cost_humanity(humanity, stains, dice, after):
    table = sheet(counter(), humanity=humanity)
    refused(table, "has none", "remorse", seat=0)
    sheet(table, stains=stains).do("remorse", seat=0)
    assert table.state.calls[0].pool == len(dice.split())
    kept = table.do("roll", dice, seat=0).state.sheets[0]
    assert (kept.humanity, kept.stains) == (after, 0)


@pytest.mark.parametrize(("potency", "more"), [(0, 1), (1, 2), (2, 2), (3, 3), (8, 5), (10, 6)])
def test_a_blood_surge_adds_dice_and_its_hunger_comes_after_the_roll(potency, more):
    table = sheet(counter(), potency=potency).do("surge", seat=0, pool=2)
    table.do("roll", "hunger-6" + " 2" * (1 + more), seat=0)
    assert f"Blood Surge +{more}" in table.outcome.text and "should hold" not in table.outcome.text
    assert table.do("rouse-die", "2", seat=0).state.hunger[0] == 2


def test_any_pool_can_be_overridden():
    table = sheet(counter(), humanity=7, stains=1).do("remorse", seat=0)
    assert (
        table.do("adjust", seat=0, pool=3).do("roll", "2 2 6", seat=0).verdict
        == "Ann keeps Humanity"
    )
    table.do("call", seat=1, pool=4)
    assert "rolls 2 dice" in table.do("roll", "2 hunger-7", seat=1, confirmed=True).outcome.text


def test_a_label_is_kept_as_plain_text_on_one_line():
    table = counter(hunger=0).do("roll", "6", seat=0, label=" Dexterity\n+  Stealth\u202e")
    assert table.outcome.text.startswith("Ann rolls 1 die for Dexterity + Stealth: ")
    assert "for Wits:" in table.do("label", seat=0, label="Wits").outcome.text


def test_impossible_tracks_and_a_mortals_blood_are_refused():
    table = counter().do("nature", who=1, mortal=True)
    refused(table, "Hunger stops at 5", "track", who=0, track="hunger", level=6)
    refused(table, "Willpower left stops at 0", "track", who=0, track="unspent", level=1)
    refused(table, "have no Hunger", "track", who=1, track="hunger", level=1)
    refused(table, "Mortals and ghouls", "rouse", seat=1)
    assert "should hold" not in table.do("roll", "6 7", seat=1).outcome.text


def test_the_storyteller_adds_characters_and_calls_for_rolls():
    table = counter(3).do("storytell", seat=2)
    refused(table, "Only the Storyteller", "add-character", seat=0, name="Sheriff")
    refused(table, "Another character", "add-character", seat=2, name=" ann")
    table.do("add-character", seat=2, name="The Sheriff", hunger=2)
    assert "Sheriff" not in table.shown(0) + table.shown(None) + table.shown(SCREEN)
    table.do("roll", "6 hunger-6 hunger-1", seat=2, who=100, difficulty=2)
    assert table.outcome.text.startswith("The Sheriff rolls 3 dice: success")
    table.do("call-for", seat=2, label="Wits", difficulty=2)
    assert table.status == "Ann and Bob roll"
    assert table.do("roll", "6 hunger-7", seat=1).verdict == "Success"
    assert table.do("roll", "6 hunger-1", seat=0).verdict == "Bestial failure"


def test_a_hidden_difficulty_can_be_told_in_two_steps():
    table = counter(hunger=0).do("storytell", seat=1)
    table.do("call-for", seat=1, difficulty=77, hide="difficulty").do("roll", "6 7", seat=0)
    assert table.verdict == "2 successes" and "Failure" in table.shown(1)
    refused(table, "Storyteller has set", "difficulty", seat=0, difficulty=1)
    number = table.state.rolls[0].number
    assert table.do("reveal", seat=1, roll=number, what="outcome").verdict == "Failure"
    assert not {"77", "75"} & set(re.findall(r"\d+", table.shown(0)))
    assert "difficulty 77" in table.do("reveal", seat=1, roll=number, what="all").outcome.text


def test_a_later_storyteller_is_not_told_what_an_earlier_one_hid():
    table = counter().do("storytell", seat=1).do("roll", "7", seat=1, label="Ambush", hide="roll")
    assert "Ambush" not in table.do("storytell", seat=1, who="0").shown(0)


def test_a_sure_throw_is_counted_and_then_given_a_roller_and_a_difficulty():
    table = throw(counter(), "10 hunger-10 hunger-1")
    assert table.outcome.text.startswith("Someone rolls 3 dice: 4 successes")
    assert table.outcome.verdict.detail == "Messy if this wins, bestial if this fails."
    assert "should hold 1 Hunger die. It has 2" in table.do("credit", seat=1).outcome.text
    assert table.do("difficulty", seat=1, difficulty=4).verdict == "Messy critical"


def test_doubtful_throws_wait_in_order_while_sure_ones_are_counted():
    table = throw(throw(counter(hunger=0), "6 3?8", seat=0), "", doubt="I missed a roll.")
    throw(table, "2 2 9", seat=0)
    assert (len(table.state.queue), table.state.rolled, table.status) == (2, 1, "2 rolls to check")
    assert table.prompt("check", 0).pieces.query.piece == 1
    assert table.do("check", "6 8", seat=0).outcome.text.startswith("Ann rolls 2 dice: 2 succ")
    assert len(table.prompt("willpower", 0).fields[0].options) == 3, "her last throw is still open"
    assert table.do("drop").state.queue == ()


def test_a_throw_answers_the_call_that_it_fits_and_asks_where_two_fit():
    table = counter(3).do("rouse", seat=0).do("rouse", seat=1)
    assert throw(table, "6 7 8 hunger-2").outcome.text.startswith("Someone rolls 4")
    assert (
        throw(table, "2").prompt("check").pieces.query.text == "Whose dice are these: Ann or Bob?"
    )
    assert table.do("check", "2", seat=1).state.hunger == (1, 2, 1)
    assert throw(table, "3").state.hunger == (2, 2, 1)


def test_a_throw_in_the_queue_keeps_its_call_from_the_next():
    table = counter(hunger=0).do("roll", "2 2", seat=0).do("willpower", seat=0, dice=("0",))
    throw(throw(table, "6?2"), "9")
    assert table.state.rolls[-1].who is None
    assert table.do("check", "7").state.rolls[0].labels == ("7", "2")


def test_a_claimed_throw_answers_the_call_that_waited_for_its_roller():
    table = throw(counter(3, hunger=0).do("call-for", difficulty=2, label="Wits"), "6 7")
    assert table.do("credit", seat=1).outcome.text.startswith(
        "Bob rolled those 2 dice for Wits: succ"
    )
    assert table.do("credit", seat=2).status == "Ann and Bob roll"


@pytest.mark.parametrize(
    ("way", "labels", "hunger"),
    [("willpower", "7 4 hunger-2", 1), ("more", "7 3 hunger-2 4", 1), ("rouse", "7 3 hunger-2", 2)],
)
def test_a_small_throw_that_nobody_announced_is_put_right_by_one_tap(way, labels, hunger):
    table = throw(throw(counter(), "7 3 hunger-2", seat=0), "4")
    table.do("recast", seat=0, **{"as": way})
    assert [roll.labels for roll in table.state.rolls] == [tuple(labels.split())]
    assert (table.state.hunger[0], table.state.rolled) == (hunger, 1)


def test_a_die_that_is_found_late_is_never_a_roll_of_its_own():
    table = throw(throw(counter(hunger=0), "6 7", doubt="A die was still moving."), "8", late=True)
    assert [len(held.query.pieces) for held in table.state.queue] == [3]
    throw(table.do("check", "6 7 8"), "9", late=True)
    assert table.do("check", "9").verdict == "4 successes" and table.state.rolled == 1


def test_the_chronicle_keeps_sheets_luck_and_the_storyteller_for_whoever_comes():
    first = sheet(counter(3).do("storytell", seat=2), 1, hunger=4, humanity=6)
    first.do("add-character", seat=2, name="Prince").do(
        "roll", "10 10 2 hunger-1", seat=0, difficulty=1
    )
    game = first.game
    second = game.carry_over(begin(game, ("cy", "ANN", "Eve"), {}), first.state)
    assert (second.storyteller, second.name(100), second.evening) == (0, "Prince", 2)
    assert luck_grid(second).rows == (("ANN", "1", "50% of 4", "1", "0", "0", ""),)
    late = advance(game, (), second, Move("join", values={"name": "Bob"})).state
    assert (late.sheets[3].hunger, late.sheets[3].humanity, late.resting) == (4, 6, {})


def test_an_evening_of_the_first_release_goes_on_from_each_half_made_move():
    old = V5Counter()
    for dice in ("v5", "v5-numbered"):
        steps = [
            s for seed in range(12) for s in playout(old, NAMES, {"dice": dice}, Random(seed), 40)
        ]
        for before, move, after, _ in steps:
            state, _ = play(GAMES[0], decode_state(encode_state(before), State), move)
            assert state.hunger == after.hunger
            if move.action in ("roll", "reroll", "difficulty"):
                assert {r.labels for r in after.rolls[-1:]} <= {r.labels for r in state.rolls}


def wild_move(state, random):
    seat = random.choice((None, *range(len(state.players))))
    prompt = random.choice(offered(GAMES[0], state, seat))
    move = random_answer(GAMES[0], state, prompt, random)
    values = move.values | {"name": f"N{random.random():.4f}"}
    pieces = {
        "roll": tuple(replace(d, sure=random.random() < 0.9) for d in move.pieces.get("roll", ()))
    }
    unasked = Unasked(late=random.random() < 0.1) if prompt.every_throw else None
    return Move(move.action, seat, values, pieces, not unasked, unasked)


@pytest.mark.parametrize("dice", ["v5", "v5-numbered"])
def test_any_move_from_any_seat_is_made_or_refused_and_the_tracks_hold(dice):
    game, made = GAMES[0], set()
    for seed in range(6):
        random, state = Random(seed), begin(game, NAMES[:3], {"dice": dice})
        for _ in range(400):
            if (move := wild_move(state, random)).action == "finish":
                continue
            with suppress(CompanionError):
                state, _ = play(game, state, move)
                made.add(move.action.partition(":")[0])
            assert all(0 <= s.hunger <= 5 and s.spent <= s.willpower for s in state.sheets.values())
            assert len({roll.number for roll in state.rolls}) == len(state.rolls)
            assert game.view(state, random.choice((None, SCREEN, 0, 1, 2))).status
        assert decode_state(encode_state(state), State) == state
    assert set(ACTIONS) - made <= {"finish", "pick", "reveal", "recast"}


def keys_of(table, seat):
    return {
        key.label: key.tap for row in table.game.view(table.state, seat).keys for key in row.keys
    }


def test_each_of_a_whole_tables_rolls_can_be_claimed_in_any_order():
    table = counter(4, hunger=0).do("call-for", difficulty=2)
    for dice in ("6 2 2", "6 7 2", "6 7 8", "2 2 2"):
        throw(table, dice)
    for seat, label in ((3, "Mine"), (1, "Mine: 2 successes"), (0, "Mine: 1"), (2, "Mine: 3")):
        (tap,) = (
            tap for said, tap in keys_of(table, seat).items() if f"{said} ".startswith(f"{label} ")
        )
        table.do("credit", seat=seat, **tap.values)
    assert {roll.who: roll.count.successes for roll in table.state.rolls} == {
        0: 1,
        1: 2,
        2: 3,
        3: 0,
    }
    assert table.state.calls == ()


def test_a_late_die_joins_the_roll_that_it_was_found_for():
    table = throw(throw(counter(hunger=0), "6 7 2", seat=0), "9", late=True)
    throw(table, "2 2 2", seat=1).do("check", "9")
    assert [roll.labels for roll in table.state.rolls] == [("6", "7", "2", "9"), ("2", "2", "2")]


def test_a_pool_with_hunger_dice_is_not_taken_for_anothers_reroll():
    table = (
        counter().do("roll", "2 2 2 hunger-2", seat=0).do("willpower", seat=0, dice=tuple("012"))
    )
    assert throw(table, "6 7 8 hunger-9").state.queue == () and table.state.rolled == 2


def test_a_claimed_throw_answers_a_rouse_check_that_waits():
    table = throw(counter(), "2").do("rouse", seat=1).do("credit", seat=1)
    assert (table.state.hunger, table.state.rolled, table.state.calls) == ((1, 2), 0, ())


def test_a_throw_in_the_queue_is_judged_on_the_call_that_it_was_thrown_for():
    table = throw(counter(hunger=0).do("call-for", difficulty=1, label="Wits"), "6 2?3 2", seat=0)
    table.do("call-for", difficulty=5, label="Stamina").do("check", "6 2 2", seat=0)
    assert "for Wits: success" in table.outcome.text
    assert table.state.call_on(0, "roll").label == "Stamina"


def test_a_rouse_die_thrown_first_leaves_a_called_roll_waiting():
    table = throw(counter().do("call-for", difficulty=3), "2", seat=0)
    table.do("recast", seat=0, **{"as": "rouse"})
    assert (table.state.hunger, table.state.call_on(0, "roll").difficulty) == ((2, 1), 3)


@pytest.mark.parametrize(("die", "hunger"), [("3", 2), ("8", 1)])
def test_a_rouse_die_that_is_rerolled_before_any_tap_counts_once(die, hunger):
    table = throw(throw(counter().do("rouse", seat=0), "2", seat=0), die, seat=0)
    assert table.do("recast", seat=0, **{"as": "rouse-again"}).state.hunger == (hunger, 1)


def test_willpower_on_a_roll_that_was_nobodys_is_charged_to_whoever_taps():
    table = throw(throw(sheet(counter(), 1, willpower=4), "7 3 hunger-2"), "8")
    table.do("recast", seat=1, **{"as": "willpower"})
    assert (table.state.sheets[1].unspent, table.state.rolls[0].who) == (3, 1)


def test_a_contest_between_hidden_characters_names_neither():
    table = counter().do("storytell", seat=0).do("add-character", seat=0, name="Prince")
    table.do("screen", seat=0).do("contest", seat=0, sides="100:0")
    assert "Prince" not in table.shown(1) + table.shown(None) + table.shown(SCREEN)


def test_a_rouse_reroll_cannot_bring_back_the_stains_that_a_small_remorse_roll_cleared():
    table = sheet(counter(), humanity=7, stains=1).do("rouse", seat=0).do("rouse-die", "2", seat=0)
    throw(table.do("remorse", seat=0), "6 2", seat=0)
    assert table.state.sheets[0].stains == 0 and table.prompt("rouse-again", 0) is None


def test_an_open_rouse_check_does_not_tell_the_hunger_of_a_storytellers_character():
    table = counter().do("storytell", seat=0).do("add-character", seat=0, name="Prince", hunger=3)
    table.do("rouse", seat=0, who=100).do("rouse-die", "2", seat=0)
    assert table.outcome.text == "Rouse check failed. Prince grows hungrier."
