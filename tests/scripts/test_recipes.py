"""Each recipe from end to end, at a small size. They need the `train` extra."""

import logging

import pytest
from click.testing import CliRunner

import companion
from companion.demo.drawing.table import draw_table
from companion.resources import MODELS
from companion.rules.engine.game import Move, Seen
from scripts.__main__ import main
from scripts.data.scenes import load_scenes
from tests.commands import needs_torch, run

pytestmark = needs_torch
SHOWN = {"cards": ("cards", ["7D", "KS"], "QS"), "dice": ("d6", ["2", "5"], "3")}


@pytest.mark.parametrize("family", SHOWN)
def test_a_recipe_goes_from_nothing_to_files_that_load_and_is_not_done_twice(family, tmp_path):
    command = ["train", family, tmp_path, "--size", 0.0001, "--device", "cpu"]
    run(main, *command)
    assert logging.getLogger("companion").isEnabledFor(logging.WARNING)
    made = {file.name for file in (tmp_path / "models").iterdir()}
    assert made == {file.name for file in MODELS.glob(f"{family}-*")}
    kind, labels, _ = SHOWN[family]
    image = draw_table(kind, labels, (160, 120))
    assert companion.read(image, kind, models=tmp_path / "models").kind == kind
    assert "already done" in run(main, *command, "--threads", 2)
    other = CliRunner().invoke(main, ["train", family, str(tmp_path), "--size", "0.001"])
    assert "begun with other options" in other.output


@pytest.mark.parametrize("family", SHOWN)
def test_a_tables_export_fine_tunes_the_shipped_weights(family, table, tmp_path):
    kind, labels, put_right = SHOWN[family]
    image = draw_table(kind, labels, (960, 540))
    reading = table.recognisers.of(kind).read(image)
    picture = table.pictures.add(image, reading, frozenset())
    table.corrections.keep(True)
    said = (reading.pieces[0].label, put_right)
    pieces = tuple(Seen(label, source=f"{picture.id}:{at}") for at, label in enumerate(said))
    table.corrections.learn_from(Move("", pieces={"": pieces}))
    with (tmp_path / "export.zip").open("wb") as export:
        table.corrections.export(export)
    options = ["--start", MODELS, "--corrections", tmp_path / "export.zip", "--size", 0.0003]
    run(main, "train", family, tmp_path / "run", *options)
    (scene,) = load_scenes(tmp_path / "run" / "corrected")
    assert len({str(target.labels) for target in scene.targets}) == 2
    tuned = companion.read(image, kind, models=tmp_path / "run" / "models")
    assert reading.pieces[0].label in [piece.label for piece in tuned.pieces]


def test_what_is_no_export_is_refused(tmp_path):
    arguments = [
        "data",
        "label-corrections",
        str(MODELS),
        "--pieces",
        "dice",
        "--out",
        str(tmp_path),
    ]
    assert "it has no data.yaml" in CliRunner().invoke(main, arguments).output
