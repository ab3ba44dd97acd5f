"""Opening ONNX models."""

import os
import sys
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from companion.errors import CompanionError, UnreadableError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_VISUAL_CPP = (
    "Install Microsoft's Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe "
    "and start again."
)


@cache
def load_runtime() -> Any:
    """ONNX Runtime. Without it no piece can be read, but games can still be played by taps."""
    try:
        import onnxruntime
    except ImportError as error:
        cure = _VISUAL_CPP if sys.platform == "win32" else "Install the program again."
        raise CompanionError(
            f"No card or die can be read, because ONNX Runtime does not load. {cure}"
        ) from error
    onnxruntime.disable_telemetry_events()  # older builds for Windows heed only this
    return onnxruntime


def open_model(path: Path) -> "InferenceSession":
    onnxruntime = load_runtime()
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


def check_fit(
    session: "InferenceSession",
    path: Path,
    inputs: Mapping[str, NDArray[Any]],
    widths: Mapping[str, Collection[int]],
) -> None:
    """Refuse a model unless it takes these inputs, and has these outputs of these second sizes."""
    try:
        outputs = dict(zip(widths, session.run(list(widths), dict(inputs)), strict=True))
        fits = all(o.shape[1] in widths[n] and np.isfinite(o).all() for n, o in outputs.items())
    except Exception:  # as above
        fits = False
    if not fits:
        raise UnreadableError(f"{path} is not the network that its name says, or is damaged.")
