import pytest

from companion.errors import IllegalMoveError
from companion.rules.engine.doubt import Doubt
from companion.rules.engine.game import Move, Seen, begin, play
from companion.rules.engine.registry import find_game
from tests.rules.games.sitting import Sitting


def ask(name, options, values, source="", confirmed=False, **zones):
    game = find_game(name)
    pieces = {
        zone.replace("_", "-"): tuple(
            Seen(label.rstrip("?"), not label.endswith("?"), source=source)
            for label in text.split()
        )
        for zone, text in zones.items()
    }
    return play(game, begin(game, (), options), Move("judge", None, values, pieces, confirmed))[1]


def test_the_quick_referee_rules_a_short_claim_only_when_it_knows_the_count():
    assert ask("referee", {}, {"claim": "KK"}, table="KS JOKER").verdict.text == "It is there"
    with pytest.raises(Doubt, match="if that is all"):
        ask("referee", {}, {"claim": "KK"}, table="KS 2D")
    outcome = ask("referee", {}, {"claim": "KK", "dealt": 2}, table="KS 2D")
    assert outcome.verdict.text == "It is not there"


def test_best_hand_ranks_hands_from_several_decks():
    outcome = ask("best-hand", {"hands": 3}, {}, hand_0="AS AD", hand_1="KS", hand_2="AS JOKER")
    assert outcome.text == "Hands 1 and 3 tie"
    assert [row.label for row in outcome.evidence] == ["Hand 1", "Hand 3", "Hand 2"]


def test_best_hand_with_a_board():
    outcome = ask("best-hand", {"board": True}, {}, board="KD 2C 7H", hand_0="AS", hand_1="KS")
    assert (outcome.text, outcome.verdict.detail) == ("Hand 2 wins", "Pair of kings.")


def test_best_hand_asks_only_about_what_could_matter():
    assert ask("best-hand", {}, {}, hand_0="AS AD AC", hand_1="KS 3D 2C?").text == "Hand 1 wins"
    with pytest.raises(Doubt, match="not sure of the 2♣"):
        ask("best-hand", {}, {}, hand_0="QS QD 5C", hand_1="KS 3D 2C?")
    with pytest.raises(Doubt, match="hands of 3 and 2 cards"):
        ask("best-hand", {}, {}, source="photo:0", hand_0="QS QD 5C", hand_1="KS 3D")
    with pytest.raises(IllegalMoveError, match="Hand 2 has no cards"):
        ask("best-hand", {}, {}, hand_0="QS")


def best_hands(*hands, **options):
    sitting = Sitting(find_game("best-hand"), 0, hands=len(hands) - ("board" in options), **options)
    return sitting.do("judge", *hands).outcome


def test_best_hand_does_not_ask_about_unsure_cards_that_cannot_matter():
    assert best_hands("AS AH AD AC 3S", "2S 7D 9C KD? 4H?").text == "Hand 1 wins"
    with pytest.raises(Doubt):
        best_hands("AS AH 5D 8C 3S", "2S 7D 9C KD? 4H?")


def test_best_hand_names_the_deciding_kicker_and_a_tie_for_second_place():
    outcome = best_hands("9S 9H KD", "9C 9D QH", "9S 9H QC")
    assert outcome.verdict.detail == "Pair of nines. Its king beats the queen in the next hand."
    assert [row.note.partition(". ")[2] for row in outcome.evidence] == [
        "",
        "Ties with hand 3",
        "Ties with hand 2",
    ]


def test_best_hand_refuses_an_empty_board():
    with pytest.raises(IllegalMoveError, match="The board has no cards"):
        best_hands("", "AS AH", "KS KH", board=True)
