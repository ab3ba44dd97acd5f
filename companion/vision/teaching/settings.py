"""The tuning numbers of each stage of teaching, and of reading with what was taught.

Likeness is 1 for the same appearance, and between two inked glyphs it is their correlation.
"""

# Comparing a glyph with the taught ones

LEAST_ODDS = 1e-5
"""A probability. Added to the reader's odds, so that a lesson can reach even a sure reading."""
STIFFNESS = 0.008
"""The weight of the penalty on a push. It keeps one odd example from bending the rest."""
FIT_STEPS, FIT_MOMENTUM = 120, 0.9
"""Steps of gradient descent, and their momentum. They bound the time that a lesson takes."""
OPEN_DOUBT = 0.25
"""A probability. What a class keeps until the lessons rule it out, so that the table is asked."""
PLAUSIBLE = 0.01
"""A probability. A class that the reader gives less need not be ruled out by a lesson."""
CONFUSED = 0.15
"""Mean probability. Above it, the reader is known to take one taught class for another."""

# Corner indices

RANK_CLOSENESS = {"reach": 0.07, "same": 0.88, "near": 0.75, "kin": 0.45}
SUIT_CLOSENESS = {"reach": 0.06, "same": 0.92, "near": 0.85, "kin": 0.8}
JOKER_CLOSENESS = {"reach": 0.1, "same": 0.85, "near": 0.7, "kin": -1}
"""Likeness, as `glyphs.Closeness` explains. Suits are the most alike, so theirs are tightest."""
INDEX_EXAMPLES = 1200
"""Warped views shared among all the lessons. Fitting takes time as their square."""
MOST_INDEX_VIEWS, FEWEST_INDEX_VIEWS = 32, 4
"""Views of one lesson: enough to cover other cameras, however many lessons there are."""
SETTLED_INDEX = 0.995
"""A probability. A reading as clear as this is changed only for a near copy of a lesson."""
RECOGNISABLE = 0.92
"""Likeness. From here on, an index is a near copy of a lesson, and so of the taught deck."""
GLIMPSED_INDEX, VOUCHED_INDEX = 0.7, 0.995
"""Probabilities that a near copy is an index: unsure, or sure if checked lessons vouch for it."""
DECK_WITNESS = 0.9
"""A probability. Only what is this surely an index can show which deck is on the table."""

# A second reading of indices that the finder doubts

RESEMBLES, FAMILIAR = 0.6, 0.93
"""Likeness to a taught suit, before and after the crop is centred. The first only saves time."""
LEGIBLE, READ_AGAIN = 0.9, 0.75
"""Probabilities. What the reader alone must give such an index, and what it gets: never sure."""
OTHER_INDEX = 0.6
"""Keypoint sizes. Two keypoints that are further apart are not the same index."""
DOUBTED_CARD = 0.75
"""A probability. The most that a card gets if it owes its label to unchecked lessons."""
PRINTED_INDEX = 0.8
"""A probability. A taught whole card whose corner reads as well bears an ordinary index."""
ORDINARY_CARD = 0.5
"""A probability. A card read as well at both ends is not searched for a joker's picture."""

# Outlines of whole cards

SMALLEST_OUTLINE = 260
"""Square pixels of the searched copy. Anything smaller is print, not a card."""
FILLED = 0.92
"""The share of its four-sided hull that a shape must fill. Rounded corners lose a little."""
LONGEST_OUTLINE = 3.5
"""Long side over short. A card seen from a low angle stays under it."""
SAME_OUTLINE = 0.8
"""A ratio of areas. Outlines with one middle and as like a size are the same card."""
TAP_PIXELS, TAP_LEVELS = 400_000, 14
"""Pixels and grey levels searched for the card that is being taught. Done once, so thorough."""
SQUARE, TABLE_SHARE = 1.12, 0.2
"""Long side over short, and a share of the picture. A card at a slant looks as square."""
PRINT, BARE = 50, 0.035
"""Levels of grey, and the share of such a square that must differ by them for it to be a card."""
CARD_SHAPED, CARD_ON_TABLE = (1.2, 1.8), 1 / 6
"""A card's long side over its short, and the most that it covers of a table or a mat."""
PALER = 15
"""Levels by which its margin is paler than the table. A frame printed on a card is not."""

# Landmarks, for a card whose outline is covered

