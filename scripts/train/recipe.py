"""What the two recipes share: their options, and stages that are not done twice."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import click

from scripts.data.photo_sets import FOLDER
from scripts.train.loop import device_option

_FEWEST = 4
"""Scenes or steps, however small the size."""


@dataclass(frozen=True)
class Recipe:
    """One run of a recipe, as its command line gives it."""

    run: Path
    start: Path | None
    photos: Path | None
    corrections: tuple[Path, ...]
    size: float
    device: str
    threads: int

    @property
    def models(self) -> Path:
        return self.run / "models"

    def sized(self, count: int) -> int:
        return max(_FEWEST, round(count * self.size))

    def sets(self, *names: str) -> list[Path]:
        """Those of the named sets that `--photos` holds."""
        return [self.photos / n for n in names if self.photos and (self.photos / n).is_dir()]

    def stage(self, name: str, command: str, *arguments: object) -> None:
        """Run one of the project's commands, unless this run has already finished it."""
        words = [str(each) for each in arguments]
        record = self.run / "done" / name
        # A run may go on with more threads, or on another device.
        job = [
            word for last, word in pairwise(["", *words]) if last not in ("--device", "--threads")
        ]
        if record.exists():
            if record.read_text("utf-8") != repr(job):
                raise click.ClickException(
                    f"{self.run} was begun with other options. Give those, or a new folder."
                )
            click.echo(f"{name}: already done in {self.run}. To do it again, use a new folder.")
            return
        click.echo(f"{name}: python -m scripts {command} {' '.join(words)}")
        module = import_module(f"scripts.{command.replace(' ', '.').replace('-', '_')}")
        module.main.main(words, command, standalone_mode=False)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(repr(job), "utf-8")

    def train(
        self, file: Path, data: list[str], steps: int, rate: float, start: Path | None
    ) -> None:
        """Train the network that `file` is named for, from its namesake in the folder `start`.

        A short run takes smaller steps, so that it does not undo what the weights have learned.
        """
        pieces, network = file.stem.split("-")
        name = f"{file.parent.name}-{network}"
        self.stage(
            name,
            f"train {network}",
            *data,
            *([] if network == "aligner" else ["--pieces", pieces]),
            *("--run", self.run / name, "--out", file, "--steps", self.sized(steps)),
            *(
                "--rate",
                rate * min(1, self.size**0.5),
                "--device",
                self.device,
                "--threads",
                self.threads,
            ),
            *(["--start", start / file.name] if start else []),
        )

    def finder(self, pieces: str, data: list[str], steps: int, start: Path) -> Path:
        """Train the finder and quantise it, unless only corrections are new: it skips those."""
        name = f"{pieces}-finder.onnx"
        if self.start and self.corrections and not self.photos:
            self.models.mkdir(parents=True, exist_ok=True)
            return Path(shutil.copyfile(start / name, self.models / name))
        self.train(exact := self.run / "exact" / name, data, steps, 0.0015, start)
        self.quantise(exact, data)
        return exact

    def quantise(self, model: Path, data: list[str]) -> None:
        pieces, network = model.stem.split("-")
        arguments = ("--pieces", pieces, "--out", self.models / model.name)
        self.stage(f"quantise-{network}", "train quantise", model, *data, *arguments)

    def corrected(self, pieces: str, weights: Path) -> list[str]:
        """The scenes of a table's corrections, often enough to count beside the drawn ones."""
        if not self.corrections:
            return []
        out = self.run / "corrected"
        arguments = ("--pieces", pieces, "--models", weights, "--out", out)
        self.stage("corrections", "data label-corrections", *self.corrections, *arguments)
        return [f"{out}@20"]

    def finish(self) -> None:
        click.echo(f"Done. To play with these weights: companion serve --models {self.models}")


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the fields of a Recipe to a command."""
    for option in (
        click.argument("run", type=click.Path(file_okay=False, path_type=Path)),
        click.option("--start", type=FOLDER, help="A folder of weights to go on from."),
        click.option("--photos", type=FOLDER, help="The folder of the model card's photo sets."),
        click.option(
            "--corrections",
            type=click.Path(exists=True, path_type=Path),
            multiple=True,
            help="A table's exported corrections, zipped or unpacked. May be repeated.",
        ),
        click.option(
            "--size",
            type=click.FloatRange(0, min_open=True),
            default=1.0,
            show_default=True,
            help="A factor on the scenes and the steps. 0.05 is enough to fine-tune.",
        ),
        click.option("--threads", default=1, show_default=True),
        device_option,
    ):
        command = option(command)
    return command
