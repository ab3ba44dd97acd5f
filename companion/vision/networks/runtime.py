"""Opening ONNX models."""

import os
from pathlib import Path

import onnxruntime

from companion.errors import UnreadableError

onnxruntime.disable_telemetry_events()


def open_model(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Threads that spin while they wait would starve the camera and the server.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if (threads := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        options.intra_op_num_threads = int(threads)
    options.enable_mem_pattern = False  # it keeps a plan for every input size that it has seen
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except OSError as error:
        raise UnreadableError(f"Cannot open the model {path}: {error.strerror}.") from error
    except Exception as error:  # onnxruntime's errors have no base class of their own
        raise UnreadableError(f"{path} is not an ONNX model that can be run.") from error
