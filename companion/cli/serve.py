"""`companion serve`: run the table, and show phones the way in."""

import io
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from companion.cli import complain
from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.table.table import Table
    from companion.vision.camera import Camera
    from companion.web.server.runner import Server

_Command = TypeVar("_Command", bound=Callable[..., Any])

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for games and settings [default: your data folder].",
)


def network_options(command: _Command) -> _Command:
    """The options that `serve` and `demo` share."""
    options = [
        click.option(
            "--host", default="0.0.0.0", help="The interface to listen on [default: all]."
        ),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            help="The port [default: 8420, or the next that is free].",
        ),
        click.option(
            "--address",
            metavar="NAME",
            help="The name or address that phones reach this machine by [default: found].",
        ),
        click.option("--no-browser", is_flag=True, help="Do not open a browser on this machine."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.option(
    "--camera",
    metavar="0|URL|VIDEO|none",
    help="A webcam's index, a stream, a video file or `phone` [default: the last one chosen].",
)
@data_option
@click.option("--https", is_flag=True, help="Serve over HTTPS, so that a phone can be the camera.")
@click.option(
    "--model",
    "detectors",
    type=Path,
    multiple=True,
    metavar="FILE",
    help="Your own Ultralytics detector, for the cards or dice that it names. May be repeated.",
)
@click.option("--models", type=Path, metavar="DIR", help="A folder of weights that you trained.")
@network_options
def serve(
    camera: str | None,
    data: Path | None,
    https: bool,
    host: str,
    port: int | None,
    address: str | None,
    no_browser: bool,
    detectors: tuple[Path, ...] = (),
    models: Path | None = None,
) -> None:
    """Run the table, and print its address and QR code."""
    from companion.resources import data_folder
    from companion.table.table import Table
    from companion.vision.load import load_own
    from companion.web.network import own_names
    from companion.web.server.runner import Server
    from companion.web.server.tls import certificate

    folder = data or data_folder()
    with closing(Table(folder, load_own(detectors, models))) as table:
        table.camera.on_change(lambda: _report_camera(table.camera))
        table.camera_setup.open_camera(camera)
        table.auto_referee.start()
        tls = certificate(folder, [*own_names(), address or "localhost"]) if https else None
        server = Server(table, host, port, address=address, tls=tls)
        fault = table.store.database.write_fault()
        note = f"No move can be made. {fault}" if fault else f"Every move is saved in {folder}."
        run(table, server, note, browser=not no_browser)


def run(table: "Table", server: "Server", note: str, *, browser: bool) -> None:
    """Show the way in, and serve until Ctrl-C."""
    from companion.table.keep_awake import KeepAwake
    from companion.vision.networks.runtime import load_runtime

    for fault in table.store.shelf.faults:
        complain(fault)
    table.store.shelf.listeners.append(complain)
    guests = table.guests
    join_url = f"{server.address}/join/{guests.join_secret}"
    host_url = f"{server.local_address}/join/{guests.host_secret}"
    _print_code(join_url)
    click.echo(f"Players: scan the code, or open {join_url}")
    click.echo(f"Host (keep this one to yourself): {host_url}")
    if "//127." in server.address or "//169.254." in server.address:
        click.echo("Phones cannot reach that address. The Invite page says what to do.")
    if server.secure_address:
        click.echo(f"A phone camera uses {server.secure_address}: join, then More, Camera.")
    click.echo(f"{note} Ctrl-C stops the table.")
    if browser and sys.stdout.isatty() and _has_desktop():
        threading.Thread(target=webbrowser.open, args=(host_url,), daemon=True).start()
    try:
        load_runtime()
    except CompanionError as error:
        complain(f"{error} Until then, play by taps.")
    with closing(KeepAwake(table.session)):
        server.start()


def _print_code(url: str) -> None:
    import segno

    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        segno.make(url, micro=False).terminal(sys.stdout, border=2)
        return
    segno.make(url, micro=False).terminal(drawing := io.StringIO(), border=2, compact=True)
    for line in drawing.getvalue().splitlines():  # the same way round on a light terminal
        click.secho(line, fg="bright_white", bg="black")


def _report_camera(camera: "Camera") -> None:
    status = camera.status()
    if status.state == "lost":
        complain(f"{status.detail} It will be tried again; play goes on by taps and photos.")


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser on top of the QR code."""
    displays = {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    return sys.platform in ("win32", "darwin") or bool(displays)
