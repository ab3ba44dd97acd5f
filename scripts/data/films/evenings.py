"""The seeded films that the watcher is scored on: play, with a disturbance after most events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.demo.drawing.table import scatter
from companion.pieces import LABELS
from companion.vision.images import load_image
from companion.vision.reading import Kind
from scripts.data.films.film import Film
from scripts.data.films.footage import Flaws

_LONGEST_SIDE = 1600

DISTURBANCES = (
    Film.pass_hand,
    Film.cover,
    Film.hover,
    Film.pass_shadow,
    Film.change_light,
    Film.flicker,
    Film.shake,
    Film.nudge,
    Film.black_out,
)


@dataclass(frozen=True, slots=True)
class Setting:
    """A camera, and how people play under it."""

    name: str
    rate: int
    flaws: Flaws
    rest: float = 0.9
    hand_held: bool = False


SETTINGS = (
    Setting("noisy", 15, Flaws(6, drift=0.15)),
    Setting("hasty", 30, Flaws(3, drift=0.08), rest=0.2),  # a hand is on them 0.13 s after that
    Setting("hand-held", 15, Flaws(3, drift=0.1), hand_held=True),
    Setting("hunting", 15, Flaws(3, drift=0.1, defocus=2.5)),
    Setting("5-fps", 5, Flaws(4, drift=0.1)),
    Setting("2-fps", 2, Flaws(4, drift=0.1), rest=1.6),
    Setting("60-fps", 60, Flaws(4, drift=0.1), rest=0.5),
)


def evening(kind: Kind, seed: int, events: int, setting: Setting = SETTINGS[0]) -> Film:
    film = _set_up(Film(kind, seed), setting)
    if kind == "cards":  # nobody turns a card up for less
        film.rest = max(film.rest, 0.6)
    while len(film.events) < events:
        film.fidget(film.rng.random() < 0.1)
        if kind == "cards":
            _deal(film, min(int(film.rng.integers(3, 8)), events - len(film.events)))
        else:
            _roll(film)
    if film.now.pieces:
        film.sweep(0.5)
    return film


def over_photo(kind: Kind, seed: int, path: str, labels: Sequence[str]) -> Film:
    """A phone in the hand is swung over a real photo, and held there."""
    height, width = load_image(path).shape[:2]
    scale = min(1.1, _LONGEST_SIDE / max(width, height))
    film = Film(kind, seed, (2 * round(width * scale / 2), 2 * round(height * scale / 2)))
    film.shots.clear()
    _set_up(film, Setting("photo", 15, Flaws(3, drift=0.1), rest=2.5, hand_held=True))
    film.show_photo(path, labels)
    return film


def _set_up(film: Film, setting: Setting) -> Film:
    film.rate, film.flaws, film.rest = setting.rate, setting.flaws, setting.rest
    if setting.hand_held:
        film.tremble()
    return film


def _disturb(film: Film) -> None:
    if film.rest > 0.5 and film.rng.random() < 0.6:
        DISTURBANCES[film.rng.integers(len(DISTURBANCES))](film)


def _roll(film: Film) -> None:
    """One roll in five shows the same values as the roll before."""
    labels = film.rng.choice(LABELS[film.kind], film.rng.integers(1, 9)).tolist()
    if film.events and film.rng.random() < 0.2:
        labels = list(film.events[-1].labels)
    film.roll(labels, pause=film.rng.choice([0, 0.8]))
    _disturb(film)


def _deal(film: Film, count: int) -> None:
    """Cards are turned up where they lay face down, laid out, or fanned one over another."""
    width, height = film.size
    labels = film.rng.choice(LABELS["cards"], count, replace=False).tolist()
    box = (0.18 * width, 0.1 * height, 0.9 * width, 0.9 * height)
    cards = scatter("cards", labels, box, int(film.rng.integers(1 << 30)), width // 10)
    style = film.rng.integers(3)
    if style == 0:
        film.lay(*(replace(card, label="BACK") for card in cards))
        film.wait(0.7)
    elif style == 1:
        step = 0.45 * cards[0].width
        cards = [replace(c, x=0.35 * width + n * step, y=height / 2) for n, c in enumerate(cards)]
    for card in cards:
        film.lay(card)
        _disturb(film)
    film.sweep(2.4)
