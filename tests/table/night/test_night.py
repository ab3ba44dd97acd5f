from companion.rules.engine.game import Move, Result
from companion.table.night.results import Standing, by_game, latest_night, standings, tonight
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


def test_whoever_ends_a_poker_night_level_drew_and_whoever_had_gone_did_not_play():
    result = Result("", winners=(0,), losers=(1,), scores=(5, -5, 0, 0), absent=(3,))
    rows = standings([game("Ann Bob Cy Di", result)])
    assert [(row.player, row.won, row.drawn, row.lost) for row in rows] == [
        ("Ann", 1, 0, 0),
        ("Cy", 0, 1, 0),
        ("Bob", 0, 0, 1),
    ]


def play(table, monkeypatch, hours, players=("Ann", "Bob"), title=""):
    """A scorepad that is started at the first hour and has a round at each of the others."""
    for number, hour in enumerate(hours):
        monkeypatch.setattr("time.time", lambda hour=hour: 1e9 + hour * HOUR)
        if number:
            table.session.move(table.session.match.revision, Move("round", values={"score-0": 1}))
        else:
            table.session.start("scorepad", players, {"title": title})
    table.session.move(table.session.match.revision, Move("finish"))
    return table.session.match.record.id


def test_neither_a_long_game_nor_a_clock_set_back_splits_the_night(table, monkeypatch):
    play(table, monkeypatch, [0, 1])
    ids = [play(table, monkeypatch, hours) for hours in ([20, 21], [21, 25, 29], [15, 16])]
    assert sorted(each.id for each in tonight(table.store)) == ids


def test_each_game_has_its_own_standings_and_a_name_keeps_its_first_spelling(table, monkeypatch):
    play(table, monkeypatch, [0, 1], title="Hearts")
    play(table, monkeypatch, [1, 2], ("bob", "ann"), title="Darts")
    games = tonight(table.store)
    assert {name: rows[0].player for name, rows in by_game(games).items()} == {
        "Darts": "bob",
        "Hearts": "Ann",
    }
    assert [row.player for row in standings(games)] == ["Ann", "Bob"]
    assert sorted(table.store.players()) == ["Ann", "Bob"]
