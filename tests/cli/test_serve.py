import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from companion.cli import main
from companion.table.storage.database import FILE_NAME
from scripts.bench import crashes as kill_server
from scripts.bench.running_table import running, serve_arguments


def test_no_accepted_move_is_lost_when_the_server_is_killed(tmp_path):
    assert kill_server.run(tmp_path, kills=4)["accepted"] >= 4


@pytest.mark.skipif(sys.platform == "win32", reason="A child cannot be sent Ctrl-C alone")
def test_ctrl_c_stops_it_without_waiting_for_phones(tmp_path, capfd):
    with running(serve_arguments(tmp_path)) as (process, table):
        following, stalled = (HTTPConnection("127.0.0.1", table.port) for _ in range(2))
        following.request("GET", "/api/events", headers={"Cookie": table.cookie})
        stalled.request("POST", "/api/move", b"{", {"Cookie": table.cookie, "Content-Length": "9"})
        with closing(following), closing(stalled):
            assert following.getresponse().status == 200
            process.send_signal(signal.SIGINT)
            assert process.wait(25) == 0  # a stalled upload is given 30 s
    assert capfd.readouterr().err == ""


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["serve", "--host", "127.0.0.1", *arguments])
    (line,) = capsys.readouterr().err.splitlines()
    assert stopped.value.code == 2
    return line


def test_what_stops_it_from_starting_is_said_in_one_line(tmp_path, capsys):
    data = ("--data", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "is taken" in refusal(capsys, *data, "--port", str(other.getsockname()[1]))
    assert "gone.mp4" in refusal(capsys, *data, "--camera", str(tmp_path / "gone.mp4"))
    (tmp_path / FILE_NAME).write_text("a shopping list")
    assert "is damaged" in refusal(capsys, *data)
