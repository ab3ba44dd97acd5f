"""This table's recognisers: what it has been taught, and its colour for Hunger dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.table.recognition.pictures import Pictures
from companion.table.storage.store import NotFoundError, Store
from companion.vision.dice.hunger import Colour, with_hunger
from companion.vision.reading import Box, Image, Kind, Piece, Reading, Recogniser, confirms


@dataclass(frozen=True, slots=True)
class _Coloured:
    recogniser: Recogniser
    colour: Colour

    @property
    def kind(self) -> Kind:
        return self.recogniser.kind

    def read(self, image: Image, region: Box | None = None) -> Reading:
        return with_hunger(self.recogniser.read(image, region), self.colour)

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        return confirms(self.recogniser, image, pieces)


class Recognisers:
    def __init__(
        self, store: Store, pictures: Pictures, load: Callable[[Kind], Recogniser]
    ) -> None:
        self._store, self._pictures = store, pictures
        self.load = load
        """Gives the recogniser for a kind. Replace it to read with another."""
        colour = store.setting("hunger-colour")
        self._hunger_colour: Colour | None = tuple(colour) if colour else None

    def of(self, kind: Kind) -> Recogniser:
        """The recogniser, telling Hunger dice by this table's colour."""
        recogniser, colour = self.load(kind), self._hunger_colour
        return _Coloured(recogniser, colour) if colour and kind in ("d10", "v5") else recogniser

    def set_hunger_colour(self, source: str) -> dict[str, Piece]:
        """Take the colour of this die as Hunger's. Gives its picture's dice anew, by source."""
        found = self._pictures.find(source)
        if found is None or found[1].colour is None:
            raise NotFoundError("That die's picture is no longer kept. Take another.")
        picture, die = found
        self._store.save_setting("hunger-colour", die.colour)
        self._hunger_colour = die.colour
        dice = with_hunger(picture.reading, die.colour).pieces
        return {f"{picture.id}:{index}": piece for index, piece in enumerate(dice)}
