"""Starting from earlier weights: a run's checkpoint, or an exported ONNX file."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import click
import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from onnx.numpy_helper import to_array
from torch import Tensor, nn

_FILTER_RMS = 0.1
"""The size that filters reach in training from nothing, so that a learning rate means the same."""
_NEW_CLASS_HANDICAP = 2.0
"""Logits. A new class starts as the mean of the old ones, less this."""


def load_weights(model: nn.Module, start: Path) -> list[nn.BatchNorm2d]:
    """Load a run's folder or an ONNX file, float or int8, and refuse one of another network.

    A head may have gained classes. Exporting folds each batch norm into the convolution before
    it: such norms are returned, and need `settle_norms` before any training.
    """
    own = model.state_dict()
    if start.is_dir():
        if not (start / "last.pt").is_file():
            raise click.ClickException(f"{start} is not the folder of a run: it has no last.pt.")
        saved, folded = torch.load(start / "last.pt", "cpu")["model"], []
    else:
        saved = _exported(start, own)
        folded = _unfold(model, saved)
    counters = {key: each for key, each in own.items() if key.endswith("num_batches_tracked")}
    saved = counters | saved
    for key in own.keys() & saved.keys():
        new, old = own[key], saved[key]
        if key.startswith("heads.") and len(new) > len(old) and new.shape[1:] == old.shape[1:]:
            fill = old.mean(0, keepdim=True) - _NEW_CLASS_HANDICAP * (old.ndim == 1)
            saved[key] = torch.cat([old, fill.expand_as(new[len(old) :])])
            if old.ndim == 1:
                click.echo(f"{key.removesuffix('.bias')} gains {len(new) - len(old)} new classes")
    misfits = [key for key in own if key not in saved or saved[key].shape != own[key].shape]
    if misfits := misfits + [key for key in saved if key not in own]:
        raise click.ClickException(
            f"{start} holds another network: {len(misfits)} tensors do not fit, such as "
            f"{', '.join(misfits[:3])}."
        )
    model.load_state_dict(saved)
    return folded


def _exported(path: Path, own: dict[str, Tensor]) -> dict[str, Tensor]:
    """The file's tensors, by the names that they had in PyTorch."""
    try:
        graph = onnx.load(path).graph
    except (OSError, DecodeError) as error:
        raise click.ClickException(f"{path} is not an ONNX file that can be read.") from error
    arrays = {each.name: to_array(each) for each in graph.initializer}
    named = {name: each for name, each in arrays.items() if name in own}
    for node in graph.node:
        given = [arrays[name] for name in node.input if name in arrays]
        if node.op_type == "DequantizeLinear" and node.input[0] in arrays:
            levels, scale = given[:2]  # weights are symmetrical, with a scale for each filter
            arrays[node.output[0]] = (levels.T * scale).T
        elif node.op_type in ("Conv", "MatMul") and given:
            weight = node.input[1].removesuffix("_DequantizeLinear_Output")
            layer = weight.removesuffix(".weight") if weight in own else node.name.split("/")[-2]
            if node.op_type == "Conv" and given[0].shape[1] == 4:  # an int8 finder takes RGBA
                given[0] = given[0][:, :3]
            given = [given[0].T] if node.op_type == "MatMul" else given
            named |= zip((f"{layer}.weight", f"{layer}.bias"), given, strict=False)
        elif node.op_type == "Add" and given and "where" in own:  # the aligner's, which is renamed
            named["where"] = given[0]
    return {name: torch.from_numpy(np.array(each, np.float32)) for name, each in named.items()}


def _unfold(model: nn.Module, saved: dict[str, Tensor]) -> list[nn.BatchNorm2d]:
    """Give each folded bias back to its norm, so that the model computes what the file does."""
    folded = []
    for (layer, _), (name, norm) in pairwise(model.named_modules()):
        if isinstance(norm, nn.BatchNorm2d) and f"{layer}.bias" in saved:
            filters = saved[f"{layer}.weight"]
            gain = filters.square().mean((1, 2, 3)).sqrt().clamp(1e-6) / _FILTER_RMS
            saved |= {
                f"{layer}.weight": filters / gain[:, None, None, None],
                f"{name}.weight": gain,
                f"{name}.bias": saved.pop(f"{layer}.bias"),
                f"{name}.running_mean": torch.zeros_like(gain),
                f"{name}.running_var": torch.ones_like(gain) - norm.eps,
            }
            folded.append(norm)
    return folded


@torch.no_grad()
def settle_norms(model: nn.Module, norms: list[nn.BatchNorm2d], run: Callable[[], object]) -> None:
    """Give folded norms the statistics that they see in `run`, and keep what they compute."""
    moments: dict[nn.Module, list[Tensor]] = {norm: [] for norm in norms}

    def note(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].float()
        moments[norm].append(torch.stack([seen.mean((0, 2, 3)), seen.square().mean((0, 2, 3))]))

    hooks = [norm.register_forward_pre_hook(note) for norm in norms]
    model.eval()
    run()
    for norm, hook in zip(norms, hooks, strict=True):
        hook.remove()
        mean, square = torch.stack(moments[norm]).mean(0)
        norm.running_mean, norm.running_var = mean, (square - mean**2).clamp(0)
        norm.bias.add_(norm.weight * mean)
        norm.weight.mul_((norm.running_var + norm.eps).sqrt())
