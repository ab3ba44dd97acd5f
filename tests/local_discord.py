"""A server on loopback that takes webhook posts within the limits that Discord documents."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class LocalDiscord(ThreadingHTTPServer):
    """`limit` posts in each `window` of seconds. `faults` are statuses to answer with first."""

    def __init__(self, limit=5, window=0.4):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.limit, self.window, self.remaining, self.reset = limit, window, limit, 0
        self.posts, self.answers, self.faults = [], [], []
        self.open = threading.Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/t0ken"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.open.set()
        self.shutdown()
        self.server_close()

    def answer(self, body):
        now = time.monotonic()
        if now >= self.reset:
            self.remaining, self.reset = self.limit, now + self.window
        wait = f"{self.reset - now + 0.001:.3f}"
        if self.faults:
            return self.faults.pop(0), {}
        if not self.remaining:
            return 429, {"Retry-After": wait}
        if "event" not in body and not 0 < len(body["content"].encode("utf-16-le")) // 2 <= 2000:
            return 400, {}
        self.remaining -= 1
        self.posts.append(body)
        return 204, {"X-RateLimit-Remaining": self.remaining, "X-RateLimit-Reset-After": wait}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.open.wait()
        status, headers = self.server.answer(body)
        self.server.answers.append(status)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": 0}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *args):
        pass
