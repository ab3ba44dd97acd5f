"""Webcams that come and go, and change their numbers, on a pretend laptop."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from companion.cli import doctor
from companion.table.table import Table
from companion.vision.camera import Camera, macos, readers, webcams
from companion.vision.camera.source import parse_source
from tests.network_camera import grey
from tests.vision.camera.test_feed import shows, until


def device(name, level, path):
    return SimpleNamespace(name=name, level=level, path=path, vid=len(name), pid=7)


FACE = device("Built-in", 40, "inside")
OVERHEAD = device("Overhead & más", 200, "left port")
TWIN = device(OVERHEAD.name, 120, "right port")


class Laptop:
    """Numbers what is plugged in from 0. As DirectShow's does, `grab` returns at once."""

    def __init__(self):
        self.plugged, self.opened, self.backends, self.grabs = [], [], set(), 0
        self.noise = np.random.default_rng(0)

    def listing(self, backend):
        self.backends.add(backend)
        return [SimpleNamespace(index=i, **vars(each)) for i, each in enumerate(self.plugged)]

    def capture(self, index, backend):
        self.backends.add(backend)
        own = self.plugged[index] if index < len(self.plugged) else None
        self.opened += [own] if own else []

        def grab():
            self.grabs += 1
            return own in self.plugged

        return SimpleNamespace(
            isOpened=lambda: own is not None,
            set=lambda name, value: None,
            grab=grab,
            retrieve=lambda: (
                True,
                grey(own.level) + self.noise.integers(0, 3, (120, 160, 3), "u1"),
            ),
            release=lambda: None,
        )


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", laptop.listing)
    monkeypatch.setattr(cv2, "VideoCapture", laptop.capture)
    monkeypatch.setattr(macos, "sys", SimpleNamespace(platform="linux"))
    return laptop


@pytest.fixture
def camera(laptop):
    with closing(Camera(patience=0.6)) as camera:
        yield camera


def test_an_unplugged_webcam_is_waited_for_and_found_in_another_port(laptop, camera):
    laptop.plugged = [OVERHEAD, FACE]
    camera.use("0")
    until(lambda: shows(camera, 200))
    laptop.plugged = [FACE]
    until(lambda: "Overhead & más is unplugged" in camera.status().detail)
    laptop.plugged = [FACE, device(OVERHEAD.name, 150, "hub")]
    until(lambda: shows(camera, 150))
    assert FACE not in laptop.opened


def test_one_of_two_alike_is_never_taken_for_the_other(laptop, camera):
    laptop.plugged = [OVERHEAD, TWIN]
    camera.use("0")
    until(lambda: shows(camera, 200))
    laptop.plugged = [TWIN]
    until(lambda: "is unplugged" in camera.status().detail)
    laptop.plugged = [TWIN, OVERHEAD]
    until(lambda: shows(camera, 200))
    assert TWIN not in laptop.opened


def test_a_number_is_given_to_the_first_webcam_that_takes_it(laptop, camera):
    camera.use("0")
    until(lambda: camera.status().state == "lost")
    laptop.plugged = [OVERHEAD]
    until(lambda: shows(camera, 200))
    laptop.plugged = [FACE]
    until(lambda: "más is unplugged" in camera.status().detail)
    assert FACE not in laptop.opened


def test_the_number_that_an_old_version_stored_becomes_its_webcam(laptop, tmp_path):
    with closing(Table(tmp_path)) as table:
        table.store.save_setting("live", {"camera": "1"})
    for laptop.plugged in ([FACE, OVERHEAD], [OVERHEAD, FACE]):
        with closing(Table(tmp_path)) as table:
            table.camera_setup.open_camera()
            until(lambda: shows(table.camera, 200))
    assert FACE not in laptop.opened


def test_the_page_picks_the_webcam_that_it_listed(laptop, table, host):
    laptop.plugged = [FACE, OVERHEAD]
    listed = host.get("/api/camera/webcams").json["webcams"][1]
    laptop.plugged = [OVERHEAD, FACE]
    host.post("/api/camera/source", json={"source": listed["source"]})
    until(lambda: shows(table.camera, 200))
    assert host.get("/api/camera/webcams").json["source"] == "0"
    laptop.plugged = [FACE]
    assert host.get("/api/camera/webcams").json["source"] == listed["source"]


def test_windows_lists_and_opens_through_directshow_without_spinning(laptop, monkeypatch):
    monkeypatch.setattr(webcams, "sys", SimpleNamespace(platform="win32"))
    laptop.plugged = [OVERHEAD]
    source = parse_source(webcams.Identity.of(*webcams.list_webcams(), []).text)
    frames = readers.read_frames(source, threading.Event(), 1)
    for _ in range(5):
        next(frames)
    assert laptop.backends == {cv2.CAP_DSHOW}
    assert laptop.grabs < 50


def test_a_webcam_that_grabs_and_gives_nothing_is_opened_again(laptop, camera, monkeypatch):
    def stalled(index, backend):
        capture = laptop.capture(index, backend)
        if len(laptop.opened) == 1:
            capture.retrieve = lambda: (False, None)
        return capture

    monkeypatch.setattr(cv2, "VideoCapture", stalled)
    laptop.plugged = [OVERHEAD]
    camera.use("0")
    until(lambda: shows(camera, 200))
    assert len(laptop.opened) == 2


@pytest.fixture
def mac(laptop, monkeypatch):
    """AVFoundation's device class, with the user yet to answer."""
    monkeypatch.setattr(macos, "sys", SimpleNamespace(platform="darwin"))
    for name in ("AVFoundation", "Foundation"):
        monkeypatch.setitem(sys.modules, name, MagicMock())
    laptop.plugged = [OVERHEAD]
    devices = sys.modules["AVFoundation"].AVCaptureDevice
    devices.authorizationStatusForMediaType_.return_value = 0
    return devices


def test_a_mac_asks_once_and_opens_the_webcam_when_it_is_allowed(mac, laptop, camera):
    camera.use("0")
    until(lambda: mac.authorizationStatusForMediaType_.call_count > 2)
    assert "macOS is asking" in camera.status().detail and not laptop.opened
    mac.authorizationStatusForMediaType_.return_value = 3
    until(lambda: shows(camera, 200))
    mac.requestAccessForMediaType_completionHandler_.assert_called_once()


def test_doctor_waits_for_the_answer_on_a_mac(mac):
    findings = doctor._cameras(None)
    assert "Waiting for your answer" in next(findings)[1]
    mac.authorizationStatusForMediaType_.return_value = 3
    verdict, text = next(findings)
    findings.close()
    assert verdict == "ok" and text.startswith("Overhead & más (--camera 0)")


def test_a_mac_hears_of_new_cameras_while_the_table_is_served(mac, server):
    run = sys.modules["Foundation"].NSRunLoop.currentRunLoop().runUntilDate_
    until(lambda: run.call_count > 1)
    assert run.called
