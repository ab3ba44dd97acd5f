"""The camera's routes, and its pages in a browser."""

import threading
import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.demo.drawing.table import draw_table
from companion.table.recognition.zones import CameraZone
from companion.vision.images import encode_jpeg
from companion.web.server.runner import Server
from companion.web.server.tls import certificate
from scripts.data.films.shots import write_video
from tests.network_camera import network_camera
from tests.phone import Phone
from tests.table.auto_referee.test_live import Filmed
from tests.vision.camera.test_feed import until

CARDS = ["AS", "KD", "10H", "7C", "4S"]
SIZE = (1280, 720)


@pytest.fixture
def video(tmp_path):
    return str(write_video(tmp_path / "table.avi", [draw_table("cards", CARDS, SIZE)], SIZE))


def send_frame(client, query=""):
    jpeg = encode_jpeg(np.full((90, 160, 3), 99, np.uint8))
    return client.post(f"/api/camera/frame{query}", data=jpeg)


def test_only_the_host_sets_or_sees_the_source(host, guest, table):
    assert guest.post("/api/camera/source", json={"source": "phone"}).status_code == 403
    assert guest.get("/api/camera/webcams").status_code == 403
    assert table.camera.source.kind == "none"
    state = host.post("/api/camera/source", json={"source": "phone"}).json
    assert state["live"]["source"] == "phone" and state["camera"]["state"] == "connecting"


def test_a_bad_source_or_zone_is_refused_with_its_cause(host, table):
    refusal = host.post("/api/camera/source", json={"source": "nowhere.mp4"})
    assert refusal.status_code == 400 and "no video file nowhere.mp4" in refusal.json["error"]
    areas = [{"role": "tray", "box": [0, 0, 3, 1]}]
    refusal = host.post("/api/camera/watching", json={"areas": areas, "always_confirm": True})
    assert "inside the picture" in refusal.json["error"]
    assert not table.camera_setup.settings.always_confirm
    assert "No camera is chosen" in host.get("/api/camera/picture").json["error"]


def test_one_phone_at_a_time_is_the_camera_and_only_if_the_host_chose_so(host, guest, table):
    assert "The host chooses" in send_frame(guest).json["error"]
    table.camera_setup.use_camera("phone")
    table.camera._patience = 600
    assert "not a picture" in guest.post("/api/camera/frame", data=b"hello").json["error"]
    assert send_frame(guest).status_code == 200
    assert "Another phone" in send_frame(host).json["error"]
    assert host.get("/api/camera/picture").mimetype == "image/jpeg"


def lose(camera):
    """Wait until the camera has been silent for longer than it is given."""
    camera._heard -= 10_000
    until(lambda: camera.status().state == "lost")


def test_a_phone_that_drops_out_keeps_its_place_for_a_minute(join, table):
    first, second = join(), join()
    table.camera_setup.use_camera("phone")
    assert send_frame(first).status_code == 200
    lose(table.camera)
    assert "may be back" in send_frame(second).json["error"]
    assert "may be back" in second.post("/api/camera/filming").json["error"]
    assert send_frame(first).status_code == 200
    assert [phone.get("/api/state").json["filming"] for phone in (first, second)] == [
        "you",
        "another",
    ]
    view = table.camera.source
    table.filming.clock = lambda: time.monotonic() + 61
    assert send_frame(second).status_code == 200
    assert table.camera.source != view  # which tells the watcher to look afresh


def test_only_the_host_takes_over_from_a_phone_that_is_sending(join, host, table):
    first, second, take_over = join(), join(), {"take_over": True}
    table.camera_setup.use_camera("phone")
    table.camera._patience = 600
    send_frame(first)
    assert "just now" in second.post("/api/camera/filming", json=take_over).json["error"]
    second.delete("/api/camera/filming")
    host.post("/api/camera/source", json={"source": "phone"})
    assert first.get("/api/state").json["filming"] == "you"

    assert host.post("/api/camera/filming", json=take_over).json["filming"] == "you"
    assert "Another phone" in send_frame(first).json["error"]
    state = host.delete("/api/camera/filming").json
    assert state["filming"] is None and state["camera"]["state"] == "lost"
    assert second.post("/api/camera/filming").json["filming"] == "you"


def test_frames_that_the_wifi_held_up_keep_the_times_at_which_they_were_taken(guest, table):
    table.camera_setup.use_camera("phone")
    table.camera._patience = 600
    send_frame(guest, "?taken=100")
    first = table.camera.newest().time
    time.sleep(0.3)
    send_frame(guest, "?taken=100.1")
    assert table.camera.newest().time - first == pytest.approx(0.1)
    for stamp in ("nan", "inf", "soon", "1e300"):
        assert "number of seconds" in send_frame(guest, f"?taken={stamp}").json["error"]


