"""The tuning numbers of each stage of reading dice.

An inradius is the distance from a die's centre to a face. A face's lean is the part of its unit
normal that lies in the picture: 0 when it faces the camera, and 1 when it is seen edge on.
"""

# Searching

SEARCH_PIXELS = 960 * 540
"""Pixels. The frame is searched at about this size, where the smallest readable die is found."""
SEARCH_SCALES = (0.25, 1.5)
"""The least and the most scale: beyond them small dice are lost, or only noise is enlarged."""
SMALLEST_LEVEL = 32
"""Pixels of the shorter side of the last copy searched. One die may fill the frame."""
REGION_MARGIN = 32
"""Pixels of the searched copy. A die at a region's edge must be seen whole."""
FOUND = 0.12
"""The finder's score from which a hit is looked at. Low, since the aligner refuses false ones."""
SHAPED = 0.03
"""The aligner's probability of the wanted shape below which a hit is not worth reading."""
SECOND_OPINION = (0.75, 0.95)
"""Its probabilities of a cube between which it looks again. A camera may hang upside down."""
SAME_DIE = 1.05
"""Inradii. Solid dice cannot lie closer, so such hits are one die."""
TRUSTED = 0.6
"""A share of the best score. Weaker hits have no say in the table's lean: they may be false."""

# Finding the top face

ALIGNER_BATCH = 64
"""Crops. Bounds the memory of one run."""
ONE_FACE = 0.45
"""Inradii. Votes for the top face that lie as close are for the same face."""
PLAIN_LEAN = {"cube": 0.5, "kite": 0.33}
"""A lean. Up to it, the top face is the one that faces the camera."""
SCATTER = 0.16
"""A lean. So far the measured one of a resting die strays from the table's."""
AGREED = -0.25
"""A mean log probability. When the dice agree as well, no other way up is tried."""
UPRIGHT_BONUS = 0.45
"""A mean log probability in favour of the picture's own way up, which is usually right."""
PROBES = 6
"""Dice on which each way up is tried. More cost time and seldom change the answer."""

# Reading a face

SECOND_TURN = 0.8
"""Radians. A d6 is read again at this turn, for a second opinion."""
SECOND_WEIGHT = 0.6
"""The share of the second reading, which is the better centred."""
RIVAL = 0.03
"""The probability of being on top from which a second face is read too."""

# Judging a die

MODEL_WEIGHTS = (1.0, 1.1, 0.4)
"""Factors on the log-odds of the finder, the aligner and the reader, which sees one face only."""
SCEPTICISM = {"d6": 4.0, "d10": 3.0, "v5": 0.0}
"""Log-odds against. The models err together, and other things pass for a d6 most of all."""
LEGIBLE = 0.8
"""The probability of its likeliest face below which a hit is less likely to be a die."""
LIKE_SIZE, UNLIKE_PENALTY = 0.45, 12
"""The log of the ratio of sizes that perspective explains, and log-odds for each unit more."""
CERTAIN = 0.999
"""The probability of being there from which a die shows what the set's dice are like."""
SET_COLOUR, SET_SIZE = 35, 0.2
"""Levels of RGB, and the log of a ratio of sizes. Dice of one set differ by less."""
IN_SET, OUT_OF_SET = 12, 0.6
"""Factors on the odds of a hit that is like a certain die, or like none: dice come in sets."""
REPORTED = {"d6": 0.1, "d10": 0.5, "v5": 0.5}
"""The probability of being there from which a die is reported. For a d6 it is an underestimate."""
HIDDEN = 0.4
"""The aligner's probability that the top face is covered from which the die is doubted."""
TOP_KNOWN = 0.7
"""The probability that one of the two faces read is on top, below which the die is doubted."""
OF_KIND = 0.5
"""The probability that the face is one of this kind of die, below which the die is doubted."""
COCKED = {"cube": 0.28, "kite": 0.23}
"""A lean, from the table's. About one resting die in a hundred strays further."""
SMALLEST = {"cube": 7.5, "kite": 9.0}
"""Pixels to an inradius. Below them, pips and strokes run together."""
NO_FACE, PERCENTILE = 0.5, 0.05
"""The reader's probability of a face below which a die is doubted, and a d10 dropped."""
UNREADABLE = 0.7
"""The aligner's probabilities of the shape, and of a covered top, from which a die is kept."""
HALF_HIDDEN = (0.25, 0.52, 0.88)
"""The same beside certain dice: the finder's score, and those of any die and of a covered top."""
BURNT, GLARED_NONE = (245, 0.08), 0.6
"""A level, and the share of a die that glare takes to it. It is then kept below this P(no die)."""
PLAINLY_A_DIE = 0.995
"""The probability of being a d6 from which no index is looked for round it."""
FAINT, SHRUNK = 0.98, 0.92
"""The same below which it is doubted, as a court's ornament must be. Under this share of the
smallest certain die's size, it must be plainly a die."""
SMALLEST_CARD = 22
"""Pixels to an inradius. A card that passes for a smaller die has no index that can be read."""
CARD_REACH, CARD_INDEX, CARD_CERTAINTY = 1.9, 0.5, 0.8
"""Inradii to a card's corner, and at most in its keypoint; and the probability of that index."""
DOUBTED = 0.6
"""The most confidence that a doubted die gets, so that it is asked about."""
SURE = 0.95
"""The confidence from which a die is sure. Higher costs questions, and lower wrong verdicts."""

# Telling Hunger dice

BODY = {"cube": (1.1, 1.0), "kite": (1.25, 0.6)}
"""Inradii within which a die's colour is taken, and the darker share of that. A face may shine."""
RED = 0.4
"""Redness: saturation, less for a hue that is off red. Black dice stay below it in warm light."""
NEAR_RED = 0.06
"""Redness. A die as near to the dividing line is unsure."""
RED_CONTRAST = 0.22
"""Redness. Dice that differ by more are of two colours, and the line is drawn between them."""
SAME_COLOUR = 0.17
"""A distance in hue and log lightness. Dice of one colour lie within it, in light and shade."""
LIKE_COLOUR = 0.26
"""The same distance. A die further from every colour that was shown is of a new one."""
CLEARLY_NEARER = 1.5
"""A ratio of those distances. A die between a Hunger colour and a regular one needs this margin."""
DIMMEST_RED = 0.35
"""A share of the brightest red in view. A dimmer die may be a black one that has a red tint."""
RED_HUE = 20
"""Degrees off red. A warm lamp turns red so far, and orange lies further."""
BLACK_LEVEL, BLACK_TINT = 130, 0.35
"""The brightest channel, and the saturation. Black dice stay below both, in glare and lamplight."""
