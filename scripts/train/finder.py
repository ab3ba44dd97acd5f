"""Train a finder, and export it to ONNX.

The model, its loss and its export are Ultralytics'. Its own trainer is not used, because on a
CPU that turns off channels-last memory and cannot keep bfloat16 out of the loss.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import onnx
import torch
from torch import nn

from companion.vision.networks.crops import Keypoints, sizes
from companion.vision.reading import Image
from scripts.data.scenes import SCENE_SIZE, Scene, from_rows, load_weighted, read_scene_image
from scripts.train.loop import Plan, fit, half_precision, plan_options

_SIZE = SCENE_SIZE // 2
_BATCH = 16
_LARGEST = 22
_BOX = 1.5  # the side of a target's square box, in keypoint sizes, however the piece is turned


def build_finder() -> Any:
    from ultralytics.cfg import get_cfg
    from ultralytics.nn.modules import Conv
    from ultralytics.nn.tasks import PoseModel

    model = PoseModel(str(Path(__file__).parent / "finder.yaml"), verbose=False)
    head = model.model[-1]
    # The stock branches cost a third of the time. These share the 3×3 layer before them.
    head.cv2, head.cv3, head.cv4 = (
        nn.ModuleList([nn.Sequential(Conv(64, hidden, 1), nn.Conv2d(hidden, outputs, 1))])
        for hidden, outputs in ((16, 4), (16, 1), (48, 4))
    )
    head.bias_init()
    head.cv2[0][-1].bias.data[:] = 1
    model.args = get_cfg(overrides={"box": 3.0, "cls": 2.0, "dfl": 1.0, "pose": 16.0})
    model.kpt_oks_sigmas = [0.22, 0.22]
    model.names = {0: "keypoint"}
    return model


def _window(rng: np.random.Generator, scene: Scene, close_up: bool) -> tuple[Image, Keypoints]:
    """A random turn of a drawn scene at half size, or a random part of a photo.

    A close-up has indices that are too large to find, and so teaches that their parts are none.
    """
    image, keypoints = read_scene_image(scene), from_rows(target.at for target in scene.targets)
    middle = complex(_SIZE - 1, _SIZE - 1) / 2
    if image.shape[:2] == (SCENE_SIZE, SCENE_SIZE) and not close_up:
        scale, centre, turn = 0.5, 2 * middle + 0.5 + 0.5j, 1j ** int(rng.integers(4))
    else:
        typical = np.median(sizes(keypoints)) if len(keypoints) else 18
        scale = min(1.3, np.exp(rng.uniform(np.log(5), np.log(16))) / typical)
        scale = rng.uniform(0.8, 1) if close_up else scale
        centre = complex(*rng.uniform(0, image.shape[1::-1]))
        if len(keypoints) and rng.random() < 0.75:
            centre = rng.choice(keypoints[:, 0]) + complex(*rng.uniform(-70, 70, 2)) / scale
        turn = np.exp(1j * rng.uniform(0, 2 * np.pi))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shift = middle - turn * ((centre + 0.5 + 0.5j) * scale - 0.5 - 0.5j)
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    window = cv2.warpAffine(small, matrix, (_SIZE, _SIZE), borderValue=(110, 110, 110))
    window = cv2.transform(window, np.diag(np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.05, 3))))
    keypoints = (keypoints - centre) * scale * turn + middle
    upright = np.array([target.turns for target in scene.targets], bool)
    keypoints[upright, 0] = keypoints[upright, 1] - 1j * sizes(keypoints[upright])
    return np.asarray(window), keypoints[sizes(keypoints) < _LARGEST] if close_up else keypoints


def _batches(
    scenes: list[Scene], centre: float, close_ups: float, seed: int
) -> Iterator[dict[str, torch.Tensor]]:
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(max(len(scenes), _BATCH)) % len(scenes)
        for first in range(0, len(order) - _BATCH + 1, _BATCH):
            windows = [
                _window(rng, scenes[each], rng.random() < close_ups)
                for each in order[first : first + _BATCH]
            ]
            owner = np.concatenate(
                [[n] * len(keypoints) for n, (_, keypoints) in enumerate(windows)]
            )
            keypoints = (
                np.concatenate([keypoints for _, keypoints in windows]) + 0.5 + 0.5j
            ) / _SIZE
            at, side = (
                keypoints[:, 1] + (keypoints[:, 0] - keypoints[:, 1]) * centre,
                sizes(keypoints) * _BOX,
            )
            seen = (np.minimum(at.real, at.imag) > 0) & (np.maximum(at.real, at.imag) < 1)
            side = np.maximum(side, 10 / _SIZE)
            images = torch.from_numpy(np.stack([image for image, _ in windows])[..., ::-1].copy())
            yield {
                "img": images.permute(0, 3, 1, 2).float().div_(255),
                "batch_idx": torch.tensor(owner[seen]).float(),
                "cls": torch.zeros(int(seen.sum()), 1),
                "bboxes": torch.tensor(np.stack([at.real, at.imag, side, side], 1)[seen]).float(),
                "keypoints": torch.view_as_real(torch.tensor(keypoints[seen])).float(),
            }


def export_finder(model: Any, run: Path, out: Path, pieces: str = "") -> None:
    """Save `run/finder.pt`, which Ultralytics opens, and export that to `out`."""
    from ultralytics import YOLO

    model.criterion, model.args = None, {"task": "pose", "imgsz": _SIZE}
    torch.save({"model": model, "train_args": model.args}, run / "finder.pt")
    exported = YOLO(run / "finder.pt").export(format="onnx", dynamic=True, opset=17, verbose=False)
    graph = onnx.load(exported)
    for entry in graph.metadata_props:
        if entry.key == "description":  # it names folders of the machine that trained
            entry.value = "Table Companion finder"
    graph.metadata_props.add(key="pieces", value=pieces)
    onnx.save(graph, exported)
    out.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(exported, out)


@click.command(help=__doc__)
@plan_options
@click.option("--pieces", type=click.Choice(["cards", "dice"]), required=True)
def main(data: tuple[str, ...], out: Path, pieces: str, **options: Any) -> None:
    plan = Plan(**options)
    torch.manual_seed(plan.seed)
    scenes = [scene for scene in load_weighted(data) if scene.complete]
    model = build_finder()

    def losses(batch: dict[str, torch.Tensor]) -> tuple[torch.Tensor, dict[str, float]]:
        batch = {key: each.to(plan.device) for key, each in batch.items()}
        with half_precision():
            raw = model(batch["img"])
        raw = raw if model.training else raw[1]
        exact = {key: each if key == "feats" else each.float() for key, each in raw.items()}
        loss, parts = model.loss(batch, exact)
        return loss.sum() / _BATCH, {key: float(parts[f"{key}_loss"]) for key in ("cls", "pose")}

    centre, close_ups = (0.5, 0.15) if pieces == "cards" else (0, 0)
    fit(model, plan, lambda seed: _batches(scenes, centre, close_ups, seed), losses)
    export_finder(model, plan.run, out, pieces)