def test_a_damaged_or_huge_frame_is_refused_with_its_cause(guest, table):
    table.camera_setup.use_camera("phone")
    whole, wide = encode_jpeg(draw_table("cards", CARDS, SIZE)), np.zeros((8, 4100, 3), np.uint8)
    causes = {
        whole[: len(whole) // 2]: "cut off or damaged",
        whole[:40] + b"\xff\xd9": "cut off or damaged",
        encode_jpeg(wide): "up to 4096 pixels",
        cv2.imencode(".png", wide)[1].tobytes(): "up to 4096 pixels",
    }
    for data, cause in causes.items():
        assert cause in guest.post("/api/camera/frame", data=data).json["error"]
    assert guest.get("/api/state").json["filming"] is None


def test_a_wrong_address_put_right_stays_right_when_its_button_is_tapped(phone, table):
    page = phone.page
    with network_camera("mjpeg") as stream:
        page.goto("/camera")
        wrong = stream.url.replace("/video", "/vidoe")
        page.fill("#address", wrong)
        phone.tap("Use")
        expect(page.locator("#no-picture")).to_contain_text("nothing at that path")
        expect(page.locator("#address")).to_have_value(wrong)
        page.fill("#address", stream.url)
        phone.tap("Use")
        expect(page.locator("#address")).to_have_value("")
        with page.expect_response("**/api/camera/source"):
            page.click("#sources [aria-pressed=true]")
        assert table.camera.source.address == stream.url
        expect(page.locator("#picture")).to_be_visible()


def test_a_guest_is_never_shown_the_password_of_a_stream(host, guest, table):
    with network_camera("rtsp-h264") as stream:
        host.post("/api/camera/source", json={"source": f"rtsp://admin:2024#x@{stream.place}"})
        until(lambda: table.camera.status().state == "lost")
    state = guest.get("/api/state").json
    said = str([state["camera"], state["live"], guest.get("/api/camera/picture").json])
    assert "refuses the user name or password" in said
    assert "admin" not in said and ":2024#" not in said and "secret" not in said


def test_a_seat_that_may_not_watch_gets_neither_the_picture_nor_its_cards(guest, table, video):
    table.camera_setup.use_camera(video)
    table.camera.next_frame(0, timeout=60)
    assert guest.get("/api/camera/picture").status_code == 200
    table.session.start("1-hidden", ["Ann", "Bob"], {})
    guest.post("/api/seat", json={"seat": 0})
    assert not table.session.may_watch(0)
    assert guest.get("/api/camera/picture").status_code == 403
    assert guest.get("/api/camera/check").status_code == 403


def test_the_host_picks_a_video_sees_it_read_and_draws_a_zone(phone, table, video):
    table.session.start("bluff", ["Ann", "<b>Bob</b>"], {})
    page = phone.page
    page.goto("/camera")
    page.fill("#address", "missing.mp4")
    phone.tap("Use")
    expect(page.locator("#source-problem")).to_contain_text("no video file missing.mp4")
    page.fill("#address", video)
    phone.tap("Use")
    expect(page.locator("#marks .found")).to_have_count(len(CARDS))
    expect(page.locator("#advice")).to_have_text("The picture is good.")

    phone.tap("<b>Bob</b>")
    view = page.locator("#view").bounding_box()
    page.mouse.move(view["x"] + 0.5 * view["width"], view["y"] + 0.25 * view["height"])
    page.mouse.down()
    page.mouse.move(view["x"] + 0.9 * view["width"], view["y"] + 0.75 * view["height"])
    page.mouse.up()
    expect(page.locator("#drawn li")).to_have_text("<b>Bob</b>")
    box = pytest.approx((0.5, 0.25, 0.9, 0.75), abs=0.02)
    assert table.camera_setup.settings.places.zones == (CameraZone("player", box, "<b>Bob</b>"),)
    assert phone.accessibility_faults() == []


def test_a_mirrored_picture_is_noticed_and_flipped_by_a_tap(phone, table, tmp_path):
    mirrored = cv2.flip(draw_table("cards", ["2S", "4D", "5H", "7C", "JS", "KD", "9C"], SIZE), 1)
    table.camera_setup.use_camera(str(write_video(tmp_path / "mirror.avi", [mirrored], SIZE)))
    phone.page.goto("/camera")
    phone.tap("Flip")
    expect(phone.page.locator("#advice")).to_have_text("The picture is good.")


def test_a_phone_is_walked_to_https_and_becomes_the_camera(chromium, table, tmp_path):
    """Chromium trusts only loopback names on plain HTTP, so the table gets another for it."""
    feed = tmp_path / "table.mjpeg"
    feed.write_bytes(encode_jpeg(draw_table("cards", CARDS, SIZE)) * 2)
    tls = certificate(tmp_path, ["table.test"])
    server = Server(table, "127.0.0.1", 0, address="table.test", tls=tls)
    thread = threading.Thread(target=server.start)
    thread.start()
    browser = chromium(
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={feed}",
        "--host-resolver-rules=MAP table.test 127.0.0.1",
        "--no-proxy-server",
    )
    try:
        phone = Phone(browser, server.local_address, table, ignore_https_errors=True)
        page = phone.page
        page.goto(f"{server.address}/join/{table.guests.host_secret}")
        page.goto(f"{server.address}/camera/phone")
        expect(page.locator("#secure")).to_contain_text("Show Details")
        page.get_by_role("link", name="Open the secure page").click()
        phone.tap("Start the camera")
        expect(page.locator("#sending")).to_contain_text("1280 × 720")
        assert page.url == f"{server.secure_address}/camera/phone"
        frame = table.camera.next_frame(0, timeout=60)
        read = table.recognisers.of("cards").read(frame.image)
        assert sorted(piece.label for piece in read.pieces) == sorted(CARDS)

        phone.tap("Stop")
        expect(page.locator("#notices")).to_contain_text("The camera is lost")
        phone.tap("Start the camera")
        expect(page.locator("#notices")).to_be_empty()
        assert phone.errors == []
    finally:
        browser.close()
        server.stop()
        thread.join()


def test_a_roll_reaches_the_phone_by_itself_and_one_tap_takes_it_back(phone, table):
    game = Filmed(table, "less-is-more", "d6")
    phone.open_game()
    game.roll("4")
    phone.page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(phone.page.locator("#undo")).to_be_disabled()
    game.play()
    expect(phone.page.locator("#dock [data-piece='4']")).to_be_visible()
    assert game.taken() == []
