"""The tuning numbers of each stage of reading cards.

A keypoint's size is the distance from the centre of the rank to the centre of the suit.
"""

# Searching

FIRST_SEARCH_PIXELS = 750_000
"""Pixels. The first search is of a copy no larger, which is quick and finds most indices."""
MOST_SEARCH_PIXELS = 4_000_000
"""Pixels. Bounds the time of the last search."""
HALVED_BELOW = 0.62
"""A scale. From here down to a half, as for 1080p, the frame is halved, which is quickest."""
MOST_ENLARGEMENT = 2.0
"""A scale. Indices that need more to be found are too small to be read."""
WORTHWHILE_STEP = 1.3
"""A ratio of scales. A smaller step finds nothing that the last search missed."""
SMALL_KEYPOINT = 6.5
"""Pixels of the searched copy. Where indices are smaller than this, some may have been missed."""
LARGE_KEYPOINT, ENOUGH = 11, 6
"""Pixels of the searched copy, and clear indices. With so many, all smaller, none is too large."""
REGION_MARGIN = 24
"""Pixels. The finder needs to see round an index that lies at a region's edge."""
FOUND = 0.2
"""The finder's score from which a hit is read. Low, since the reader refuses false ones."""
FOUND_LARGE = 0.14
"""The same in the smaller copies. Hits are few there, and a joker's large word scores low."""
SETTLED = 0.9
"""A probability. An index that is read as well is not read again after a finer search."""

# Reading an index

EVEN_SCORE = 0.72
"""The finder's score that says nothing: a higher one speaks for an index, a lower one against."""
FINDER_WEIGHT = 4.0
"""Log-odds for each factor of e in that score. The finder alone saw the surroundings."""
HOPELESS, CLEAR = 0.03, 0.998
"""Probabilities. Outside these, reading the index again would change nothing."""
WELL_CENTRED = 0.15
"""Keypoint sizes. A crop that was further off than this is cut and read again."""
EDGE_REACH = 0.25
"""Keypoint sizes. The frame's edge cuts a glyph whose centre is nearer to it."""
CUT_OFF_PRESENCE = 0.9
"""A probability. The most that an index cut by the frame's edge gets, so that it is not sure."""
SAME_INK = 0.27
"""Keypoint sizes. Two indices are never this close, even in a tight fan."""

# Comparing an index with the others

TINY_KEYPOINT, TINY_PENALTY = 7.5, 1.5
"""Pixels, and log-odds for each pixel less. Below this size the strokes run together."""
YARDSTICK = 0.98
"""A probability. Only indices that are read as well say what size an index has."""
LIKE_SIZE, UNLIKE_PENALTY = 0.45, 12
"""The log of the ratio of sizes that perspective explains, and log-odds for each unit more."""

# Telling the deck's language

LANGUAGE_SHARES = {
    "English": 0.7,
    "French": 0.12,
    "German": 0.08,
    "Dutch": 0.04,
    "Russian": 0.04,
    "Scandinavian": 0.02,
}
"""Probabilities, before any letter is seen. They are guesses, which one letter outweighs."""
FOREIGN_LETTER = 0.005
"""A factor on the odds of a letter that the deck's language lacks: decks are seldom mixed."""
PLAIN_LETTER, POSSIBLE_LETTER = 0.98, 0.5
"""From this probability a letter rules languages out. The others' letters keep this factor."""
WITNESS = 0.9
"""The probability of being an index from which one has a say in the language."""
LANGUAGE_KNOWN = 0.98
"""The probability of French, or of Dutch, from which a V has one meaning."""
LEANING = 0.6
"""The probability of a V's likelier meaning until then, which leaves the card unsure."""

# Merging corners into cards

USUAL_DIAGONAL = 5.3 + 6.8j
"""Keypoint sizes, across and down, between opposite indices of a standard poker card."""
ANY_DIAGONAL, ANY_SPREAD = USUAL_DIAGONAL * 0.85, 0.45
"""The same for a deck of unknown shape, and the deviation of its log: wide enough for jumbo."""
STRAY_PENALTY = 2.5
"""Log-odds against a card of another shape than the deck's, since strays are rare."""
PAIR_PRIOR = 3
"""Log-odds that two corners are one card when they lie exactly as its corners would."""
SIZE_SLACK, TURN_SLACK = 0.22, 0.2
"""Deviations of log size and of radians between one card's corners, from perspective."""
SAME_LABEL = 3.5
"""Log-odds, of at most 4. Only corners that agree as well are used to measure the deck."""
MISREAD = 2e-5
"""The probability of each wrong label however sure the reader is, so that none is ruled out."""
IMPOSSIBLE = -6.0
"""Log-odds. Corners that fit worse are never one card, whatever their labels."""
INDEPENDENCE = 0.4
"""An exponent: n corners count as n to the power of 1 less this, since they share a camera."""

# Naming cards

REPORTED = 0.75
"""The probability of being there from which a card is reported. Below it most are court art."""
LEGIBLE, REPORTED_ILLEGIBLE = 0.3, 0.9
"""The probability of its label below which a card needs this one: most such are stray marks."""
PLAIN_JOKER, REPORTED_JOKER = 0.95, 0.35
"""The same for a joker, which needs less: their designs vary so much that each looks unfamiliar."""
SURE = 0.98
"""The confidence from which a card is sure. Higher costs questions, and lower wrong verdicts."""
SMEARED, TOO_BLURRED = 0.29, 0.28
"""Sharpness. Below the first a card is unsure, and below the second the picture's median."""
SMEARED_CLUB = 3
"""A factor on the odds of a smeared club, which loses its lobes and passes for a spade."""
DOUBTED = 0.9
"""The most confidence that a smeared card gets."""
TWICE = 0.05
"""A factor on the odds of a card that already lies elsewhere: most tables have one deck."""

# A user's own detector

USER_FOUND, USER_SURE = 0.3, 0.85
"""Its scores from which a box is reported, and is sure. Detectors seldom score much higher."""
USER_OVERLAP = 0.7
"""Intersection over union from which two boxes are one. It is Ultralytics' default."""
USER_CORNER_REACH = (2.0, 8.5)
"""Lengths of an index box. Two of one card lie so far apart, from jumbo to small indices."""
USER_WHOLE_CARD_INK = 5
"""Specks of ink. A box with so many holds pips, and is no index."""
