from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from companion.errors import IllegalMoveError, UnreadableError
from companion.rules.engine.game import Move, Seen, begin, play
from companion.rules.engine.registry import all_games
from companion.rules.engine.sampling import random_move
from companion.table.recognition.grouping import assign
from companion.table.session.guests import Phone
from companion.table.session.session import StaleError
from companion.table.table import Table
from tests.staged import BLANK, reading

ANN, BO = Phone("ann", False), Phone("bo", False)
GAMES = [kind for kind, game in all_games().items() if not game.about.is_referee]


def claim(text, seat=None):
    return Move("claim", seat, {"claim": text})


def challenged(table, text="pair of kings"):
    table.session.start("bluff", ["Ann", "Bo"], {})
    table.session.move(table.session.match.revision, claim(text))
    table.session.move(table.session.match.revision, Move("challenge"))


def propose(table, text, auto=True, revision=None):
    seen = reading(text)
    shared = assign(seen, table.session.match.camera_prompt().pieces)
    return table.proposals.propose(
        revision or table.session.match.revision, BLANK, seen, shared, auto=auto
    )


@pytest.mark.parametrize("kind", GAMES)
def test_the_log_replays_and_undo_restores_every_state(kind, table):
    game, random = all_games()[kind], Random(1)
    players = ["Ann", "Bo", "Cy"][: game.about.players[1]]
    table.session.start(kind, players, {})
    states = [table.session.match.state]
    while len(states) < 20 and not table.session.match.record.result:
        table.session.move(table.session.match.revision, random_move(game, states[-1], random)[0])
        states.append(table.session.match.state)

    replayed = begin(game, players, {})
    for entry in reversed(table.store.history(table.session.match.record.head)):
        replayed, outcome = play(game, replayed, entry.move)
        assert outcome == entry.outcome
    assert replayed == states.pop()

    while states:
        table.session.undo(table.session.match.revision)
        assert (table.session.match.state, table.session.match.record.result) == (
            states.pop(),
            None,
        )
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        table.session.undo(table.session.match.revision)


def test_a_game_and_its_seats_resume_after_a_restart(tmp_path):
    with closing(Table(tmp_path)) as table:
        challenged(table)
        table.session.sit(BO, 1)
        before = table.session.match
    with closing(Table(tmp_path)) as table:
        assert table.session.match == before


def test_an_old_move_is_never_judged_again(table, monkeypatch):
    challenged(table)
    before = table.session.match
    monkeypatch.setattr(type(before.game), "apply", None)
    table.session.resume(before.record.id)
    assert table.session.match == before
    table.session.undo(before.revision)
    assert table.session.match.state == before.before


def test_of_many_phones_tapping_at_once_one_moves(table):
    table.session.start("bluff", ["Ann", "Bo"], {})
    revision = table.session.match.revision

    def tap(number):
        try:
            table.session.move(revision, claim(f"pair of {number + 2}s"), key=f"phone-{number}")
        except StaleError:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(tap, range(8))) == 1
    assert len(table.session.match.recent) == 1


def test_a_retry_applies_once_even_after_a_restart(tmp_path):
    with closing(Table(tmp_path)) as table:
        for _ in range(2):
            table.session.start("bluff", ["Ann", "Bo"], {}, key="start")
        revision = table.session.match.revision
        table.session.move(revision, claim("pair of 2s"), key="first")
        table.session.move(table.session.match.revision, claim("pair of 3s"))
    with closing(Table(tmp_path)) as table:
        table.session.move(revision, claim("pair of 2s"), key="first")
        revision = table.session.match.revision
        for _ in range(2):
            table.session.undo(revision, key="undo")
        assert (len(table.store.games()), len(table.session.match.recent)) == (1, 1)


def test_a_move_meant_for_another_game_is_stale(table):
    table.session.start("bluff", ["Ann", "Bo"], {})
    revision = table.session.match.revision
    table.session.rematch(revision)
    with pytest.raises(StaleError):
        table.session.move(revision, claim("pair of 2s"))


def test_a_correction_replaces_the_last_move(table):
    challenged(table)
    assert propose(table, "KS KH 2C 3D") == "applied"
    assert table.session.match.state.chips == (2, 3)
    fixed = {"table": tuple(map(Seen, ["KS", "QH", "2C", "3D"]))}
    table.session.correct(table.session.match.revision, Move("", pieces=fixed))
    assert table.session.match.state.chips == (3, 2)
    assert [entry.move.action for entry in table.session.match.recent] == [
        "reveal",
        "challenge",
        "claim",
    ]


def test_the_camera_asks_when_in_doubt_and_changes_nothing(table):
    challenged(table)
    revision = table.session.match.revision
    assert propose(table, "KS 2C 3D") == "asked"
    assert "3 of 4" in table.proposals.current.draft.question.text
    assert propose(table, "KS KH 2C 3D", auto=False) == "asked"
    assert table.proposals.current.draft.question is None
    assert propose(table, "KS KH 2C 3D", revision=revision - 1) == "ignored"
    assert table.session.match.revision == revision


def test_a_seat_is_kept_from_others_and_follows_its_player(table):
    table.session.start("bluff", ["Ann", "Bo"], {})
    table.session.sit(ANN, 0)
    with pytest.raises(IllegalMoveError, match="Ann's seat is taken"):
        table.session.sit(BO, 0)
    table.session.start("27-cards", ["Bo"], {}, BO)
    assert table.session.match.seats == {0: "bo"}
    table.session.start("high-hand", ["Cy", "Bo", "Ann"], {})
    assert table.session.match.seats == {2: "ann"}


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Ann", " ann "], "Two players"), (["Ann", "\t"], "needs a name"), (["A", "x" * 41], "40")],
)
def test_bad_names_are_refused(table, names, cause):
    with pytest.raises(UnreadableError, match=cause):
        table.session.start("bluff", names, {})
    assert table.store.games() == []
