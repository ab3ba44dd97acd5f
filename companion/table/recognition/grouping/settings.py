"""The tuning numbers of grouping."""

TOGETHER = {"cards": 1.9, "dice": 3.2}
"""Piece widths between centres within which two pieces look like one group. Dice scatter."""
CLEAR_GAP = 1.2
"""The gaps between groups over the widest gap inside one. With less, the grouping is a guess."""
WIDE_GAP = 2
"""Times `TOGETHER`. A wider gap is no clearer, so one far group cannot decide the grouping."""
SAME_SPOT = 0.2
"""A share of the picture's width. A group further from a player's usual spot is not theirs."""
CLEARLY_NEARER = 2
"""A ratio of distances. A board or a player's group is given unasked only by this margin."""
CLEARLY_BETWEEN = 1.5
"""The same for a shared card, which lies among many, and so gets a smaller margin."""
SPARE_BOARDS = 3
"""Groups beyond the number of boards that are tried as boards. It bounds the search."""

# A showdown with nothing set up. Lengths are in card widths, between centres.

HAND_REACH = 2.0
"""Cards further apart are not one hand."""
TOUCHING = 0.7
"""Nearer cards overlap, and their centres are too rough to say by how much."""
CLEAR_HAND = 1.25
"""The gap round a hand over the widest gap inside it. With less, the hand is a guess."""
RIVAL_HAND = 1.1
"""The same ratio, from which another way to read the table must be reckoned with."""
SIDE_BY_SIDE = 0.85
"""Cards at least this far apart lie open, and not fanned."""
LONGEST_STEP = 2.4
"""Along a board."""
UNEVEN_STEP = 0.75
"""A step so much longer than the one beside it may hide a card that was not read."""
OFF_LINE = 0.75
"""How far a card may lie off a board's line, as when the dealer pushes it up."""
ROW_SLANT = 0.7
"""Radians between a board's line and its cards' short edges."""
CLEARLY_CENTRAL = 1.5
"""A ratio of distances from the middle of the table, which tells a board from a like hand."""
FLANKING = 1.45
"""A ratio of distances from a hand, within which its two shared cards lie."""
ONE_FAN = 1.4
"""With no count to go by, a hand with a wider gap inside it may be two."""
NEAR = 3.0
"""Groups as near as this may be one: two fans of a large hand, or a flop and its later cards."""
IN_LINE = 0.3
"""A pair that lies so exactly under two cards of the board may be a second turn and river."""
