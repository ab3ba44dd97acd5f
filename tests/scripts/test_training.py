"""A few real steps of each training command. They need the `train` extra."""

import numpy as np
import pytest

from companion.demo.drawing.table import draw, row
from companion.vision.networks.finder import Finder
from companion.vision.networks.reader import Reader
from companion.vision.networks.runtime import open_model
from scripts.data import draw_cards
from scripts.data.scenes import load_scenes
from tests.commands import needs_torch, run


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards") / "scenes"
    run(draw_cards.main, folder, "--count", 16, "--seed", 5)
    return folder


def test_drawing_is_seeded_and_goes_on_where_it_stopped(scenes, tmp_path):
    run(draw_cards.main, tmp_path, "--count", 2, "--seed", 5)
    with (tmp_path / "scenes.jsonl").open("a") as index:
        index.write('{"image":"0000')
    run(draw_cards.main, tmp_path, "--count", 4, "--seed", 5)
    assert [s.targets for s in load_scenes(tmp_path)] == [
        s.targets for s in load_scenes(scenes)[:4]
    ]
    assert (tmp_path / "000003.jpg").read_bytes() == (scenes / "000003.jpg").read_bytes()


@needs_torch
def test_the_exported_finder_agrees_with_ultralytics(scenes, tmp_path, monkeypatch):
    from scripts.train import finder as train_finder

    out = tmp_path / "finder.onnx"
    arguments = [scenes, "--pieces", "cards", "--run", tmp_path, "--out", out]
    assert "step 3/3" in run(train_finder.main, *arguments, "--steps", 3)
    assert "Resuming at step 3" in run(train_finder.main, *arguments, "--steps", 30)
    again = run(train_finder.main, *arguments, "--steps", 30)
    assert "has already done 30 steps" in again

    import torch
    from ultralytics import YOLO

    image = draw(row("cards", ["AS", "7H"], 128, 96, 80), (256, 192))
    planes = np.ascontiguousarray(image[..., ::-1].transpose(2, 0, 1)[None], np.float32) / 255
    theirs = YOLO(tmp_path / "finder.pt")
    with torch.no_grad():
        wanted = theirs.model.eval()(torch.from_numpy(planes))[0].numpy()
    assert open_model(out).run(None, {"images": planes})[0] == pytest.approx(wanted, abs=2e-3)

    every = theirs.predict(image, imgsz=(192, 256), conf=1e-9, iou=1, max_det=999, verbose=False)[0]
    # A finder that has hardly been trained puts each head on its foot.
    monkeypatch.setattr("companion.vision.networks.settings.SMALLEST_KEYPOINT", 0)
    keypoints, scores = Finder(out).find(image, 1, 1e-9, levels=1)
    ours = (
        np.stack([keypoints.real.clip(-0.5, 255.5), keypoints.imag.clip(-0.5, 191.5)], axis=-1)
        + 0.5
    )
    assert len(ours) > 0
    for keypoints, score in zip(ours, scores, strict=True):
        twin = np.abs(every.keypoints.xy.numpy() - keypoints).max(axis=(1, 2)) < 0.05
        assert np.isclose(every.boxes.conf.numpy()[twin], score, rtol=0.01).any()


@needs_torch
def test_the_exported_reader_agrees_with_pytorch(scenes, tmp_path):
    import torch

    from scripts.train import reader as train_reader
    from scripts.train.reader_crops import crop_batches
    from scripts.train.specs import READERS
    from scripts.train.weights import load_weights

    out = tmp_path / "reader.onnx"
    run(
        train_reader.main,
        scenes,
        "--pieces",
        "cards",
        "--run",
        tmp_path,
        "--out",
        out,
        "--steps",
        4,
    )
    model = train_reader.ReaderNet(READERS["cards"]).eval()
    load_weights(model, tmp_path)
    crops = next(crop_batches(load_scenes(scenes), READERS["cards"], 0)).images[:9]
    with torch.no_grad():
        wanted = model(torch.from_numpy(crops))
    for ours, theirs in zip(Reader(out).run(crops).values(), wanted, strict=True):
        assert ours == pytest.approx(theirs.numpy(), abs=1e-3)
