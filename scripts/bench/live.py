"""Measure the live table on drawn 1080p video.

python -m scripts bench live [cost] [pace] [delay] [memory]

cost: the work for one new card and for one roll, and for a table that lies still.
pace: whether decoding and watching, one after the other, keep up with 30 frames a second.
delay: from the first frame of a table at rest leaving a stream on loopback, through the real
server, to the move reaching a phone's socket. It leaves out the camera, the Wi-Fi and the browser.
memory: a serving table that is fed 30 minutes of video, as fast as it can take them.
"""

import json
import operator
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import accumulate, cycle, groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil

from companion.demo.drawing.table import FULL_HD, scatter
from companion.rules.engine.game import Move
from companion.rules.engine.inputs import CARD_LABELS
from companion.table.table import Table
from companion.vision.camera.video import video_frames
from companion.vision.images import decode_image, encode_jpeg
from companion.vision.load import load_recogniser
from companion.vision.reading import Box, Image, Kind, Piece, Reading, confirms
from companion.vision.tracking import Watcher
from companion.web.server.runner import Server
from scripts.bench.running_table import running, serve_arguments
from scripts.data.films.film import Film
from scripts.data.films.footage import Flaws
from scripts.data.films.shots import RATE
from scripts.data.films.stream import mjpeg_stream

_POOL = ["success", "blank", "critical", "hunger-success", "hunger-blank"]
_HUNGER = {"hunger": 2}


class _Counting:
    def __init__(self, kind: Kind) -> None:
        self.kind, self.reads = kind, 0

    def read(self, image: Image, region: Box | None = None) -> Reading:
        self.reads += 1
        return load_recogniser(self.kind).read(image, region)

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        self.reads += 1
        return confirms(load_recogniser(self.kind), image, pieces)


def _film(kind: Kind, events: int) -> Film:
    """Rolls of five dice, or cards laid one by one beside eight others."""
    film = Film(kind, 0, FULL_HD)
    film.die_width = 72
    if kind == "cards":
        cards = scatter("cards", CARD_LABELS[::3][: 8 + events], (0, 0, *FULL_HD), width=150)
        film.lay(*cards[:8])
        for card in cards[8:]:
            film.lay(card)
    else:
        for _ in range(events + 1):
            film.roll(_POOL if kind == "v5" else [str(n) for n in film.rng.integers(1, 7, 5)])
    return film


def event_seconds(kind: Kind, events: int = 8) -> float:
    """The median time for one new card, or one roll of five dice, through the watcher.

    It is the whole of every frame in which anything is read: finding what changed, all the votes,
    and bringing what is known up to date. The first event is a warm-up.
    """
    recogniser = _Counting(kind)
    watcher, spent, times = Watcher(recogniser), 0.0, []
    for number, image in enumerate(_film(kind, events).frames()):
        reads, began = recogniser.reads, time.perf_counter()
        scene = watcher.feed(image, number / RATE)
        spent += (time.perf_counter() - began) * (recogniser.reads > reads)
        if scene and scene.event:
            times.append(spent)
            spent = 0.0
    if len(times) != events + 1:
        raise click.ClickException(f"{len(times)} events of {kind} were seen, not {events + 1}")
    return median(times[1:])


def _cost() -> None:
    click.echo(f"One new card: {1000 * event_seconds('cards'):.1f} ms")
    click.echo(f"One roll of five d6: {1000 * event_seconds('d6'):.1f} ms")
    film = _film("cards", 0)
    film.wait(25)
    decoding, watching = (sum(each[-20 * RATE :]) for each in _play(film, time.process_time))
    click.echo(
        f"A still, noisy table: {watching / 20:.1%} of a core beyond decoding, "
        f"which is {watching / decoding:.2f} times what decoding takes."
    )


def _pace() -> None:
    for kind in ("d6", "cards"):
        decoding, watching = _play(film := _film(kind, 8), time.perf_counter)
        behind = accumulate(
            map(operator.add, decoding, watching), lambda lag, work: max(0, lag - 1 / RATE) + work
        )
        total = sum(decoding) + sum(watching)
        click.echo(
            f"Play with {kind} at 30 frames a second: {total / film.time:.0%} of the time, "
            f"{total / sum(decoding):.1f} times decoding alone. "
            f"A frame is done at most {max(list(behind)[RATE:]):.2f} s after it comes."
        )


