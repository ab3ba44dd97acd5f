"""`companion serve` as a child process on loopback, for the checks that need the real program."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any


def serve_arguments(data: Path, *more: str) -> list[str]:
    return ["serve", "--data", str(data), "--host", "127.0.0.1", "--port", "0", *more]


class Client:
    """A phone that joins as the host, by the link in what the server prints."""

    def __init__(self, printed: Iterable[str]) -> None:
        links = (re.search(r"Host.*:(\d+)(/join/\w+)", line) for line in printed)
        link = next(filter(None, links), None)
        if link is None:
            raise RuntimeError("The server did not start")
        self.port, self._join_path = int(link[1]), link[2]
        self.link = f"http://127.0.0.1:{self.port}{self._join_path}"
        self._connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.cookie = self.join()

    def join(self) -> str:
        """The cookie of one more phone."""
        self._connection.request("GET", self._join_path)
        response = self._connection.getresponse()
        response.read()
        return response.headers["Set-Cookie"].partition(";")[0]

    def ask(self, path: str, body: object = None, cookie: str = "") -> Any:
        """A GET, or with a body a POST. Anything but success raises."""
        data = None if body is None else json.dumps(body).encode()
        method = "GET" if body is None else "POST"
        self._connection.request(method, path, data, {"Cookie": cookie or self.cookie})
        response = self._connection.getresponse()
        answer = json.loads(response.read())
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}: {answer}")
        return answer

    def close(self) -> None:
        self._connection.close()


@contextmanager
def running(arguments: list[str]) -> Iterator[tuple[subprocess.Popen[str], Client]]:
    command = [sys.executable, "-m", "companion", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            with closing(Client(process.stdout or ())) as client:
                yield process, client
        finally:
            process.kill()
