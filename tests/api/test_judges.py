"""The judges, on typed pieces and on readings that may be wrong or short."""

import pytest

import companion
from companion import Piece, Reading, judge_claim, judge_hands, judge_showdown, judge_v5


def seen(text, kind="cards", columns=99):
    """`KS?` is unsure, and `7!` a red d10. The pieces lie in rows, and are listed backwards."""
    pieces = []
    for at, word in enumerate(text.split()):
        x, y = at % columns * 100, at // columns * 150
        box = (x, y, x + 80, y + 120)
        pieces.append(Piece(word.rstrip("?!"), 0.9, "?" not in word, box, hunger="!" in word))
    return Reading(kind, tuple(reversed(pieces)), (1000, 1000))


@pytest.mark.parametrize(
    "cards", ["KS KH 2C", "king of spades, K♥ 2c", ["KS", "kh", "2C"], iter(["KS", "KH", "2C"])]
)
def test_typed_cards_are_sure_in_any_spelling(cards):
    verdict = judge_claim("High Hand", "three kings", cards)
    assert (verdict.made, verdict.missing, verdict.sure) == (False, 1, True)


@pytest.mark.parametrize("form", [lambda reading: reading, lambda reading: list(reading.pieces)])
@pytest.mark.parametrize(
    ("cards", "dealt", "made", "sure"),
    [
        ("KS KH 2C?", None, True, True),
        ("KS KH?", 2, True, False),
        ("KS KS", 2, False, False),
        ("KS 2C", None, False, False),
        ("KS 2C", 2, False, True),
        ("KS 2C?", 2, False, False),
        ("KS 2C", 3, False, False),
        ("KS KH 2C", 2, True, False),
    ],
)
def test_a_claim_is_sure_only_if_no_doubt_could_change_it(form, cards, dealt, made, sure):
    verdict = judge_claim("bluff", "pair of kings", form(seen(cards)), dealt=dealt)
    assert (verdict.made, verdict.sure, verdict.question is None) == (made, sure, sure)


def test_a_reading_of_nothing_is_a_question():
    assert not judge_claim("bluff", "pair of kings", seen(""), dealt=4).sure
    assert not judge_hands([seen(""), "2C 3D"], each=2).sure
    with pytest.raises(companion.Doubt, match="no dice"):
        judge_v5(seen("", "v5"))


@pytest.mark.parametrize(
    ("second", "each", "sure"),
    [
        ("2S 7D 9C KD 4H", 5, True),
        ("2S 7D 9C KD 4H", None, False),
        ("2S 7D 9C KD 4H?", 5, True),
        ("2S 7D 9C 9D 4H?", 5, False),
        ("2S 7D 9C 9D", 5, False),
    ],
)
def test_the_best_hand_is_sure_only_if_no_doubt_could_change_it(second, each, sure):
    verdict = judge_hands(["AS AD 3C 5D 8H", seen(second)], each=each)
    assert (verdict.winners, verdict.sure) == ((0,), sure)


@pytest.mark.parametrize(("board", "sure"), [("2C 7D 9S JH 4C", True), ("2C 7D 9S JH", False)])
def test_a_shared_board_is_counted(board, sure):
    assert judge_hands(["AS AD", "KS KD"], board=seen(board)).sure == sure


HANDS = ["AS AD 2H", "KS KD 3H"]


def test_a_showdown_from_readings():
    verdict = judge_showdown("3 cards", map(seen, HANDS), seen("2C 7D 9S JH 4C"), pot=30)
    assert (verdict.payouts, verdict.sure) == ((30, 0), True)
    verdict = judge_showdown("3 cards", HANDS, seen("2C 7D 9S JH QC?"))
    assert verdict.payouts == (100, 0) and "Q♣" in verdict.question
    with pytest.raises(companion.Doubt, match="4 of 5"):
        judge_showdown("3 cards", HANDS, seen("2C 7D 9S JH"))


def test_side_pots():
    verdict = judge_showdown("3-cards", HANDS, "2C 7D 9S JH 4C", put_in=[10, 25, 20])
    assert verdict.payouts == (30, 25)


