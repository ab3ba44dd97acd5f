"""Dice scenes, and a few real steps of the dice networks, which need the `train` extra."""

import numpy as np
import pytest

from companion.resources import MODELS
from companion.vision.networks.reader import Reader
from companion.vision.networks.runtime import open_model
from scripts.data import draw_dice as make_dice_scenes
from scripts.data.scenes import load_scenes
from scripts.data.synth.dice_symbols import symbol_faces
from scripts.evaluate import dice as evaluate_dice
from scripts.train.dice_crops import ALIGNER, FACE_READER
from scripts.train.reader_crops import crop_batches
from tests.commands import needs_torch, run


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dice") / "scenes"
    run(make_dice_scenes.main, folder, "--count", 12, "--seed", 77)
    return folder


def test_scenes_are_seeded(scenes, tmp_path):
    run(make_dice_scenes.main, tmp_path, "--count", 2, "--seed", 77)
    assert (tmp_path / "000001.jpg").read_bytes() == (scenes / "000001.jpg").read_bytes()


def test_training_crops_show_the_faces_that_they_are_labelled_with(scenes):
    batch = next(crop_batches(load_scenes(scenes), FACE_READER, 0))
    seen = Reader(MODELS / "dice-reader.onnx").run(batch.images)["face"].argmax(1)
    dice = batch.labels[:, 0] == 1
    assert np.mean(seen[dice] == batch.labels[dice, 1]) > 0.8


def test_the_ankh_is_the_same_on_every_face_of_a_design():
    faces = symbol_faces(np.random.default_rng(0), held_out=True)
    for ten in ("stars", "fangs"):
        assert (faces[ten] >= faces["success"]).all()
        assert faces[ten].sum() > faces["success"].sum()


def test_v5_designs_that_were_kept_out_of_training_are_read():
    figures = run(evaluate_dice.main, "v5", "--rolls", 15)
    right, dice = map(int, figures.split("(")[1].split(")")[0].split("/"))
    assert right >= 0.98 * dice


@needs_torch
def test_the_exported_aligner_agrees_with_pytorch(scenes, tmp_path):
    import torch

    from scripts.train import aligner as train_aligner
    from scripts.train.weights import load_weights

    out = tmp_path / "aligner.onnx"
    assert "step 3/3" in run(
        train_aligner.main, scenes, "--run", tmp_path, "--out", out, "--steps", 3
    )
    model = train_aligner.AlignerNet().eval()
    load_weights(model, tmp_path)
    crops = next(crop_batches(load_scenes(scenes), ALIGNER, 0)).images[:5]
    with torch.no_grad():
        wanted = model(torch.from_numpy(crops))
    for ours, theirs in zip(open_model(out).run(None, {"crops": crops}), wanted, strict=True):
        assert ours == pytest.approx(theirs.numpy(), abs=1e-3)
