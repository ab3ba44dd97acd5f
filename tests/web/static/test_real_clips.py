"""The main job on real video, through `companion serve`. The project does not ship the clips."""

import os
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.rules.engine.game import Move, Seen
from companion.table.table import Table
from scripts.bench.running_table import running, serve_arguments
from tests.phone import PATIENCE


def clip(name):
    folder = os.environ.get("COMPANION_CLIPS")
    if not folder or not (path := Path(folder, name)).is_file():
        pytest.skip(f"COMPANION_CLIPS does not name a folder that holds {name}")
    return str(path)


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 360, "height": 640})
    context.set_default_timeout(PATIENCE)
    return context.new_page()


def open_game(page, client):
    page.goto(client.link)
    page.goto(f"http://127.0.0.1:{client.port}/play")


def hold_five_dice(session):
    """Ann loses four rounds, and then it is her roll."""
    session.start("less-is-more", ["Ann", "Bob"], {"supply": 12})
    for held in range(1, 5):
        for roll in (["1"] * held, ["6"]):
            pieces = {"roll": tuple(map(Seen, roll))}
            session.move(session.match.revision, Move("roll", pieces=pieces))


@pytest.mark.parametrize(("name", "total"), [("throw-1", 11), ("throw-4", 14), ("throw-5", 18)])
def test_a_real_throw_is_scored_with_no_tap(page, tmp_path, name, total):
    video = clip(f"d6-quick-throws/{name}.mp4")
    with closing(Table(tmp_path)) as table:
        hold_five_dice(table.session)
    with running(serve_arguments(tmp_path, "--camera", video)) as (_, client):
        open_game(page, client)
        expect(page.locator("#game")).to_contain_text(f"Ann rolls {total}")
        game = client.ask("/api/state")["game"]
        assert game["last"]["auto"] and game["proposal"] is None


def test_a_real_challenge_is_ruled_with_no_tap_for_the_reading(page, tmp_path):
    video = clip("cards-still-showdown/table2.mp4")
    with closing(Table(tmp_path)) as table:
        table.session.start("bluff", ["Ann", "Bob", "Cy", "Di", "Ed"], {})
        table.session.move(table.session.match.revision, Move("loser", values={"loser": "0"}))
        claim = Move("claim", values={"claim": "set of fours"})
        table.session.move(table.session.match.revision, claim)
    with running(serve_arguments(tmp_path, "--camera", video)) as (_, client):
        open_game(page, client)
        page.click("#dock [data-action=challenge]")
        expect(page.locator(".banner")).to_contain_text("Ann's set of fours is there")
        last = client.ask("/api/state")["game"]["last"]
        assert last["auto"] and len(last["pieces"]["table"]) == 11
