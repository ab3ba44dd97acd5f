"""`companion doctor`: whether the models, the cameras and the network are fit for a game."""

import ipaddress
import socket
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Literal, TypeAlias

import click

from companion.cli.hints import command
from companion.errors import CompanionError

_Finding: TypeAlias = tuple[Literal["ok", "note", "FAIL"], str]
_SAMPLES = {
    "cards": ("AS", "10H", "KD", "7C"),
    "d6": ("2", "3", "5", "6"),
    "d10": ("2", "4", "7", "8"),
    "v5": ("success", "blank", "hunger-skull"),
}
_TIMED_SECONDS = 1.5
_ANSWER_SECONDS = 120
_FEWEST_FRAMES = 5
_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.option(
    "--camera",
    metavar="0|URL|VIDEO|none",
    help="The camera to try [default: each webcam that is plugged in].",
)
def doctor(camera: str | None) -> int:
    """Check the models, the cameras and the network address. Exits 1 if a check fails."""
    from companion.vision.camera.source import parse_source

    if camera is not None:
        parse_source(camera)
    failed = False
    for title, findings in (
        ("Models", _models()),
        ("Cameras", _cameras(camera)),
        ("Network", _network()),
    ):
        click.secho(title, bold=True)
        for verdict, text in findings:
            click.echo(f"  {click.style(f'{verdict:4}', fg=_COLOURS[verdict])}  {text}")
            failed |= verdict == "FAIL"
    return int(failed)


def _models() -> Iterator[_Finding]:
    """Each model reads a drawn table, which shows more than that its file is there."""
    from companion.demo.drawing.table import draw_table
    from companion.vision.load import load_recogniser
    from companion.vision.reading import KINDS

    for kind in KINDS:
        try:
            recogniser, image = load_recogniser(kind), draw_table(kind, _SAMPLES[kind])
            began = time.perf_counter()
            read = sorted(piece.label for piece in recogniser.read(image).pieces)
        except CompanionError as error:
            yield "FAIL", f"{kind}: {error}"
            continue
        if read == sorted(_SAMPLES[kind]):
            yield "ok", f"{kind}: read a drawn table in {time.perf_counter() - began:.2f} s"
        else:
            yield "FAIL", f"{kind}: misread a drawn table. Install the program again."


def _cameras(camera: str | None) -> Iterator[_Finding]:
    from companion.vision.camera.webcams import list_webcams

    if camera is not None:
        yield from _try_camera(camera)
        return
    webcams = list_webcams()
    if not webcams:
        yield (
            "note",
            "No webcam is plugged in. Photos, a phone camera, streams and taps still work.",
        )
    for webcam in webcams:
        yield from _try_camera(str(webcam.index))


def _wait_for_permission() -> Iterator[_Finding]:
    from companion.vision.camera.macos import awaits_permission

    if awaits_permission():
        yield "note", "macOS is asking whether to allow the camera. Waiting for your answer."
        deadline = time.monotonic() + _ANSWER_SECONDS
        while awaits_permission() and time.monotonic() < deadline:
            time.sleep(0.2)


def _try_camera(text: str) -> Iterator[_Finding]:
    from companion.vision.camera import Camera
    from companion.vision.camera.advice import check_picture
    from companion.vision.camera.source import parse_source
    from companion.vision.load import load_recogniser

    number = f" (--camera {text})" if text.isdecimal() else ""
    if parse_source(text).kind == "usb":
        yield from _wait_for_permission()
    with closing(Camera()) as camera:
        try:
            camera.use(text)
            if camera.source.kind in ("none", "phone"):
                yield "note", "No camera was tried. A phone is checked on the camera page."
                return
            deadline, first = time.monotonic() + 20, None
            while not first and camera.status().state != "lost" and time.monotonic() < deadline:
                first = camera.next_frame(0, timeout=0.1)
            time.sleep(_TIMED_SECONDS if first else 0)  # the exposure settles meanwhile
            last = camera.newest()
            if first is None or last is None:
                yield "FAIL", camera.status().detail
                return
            rate = (last.number - first.number) / _TIMED_SECONDS
            height, width = last.image.shape[:2]
            yield (
                "ok",
                f"{camera.source.name}{number}: {width} × {height}, {rate:.0f} frames a second",
            )
            if height * width < 1280 * 720:
                yield "note", "Below 720p, only a few cards fit in view at a size that reads well."
            if rate < _FEWEST_FRAMES:
                yield "note", "So few frames make readings late. More light often speeds a webcam."
            for advice in check_picture(last.image, load_recogniser("cards")).advice:
                yield "note", advice.text
        except CompanionError as error:
            yield "FAIL", str(error)


def _network() -> Iterator[_Finding]:
    from companion.web.network import firewall_advice, lan_addresses
    from companion.web.server.runner import DEFAULT_PORT

    addresses = lan_addresses()
    if not addresses or ipaddress.ip_address(addresses[0]).is_link_local:
        yield (
            "FAIL",
            "This machine is on no network. Join the Wi-Fi or hotspot that the phones use.",
        )
        return
    yield "ok", f"Phones on the same network reach this machine at {addresses[0]}"
    if len(addresses) > 1:
        others = ", ".join(addresses[1:])
        yield "note", f"It is also {others}. To use one: {command()} --address {addresses[1]}"
    try:
        socket.create_server(("", DEFAULT_PORT)).close()
    except OSError:
        yield "note", f"Port {DEFAULT_PORT} is taken, so the table will use the next that is free."
    else:
        yield "ok", f"Port {DEFAULT_PORT} is free"
    yield (
        "note",
        f"If a phone cannot connect, avoid guest Wi-Fi. {firewall_advice()}",
    )
