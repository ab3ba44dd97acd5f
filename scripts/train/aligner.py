"""Train the aligner, which finds the top face of a die and how it lies, and export it to ONNX."""

import math
import warnings
from pathlib import Path
from typing import Any

import click
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.dice.crops import DIE_REACH, DIE_SIDE, DIRECTIONS, GRID, SHAPES
from scripts.data.scenes import load_weighted
from scripts.train.dice_crops import ALIGNER
from scripts.train.loop import Plan, fit, outputs_of, plan_options
from scripts.train.reader_crops import IGNORED, Crops, crop_batches

_STEPS = (torch.arange(GRID) + 0.5) * 2 / GRID - 1
_CELLS = torch.complex(_STEPS.repeat(GRID), _STEPS.repeat_interleave(GRID))


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class AlignerNet(nn.Module):
    """Takes BGR crops of whole dice as bytes.

    `die` holds the shape's logits, the logit of a hidden top face, and the die's middle and log
    size. `heat` scores each cell of a grid as the middle of the top face, so that a die with two
    likely faces shows two peaks. `cells` holds, for the face at each cell, the offset to its
    middle, its foreshortening, its lean, and the logits of its direction.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 32, 2), _layer(32, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 96, 2), _layer(96, 96))
        self.whole = nn.Sequential(
            _layer(96, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 160), nn.BatchNorm1d(160), nn.ReLU()
        )
        self.die = nn.Linear(160, len(SHAPES) + 4)
        self.spread = nn.Linear(160, 96)
        self.where = nn.Parameter(torch.zeros(1, 96, GRID // 2, GRID // 2))
        self.context = _layer(96, 48, kernel=1)
        self.prior = nn.Linear(160, GRID * GRID)
        self.joined = nn.Sequential(_layer(48, 64), nn.Conv2d(64, 8 + DIRECTIONS, 1))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float().contiguous() + 12
        pixels = pixels / pixels.mean((2, 3), keepdim=True) - 1
        pixels = pixels / ((pixels * pixels).mean((1, 2, 3), keepdim=True) + 4e-4).sqrt()
        if self.training:
            pixels = pixels.contiguous(memory_format=torch.channels_last)
        fine = self.fine(pixels)
        coarse = self.coarse(fine)
        whole = self.whole(coarse)
        coarse = coarse + self.spread(whole)[..., None, None] + self.where.to(coarse.dtype)
        context = functional.interpolate(self.context(coarse), scale_factor=2.0)
        cells = self.joined(fine + context).permute(0, 2, 3, 1).flatten(1, 2)
        return self.die(whole), cells[..., 0] + self.prior(whole), cells[..., 1:]


def _losses(model: AlignerNet, batch: Crops) -> tuple[Tensor, dict[str, float]]:
    die, heat, cells = outputs_of(model, torch.from_numpy(batch.images))
    shape, hidden = torch.from_numpy(batch.labels).T
    middle, unit, top, right, down, lean = torch.from_numpy(batch.offsets).to(torch.complex64).T
    real, posed = shape > 0, hidden != IGNORED
    frame = torch.stack([middle.real, middle.imag, (unit.real * DIE_REACH + 1e-6).log()], 1)
    parts = {
        "shape": functional.cross_entropy(die[:, :3], shape),
        "hidden": functional.binary_cross_entropy_with_logits(die[posed, 3], hidden[posed].float()),
        "frame": 3 * functional.smooth_l1_loss(die[real, 4:], frame[real], beta=0.03),
    }

    # The face's axes are a turn followed by a symmetrical stretch.
    weight = posed * torch.where(hidden == 1, 0.3, 1) / posed.sum()
    turn = torch.sgn(right - 1j * down)
    across = (right * turn.real - down * turn.imag) * DIE_REACH
    along = (right * turn.imag + down * turn.real) * DIE_REACH
    face = torch.stack([across.real - 1, across.imag, along.imag - 1, lean.real, lean.imag], 1)
    distances, nearest = (top[:, None] - _CELLS).abs().topk(5, largest=False)
    shares = torch.softmax(-((distances * GRID / 2) ** 2) / 0.6, 1) * weight[:, None]
    near = cells.gather(1, nearest[..., None].expand(-1, -1, cells.shape[2]))
    offset = torch.view_as_real(top[:, None] - _CELLS[nearest]) * DIE_REACH
    wanted = torch.cat([offset, face[:, None].expand(-1, 5, -1)], 2)
    miss = functional.smooth_l1_loss(near[..., :7], wanted, reduction="none", beta=0.04)
    bins = torch.arange(DIRECTIONS) * math.tau / DIRECTIONS
    direction = torch.softmax(14 * torch.cos(turn.angle()[:, None] - bins), 1)
    astray = -(near[..., 7:].log_softmax(2) * direction[:, None]).sum(2)
    parts["heat"] = -(heat.log_softmax(1).gather(1, nearest) * shares).sum()
    parts["face"] = 1.5 * (miss.sum(2) * shares).sum()
    parts["direction"] = (astray * shares)[shape == 2].sum()

    shown = {name: float(part.detach()) for name, part in parts.items()}
    lost = (_CELLS[heat.argmax(1)] - top).abs() * DIE_REACH > 0.55
    for number, name in enumerate(SHAPES[1:], 1):
        counted = (shape == number) & (hidden == 0)
        shown[f"lost-{name}"] = float((lost & counted).sum() / counted.sum().clamp(1))
    return torch.stack(list(parts.values())).sum(), shown


def export_aligner(model: AlignerNet, out: Path) -> None:
    names = ["die", "heat", "cells"]
    out.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            model.eval(),
            (torch.zeros(2, DIE_SIDE, DIE_SIDE, 3, dtype=torch.uint8),),
            str(out),
            input_names=["crops"],
            output_names=names,
            dynamic_axes={name: {0: "count"} for name in ["crops", *names]},
            opset_version=17,
            dynamo=False,
        )


@click.command(help=__doc__)
@plan_options
def main(data: tuple[str, ...], out: Path, **options: Any) -> None:
    plan, scenes = Plan(**options), load_weighted(data)
    torch.manual_seed(plan.seed)
    model = AlignerNet()
    fit(model, plan, lambda seed: crop_batches(scenes, ALIGNER, seed), lambda b: _losses(model, b))
    export_aligner(model, out)
