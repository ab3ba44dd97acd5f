"""Scene synthesis, training, evaluation, benchmarks and checks: `python -m scripts`."""

import companion.vision  # noqa: F401 - turns ONNX Runtime's telemetry off before anything loads it
