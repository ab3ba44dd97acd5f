from companion.rules.engine.game import Result
from companion.table.night.results import Standing, latest_night, standings
from companion.table.storage.store import GameRecord

HOUR = 3600


def game(players="Ann Bob", result=None, started=0, played=None):
    played = started if played is None else played
    return GameRecord(1, "x", "X", tuple(players.split()), {}, started, played, 0, 0, result)


def test_standings_count_wins_draws_and_losses():
    games = [
        game("Ann Bob Cy", Result("", winners=(1,))),
        game("ann Bob Cy", Result("", losers=(2,))),
        game("Ann Cy", Result("", scores=(3, 3))),
    ]
    assert standings(games) == [
        Standing(1, "Bob", played=2, won=2, drawn=0, lost=0),
        Standing(2, "Ann", played=3, won=1, drawn=1, lost=1),
        Standing(3, "Cy", played=3, won=0, drawn=1, lost=2),
    ]


def test_equal_records_share_a_place():
    games = [game("Cy Ann Bob", Result("", losers=(2,)))]
    assert [(row.place, row.player) for row in standings(games)] == [
        (1, "Ann"),
        (1, "Cy"),
        (3, "Bob"),
    ]


def test_unfinished_solo_and_uncontested_games_do_not_count():
    assert standings([game(), game("Ann", Result("", (0,))), game(result=Result("Rolls"))]) == []


def test_a_night_runs_until_a_long_pause():
    tonight = [game(started=26 * HOUR), game(started=21 * HOUR), game(started=17 * HOUR)]
    assert latest_night([*tonight, game(started=2 * HOUR)]) == tonight
    assert latest_night([]) == []


def test_a_resumed_game_belongs_to_the_night_of_its_last_move():
    resumed = game(started=0, played=48 * HOUR)
    assert latest_night([game(started=HOUR), resumed]) == [resumed]
