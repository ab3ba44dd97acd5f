"""Kill the server at random moments in play, and check that no accepted move is lost.

python -m scripts bench crashes [--kills 200]
"""

from __future__ import annotations

import io
import itertools
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click

from companion import cli
from companion.rules.engine.registry import all_games
from scripts.bench.running_table import Client, serve_arguments


def _serve(arguments: list[str], pipe: Any) -> None:
    with redirect_stdout(printed := io.StringIO()):
        threading.Thread(target=_pass_on, args=(printed, pipe), daemon=True).start()
        cli.main(arguments)


def _pass_on(printed: io.StringIO, pipe: Any) -> None:
    while "Ctrl-C" not in printed.getvalue():
        time.sleep(0.005)
    pipe.send(printed.getvalue().splitlines())


@contextmanager
def _server(folder: Path) -> Iterator[tuple[Callable[[], None], Client]]:
    """`companion serve`, and what kills it. Forking, where there is any, saves its imports."""
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    games = {type(game).__module__ for game in all_games().values()}
    context.set_forkserver_preload(
        ["companion.web.server.runner", "companion.web.server.tls", "segno", *games]
    )
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(serve_arguments(folder), theirs))
    process.start()
    theirs.close()
    try:
        with ours, closing(Client(ours.recv())) as client:
            yield process.kill, client
    finally:
        process.kill()
        process.join()


def _history(table: Client) -> list[str]:
    lines, query = [], ""
    while True:
        page = table.ask(f"/api/games/1/history{query}")
        lines += [move["outcome"]["text"] for move in page["moves"]]
        if page["next"] is None:
            return lines[::-1]
        query = f"?from={page['next']}"


def run(folder: Path, kills: int, seed: int = 0) -> dict[str, int]:
    """Play scorepad rounds and undos without pause. Raises AssertionError at the first loss.

    After each restart the request that got no answer is sent again, as a phone would send it, and
    the history must then be exactly what the phone saw accepted.
    """
    random, numbers = Random(seed), itertools.count(1)
    seen: list[str] = []
    unanswered: tuple[str, dict[str, Any]] | None = None
    counts = {"kills": kills, "accepted": 0, "stored but unanswered": 0}

    def send(table: Client, path: str, body: dict[str, Any]) -> Any:
        game = table.ask(path, body)["game"]
        if path == "/api/undo":
            seen.pop()
        else:
            seen.append(game["last"]["outcome"]["text"])
        counts["accepted"] += 1
        return game

    for life in range(kills + 1):
        with _server(folder) as (kill, table):
            if life == 0:
                table.ask("/api/games", {"kind": "scorepad", "players": ["Ann", "Bo"]})
            game = table.ask("/api/state")["game"]
            if unanswered:
                counts["stored but unanswered"] += game["revision"] != unanswered[1]["revision"]
                game = send(table, *unanswered)
            assert _history(table) == seen, f"The history differs after kill {life}"
            if life == kills:
                break
            threading.Timer(random.uniform(0.005, 0.12), kill).start()
            with suppress(OSError, HTTPException):
                while True:
                    number = next(numbers)
                    body = {"revision": game["revision"], "key": f"key-{number}"}
                    unanswered = "/api/undo", body
                    if not seen or random.random() < 0.8:
                        prompt = game["prompts"][0]
                        values = {field["name"]: number for field in prompt["fields"]}
                        body |= {"action": prompt["action"], "values": values}
                        unanswered = "/api/move", body
                    game = send(table, *unanswered)
    return counts


@click.command(help=__doc__)
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    with TemporaryDirectory() as folder:
        counts = run(Path(folder), kills, seed)
    click.echo(", ".join(f"{count} {name}" for name, count in counts.items()) + ", 0 lost")
