"""Network cameras of each kind, on loopback, and their addresses as people type them."""

from contextlib import closing
from urllib.parse import unquote, urlsplit

import pytest

from companion.vision.camera import Camera, CameraError
from companion.vision.camera.source import parse_source
from tests.network_camera import KINDS, network_camera
from tests.vision.camera.test_feed import shows, until


@pytest.fixture
def camera():
    """Patient enough that a busy machine never makes it open a stream again."""
    with closing(Camera(patience=30)) as camera:
        yield camera


@pytest.fixture(params=KINDS)
def stream(request):
    with network_camera(request.param) as server:
        yield server


@pytest.mark.parametrize("trouble", ["stall", "drop"])
def test_a_stream_that_fails_is_lost_and_comes_back_by_itself(stream, trouble):
    with closing(Camera(patience=0.6)) as camera:
        camera.use(stream.url)
        until(lambda: shows(camera, 50))

        stream.mood, before = trouble, stream.connections
        until(lambda: stream.connections > before and camera.status().state == "lost")
        assert camera.newest() is None
        with pytest.raises(CameraError, match=r"The stream from 127\.0\.0\.1") as refusal:
            camera.snapshot()
        assert "hunter2" not in str(refusal.value) and "secret" not in str(refusal.value)

        stream.level, stream.mood = 200, "send"
        until(lambda: shows(camera, 200))


def test_a_stream_that_turns_or_changes_size_arrives_so_and_is_never_lost(camera, stream):
    states = set()
    camera.on_change(lambda: states.add(camera.status().state))
    camera.use(stream.url)
    for level, size in ((50, (160, 120)), (90, (120, 160)), (130, (320, 240)), (200, (96, 64))):
        stream.size, stream.level = size, level
        until(lambda level=level: shows(camera, level))
        assert camera.newest().image.shape[1::-1] == camera.status().size == size
    assert "lost" not in states


@pytest.mark.parametrize("kind", ["mjpeg", "rtsp-jpeg", "rtsp-h264"])
@pytest.mark.parametrize("rate", [2, 60])
def test_a_stream_is_shown_from_its_first_few_frames_at_any_rate(camera, kind, rate):
    with network_camera(kind) as stream:
        stream.rate, stream.size, stream.most = rate, (640, 480), 4
        camera.use(stream.url)
        until(lambda: shows(camera, 50))
        stream.level, stream.most = 200, None
        until(lambda: shows(camera, 200))


def test_a_password_is_taken_as_typed(camera, stream):
    for level, password in ((30, "2024#d"), (90, "p@ss/w?rd"), (150, "80/a b+é:100%")):
        camera.use("none")
        stream.login, stream.level = f"admin:{password}", level
        camera.use(stream.url)
        until(lambda level=level: shows(camera, level))
        assert camera.status().name == f"The stream from 127.0.0.1:{stream.server_address[1]}"


def test_an_address_with_no_scheme_is_opened(camera):
    with network_camera("mjpeg") as stream:
        camera.use(stream.url.removeprefix("http://"))
        until(lambda: shows(camera, 50))


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "cause"),
    [
        ("mjpeg", "hunter2", "hunter3", "refuses the user name or password"),
        ("rtsp-h264", "hunter2", "hunter3", "refuses the user name or password"),
        ("mjpeg", "/video", "/vidoe", "has nothing at that path"),
        ("mjpeg", "/video", "/", "is not video"),
    ],
)
def test_a_camera_that_refuses_is_lost_with_the_cause(camera, kind, right, wrong, cause):
    with network_camera(kind) as stream:
        camera.use(stream.url.replace(right, wrong))
        until(lambda: camera.status().state == "lost")
        assert cause in camera.status().detail and "hunter" not in repr(camera.status())


# These addresses are only parsed.


@pytest.mark.parametrize("host", ["192.168.1.20:554", "camera", "cam.local:8554", "[fe80::1]"])
@pytest.mark.parametrize("user", ["admin", "jo.doe", "jo@home.test"])
@pytest.mark.parametrize(
    "password", ["2024#x", "2024/x", "2024?x", "2024@x", "2024@x.y/z", "2024/x?a=b", "[2024]://"]
)
def test_no_part_of_a_password_is_taken_for_the_host_or_shown(host, user, password):
    source = parse_source(f"rtsp://{user}:{password}@{host}/live?channel=1")
    assert "2024" not in source.name and user not in source.name
    if (user, password) == ("jo.doe", "2024/x?a=b") and host[0] == "c":
        return  # which is just as well the host jo.doe, port 2024, with an @ in its query
    parts = urlsplit(source.address)
    assert (unquote(parts.username), unquote(parts.password)) == (user, password)
    assert source.address.endswith(f"@{host}/live?channel=1")
    assert parse_source(source.address).address == source.address


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://admin:p%40ss@192.168.1.20/live",
        "http://192.168.1.20:8080/video?user=jo@home.test",
        "http://admin:pw@192.168.1.20/a@b",
        "http://cam.local:8080/video?user=jo@home.test&size=2",
        "http://camera/a@b",
    ],
)
def test_a_well_formed_address_is_left_as_it_is(address):
    assert parse_source(address).address == address


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("192.168.1.20:8080/video", "http://192.168.1.20:8080/video"),
        ("cam.local/shot.jpg", "http://cam.local/shot.jpg"),
        ("admin:2024#x@192.168.1.20:554/live", "rtsp://admin:2024%23x@192.168.1.20:554/live"),
        ("camera:8554/live", "rtsp://camera:8554/live"),
        (" RTSP://camera/live ", "rtsp://camera/live"),
        ("rtsp:/camera/live", "rtsp://camera/live"),
        ("http//camera/video", "http://camera/video"),
    ],
)
def test_a_missing_or_mistyped_scheme_is_supplied(typed, meant):
    assert parse_source(typed).address == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("admin:2024#x@192.168.1.20/live", "Put rtsp:// or http:// in front"),
        ("192.168.1.20/live?password=2024", "Put rtsp:// or http:// in front"),
        ("rstp://admin:2024#x@camera/", "starts with rtsp"),
        ("rtsp://admin:2024#x@camera:port/", "bad host or port"),
        ("rtsp://admin:2024#x@", "names a host"),
        ("rtsp://admin:2024#x", "names a host"),
        ("camera/live?password=2024", "no such video file"),
        ("clips.old/missing.mp4", "no video file clips.old/missing.mp4"),
    ],
)
def test_a_refusal_names_the_cause_and_never_the_password(typed, cause):
    with pytest.raises(CameraError, match=cause) as refusal:
        parse_source(typed)
    assert "2024" not in str(refusal.value)
