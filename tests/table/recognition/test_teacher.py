"""Profiles on the disk, and learning from corrections in play."""

import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec import structs

from companion.cli.read import read as read_command
from companion.errors import CompanionError
from companion.rules.engine.game import Move, Seen
from companion.table.storage.profiles import find_profile
from companion.table.table import Table
from companion.vision.images import encode_jpeg
from companion.vision.teaching.profile import ProfileError, load_profile
from tests.odd_cards import picture_card, table_with

SAMPLE = Path(__file__).parents[1] / "samples" / "profile-format-1.json"
HAND = table_with(
    *[(c, 130 + 230 * n, 320, 150, 4) for n, c in enumerate(["7H", "QS", "9D", "2C"])]
)
JOKER = table_with((picture_card(), 400, 300, 150, 50))


def seen(table, image=HAND):
    pieces = table.recognisers.of("cards").read(image).pieces
    return [piece.label + "?" * (not piece.sure) for piece in pieces]


def learned(table):
    return [lesson.label for lesson in table.teacher.lessons]


def new_profile(table, keeps_corrections):
    with table.teacher.profiles() as profiles:
        profiles.create("Ours", keeps_corrections)


def stored(table):
    return [lesson.label for lesson in find_profile("ours", table.store.folder).lessons]


def shown(table, first, hidden_from=frozenset()):
    """The hand as photographed, with its first card said to be `first`."""
    picture = table.pictures.add(HAND, table.recognisers.of("cards").read(HAND), hidden_from)
    labels = [first, "QS", "9D", "2C"]
    return [Seen(label, source=f"{picture.id}:{at}") for at, label in enumerate(labels)]


def reveal(table, pieces):
    table.session.start("bluff", ["Ann", "Bo"], {})
    table.session.move(
        table.session.match.revision, Move("aloud", values={"claim": "pair of 9s", "claimant": 0})
    )
    table.session.move(
        table.session.match.revision,
        Move("reveal", pieces={"table": tuple(pieces)}, confirmed=True),
    )


def correct(table, pieces):
    table.session.correct(
        table.session.match.revision, Move("", pieces={"table": tuple(pieces)}, confirmed=True)
    )


def test_a_correction_is_suggested_next_time_and_nothing_is_written_unasked(table):
    reveal(table, shown(table, "3H"))
    assert learned(table) == ["3H"]
    assert seen(table) == ["3H?", "QS", "9D", "2C"]
    assert not (table.store.folder / "profiles").exists()


@pytest.mark.parametrize("keeps", [True, False])
def test_a_correction_is_saved_only_where_the_profile_asks_for_it(table, keeps):
    new_profile(table, keeps)
    reveal(table, shown(table, "3H"))
    assert (learned(table), stored(table)) == (["3H"], ["3H"] * keeps)
    table.teacher.keep(table.teacher.lessons[0].id, "")
    assert (learned(table), stored(table)) == (["3H"], ["3H"])
    assert table.teacher.lessons[0].checked


def test_undo_unlearns(table):
    new_profile(table, True)
    reveal(table, shown(table, "3H"))
    table.session.undo(table.session.match.revision)
    assert learned(table) == stored(table) == []
    assert seen(table) == ["7H", "QS", "9D", "2C"]


def test_undoing_a_later_move_unlearns_nothing(table):
    reveal(table, shown(table, "3H"))
    table.session.move(
        table.session.match.revision, Move("aloud", values={"claim": "pair of 9s", "claimant": 0})
    )
    table.session.undo(table.session.match.revision)
    assert learned(table) == ["3H"]


def test_a_correction_follows_the_corrections_made_to_it(table):
    first, *rest = shown(table, "3H")
    reveal(table, [first, *rest])
    for label, lessons in (("4H", ["4H"]), ("7H", []), ("5H", ["5H"])):
        correct(table, [structs.replace(first, label=label), *rest])
        assert learned(table) == lessons
    correct(table, rest)
    assert learned(table) == []


def test_a_slip_is_unlearned_when_the_card_is_put_right_in_a_later_round(table):
    reveal(table, shown(table, "3H"))
    reveal(table, shown(table, "7H"))
    assert learned(table) == []


def test_a_picture_that_some_may_not_see_teaches_nothing(table):
    reveal(table, shown(table, "3H", hidden_from=frozenset({1})))
    assert learned(table) == []


