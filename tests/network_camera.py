"""A network camera on loopback that shows one grey, and can be told to stall, drop or turn."""

import base64
import re
import struct
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import av
import cv2
import numpy as np

_SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=table\r\nt=0 0\r\n{}\r\na=control:1\r\n"


def grey(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


class NetworkCamera(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, kind):
        """`kind` is one of `KINDS`."""
        super().__init__(("127.0.0.1", 0), KINDS[kind])
        self.mood, self.level, self.size, self.rate = "send", 50, (160, 120), 50
        self.login, self.connections = "user:hunter2", 0
        self.most = None
        """The frames after which a stream stalls."""
        self.scheme = "rtsp" if issubclass(KINDS[kind], _Rtsp) else "http"
        path = "shot.jpg" if kind == "snapshot" else "video"
        self.place = f"127.0.0.1:{self.server_address[1]}/{path}?key=secret"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def url(self):
        return f"{self.scheme}://{self.login}@{self.place}"

    def jpeg(self):
        image = grey(self.level, self.size)
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


@contextmanager
def network_camera(kind):
    with NetworkCamera(kind) as server:
        try:
            yield server
        finally:
            server.mood = "drop"
            server.shutdown()


class _Connection(StreamRequestHandler):
    frames = None

    def handle(self):
        self.server.connections += 1
        with suppress(OSError, IndexError):
            if self.server.mood == "drop" or not self.greet():
                return
            number = 0
            while self.server.mood != "drop":
                if self.server.mood == "send" and number != self.server.most:
                    self.wfile.write(self.packet(number))
                    number += 1
                    if number == self.frames:
                        return
                time.sleep(1 / self.server.rate)

    def request_lines(self):
        return list(iter(lambda: self.rfile.readline().decode().strip(), ""))

    def challenge(self, lines):
        """What to answer a request with, if it does not carry the login."""
        login = base64.b64encode(self.server.login.encode()).decode()
        if self.server.login and f"Authorization: Basic {login}" not in lines:
            return '401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"'
        return None


class _Mjpeg(_Connection):
    media_type = "multipart/x-mixed-replace; boundary=frame"

    def greet(self):
        lines = self.request_lines()
        path = lines[0].split()[1].partition("?")[0]
        missing = path not in ("/video", "/shot.jpg", "/") and "404 Not Found"
        refusal = self.challenge(lines) or missing
        if path == "/" and not refusal:
            self.wfile.write(
                b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: 16\r\n"
            )
            self.wfile.write(b"\r\n<p>My camera</p>")
            return False
        answer = refusal or f"200 OK\r\nContent-Type: {self.media_type}"
        self.wfile.write(f"HTTP/1.0 {answer}\r\nConnection: close\r\n\r\n".encode())
        return not refusal

    def packet(self, number):
        jpeg = self.server.jpeg()
        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
        return head + jpeg + b"\r\n"


class _Snapshot(_Mjpeg):
    media_type, frames = "image/jpeg", 1

    def packet(self, number):
        return self.server.jpeg()


class _Rtsp(_Connection):
    """JPEG over RTP, within the RTSP connection."""

    media, payload_type, sequence = "m=video 0 RTP/AVP 26", 26, 0

    def greet(self):
        method, sdp = "", _SDP.format(self.media)
        while method != "PLAY":
            lines = self.request_lines()
            method, refusal = lines[0].split()[0], self.challenge(lines)
            sequence = next(line for line in lines if line.startswith("CSeq"))
            rest = {
                "DESCRIBE": f"Content-Length: {len(sdp)}\r\n\r\n{sdp}",
                "SETUP": "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\nSession: 1\r\n\r\n",
            }.get(refusal or method, "\r\n")
            self.wfile.write(f"RTSP/1.0 {refusal or '200 OK'}\r\n{sequence}\r\n{rest}".encode())
        return True

    def packet(self, number):
        jpeg, (width, height) = self.server.jpeg(), self.server.size
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        return self.rtp(struct.pack(">IBBBB", 0, 1, 90, width // 8, height // 8) + scan, number)

    def rtp(self, payload, number, last=True):
        self.sequence = (self.sequence + 1) % 65536
        stamp = number * 90_000 // self.server.rate
        body = struct.pack(">BBHII", 0x80, last << 7 | self.payload_type, self.sequence, stamp, 1)
        return b"$\0" + struct.pack(">H", len(body + payload)) + body + payload


class _H264(_Rtsp):
    media, payload_type = "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000", 96
    encoder = None

    def packet(self, number):
        size = self.server.size
        if self.encoder is None or (self.encoder.width, self.encoder.height) != size:
            self.encoder = av.CodecContext.create("libx264", "w")
            self.encoder.width, self.encoder.height = size
            self.encoder.pix_fmt, self.encoder.gop_size = "yuv420p", 10
            self.encoder.options = {"tune": "zerolatency", "preset": "ultrafast"}
        frame = av.VideoFrame.from_ndarray(grey(self.server.level, size), "bgr24")
        frame.pts = number
        coded = b"".join(map(bytes, self.encoder.encode(frame)))
        units = re.split(b"\0?\0\0\1", coded)[1:]
        return b"".join(self.rtp(unit, number, unit is units[-1]) for unit in units)


KINDS = {"mjpeg": _Mjpeg, "snapshot": _Snapshot, "rtsp-jpeg": _Rtsp, "rtsp-h264": _H264}
