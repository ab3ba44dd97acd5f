"""This table's recognisers: what it has been taught, and the colours of its dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import msgspec

from companion.table.recognition.pictures import Pictures
from companion.table.storage.store import NotFoundError, Store
from companion.vision.cards.user_model import UserDetector
from companion.vision.dice.hunger import Colour, is_alike, with_hunger
from companion.vision.reading import Box, Image, Kind, Piece, Reading, Recogniser, confirms

_Shown: TypeAlias = tuple[tuple[Colour, bool], ...]
"""Colours of dice, each with whether it is Hunger's."""
_MOST_COLOURS = 24


@dataclass(frozen=True, slots=True)
class _Coloured:
    recogniser: Recogniser
    shown: _Shown

    @property
    def kind(self) -> Kind:
        return self.recogniser.kind

    def read(self, image: Image, region: Box | None = None) -> Reading:
        return with_hunger(self.recogniser.read(image, region), shown=self.shown)

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        return confirms(self.recogniser, image, pieces)


class Recognisers:
    def __init__(
        self, store: Store, pictures: Pictures, load: Callable[[Kind], Recogniser]
    ) -> None:
        self._store, self._pictures = store, pictures
        self.load = load
        """Gives the recogniser for a kind. Replace it to read with another."""
        first = [(colour, True)] if (colour := store.setting("hunger-colour")) else []
        self._shown = msgspec.convert(store.setting("dice-colours", first), _Shown)

    def of(self, kind: Kind) -> Recogniser:
        """The recogniser, telling Hunger dice by the colours that this table has shown."""
        recogniser, shown = self.load(kind), self._shown
        plain = kind in ("cards", "d6") or not (shown or isinstance(recogniser, UserDetector))
        return recogniser if plain else _Coloured(recogniser, shown)

    def set_hunger_colour(self, source: str, hunger: bool = True) -> dict[str, Piece]:
        """Take this die's colour as Hunger's, or as regular. Gives its picture's dice anew."""
        found = self._pictures.find(source)
        if found is None or (colour := found[1].colour) is None:
            raise NotFoundError("That die's picture is no longer kept. Take another.")
        picture = found[0]
        others = (each for each in self._shown if not is_alike(each[0], colour))
        shown = (*others, (colour, hunger))[-_MOST_COLOURS:]
        self._store.save_setting("dice-colours", shown)
        self._shown = shown
        dice = with_hunger(picture.reading, shown=shown).pieces
        return {f"{picture.id}:{index}": piece for index, piece in enumerate(dice)}
