"""Take the manual's pictures, by playing on a drawn table in Chromium.

It needs the `test` extra.
"""

import io
import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from companion.demo.dealer import PLAYERS
from companion.demo.drawing.table import draw_table
from companion.table.table import Table
from companion.vision.images import encode_jpeg
from companion.vision.reading import Kind
from companion.web.server.runner import Server

_SCREEN = (360, 720)
_SCALE = 1.25
_GAP = 20
_TABLE_TOP = (1280, 800)


class _Host:
    """The host's phone."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def tap(self, words: str) -> None:
        self.page.get_by_role("button", name=words, exact=True).first.click()

    def seat_players(self, game: str) -> None:
        self.page.goto(f"/new/{game}")
        self.page.wait_for_selector("#start")
        for name in PLAYERS[self.page.locator("#players li").count() :]:
            self.page.fill("#name", name)
            self.tap("Add")

    def choose(self, action: str) -> None:
        """Open this move's form, if it is folded."""
        form = f"[data-form='{action}']"
        self.page.wait_for_selector(f"{form}, #dock [data-action='{action}']")
        if not self.page.locator(form).count():
            self.page.click(f"#dock [data-action='{action}']")

    def photograph(self, kind: Kind, labels: str) -> None:
        photo = encode_jpeg(draw_table(kind, labels.split(), _TABLE_TOP))
        with self.page.expect_response("**/api/read/photo*"):
            self.page.set_input_files(
                ".form input[type=file]",
                {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo},
            )

    def screen(self, showing: str) -> Image.Image:
        """The screen, once these words are on it."""
        self.page.get_by_text(showing).first.wait_for()
        self.page.evaluate("document.activeElement.blur()")
        self.page.mouse.move(0, 0)
        self.page.wait_for_timeout(500)  # for the pictures in it to be decoded
        return Image.open(io.BytesIO(self.page.screenshot()))


def _set_up(host: _Host) -> Iterator[Image.Image]:
    host.page.goto("/invite")
    yield host.screen("Invite")
    host.page.goto("/")
    host.tap("Skip the set-up")
    host.page.locator("#first-run-done").wait_for(state="detached")
    yield host.screen("Bluff")
    host.seat_players("bluff")
    yield host.screen(PLAYERS[-1])
    host.tap("Start")
    host.tap("I play for everyone")


def _a_round(host: _Host) -> Iterator[Image.Image]:
    yield host.screen("Who lost round 1?")
    host.choose("show")
    yield host.screen("Tap in")
    host.photograph("cards", "KS 9D 4C KH 7H 9C QC 2S")
    yield host.screen("Two pair")
    host.tap("Bo")
    host.page.get_by_text("Bo takes a chip").first.wait_for()


def _a_challenge(host: _Host) -> Iterator[Image.Image]:
    host.choose("aloud")
    host.tap("Set")
    host.page.click("[data-field=claim] [data-value*=king]")
    host.page.click("[data-field=claimant] [data-value='2']")
    yield host.screen("Who made it?")
    host.tap("Turn up the cards")
    host.choose("reveal")
    host.photograph("cards", "KS 9D 4C BACK 7H KD QC 2S 5H")
    yield host.screen("I see 8 of 9 cards")
    host.page.locator(".question [data-label=JOKER]").click()
    yield host.screen("Dee takes a chip")


def _a_roll(host: _Host) -> Image.Image:
    host.seat_players("v5")
    host.tap("Start")
    host.tap("Change the game")
    host.choose("roll")
    host.photograph("v5", "hunger-critical critical success blank success blank")
    return host.screen("successes")


def _side_by_side(screens: Sequence[Image.Image], file: Path) -> None:
    width, height = screens[0].size
    strip = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, width - 1, height - 1), _GAP, fill=255)
    for at, screen in enumerate(screens):
        strip.paste(screen, (at * (width + _GAP), 0), rounded)
    strip.save(file, quality=80, method=6)
    click.echo(f"{file}: {file.stat().st_size // 1000} kB")


@contextmanager
def _new_table() -> Iterator[_Host]:
    with TemporaryDirectory() as folder, closing(Table(Path(folder))) as table:
        server = Server(table, "127.0.0.1", 0, address="laptop.local")
        serving = threading.Thread(target=server.start)
        serving.start()
        try:
            with sync_playwright() as playwright:
                path = os.environ.get("CHROMIUM") or shutil.which("chromium")
                page = playwright.chromium.launch(executable_path=path).new_page(
                    base_url=server.local_address,
                    viewport={"width": _SCREEN[0], "height": _SCREEN[1]},
                    device_scale_factor=_SCALE,
                    reduced_motion="reduce",
                )
                page.goto(f"/join/{table.guests.host_secret}")
                yield _Host(page)
        finally:
            server.stop()
            serving.join()


@click.command(help=__doc__)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(__file__).parents[2] / "docs" / "pictures",
    help="The folder to write to [default: docs/pictures].",
)
def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with _new_table() as host:
        _side_by_side(list(_set_up(host)), out / "set-up.webp")
        _side_by_side(a_round := list(_a_round(host)), out / "round.webp")
        _side_by_side(challenge := list(_a_challenge(host)), out / "challenge.webp")
        _side_by_side([a_round[2], challenge[1], _a_roll(host)], out / "overview.webp")
