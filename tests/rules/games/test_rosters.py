"""Joining, leaving, sitting out and ending early, in each kind of game."""

import pytest

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Move
from companion.rules.engine.registry import find_game
from companion.rules.engine.roster import advance
from companion.rules.poker.variants import VARIANTS
from tests.rules.games.sitting import NAMES, Sitting


def change(sitting, action, players=3, **values):
    step = advance(sitting.game, NAMES[:players], sitting.state, Move(action, values=values))
    sitting.state, sitting.outcome = step.state, step.outcome
    return step.result


def sitting_of(kind, players=3, **options):
    return Sitting(find_game(kind), players, **options)


@pytest.mark.parametrize("kind", ["bluff", "high-hand"])
def test_a_newcomer_has_as_many_chips_as_the_player_with_most(kind):
    game = sitting_of(kind).do("loser", loser=1)
    first = game.state.chips[0]
    change(game, "join", name="Di")
    change(game, "join", name="Ed", chips=first)
    assert game.state.chips == (first, first + 1, first, first + 1, first)


@pytest.mark.parametrize("kind", ["bluff", "high-hand"])
def test_whoever_sits_out_is_not_dealt_to_and_comes_back_with_their_chips(kind):
    game = sitting_of(kind).do("loser", loser=1)
    chips = game.state.chips
    change(game, "sit-out", player=1)
    assert game.game.deal(game.state)[0][1] == 0 and game.status.startswith("Cy deals")
    with pytest.raises(IllegalMoveError, match="Too few players"):
        change(game, "leave", player=0)
    change(game, "come-back", player=1)
    assert game.state.chips == chips and game.game.deal(game.state)[0][1] > 0


def test_players_do_not_change_while_a_claim_stands():
    game = sitting_of("bluff").do("claim", claim="pair of kings")
    with pytest.raises(IllegalMoveError, match="between rounds"):
        change(game, "join", name="Di")


def test_in_less_is_more_a_newcomer_brings_a_die_and_a_leaver_neither_wins_nor_loses():
    game = sitting_of("less-is-more").do("roll-all", "1", "4", "5")
    supply = game.state.supply
    change(game, "join", name="Di")
    change(game, "leave", player=0)
    assert game.state.supply == supply
    game.do("roll-all", "2", "4", "5")
    result = change(game, "end-now", counts=True)
    assert (result.text, result.absent) == ("Bob loses with 2 dice", (0,))


def test_a_game_that_is_ended_and_does_not_count_has_no_winner():
    result = change(sitting_of("bluff").do("loser", loser=1), "end-now")
    assert (result.winners, result.losers, result.scores) == ((), (), ())


def test_in_v5_whoever_has_left_is_not_offered_as_the_roller():
    game = sitting_of("v5", hunger=0).do("roll", "success", who=1)
    change(game, "leave", player=1)
    change(game, "join", name="Di", hunger=3)
    who = game.prompt("roll").fields[0]
    assert [option.label for option in who.options] == ["Ann", "Cy", "Di"] and who.default == "0"
    assert game.state.hunger == (0, 0, 0, 3)


def test_poker_skips_whoever_sits_out_and_they_still_settle_up():
    game = sitting_of("dealers-choice").do("deal", variant="pineapple").do("close")
    game.do("pot", **{"put-0": 10, "folded": ("1", "2")}, **{"put-1": 4})
    change(game, "sit-out", player=1)
    assert game.state.button == 2
    game.do("deal", variant="pineapple").do("close").do("pot", **{"put-0": 5})
    game.do("showdown", "2C 7D 9H JS 3S", "KS KD", "AS AD")
    assert (game.verdict, game.state.net, game.state.button) == ("Cy wins 10", (-1, -4, 5), 0)
    result = change(game, "end-now", counts=True)
    assert result.winners == (2,) and "Bob pays Cy 4" in game.outcome.text


def test_shared_cards_lie_between_those_who_are_dealt_in():
    game = sitting_of("dealers-choice", 4)
    change(game, "leave", 4, player=1)
    variant = next(name for name in VARIANTS if game.state.variant(name).shared)
    game.do("deal", variant=variant).do("close").do("pot")
    shared = [zone.between for zone in game.prompt("showdown").pieces.zones if zone.between]
    assert shared == [(0, 2), (2, 3), (3, 0)]


def test_whoever_leaves_queens_men_is_out_and_the_others_play_on():
    game = sitting_of("queens-men")
    for card in ("JS", "JH", "JD"):
        game.do("court", card=card)
    assert change(game, "leave", player=0) is None
    assert game.state.living == (1, 2) and game.state.turn == 1
    assert change(game, "leave", player=1).winners == (2,)


@pytest.mark.parametrize("kind", ["draw", "queens-men"])
def test_nobody_joins_a_game_for_two_and_leaving_concedes(kind):
    game = sitting_of(kind, 2)
    with pytest.raises(IllegalMoveError, match="Nobody can join"):
        change(game, "join", 2, name="Cy")
    assert change(game, "leave", 2, player=0).text == "Bob wins: Ann concedes"


def test_a_scorepad_skips_whoever_is_away_and_a_newcomer_starts_with_what_is_entered():
    game = sitting_of("scorepad", wins="low").do(
        "round", **{"score-0": 1, "score-1": 5, "score-2": 7}
    )
    change(game, "leave", player=0)
    change(game, "join", name="Di", total=6)
    game.do("round", **{"score-1": 4, "score-3": 2})
    sheet = game.game.view(game.state, None).blocks[1]
    assert sheet.rows == (
        ("Start", "0", "0", "0", "6"),
        ("1", "1", "5", "7", "–"),
        ("2", "–", "4", "0", "2"),
    )
    assert game.do("finish").result.text == "Cy wins with 7"


def test_a_scorepad_keeps_teams_and_a_negative_target():
    game = sitting_of("scorepad", 4, teams=2, target=-50, title="Spades")
    assert [field.label for field in game.prompt("round").fields] == ["Ann & Cy", "Bob & Di"]
    assert game.do("round", **{"score-0": 60, "score-1": -49}).result is None
    result = game.do("round", **{"score-1": -1}).result
    assert (result.winners, result.scores) == ((0, 2), (60, -50, 60, -50))
    assert game.game.title(game.state) == "Spades"


def test_a_scorepad_with_no_rounds_is_no_draw():
    result = sitting_of("scorepad").do("finish").result
    assert (result.text, result.scores) == ("No round was played", ())
