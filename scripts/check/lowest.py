"""Run the tests with the lowest versions of the program's dependencies that pyproject.toml allows.

Further arguments go to pytest.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scripts.check.uv import ROOT, uv


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def main(arguments: tuple[str, ...]) -> None:
    with TemporaryDirectory() as name:
        pins, venv = Path(name, "lowest.txt"), Path(name, "env")
        python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        wheels = ("--python", python, "--only-binary", ":all:")
        for step in (
            ("venv", "--python", sys.executable, venv),
            ("pip", "compile", "pyproject.toml", *wheels, "--resolution=lowest-direct", "-o", pins),
            ("pip", "install", *wheels, "-r", pins, "-r", "pyproject.toml", "--extra", "test"),
            ("pip", "install", "--python", python, "--no-deps", "-e", "."),
        ):
            if (done := uv(*step)).returncode:
                raise click.ClickException(done.stderr)
        click.echo(" ".join(line for line in pins.read_text().splitlines() if "==" in line))
        sys.exit(subprocess.call([python, "-m", "pytest", *arguments], cwd=ROOT))
