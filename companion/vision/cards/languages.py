"""From the glyph that an index shows to the rank that it stands for.

Every glyph but one means the same in each deck that has it. V is the jack in French and the queen
in Dutch, so the other letters on the table must tell which.
"""

import numpy as np

from companion.vision.cards import settings
from companion.vision.cards.labels import GLYPHS, JOKER, RANKS, UNKNOWN
from companion.vision.networks.reader import Floats, softmax

_LETTERS = {
    "English": {"J": "J", "Q": "Q", "K": "K", "A": "A"},
    "French": {"V": "J", "D": "Q", "R": "K", "1": "A", "A": "A"},
    "German": {"B": "J", "D": "Q", "K": "K", "A": "A"},
    "Dutch": {"B": "J", "V": "Q", "H": "K", "A": "A"},
    "Russian": {"B": "J", "Д": "Q", "K": "K", "T": "A"},
    "Scandinavian": {"Kn": "J", "B": "J", "D": "Q", "K": "K", "E": "A", "1": "A", "A": "A"},
}
"""The rank of each glyph. Cyrillic letters that look like Latin ones are the same glyph."""

_CLASSES = (*RANKS, JOKER)
_V, _JACK, _QUEEN = GLYPHS.index("V"), RANKS.index("J"), RANKS.index("Q")
_FRENCH, _DUTCH = (list(_LETTERS).index(name) for name in ("French", "Dutch"))
_RANK_OF = {glyph: rank for letters in _LETTERS.values() for glyph, rank in letters.items()}
_IN_DECK = np.array(
    [
        [glyph in letters or glyph not in _RANK_OF for glyph in GLYPHS]
        for letters in _LETTERS.values()
    ]
)
_EXPECTED = np.where(_IN_DECK, 1, settings.FOREIGN_LETTER)
"""Languages × glyphs: how readily a deck of the language shows the glyph."""
_PRIOR = np.log([settings.LANGUAGE_SHARES[name] for name in _LETTERS])
_MEANINGS = np.array(
    [[rank == _RANK_OF.get(glyph, glyph) for rank in _CLASSES] for glyph in GLYPHS], np.float32
)
_MEANINGS[GLYPHS.index(UNKNOWN), [RANKS.index(rank) for rank in "JQKA"]] = 0.25
_MEANINGS[_V] = 0


def glyph_odds(logits: Floats) -> Floats:
    """The probability of each of GLYPHS, from a reader that may know only the first of them."""
    return np.pad(softmax(logits), ((0, 0), (0, len(GLYPHS) - logits.shape[1])))


def rank_odds(glyphs: Floats, company: Floats | None = None) -> Floats:
    """The probability of each rank and, last, of a joker, for each row of `glyph_odds`.

    `company` holds the `glyph_odds` of the clear indices on the table, which show the language.
    """
    languages = _languages(glyphs[:0] if company is None else company)
    if company is not None:
        expected = np.maximum(languages @ _EXPECTED, _not_ruled_out(company))
        glyphs = glyphs * expected.astype(np.float32)
        glyphs /= glyphs.sum(axis=1, keepdims=True)
    ranks, jack = glyphs @ _MEANINGS, _v_is_jack(languages)
    ranks[:, _JACK] += glyphs[:, _V] * jack
    ranks[:, _QUEEN] += glyphs[:, _V] * (1 - jack)
    return ranks


def likeliest_glyph(glyphs: Floats, rank: str) -> str:
    """Of the glyphs that can stand for a rank, the one that these odds favour."""
    able = [rank, *(g for letters in _LETTERS.values() for g, r in letters.items() if r == rank)]
    return max(able, key=lambda glyph: glyphs[GLYPHS.index(glyph)])


def needs_language(company: Floats) -> bool:
    """Whether one of these indices is a V, and the others do not say what that means."""
    return bool((company[:, _V] > 0.5).any()) and 0 < _v_is_jack(_languages(company)) < 1


def _languages(company: Floats) -> Floats:
    """The probability of each language. A letter counts once, however many corners show it."""
    ranked = company[np.argsort(-company.max(axis=1))]
    clearest = ranked[np.unique(ranked.argmax(axis=1), return_index=True)[1]]
    evidence = np.log(clearest @ _EXPECTED.T).sum(axis=0)
    return softmax(_PRIOR + evidence)


def _not_ruled_out(company: Floats) -> Floats:
    """The least factor on each glyph. A rare language is no reason to be sure that Д is an A."""
    plain = company.argmax(axis=1)[company.max(axis=1) > settings.PLAIN_LETTER]
    possible = _IN_DECK[_IN_DECK[:, plain].all(axis=1)].any(axis=0)
    return np.asarray(settings.POSSIBLE_LETTER * possible, np.float32)


def _v_is_jack(languages: Floats) -> float:
    """All or nothing where the language is known. A mere leaning would add up over four corners."""
    french = languages[_FRENCH] / (languages[_FRENCH] + languages[_DUTCH])
    if max(french, 1 - french) > settings.LANGUAGE_KNOWN:
        return float(french > 0.5)
    return settings.LEANING if french > 0.5 else 1 - settings.LEANING
