"""The recogniser for a kind of piece, from the shipped weights or a user's own."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from companion.errors import UnreadableError
from companion.pieces import KINDS
from companion.resources import MODELS
from companion.vision.cards.recogniser import CardRecogniser
from companion.vision.cards.user_model import UserDetector, kinds_of
from companion.vision.dice.pipeline import DiceModels
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.reading import Kind, Recogniser


def load_recogniser(
    kind: Kind, model: Path | None = None, models: Path | None = None
) -> Recogniser:
    """The built-in recogniser, loaded once; an Ultralytics detector; or a folder's own weights.

    A folder that has no file for this kind of piece leaves it to the shipped ones.
    """
    if model is not None:
        return UserDetector(model, kind)
    if models is None:
        return _built_in(kind)
    if not models.is_dir():
        raise UnreadableError(f"There is no folder of models {models}.")
    files = {family: sorted(models.glob(f"{family}-*.onnx")) for family in ("cards", "dice")}
    if not any(files.values()):
        raise UnreadableError(f"{models} holds no cards-*.onnx and no dice-*.onnx.")
    if not (own := files["cards" if kind == "cards" else "dice"]):
        return _built_in(kind)
    return _from_folder(kind, models, tuple((f.resolve(), f.stat().st_mtime_ns) for f in own))


def load_own(detectors: Sequence[Path], models: Path | None) -> dict[Kind, Recogniser]:
    """Every recogniser that a user's weights give. A detector reads the kinds that it names."""
    own = {kind: load_recogniser(kind, None, models) for kind in KINDS if models}
    for path in detectors:
        own |= {kind: UserDetector(path, kind) for kind in kinds_of(path)}
    return own


@cache
def _built_in(kind: Kind) -> Recogniser:
    return CardRecogniser(MODELS) if kind == "cards" else DiceRecogniser(kind)


@lru_cache(maxsize=len(KINDS))
def _from_folder(kind: Kind, folder: Path, version: object) -> Recogniser:
    """`version` changes with the files, so that retrained weights are loaded again."""
    if kind == "cards":
        return CardRecogniser(folder)
    return DiceRecogniser(kind, models=DiceModels(folder))
