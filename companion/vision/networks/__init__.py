"""Running the ONNX networks that cards and dice share: a finder, then a reader."""
