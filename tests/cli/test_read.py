import json

import pytest

from companion.cli import main
from companion.demo.drawing.table import draw, draw_table, row
from companion.vision.images import encode_jpeg, load_image


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["read", *map(str, arguments)])
    printed = capsys.readouterr()
    return stop.value.code, printed.out.splitlines(), printed.err.splitlines()


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "table.jpg"
    path.write_bytes(encode_jpeg(draw(row("cards", ["AS", "10H"], 320, 200, 150), (640, 400))))
    return path


def test_json_has_an_entry_for_each_card(capsys, photo):
    status, (line,), _ = run(capsys, "--json", photo)
    result = json.loads(line)
    assert (status, result["source"]) == (0, str(photo))
    assert [(each["label"], each["sure"]) for each in result["pieces"]] == [
        ("AS", True),
        ("10H", True),
    ]
    assert result["pieces"][0]["box"] == pytest.approx([161, 95, 311, 305], abs=12)


@pytest.mark.parametrize(
    ("kind", "faces"),
    [("d6", ["1", "4", "6"]), ("d10", ["10", "6", "9"]), ("v5", ["critical", "hunger-skull"])],
)
def test_dice(capsys, tmp_path, kind, faces):
    (tmp_path / "roll.jpg").write_bytes(encode_jpeg(draw_table(kind, faces, (800, 600))))
    _, (line,), _ = run(capsys, "--pieces", kind, "--json", tmp_path / "roll.jpg")
    assert sorted(each["label"] for each in json.loads(line)["pieces"]) == faces


def test_a_bad_file_gets_one_line_and_the_rest_are_read(capsys, photo, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.jpg").write_text("no picture")
    files = [tmp_path / name for name in ("empty.jpg", "gone.jpg", "notes.jpg")]
    status, out, errors = run(capsys, *files, photo)
    assert (status, out) == (2, [f"{photo}: AS 10H"])
    for line, cause in zip(errors, ["is empty", "Cannot open", "not a picture"], strict=True):
        assert cause in line


def test_a_wildcard_that_the_shell_left_alone_is_expanded(capsys, photo):
    (folder := photo.with_name("night [1]")).mkdir()
    photo = photo.rename(folder / photo.name)
    status, out, (error,) = run(capsys, folder / "*.jpg", folder / "*.png")
    assert (status, out) == (2, [f"{photo}: AS 10H"])
    assert "*.png" in error


def test_annotating_overwrites_no_source(capsys, photo):
    before = photo.read_bytes()
    assert run(capsys, "--annotate", photo.parent, photo)[0] == 0
    assert photo.read_bytes() == before
    marked = load_image(photo.with_name("table-2.jpg"))
    assert abs(marked.astype(int) - load_image(photo)).max() > 100


def test_a_model_that_is_none(capsys, photo, tmp_path):
    (tmp_path / "junk.onnx").write_text("junk")
    for name, cause in [("junk.onnx", "not an ONNX model"), ("yolo11n.pt", "no model file")]:
        status, out, (error,) = run(capsys, "--model", tmp_path / name, photo)
        assert (status, out) == (2, [])
        assert cause in error
