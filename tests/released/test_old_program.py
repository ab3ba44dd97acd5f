"""Programs as they were written against version 0.1.0 give what they gave then."""

import pytest

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def test_a_game_is_played_through_the_table_itself(table):
    from companion.rules.game import Move, Seen

    from companion.table.table import StaleError

    heard, before = [], table.version
    table.on_move(lambda: heard.append(table.match.revision))
    table.start("bluff", ["Ann", "Bo"], {})
    first = table.match.revision
    table.move(first, Move("aloud", values={"claim": "pair of 9s", "claimant": 0}))
    with pytest.raises(StaleError):
        table.undo(first)
    cards = {"table": tuple(map(Seen, ["9S", "9H", "2C", "KD"]))}
    table.move(table.match.revision, Move("reveal", pieces=cards))
    assert [entry.move.action for entry in table.match.recent] == ["reveal", "aloud"]
    table.undo(table.match.revision)
    assert [entry.move.action for entry in table.match.recent] == ["aloud"]
    assert len(heard) == 4 and table.version > before and table.proposal is None


def test_a_drawn_table_is_read_by_a_recogniser_that_the_program_wraps(table):
    from companion.rules.inputs import Pieces, Zone
    from companion.table.drafts import SoFar
    from companion.vision.drawn.table import Placed, draw

    asked, built_in = [], table.eyes.recogniser
    table.eyes.recogniser = lambda kind: asked.append(kind) or built_in(kind)
    image = draw([Placed("cards", "QS", 300, 300, 170)], (640, 600))
    field = Pieces("cards", "Cards", "cards", (Zone("table", "Table"),))
    draft = table.eyes.read(image, field, hidden_from=frozenset(), so_far=SoFar())
    assert ([seen.label for seen in draft.zones["table"]], asked) == (["QS"], ["cards"])


def test_areas_are_set_and_read_back(table):
    from companion.table.areas import Area

    tray = Area("tray", (0.1, 0.1, 0.5, 0.5))
    table.live.set_areas((tray,))
    table.live.set_always_confirm(True)
    assert table.live.settings.places.areas == (tray,) and table.live.settings.always_confirm


def test_settings_are_made_with_the_old_places():
    import msgspec
    from companion.table.areas import Area, Places
    from companion.table.live import Settings

    tray = Area("tray", (0.1, 0.1, 0.5, 0.5))
    stored = msgspec.json.encode(Settings(places=Places(areas=(tray,))))
    assert msgspec.json.decode(stored, type=Settings).places.areas == (tray,)


def test_a_piece_takes_and_gives_marks():
    from dataclasses import replace

    from companion.vision.reading import Mark, Piece

    marks = (Mark((0, 0), (3, 4)),)
    piece = Piece("AS", 0.9, True, (0, 0, 9, 9), marks=marks)
    assert piece.marks == piece.keypoints == marks and piece.marks[0].size == 5
    assert replace(piece, marks=()).marks == ()


def test_a_star_import_of_a_module_that_moved():
    names = {}
    exec("from companion.rules.words import *", names)
    assert names["counted"](2, "die", "dice") == "2 dice"
