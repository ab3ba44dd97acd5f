"""The overlay, the webhook, and that nothing which a Storyteller hides gets out by any way."""

import re
import time
from contextlib import closing

import pytest

from companion.rules.engine.game import Move
from companion.table.outputs.webhook import Target
from companion.table.session.guests import Phone
from companion.table.table import Table
from companion.web.app import create_app
from tests.rules.games.sitting import seen
from tests.vision.camera.test_feed import until


def move(table, action, dice="", /, seat=None, **values):
    pieces = {"roll": seen(dice)} if dice else {}
    table.session.move(table.session.match.revision, Move(action, seat, values, pieces))


def overlay_path(host):
    return "/overlay/" + host.post("/api/overlay").json["overlay"].rpartition("/")[2]


def test_both_are_off_until_the_host_turns_them_on(host, guest, app):
    assert host.get("/api/outputs").json == {"overlay": None, "webhook": None, "status": ""}
    assert app.test_client().get("/overlay/None").status_code == 404
    for route in ("GET /outputs", "GET /api/outputs", "POST /api/overlay", "POST /api/webhook"):
        method, path = route.split()
        assert guest.open(path, method=method).status_code == 403


def test_the_overlay_needs_no_joining_gives_no_way_in_and_can_be_revoked(table, host, app):
    table.session.start("less-is-more", ["Ann", "Bo"], {})
    move(table, "roll", "3")
    move(table, "roll", "5")
    obs, path = app.test_client(), overlay_path(host)
    shown = obs.get(f"{path}/state")
    assert shown.json["game"]["verdict"]["text"] == "Ann takes a die"
    assert table.guests.join_secret not in shown.text + obs.get(path).text
    assert obs.get("/api/state").status_code == obs.get(f"/join/{path[9:]}").status_code == 401
    assert obs.post(f"{path}/state").status_code == 405
    newer = overlay_path(host)
    assert (obs.get(path).status_code, obs.get(newer).status_code) == (404, 200)
    host.delete("/api/overlay")
    assert obs.get(f"{newer}/state").status_code == obs.get("/overlay/é").status_code == 404


@pytest.mark.parametrize("url", ["", "discord.com/api", "ftp://a/b", "https://", "http://a b/c"])
def test_an_address_that_cannot_be_one_is_refused(host, url):
    assert "starts with https://" in host.post("/api/webhook", json={"url": url}).json["error"]
    assert host.get("/api/outputs").json["webhook"] is None


def test_the_settings_outlast_a_restart(tmp_path):
    with closing(Table(tmp_path)) as table:
        table.webhook.set(Target(" http://127.0.0.1:9/hook\n", "json"))
        table.overlay.renew()
        secret = table.overlay.secret
    with closing(Table(tmp_path)) as table:
        assert table.webhook.target == Target("http://127.0.0.1:9/hook", "json")
        assert create_app(table).test_client().get(f"/overlay/{secret}").status_code == 200


def test_a_players_text_mentions_nobody_and_formats_nothing(table, discord):
    name, label = "100. @everyone <@&42>", "**a** ||b|| `c` [d](https://e.f) :g: _h_ " + "🦇*" * 79
    table.session.start("v5", [name], {})
    move(table, "roll", "success", label=label[:200])
    until(lambda: discord.posts)
    (post,) = discord.posts
    heading, text = post["content"].split("\n")
    assert (
        post["allowed_mentions"] == {"parse": []} and heading == "**1 success** · V5 roll counter"
    )
    bare = re.sub(r"\\.", "", text)
    assert not re.search(r"[*_~`|<>\[\]]|@\w|:\S|^\d+\.", bare)
    assert re.sub(r"\\(.)|\u200b", r"\1", text) == table.session.match.recent[0].outcome.text


def test_play_does_not_wait_and_a_burst_keeps_its_order_within_the_rate_limit(table, discord):
    table.session.start("v5", ["Ann"], {"hunger": 0})
    discord.open.clear()
    for count in range(1, 13):
        move(table, "roll", "success " * count)
    assert discord.posts == []
    discord.open.set()
    until(lambda: len(discord.posts) == 12)
    assert [int(post["content"].split()[0][2:]) for post in discord.posts] == list(range(1, 13))
    assert 429 not in discord.answers


def test_a_post_is_tried_again_after_a_rate_limit_or_a_fault_and_then_given_up(table, discord):
    discord.remaining, discord.reset = 0, time.monotonic() + 1.5
    table.webhook.test()
    until(lambda: discord.posts)
    assert discord.answers == [429, 204]
    discord.faults = [502, 522] + [500] * 3
    table.webhook.test()
    until(lambda: "answered 500" in table.webhook.status)
    table.webhook.test()
    until(lambda: len(discord.posts) == 2)


def test_a_post_that_waits_to_be_tried_again_is_dropped_when_the_webhook_is_turned_off(
    table, discord
):
    table.session.start("v5", ["Ann"], {"hunger": 0})
    discord.remaining, discord.reset = 0, time.monotonic() + 300
    move(table, "roll", "success")
    until(lambda: discord.answers)
    table.webhook.set(None)
    discord.remaining = 5
    table.webhook.set(Target(discord.url))
    table.webhook.test()
    until(lambda: discord.posts)
    assert discord.answers == [429, 204] and "A test" in discord.posts[0]["content"]


