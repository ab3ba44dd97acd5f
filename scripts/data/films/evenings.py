"""The seeded films that the watcher is scored on: play, with a disturbance after most events."""

from dataclasses import replace

from companion.demo.drawing.table import scatter
from companion.rules.engine.inputs import LABELS
from companion.vision.reading import Kind
from scripts.data.films.film import Film

DISTURBANCES = (
    Film.pass_hand,
    Film.cover,
    Film.pass_shadow,
    Film.change_light,
    Film.flicker,
    Film.shake,
    Film.nudge,
    Film.black_out,
)


def evening(kind: Kind, seed: int, events: int) -> Film:
    film = Film(kind, seed, noise=2.0 + seed % 4 * 1.5)
    while len(film.events) < events:
        film.fidget(film.rng.random() < 0.1)
        if kind == "cards":
            _deal(film, min(int(film.rng.integers(3, 8)), events - len(film.events)))
        else:
            _roll(film)
    return film


def _disturb(film: Film) -> None:
    if film.rng.random() < 0.6:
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
