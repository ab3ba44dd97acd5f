"""The optimisation loop of every network: one cycle, with progress, resumable after a kill."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click
import cv2
import torch
from torch import nn

from scripts.train.weights import load_weights, settle_norms

Batch = TypeVar("Batch")
_REPORT_SECONDS = 30
_SETTLING_BATCHES = 8


@dataclass(frozen=True)
class Plan:
    """One training run, as its command line gives it."""

    run: Path
    steps: int
    rate: float
    start: Path | None
    seed: int
    threads: int
    frozen: int = 0
    device: str = "cpu"

    @property
    def checkpoint(self) -> Path:
        return self.run / "last.pt"


def _usable_device(_context: click.Context, _option: click.Parameter, name: str) -> str:
    gpus = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    usable = ["cpu", *(["cuda", *gpus] if gpus else [])]
    if (device := name.strip().lower()) not in usable:
        raise click.BadParameter(f"PyTorch finds no {name!r} here. Use {', '.join(usable)}.")
    return device


device_option = click.option(
    "--device",
    default=lambda: "cuda" if torch.cuda.is_available() else "cpu",
    callback=_usable_device,
    help="cpu, cuda or cuda:N.  [default: a GPU if there is one]",
)


def plan_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the fields of a Plan to a command, with its data folders and its output file."""
    path = click.Path(path_type=Path)
    for option in (
        click.argument("data", nargs=-1, required=True),
        click.option("--run", type=path, required=True, help="Checkpoint folder; resumes from it."),
        click.option("--out", type=path, required=True, help="The ONNX file to write."),
        click.option("--steps", default=10_000, show_default=True),
        click.option("--rate", default=0.003, show_default=True, help="Peak learning rate."),
        click.option(
            "--start",
            type=click.Path(exists=True, path_type=Path),
            help="Weights to start from: an ONNX file, such as a shipped one, or a run's folder.",
        ),
        click.option("--frozen", default=0, help="Leave the first N layers as --start has them."),
        click.option("--seed", default=0, show_default=True),
        click.option("--threads", default=1, show_default=True),
        device_option,
    ):
        command = option(command)
    return command


def half_precision() -> torch.autocast:
    """bfloat16 where the processor has it, which nearly doubles the speed. A GPU is left alone."""
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def outputs_of(model: nn.Module, inputs: torch.Tensor) -> list[torch.Tensor]:
    """Run the model on its own device, and bring what it says back to where the labels are."""
    with half_precision():
        outputs = model(inputs.to(next(model.parameters()).device))
    return [each.float().cpu() for each in outputs]


def fit(
    model: nn.Module,
    plan: Plan,
    batches: Callable[[int], Iterator[Batch]],
    losses: Callable[[Batch], tuple[torch.Tensor, dict[str, float]]],
) -> None:
    """Train on `batches(seed)`. `losses` gives what to minimise, and figures to show."""
    if plan.frozen and not (plan.start or plan.checkpoint.exists()):
        raise click.UsageError("--frozen needs --start, or those layers would stay random.")
    torch.set_num_threads(plan.threads)
    torch.set_flush_denormal(True)  # tiny gradients slow a processor down
    cv2.setNumThreads(1)
    model.to(plan.device).to(memory_format=torch.channels_last)
    groups: list[dict[str, Any]] = [
        {"params": [each for each in model.parameters() if each.ndim > 1], "weight_decay": 0.03},
        {"params": [each for each in model.parameters() if each.ndim <= 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    done = 0
    if plan.checkpoint.exists():
        load_weights(model, plan.run)
        saved = torch.load(plan.checkpoint, "cpu")
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
        if done >= plan.steps:
            click.echo(
                f"{plan.run} has already done {done} steps, so it is exported with no training. "
                "To train, give more --steps or a new --run."
            )
        else:
            click.echo(f"Resuming at step {done}")
    elif plan.start and (folded := load_weights(model, plan.start)):
        samples = islice(batches(plan.seed), _SETTLING_BATCHES)
        settle_norms(model, folded, lambda: [losses(batch) for batch in samples])
    model.train()
    for kind in (nn.Conv2d, nn.BatchNorm2d):
        for layer in [each for each in model.modules() if isinstance(each, kind)][: plan.frozen]:
            layer.requires_grad_(False).eval()
    plan.run.mkdir(parents=True, exist_ok=True)
    figures: list[dict[str, float]] = []
    reported = time.monotonic()
    steps = range(done + 1, plan.steps + 1)
    for step, batch in zip(steps, batches(plan.seed * 10**6 + done), strict=False):
        warming = step / min(150, plan.steps / 10)
        for group in optimiser.param_groups:
            group["lr"] = plan.rate * min(warming, 1.01 - step / plan.steps)
        loss, shown = losses(batch)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(model.parameters(), 10, foreach=True)
        optimiser.step()
        figures.append(shown)
        elapsed = time.monotonic() - reported
        if elapsed > _REPORT_SECONDS or step == plan.steps:
            means = (
                f"{key} {sum(row[key] for row in figures) / len(figures):.4f}" for key in shown
            )
            left = (plan.steps - step) * elapsed / len(figures) / 60
            click.echo(f"step {step}/{plan.steps}  {'  '.join(means)}  {left:.1f} min left")
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(state, plan.run / "next.pt")
            (plan.run / "next.pt").replace(plan.checkpoint)
            figures, reported = [], time.monotonic()
    model.cpu().to(memory_format=torch.contiguous_format).eval()
