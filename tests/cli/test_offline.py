"""An evening's run sends nothing anywhere, and writes only in its data folder."""

import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from scripts.bench.running_table import Client, serve_arguments

# Python's own sockets and files are watched. Native code's files show in the empty home.
WATCHED = """
import os, sys

data, log = sys.argv[sys.argv.index("--data") + 1], open(os.environ["LOG"], "w", buffering=1)

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        place = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if isinstance(place, tuple) and place[0] not in ("127.0.0.1", "::1", "localhost"):
            print(event, place, file=log)
            raise OSError("There is no network")
    elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        path = arguments[0]
        if not isinstance(path, int) and not os.fsdecode(path).startswith((data, os.devnull)):
            print(event, path, file=log)

sys.addaudithook(watch)
from companion.cli import main
main()
"""
HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")


def test_a_run_reaches_no_network_and_writes_only_in_the_data_folder(tmp_path):
    (home := tmp_path / "home").mkdir()
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    plain = kept | dict.fromkeys(HOMES, str(home)) | {"LOG": str(tmp_path / "log")}
    command = [sys.executable, "-B", "-c", WATCHED, *serve_arguments(tmp_path / "data")]
    with subprocess.Popen(
        command, cwd=home, env=plain, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            with (
                closing(Client(process.stdout)) as table,
                closing(HTTPConnection("127.0.0.1", table.port)) as upload,
            ):
                table.ask("/api/games", {"kind": "less-is-more", "players": ["Ann", "Bob"]})
                table.ask("/api/https", {"on": True})
                table.ask("/api/camera/webcams")
                photo = encode_jpeg(draw_table("d6", ["4"]))
                upload.request(
                    "POST", "/api/read/photo?action=roll", photo, {"Cookie": table.cookie}
                )
                assert b'"label":"4"' in upload.getresponse().read()
        finally:
            process.terminate()
    assert (tmp_path / "log").read_text() == ""
    assert list(home.rglob("*")) == []
