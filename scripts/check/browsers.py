"""Play a game with a photo and a correction in WebKit and in Firefox, and open every page there.

It needs the `browsers` extra, a display (`xvfb-run` will do), Debian's webkit2gtk-driver and
firefox-esr, and `geckodriver` on the path.
"""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from scripts.bench.running_table import Client, running, serve_arguments

_PAGES = {
    "/": ".box .face",
    "/night": "main > *:not(noscript)",
    "/games/1": "main .face, main li",
    "/invite": "#unreachable",
    "/more": "#settings input",
    "/camera": "#sources button",
    "/teach": "#teach button",
    "/screen": "#stage > *",
    "/outputs": "main input",
    "/welcome": "#first-sources button",
}
"""Each with something that shows once its scripts have run."""
_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


def _program(name: str) -> str:
    found = shutil.which(name) or next(Path("/usr/lib").glob(f"*/webkit2gtk-*/{name}"), None)
    if found is None:
        raise click.ClickException(f"Install {name} first.")
    return str(found)


def _webkit() -> Any:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program("MiniBrowser")
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


def _firefox() -> Any:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


_BROWSERS: dict[str, Callable[[], Any]] = {"webkit": _webkit, "firefox": _firefox}


class _Phone:
    def __init__(self, browser: Any, pictures: Path | None) -> None:
        self.browser, self._pictures = browser, pictures

    def find(self, selector: str, text: str = "") -> Any:
        def found(browser: Any) -> Any:
            elements = browser.find_elements("css selector", selector)
            return next((e for e in elements if text in e.get_property("textContent")), None)

        try:
            return WebDriverWait(self.browser, 60, 0.1, [StaleElementReferenceException]).until(
                found
            )
        except TimeoutException:
            self.look("stuck")
            page = self.browser.find_element("css selector", "body").text
            raise click.ClickException(f"No {selector} {text!r} on this page:\n{page}") from None

    def tap(self, selector: str, text: str = "") -> None:
        time.sleep(0.7)  # a quicker tap in the same place is taken for half of a double one
        element = self.find(selector, text)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def look(self, name: str) -> None:
        if self._pictures:
            self._pictures.mkdir(parents=True, exist_ok=True)
            self.browser.save_screenshot(self._pictures / f"{name}.png")

    def check(self, name: str) -> None:
        self.look(name)
        faults = self.browser.execute_script("return window.errors ?? []")
        if self.browser.execute_script("return document.documentElement.scrollWidth > innerWidth"):
            faults.append("it scrolls sideways")
        if faults:
            raise click.ClickException(f"On the page {name}: {faults}")


def _play(phone: _Phone, table: Client, folder: Path) -> None:
    def roll(dice: str) -> None:
        revision = phone.find("#game").get_attribute("data-revision")
        for die in dice.split():
            phone.tap(f"[data-form=roll] .palette [data-label='{die}']")
        phone.find(f"#game:not([data-revision='{revision}'])")

    (card := folder / "card.jpg").write_bytes(encode_jpeg(draw_table("cards", ["QH"])))
    (die := folder / "die.jpg").write_bytes(encode_jpeg(draw_table("d6", ["1"])))
    phone.browser.get(table.link)
    phone.find("#first-sources button")
    phone.find("#first-file").send_keys(str(card))
    phone.find("#step-card.done")
    phone.check("first-run")
    phone.tap("a[href='/new/less-is-more']")
    phone.find("#options button")
    for name in ("Zoë", "Bob"):
        phone.tap("#name")
        phone.find("#name").send_keys(name)
        phone.tap("#add button")
        phone.find("#players", name)
    phone.tap("#start")
    phone.find("#game[data-revision]")
    phone.browser.execute_script(_NOTE_ERRORS + "localStorage.setItem('speak', 'on')")
    roll("2")
    phone.find(".form input[type=file]").send_keys(str(die))
    phone.find("#last .banner", "Bob takes a die")
    phone.check("photo")
    phone.tap("[data-piece='1']")
    phone.find("dialog .palette")
    phone.check("correction")
    phone.tap("dialog .palette [data-label='5']")
    phone.find("#last .banner", "Zoë takes a die")
    for dice in ("1 2", "4", "1 1 2", "6"):
        roll(dice)
    phone.find("#result", "Zoë loses with 4 dice")
    phone.check("result")


def _open_pages(phone: _Phone, table: Client) -> None:
    referees = [about["id"] for about in table.ask("/api/shelf") if not about["players"][1]]
    for path, drawn in (_PAGES | {f"/new/{each}": ".form" for each in referees}).items():
        phone.browser.get(f"http://127.0.0.1:{table.port}{path}")
        phone.find(drawn)
        phone.check(path.strip("/").replace("/", "-") or "shelf")


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(_BROWSERS)))
@click.option("--pictures", type=Path, help="A folder for a screenshot of each step.")
def main(names: tuple[str, ...], pictures: Path | None) -> None:
    for name in names or _BROWSERS:
        with (
            TemporaryDirectory() as folder,
            running(serve_arguments(Path(folder, "data"))) as (_, table),
            _BROWSERS[name]() as browser,
        ):
            browser.set_window_size(390, 844)
            phone = _Phone(browser, pictures and pictures / name)
            _play(phone, table, Path(folder))
            _open_pages(phone, table)
            version = browser.capabilities["browserVersion"]
            click.echo(f"{name} {version}: played to the end, and every page opens")