@pytest.mark.parametrize(
    ("header", "seconds"), [("2", 2), ("0.25", 0.25), ("0.000", 0), ("soon", 0), ("9999", 600)]
)
def test_no_retry_after_header_costs_a_post_its_retries(table, header, seconds):
    assert table.webhook.retry.parse_retry_after(header) == seconds


def test_a_deleted_webhook_is_not_posted_to_again(table, discord):
    table.session.start("v5", ["Ann"], {})
    discord.faults = [404]
    move(table, "roll", "success")
    move(table, "roll", "blank")
    until(lambda: "refuses posts" in table.webhook.status)
    table.webhook.test()
    until(lambda: discord.posts and "A test" in discord.posts[-1]["content"])
    assert not any("rolls" in post["content"] for post in discord.posts[1:])


def test_json_events_follow_results_corrections_undos_and_the_end(table, discord, host):
    table.webhook.set(Target(discord.url, "json"))
    discord.limit, session = 100, table.session
    session.start("v5", ["Ann"], {"hunger": 0})
    for _ in range(32):
        move(table, "roll", "blank")
    move(table, "rouse")
    move(table, "roll", "success")
    session.correct(session.match.revision, Move("", pieces={"roll": seen("success success")}))
    session.undo(session.match.revision)
    move(table, "finish")
    until(lambda: len(discord.posts) >= 36)
    assert [(post["event"], post["headline"]) for post in discord.posts[32:]] == [
        ("result", "1 success"),
        ("correction", "2 successes"),
        ("undo", "2 successes"),
        ("result", "A night of 32 rolls"),
    ]
    assert len({post["id"] for post in discord.posts[32:35]}) == 1


def test_what_the_storyteller_hides_is_in_nothing_that_another_can_fetch(
    table, discord, join, host
):
    """Two evenings that differ only in their secrets look the same from every other seat."""
    phones = [join(), join(), join(), host]
    path, session = overlay_path(host), table.session
    table.webhook.set(Target(discord.url, "json"))
    discord.limit = 100

    def fetched(game, entries):
        paths = ["/api/state", "/api/state?screen", f"/api/games/{game}/history", f"/games/{game}"]
        paths += [
            f"/games/{game}/series",
            f"{path}/state",
            "/api/roster",
            "/api/moves?subject=roll 1",
        ]
        paths += [f"/api/moves/{entry}" for entry in entries]
        paths += [f"/api/night/{name}" for name in ("everything.json", "moves.csv", "games.csv")]
        texts = [phone.get(each).text for phone in phones[1:] for each in paths]
        assert not any("t0ken" in text for text in texts)
        unstamped = r'"(id|now|time|started|ended|version|revision|verdict_move)": ?[^,}]+'
        unstamped += (
            r'|"(answered|recent_moves)":[^\]}]+|\d{4}-[\d-]+T[\d:+]+|^\d+,|data-\w+="[\d.]+"'
        )
        return [re.sub(rf"{unstamped}|/games/\d+|\d{{16}}", "", text, flags=re.M) for text in texts]

    def evening(difficulty, label, dice, name):
        session.start(
            "v5", ["Sam", "Ann", "Bo"], {"chronicle": "Nights", "hunger": 0}, Phone("x", True)
        )
        for seat, phone in enumerate(phones[:3]):
            phone.post("/api/seat", json={"seat": seat})
        game, seen_by_others, posted = session.match.record.id, [], len(discord.posts)
        for step in (
            lambda: move(table, "storytell", seat=0),
            lambda: move(table, "add-character", seat=0, name=name, hunger=difficulty),
            lambda: move(table, "call-for", seat=0, difficulty=difficulty, hide="difficulty"),
            lambda: move(table, "roll", "success success blank", seat=1),
            lambda: move(table, "willpower", seat=1, dice=("2",)),
            lambda: move(table, "reroll", "success", seat=1),
            lambda: move(table, "roll", dice, seat=0, who=100, label=label, hide="roll"),
            lambda: move(table, "difficulty", seat=0, difficulty=difficulty),
            lambda: session.undo(session.match.revision),
            lambda: move(table, "screen", seat=0),
            lambda: move(table, "throw", dice),
            lambda: move(table, "rouse", seat=0, who=100),
            lambda: move(table, "throw", dice.split()[0]),
            lambda: move(table, "finish"),
        ):
            step()
            seen_by_others += fetched(game, [entry.id for entry in session.match.recent])
            if session.match.state.rolled > 1 and not session.match.record.result:
                assert label in phones[0].get("/api/state").text
        until(lambda: len(discord.posts) == posted + 3)
        session.delete(game)
        return seen_by_others, [post["text"] for post in discord.posts[posted:]]

    one = evening(1, "Ambush", "critical critical hunger-skull", "The Prince")
    other = evening(5, "Spying", "blank success blank blank", "A Sheriff")
    for ours, theirs in zip([*one[0], *one[1]], [*other[0], *other[1]], strict=True):
        assert ours.split(",") == theirs.split(",") and "Ambush" not in ours
