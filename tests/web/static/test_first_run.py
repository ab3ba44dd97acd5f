"""The host's first run, the home screen, and what an iPhone allows only after a tap."""

from contextlib import closing

import ifaddr
import pytest
from playwright.sync_api import expect

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from companion.web import network
from companion.web.routes import welcome
from companion.web.server import runner
from tests.web.taps import do, shows

OWN = ["192.168.1.20", "10.0.0.7"]
# As WebKit's SpeechSynthesis.cpp and WakeLock.cpp have it.
IPHONE = """
localStorage.setItem("speak", "on");
const tapping = () => ["click", "touchend"].includes(window.event?.type) && event.isTrusted;
let mayspeak = false;
window.spoken = [];
window.locks = 0;
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = ({ text }) => (mayspeak ||= tapping()) && spoken.push(text);
navigator.wakeLock.request = async () => {
  if (!tapping()) throw new DOMException("", "NotAllowedError");
  return (locks += 1), { released: false };
};
"""


def test_the_first_run_leads_from_a_camera_to_a_card_to_a_phone(phone, new_phone, table):
    phone.page.goto("/")
    phone.tap("A phone on a stand")
    phone.page.click("#unreachable summary")
    shows(phone, "#step-camera", "Make this phone the camera")
    assert phone.accessibility_faults() == []
    picture = draw_table("cards", ["QH"])
    while not phone.page.locator("#step-card.done").count():
        table.camera.push(picture)
        phone.page.wait_for_timeout(100)
    shows(phone, "#step-card", "It reads this card")
    phone.tap("None: photos and taps")
    expect(phone.page.locator("#step-phone.done")).to_have_count(0)
    guest = new_phone()
    shows(phone, "#step-phone.done", "A phone has joined")
    expect(phone.page.locator("#unreachable[open]")).to_have_count(0)
    guest.page.goto("/")
    expect(guest.page.locator("#first-run")).to_have_count(0)
    phone.tap("All set. Choose a game")
    expect(phone.page.locator("#first-run")).to_have_count(0)


def test_with_no_camera_a_photo_is_read_and_with_no_phone_help_opens(phone):
    phone.page.clock.install()
    phone.page.goto("/")
    for data, words in (
        (b"not a picture", "picture"),
        (encode_jpeg(draw_table("cards", ["AS", "7D"])), "It reads 2 cards"),
        (encode_jpeg(draw_table("cards", [])), "No card was read"),
    ):
        photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        phone.page.set_input_files("#first-file", photo)
        shows(phone, "#step-card" if "card" in words else "#toast", words)
    expect(phone.page.locator("#first-cards .face")).to_have_count(0)
    phone.page.clock.fast_forward(60_000)
    shows(phone, "#unreachable[open]", "Guest Wi-Fi")
    shows(phone, "#address-advice", "listens only at 127.0.0.1")


def test_another_address_goes_into_the_code_and_is_kept_once_it_works(table, monkeypatch):
    for module in (welcome, runner):
        monkeypatch.setattr(module, "lan_addresses", lambda: OWN)

    def serve():
        server = runner.Server(table, port=0)
        server._socket.close()
        return server

    server = serve()
    host, guest = server.app.test_client(), server.app.test_client()
    host.get(f"/join/{table.guests.host_secret}")
    guest.get(f"/join/{table.guests.join_secret}")
    before = host.get("/invite.svg").data
    assert host.get("/api/addresses").json["offered"] == OWN
    assert guest.post("/api/addresses", json={"address": OWN[1]}).status_code == 403
    assert host.post("/api/addresses", json={"address": "example.org"}).status_code == 400
    assert host.post("/api/addresses", json={"address": OWN[1]}).json["address"] == OWN[1]
    assert f"http://10.0.0.7:{server.port}" in guest.get("/invite").text
    assert guest.get("/invite.svg").data != before
    assert serve().address.startswith("http://192.168.1.20:")
    arrival = {"asgi.scope": {"server": (OWN[1], server.port)}}
    guest.get(f"http://{OWN[1]}/join/{table.guests.join_secret}", environ_overrides=arrival)
    assert serve().address.startswith("http://10.0.0.7:")


def test_it_serves_where_the_adapters_cannot_be_listed(table, monkeypatch):
    def broken():
        raise ValueError("NULL pointer access")

    monkeypatch.setattr(ifaddr, "get_adapters", broken)
    monkeypatch.setattr(network, "_NOWHERE", ("127.0.0.1", 9))
    server = runner.Server(table, port=0)
    with closing(server._socket):
        assert server.address == f"http://127.0.0.1:{server.port}"


def test_a_home_screen_icon_opens_in_the_same_seat(app, table, host, guest):
    host.post("/api/games", json={"kind": "less-is-more", "players": ["Ann", "Bob"]})
    guest.post("/api/seat", json={"seat": 1})
    manifest = guest.get("/manifest.json").json
    icon = app.test_client()
    assert icon.get("/manifest.json").status_code == 401
    assert icon.get(manifest["icons"][0]["src"]).mimetype == "image/png"
    assert icon.get("/join/again/made-up").location == "/join"
    assert icon.get(manifest["start_url"]).location == "/play"
    assert icon.get("/api/state").json["you"]["seat"] == 1

    host.get(manifest["start_url"])
    assert host.post("/api/secret").status_code == 200  # still the host
    assert icon.get(manifest["start_url"], follow_redirects=True).status_code == 401
    icon.post("/join", data={"code": table.guests.join_secret})
    assert icon.get("/api/state").json["you"]["seat"] == 1


@pytest.mark.parametrize("path", ["/play", "/screen"])
def test_the_first_tap_anywhere_allows_speech_and_the_wake_lock(phone, new_phone, path):
    phone.start("less-is-more", ["Ann", "Bob"])
    iphone = new_phone(has_touch=True)
    iphone.page.add_init_script(IPHONE)
    iphone.page.goto(path)
    expect(iphone.page.locator("body")).to_contain_text("Ann")
    assert iphone.page.evaluate("locks") == 0
    iphone.page.touchscreen.tap(3, 300)
    do(phone, "roll", "2")
    do(phone, "roll", "5")
    iphone.page.wait_for_function("() => spoken.some((text) => text.includes('Ann takes a die'))")
    assert iphone.page.evaluate("locks") == 1
