"""What a profile costs, as a ratio to reading the same drawn frame without it."""

import time
from collections.abc import Iterator, Sequence

import numpy as np

from companion.demo.drawing.table import draw_table
from companion.pieces import DECK, V5Face
from companion.vision.load import load_recogniser
from companion.vision.reading import Kind
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.recognisers import taught_recogniser
from scripts.evaluate.teaching_trials.dice import V5Set, walk

_RUNS = 9


def trial(card_lessons: Sequence[Lesson]) -> Iterator[str]:
    rng = np.random.default_rng(0)
    cards = [str(DECK[at]) for at in rng.permutation(len(DECK))[:20]]
    dice = [str(face) for face in [*V5Face] * 3][:20]
    cases: list[tuple[str, Kind, list[str], Sequence[Lesson]]] = [
        ("indices", "cards", cards, [each for each in card_lessons if each.part == "index"]),
        ("indices and whole cards", "cards", cards, card_lessons),
        ("V5 faces", "v5", dice, walk(rng, V5Set(rng, False))),
    ]
    yield "Processor time with a profile, over that without"
    for name, kind, labels, lessons in cases:
        image, plain = draw_table(kind, labels), load_recogniser(kind)
        started = time.process_time()
        taught = taught_recogniser(kind, lessons)
        preparing, ratios = time.process_time() - started, []
        for region in (None, plain.read(image).pieces[0].box):
            times = np.zeros((_RUNS, 2))
            for run, which in np.ndindex(times.shape):
                started = time.process_time()
                (plain, taught)[which].read(image, region)
                times[run, which] = time.process_time() - started
            without, taught_time = np.median(times, axis=0)
            ratios.append(f"{taught_time / without:.2f} (+{1000 * (taught_time - without):.0f} ms)")
        yield (
            f"  {len(lessons)} {name}: 20 pieces at 1080p {ratios[0]}, one piece {ratios[1]}; "
            f"ready in {preparing:.1f} s"
        )
