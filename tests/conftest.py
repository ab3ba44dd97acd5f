"""A table, its app, a server on loopback, and phones in real Chromium."""

import os
import shutil
import threading

import pytest


@pytest.fixture
def table(tmp_path):
    from companion.table.table import Table

    table = Table(tmp_path / "data")
    yield table
    table.close()


@pytest.fixture
def app(table):
    from companion.web.app import create_app

    return create_app(table)


@pytest.fixture
def join(app, table):
    """Makes test clients that have joined: `join()` is a guest, `join(host=True)` the host."""

    def joined(host=False):
        client = app.test_client()
        secret = table.guests.host_secret if host else table.guests.join_secret
        assert client.get(f"/join/{secret}").status_code == 303
        return client

    return joined


@pytest.fixture
def host(join):
    return join(host=True)


@pytest.fixture
def guest(join):
    return join()


@pytest.fixture
def server(table):
    from companion.web.server.runner import Server

    server = Server(table, "127.0.0.1", 0)
    thread = threading.Thread(target=server.start, name="server")
    thread.start()
    yield server
    server.stop()
    thread.join()


@pytest.fixture
def discord(table):
    """The table's webhook, set to a server on loopback."""
    from companion.table.outputs.webhook import Target
    from tests.local_discord import LocalDiscord

    server = LocalDiscord()
    table.webhook.set(Target(server.url))
    table.webhook.retry = table.webhook.retry.new(backoff_factor=0.01)
    yield server
    server.close()


@pytest.fixture(scope="session")
def chromium():
    """Launches Chromium with extra arguments: $CHROMIUM, the system's, or Playwright's own."""
    from playwright.sync_api import Error, sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:

        def launch(*arguments):
            try:
                return playwright.chromium.launch(executable_path=path, args=[*quiet, *arguments])
            except Error:
                if path or os.environ.get("CI"):
                    raise
                pytest.skip("No Chromium: install it, or run `playwright install chromium`")

        yield launch


@pytest.fixture
def browser(chromium):
    """One for each test. Closing a context in mid-navigation can hang; closing a browser cannot."""
    browser = chromium()
    yield browser
    browser.close()


@pytest.fixture
def new_phone(browser, server, table):
    """Makes joined phones, 360 px wide. A script error on any of them fails the test."""
    from tests.phone import Phone

    phones = []

    def make(host=False, **context):
        phones.append(Phone(browser, server.address, table, host=host, **context))
        return phones[-1]

    yield make
    browser.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def camera_phone(chromium, server, table, tmp_path):
    """Makes small phones whose camera shows these JPEGs, 30 a second, over and over."""
    from tests.phone import Phone

    phones = []

    def make(jpegs, host=False, allowed=True):
        film = tmp_path / f"film-{len(phones)}.mjpeg"
        film.write_bytes(b"".join(jpegs))
        browser = chromium(
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream" + ("" if allowed else "=deny"),
            f"--use-file-for-fake-video-capture={film}",
        )
        small = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
        phones.append(Phone(browser, server.address, table, host, **small))
        return phones[-1]

    yield make
    for phone in phones:
        phone.page.context.browser.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    """The host's phone."""
    return new_phone(host=True)