TAUGHT_SIDE, TAUGHT_POINTS = 170, 160
"""Pixels, about a card's height in a frame; and the SIFT points kept for each view of it."""
SLANT = 0.6
"""The foreshortening of the extra views. SIFT alone does not survive a low camera."""
SEARCHED_PIXELS, SEARCHED_WIDTH = 260_000, 95
"""Pixels, in all and across one card. Searching more only costs time."""
PRINT_MAP_PIXELS = 36_000
"""Pixels of the copy in which print is looked for. It need only show where to search."""
DENSE_PRINT = 150
"""Edges in a patch, of 255. Print covers an area, where a table's edge is only a line."""
PRINT_REACH = 20
"""Pixels of the frame searched round such print, since SIFT needs the surroundings."""
ALIKE_POINTS = 0.86
"""The cosine of two SIFT descriptors from which they count as a match."""
AGREEING_PLACE, AGREEING_POSE = 0.3, 0.5
"""Card widths, and the log of size and turn, within which two matches point to one card."""
FEWEST_MATCHES = 4
"""Points. Three fix a card's place, so a fourth is the least that checks it."""
MOST_PLACES = 5
"""Places tried for one taught card in a frame. It bounds the time."""

# Comparing a whole card, patch by patch

INKED_PATCH = 0.3
"""A share of the contrast of the card's busiest patches. A fainter patch tells nothing."""
MATCHED_PATCH = 0.66
"""The correlation from which a patch of the frame shows the taught print."""
BLOTTED_PATCH = 0.6
"""A share of the matched patches' contrast. A bare patch with as much speaks against."""
FEWEST_INKED = 4
"""Patches. A card with less print cannot be told from others."""
SMALLEST_CARD = 24
"""Pixels across. A smaller card shows no print to compare; teaching one needs twice this."""

# Whether a whole card is there

OUTLINE_PIXELS, OUTLINE_LEVELS = 150_000, 3
"""Pixels and grey levels searched for outlines. Done for every frame, so coarse."""
WORTH_COMPARING = 0.55
"""The correlation of thumbnails under which an outline is passed over, to save time."""
GLIMPSED_CARD, WHOLE_CARD = 0.33, 0.8
"""Shares of a card's patches that match: enough to ask about it, and enough to name it."""
FEWEST_PATCHES, ENOUGH_PATCHES = 6, 9
"""Matching patches, to ask and to be sure. A few may match by chance."""
FAINT_MATCH, CLEAR_MATCH = 0.78, 0.82
"""The mean correlation of those patches, to ask and to be sure."""
SAME_PRINT = 0.6
"""The correlation round a point from which what was read there is the taught card's own art."""
SAME_PLACE, CLAIMED_PRINT = 0.2, 0.7
"""Card widths apart, or the share of patches in common, at which two finds are one card."""
CONFIDENT_INDEX = 0.9
"""A probability. An index that is read as well counts against a picture in its place."""
SURE_CARD, UNSURE_CARD = 0.995, 0.7
"""Probabilities given to a card that is known by its picture, which yields none itself."""

# Faces of dice

FACE_CLOSENESS = {"reach": 0.15, "same": 0.85, "near": 0.75, "kin": -1}
"""Likeness. Looser than for indices, since a face is seen from many more angles."""
FACE_EXAMPLES = 480
"""Warped views shared among all the lessons. Fitting takes time as their square."""
MOST_FACE_VIEWS, FEWEST_FACE_VIEWS = 48, 4
"""Views of one lesson: enough to cover other cameras, however many lessons there are."""
FACE_SHIFT = 0.13
"""Radii of the compared disc. A face is also tried this far off, as the aligner may be."""
GRAIN = 12
"""Grey levels. Less contrast than this is the sensor's noise, not ink."""
INKED_FACE = 0.6
"""The squared length of an appearance. Under it a face is bare, and like any other bare one."""
SAME_SET, SAME_ROLL = 0.9, 0.93
"""Likeness that shows the taught dice: of one die, and of a quarter of a larger roll."""
DIE_SHAPED = 0.35
"""A probability. Anything as like a die is offered for teaching, since its face may be new."""
DOUBTED_FACE, RECOGNISED_FACE = 0.75, 0.99
"""The weight of lessons that do not vouch for a face; and how surely a taught symbol is a die."""
NOT_RED = 0.25
"""The share of taught dice that redness sorts wrongly, from which their own colour is used."""