def test_a_grid_is_taken_as_it_lies_and_asked_about_if_it_lies_in_a_strip():
    hands, grid = ["AH KH 2C 3D", "9S 9D 4C 5D"], "QH 9C 2S JH 7S 3C 10H 6D KC"
    typed = judge_showdown("tic-tac-toe", hands, grid)
    assert typed.contests[0].entries[0].name == "royal flush"
    assert judge_showdown("tic-tac-toe", hands, seen(grid, columns=3)) == typed
    assert "three clear rows" in judge_showdown("tic-tac-toe", hands, seen(grid)).question


def test_boards_from_a_camera_ask_which_end_is_the_river():
    hands = ["AS AD 2H 3H", "KS KD 4H 5H"]
    boards = ["QC KH 9D 7S 2C", "3D 8C 10S JD QS", "6C 8D 10H JC QD"]
    assert judge_showdown("squid-game", hands, *boards).sure
    assert (
        "rivers 2♣, Q♠ and Q♦" in judge_showdown("squid-game", hands, *map(seen, boards)).question
    )


@pytest.mark.parametrize(
    ("dice", "pool", "question"),
    [
        ("10 10! 3", 3, None),
        ("10 10! 3", None, "I see 3 dice, but cannot tell if that is all."),
        ("10 10! 3", 4, "I see 3 dice, but the pool is 4."),
        ("10 10! 3?", 3, "I am unsure of 1 die: blank."),
    ],
)
def test_a_roll_is_sure_only_with_every_die_sure_and_counted(dice, pool, question):
    verdict = judge_v5(seen(dice, "d10"), difficulty=4, pool=pool)
    assert (verdict.outcome, verdict.question) == ("messy-critical", question)


def test_dice_as_numbers_and_hunger_dice_in_a_photo_of_their_own():
    typed = judge_v5([10, 3], hunger=[10, 1], difficulty=5)
    assert typed.outcome == "bestial-failure"
    assert judge_v5("10 3", hunger=seen("1 10", "d10"), difficulty=5, pool=4) == typed
    assert judge_v5([10, 3], hunger=[10, 1], against=[10, 10, 6, 2]) == typed


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: judge_claim("rummy", "KK", "KS"), "'rummy' has no claims"),
        (lambda: judge_claim("bluff", None, "KS"), "claim takes text"),
        (lambda: judge_claim("bluff", "KK", "table.jpg"), "'table.jpg' is not a card"),
        (lambda: judge_claim("bluff", "KK", None), "not this NoneType"),
        (lambda: judge_claim("bluff", "KK", b"KS"), "not this bytes"),
        (lambda: judge_claim("bluff", "KK", []), "names no cards"),
        (lambda: judge_claim("bluff", "KK", ["KS", *seen("KH?").pieces]), "not this list"),
        (lambda: judge_claim("bluff", "KK", seen("3", "d6")), "of cards, not of d6"),
        (lambda: judge_claim("bluff", "KK", seen("3", "d6").pieces), "not a 3"),
        (lambda: judge_claim("bluff", "KK", seen("KS"), dealt="2"), "dealt takes a whole number"),
        (lambda: judge_hands("AS KS"), "takes a list"),
        (lambda: judge_hands(["AS KS"]), "at least two"),
        (lambda: judge_showdown("3-cards", []), "at least one hand"),
        (lambda: judge_showdown("3-cards", HANDS), "one board"),
        (lambda: judge_showdown("3-cards", HANDS, "2C 7D 9S JH AS"), "twice"),
        (lambda: judge_showdown("3-cards", HANDS, "2C 7D 9S JH 4C", put_in=[5, -1]), "put_in"),
        (lambda: judge_showdown("3-cards", HANDS, "2C 7D 9S JH 4C", pot=2.5), "pot takes"),
        (lambda: judge_v5(seen("6", "d6")), "not of d6"),
        (lambda: judge_v5("6", against=seen("6", "d10")), "against takes typed dice"),
        (lambda: judge_v5(), "at least one die"),
        (lambda: judge_v5("6", difficulty="hard"), "difficulty takes"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(companion.CompanionError, match=cause):
        call()
