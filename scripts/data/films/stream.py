"""A network camera on loopback."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from scripts.data.films.shots import RATE


@contextmanager
def mjpeg_stream(next_jpeg: Callable[[], bytes]) -> Iterator[str]:
    """The address of an MJPEG stream that sends what `next_jpeg` gives, `RATE` times a second."""

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while True:
                    due, frame = time.monotonic() + 1 / RATE, next_jpeg()
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                    self.wfile.write(head % len(frame) + frame + b"\r\n")
                    time.sleep(max(0, due - time.monotonic()))

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/table.mjpg"
        server.shutdown()
