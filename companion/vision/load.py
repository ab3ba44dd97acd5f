"""The recogniser for a kind of piece."""

from functools import cache
from pathlib import Path

from companion.errors import UnreadableError
from companion.vision.cards.recogniser import CardRecogniser
from companion.vision.cards.user_model import UserDetector
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.reading import Kind, Recogniser


def load_recogniser(kind: Kind, model: Path | None = None) -> Recogniser:
    """The built-in recogniser, loaded once, or a user's own Ultralytics card detector."""
    if model is None:
        return _built_in(kind)
    if kind != "cards":
        raise UnreadableError("A model of your own can read cards only, not dice.")
    return UserDetector(model)


@cache
def _built_in(kind: Kind) -> Recogniser:
    return CardRecogniser() if kind == "cards" else DiceRecogniser(kind)
