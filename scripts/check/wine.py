"""Install the wheel into Windows' Python under Wine, and try each command and the launcher there.

It needs `wine`, and `micromamba` to fetch that Python. FOLDER is kept, so a second run is quicker.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import click

from companion.demo.drawing.table import draw_table, row
from companion.vision.images import encode_jpeg
from scripts.bench.running_table import Client
from scripts.check.uv import ROOT, uv
from scripts.data.films.film import Film

_PYTHON = "3.12"
_LAUNCHER = "Start on Windows.cmd"


class _Windows:
    def __init__(self, folder: Path) -> None:
        self.folder, self.home = folder, folder / "python"
        self.environment = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        }

    def install(self) -> None:
        """The removed file and the older cryptography work round Wine, not the program."""
        if not (self.home / "python.exe").exists():
            conda = ("--platform", "win-64", "-c", "conda-forge", f"python={_PYTHON}")
            subprocess.run(["micromamba", "create", "-qyp", self.home, *conda], check=True)
        (self.home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
        self.run("winecfg", "-v", "win10")
        shutil.rmtree(dist := self.folder / "dist", ignore_errors=True)
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", str(dist), str(ROOT)]
        subprocess.run(build, check=True, capture_output=True)
        installed = uv(
            *("pip", "install", "--target", self.home / "Lib" / "site-packages"),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _PYTHON),
            *("--only-binary", ":all:", "--reinstall-package", "table-companion"),
            *(next(dist.glob("*.whl")), "cryptography==42.0.8"),
        )
        _expect("the wheel installs", not installed.returncode, installed.stderr)

    def start(self, *words: str, **environment: str) -> subprocess.Popen[str]:
        """With pipes, since Wine's console does not suit Python."""
        return subprocess.Popen(
            ["wine", *words],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *words: str, **environment: str) -> tuple[int, str]:
        with self.start(*words, **environment) as process:
            said = process.communicate("\n", timeout=600)[0]
        return process.returncode, said

    def companion(self, *words: str) -> tuple[str, ...]:
        return str(self.home / "python.exe"), "-m", "companion", *words


def _expect(what: str, holds: bool, said: object) -> None:
    if not holds:
        raise click.ClickException(f"Not so: {what}.\n{said}")
    click.echo(f"ok: {what}")


def _labels(line: str) -> list[str]:
    return sorted(piece["label"] for piece in json.loads(line)["pieces"])


def _try_commands(windows: _Windows) -> None:
    judge = ("judge", "bluff", "--claim", "pair of kings", "--cards", "K♠ KH 2C")
    status, said = windows.run(*windows.companion(*judge))
    _expect("judge rules, with suit signs", status == 0 and "K♠" in said, said)

    (windows.folder / "täble 1.jpg").write_bytes(encode_jpeg(draw_table("cards", ["10H", "AS"])))
    status, said = windows.run(*windows.companion("read", "--json", "täble*.jpg"))
    _expect("read reads a photo", status == 0 and _labels(said) == ["10H", "AS"], said)

    film = Film("cards", 0, (960, 540))
    for card in row("cards", ["AS", "10H"], 480, 270, 140):
        film.lay(card)
    film.write(windows.folder / "dëal.mp4")
    status, said = windows.run(*windows.companion("read", "--json", "dëal.mp4"))
    last = said.splitlines()[-1]
    _expect("read reads a video", status == 0 and _labels(last) == ["10H", "AS"], said)

    status, said = windows.run(*windows.companion("doctor"))
    passes = status == 0 and said.count("read a drawn table") == 4 and "\x1b" not in said
    _expect("doctor passes", passes, said)


def _play(table: Client) -> Any:
    """A game of Less Is More, with a roll read from a photo and then corrected."""

    def send(path: str, state: Any, pieces: list[Any]) -> Any:
        move = {"revision": state["game"]["revision"], "pieces": {"roll": pieces}}
        return table.ask(path, move | {"action": "roll"})

    def typed(dice: str) -> list[Any]:
        return [{"label": label} for label in dice.split()]

    state = table.ask("/api/games", {"kind": "less-is-more", "players": ["Zoë", "Bob"]})
    state = send("/api/move", state, typed("2"))
    photo = Request(
        f"http://127.0.0.1:{table.port}/api/read/photo?action=roll",
        encode_jpeg(draw_table("d6", ["1"])),
        {"Cookie": table.cookie, "Content-Type": "image/jpeg"},
    )
    read = json.load(build_opener(ProxyHandler({})).open(photo, timeout=120))["zones"]["roll"]
    _expect("serve reads a photo", [die["label"] for die in read] == ["1"], read)
    state = send("/api/correct", send("/api/move", state, read), typed("5"))
    for dice in ("1 2", "4", "1 1 2", "6"):
        state = send("/api/move", state, typed(dice))
    return state["game"]["result"]


def _try_serve(windows: _Windows) -> None:
    shutil.rmtree(windows.folder / "däta", ignore_errors=True)
    serve = windows.companion("serve", "--data", "däta", "--port", "0", "--no-browser")
    for what in ("serve plays a game to its end", "the game is there after the table is killed"):
        with windows.start(*serve) as process:
            try:
                with closing(Client(process.stdout or ())) as table:
                    game = table.ask("/api/state")["game"]
                    result = game["result"] if game else _play(table)
                    _expect(what, "Zoë loses with 4 dice" in result["text"], result)
                    table.ask("/api/camera/webcams")
                    table.ask("/api/https", {"on": True})
            finally:
                subprocess.run(["wineserver", "-k"], env=windows.environment, check=False)
                subprocess.run(["wineserver", "-w"], env=windows.environment, check=False)


def _try_launcher(windows: _Windows) -> None:
    shutil.copy(ROOT / _LAUNCHER, windows.folder / "launch.cmd")
    launch = ("cmd", "/c", "launch.cmd", "check-python")
    (windows.folder / "start.py").unlink(missing_ok=True)
    status, said = windows.run(*launch)
    _expect("the launcher explains a zip file", status == 1 and "Extract All" in said, said)
    shutil.copy(ROOT / "start.py", windows.folder)
    status, said = windows.run(*launch)
    _expect("the launcher explains a missing Python", status == 1 and "python.org" in said, said)
    status, said = windows.run(*launch, WINEPATH=f"Z:{windows.home}".replace("/", "\\"))
    _expect("the launcher finds Python and runs start.py", (status, said) == (0, ""), said)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
def main(folder: Path) -> None:
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            raise click.ClickException(f"Install {program} first.")
    folder.mkdir(parents=True, exist_ok=True)
    windows = _Windows(folder)
    windows.install()
    _try_commands(windows)
    _try_serve(windows)
    _try_launcher(windows)
