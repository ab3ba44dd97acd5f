"""A whole card can pass for a d6: an ace for a one, a six for a six. Its indices give it away."""

from companion.vision.cards.corners import shipped_corner_reader
from companion.vision.dice import settings
from companion.vision.reading import Image


def is_card(image: Image, centre: complex, unit: float) -> bool:
    """Whether a small index lies within what seems a die. One under a real die is its size."""
    reach = settings.CARD_REACH * unit
    region = (centre.real - reach, centre.imag - reach, centre.real + reach, centre.imag + reach)
    return any(
        corner.certainty > settings.CARD_CERTAINTY
        and abs(corner.down) < settings.CARD_INDEX * unit
        and abs(corner.middle - centre) < reach
        for corner in shipped_corner_reader().corners(image, region)
    )
