"""Drawn video of turns of Yacht, in each way that people keep dice."""

from dataclasses import replace

from companion.demo.drawing.table import Placed
from scripts.data.films.film import Film

WAYS = ("lying", "aside", "out of view")
SIZE = (960, 540)


def new_film(seed):
    film = Film("d6", seed, SIZE)
    film.die_width, film.rest = 46, 1.0
    return film


def _clear_places(film, labels):
    """In the middle of the table, and away from the dice that lie there."""
    taken, dice = [complex(die.x, die.y) for die in film.now.pieces], []
    for x, y, angle in film.rng.uniform((260, 90, 0), (780, 450, 360), (400, 3)):
        if len(dice) < len(labels) and all(abs(complex(x, y) - at) > 90 for at in taken):
            taken.append(complex(x, y))
            dice.append(Placed("d6", labels[len(dice)], x, y, film.die_width, angle))
    return dice


def film_turn(film, rolls, way):
    """`rolls` is such as "33512 33+564 335+55": what is kept, and what is thrown."""
    first, *later = rolls.split()
    if film.now.pieces:
        film.sweep(0.5)
    film.throw(_clear_places(film, first))
    hand, away = list(film.now.pieces), []
    for roll in later:
        kept, thrown = roll.split("+")
        again, keepers = list(hand), []
        for label in kept:
            keepers.append(next(die for die in again if die.label == label))
            again.remove(keepers[-1])
        new = [die for die in keepers if die not in away]
        if way != "lying" and new:
            film.pick_up(new, 0.8 * (way != "aside"))
            put = [replace(die, x=90, y=110 + 75 * (len(away) + n)) for n, die in enumerate(new)]
            if way == "aside":
                film.lay(*put)
            keepers = away = [*away, *put]
        places = _clear_places(film, thrown)
        film.pick_up(again)
        film.throw(places, keep=True)
        hand = [*keepers, *places]