def test_a_full_disk_loses_neither_the_move_nor_the_profile(table, monkeypatch):
    new_profile(table, True)
    (path,) = (table.store.folder / "profiles").iterdir()
    before = path.read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    reveal(table, shown(table, "3H"))
    with pytest.raises(ProfileError, match="No space left"):
        table.teacher.keep(table.teacher.lessons[0].id, "")
    assert table.session.match.recent[0].move.action == "reveal"
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def with_file(folder, data):
    path = folder / "profiles" / "sample.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    return path


def test_the_stored_sample_opens_and_stays_chosen(tmp_path):
    with_file(tmp_path, SAMPLE.read_bytes())
    with closing(Table(tmp_path)) as table:
        assert "JOKER" not in seen(table, JOKER)
        with table.teacher.profiles() as profiles:
            profiles.choose("sample")
    with closing(Table(tmp_path)) as table:
        assert seen(table, JOKER) == ["JOKER"]
        lessons = table.teacher.lessons
        assert [(each.kind, each.part, each.label, each.checked) for each in lessons] == [
            ("cards", "card", "JOKER", True),
            ("cards", "index", "QS", True),
            ("cards", "index", "3H", False),
            ("d6", "face", "4", True),
            ("d10", "face", "9", True),
            ("v5", "face", "hunger-skull", True),
        ]
        assert all(
            table.recognisers.of(each.kind).read(JOKER).kind == each.kind for each in lessons
        )
    assert load_profile(SAMPLE).name == "Zoë's 🎲"


def spoilt(**changes):
    profile = json.loads(SAMPLE.read_bytes())
    profile["lessons"][1].update(changes)
    return json.dumps(profile).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"format": 2, "lessons": "in a new shape"}', "has format 2.*update"),
        (SAMPLE.read_bytes()[:3000], "is damaged"),
        (b"", "is damaged"),
        (b"\xff\x00" * 40, "is damaged"),
        (spoilt(cuts=["bm8gcGljdHVyZQ=="]), "is damaged"),
        (spoilt(cuts=[]), "is damaged"),
        (spoilt(label="1X"), "is damaged"),
        (spoilt(part="face"), "is damaged"),
    ],
    ids=["newer", "cut off", "empty", "noise", "no picture", "no cuts", "label", "part"],
)
def test_a_newer_or_damaged_profile_is_refused_and_left_as_it_is(tmp_path, data, cause):
    path = with_file(tmp_path, data)
    with closing(Table(tmp_path)) as table:
        table.store.save_setting("profile", "sample")
    with closing(Table(tmp_path)) as table, table.teacher.profiles() as profiles:
        for attempt in (profiles.choose, profiles.remove):
            with pytest.raises(ProfileError, match=cause):
                attempt("sample")
        reveal(table, shown(table, "3H"))
    assert path.read_bytes() == data


def test_read_takes_a_profile_by_file_or_by_name(tmp_path, monkeypatch):
    photo = tmp_path / "photo.jpg"
    photo.write_bytes(encode_jpeg(JOKER))
    shutil.copytree(SAMPLE.parent, tmp_path / "profiles", ignore=shutil.ignore_patterns("*.gz"))
    monkeypatch.setattr("companion.api.recognisers.data_folder", lambda: tmp_path)
    for profile in (str(SAMPLE), "zoë's 🎲"):
        result = CliRunner().invoke(read_command, ["--profile", profile, str(photo)])
        assert result.output == f"{photo}: JOKER\n"
    with pytest.raises(CompanionError, match="'ours' \\(it has: Zoë's 🎲\\)"):
        find_profile("ours", tmp_path)


@pytest.mark.parametrize("as_correction", [False, True])
def test_an_undo_that_comes_before_the_lesson_is_learned_still_unlearns(table, as_correction):
    """The undo is made when the phones hear of the move: it is stored, and not yet learned."""
    new_profile(table, True)
    misread, undone = shown(table, "3H"), []

    def undo_at_once():
        match = table.session.match
        if not undone and match.recent and "3H" in match.recent[0].move.labels("table"):
            undone.append(match.revision)
            table.session.undo(match.revision)

    table.notifier.follow(undo_at_once)
    if as_correction:
        reveal(table, shown(table, "7H"))
        correct(table, misread)
    else:
        reveal(table, misread)
    assert undone and learned(table) == stored(table) == []
