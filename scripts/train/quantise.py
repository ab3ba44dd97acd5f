"""Write an int8 copy of a trained network, which runs about twice as fast.

The last layers stay in floating point, since keypoints and probabilities need the precision. So
does the first layer on a crop, whose three channels are slow in int8.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click
import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_static

from companion.vision.networks.finder import input_planes, resized
from scripts.data.scenes import Scene, load_weighted, read_scene_image
from scripts.train.dice_crops import ALIGNER
from scripts.train.reader_crops import ReaderSpec, crop_batches
from scripts.train.specs import READERS

_BODY = ("/model.", "/body/", "/fine/", "/coarse/", "/whole/whole.0/", "/joined/joined.0/")
_EXACT = ("/model.11/", "/body/body.0/", "/body/body.2/", "/fine/fine.0/")
_AS_BYTES = {"scale": np.array(1 / 255, np.float32), "zero_point": np.array(0, np.uint8)}


def _taking_bytes(model: Any) -> Any:
    """The finder with RGBA pixels for its input. Kernels for int8 are quick only on fours."""
    graph = model.graph
    first = next(node for node in graph.node if "images" in node.input)
    first.CopyFrom(helper.make_node("Transpose", ["pixels"], first.output, perm=[0, 3, 1, 2]))
    shape = [1, "height", "width", 4]
    graph.input[0].CopyFrom(helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, shape))
    for tensor in graph.initializer:
        if tensor.dims[1:] == [3, 3, 3]:
            wider = np.pad(numpy_helper.to_array(tensor), ((0, 0), (0, 1), (0, 0), (0, 0)))
            tensor.CopyFrom(numpy_helper.from_array(wider, tensor.name))
    del graph.value_info[:]
    return model


class _Samples:
    def __init__(self, samples: Iterator[dict[str, Any]]) -> None:
        self._samples = samples

    def get_next(self) -> dict[str, Any] | None:
        return next(self._samples, None)


def _samples(name: str, scenes: list[Scene], spec: ReaderSpec) -> Iterator[dict[str, Any]]:
    if name == "crops":
        for batch in islice(crop_batches(scenes, spec, 0), 16):
            yield {name: batch.images}
    else:
        for number in np.random.default_rng(0).permutation(len(scenes))[:200]:
            yield {name: input_planes(resized(read_scene_image(scenes[number]), 0.5))}


@contextmanager
def _without_advice() -> Iterator[None]:
    """ONNX Runtime tells the root logger to pre-process the model, which the export has done."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@click.command(help=__doc__)
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("data", nargs=-1, required=True)
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--pieces", type=click.Choice(sorted(READERS)), required=True)
def main(model: Path, data: tuple[str, ...], out: Path, pieces: str) -> None:
    graph = onnx.load(model).graph
    finder = graph.input[0].name == "images"
    spec = ALIGNER if graph.output[0].name == "die" else READERS[pieces]
    body = [
        node.name
        for node in graph.node
        if node.name.startswith(_BODY) and not node.name.startswith(_EXACT)
    ]
    out.parent.mkdir(parents=True, exist_ok=True)
    with _without_advice():
        quantize_static(
            model,
            out,
            _Samples(_samples(graph.input[0].name, load_weighted(data), spec)),
            nodes_to_quantize=body,
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            activation_type=QuantType.QUInt8,
            extra_options={
                "CalibMovingAverage": True,
                "TensorQuantOverrides": {"images": [_AS_BYTES]} if finder else {},
            },
        )
    if finder:
        onnx.save(_taking_bytes(onnx.load(out)), out)
