import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec import DecodeError, Struct

from companion.rules.engine.game import Move
from companion.rules.engine.registry import all_games
from companion.rules.engine.sampling import random_move
from companion.rules.engine.states import decode_state, encode_state
from companion.table.session.guests import Phone
from companion.table.storage.database import FILE_NAME, FORMAT, StorageError
from companion.table.table import Table
from companion.table.views import Views

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("format-*.sqlite3.gz"))


@pytest.fixture
def saved(tmp_path):
    with closing(Table(tmp_path)) as table:
        table.session.start("scorepad", ["Ann", "Bo"], {})
    return tmp_path / FILE_NAME


def refused(path, cause):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Table(path.parent)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_newer_format_is_refused_untouched(saved):
    with closing(sqlite3.connect(saved)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")
    refused(saved, f"has format {FORMAT + 1}")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database at all",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xa5" * 8192 + data[12288:],
    ],
    ids=["another file", "cut off", "overwritten pages"],
)
def test_a_damaged_file_is_named_and_kept(saved, spoil):
    saved.write_bytes(spoil(saved.read_bytes()))
    refused(saved, "is damaged. It has been kept")


def test_a_second_program_is_kept_off_the_file(table):
    with pytest.raises(StorageError, match="Another Table Companion"):
        Table(table.store.folder)


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(table):
    table.session.start("bluff", ["Ann", "Bo"], {})
    database, random = table.store.database, Random(0)
    database.query("PRAGMA max_page_count = 1")  # SQLite raises it to the pages now in use
    with pytest.raises(StorageError, match="disk is full"):
        while True:
            before = table.session.match
            table.session.move(
                before.revision, move := random_move(before.game, before.state, random)[0]
            )
    assert table.session.match is before
    assert table.store.game(before.record.id) == before.record
    database.query("PRAGMA max_page_count = 100000")
    table.session.move(before.revision, move)
    assert table.session.match.recent[0].move == move


def test_a_long_game_opens_and_moves_with_no_more_work_than_a_short_one(table):
    def steps():
        counted = []
        table.store.database._connection.set_progress_handler(lambda: counted.append(1), 10)
        table.session.resume(table.session.match.record.id)
        table.session.move(table.session.match.revision, Move("hunger", values={"level": "0:2"}))
        return len(counted)

    table.session.start("v5", ["Ann"], {})
    table.store.database.query("PRAGMA synchronous = OFF")
    for _ in range(40):
        short = steps()
    for _ in range(400):
        table.session.move(table.session.match.revision, Move("hunger", values={"level": "0:1"}))
    assert steps() <= short + 2


def test_there_is_a_sample_of_this_format():
    assert f"format-{FORMAT}.sqlite3.gz" in [sample.name for sample in SAMPLES]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_stored_sample_opens_and_every_game_in_it_plays_on(sample, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(sample.read_bytes()))
    with closing(Table(tmp_path)) as table:
        table.store.database.query("PRAGMA synchronous = OFF")
        records = table.store.games()
        if sample == SAMPLES[-1]:
            games = {kind for kind, game in all_games().items() if not game.about.is_referee}
            assert {record.kind for record in records} == games, "run scripts.data.sample_database"
        for record in records:
            table.session.resume(record.id)
            history = table.store.history(record.head)
            assert history
            if record.result is None:
                match = table.session.match
                table.session.move(
                    match.revision, random_move(match.game, match.state, Random(0))[0]
                )
                table.session.undo(table.session.match.revision)
            for _ in history:
                assert b'"status"' in Views(table).state(Phone("any", False))
                table.session.undo(table.session.match.revision)


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        return version, connection.execute("SELECT * FROM log").fetchall()


def test_an_old_file_is_copied_before_it_is_first_written_to(tmp_path):
    file = tmp_path / FILE_NAME
    file.write_bytes(gzip.decompress(SAMPLES[0].read_bytes()))
    _, rows = format_of(file)
    with closing(Table(tmp_path)) as table:
        table.session.start("scorepad", ["Ann"], {})
    assert format_of(tmp_path / "companion.format-1.sqlite3") == (1, rows)
    version, now = format_of(file)
    assert (version, now[:-1]) == (FORMAT, rows)


class First(Struct):
    points: int


class Second(Struct):
    VERSION = 2
    rounds: dict[int, int]

    @staticmethod
    def upgraded(stored, version):
        return {"rounds": {"1": stored["points"]}}


def test_an_older_state_is_upgraded_and_a_newer_one_is_refused():
    upgraded = decode_state(encode_state(First(7)), Second)
    assert upgraded == Second({1: 7}) == decode_state(encode_state(upgraded), Second)
    with pytest.raises(DecodeError, match="version 2"):
        decode_state(encode_state(upgraded), First)
