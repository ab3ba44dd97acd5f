"""The optimisation loop of both networks: one cycle, with progress, resumable after a kill."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click
import cv2
import torch
from torch import nn

Batch = TypeVar("Batch")
_REPORT_SECONDS = 30


@dataclass(frozen=True)
class Plan:
    """One training run, as its command line gives it."""

    run: Path
    steps: int
    rate: float
    start: Path | None
    seed: int
    threads: int

    @property
    def checkpoint(self) -> Path:
        return self.run / "last.pt"


def plan_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the fields of a Plan to a command, with its data folders and its output file."""
    path = click.Path(path_type=Path)
    for option in (
        click.argument("data", nargs=-1, required=True),
        click.option("--run", type=path, required=True, help="Checkpoint folder; resumes from it."),
        click.option("--out", type=path, required=True, help="The ONNX file to write."),
        click.option("--steps", default=10_000, show_default=True),
        click.option("--rate", default=0.003, show_default=True, help="Peak learning rate."),
        click.option("--start", type=path, help="An earlier run's folder to start from."),
        click.option("--seed", default=0, show_default=True),
        click.option("--threads", default=1, show_default=True),
    ):
        command = option(command)
    return command


def half_precision() -> torch.autocast:
    """bfloat16 where the processor has it, which nearly doubles the speed."""
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def load_weights(model: nn.Module, run: Path) -> None:
    """Take from a run's checkpoint every tensor that fits the model."""
    own, saved = model.state_dict(), torch.load(run / "last.pt")["model"]
    fitting = {
        key: each for key, each in saved.items() if key in own and own[key].shape == each.shape
    }
    model.load_state_dict(fitting, strict=False)


def fit(
    model: nn.Module,
    plan: Plan,
    batches: Callable[[int], Iterator[Batch]],
    losses: Callable[[Batch], tuple[torch.Tensor, dict[str, float]]],
) -> None:
    """Train on `batches(seed)`. `losses` gives what to minimise, and figures to show."""
    torch.set_num_threads(plan.threads)
    cv2.setNumThreads(1)
    model.to(memory_format=torch.channels_last).train()
    groups: list[dict[str, Any]] = [
        {"params": [each for each in model.parameters() if each.ndim > 1], "weight_decay": 0.03},
        {"params": [each for each in model.parameters() if each.ndim <= 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    done = 0
    if plan.checkpoint.exists():
        saved = torch.load(plan.checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
        click.echo(f"Resuming at step {done}")
    elif plan.start:
        load_weights(model, plan.start)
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
    model.to(memory_format=torch.contiguous_format).eval()
