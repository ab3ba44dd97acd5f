"""Decks in other languages, glyphs that are no rank, and shaken photos."""

import cv2
import numpy as np
import pytest

from companion.demo.drawing.table import draw_table
from companion.vision.cards.labels import GLYPHS, RANKS, UNKNOWN
from companion.vision.cards.languages import rank_odds
from companion.vision.load import load_recogniser


def ranks(*glyphs):
    odds = np.eye(len(GLYPHS), dtype=np.float32)[[GLYPHS.index(glyph) for glyph in glyphs]]
    return [RANKS[row.argmax()] + "?" * int(row.max() < 0.98) for row in rank_odds(odds, odds)]


@pytest.mark.parametrize(
    "letters", ["A K Q J", "1 R D V", "A K D B", "A H V B", "T K Д B", "E K D Kn"]
)
def test_the_courts_of_each_language_have_their_ranks(letters):
    assert ranks(*letters.split()) == ["A", "K", "Q", "J"]


def test_a_v_with_no_company_and_an_unknown_glyph_are_unsure():
    assert ranks("V", "7") == ["J?", "7"] and ranks(UNKNOWN)[0].endswith("?")


def test_an_a_that_may_be_a_russian_queen_is_sure_only_beside_a_letter_that_rules_that_out():
    doubtful, jack = np.zeros((2, 1, len(GLYPHS)), np.float32)
    doubtful[0, [GLYPHS.index("A"), GLYPHS.index("Д")]] = 0.75, 0.25
    jack[0, GLYPHS.index("J")] = 1
    assert rank_odds(doubtful, doubtful).max() < 0.9
    assert rank_odds(doubtful, np.vstack([doubtful, jack])).max() > 0.98


def test_a_shaken_photo_is_too_blurred_and_none_of_it_is_sure():
    sharp = draw_table("cards", ["KH", "8C", "10D", "3S"], (1280, 720))
    assert not load_recogniser("cards").read(sharp).blurred
    shaken = load_recogniser("cards").read(cv2.blur(sharp, (21, 1)))
    assert shaken.blurred and shaken.pieces and not any(piece.sure for piece in shaken.pieces)
