"""Starting from earlier weights, and the options of a run. They need the `train` extra."""

import numpy as np
import pytest
from click.testing import CliRunner

from companion.resources import MODELS
from companion.vision.networks.finder import finder_input
from companion.vision.networks.runtime import open_model
from scripts.__main__ import main
from scripts.data.scenes import load_scenes, read_scene_image
from scripts.train.dice_crops import ALIGNER
from scripts.train.reader_crops import crop_batches
from scripts.train.specs import READERS
from tests.commands import needs_torch, run

pytestmark = needs_torch


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    for pieces in ("cards", "dice"):
        run(main, "data", f"draw-{pieces}", folder / pieces, "--count", 8, "--seed", 3)
    return folder


def command(scenes, folder, pieces, network, *options):
    kind = [] if network == "aligner" else ["--pieces", pieces]
    places = ["--run", folder, "--out", folder / "out.onnx"]
    return list(map(str, ["train", network, scenes / pieces, *kind, *places, *options]))


@pytest.mark.parametrize(
    ("pieces", "network"),
    [("cards", "finder"), ("cards", "reader"), ("dice", "aligner"), ("dice", "reader")],
)
def test_a_run_starts_as_the_shipped_file_computes(scenes, tmp_path, pieces, network):
    shipped = MODELS / f"{pieces}-{network}.onnx"
    still = ["--start", shipped, "--steps", 1, "--rate", 0, "--frozen", 1]
    run(main, *command(scenes, tmp_path, pieces, network, *still))
    drawn = load_scenes(scenes / pieces)
    if network == "finder":
        image = read_scene_image(drawn[0])
        inputs = finder_input("images", image) | finder_input("pixels", image)
    else:
        spec = ALIGNER if network == "aligner" else READERS[pieces]
        inputs = {"crops": next(crop_batches(drawn, spec, 0)).images}
    before, after = (
        model.run(None, {each.name: inputs[each.name] for each in model.get_inputs()})
        for model in map(open_model, (shipped, tmp_path / "out.onnx"))
    )
    for old, new in zip(before, after, strict=True):
        assert np.abs(new - old).mean() < 0.1 * old.std()  # room for int8 and one norm's update


def test_a_head_that_gains_classes_keeps_the_old_ones(tmp_path, capsys):
    from dataclasses import replace

    import torch

    from scripts.train.reader import ReaderNet
    from scripts.train.weights import load_weights

    old, new = (ReaderNet(replace(READERS["dice"], heads={"face": size})) for size in (4, 6))
    torch.save({"model": old.state_dict()}, tmp_path / "last.pt")
    load_weights(new, tmp_path)
    assert torch.equal(new.heads["face"].weight[:4], old.heads["face"].weight)
    assert "heads.face gains 2 new classes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--start", MODELS / "dice-reader.onnx"], "holds another network"),
        (["--start", MODELS / "cards-finder.onnx"], "holds another network"),
        (["--start", MODELS / "README.md"], "is not an ONNX file"),
        (["--start", MODELS], "has no last.pt"),
        (["--frozen", 2], "--frozen needs --start"),
        (["--device", "cuda:99"], "finds no 'cuda:99'"),
    ],
)
def test_a_run_that_cannot_start_says_why(scenes, tmp_path, options, cause):
    arguments = command(scenes, tmp_path, "cards", "reader", "--steps", 1, *options)
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code != 0
    assert cause in result.output
    assert not (tmp_path / "out.onnx").exists()
