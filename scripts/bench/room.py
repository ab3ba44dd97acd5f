"""Time a move from the tap to the last of 30 phones, with the camera running.

python -m scripts bench room [--phones 30] [--moves 150]

The server is the real program, playing Bluff and watching a drawn 1080p stream in which cards keep
being turned up. Some more phones have fallen asleep mid-stream or stalled mid-upload. The baseline
is the same server with one phone. A phone is a socket on loopback, so the time leaves out the
Wi-Fi and the browser's drawing.
"""

from __future__ import annotations

import re
import selectors
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from companion.demo.drawing.table import FULL_HD, draw, scatter
from companion.rules.engine.inputs import CARD_LABELS
from companion.vision.images import encode_jpeg
from scripts.bench.running_table import Client, running, serve_arguments
from scripts.data.films.stream import mjpeg_stream

_PLAYERS = 20
_SLOW_PHONES = 10
_PAUSE = 0.1
_RAISES = [f"pair of {rank}s" for rank in range(2, 11)]


def _camera() -> AbstractContextManager[str]:
    """The address of an MJPEG stream at 15 frames a second, with a card more every second."""
    places = scatter("cards", CARD_LABELS[::3], (0, 0, *FULL_HD))
    frames = [encode_jpeg(draw(places[:count])) for count in range(len(places) - 5, len(places))]
    return mjpeg_stream(lambda: frames[int(time.monotonic()) % len(frames)])


def _open(client: Client, cookie: str, request: str, rest: str = "\r\n") -> socket.socket:
    phone = socket.create_connection(("127.0.0.1", client.port))
    phone.sendall(f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n{rest}".encode())
    return phone


def _wait_for_all(phones: list[socket.socket], after: int) -> float:
    """The time at which the last phone had a whole state newer than revision `after`."""
    received = dict.fromkeys(phones, b"")
    with selectors.DefaultSelector() as waiting:
        for phone in phones:
            waiting.register(phone, selectors.EVENT_READ, phone)
        while waiting.get_map():
            ready = waiting.select(30)
            if not ready:
                raise TimeoutError("A phone was never sent the move")
            for key, _ in ready:
                received[key.data] += key.data.recv(1 << 20)
                whole = received[key.data].rpartition(b"\n\n")[0]
                if any(int(found) > after for found in re.findall(rb'"revision":(\d+)', whole)):
                    waiting.unregister(key.data)
    return time.perf_counter()


def _play(client: Client, phones: list[socket.socket], moves: int) -> list[float]:
    """Milliseconds for each of a run of raises and undos."""
    game = client.ask("/api/games", {"kind": "bluff", "players": _names()})["game"]
    times = []
    with ThreadPoolExecutor(1) as pool:
        for number in range(moves):
            time.sleep(_PAUSE)
            body = {"revision": game["revision"]}
            step = number % (2 * len(_RAISES))
            arrival = pool.submit(_wait_for_all, phones, game["revision"])
            start = time.perf_counter()
            if step < len(_RAISES):
                move = {"action": "claim", "values": {"claim": _RAISES[step]}}
                game = client.ask("/api/move", body | move)["game"]
            else:
                game = client.ask("/api/undo", body)["game"]
            times.append(1000 * (arrival.result() - start))
    return times


def _names() -> list[str]:
    return [f"Player {seat + 1}" for seat in range(_PLAYERS)]


def _report(name: str, times: list[float], threads: int) -> float:
    slow = statistics.quantiles(times, n=20)[-1]
    median = statistics.median(times)
    click.echo(
        f"{name:>10}: median {median:.0f} ms, 95th percentile {slow:.0f} ms, {threads} threads"
    )
    return slow


@click.command(help=__doc__)
@click.option("--phones", "count", default=30, show_default=True)
@click.option("--moves", default=150, show_default=True)
def main(count: int, moves: int) -> None:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        arguments = serve_arguments(Path(folder), "--camera", stack.enter_context(_camera()))
        process, client = stack.enter_context(running(arguments))
        server = psutil.Process(process.pid)

        def follower(cookie: str) -> socket.socket:
            return stack.enter_context(_open(client, cookie, "GET /api/events"))

        phones = [follower(client.cookie)]
        alone = _report("1 phone", _play(client, phones, moves), server.num_threads())

        for seat in range(count - 1):
            phones.append(follower(cookie := client.join()))
            if seat < _PLAYERS:  # each seat has a view of its own to encode
                client.ask("/api/seat", {"seat": seat}, cookie)
        for _ in range(_SLOW_PHONES):
            follower(client.cookie)  # and never read
            stalled = "Content-Length: 5000000\r\n\r\nJFIF"
            stack.enter_context(_open(client, client.cookie, "POST /api/read/photo", stalled))
        full = _report(f"{count} phones", _play(client, phones, moves), server.num_threads())

        state = client.ask("/api/state")
        click.echo(f"A full room takes {full / alone:.1f} times as long at the 95th percentile.")
        click.echo(f"Camera: {state['camera']['state']}. {state['live']['trouble']}")
