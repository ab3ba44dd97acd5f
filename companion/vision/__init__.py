"""Frames in, Readings out. Nothing here knows a game."""

import os

# Set here, before any module imports ONNX Runtime, which would store an id and report home.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# FFmpeg would complain at every retry, and print a stream's password as it did.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
