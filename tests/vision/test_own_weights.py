"""A folder of a user's own weights."""

import shutil
from contextlib import closing

import pytest

from companion.demo.drawing.table import draw_table
from companion.errors import UnreadableError
from companion.resources import MODELS
from companion.table.table import Table
from companion.vision.load import load_own, load_recogniser


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(MODELS, tmp_path / "weights", copy_function=shutil.copyfile)


def test_they_reach_the_table_and_what_they_lack_is_left_to_the_shipped_ones(folder, tmp_path):
    for file in folder.glob("cards-*"):
        file.unlink()
    own = load_own((), folder)
    with closing(Table(tmp_path / "data", own)) as table:
        assert table.recognisers.of("d6") is own["d6"] is not load_recogniser("d6")
        assert table.recognisers.of("cards") is load_recogniser("cards")
        (die,) = table.recognisers.of("d6").read(draw_table("d6", ["4"], (640, 480))).pieces
    assert die.label == "4"


@pytest.mark.parametrize("name", [file.name for file in MODELS.glob("*.onnx")])
@pytest.mark.parametrize("fault", ["missing", "cut off", "another"])
def test_a_wrong_or_damaged_file_is_refused_in_one_line(folder, name, fault):
    other = "cards-reader.onnx" if name == "dice-reader.onnx" else "dice-reader.onnx"
    if fault == "missing":
        (folder / name).unlink()
    else:
        data = (MODELS / (other if fault == "another" else name)).read_bytes()
        (folder / name).write_bytes(data[: 5000 if fault == "cut off" else None])
    with pytest.raises(UnreadableError, match=rf"^[^\n]*{name}[^\n]*$"):
        load_own((), folder)


@pytest.mark.parametrize(("name", "cause"), [("", "holds no"), ("nowhere", "no folder")])
def test_a_folder_with_no_weights_is_refused(tmp_path, name, cause):
    with pytest.raises(UnreadableError, match=cause):
        load_own((), tmp_path / name)


def test_the_dice_finder_does_not_pass_for_the_cards_one(tmp_path):
    shutil.copy(MODELS / "cards-reader.onnx", tmp_path)
    shutil.copy(MODELS / "dice-finder.onnx", tmp_path / "cards-finder.onnx")
    with pytest.raises(UnreadableError, match="is a finder of dice"):
        load_recogniser("cards", None, tmp_path)
