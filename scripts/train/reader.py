"""Train a reader on crops of labelled scenes, and export it to ONNX."""

import json
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
import onnx
import torch
from torch import nn
from torch.nn import functional

from scripts.data.scenes import load_weighted
from scripts.train.loop import Plan, fit, outputs_of, plan_options
from scripts.train.reader_crops import IGNORED, Crops, ReaderSpec, crop_batches
from scripts.train.specs import READERS

_EMBEDDING = 160


class ReaderNet(nn.Module):
    """Takes BGR crops as bytes. Gives each head's logits, keypoint offsets and an embedding."""

    def __init__(self, spec: ReaderSpec) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        channels, width, height = 3, spec.shape.width, spec.shape.height
        for wider, stride in spec.layers:
            convolution = nn.Conv2d(channels, wider, 3, stride, 1, bias=False)
            layers += [convolution, nn.BatchNorm2d(wider), nn.ReLU(inplace=True)]
            channels, width, height = wider, -(-width // stride), -(-height // stride)
        self.body = nn.Sequential(*layers)
        self.embed = nn.Sequential(
            nn.Linear(channels * width * height, _EMBEDDING, bias=False),
            nn.BatchNorm1d(_EMBEDDING),
            nn.ReLU(),
        )
        self.outputs = {"piece": 2, **spec.heads, "offsets": 4}
        self.heads = nn.ModuleDict(
            {name: nn.Linear(_EMBEDDING, size) for name, size in self.outputs.items()}
        )

    def forward(self, crops: torch.Tensor) -> tuple[torch.Tensor, ...]:
        # Each channel over its own mean, then a shared contrast: the lamp's colour cancels out.
        pixels = crops.permute(0, 3, 1, 2).float().contiguous() + 12
        pixels = pixels / pixels.mean((2, 3), keepdim=True) - 1
        pixels = pixels / ((pixels * pixels).mean((1, 2, 3), keepdim=True) + 4e-4).sqrt()
        if self.training:
            pixels = pixels.contiguous(memory_format=torch.channels_last)
        embedding = self.embed(self.body(pixels).flatten(1))
        return *(head(embedding) for head in self.heads.values()), embedding


def _recoloured(images: torch.Tensor) -> torch.Tensor:
    """A little more variety of colour and noise than the stored scenes have."""
    count = len(images)
    mixing = torch.eye(3) + 0.06 * torch.randn(count, 3, 3)
    pixels = torch.bmm(images.float().flatten(1, 2), mixing).view(images.shape)
    grain = torch.randn(1, *images.shape[1:]) * (3 * torch.rand(count, 1, 1, 1) ** 2)
    return pixels.add_(grain).clamp_(0, 255)


def _losses(model: ReaderNet, batch: Crops) -> tuple[torch.Tensor, dict[str, float]]:
    images, labels = _recoloured(torch.from_numpy(batch.images)), torch.from_numpy(batch.labels)
    *logits, offsets, _ = outputs_of(model, images)
    is_piece = labels[:, 0] == 1
    wanted = torch.view_as_real(torch.from_numpy(batch.offsets)).flatten(1).float()
    miss = functional.smooth_l1_loss(offsets, wanted, reduction="none", beta=0.05)
    loss = (miss.mean(1) * is_piece).mean() * 4
    shown = {"offsets": float(loss.detach())}
    for name, scores, classes in zip(model.outputs, logits, labels.T, strict=False):
        known = classes != IGNORED
        entropy = functional.cross_entropy(scores, classes, reduction="sum")
        loss = loss + entropy / len(classes)
        shown[name] = float(((scores.argmax(1) != classes) & known).sum() / known.sum().clamp(1))
    return loss, shown


def export_reader(model: ReaderNet, spec: ReaderSpec, out: Path) -> None:
    names = [*model.outputs, "embedding"]
    example = torch.zeros(2, spec.shape.height, spec.shape.width, 3, dtype=torch.uint8)
    out.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            model.eval(),
            (example,),
            str(out),
            input_names=["crops"],
            output_names=names,
            dynamic_axes={name: {0: "count"} for name in ["crops", *names]},
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load(out)
    graph.metadata_props.add(key="crop", value=json.dumps(asdict(spec.shape)))
    onnx.save(graph, out)


@click.command(help=__doc__)
@plan_options
@click.option("--pieces", type=click.Choice(sorted(READERS)), required=True)
def main(data: tuple[str, ...], out: Path, pieces: str, **options: Any) -> None:
    plan, spec, scenes = Plan(**options), READERS[pieces], load_weighted(data)
    torch.manual_seed(plan.seed)
    model = ReaderNet(spec)
    fit(model, plan, lambda seed: crop_batches(scenes, spec, seed), lambda b: _losses(model, b))
    export_reader(model, spec, out)
