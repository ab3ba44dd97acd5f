"""Check that each system and Python that `start.py` accepts gets the program from wheels alone."""

from itertools import product

import click

from scripts.check.uv import uv
from start import unsuitable

_SYSTEMS = (
    ("linux-x86_64", 0, "x86_64-manylinux_2_28"),
    ("linux-aarch64", 0, "aarch64-manylinux_2_28"),
    ("win-amd64", 0, "x86_64-pc-windows-msvc"),
    *(("macos-arm64", macos, "aarch64-apple-darwin") for macos in (13, 14, 15)),
    *(("macos-x86_64", macos, "x86_64-apple-darwin") for macos in (13, 14, 15)),
)


@click.command(help=__doc__)
def main() -> None:
    failures = []
    for (system, macos, target), minor in product(_SYSTEMS, range(10, 17)):
        if unsuitable((3, minor), system, macos):
            continue
        resolved = uv(
            *("pip", "compile", "pyproject.toml", "--extra", "test", "--only-binary", ":all:"),
            *("--python-platform", target, "--python-version", f"3.{minor}"),
            MACOSX_DEPLOYMENT_TARGET=f"{macos}.0",
        )
        name = f"{system}{f' {macos}' if macos else ''}, Python 3.{minor}"
        click.echo(f"{name}: {'NO WHEELS' if resolved.returncode else 'wheels'}")
        if resolved.returncode:
            failures.append(f"{name}: {resolved.stderr}")
    if failures:
        raise click.ClickException("\n".join(failures))