def _play(film: Film, clock: Callable[[], float]) -> tuple[list[float], list[float]]:
    """What decoding and watching take for each frame used, of noisy H.264 at 30 a second."""
    film.rate, film.flaws = 30, Flaws(5, drift=0.1)
    watcher, decoding, watching = Watcher(load_recogniser(film.kind)), [], []
    with TemporaryDirectory() as folder:
        frames = video_frames(film.write(Path(folder, "film.mp4")))
        done = clock()
        for seconds, image in frames:
            decoded = clock()
            watcher.feed(image, seconds)
            decoding.append(decoded - done)
            watching.append((done := clock()) - decoded)
    return decoding, watching


def _delay() -> None:
    film = _film("v5", 8)
    rests = {round(event.time * RATE) for event in film.events}
    frames = [encode_jpeg(image) for image in film.frames()]
    cue: deque[int] = deque()
    rested, delays = [], []

    def next_jpeg() -> bytes:
        number = cue.popleft() if len(cue) > 1 else cue[0] if cue else 0
        if number in rests:
            rested.append(time.perf_counter())
        return frames[number]

    with TemporaryDirectory() as folder, ExitStack() as stack:
        camera = stack.enter_context(mjpeg_stream(next_jpeg))
        process, client = stack.enter_context(
            running(serve_arguments(Path(folder), "--camera", camera))
        )
        state = client.ask("/api/games", {"kind": "v5", "players": ["Ann"], "options": _HUNGER})
        while client.ask("/api/state")["camera"]["state"] != "live":
            time.sleep(0.2)
        time.sleep(3)
        phone = stack.enter_context(closing(HTTPConnection("127.0.0.1", client.port, timeout=60)))
        phone.request("GET", "/api/events", headers={"Cookie": client.cookie})
        cue.extend(range(len(frames)))
        shown, server, peak = 0, psutil.Process(process.pid), 0
        for line in phone.getresponse():
            game = json.loads(line[5:])["game"] if line.startswith(b"data: {") else state["game"]
            news = game["revision"] != state["game"]["revision"] or game["proposal"]
            if news and len(rested) > shown:
                delays.append(time.perf_counter() - rested[-1])
                shown, peak = len(rested), max(peak, server.memory_info().rss)
            state["game"] = {**game, "proposal": None}
            if shown == len(rests) or len(cue) == 1:
                break
    click.echo(
        f"Rest to phone, {len(delays)} of {len(rests)} rolls: median {median(delays):.2f} s, "
        f"slowest {max(delays):.2f} s. The server held {peak / 1e6:.0f} MB at most."
    )


def _memory(minutes: int) -> None:
    """V5 rolls come every 12 seconds. A frame is decoded only when the picture has changed."""
    film = Film("v5", 0, FULL_HD)
    for _ in range(4):
        film.roll(_POOL, pause=0.7)
        film.wait(9)
    runs = [list(run) for _, run in groupby(film.shots)]
    film.shots = [run[0] for run in runs]
    reel = [(encode_jpeg(image), len(run)) for image, run in zip(film.frames(), runs, strict=True)]
    with TemporaryDirectory() as folder, closing(Table(Path(folder))) as table:
        server = Server(table, "127.0.0.1", 0)
        threading.Thread(target=server.start, daemon=True).start()
        for kind in ("cards", "v5"):  # an evening loads both
            table.recognisers.of(kind).read(decode_image(reel[-1][0]))
        table.session.start("v5", ["Ann"], _HUNGER)
        sizes: list[list[int]] = [[] for _ in range(minutes + 1)]
        fed, process = 0, psutil.Process()
        for jpeg, count in cycle(reel):
            image = decode_image(jpeg)
            for _ in range(count):
                table.auto_referee.feed(image, (fed := fed + 1) / RATE)
            if asked := table.proposals.current:  # a roll that was not announced waits for a tap
                accepted = Move(asked.action, pieces=asked.draft.zones, confirmed=True)
                table.session.move(asked.revision, accepted)
            sizes[fed // (60 * RATE)].append(process.memory_info().rss)
            if sizes[-1]:
                break
        assert table.session.match is not None
        moves = len(table.store.history(table.session.match.record.head))
        server.stop()
    shown = ", ".join(
        f"{median(sizes[at - 1]) / 1e6:.0f} MB at {at}" for at in range(5, minutes + 1, 5)
    )
    peak = max(map(max, sizes))
    click.echo(
        f"Memory by minutes of video: {shown}. Peak {peak / 1e6:.0f} MB; {moves} rolls applied."
    )


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["cost", "pace", "delay", "memory"]))
@click.option("--minutes", default=30, show_default=True, type=click.IntRange(5))
def main(parts: tuple[str, ...], minutes: int) -> None:
    if not parts or "cost" in parts:
        _cost()
    if not parts or "pace" in parts:
        _pace()
    if not parts or "delay" in parts:
        _delay()
    if not parts or "memory" in parts:
        _memory(minutes)
